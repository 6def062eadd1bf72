package spec

import "slices"

// A Layer is the rules of one call of Of or With, or of the Profiles in it. They have
// equal standing, so two of them for one position are a mistake.
type Layer struct {
	Rules []*Clause
	// Optional marks a Profile, whose rules may go unused.
	Optional bool
}

// LayersOf returns the layer of some rules, and then those of their profiles.
func LayersOf(rules []Rule) []*Layer {
	var layers []*Layer
	for optional := false; len(rules) > 0; optional = true {
		l := &Layer{Optional: optional}
		var weaker []Rule
		for _, group := range rules {
			if group.rules == nil {
				group = single(&Clause{Name: "Rule{}", Mistake: "it is the zero Rule; make rules with Type, At and the like"})
			}
			for _, r := range group.rules {
				if r.Kind == Groups {
					weaker = append(weaker, r.members...)
				} else if !slices.Contains(l.Rules, r) {
					l.Rules = append(l.Rules, r)
				}
			}
		}
		layers, rules = append(layers, l), weaker
	}
	return layers
}
