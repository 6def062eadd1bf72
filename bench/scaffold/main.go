// Command scaffold runs compono new on published modules: on each exported function and method
// that takes a struct. It counts the files that compile and compose 100 values with no edit.
// It calls none of those functions, only the constructors that the files name.
//
//	go run ./scaffold
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// A module is a published module, and the packages of it to try.
type module struct{ path, version, packages, kind string }

var modules = []module{
	{"github.com/gopacket/gopacket", "v1.8.0", "layers", "wire messages"},
	{"github.com/miekg/dns", "v1.1.74", "...", "DNS client and server"},
	{"github.com/hashicorp/raft", "v1.8.0", "...", "consensus"},
	{"github.com/sashabaranov/go-openai", "v1.44.0", "...", "REST client"},
	{"github.com/yuin/goldmark", "v1.8.8", "...", "parser and syntax tree"},
	{"github.com/prometheus/client_golang", "v1.25.0", "prometheus/...", "metrics, with protobuf"},
	{"go.etcd.io/bbolt", "v1.5.1", ".", "storage engine"},
	{"github.com/segmentio/kafka-go", "v0.4.51", ".", "message queue client"},
	{"go.uber.org/zap", "v1.28.0", "...", "logging"},
}

func main() {
	match := flag.String("run", "", "only the modules that match `regexp`")
	work := flag.String("work", "", "keep the scratch modules in `folder`")
	flag.Parse()
	if err := run(regexp.MustCompile(*match), *work); err != nil {
		log.Fatal(err)
	}
}

func run(match *regexp.Regexp, work string) error {
	work, err := os.MkdirTemp(work, "scaffold")
	if err != nil {
		return err
	}
	if flag.Lookup("work").Value.String() == "" {
		defer os.RemoveAll(work)
	}
	b, err := newBench(work)
	if err != nil {
		return err
	}
	fmt.Println("| Module | Kind | Run from | Functions | Compose 100 values | Of those, with a part left zero |\n|---|---|---|--:|--:|--:|")
	var total tally
	for _, m := range modules {
		if !match.MatchString(m.path) {
			continue
		}
		for _, inside := range []bool{true, false} {
			t, err := b.measure(m, inside)
			if err != nil {
				return fmt.Errorf("%s: %w", m.path, err)
			}
			if t.functions == 0 {
				return fmt.Errorf("%s has no function that takes a struct", m.path)
			}
			from := map[bool]string{true: "the module", false: "a dependent"}[inside]
			fmt.Printf("| %s %s | %s | %s | %d | %d | %d |\n", filepath.Base(m.path), m.version, m.kind, from, t.functions, t.good(), t.partial)
			total = tally{total.functions + t.functions, total.partial + t.partial, append(total.failures, t.failures...)}
		}
	}
	share := 100 * float64(total.good()) / float64(total.functions)
	fmt.Printf("| all | | | %d | %d (%.1f%%) | %d |\n\n%s\n", total.functions, total.good(), share, total.partial, strings.Join(total.failures, "\n"))
	if share >= 95 {
		return nil
	}
	return errors.New("fewer than 95% of the files work")
}

// A tally counts functions. A failure is a line that says what is missing.
type tally struct {
	functions, partial int
	failures           []string
}

func (t tally) good() int { return t.functions - len(t.failures) }
