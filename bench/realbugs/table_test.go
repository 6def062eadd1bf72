package realbugs

import (
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	runs      = flag.Int("runs", 0, "print the table, from so many runs of each library on each bug and limit")
	firstSeed = flag.Int("seed", 1, "the seed of the first run")
	only      = flag.String("bugs", "", "a regexp for the names of the bugs")
	limitList = flag.String("limits", "100,10000,200ms", "limits on a run: runs of the body, or CPU time")
	withRapid = flag.Bool("rapid", true, "measure rapid too")
	heldOut   = flag.Bool("heldout", true, "include the bugs that played no part in tuning")
	show      = flag.Bool("show", false, "print the first failure of each bug")
)

func TestTable(t *testing.T) {
	if *runs == 0 {
		t.Skip("needs -runs")
	}
	c := contest{t: t, libraries: []library{compono}}
	if *withRapid {
		c.libraries = append(c.libraries, rapidCheck)
	}
	names, err := regexp.Compile(*only)
	if err == nil {
		c.limits, err = parseLimits(*limitList)
	}
	if err != nil {
		t.Fatal(err)
	}
	c.print(slices.DeleteFunc(bugs(), func(b bug) bool {
		return !names.MatchString(b.name) || b.group == groupHeldOut && !*heldOut
	}))
}

// A contest is the set-up of one table.
type contest struct {
	t         *testing.T
	libraries []library
	limits    []limit
}

// print writes a row for each bug, and the totals of each group. A cell counts the
// runs that found the bug.
func (c contest) print(all []bug) {
	header := []string{"Bug"}
	for _, l := range c.limits {
		for _, lib := range c.libraries {
			header = append(header, fmt.Sprintf("%s, %s", lib, l))
		}
	}
	fmt.Printf("| %s |\n%s|\n", strings.Join(header, " | "), strings.Repeat("|---", len(header)))
	total, ofGroup := make([]int, len(header)-1), make([]int, len(header)-1)
	for i, b := range all {
		row := c.row(b)
		printRow(b.name, row)
		for j, n := range row {
			ofGroup[j] += n
			if b.group != groupRestated {
				total[j] += n
			}
		}
		if i+1 == len(all) || all[i+1].group != b.group {
			printRow("**"+b.group+"**", ofGroup)
			clear(ofGroup)
		}
	}
	printRow("**all published versions**", total)
}

func (c contest) row(b bug) (found []int) {
	show := *show
	for _, l := range c.limits {
		for _, lib := range c.libraries {
			count := 0
			for i := range *runs {
				if failure := b.hunt(c.t, lib, *firstSeed+i, l); failure != nil {
					if count++; show {
						fmt.Printf("%s: %.400s\n", b.name, failure)
						show = false
					}
				}
			}
			found = append(found, count)
		}
	}
	return found
}

func printRow(name string, cells []int) {
	fmt.Printf("| %s |", name)
	for _, n := range cells {
		fmt.Printf(" %d |", n)
	}
	fmt.Println()
}

// A limit ends a run after so many runs of the body, or else after so much CPU time.
type limit struct {
	cases int
	cpu   time.Duration
}

func (l limit) String() string {
	if l.cpu > 0 {
		return l.cpu.String()
	}
	return fmt.Sprint(l.cases)
}

func parseLimits(list string) (limits []limit, err error) {
	for text := range strings.SplitSeq(list, ",") {
		l := limit{cases: 1 << 30}
		if l.cpu, err = time.ParseDuration(text); err != nil {
			if _, err := fmt.Sscanf(text+"\n", "%d\n", &l.cases); err != nil {
				return nil, fmt.Errorf("-limits: %q is neither a count nor a duration", text)
			}
		}
		limits = append(limits, l)
	}
	return limits, nil
}
