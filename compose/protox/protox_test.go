package protox_test

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/known/anypb"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/emptypb"
	"google.golang.org/protobuf/types/known/fieldmaskpb"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/compose/protox"
	"github.com/compono-go/compono/compose/protox/testdata/opaquepb"
	"github.com/compono-go/compono/compose/protox/testdata/openpb"
)

func messages[M any](t *testing.T, count int, rules ...compose.Rule) []M {
	t.Helper()
	all, err := compose.Of[M](append(rules, protox.Messages())...).CreateMany(1, count)
	require.NoError(t, err)
	return all
}

// valid checks that messages survive the wire, JSON and a recipe, and that enough of them differ.
func valid[M proto.Message](t *testing.T, count, distinct int) {
	t.Run(reflect.TypeFor[M]().String(), func(t *testing.T) {
		g, seen := compose.Of[M](protox.Messages()), map[string]bool{}
		for _, m := range append(messages[M](t, count), messages[M](t, 1, compose.Filled())...) {
			wire, err := proto.Marshal(m)
			require.NoError(t, err)
			again := m.ProtoReflect().New().Interface()
			require.NoError(t, proto.Unmarshal(wire, again))
			require.True(t, proto.Equal(m, again), m)

			text, err := protojson.Marshal(m)
			require.NoError(t, err)
			require.NoError(t, protojson.Unmarshal(text, again))
			require.True(t, proto.Equal(m, again), "%s", text)

			recipe, err := g.Capture(m)
			require.NoError(t, err)
			again, err = g.Replay(recipe)
			require.NoError(t, err)
			require.True(t, proto.Equal(m, again), recipe)
			seen[recipe] = true
		}
		assert.GreaterOrEqual(t, len(seen), distinct)
	})
}

func TestMessagesAreValid(t *testing.T) {
	valid[*openpb.Order](t, 30, 28)
	valid[*opaquepb.Order](t, 30, 28)
	valid[*descriptorpb.FileDescriptorProto](t, 10, 10)
	valid[*structpb.Value](t, 1000, 600)
	valid[*structpb.Struct](t, 100, 50)
	valid[*timestamppb.Timestamp](t, 100, 50)
	valid[*durationpb.Duration](t, 100, 50)
	valid[*anypb.Any](t, 100, 50)
	valid[*fieldmaskpb.FieldMask](t, 100, 50)
	valid[*emptypb.Empty](t, 1, 1)
}

func TestEveryCaseAndValueOccurs(t *testing.T) {
	check := func(m protoreflect.Message, seen map[any]bool) {
		name := protoreflect.Name("unset")
		if field := m.WhichOneof(m.Descriptor().Oneofs().ByName("payment")); field != nil {
			name = field.Name()
		}
		seen[string(name)] = true
		seen[int(m.Get(m.Descriptor().Fields().ByName("status")).Enum())] = true
		seen[m.Has(m.Descriptor().Fields().ByName("priority"))] = true
	}
	want := map[any]bool{"unset": true, "card": true, "token": true, "parent": true, "free": true, 0: true, 5: true, -1: true, true: true, false: true}
	open, opaque := map[any]bool{}, map[any]bool{}
	for _, m := range messages[*openpb.Order](t, 100) {
		check(m.ProtoReflect(), open)
	}
	for _, m := range messages[*opaquepb.Order](t, 100) {
		check(m.ProtoReflect(), opaque)
	}
	assert.Equal(t, want, open)
	assert.Equal(t, want, opaque)
}

func TestOtherRulesWin(t *testing.T) {
	for _, m := range messages[*openpb.Order](t, 50,
		compose.At[openpb.Order]("Status", compose.Const(openpb.Order_Status(99))),
		compose.At[openpb.Order]("Timeout.Seconds", compose.Const(-5)),
		compose.NotNil[openpb.Order]("Timeout", "Payment"),
		compose.Type(compose.Const(openpb.Part_LARGE)),
	) {
		require.EqualValues(t, 99, m.GetStatus())
		require.EqualValues(t, -5, m.GetTimeout().GetSeconds())
		require.NoError(t, m.GetTimeout().CheckValid())
		require.NotNil(t, m.GetPayment())
		for _, part := range m.GetParts() {
			require.Equal(t, openpb.Part_LARGE, part.GetSize())
		}
	}
}

func TestRulesReachOpaqueFields(t *testing.T) {
	for _, m := range messages[*opaquepb.Order](t, 50,
		compose.At[opaquepb.Order]("Email", compose.Const("a@example.com")),
		compose.At[opaquepb.Order]("Parts[*].Size", compose.Const(opaquepb.Part_LARGE)),
		compose.Len[opaquepb.Order]("Parts", 1, 2),
	) {
		require.Equal(t, "a@example.com", m.GetEmail())
		require.Equal(t, opaquepb.Part_LARGE, m.GetParts()[0].GetSize())
	}
}

func TestRulesForPlainTypesLeaveWellKnownTypesValid(t *testing.T) {
	for _, m := range messages[*openpb.Order](t, 50, compose.Type(compose.OneOf("A B", "?")), compose.Type(compose.Const(int32(-7)))) {
		_, err := protojson.Marshal(m)
		require.NoError(t, err)
	}
}

func TestMessagesInsideOtherTypes(t *testing.T) {
	type Wrapped struct{ *openpb.Part }
	type batch struct {
		Parts   []*openpb.Part
		Wrapped Wrapped
	}
	for _, b := range messages[batch](t, 50) {
		for _, part := range b.Parts {
			require.NotNil(t, part)
			require.NoError(t, proto.CheckInitialized(part))
		}
	}
}

func TestCaptureOfRealMessages(t *testing.T) {
	detail, err := anypb.New(durationpb.New(5))
	require.NoError(t, err)
	order := &openpb.Order{Status: 42, Detail: detail, Payment: &openpb.Order_Card{Card: "visa"}}
	proto.Size(order) // fills the runtime's caches
	g := compose.Of[*openpb.Order](protox.Messages())
	recipe, err := g.Capture(order)
	require.NoError(t, err)
	assert.Equal(t, "v1:0{*,Status=42,Payment=@card,Payment.Card=visa,Detail.TypeUrl=type.googleapis.com/google.protobuf.Duration,Detail.Value=hex:1005}", recipe)

	opaque, err := compose.Of[*opaquepb.Order](protox.Messages()).Replay(recipe)
	require.NoError(t, err)
	assert.Equal(t, "visa", opaque.GetCard(), "a recipe outlives a move to the opaque API")

	unknown := protoreflect.RawFields{0xf8, 0x07, 1}
	order.ProtoReflect().SetUnknown(unknown)
	_, err = g.Capture(order)
	require.ErrorContains(t, err, "unknownFields")
	opaque.ProtoReflect().SetUnknown(unknown)
	_, err = compose.Of[*opaquepb.Order](protox.Messages()).Capture(opaque)
	require.ErrorContains(t, err, "unknown fields")
}

func TestMessagesThatNeedTheRuleAskForIt(t *testing.T) {
	_, err := compose.Of[*structpb.Value]().Create(1)
	require.ErrorContains(t, err, "add protox.Messages()")
	_, err = compose.Of[*opaquepb.Part]().Create(1)
	require.ErrorContains(t, err, "add protox.Messages()")
}
