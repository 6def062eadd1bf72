package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

var execCount = regexp.MustCompile(`(?s).*execs: (\d+)`)

// race runs an entrant on a target until it finds the bug or its time is up.
func (a *arena) race(e entrant, target string) (result, error) {
	dir := filepath.Join("arena", "entrants", e.dir)
	if target == "proto" {
		dir = filepath.Join(dir, "proto")
	}
	binary, err := a.build(dir, e.guided)
	if err != nil {
		return result{}, err
	}
	// Neither a crasher nor the corpus may help the next run.
	cache, crashers := filepath.Join(a.scratch, "cache"), filepath.Join(dir, "testdata")
	if err := errors.Join(os.RemoveAll(cache), os.RemoveAll(crashers)); err != nil {
		return result{}, err
	}
	defer os.RemoveAll(crashers)

	test := "Fuzz" + strings.ToUpper(target[:1]) + target[1:]
	cmd := exec.Command(binary, "-test.run=^"+test+"$")
	if e.guided {
		cmd = exec.Command(binary, "-test.run=^$", "-test.fuzz=^"+test+"$", "-test.parallel=1",
			"-test.fuzzminimizetime=0s", "-test.fuzzcachedir="+cache)
	}
	var output bytes.Buffer
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, append(os.Environ(), e.env...), &output, &output
	used, err := runFor(cmd, a.limit)
	if err != nil {
		return result{}, err
	}
	r := result{Target: target, Seconds: used.Seconds()}
	r.Found = used < a.limit && strings.Contains(output.String(), "planted bug")
	if !r.Found && used < a.limit {
		return result{}, fmt.Errorf("the test ended early without the bug:\n%s", &output)
	}
	if match := execCount.FindSubmatch(output.Bytes()); match != nil {
		r.Execs, _ = strconv.Atoi(string(match[1])) // only digits match
	}
	return r, nil
}

// build compiles a package's tests once, with coverage counters if they are guided.
func (a *arena) build(dir string, guided bool) (string, error) {
	key := fmt.Sprint(dir, guided)
	if binary, ok := a.binaries[key]; ok {
		return binary, nil
	}
	binary := filepath.Join(a.scratch, strconv.Itoa(len(a.binaries))+".test")
	args := []string{"test", "-c", "-tags=arena", "-o", binary}
	if guided {
		args = append(args, "-fuzz=.")
	}
	if output, err := exec.Command("go", append(args, "./"+dir)...).CombinedOutput(); err != nil {
		return "", fmt.Errorf("building %s from the bench directory: %w\n%s", dir, err, output)
	}
	a.binaries[key] = binary
	return binary, nil
}
