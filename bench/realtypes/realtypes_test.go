package main

import (
	"testing"

	"github.com/shopspring/decimal"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
)

// The command checks 1,000 of each; the largest types make that too slow for a test.
const count, captures = 200, 40

func TestRows(t *testing.T) {
	allowed := map[string]int{
		"Pod": 5, "Deployment": 5, "structpb.Value": 1, "FileDescriptorProto": 1, "decimal.Decimal": 1, "tar.Header": 6, "expression tree": 1,
	}
	for _, r := range rows() {
		s := r.measure(1, count, captures)
		require.NoError(t, s.err, s.name)
		assert.Equal(t, count, s.valid, s.name)
		assert.GreaterOrEqual(t, s.distinct, count/2, s.name)
		assert.LessOrEqual(t, s.rules, allowed[s.name], s.name)
	}
}

func TestDepthsOneToFiveOccur(t *testing.T) {
	trees, err := compose.Of[Expr](exprRules()...).CreateMany(1, 1000)
	require.NoError(t, err)
	depths := map[int]int{}
	for _, tree := range trees {
		depths[tree.Depth()]++
	}
	for depth := 1; depth <= 5; depth++ {
		assert.Positive(t, depths[depth], "depth %d", depth)
	}
}

func TestInvalidValuesAreCounted(t *testing.T) {
	zeros := subject[Record]{rules: []compose.Rule{compose.Skip[Record]("Network")}, valid: validRecord}.measure(1, 10, 0)
	assert.Zero(t, zeros.valid)
	require.ErrorIs(t, zeros.err, errChanged)

	constant := subject[decimal.Decimal]{rules: []compose.Rule{compose.Type(compose.Const(decimal.Zero))}, valid: validDecimal}.measure(1, 10, 0)
	assert.Equal(t, 1, constant.distinct)
}

func TestAPodAllocatesUnderAMegabyte(t *testing.T) {
	c, err := componoMaker().measure(count)
	require.NoError(t, err)
	assert.Less(t, c.allocated, uint64(1e6))
}
