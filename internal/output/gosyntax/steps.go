package gosyntax

import (
	"reflect"
	"slices"
	"strings"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/gen/build"
	"github.com/compono-go/compono/internal/gen/spec"
)

// findSteps lists the operations of a stateful test: the turns of a Source.Repeat,
// or the elements of a slice of an interface. It looks at the root and its parts.
func (d *describer) findSteps(root *build.View) {
	for _, view := range append([]*build.View{root}, root.Kids...) {
		switch {
		case isRepeat(view):
			for _, turn := range view.Kids {
				d.Steps = append(d.Steps, view.Node.Step.Name+": "+d.draws(turn))
			}
		case isOperations(view):
			for _, op := range view.Kids {
				d.isStep[op] = true
				d.Steps = append(d.Steps, d.source(op.Value, alone, leafBudget))
			}
		}
	}
}

// isRepeat tells a Repeat from a drawn slice, which has a Go value.
func isRepeat(view *build.View) bool {
	return view.Node.Step.Kind == choice.Param && !view.Value.IsValid()
}

// isOperations reports whether view is a slice of an interface that reads as steps.
// A field must be named so, for a struct's list of shapes or payments is only data.
func isOperations(view *build.View) bool {
	v := behindPointers(view.Value)
	if view.Maker != spec.Plain || v.Kind() != reflect.Slice {
		return false
	}
	if elem := v.Type().Elem(); elem.Kind() != reflect.Interface || elem.PkgPath() == "" {
		return false
	}
	names := []string{"ops", "operations", "steps", "commands", "cmds", "actions", "events", "calls"}
	return view.Node.Step.Kind == choice.Root || slices.Contains(names, strings.ToLower(view.Node.Step.Name))
}

// draws spells what one turn of a Repeat drew.
func (d *describer) draws(turn *build.View) string {
	var drawn []string
	for _, draw := range turn.Kids {
		if !isRepeat(draw) {
			drawn = append(drawn, draw.Node.Step.Name+" = "+d.source(draw.Value, typed, leafBudget))
			continue
		}
		for _, inner := range draw.Kids {
			drawn = append(drawn, draw.Node.Step.Name+"("+d.draws(inner)+")")
		}
	}
	return strings.Join(drawn, ", ")
}
