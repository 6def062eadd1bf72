package challenge

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

var seeds = flag.Int("seeds", 0, "measure on this many seeds, beside the peers, and print the tables")

var challenge = []contest{
	reverse, bound5, largeUnion, calculator, lengthList, differenceZero, differenceSmall,
	differenceOne, binaryHeap, coupling, deletion, distinct, nestedLists,
}

var ours = []entrant{fuzzCheck, gopterxForAll, gopterxGen}

func TestChallenge(t *testing.T) {
	entrants := ours
	if *seeds > 0 {
		entrants = append(slices.Clone(ours), rapidCheck, gopterForAll)
	}
	scores := hold(t, challenge, entrants)
	if got, best := meanRuns(challenge, scores[fuzzCheck]), meanPublished(); got > best {
		t.Errorf("the geometric mean of the runs is %.0f, and that of the best published counts %.0f", got, best)
	}
}

func TestFurtherProblems(t *testing.T) { hold(t, further, ours) }

func TestRestatedProblems(t *testing.T) { hold(t, restated, []entrant{fuzzCheck}) }

// score sums up the attempts of one entrant at one problem.
type score struct{ attempts, found, minimal, runs int }

func (s score) meanRuns() float64 { return float64(s.runs) / float64(s.found) }

func (s score) String() string {
	text := fmt.Sprintf("%d%%", 100*s.minimal/s.attempts)
	if s.found > 0 {
		text += fmt.Sprintf(", %.0f", s.meanRuns())
	}
	if s.found < s.attempts {
		text += fmt.Sprintf(" (found %d%%)", 100*s.found/s.attempts)
	}
	return text
}

// hold runs each entrant on each problem, and fails the test if one of ours misses a minimum.
func hold(t *testing.T, contests []contest, entrants []entrant) map[entrant][]score {
	t.Setenv("COMPONO_SAVE", "0")
	const fewSeeds = 3
	count := fewSeeds
	if *seeds > 0 {
		count = *seeds
	}
	scores := map[entrant][]score{}
	for _, e := range entrants {
		for _, c := range contests {
			s := score{attempts: count}
			name, _ := c.title()
			// A test of its own, as each property of one test has its own file name.
			t.Run(string(e)+"/"+name, func(t *testing.T) {
				for root := 1; root <= count; root++ {
					a := c.enter(t, e, root)
					s.add(a)
					if !a.minimal && slices.Contains(ours, e) {
						t.Errorf("seed %d: found %t, ended at %+v", root, a.found, a.value)
					}
				}
			})
			scores[e] = append(scores[e], s)
		}
	}
	if *seeds > 0 {
		fmt.Print(table(contests, entrants, scores))
	}
	return scores
}

func (s *score) add(a attempt) {
	s.runs += a.runs
	if a.found {
		s.found++
	}
	if a.minimal {
		s.minimal++
	}
}

func geometricMean(xs []float64) float64 {
	logs := 0.0
	for _, x := range xs {
		logs += math.Log(max(x, 1)) // a library that cannot shrink a value takes no runs
	}
	return math.Exp(logs / float64(len(xs)))
}

// meanRuns is over the problems that have a published count, or all if none has.
func meanRuns(contests []contest, scores []score) float64 {
	var all, shared []float64
	for i, c := range contests {
		if scores[i].found == 0 {
			continue
		}
		all = append(all, scores[i].meanRuns())
		if _, published := c.title(); published > 0 {
			shared = append(shared, scores[i].meanRuns())
		}
	}
	if shared == nil {
		return geometricMean(all)
	}
	return geometricMean(shared)
}

func meanPublished() float64 {
	var counts []float64
	for _, c := range challenge {
		if _, published := c.title(); published > 0 {
			counts = append(counts, float64(published))
		}
	}
	return geometricMean(counts)
}

// table gives, in Markdown, each entrant's share of exact minima and its mean runs.
func table(contests []contest, entrants []entrant, scores map[entrant][]score) string {
	rows := make([][]string, len(contests)+3)
	header, rule, summary := &rows[0], &rows[1], &rows[len(rows)-1]
	*header, *summary = []string{"Problem"}, []string{"all, geometric mean"}
	for i, c := range contests {
		name, _ := c.title()
		rows[i+2] = []string{name}
	}
	for _, e := range entrants {
		var total score
		for i, s := range scores[e] {
			rows[i+2] = append(rows[i+2], s.String())
			total.attempts, total.minimal = total.attempts+s.attempts, total.minimal+s.minimal
		}
		*header = append(*header, string(e))
		*summary = append(*summary, fmt.Sprintf("%d%%, %.0f", 100*total.minimal/total.attempts, meanRuns(contests, scores[e])))
	}
	if _, published := contests[0].title(); published > 0 {
		*header, *summary = append(*header, "Best published"), append(*summary, fmt.Sprintf("%.0f", meanPublished()))
		for i, c := range contests {
			cell := "none"
			if _, published := c.title(); published > 0 {
				cell = fmt.Sprint(published)
			}
			rows[i+2] = append(rows[i+2], cell)
		}
	}
	*rule = slices.Repeat([]string{"---"}, len(*header))
	var text strings.Builder
	for _, row := range rows {
		fmt.Fprintf(&text, "| %s |\n", strings.Join(row, " | "))
	}
	return text.String()
}
