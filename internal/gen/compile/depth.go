package compile

import (
	"fmt"
	"slices"

	"github.com/compono-go/compono/internal/gen/build"
	"github.com/compono-go/compono/internal/gen/spec"
)

// maxDepthRules is the number of bits in a [build.DepthSet].
const maxDepthRules = 64

// withinDepth compiles a site, inside a node that tracks its depth if a Depth rule
// names its type or what that points to. whole is set where a generator makes a
// pointer and its pointee in one, so that no later site will count the level.
func (c *compiler) withinDepth(at site, whole bool, compile func(site) build.Node) build.Node {
	i := slices.IndexFunc(at.scope.rules, func(r ranked) bool { return r.Kind == spec.BoundsDepth && r.Type == spec.Deref(at.typ) })
	if i < 0 {
		return compile(at)
	}
	rule := at.scope.rules[i].Clause
	for _, weaker := range at.scope.rules[i+1:] {
		if weaker.Kind == spec.BoundsDepth && weaker.Type == rule.Type {
			c.used[weaker.Clause] = true
		}
	}
	bit, isLevel := c.depthBit(rule), whole || at.typ == rule.Type
	if at.counted&bit != 0 {
		return compile(at)
	}
	if isLevel {
		at.counted |= bit
	}
	inner := compile(at)
	if _, zero := inner.(*build.Zero); zero {
		return inner
	}
	n := &build.Depth{Part: c.newPart(at.typ, inner), Rule: rule, Bit: bit, IsLevel: isLevel, Filled: at.scope.filled}
	c.depthNodes = append(c.depthNodes, n)
	return n
}

func (c *compiler) depthBit(rule *spec.Clause) build.DepthSet {
	if !slices.Contains(c.depthRules, rule) {
		if c.depthRules = append(c.depthRules, rule); len(c.depthRules) > maxDepthRules {
			c.mistake(fmt.Sprintf("the generator has more than %d Depth rules; give them to the outermost Of, once each", maxDepthRules))
		}
	}
	return 1 << slices.Index(c.depthRules, rule)
}

// checkDepths counts a Depth rule as used only if its type does recur.
func (c *compiler) checkDepths() {
	for _, n := range c.depthNodes {
		c.used[n.Rule] = c.used[n.Rule] || n.Recurs()
	}
}
