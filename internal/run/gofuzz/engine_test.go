package gofuzz

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/corpus"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/internal/host/subprocess"
	"github.com/compono-go/compono/internal/run/trial"
	"github.com/compono-go/compono/internal/search/fuzzinput"
	"github.com/stretchr/testify/require"
)

// FuzzPrivateState fails when a Go version loses what private.go looks for.
// Fuzzing would still work, but worse.
func FuzzPrivateState(f *testing.F) {
	require.Implements(f, (*coverage)(nil), engineOf(f), "building a value will earn corpus entries")
	require.Implements(f, (*workerLoop)(nil), engineOf(f), "workers will be slower")

	mark := inFuzzTarget(f)
	require.NotNil(f, mark)
	mark(true)
	panicked := func(call func()) (did bool) {
		defer func() { did = recover() != nil }()
		call()
		return false
	}
	logPanics, failPanics := panicked(func() { f.Log() }), panicked(f.Helper)
	mark(false)
	require.True(f, logPanics && failPanics)

	f.Add(1)
	n, _ := entriesAdded(f)
	require.Equal(f, 1, n)
	f.Fuzz(func(t *testing.T, _ int) { require.Equal(t, "FuzzPrivateState/seed#0", t.Name()) })
}

func TestOnlyTheDeadlineIsForgiven(t *testing.T) {
	for cause, forgiven := range map[error]bool{context.DeadlineExceeded: true, errFound: false} {
		f := new(testing.F)
		f.Fail()
		privateField(f, "result", "Error").Set(reflect.ValueOf(cause))
		forgiveDeadline(f)
		require.Equal(t, forgiven, !f.Failed(), cause)
	}
}

func TestChildKeepsOnlyTheUsersFlags(t *testing.T) {
	args := []string{
		"-test.fuzz", "FuzzX", "-region", "eu", "--test.v", "-test.short", "-test.cpuprofile=out", "-test.paniconexit0", "test.run",
	}
	require.Equal(t, []string{"-region", "eu", "-test.short", "-test.paniconexit0", "test.run"}, withoutTestFlags(args))
}

func TestOutcomeCrossesProcesses(t *testing.T) {
	o := trial.Outcome{Status: trial.Failed, Place: "a.go:1", Cause: "no", Messages: []trial.Message{{Text: "\xff\n"}, {Place: "b.go:2"}}}
	n := notes(t.TempDir())
	n.write(failedNote, []byte{0, '\n'}, o)
	require.Equal(t, []note{{[]byte{0, '\n'}, o}}, n.read(failedNote))
	require.Empty(t, n.read(lateNote))
}

func TestInputIsARecipeOnlyIfItFits(t *testing.T) {
	c := NewCodec((*plan.Gen[[]int])(compose.Of[[]int]()), fuzzinput.NewLibFuzzerDecoder())
	v, s, err := c.Value([]byte("v1:7{*,[1]=5}"))
	require.NoError(t, err)
	require.Equal(t, []int{0, 5}, v)
	require.EqualValues(t, 7, s)

	for _, mutated := range []string{"v1:7{*,[1]=5", "v1:7{*,Gone=5}"} {
		v, _, err := c.Value([]byte(mutated))
		require.NoError(t, err)
		pinned, err := c.Pin([]byte(mutated))
		require.NoError(t, err)
		again, _, err := c.Value([]byte(pinned.String()))
		require.NoError(t, err)
		require.Equal(t, v, again)
	}

	v, _, err = c.Value([]byte("v1:7{*,[1111111]=5}"))
	require.NoError(t, err)
	require.Less(t, len(v), maxImplied)
}

func TestMutatedRecipeBreaksNoRule(t *testing.T) {
	type names struct {
		First string
		Last  *string
	}
	const mutant = "v1:7{*,First=abcdefgh,Last=nil}"
	g := compose.Of[names](compose.Filled())
	in := &bound[names]{Codec: NewCodec((*plan.Gen[names])(g), fuzzinput.NewLibFuzzerDecoder())}
	v, _, err := in.Value([]byte(mutant))
	require.NoError(t, err)
	require.NotNil(t, v.Last)

	r, err := in.Pin([]byte(mutant))
	require.NoError(t, err)
	again, err := g.Replay(r.String())
	require.NoError(t, err)
	require.Equal(t, v, again, "the crasher must be pinned as the worker read it")

	r, err = ownInput(in, []byte(mutant))
	require.NoError(t, err)
	require.Equal(t, mutant, r.String(), "a person may pin this")
}

func TestDeathKeepsTheUsersFrames(t *testing.T) {
	const frame = "shop.descend(0x1?)\n\t/src/shop.go:4 +0x30 fp=0x10 sp=0x8 pc=0x4\n"
	const ours = "  github.com/compono-go/compono/internal/run/trial.(*T).guard()\n      /src/runner.go:170 +0xc2\n"
	for _, c := range []struct{ output, place, text string }{
		{"", "exit status 2", ""},
		{"last words\n", "exit status 2", "\nlast words"},
		{
			"noise\npanic: at 17\n\ngoroutine 5 [running]:\n" + frame + "\ngoroutine 1 [select]:\nmain.main()\n\t/src/main.go:1\n",
			"/src/shop.go:4", "\npanic: at 17\nshop.descend\n\t/src/shop.go:4",
		},
		{
			overflowLine + "\n\nruntime stack:\nruntime.throw()\n\t/go/panic.go:1\n\ngoroutine 5 [running]:\n" + frame + "...9 frames elided...\n" + frame,
			overflowLine, "\n" + overflowLine + "\nshop.descend\n\t/src/shop.go:4",
		},
		{
			"=====\n" + raceLine + "\nRead by goroutine 2:\n  shop.Add()\n      /src/shop.go:9 +0x4d\n" + ours,
			raceLine, "\n" + raceLine + "\nRead by goroutine 2:\nshop.Add\n\t/src/shop.go:9",
		},
	} {
		o := deathOutcome(&subprocess.Death{Status: "exit status 2", Output: c.output})
		require.Equal(t, c.place, o.Place)
		require.Equal(t, "the process ended with exit status 2"+c.text, o.Cause)
	}
}

func TestCrasherThatOverwritesASavedCaseIsUndone(t *testing.T) {
	t.Chdir(t.TempDir())
	saved := &crasher{path: filepath.Join("testdata", "fuzz", "FuzzX", "name")}
	_, err := saved.keep("v1:1{}")
	require.NoError(t, err)
	before := readFolder("FuzzX")
	require.Nil(t, before.crasher())

	require.NoError(t, os.WriteFile(saved.path, fmt.Appendf(nil, "go test fuzz v1\n[]byte(%q)\n", "raw"), 0o666))
	found := before.crasher()
	require.Equal(t, "raw", string(found.input))
	require.NoError(t, found.undo())
	now, err := corpus.ReadDir(before.dir)
	require.NoError(t, err)
	require.Equal(t, before.entries, now)
}
