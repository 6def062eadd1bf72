package edit

import (
	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/data/recipe"
)

// Fingerprint hashes the choices at and below n, of a full tree or an edited one,
// to tell whether a case has run before. The order of a map's entries does not
// count, since the property cannot see it.
func Fingerprint(n *recipe.Node) uint64 {
	h := uint64(len(n.Kids)) + uint64(n.Reseed)<<32
	if n.Step.Kind == choice.Param { // an edit can delete a draw, so its position does not identify it
		h = blendText(h, n.Step.Name)
	}
	for _, c := range n.Choices {
		h = blendText(blend(blend(h, uint64(c.Value.Kind)), c.Value.Bits), c.Value.Text)
	}
	var entries, key uint64
	for _, kid := range n.Kids {
		switch kid.Step.Kind {
		case choice.MapKey:
			key = Fingerprint(kid)
		case choice.MapValue:
			entries += blend(key, Fingerprint(kid))
		default:
			h = blend(h, Fingerprint(kid))
		}
	}
	return blend(h, entries)
}

func blend(h, x uint64) uint64 {
	first := mix.Split(h)
	second := mix.Split(first.Next() ^ x)
	return second.Next()
}

func blendText(h uint64, text string) uint64 {
	if text == "" {
		return h
	}
	return blend(h, mix.Children(h, mix.Key).Named(text))
}
