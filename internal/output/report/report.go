// Package report writes the text that a failing test prints. It takes plain data
// and runs nothing, so every way of finding a failure is reported alike.
//
// A report is one message for t.Error or t.Log, which indent its later lines.
package report

import (
	"fmt"
	"strings"

	"github.com/compono-go/compono/seed"
)

// Origin is where a failing case came from.
type Origin uint8

// The origins. Only a Fresh case can be rebuilt from its seed alone.
const (
	Fresh   Origin = iota // the run's seed
	Fuzzer                // the fuzzer's bytes
	Example               // the generator's examples
	File                  // a saved file
	Recipe                // a recipe in COMPONO_SEED
)

// Failure is all that is known about one failing case. A part that is left zero
// is not printed.
type Failure struct {
	Description
	Test   Test
	Origin Origin
	// Case is the number of a Fresh case or an Example, from 1. It is 0 where
	// another loop than ours counts the cases.
	Case int
	// Seed is the case's own root.
	Seed seed.Seed
	// Runs is how often the body ran while shrinking.
	Runs int
	// Unfinished says why shrinking stopped early, as in "time ran out".
	Unfinished string
	// Flaky marks a case that passed when it ran again. RunSeed is then printed.
	Flaky   bool
	RunSeed seed.Seed
	// Recipe is the case's text. Without one, a Fresh case is replayed by its seed.
	Recipe string
	// Saved is the file that holds the case, and NotSaved the reason why none does.
	Saved, NotSaved string
	// Others are the different failures that shrinking met.
	Others []Other
	// Notes are printed under the headline, one to a line.
	Notes []string
}

// Description shows a value to a reader.
type Description struct {
	// Subject is the name of the value's type.
	Subject string
	// Leaves are the parts that matter to the failure.
	Leaves []Leaf
	// RestIsFree says that the value has other parts, and that they do not matter.
	RestIsFree bool
	// Steps are the operations of a stateful test, in order.
	Steps []string
	// Value is Go source for the whole value.
	Value string
	// IsCut says that Value leaves out a part of the value, for its length.
	IsCut bool
}

// Leaf is one part of a value, as Go source, with the path that leads to it.
type Leaf struct{ Path, Value string }

// Other is a failure at another place than the reported one.
type Other struct {
	// Place is a file and line, and Message what the body said there.
	Place, Message string
	Recipe         string
}

// String returns the report, with no final newline.
func (f Failure) String() string {
	var out lines
	out.add(f.headline())
	for _, note := range f.Notes {
		out.add(cut(note, maxValue))
	}
	if f.Flaky {
		out.add("The failure did not recur when the same case ran again, so the test is flaky. This is the original case.")
	}
	out.add(f.seedLine())
	switch {
	case f.Flaky && f.Origin == Fresh && f.Case != 0:
		out.add(fmt.Sprintf("Run seed: %v (as COMPONO_SEED, it repeats the earlier cases too)", f.RunSeed))
	case f.Flaky && f.Origin == Fuzzer && f.RunSeed != 0:
		out.add(fmt.Sprintf("Run seed: %v (as COMPONO_SEED under -fuzz, it repeats the cases before the engine's)", f.RunSeed))
	}
	out = append(out, f.Lines()...)
	if f.Test.Name == "" {
		out.labelled("Recipe", f.Recipe) // a Replay line is always a command
	} else {
		out.labelled("Replay", f.replay())
	}
	out.labelled("Saved", f.Saved)
	out.labelled("Not saved", f.NotSaved)
	for _, other := range f.Others {
		out.add(other.headline())
		out.add("  Recipe: " + other.Recipe)
	}
	return strings.Join(out, "\n")
}

