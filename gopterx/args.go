package gopterx

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/leanovate/gopter"

	"github.com/compono-go/compono/internal/output/gosyntax"
	"github.com/compono-go/compono/internal/output/report"
)

// describeArgs shows the arguments as gopter has shrunk them, with notes on how far.
func describeArgs(e *evaluation, pkg string) (all report.Description, notes []string) {
	var values []string
	steps := 0
	for i, arg := range e.result.Args {
		v, formatted := arg.Arg, arg.ArgFormatted
		if isDerailed(e.result) {
			v, formatted = arg.OrigArg, arg.OrigArgFormatted
		}
		described := describeArg(v, formatted, pkg)
		for _, draw := range e.draws {
			if d, ok := draw.describe(v); ok {
				described = d
				break
			}
		}
		source, parts := described.Value, described.Leaves
		all.IsCut = all.IsCut || described.IsCut
		shown := source
		if isUnspellable(source) && formatted != "" {
			shown = formatted
		}
		all.Leaves = append(all.Leaves, report.Leaf{Path: argName(i, arg), Value: shown})
		for _, part := range parts {
			if part.Value != source {
				all.Leaves = append(all.Leaves, part)
			}
		}
		values, steps = append(values, source), steps+arg.Shrinks
	}
	all.Value = strings.Join(values, ", ")

	switch {
	case isDerailed(e.result):
		notes = append(notes, "It is not shrunk: gopter took a simpler case that is undecided for a failing one. Use SuchThat to discard cases.")
	case slices.ContainsFunc(e.result.Args, func(arg *gopter.PropArg) bool { return arg.Shrinks >= maxShrinks }):
		notes = append(notes, "It is not fully shrunk: gopter stopped after "+report.Count(steps, "step")+".")
	case steps > 0:
		notes = append(notes, "gopter shrank it in "+report.Count(steps, "step")+".")
	}
	return all, notes
}

func argName(i int, arg *gopter.PropArg) string { return cmp.Or(arg.Label, fmt.Sprintf("ARG_%d", i)) }

// isUnspellable reports whether source is that of a value of a private type.
func isUnspellable(source string) bool { return strings.HasSuffix(source, gosyntax.PrivateType) }

func argSource(v any, formatted, pkg string) string { return describeArg(v, formatted, pkg).Value }

// describeArg spells an argument in Go. gopter's own text, made before the condition
// ran, says more if the condition has changed the value or its type is private.
func describeArg(v any, formatted, pkg string) report.Description {
	d := gosyntax.DescribeValue(reflect.ValueOf(v), pkg)
	switch {
	case formatted == "":
	case isUnspellable(d.Value):
		d.Value, d.IsCut = formatted+gosyntax.PrivateType, false
	case fmt.Sprintf("%+v", v) != formatted:
		d.Value += " " + gosyntax.Comment("before the condition changed it: "+formatted)
	}
	return d
}
