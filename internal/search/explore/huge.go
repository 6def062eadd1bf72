package explore

import (
	"slices"
	"strings"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/search/edit"
)

const (
	// A huge value can stall a quadratic body, so a short run has none.
	firstHuge = 1000
	// The gap between two huge values is the cases so far divided by this. That makes
	// about 50 in the first 10,000 cases, and as many in each tenfold after.
	hugeThinning = 22
	// maxHugeWeight bounds a huge list, whose elements may be large themselves.
	maxHugeWeight = 1 << 18
)

// hugeLengths are where a length stops fitting in 8 bits, or in 16 with or without a sign.
var hugeLengths = []int{1 << 8, 1 << 15, 1 << 16}

// huge returns a case in which one string or list is a short unit repeated to just
// past one of the hugeLengths, if such a case is due.
func (s *Source) huge() *recipe.Recipe {
	if s.cases < s.nextHuge {
		return nil
	}
	s.nextHuge = s.cases + s.cases/hugeThinning
	for range editAttempts {
		if c := s.pool.pick(&s.rng); c != nil {
			e := editor{rng: mix.Split(s.rng.Next()), subject: c.indexed()}
			if d := e.inflate(oneOf(&e.rng, hugeLengths) + e.rng.Below(3)); d != nil {
				return d.Finish()
			}
		}
	}
	return nil
}

func (e *editor) inflate(length int) *edit.Draft {
	i := e.site(func(_ int, s edit.Site) bool {
		isList := s.Len() > 0 && s.Stride() == 1
		return (isList || s.IsText() && s.Value().Text != "") && uint64(length) <= s.Domain().Max
	})
	if i == 0 {
		return nil
	}
	s, units := e.Sites[i], 1+e.geometric(2)
	if s.IsText() {
		v := s.Value()
		if v.Kind == choice.Bytes {
			v.Text = string(window(e, []byte(v.Text), units))
		} else {
			v.Text = string(window(e, []rune(v.Text), units))
		}
		v.Text = strings.Repeat(v.Text, (length+len(v.Text)-1)/len(v.Text))
		return e.set(i, v)
	}
	unit := window(e, s.Kids, units)
	times := (length + len(unit) - 1) / len(unit)
	// Each step of a machine may check the whole state, which takes quadratic time.
	if times*weigh(&recipe.Node{Kids: unit}) > maxHugeWeight || s.Domain().Operations && length >= hugeLengths[1] {
		return nil
	}
	d := e.Edit()
	d.Resize(i).Kids = slices.Repeat(unit, times)
	return d
}

// window returns up to so many items in a row, from a random place.
func window[T any](e *editor, items []T, count int) []T {
	from := e.rng.Below(len(items))
	return items[from:min(from+count, len(items))]
}
