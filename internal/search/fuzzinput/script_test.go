package fuzzinput_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/search/fuzzinput"
	"github.com/compono-go/compono/seed"
)

var (
	stepCounts = &choice.Domain{Kind: choice.Length, Max: 1000, Operations: true}
	actions    = &choice.Domain{Kind: choice.Variant, Operations: true, Variants: []choice.Alternative{{Name: "put"}, {Name: "get"}, {Name: "flush"}}}
	amounts    = &choice.Domain{Kind: choice.Uint, Max: 1 << 40, Width: 64}
	positions  = &choice.Domain{Kind: choice.Uint, Max: 1 << 40, Width: 64, Position: true}
)

// runMachine asks for choices as a machine beside an input does, and lists its steps.
// Its action "get" skips until there was a "put".
func runMachine(t *testing.T, c choice.Chooser) (steps []string) {
	choose := func(dom *choice.Domain, s seed.Seed, attempt int) choice.Value {
		v, err := c.Choose(dom, &choice.Place{Seed: s, Budget: 64, Attempt: attempt})
		require.NoError(t, err)
		require.True(t, dom.Allows(v), "%v", v)
		return v
	}
	within := func(step choice.Step, do func()) {
		c.Enter(step)
		do()
		require.NoError(t, c.Leave())
	}
	list, stored := fuzzinput.Root.ForkKey("steps"), false
	step := func(s seed.Seed) {
		action := choose(actions, s, 0).Text
		for attempt := 1; action == "get" && !stored; attempt++ {
			require.Less(t, attempt, 50, "the action that skips is chosen again and again")
			action = choose(actions, s, attempt).Text
		}
		stored = stored || action == "put"
		if dom := map[string]*choice.Domain{"put": amounts, "get": positions}[action]; dom != nil {
			within(choice.Step{Kind: choice.Param, Name: "n"}, func() { action += fmt.Sprint(" ", choose(dom, s.ForkKey("n"), 0).Bits) })
		}
		steps = append(steps, action)
	}
	within(choice.Step{}, func() {})
	within(choice.Step{Kind: choice.Shared}, func() {
		within(choice.Step{Kind: choice.Param, Name: "steps"}, func() {
			for i := range int(choose(stepCounts, list, 0).Bits) {
				within(choice.Step{Kind: choice.Elem, Index: i}, func() { step(list.Fork(seed.Elem(i))) })
			}
		})
	})
	return steps
}

func decodeMachine(t *testing.T, d *fuzzinput.Decoder, data []byte) []string {
	d.Reset(data)
	return runMachine(t, d)
}

func actionsOf(steps []string) (names []string) {
	for _, step := range steps {
		names = append(names, strings.Fields(step)[0])
	}
	return names
}

func TestDeletingAByteDeletesAStep(t *testing.T) {
	const header, deleted = 4, 100
	d := fuzzinput.NewDecoder(nil)
	for s := range seed.Seed(30) {
		data := fuzzinput.Starts(s)[1]
		before := decodeMachine(t, d, data)
		require.Len(t, before, 128)
		after := decodeMachine(t, d, slices.Delete(data, header+deleted, header+deleted+1))
		require.Equal(t, before[:deleted], after[:deleted])
		if slices.Contains(actionsOf(before[:deleted]), "put") {
			require.Equal(t, actionsOf(before[deleted+1:]), actionsOf(after[deleted:]))
		}
	}
}

func TestALongInputHasBoundedSteps(t *testing.T) {
	require.Len(t, decodeMachine(t, fuzzinput.NewDecoder(nil), []byte(strings.Repeat("abcdefg", 1000))), 512)
}

func TestADrawGetsItsWordsButAPickDoesNot(t *testing.T) {
	d, seen := fuzzinput.NewDecoder(wordsOf(t, `_ = g.Draw(s, "n") == 987654321`)), map[string]int{}
	for s := range seed.Seed(50) {
		for _, step := range decodeMachine(t, d, fuzzinput.Starts(s)[1]) {
			seen[step]++
		}
	}
	require.Greater(t, seen["put 987654321"], 100)
	require.Zero(t, seen["get 987654321"])
}

func TestTheStepsOfARecipeHaveAnInput(t *testing.T) {
	r, err := recipe.Parse("v1:7{*,<>(steps)[0]=@put,<>(steps)[0](n)=300,<>(steps)[1]=@flush,<>(steps)[2]=@get}")
	require.NoError(t, err)
	e, want := fuzzinput.NewEncoder(r), []string{"put 300", "flush", "get 0"}
	require.Equal(t, want, runMachine(t, e))
	require.NoError(t, e.Finish())
	data, err := e.Bytes()
	require.NoError(t, err)
	require.Equal(t, want, decodeMachine(t, fuzzinput.NewDecoder(awkwardWords(t)), data))
}
