package explore

const (
	// firstReview is after how many cases progress is first judged. It is judged again
	// each time that their number doubles, since each step takes longer than the last.
	firstReview = 64
	// Edits pay if they yield this many times the weight of valid cases that fresh ones do,
	// and fresh ones waste this many times what they yield.
	advantage = 5
)

// progress judges whether the search is still worth its time, which under go test -fuzz
// could go to Go's engine instead.
type progress struct {
	paying bool
	// The rest is about the cases since the last review. advanced says that an edit has
	// reached a higher score or a new label.
	advanced bool
	// edits and fresh have the weight of the valid cases for their hits.
	edits, fresh rate
	// skipped is the weight of the fresh cases that were not valid. A Filter lets none be seen.
	skipped int
}

// count notes a case of a run in which few are valid.
func (p *progress) count(c *subject, valid, isEdit bool) {
	yield := &p.fresh
	if isEdit {
		yield = &p.edits
	}
	if yield.trials++; valid {
		yield.hits += c.weight
	} else if !isEdit {
		p.skipped += c.weight
	}
}

func (p *progress) review(cases int) {
	if isPowerOfTwo := cases&(cases-1) == 0; isPowerOfTwo && cases >= firstReview {
		scarce := p.skipped == 0 || p.skipped > advantage*p.fresh.hits
		*p = progress{paying: p.advanced || scarce && p.edits.share() > advantage*p.fresh.share()}
	}
}
