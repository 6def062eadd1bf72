package scaffold

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math/bits"
	"slices"
	"strings"
)

// enum writes the rule for a named number or string, if its constants are its values.
func (r *rules) enum(t *types.Named) {
	var values, hidden []*types.Const
	constants := slices.DeleteFunc(declared[*types.Const](r.program, t.Obj().Pkg()), func(c *types.Const) bool {
		return !types.Identical(c.Type(), t) || !r.sees(c)
	})
	// Beside exported constants, private ones mark the ends of ranges and the like.
	anyExported := slices.ContainsFunc(constants, (*types.Const).Exported)
	for _, c := range constants {
		switch {
		case slices.ContainsFunc(values, func(v *types.Const) bool { return constant.Compare(v.Val(), token.EQL, c.Val()) }):
		case anyExported && !c.Exported():
			hidden = append(hidden, c)
		default:
			values = append(values, c)
		}
	}
	if len(values) == 0 || basicIs(t, types.IsBoolean) {
		return
	}
	if all(values, isLimit) || areUnits(values) || len(values) == 1 && unsigned(values[0]) > 1 {
		r.add(comment("TODO: %s takes any value, since its constants (%s) look like limits, units or examples. Use compose.OneOf if it is an enum, or compose.Range.",
			r.show(t), join(values, (*types.Const).Name)))
		return
	}
	var note string
	if len(hidden) > 0 {
		note = comment("Left out, as private: %s.", join(hidden, (*types.Const).Name))
	}
	if len(values) == 1 {
		note += comment("TODO: remove this rule if %s has more values than its one constant.", r.show(t))
	}
	flags := r.flags(values)
	if flags == nil || !r.canSpell(t) {
		r.add(note + r.code("$compose.Type($compose.OneOf(%s)),", r.refs(values)))
		return
	}
	r.add(note + r.code(`$compose.Type($compose.Map($compose.SliceOf($compose.OneOf(%s), 0, %d), func($flags []%s) ($set %[3]s) {
		for _, $flag := range $flags {
			$set |= $flag
		}
		return $set
	})),`, r.refs(flags), len(flags), r.spell(t)))
}

func (r *rules) refs(constants []*types.Const) string {
	var names []string
	for _, c := range constants {
		names = append(names, r.ref(c))
	}
	return list(names)
}

func isLimit(c *types.Const) bool {
	return slices.ContainsFunc(words(c.Name()), func(word string) bool {
		return slices.Contains([]string{"min", "max", "default", "zero", "empty"}, strings.ToLower(word))
	})
}

// areUnits reports whether each constant is a large multiple of the last, as in KB, MB, GB.
func areUnits(constants []*types.Const) bool {
	for i := 1; i < len(constants); i++ {
		last, this := unsigned(constants[i-1]), unsigned(constants[i])
		if last == 0 || this%last != 0 || this/last < 10 {
			return false
		}
	}
	return len(constants) > 2 || len(constants) == 2 && unsigned(constants[1]) >= 1000
}

// unsigned returns a constant's value, or 0 if it is no positive integer.
func unsigned(c *types.Const) uint64 {
	if c.Val().Kind() != constant.Int || constant.Sign(c.Val()) < 0 {
		return 0
	}
	n, _ := constant.Uint64Val(c.Val())
	return n
}

// flags returns the constants that are single bits, if the type is a set of them.
// 1 and 2 may as well be an enum, so that takes a shift in the source.
func (r *rules) flags(constants []*types.Const) []*types.Const {
	var single []*types.Const
	var union, others uint64
	for _, c := range constants {
		if n := unsigned(c); bits.OnesCount64(n) == 1 {
			single, union = append(single, c), union|n
		} else if n != 0 {
			others++
		}
	}
	combine := all(constants, func(c *types.Const) bool { return unsigned(c)&^union == 0 })
	counts := uint64(len(single))+others >= 1<<max(len(single)-1, 0) // as 1, 2, 3, 4 do
	if len(single) >= 2 && r.shifted(constants) || len(single) >= 3 && combine && !counts {
		return single
	}
	return nil
}

// shifted reports whether the constants are declared with 1 << n. An enum in some high bits also has 2 << n.
func (r *rules) shifted(constants []*types.Const) (found bool) {
	for _, file := range r.packages[constants[0].Pkg()].Syntax {
		for node := range ast.Preorder(file) {
			spec, ok := node.(*ast.ValueSpec)
			if !ok || !slices.ContainsFunc(constants, func(c *types.Const) bool { return c.Pos() == spec.Pos() }) {
				continue
			}
			for part := range ast.Preorder(spec) {
				if op, ok := part.(*ast.BinaryExpr); ok && op.Op == token.SHL {
					if found = types.ExprString(op.X) == "1"; !found {
						return false
					}
				}
			}
		}
	}
	return found
}