func (f Failure) headline() string {
	where := "a fresh case"
	switch f.Origin {
	case Fresh:
		if f.Case != 0 {
			where = fmt.Sprintf("case %d", f.Case)
		}
	case Fuzzer:
		where = "a case from the fuzzer"
	case Example:
		where = fmt.Sprintf("example %d", f.Case)
	case File:
		where = "a saved case"
	case Recipe:
		where = "the recipe in COMPONO_SEED"
	}
	headline := cut(f.Subject, maxLeaf) + " failed on " + where
	switch {
	case f.Unfinished != "":
		return fmt.Sprintf("%s (not fully shrunk: %s after %s)", headline, f.Unfinished, Count(f.Runs, "run"))
	case f.Runs > 0:
		return fmt.Sprintf("%s (shrunk in %s)", headline, Count(f.Runs, "run"))
	}
	return headline
}

func (f Failure) seedLine() string {
	line := "Seed: " + f.Seed.String()
	switch {
	case f.Origin == Fresh, strings.HasSuffix(f.Recipe, f.Seed.String()+"{}"):
		return line
	case f.Recipe == "":
		return line + " (the seed does not give this case)"
	}
	return line + " (the seed alone does not give this case: it needs the recipe below)"
}

func (f Failure) replay() string {
	if f.Recipe == "" && f.Origin == Fresh {
		return f.Test.Replay(f.Seed.String())
	}
	return f.Test.Replay(f.Recipe)
}

// Lines returns the part of a report that shows the value.
func (d Description) Lines() []string {
	var out lines
	for _, leaf := range d.Leaves[:min(len(d.Leaves), maxLines)] {
		out.add(cut(leaf.Path, maxLeaf) + " = " + cut(leaf.Value, maxLeaf))
	}
	if more := len(d.Leaves) - maxLines; more > 0 {
		out.add(fmt.Sprintf("(and %d more that matter)", more))
	}
	switch {
	case d.RestIsFree && len(d.Leaves) == 0:
		out.add("(no part matters: the value may be anything)")
	case d.RestIsFree:
		out.add("(the rest may be anything)")
	}
	if len(d.Steps) > 0 {
		out.add("Steps:")
	}
	for i, step := range d.Steps[:min(len(d.Steps), maxLines)] {
		out.add(fmt.Sprintf("  %d. %s", i+1, cut(step, maxLeaf)))
	}
	if more := len(d.Steps) - maxLines; more > 0 {
		out.add(fmt.Sprintf("  (and %d more)", more))
	}
	out.labelled("Value", cut(d.Value, maxValue))
	if d.IsCut {
		out.add("(Value is cut short, so pasting it gives another value)")
	}
	return out
}

func (o Other) headline() string {
	line := "Another failure"
	if o.Place != "" {
		line += " at " + o.Place
	}
	if strings.HasPrefix(o.Message, "panic: ") {
		o.Message, _, _ = strings.Cut(o.Message, "\n") // the rest is its stack
	}
	// testify starts its message with a newline, and aligns it with tabs.
	if words := strings.Fields(o.Message); len(words) > 0 {
		line += ": " + cut(strings.Join(words, " "), maxSummary)
	}
	return line
}

// Seeded returns the report of a failed test whose values all came from one seed,
// such as its fixtures. The headline says which values those are.
func Seeded(headline string, s seed.Seed, test Test) string {
	var out lines
	out.add(headline)
	out.labelled("Seed", s.String())
	out.labelled("Replay", test.Replay(s.String()))
	return strings.Join(out, "\n")
}

// Fixture returns the report of a failed test that used fixtures from the seed s.
func Fixture(s seed.Seed, test Test) string {
	return Seeded("The test failed with composed fixtures", s, test)
}

// Count returns a number and its noun, as in "1 run" and "2 runs".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// lines is a report under construction. Nothing that is added can break its line,
// so no value can pose as a label.
type lines []string

func (l *lines) add(line string) {
	*l = append(*l, strings.ReplaceAll(Escape(line), "\n", `\n`))
}

func (l *lines) labelled(label, text string) {
	if text != "" {
		l.add(label + ": " + text)
	}
}
