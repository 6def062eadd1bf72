package runner

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/compono-go/compono/internal/host/env"
	"github.com/compono-go/compono/seed"
)

// DefaultCases is how many cases must pass, unless the user says otherwise.
const DefaultCases = 100

// Options are a user's choices for one property. The environment wins over them.
type Options struct {
	Cases  *int
	Seed   *seed.Seed
	For    *time.Duration
	Covers []Cover
	Bubble bool
	// Investigate, if set, replaces [Investigation.Run] for a property that shrinks by other means.
	Investigate func(Investigation) Finding
}

// Settings are what is in force once the options and the environment are combined.
type Settings struct {
	Env env.Vars
	// Root is the run's seed. Cases is how many cases must pass, and For is how long
	// the search goes on at least.
	Root  seed.Seed
	Cases int
	For   time.Duration

	// ownCases is Cases without the environment.
	ownCases    int
	covers      []Cover
	investigate func(Investigation) Finding
}

// Resolve reads the environment, and combines it with the options.
func (o Options) Resolve() (s Settings, err error) {
	s = Settings{Root: seed.New(), ownCases: DefaultCases, covers: o.Covers, investigate: o.Investigate}
	if o.Seed != nil {
		s.Root = *o.Seed
	}
	if o.Cases != nil {
		s.ownCases = *o.Cases
	}
	if o.For != nil {
		s.For = *o.For
	}
	s.Env, err = env.Read()
	if s.Env.HasSeed {
		s.Root = s.Env.Seed
	}
	if s.Env.Time > 0 {
		s.For = s.Env.Time
	}
	switch s.Cases = s.ownCases; {
	case s.Env.Cases > 0:
		s.Cases = s.Env.Cases
	case s.Env.Factor > 0:
		s.Cases = min(s.Cases, math.MaxInt/s.Env.Factor) * s.Env.Factor
	}
	if s.Cases < 1 {
		err = errors.Join(err, fmt.Errorf("Cases(%d) would test nothing: ask for at least 1 case", s.ownCases))
	}
	if s.For < 0 {
		err = errors.Join(err, fmt.Errorf("For(%v) is negative: give the time to search for", s.For))
	}
	for _, c := range o.Covers {
		if !(c.Percent > 0 && c.Percent <= 100) {
			err = errors.Join(err, fmt.Errorf("Cover(%q, %v) asks for no share of the cases: want a percentage above 0 and at most 100", c.Label, c.Percent))
		}
	}
	return s, err
}
