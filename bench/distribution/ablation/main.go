// Command ablation shows what each mechanism of the default distribution is worth.
// From the repository's root,
//
//	go run -C bench/distribution/ablation .
//
// sets each number in the distribution's table to 0 in turn, runs the other
// benchmarks until one of them clearly loses, and prints the row that loses most. It
// compiles an edited copy of the table with go build's -overlay, so the product has
// no switch for this.
//
// With -set name=value,... it prints every row under those numbers instead.
package main

import (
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

const tableFile = "../../../internal/data/choice/odds.go"

// A benchmark prints a table whose cells count the runs that found something.
type benchmark struct {
	dir   string
	runs  int
	flags []string
}

// The quickest come first.
var benchmarks = []benchmark{
	{"../../distribution", 100, []string{"-search=false"}},
	{"../../realbugs", 40, []string{"-limits=100", "-heldout=false"}},
	{"../../stateful", 150, []string{"-shrink=false"}},
}

func main() {
	set, only := flag.String("set", "", "numbers to change, as name=value,..."), flag.String("only", "", "a regexp for the names to set to 0")
	flag.Parse()
	if err := run(*set, *only); err != nil {
		log.Fatal(err)
	}
}

func run(set, only string) error {
	wanted, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "ablation")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	names, err := build(scratch)
	if err != nil {
		return err
	}
	with := make([][]row, len(benchmarks))
	for i, b := range benchmarks {
		if with[i], err = b.measure(scratch, set); err != nil {
			return err
		}
	}
	if set != "" {
		for _, r := range slices.Concat(with...) {
			fmt.Printf("| %s | %d |\n", r.name, r.percent())
		}
		return nil
	}
	fmt.Print("| Set to 0 | The row that loses most | With, % | Without, % |\n|---|---|---|---|\n")
	for _, name := range names {
		if wanted.MatchString(name) {
			loss, err := firstLoss(scratch, name, with)
			if err != nil {
				return err
			}
			fmt.Printf("| `%s` | %s |\n", name, loss)
		}
	}
	return nil
}

// firstLoss runs the benchmarks without one mechanism, until one has a clear loss.
func firstLoss(scratch, name string, with [][]row) (cells string, err error) {
	for i, b := range benchmarks {
		without, err := b.measure(scratch, name+"=0")
		if err != nil {
			return "", err
		}
		if j := worst(with[i], without); j >= 0 {
			return fmt.Sprintf("%s | %d | %d", without[j].name, with[i][j].percent(), without[j].percent()), nil
		}
	}
	return "none, beyond chance | |", nil
}

var (
	entry  = regexp.MustCompile(`(?m)^\t(\w+) += (\d+|\[\.\.\.\]int\{.*\})`)
	number = regexp.MustCompile(`\d+`)
)

// override is added to the table. It reads the numbers to change from the environment.
const override = `
func override(name string, value int) int {
	for _, pair := range strings.Split(os.Getenv("ABLATION"), ",") {
		if text, ok := strings.CutPrefix(pair, name+"="); ok {
			fmt.Sscan(text, &value)
		}
	}
	return value
}
`

// editTable passes each number of the table through override, and lists their names.
func editTable(source string) (edited string, names []string) {
	edited = entry.ReplaceAllStringFunc(source, func(line string) string {
		parts := entry.FindStringSubmatch(line)
		names = append(names, parts[1])
		return "\t" + parts[1] + " = " + number.ReplaceAllString(parts[2], `override("`+parts[1]+`", $0)`)
	})
	return strings.Replace(edited, "package choice", `package choice; import ("fmt"; "os"; "strings")`, 1) + override, names
}

// build compiles the benchmarks into the scratch folder, with the edited table.
func build(scratch string) (names []string, err error) {
	path, err := filepath.Abs(tableFile)
	if err != nil {
		return nil, err
	}
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	edited, names := editTable(string(source))
	copied, overlay := filepath.Join(scratch, "odds.go"), filepath.Join(scratch, "overlay.json")
	replace, err := json.Marshal(map[string]map[string]string{"Replace": {path: copied}})
	if err != nil {
		return nil, err
	}
	for file, content := range map[string][]byte{copied: []byte(edited), overlay: replace} {
		if err := os.WriteFile(file, content, 0o600); err != nil {
			return nil, err
		}
	}
	for _, b := range benchmarks {
		if output, err := exec.Command("go", "test", "-C", b.dir, "-c", "-vet=off", "-overlay", overlay, "-o", b.binary(scratch)).CombinedOutput(); err != nil {
			return nil, fmt.Errorf("building %s: %w\n%s", b.dir, err, output)
		}
	}
	return names, nil
}

func (b benchmark) binary(scratch string) string {
	return filepath.Join(scratch, filepath.Base(b.dir)+".test")
}

// A row says how many of some runs found a thing.
type row struct {
	name        string
	found, runs int
}

func (r row) percent() int { return 100 * r.found / r.runs }

var tableRow = regexp.MustCompile(`(?m)^\| ([^*].*?) \| (\d+) \|`)

func (b benchmark) measure(scratch, set string) (rows []row, err error) {
	cmd := exec.Command(b.binary(scratch), append(b.flags, "-test.run=^TestTable$", "-rapid=false", fmt.Sprint("-runs=", b.runs))...)
	cmd.Env = append(os.Environ(), "ABLATION="+set)
	output, err := cmd.CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("running %s with %s: %w\n%s", b.dir, set, err, output)
	}
	for _, cells := range tableRow.FindAllStringSubmatch(string(output), -1) {
		found, _ := strconv.Atoi(cells[2]) // the pattern admits only digits
		rows = append(rows, row{strings.ReplaceAll(cells[1], " | ", ", "), found, b.runs})
	}
	return rows, nil
}

// worst returns the row whose loss is least likely to be chance, or -1 if no loss is
// three standard errors or more.
func worst(with, without []row) int {
	index, largest := -1, 3.0
	for i, r := range with {
		share := float64(r.found+without[i].found) / float64(2*r.runs)
		if z := float64(r.found-without[i].found) / math.Sqrt(float64(2*r.runs)*share*(1-share)); z >= largest {
			index, largest = i, z
		}
	}
	return index
}
