//go:build arena

package proto_test

import (
	"testing"

	"google.golang.org/protobuf/types/known/sourcecontextpb"
	"google.golang.org/protobuf/types/known/typepb"
	"pgregory.net/rapid"

	"github.com/compono-go/compono/bench/arena/entrants"
	"github.com/compono-go/compono/bench/arena/schema"
)

func FuzzProto(f *testing.F) {
	text, number := rapid.String(), rapid.Int32()
	kind, cardinality, syntax := rapid.Int32Range(0, 18), rapid.Int32Range(0, 3), rapid.Int32Range(0, 2)
	fields := rapid.SliceOf(rapid.Custom(func(t *rapid.T) *typepb.Field {
		return &typepb.Field{
			Kind:        typepb.Field_Kind(kind.Draw(t, "kind")),
			Cardinality: typepb.Field_Cardinality(cardinality.Draw(t, "cardinality")),
			Number:      number.Draw(t, "number"),
			Name:        text.Draw(t, "name"),
			TypeUrl:     text.Draw(t, "url"),
		}
	}))
	entrants.AddNoise(f)
	f.Fuzz(rapid.MakeFuzz(func(t *rapid.T) {
		schema.Lint(&typepb.Type{
			Name:          text.Draw(t, "name"),
			Fields:        fields.Draw(t, "fields"),
			SourceContext: &sourcecontextpb.SourceContext{FileName: text.Draw(t, "file")},
			Syntax:        typepb.Syntax(syntax.Draw(t, "syntax")),
		})
	}))
}
