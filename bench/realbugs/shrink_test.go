package realbugs

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
	"github.com/compono-go/compono/seed"
)

var shrinkTime = flag.Duration("shrinktime", 30*time.Second, "how long rapid may shrink; the default is its own")

// shrinkCases is how many cases a run has to find its failure.
const shrinkCases = 10_000

// An ending is the case that a run reports.
type ending struct {
	value string // empty if it found no failure
	runs  int    // of the body after the first failure, for whatever purpose
}

var (
	replayLine = regexp.MustCompile(`Replay: COMPONO_SEED='(.*?)'`)
	typeName   = regexp.MustCompile(`realbugs\.[^{]*\{`)
)

func shrinking[T any](property func(T) error, ours *compose.Gen[T], theirs *rapid.Generator[T]) func(*testing.T, library, int) ending {
	return func(t *testing.T, lib library, root int) (end ending) {
		t.Setenv("COMPONO_SAVE", "0")
		fails := func(v T) bool {
			if end.value != "" {
				end.runs++
			}
			if verdict(property, v) == nil {
				return false
			}
			end.value = fmt.Sprintf("%#v", v) // rapid reports its last failure
			return true
		}
		if lib == rapidCheck {
			for name, value := range map[string]string{
				"seed": strconv.Itoa(root << 48), "checks": strconv.Itoa(shrinkCases), "nofailfile": "true", "shrinktime": shrinkTime.String(),
			} {
				if err := flag.Set("rapid."+name, value); err != nil {
					t.Fatal(err)
				}
			}
			rapid.Check(quiet{t}, func(t *rapid.T) {
				if fails(theirs.Draw(t, "input")) {
					t.Fail()
				}
			})
			return end
		}
		caught := &reportCatcher{quiet: quiet{t}}
		fuzz.Check(caught, ours, func(t testing.TB, v T) {
			if fails(v) {
				t.Fail()
			}
		}, fuzz.Cases(shrinkCases), fuzz.Seed(seed.Seed(root)))
		if end.value == "" {
			return end
		}
		// Compono's last failure is a variation that explains the case.
		v, err := ours.Replay(printedRecipe(t, caught.report.String()))
		if err != nil {
			t.Fatal(err)
		}
		end.value = fmt.Sprintf("%#v", v)
		return end
	}
}

// printedRecipe returns the recipe of a report. The Replay line names a file for a long one.
func printedRecipe(t *testing.T, report string) string {
	line := replayLine.FindStringSubmatch(report)
	if line == nil {
		t.Fatalf("no Replay line in %s", report)
	}
	path, inFile := strings.CutPrefix(line[1], "@")
	if !inFile {
		return line[1]
	}
	text, err := os.ReadFile(path)
	if err := errors.Join(err, os.Remove(path)); err != nil {
		t.Fatal(err)
	}
	return string(text)
}

type reportCatcher struct {
	quiet
	report strings.Builder
}

func (c *reportCatcher) Errorf(format string, args ...any) { fmt.Fprintf(&c.report, format, args...) }

// TestShrinking prints, for each bug, how many of the runs that find it end at the
// commonest case, and their mean runs of the body.
func TestShrinking(t *testing.T) {
	if *runs == 0 {
		t.Skip("needs -runs")
	}
	libraries := []library{compono}
	if *withRapid {
		libraries = append(libraries, rapidCheck)
	}
	names, err := regexp.Compile(*only)
	if err != nil {
		t.Fatal(err)
	}
	for _, b := range bugs() {
		if !names.MatchString(b.name) || b.group == groupHeldOut && !*heldOut {
			continue
		}
		row := "| " + b.name + " |"
		for _, lib := range libraries {
			row += " " + agreement(t, b, lib) + " |"
		}
		fmt.Println(row)
	}
}

func agreement(t *testing.T, b bug, lib library) string {
	endings, found, bodies := map[string]int{}, 0, 0
	for i := range *runs {
		// A test of its own, as each property of one test has its own file name.
		t.Run("", func(t *testing.T) {
			if end := b.shrink(t, lib, *firstSeed+i); end.value != "" {
				endings[end.value]++
				found, bodies = found+1, bodies+end.runs
			}
		})
	}
	if found == 0 {
		return "not found"
	}
	for _, value := range slices.Sorted(maps.Keys(endings)) {
		if *show {
			fmt.Printf("%s, %d times: %.300s\n", lib, endings[value], typeName.ReplaceAllString(value, "{"))
		}
	}
	return fmt.Sprintf("%d of %d, %d", slices.Max(slices.Collect(maps.Values(endings))), found, bodies/found)
}
