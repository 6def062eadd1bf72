package compose

import (
	"time"

	"github.com/compono-go/compono/internal/gen/builtin"
)

// Between gives the times from from to to, inclusive, in from's zone. It favours
// the bounds, midnights, the ends of months and changes of daylight saving, and
// shrinks to from. Under [Filled] it gives whole seconds, of the years 2020 to 2029
// if the range has any.
func Between(from, to time.Time) *Gen[time.Time] {
	return fromSpec[time.Time](builtin.Between(from, to))
}
