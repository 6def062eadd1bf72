package realbugs

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"
)

// shows checks that a property fails on one input, with a message that holds want,
// and passes on a like one.
func shows[T any](t *testing.T, name string, property func(T) error, bad, good T, want string) {
	t.Run(name, func(t *testing.T) {
		if err := verdict(property, bad); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the bug gives %v, want %q", err, want)
		}
		if err := verdict(property, good); err != nil {
			t.Errorf("an ordinary input fails: %v", err)
		}
	})
}

func TestEachVersionHasItsBug(t *testing.T) {
	shows(t, "SeekLowerBound with a key that is a prefix", seeksLowerBound,
		search{[]string{"a", "ab"}, ""}, search{[]string{"ac", "ab"}, "ac"}, "")
	shows(t, "a merge patch rounds", mergePatchApplies,
		pair[object]{object{}, object{"n": 1<<53 + 1}}, pair[object]{object{}, object{"n": 1 << 53}}, `{"n":9007199254740992}`)
	shows(t, "a diff by lines garbles", diffKeepsTexts,
		pair[string]{"a\nb\nc\nd\ne\nf\ng\nh\ni\nj\n", "k\nl\n"}, pair[string]{"a\n", "b\n"}, "holds")
	shows(t, "minus zero", bigIntAgrees, pair[int64]{-1, 0}, pair[int64]{-1, 2}, "-1 * 0")
	shows(t, "Bytes rounds twice", bytesAreClose, 10501, 10500, "10 kB")
	overfull := func(count uint16) []op[span] {
		return []op[span]{{"AddRange", span{0, count}}, {Kind: "Swap"}, {"Add", span{Start: 1}}, {Kind: "Or"}}
	}
	shows(t, "Or overfills an array container", bitmapSurvivesSerializing, overfull(5000), overfull(4000), "")
	shows(t, "NumDigits", countsDigits, 1e15, 1e14, "15 digits")
	nulls, ones := object{"a": []any{nil}}, object{"a": []any{1}}
	shows(t, "Equal panics", equalAgreesWithText, pair[object]{nulls, nulls}, pair[object]{ones, ones}, "panic")

	shows(t, "ShiftLeft onto the first bit of a word", shiftsLeft, shift{[]uint16{1}, 63}, shift{[]uint16{1}, 64}, "panic")
	shows(t, "ParseInt misses an overflow", parsesIntegers, "25000000000000000000", "9223372036854775808", "6553255926290448384")
	emptied := func(by string) []op[string] {
		return []op[string]{{"Insert", "a"}, {"Insert", "b"}, {by, "a"}, {Kind: "Minimum"}}
	}
	shows(t, "DeletePrefix leaves an empty node", radixAgreesWithMap, emptied("DeletePrefix"), emptied("Delete"), "Minimum")
	shows(t, "a long topic spills into the payload", publishIsReadBack,
		publish{Topic: strings.Repeat("a", 1<<16)}, publish{Topic: strings.Repeat("a", 1<<16-1)}, "read as 0 and 65536")

	shows(t, "ShiftRight drops the top bit", shiftsRight, shift{[]uint16{5}, 5}, shift{[]uint16{5}, 4}, "is []")
	inserted := func(at uint) []op[cell] {
		return append(slices.Repeat([]op[cell]{{Kind: "Append"}}, 6), op[cell]{"Insert", cell{at, 1, []int{2}}})
	}
	shows(t, "Insert of two values in the later half", listAgreesWithSlice, inserted(5), inserted(1), "Insert")
	shows(t, "Marshal drops leading zeros", envIsReadBack, variable{"A", "007"}, variable{"A", "7"}, "A=7")
	shows(t, "Format of the least duration", durationIsReadBack, math.MinInt64, -time.Hour, "written as")

	drained := func(count uint) []op[uint] {
		return append(slices.Repeat([]op[uint]{{Kind: "PushBack"}}, 33), op[uint]{"IterPopFront", count - 1}, op[uint]{Kind: "PopFront"}, op[uint]{Kind: "PushBack"})
	}
	shows(t, "a drain leaves the ring exactly full", dequeAgreesWithSlice, drained(17), drained(18), "panic")
}

func TestBothLibrariesRunEachProperty(t *testing.T) {
	for _, lib := range []library{compono, rapidCheck} {
		found := 0
		for _, b := range bugs() {
			if b.hunt(t, lib, 1, limit{cases: 100}) != nil {
				found++
			}
		}
		if found < 4 {
			t.Errorf("%s finds %d bugs", lib, found)
		}
	}
}
