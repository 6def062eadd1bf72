// Command ablation shows what each mechanism of the search is for. It takes one out
// at a time, with go test's -overlay, runs a benchmark that needs it, and prints the
// figures that fall most. From the bench directory:
//
//	go run ./ablation [-only regexp]
package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// searchDir is the package under study, from the bench directory.
const searchDir = "../internal/search/explore"

func main() {
	log.SetFlags(0)
	only := flag.String("only", "", "a regexp for the names of the mechanisms")
	flag.Parse()
	names, err := regexp.Compile(*only)
	if err != nil {
		log.Fatal(err)
	}
	if err := run(names); err != nil {
		log.Fatal(err)
	}
}

func run(names *regexp.Regexp) error {
	wholes := map[string][]figure{} // by witness
	dir, err := os.MkdirTemp("", "ablation")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()

	fmt.Println("| Without | What falls most |\n|---|---|")
	for _, m := range mechanisms {
		if !names.MatchString(m.name) {
			continue
		}
		overlay, err := m.writeOverlay(dir)
		if err != nil {
			return err
		}
		key := fmt.Sprint(m.witness)
		if wholes[key] == nil {
			if wholes[key], err = measure(m.witness, ""); err != nil {
				return err
			}
		}
		without, err := measure(m.witness, overlay)
		if err != nil {
			return fmt.Errorf("without %s: %w", m.name, err)
		}
		fmt.Printf("| %s | %s |\n", m.name, losses(wholes[key], without))
	}
	return nil
}

// writeOverlay returns the path of an overlay file that takes m out.
func (m mechanism) writeOverlay(dir string) (string, error) {
	original, err := filepath.Abs(filepath.Join(searchDir, m.file))
	if err != nil {
		return "", err
	}
	source, err := m.removeFrom(original)
	if err != nil {
		return "", err
	}
	changed, overlay := filepath.Join(dir, m.file), filepath.Join(dir, "overlay.json")
	text, err := json.Marshal(map[string]any{"Replace": map[string]string{original: changed}})
	return overlay, cmp.Or(err, os.WriteFile(changed, source, 0o600), os.WriteFile(overlay, text, 0o600))
}

// A figure is one cell of a benchmark's table. Higher is better.
type figure struct {
	name  string
	value float64
}

// measure runs a benchmark that prints a Markdown table.
func measure(args []string, overlay string) ([]figure, error) {
	cmd := exec.Command("go", slices.Concat([]string{"test", "-C", args[0], "-vet=off", "-overlay=" + overlay, "-run=Table"}, args[1:])...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("%v: %w\n%s", cmd, err, out)
	}
	return figures(string(out)), nil
}

// figures reads the numbers of a table. Each is named by its row, and by its column
// too if the row has several.
func figures(table string) (all []figure) {
	var header []string
	for line := range strings.Lines(table) {
		if !strings.HasPrefix(line, "| ") {
			continue
		}
		cells := strings.Split(strings.Trim(line, "| \n"), " | ")
		if header == nil {
			header = cells
			continue
		}
		for i, cell := range cells[1:] {
			name := cells[0]
			if len(cells) > 2 {
				name += " at " + header[i+1]
			}
			if value, err := strconv.ParseFloat(cell, 64); err == nil {
				all = append(all, figure{name, value})
			}
		}
	}
	return all
}

// losses describes the two figures that fall most, by the scale of a count's noise.
func losses(whole, without []figure) string {
	fall := func(i int) float64 { return (whole[i].value - without[i].value) / math.Sqrt(whole[i].value+1) }
	var fallen []int
	for i := range whole {
		if whole[i].value-without[i].value >= 2 {
			fallen = append(fallen, i)
		}
	}
	slices.SortStableFunc(fallen, func(i, j int) int { return cmp.Compare(fall(j), fall(i)) })
	var texts []string
	for _, i := range fallen[:min(len(fallen), 2)] {
		texts = append(texts, fmt.Sprintf("%s: %v to %v", whole[i].name, whole[i].value, without[i].value))
	}
	return cmp.Or(strings.Join(texts, "; "), "nothing")
}
