package realbugs

import (
	"bytes"
	"encoding/json"
	"fmt"

	oldpatch "example.com/json-patch-5.5.0"
	"github.com/eclipse/paho.mqtt.golang/packets"
	jsonpatch "github.com/evanphx/json-patch/v5"
	"github.com/joho/godotenv"
	"github.com/sergi/go-diff/diffmatchpatch"
	"pgregory.net/rapid"

	"github.com/compono-go/compono/compose"
)

type object = map[string]any

func toAny[T any](v T) any { return v }

// objects makes JSON objects. A merge patch cannot set a null, so those are optional.
func objects(nulls bool) *compose.Gen[object] {
	of := func(values *compose.Gen[any]) *compose.Gen[object] {
		return compose.Of[object](compose.At[object]("[*]", values))
	}
	return of(compose.Recursive(func(self *compose.Gen[any]) *compose.Gen[any] {
		kinds := []*compose.Gen[any]{
			compose.Map(compose.Of[bool](), toAny), compose.Map(compose.Of[int64](), toAny), compose.Map(compose.Of[string](), toAny),
			compose.Map(compose.SliceOf(self, 0, 4), func(items []any) any { return append([]any{}, items...) }),
			compose.Map(of(self).With(compose.Len[object]("", 0, 4), compose.NotNil[object]("")), toAny),
		}
		if nulls {
			kinds = append(kinds, compose.Const[any](nil))
		}
		return compose.Either(kinds...)
	})).With(compose.NotNil[object](""))
}

func theirObjects(nulls bool) *rapid.Generator[object] {
	var values *rapid.Generator[any]
	self := rapid.Deferred(func() *rapid.Generator[any] { return values })
	kinds := []*rapid.Generator[any]{
		rapid.Bool().AsAny(), rapid.Int64().AsAny(), rapid.String().AsAny(),
		rapid.SliceOfN(self, 0, 4).AsAny(), rapid.MapOfN(rapid.String(), self, 0, 4).AsAny(),
	}
	if nulls {
		kinds = append(kinds, rapid.Just[any](nil))
	}
	values = rapid.OneOf(kinds...)
	return rapid.MapOf(rapid.String(), values)
}

// canonical returns the JSON of a value, with its keys in order.
func canonical(v any) []byte {
	text, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return text
}

// mergePatchApplies wants the patch from A to B to turn A into B.
func mergePatchApplies(p pair[object]) error {
	from, to := canonical(p.A), canonical(p.B)
	patch, err := oldpatch.CreateMergePatch(from, to)
	if err != nil {
		return err
	}
	patched, err := oldpatch.MergePatch(from, patch)
	if err != nil {
		return err
	}
	var got any
	decoder := json.NewDecoder(bytes.NewReader(patched))
	decoder.UseNumber()
	if err := decoder.Decode(&got); err != nil {
		return err
	}
	if !bytes.Equal(canonical(got), to) {
		return fmt.Errorf("got %s, want %s", patched, to)
	}
	return nil
}

func equalAgreesWithText(p pair[object]) error {
	a, b := canonical(p.A), canonical(p.B)
	if got := jsonpatch.Equal(a, b); got != bytes.Equal(a, b) {
		return fmt.Errorf("%s equals %s: %t", a, b, got)
	}
	return nil
}

// diffKeepsTexts wants a diff by lines to hold both of its texts.
func diffKeepsTexts(p pair[string]) error {
	dmp := diffmatchpatch.New()
	a, b, lines := dmp.DiffLinesToChars(p.A, p.B)
	diffs := dmp.DiffCharsToLines(dmp.DiffMain(a, b, false), lines)
	if a, b := dmp.DiffText1(diffs), dmp.DiffText2(diffs); a != p.A || b != p.B {
		return fmt.Errorf("the diff of %q and %q holds %q and %q", p.A, p.B, a, b)
	}
	return nil
}

type publish struct {
	Topic   string
	Payload []byte
	Retain  bool
}

// publishIsReadBack wants an MQTT packet to be refused, or else to keep its payload.
func publishIsReadBack(p publish) error {
	sent := packets.NewControlPacket(packets.Publish).(*packets.PublishPacket)
	sent.TopicName, sent.Payload, sent.Retain = p.Topic, p.Payload, p.Retain
	var wire bytes.Buffer
	if sent.Write(&wire) != nil {
		return nil
	}
	read, err := packets.ReadPacket(&wire)
	if err != nil {
		return err
	}
	if got := read.(*packets.PublishPacket); !bytes.Equal(got.Payload, p.Payload) || got.TopicName != p.Topic || got.Retain != p.Retain {
		return fmt.Errorf("a topic of %d bytes and a payload of %d are read as %d and %d", len(p.Topic), len(p.Payload), len(got.TopicName), len(got.Payload))
	}
	return nil
}

type variable struct{ Name, Value string }

func envIsReadBack(v variable) error {
	text, err := godotenv.Marshal(map[string]string{v.Name: v.Value})
	if err != nil {
		return err
	}
	if got, err := godotenv.Unmarshal(text); err != nil || got[v.Name] != v.Value {
		return fmt.Errorf("%q is written as %s, and read as %q (error: %w)", v.Value, text, got[v.Name], err)
	}
	return nil
}
