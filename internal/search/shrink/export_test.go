package shrink

import "slices"

// PassNames lists the passes.
func PassNames() (names []string) {
	for _, p := range slices.Concat(tiers()...) {
		names = append(names, p.name)
	}
	return names
}

// Disable takes a pass from this shrinker.
func (s *Shrinker) Disable(name string) {
	for k, tier := range s.tiers {
		s.tiers[k] = slices.DeleteFunc(tier, func(p pass) bool { return p.name == name })
	}
}
