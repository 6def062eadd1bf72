package gotest

import (
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// InBubble reports whether the caller is in a synctest bubble, whose clock is fake.
func InBubble() bool {
	// Only a bubble's clock has no monotonic reading for Round to strip.
	now := time.Now()
	return now == now.Round(0) //nolint:staticcheck // Equal ignores that reading
}

// Bubble runs fn in a new synctest bubble, on a goroutine that it may end with
// runtime.Goexit. It returns the stacks of the goroutines that are left blocked
// there for good, and whether fn came to an end.
func Bubble(fn func()) (blocked [][]runtime.Frame, ended bool) {
	done, deadlocked, label := make(chan struct{}), false, ""
	go func() {
		defer close(done)
		defer func() { deadlocked = recover() != nil }()
		// A fuzzer's worker has no testing.T, and a real one would be failed by a
		// deadlock. The bubble uses this one only as the parent of its own.
		synctest.Test(new(testing.T), func(*testing.T) {
			label = bubbleLabel()
			returned := make(chan struct{})
			go func() {
				defer close(returned)
				fn()
			}()
			<-returned
			ended = true
		})
	}()
	<-done
	if deadlocked {
		blocked = stacks(func(text string) bool {
			header, _, _ := strings.Cut(text, "\n")
			return strings.Contains(header, label)
		})
	}
	return blocked, ended
}

// bubbleLabel returns what marks the caller's bubble in the first line of each
// goroutine's traceback, as in "synctest bubble 3]".
func bubbleLabel() string {
	const words = "synctest bubble "
	_, rest, _ := strings.Cut(ownHeader(), words)
	return words + rest[:strings.IndexAny(rest, "] ,")+1]
}
