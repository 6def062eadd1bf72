package explore

import (
	"math"

	"github.com/compono-go/compono/internal/data/mix"
)

// climb is a hill climber. It edits the best case so far, and moves to any that scores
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
}

// An attempt is what it takes to make an edit again on another case.
type attempt struct {
	rng    mix.Split
	stride int
}

func (c *climb) started() bool { return c.given }

func (c *climb) pick(*mix.Split) *subject { return c.best }

// steer makes e repeat the edit that has just worked, with a step twice as long. If
// there is none, e takes steps of about the length that worked last.
func (c *climb) steer(e *editor, r *mix.Split) {
	if c.streak {
		e.rng, e.stride, c.streak = c.worked.rng, c.worked.stride+1, false
	} else if r.Below(2) == 0 {
		e.stride = max(c.worked.stride+1-r.Below(5), 0)
	}
	c.proposed.rng = e.rng
}

func (c *climb) keep(s *subject, score float64) {
	switch c.given = true; {
	case math.IsNaN(score):
	case c.best == nil || score > c.score:
		c.best, c.score, c.ceiling = s, score, s.weight+s.weight/4+16
		if c.streak = c.proposed != nil; c.streak {
			c.worked = *c.proposed
		}
	case score == c.score && s.weight <= c.ceiling:
		c.best = s
	}
}

func (c *climb) kept() []*subject {
	if c.best == nil {
		return nil
	}
	return []*subject{c.best}
}
