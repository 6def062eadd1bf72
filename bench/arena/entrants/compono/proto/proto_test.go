//go:build arena

package proto_test

import (
	"testing"

	"google.golang.org/protobuf/types/known/typepb"

	"github.com/compono-go/compono/bench/arena/schema"
	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/compose/protox"
	"github.com/compono-go/compono/fuzz"
)

func FuzzProto(f *testing.F) {
	fuzz.Run(f, compose.Of[*typepb.Type](protox.Messages()), func(_ testing.TB, t *typepb.Type) { schema.Lint(t) })
}
