package schema

import (
	"fmt"
	"strings"
	"testing"

	"google.golang.org/protobuf/types/known/sourcecontextpb"
	"google.golang.org/protobuf/types/known/typepb"
)

func TestTheBugCanBeReached(t *testing.T) {
	defer func() {
		if got := fmt.Sprint(recover()); !strings.HasPrefix(got, "planted bug") {
			t.Errorf("recovered %s, want the planted bug", got)
		}
	}()
	Lint(&typepb.Type{
		Syntax:        typepb.Syntax_SYNTAX_PROTO3,
		SourceContext: &sourcecontextpb.SourceContext{FileName: "legacy/a.proto"},
		Fields: []*typepb.Field{{
			Kind: typepb.Field_TYPE_MESSAGE, Cardinality: typepb.Field_CARDINALITY_REPEATED, TypeUrl: "TagsEntry", Number: 19000,
		}},
	})
}
