package realbugs

import (
	"strings"
	"time"

	"pgregory.net/rapid"

	"github.com/compono-go/compono/compose"
)

func bugs() []bug {
	lines, theirLines := compose.Map(compose.Of[[]string](), joinLines), rapid.Map(rapid.SliceOf(rapid.String()), joinLines)
	const integer, envName = `-?(0|[1-9][0-9]*)`, `[A-Z_][A-Z0-9_]*`
	return []bug{
		newBug("go-immutable-radix v1.3.0, `SeekLowerBound`", groupListed, seeksLowerBound, compose.Of[search](), rapid.Make[search]()),
		newBug("json-patch v5.5.0, merge patch", groupListed, mergePatchApplies, pairs(objects(false)), theirPairs(theirObjects(false))),
		newBug("go-diff v1.2.0, diff by lines", groupListed, diffKeepsTexts, pairs(lines), theirPairs(theirLines)),
		newBug("apd v3.2.0, `BigInt`", groupListed, bigIntAgrees, compose.Of[pair[int64]](), rapid.Make[pair[int64]]()),
		newBug("go-humanize v1.0.0, `Bytes`", groupListed, bytesAreClose, compose.Of[uint64](), rapid.Uint64()),
		newBug("roaring v0.4.23, `Or`", groupListed, bitmapSurvivesSerializing, ops[span](bitmapKinds), theirOps(bitmapKinds, rapid.Make[span]())),
		newBug("decimal v1.4.0, `NumDigits`", groupListed, countsDigits, compose.Of[int64](), rapid.Int64()),
		newBug("json-patch v5.9.11, `Equal`", groupListed, equalAgreesWithText, pairs(objects(true)), theirPairs(theirObjects(true))),

		newBug("bitset v1.14.3, `ShiftLeft`", groupTuned, shiftsLeft, compose.Of[shift](), rapid.Make[shift]()),
		newBug("jsonparser v1.1.1, `ParseInt`", groupTuned, parsesIntegers, compose.Matching(integer), rapid.StringMatching(integer)),
		newBug("go-radix v1.0.0, `DeletePrefix`", groupTuned, radixAgreesWithMap, ops[string](radixKinds), theirOps(radixKinds, rapid.String())),
		newBug("paho.mqtt.golang v1.4.3, long topic", groupTuned, publishIsReadBack, compose.Of[publish](), rapid.Make[publish]()),
		newBug("duration v1.3.1, `Format`", groupTuned, durationIsReadBack, compose.Of[time.Duration](),
			rapid.Map(rapid.Int64(), func(n int64) time.Duration { return time.Duration(n) })),

		newBug("bitset v1.14.3, `ShiftRight`", groupHeldOut, shiftsRight, compose.Of[shift](), rapid.Make[shift]()),
		newBug("gods v1.12.0, `Insert`", groupHeldOut, listAgreesWithSlice, ops[cell](listKinds), theirOps(listKinds, rapid.Make[cell]())),
		newBug("godotenv v1.5.1, `Marshal`", groupHeldOut, envIsReadBack,
			compose.Of[variable](compose.At[variable]("Name", compose.Matching(envName))),
			rapid.Custom(func(t *rapid.T) variable {
				return variable{rapid.StringMatching(envName).Draw(t, "name"), rapid.String().Draw(t, "value")}
			})),

		newBug("deque v1.2.0, `IterPopFront`", groupRestated, dequeAgreesWithSlice, ops[uint](dequeKinds), theirOps(dequeKinds, rapid.Uint())),
	}
}

func joinLines(lines []string) string { return strings.Join(lines, "\n") }

type pair[T any] struct{ A, B T }

func pairs[T any](g *compose.Gen[T]) *compose.Gen[pair[T]] {
	return compose.Of[pair[T]](compose.At[pair[T]]("A", g), compose.At[pair[T]]("B", g))
}

func theirPairs[T any](g *rapid.Generator[T]) *rapid.Generator[pair[T]] {
	return rapid.Custom(func(t *rapid.T) pair[T] { return pair[T]{g.Draw(t, "a"), g.Draw(t, "b")} })
}
