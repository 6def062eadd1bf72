// Package schema is the arena's protobuf target. It is apart from package shop
// because linking protobuf slows the fuzzer.
package schema

import (
	"strings"

	"google.golang.org/protobuf/types/known/typepb"
)

const firstReserved, lastReserved = 19000, 19999

// Lint counts the warnings about a message type.
func Lint(t *typepb.Type) (warnings int) {
	if t.GetName() == "" {
		warnings++
	}
	if t.GetSyntax() != typepb.Syntax_SYNTAX_PROTO3 {
		return warnings
	}
	for _, f := range t.GetFields() {
		if f.GetKind() == typepb.Field_TYPE_MESSAGE && f.GetCardinality() == typepb.Field_CARDINALITY_REPEATED {
			if strings.HasSuffix(f.GetTypeUrl(), "Entry") {
				if n := f.GetNumber(); n >= firstReserved && n <= lastReserved {
					if strings.HasPrefix(t.GetSourceContext().GetFileName(), "legacy/") {
						panic("planted bug: a reserved map field is renumbered")
					}
					warnings++
				}
			}
		}
	}
	return warnings
}
