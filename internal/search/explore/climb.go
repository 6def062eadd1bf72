package explore

import "github.com/compono-go/compono/internal/data/mix"

// slack is how much weight the best case may gain without a higher score.
const slack = 16

// climb is a hill climber. It edits the best case so far, and moves to one that scores
// as well, so that it can cross a plateau.
type climb struct {
	given bool
	best  *subject
	score float64
	// ceiling is the most that a case of an equal score may weigh. Without it the best
	// case would fill up with parts that do nothing.
	ceiling int
	// proposed is the edit that is running, if the climber made it. worked is the last
	// that raised the score, and streak says that it was the very last.
	proposed *attempt
	worked   attempt
	streak   bool
	// record has how often each operator has raised the score.
	record [len(operators)]rate
}

// An attempt is what it takes to judge an edit, and to make it again on another case.
type attempt struct {
	rng    mix.Split
	stride int
	used   []int
}

func (c *climb) pick(*mix.Split) *subject { return c.best }

// steer makes e repeat the edit that has just worked, with a step twice as long. If
// there is none, e may take a step of about the length that worked last.
func (c *climb) steer(e *editor, r *mix.Split) {
	if c.streak {
		e.rng, e.stride, c.streak = c.worked.rng, c.worked.stride+1, false
	} else if r.Below(2) == 0 {
		e.stride = max(c.worked.stride+1-r.Below(5), 0)
	}
	e.record = c.record[:]
}

// keep reports whether the score is the highest so far.
func (c *climb) keep(s *subject, score float64) bool {
	if c.proposed != nil {
		for _, op := range c.proposed.used {
			c.record[op].count(score > c.score)
		}
	}
	switch c.given = true; {
	case c.best == nil || score > c.score:
		c.best, c.score, c.ceiling = s, score, s.weight+slack
		if c.streak = c.proposed != nil; c.streak {
			c.worked = *c.proposed
		}
		return true
	case score == c.score && s.weight <= c.ceiling:
		c.best, c.ceiling = s, min(c.ceiling, s.weight+slack)
	}
	return false
}

func (c *climb) kept() []*subject {
	if c.best == nil {
		return nil
	}
	return []*subject{c.best}
}
