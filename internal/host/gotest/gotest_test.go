package gotest

import (
	"context"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Most of these tests fail under a Go whose private state has changed. Compono would still work, but worse.

func TestAtEndRunsAfterEarlierCleanups(t *testing.T) {
	var order []string
	t.Run("test", func(t *testing.T) {
		t.Cleanup(func() { order = append(order, "earlier") })
		AtEnd(t, func() { order = append(order, "end") })
		t.Cleanup(func() { order = append(order, "later") })
	})
	assert.Equal(t, []string{"later", "earlier", "end"}, order)
}

func TestSubtestsShareTheirTopLevelTest(top *testing.T) {
	top.Run("a", func(t *testing.T) {
		t.Run("b", func(t *testing.T) {
			assert.Same(t, TopLevel(top), TopLevel(t))
			assert.Equal(t, top.Name(), TopLevel(t).Name())
		})
	})
}

func TestChildKeepsOnlyTheUsersFlags(t *testing.T) {
	args := []string{
		"-test.fuzz", "FuzzX", "-region", "eu", "--test.v", "-test.short", "-test.cpuprofile=out", "-test.paniconexit0", "test.run",
	}
	require.Equal(t, []string{"-region", "eu", "-test.short", "-test.paniconexit0", "test.run"}, withoutTestFlags(args))
}

func FuzzPrivateState(f *testing.F) {
	s := stateOf(f)
	require.NotNil(f, s, "workers will be slower, and building a value will earn corpus entries")

	*s.mark, *s.commonMark = true, true
	panicked := func(call func()) (did bool) {
		defer func() { did = recover() != nil }()
		call()
		return false
	}
	logPanics, failPanics := panicked(func() { f.Log() }), panicked(f.Helper)
	*s.mark, *s.commonMark = false, false
	require.True(f, logPanics && failPanics)

	timeout, _ := TimeOrCount("timeout")
	require.Equal(f, timeout > 0 && !IsFuzzed(f), !Deadline(f).IsZero())

	f.Add(1)
	n, _ := EntriesAdded(f)
	require.Equal(f, 1, n)
	f.Fuzz(func(t *testing.T, _ int) {
		require.Equal(t, "FuzzPrivateState/seed#0", t.Name())
		require.Equal(t, "FuzzPrivateState", TopLevel(t).Name())
	})
}

func TestOnlyTheEndOfFuzztimeIsNoFailure(t *testing.T) {
	assert.False(t, isFailure(nil))
	assert.False(t, isFailure(context.DeadlineExceeded))
	assert.True(t, isFailure(errFound))
}

func TestWatchLogSeesEachMessage(t *testing.T) {
	logged := WatchLog(t)
	for range 2 {
		require.False(t, logged())
		t.Log("a message")
		require.True(t, logged())
	}
}

func TestBubbleReturnsWhatIsLeftBlocked(t *testing.T) {
	require.False(t, InBubble())
	ended, blocked := RunInBubble(func(Bubble) {
		assert.True(t, InBubble())
		runtime.Goexit()
	})
	assert.True(t, ended)
	assert.False(t, blocked)

	leak := func() { select {} }
	for _, c := range []struct {
		fn    func()
		ended bool
	}{{func() { go leak() }, true}, {leak, false}} {
		bubbles := make(chan Bubble, 1)
		ended, blocked = RunInBubble(func(b Bubble) { bubbles <- b; c.fn() })
		assert.True(t, blocked)
		assert.Equal(t, c.ended, ended)
		var users int
		for _, frames := range (<-bubbles).Stacks() {
			users += min(1, len(UserFrames(frames)))
		}
		assert.Equal(t, 1, users, "the goroutine of an earlier bubble is not this one's")
	}
}

func TestLibraryFramesAreToldByImportPath(t *testing.T) {
	for function, want := range map[string]bool{
		"strings.Repeat": true, "encoding/json.(*decodeState).value": true, "slices.Sort[...]": true, "created by net/http.(*Server).Serve": true,
		"github.com/stretchr/testify/mock.(*Mock).fail": true, "main.run": false, "example.com/shop.Add": false, "gopkg.in/yaml%2ev3.Marshal": false,
		"example%2ecom.Add": false,
	} {
		assert.Equal(t, want, IsLibrary(runtime.Frame{Function: function}), function)
	}
}

func FuzzParseTraceback(f *testing.F) {
	f.Add(string(debug.Stack()))
	f.Add("\t/src/a.go:1\n\t/src/a.go:2\ncreated by x in goroutine 1\n\t/b.s:3 +0x1")
	f.Fuzz(func(t *testing.T, text string) {
		frames := ParseTraceback(text)
		require.LessOrEqual(t, len(frames), strings.Count(text, "\n")+1)
		for _, frame := range frames {
			require.Contains(t, text, frame.Function)
			require.Contains(t, text, frame.File)
		}
	})
}
