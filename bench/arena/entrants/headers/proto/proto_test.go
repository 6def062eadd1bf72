//go:build arena

package proto_test

import (
	"testing"

	headers "github.com/AdaLogics/go-fuzz-headers"
	"google.golang.org/protobuf/types/known/sourcecontextpb"
	"google.golang.org/protobuf/types/known/typepb"

	"github.com/compono-go/compono/bench/arena/entrants"
	"github.com/compono-go/compono/bench/arena/schema"
)

func FuzzProto(f *testing.F) {
	entrants.AddNoise(f)
	f.Fuzz(func(_ *testing.T, data []byte) {
		var in struct {
			Syntax     uint8
			Name, File string
			Fields     []struct {
				Kind, Cardinality uint8
				Number            uint32
				Name, URL         string
			}
		}
		_ = headers.NewConsumer(data).GenerateStruct(&in) // a part of a value may do
		message := &typepb.Type{
			Name: in.Name, Syntax: typepb.Syntax(in.Syntax % 3),
			SourceContext: &sourcecontextpb.SourceContext{FileName: in.File},
		}
		for _, field := range in.Fields {
			message.Fields = append(message.Fields, &typepb.Field{
				Kind: typepb.Field_Kind(field.Kind % 19), Cardinality: typepb.Field_Cardinality(field.Cardinality % 4),
				Number: int32(field.Number), Name: field.Name, TypeUrl: field.URL,
			})
		}
		schema.Lint(message)
	})
}
