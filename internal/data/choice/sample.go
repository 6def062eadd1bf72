package choice

import "github.com/compono-go/compono/internal/data/mix"

// Choices that share a path share its seed. Each kind of structure has its own
// stream, so that putting a number behind a pointer keeps the number.
const (
	pointerStream = 0x706f696e74657273
	lengthStream  = 0x6c656e6774687321
	variantStream = 0x76617269616e7473
)

// Sample returns what the seed chooses at a place.
func (d *Domain) Sample(at *Place) Value {
	if at.SimplestOnly {
		return d.Nth(at.Attempt)
	}
	r := mix.Split(at.Seed)
	switch {
	case d.Sampler != nil:
		own := r // keeps r itself off the heap
		return d.Sampler(&own, at)
	case d.Options != nil:
		return d.Options[d.sampleOption(&r, at)]
	case d.Language != nil:
		return Value{Kind: d.Kind, Text: d.sampleLanguage(at)}
	}
	switch d.Kind {
	case Text, Bytes:
		if d.Nilable && !d.Fixture && at.Bias.wantsNil(stream(at, pointerStream)) {
			return Value{}
		}
		return Value{Kind: d.Kind, Text: string(d.AppendText(nil, at))}
	case Pointer:
		if d.SampleNil(at) {
			return Value{}
		}
		return Value{Kind: Pointer}
	case Length:
		if n := d.SampleLength(at); n >= 0 {
			return LengthValue(n)
		}
		return Value{}
	case Variant:
		return d.sampleVariant(at)
	default:
		return Value{Kind: d.Kind, Bits: d.SampleBits(at)}
	}
}

func stream(at *Place, salt uint64) *mix.Split {
	r := mix.Split(uint64(at.Seed) ^ salt)
	return &r
}

func (d *Domain) sampleOption(r *mix.Split, at *Place) int {
	if d.Fixture {
		return r.Below(len(d.Options))
	}
	at.Bias.echo(r)
	return at.Bias.pick(r, len(d.Options))
}

// A tamer is a Language that knows which of its strings suit a fixture.
type tamer interface{ SampleFixture(r *mix.Split) string }

func (d *Domain) sampleLanguage(at *Place) string {
	r, room := mix.Split(at.Seed), at.Budget
	if tamer, ok := d.Language.(tamer); ok && d.Fixture {
		return tamer.SampleFixture(&r)
	}
	if d.Fixture {
		room = FixtureText
	} else if echoed, _ := at.Bias.echo(&r); echoed {
		room = pooledRoom
	}
	return d.Language.Sample(&r, room)
}

// deeper decides whether to follow a way that leads back to an enclosing type.
// The chance falls with the room, and the room with each level, so recursion
// ends however many such ways a type has.
func (d *Domain) deeper(r *mix.Split, at *Place) bool {
	switch {
	case at.Budget == 0:
		return false
	case d.Fixture:
		return at.Depth == 0
	case at.Depth == 0:
		return r.Below(at.Budget+1) > 0
	default:
		return r.Below(at.Budget+16) >= 16
	}
}

// SampleNil is [Domain.Sample] for a Pointer.
func (d *Domain) SampleNil(at *Place) bool {
	r := stream(at, pointerStream)
	switch {
	case !d.Nilable:
		return false
	case at.SimplestOnly:
		return at.Attempt == 0
	case at.OverBudget && at.Attempt == 0, d.Cyclic && !d.deeper(r, at):
		return true
	default:
		return !d.Fixture && (!d.Cyclic || at.Depth == 0) && at.Bias.wantsNil(r)
	}
}

// SampleLength is [Domain.Sample] for a Length. It gives -1 for nil.
func (d *Domain) SampleLength(at *Place) int {
	r, lo, hi := stream(at, lengthStream), int(d.Min), int(d.Max)
	switch {
	case at.SimplestOnly:
		return min(lo+at.Attempt, hi)
	case at.OverBudget && at.Attempt == 0, d.Cyclic && !d.deeper(r, at), !d.Fixture && at.Bias.wantsNil(r):
		if d.Nilable && r.Next()&3 != 0 {
			return -1
		}
		return lo
	case d.Fixture:
		return min(max(FixtureLength, lo), hi)
	}
	reach := max(at.Budget, 1)
	if d.Cyclic {
		reach = min(reach, 2+at.Budget/8)
	} else if hi != MaxLength && at.Budget > 0 && hi-lo <= 256*reach && r.Below(16) == 0 {
		// A stated bound is worth reaching, whatever the room.
		return hi - r.Below(min(hi-lo, 1)+1)
	}
	return lo + sampleCount(r, min(hi-lo, reach), at.Bias.level(lengths) < 2 || hi-lo <= 16)
}

// sampleCount returns a number up to limit: any with equal chance if even is
// set, and otherwise mostly a small one.
func sampleCount(r *mix.Split, limit int, even bool) int {
	if !even && limit > 4 {
		limit = min(limit, [16]int{4, 4, 4, 4, 4, 4, 4, 4, 4, 8, 8, 8, 8, 16, 16, 64}[r.Below(16)])
	}
	n := r.Below(limit + 1)
	if n == 0 && !even {
		n = r.Below(limit + 1) // the mood already makes empty values common
	}
	return n
}

func (d *Domain) sampleVariant(at *Place) Value {
	r, mood := stream(at, variantStream), at.Bias
	if d.Fixture {
		mood = ^Bias(0) // avoids nothing
	} else if d.Nilable && mood.wantsNil(r) {
		return Value{}
	}
	i := mood.pick(r, len(d.Variants))
	if !d.Cyclic || at.Depth == 0 && at.Budget > 0 {
		return d.Variant(i)
	}
	lowest := d.Variants[d.lowestVariant()]
	descend := d.deeper(r, at) && r.Below(4) > 0
	if !descend && lowest.Cyclic && d.Nilable && (at.Budget == 0 || d.Fixture) {
		return Value{}
	}
	fits := func(v Alternative) bool {
		if descend {
			return v.Cyclic
		}
		return !v.Cyclic || lowest.Cyclic && v.Height == lowest.Height
	}
	for !fits(d.Variants[i]) {
		i = r.Below(len(d.Variants))
	}
	return d.Variant(i)
}
