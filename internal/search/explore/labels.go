package explore

import "github.com/compono-go/compono/internal/data/mix"

const (
	// A label is rare if at most one fresh case in so many has it.
	rareLabel = 8
	// maxLabels bounds the work for a body that makes up labels as it goes.
	maxLabels = 256
)

// labels keeps the newest case with each label. One with a rare label has got where
// few do, so its edits may get further.
type labels struct {
	given bool
	index map[string]*label
	all   []*label
	// fresh counts the fresh cases since the first label.
	fresh int
}

type label struct {
	newest *subject
	// fresh counts the fresh cases that have the label, and picked the edits made for it.
	fresh, picked int
}

// keep reports whether a label is new.
func (l *labels) keep(c *subject, names []string, isFresh bool) (isNew bool) {
	if l.given = l.given || len(names) > 0; l.given && isFresh {
		l.fresh++
	}
	for _, name := range names {
		kept := l.index[name]
		if kept == nil {
			if len(l.all) == maxLabels {
				continue
			}
			kept, isNew = &label{}, true
			l.index[name], l.all = kept, append(l.all, kept)
		}
		if kept.newest = c; isFresh {
			kept.fresh++
		}
	}
	return isNew
}

// due returns the rare label whose turn it is, or nil. The rarer a label is, the more
// turns it gets, and a new one has them all until it has caught up.
func (l *labels) due() (next *label) {
	served := func(k *label) int { return (k.picked + 1) * (k.fresh + 1) }
	for _, k := range l.all {
		if k.fresh*rareLabel <= l.fresh && (next == nil || served(k) < served(next)) {
			next = k
		}
	}
	return next
}

func (l *labels) pick(*mix.Split) *subject {
	next := l.due()
	next.picked++
	return next.newest
}

func (l *labels) kept() (cases []*subject) {
	for _, k := range l.all {
		cases = append(cases, k.newest)
	}
	return cases
}
