package shrink

// A pass tries one kind of edit at site i of the best tree.
type pass func(s *Shrinker, i int)

// tiers are the passes, those that gain most for a run first. A tier walks the
// tree from the root, and applies each of its passes at each site.
var tiers = [][]pass{
	{ // Throw parts away.
		(*Shrinker).clearPart,
		(*Shrinker).hoistDescendant,
		(*Shrinker).deleteElements,
		(*Shrinker).deleteDraws,
		(*Shrinker).clearFields,
	},
	{ // Gather what is left.
		(*Shrinker).joinCollections,
		(*Shrinker).mergeLongList,
		(*Shrinker).switchVariant,
	},
	{ // Lower the scalars.
		(*Shrinker).lowerEquals,
		(*Shrinker).lowerNeighbours,
		(*Shrinker).lowerScalar,
	},
	{ // Change two places at once.
		(*Shrinker).deleteAndRenumber,
		(*Shrinker).deleteLettersAndCount,
		(*Shrinker).clearTwins,
		(*Shrinker).sortElements,
		(*Shrinker).mergeNumbers,
		(*Shrinker).moveAmount,
	},
	{ // Get out of a local minimum. These seldom succeed, so they wait until nothing else does.
		(*Shrinker).deletePairs,
		(*Shrinker).deleteAnyDraws,
		(*Shrinker).deleteAndRaise,
		(*Shrinker).hoistFurther,
		(*Shrinker).pruneAndSwap,
		(*Shrinker).swapParts,
		(*Shrinker).moveElement,
		(*Shrinker).moveScalarOut,
		(*Shrinker).lowerAndReset,
		(*Shrinker).resampleVariant,
		(*Shrinker).lowerPairs,
		(*Shrinker).shiftIntegers,
		(*Shrinker).relabel,
		(*Shrinker).editTexts,
		(*Shrinker).lowerScalarHard,
	},
}

// These keep the cost of the passes that change two places from growing with the
// square of the tree.
const (
	few       = 8       // partners to try for one site
	shortList = 12      // elements of which each pair is tried
	smallTree = 96      // sites that are rearranged in every way
	largeTree = 1 << 11 // sites past which no pass scans the whole tree for each of them
)

// applyPasses goes through the tiers in rounds, until a whole round changes
// nothing. A round that has made progress ends early, since the cheap tiers may
// have work again. Later rounds go deeper, or the cheap tiers could creep on for
// long where one edit of a later tier would do.
func (s *Shrinker) applyPasses() {
	for round := 0; ; round++ {
		before := s.best
		// After progress, the first round stops short of the last two tiers, and the
		// next few short of the last.
		last := min(2+round, 3+round/4)
		for depth, tier := range tiers {
			if s.best != before && depth > last {
				break
			}
			for i := 1; i < len(s.best.Sites); i++ {
				s.checkTime()
				if depth > 0 && s.best.isLeastUnused(i) {
					continue
				}
				for _, apply := range tier {
					apply(s, i)
				}
			}
		}
		if s.best == before {
			return
		}
	}
}
