package main

import (
	"fmt"
	"os"
	"regexp"
)

// A mechanism is taken out by replacing the one match of a regexp in a file.
type mechanism struct{ name, file, pattern, replacement string }

func operator(name, method string) mechanism {
	return mechanism{name, "editor.go", `\{\(\*editor\)\.` + method + `,.*`, ""}
}

// returns makes a function return at once.
func returns(name, file, function, result string) mechanism {
	return mechanism{name, file, `func \(\w+ \*\w+\) ` + function + `\(.*\{\n`, "${0}if true { return " + result + " }\n"}
}

var mechanisms = []mechanism{
	returns("all edits of kept cases", "explore.go", "edit", "nil"),
	returns("refusing repeats", "repeats.go", "admit", "true"),
	returns("walking a small space", "repeats.go", "untried", "nil"),
	returns("huge values", "huge.go", "huge", "nil"),
	returns("repairing the order of scalars", "order.go", "repair", "r"),
	returns("edits of cases with rare labels", "labels.go", "due", "nil"),
	{"keeping cases by size", "pool.go", `bits.Len\(uint\(weight \* weight\)\)`, "bits.Len(0)"},
	{"choosing a site by its role", "editor.go", `if byRole \{`, "if byRole && false {"},
	{"steps like the last that worked", "climb.go", `if c.streak \{`, "if true {} else $0"},
	{"favouring the operators that raise the score", "editor.go", `if e.record != nil \{`, "if false {"},
	{"crossing plateaus", "climb.go", `case score == c.score`, "$0 && false"},
	operator("copying a part", "copyPart"),
	operator("borrowing a part", "borrowPart"),
	operator("wrapping a part", "wrapPart"),
	operator("resampling a part", "resamplePart"),
	operator("switching a choice", "switchChoice"),
	operator("copying a scalar", "copyScalar"),
	operator("stepping a number", "stepNumber"),
	operator("changing text", "changeText"),
	operator("borrowing text", "borrowText"),
	operator("inserting an element", "insertElement"),
	operator("repeating elements", "repeatElements"),
	operator("deleting elements", "deleteElements"),
}

// removeFrom returns the source of a file without the mechanism.
func (m mechanism) removeFrom(path string) ([]byte, error) {
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%w; run the command from the bench directory", err)
	}
	pattern := regexp.MustCompile(m.pattern)
	if n := len(pattern.FindAll(source, -1)); n != 1 {
		return nil, fmt.Errorf("%s: %s has %d matches of %s, not one; update mechanisms.go", m.name, path, n, pattern)
	}
	return pattern.ReplaceAll(source, []byte(m.replacement)), nil
}
