package choice

import (
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/seed"
)

// Bias is the temperament of one case: how large it is, which kinds of value it
// favours, and a small pool of values that its leaves may repeat. A bug that
// needs many things of one kind at once is rare under an even mixture, and
// common in the cases that favour that kind.
type Bias uint64

// A trait is one aspect of a mood, held in four of its bits.
type trait uint

const (
	size trait = iota
	echoes
	nils
	lengths
	numberStyle
	textStyle
	swarm
	traits
)

// BiasOf returns the temperament of the case that has the given root seed.
func BiasOf(root seed.Seed) Bias {
	r := mix.Split(root ^ 0x6d6f6f64)
	return Bias(r.Next())
}

func (m Bias) level(t trait) int { return int(m >> (4 * t) & 15) }

var rooms = [8]int{8, 8, 16, 32, 32, 64, 64, 128}

// Budget returns the size allowance of the root value.
func (m Bias) Budget() int { return rooms[m.level(size)%8] }

// style picks one of 16 styles. Half of all cases have a favourite, which they
// use three times in four.
func (m Bias) style(t trait, r *mix.Split) int {
	bits := r.Next()
	if m>>(4*traits+t)&1 == 1 && bits>>4&3 != 0 {
		return m.level(t)
	}
	return int(bits & 15)
}

// Rates are in 16ths.
var (
	echoRates = [8]uint64{0, 0, 0, 0, 1, 3, 8, 14}
	nilRates  = [8]uint64{0, 1, 1, 2, 2, 3, 4, 8}
)

func (m Bias) wantsNil(r *mix.Split) bool { return r.Next()&15 < nilRates[m.level(nils)%8] }

// echo may point r at one of the case's pool of three streams, so that leaves
// come out equal without reading each other. miss is by how much this leaf
// should then differ from the pool's value.
func (m Bias) echo(r *mix.Split) (echoed bool, miss int64) {
	rate := echoRates[m.level(echoes)%8]
	if rate == 0 {
		return false, 0
	}
	bits := r.Next()
	if bits&15 >= rate {
		return false, 0
	}
	pool := mix.Split(uint64(m) + [8]uint64{5: 1, 6: 1, 7: 2}[bits>>4&7])
	*r = mix.Split(pool.Next())
	return true, [16]int64{1, 1, -1, -1, 2}[bits>>8&15]
}

// pick chooses one of n alternatives. A quarter of all cases avoid about half
// of them, which gives long runs of a few operations.
func (m Bias) pick(r *mix.Split, n int) int {
	i := r.Below(n)
	if m.level(swarm) >= 4 {
		return i
	}
	for try := 0; try < 3 && m>>(48+i%16)&1 == 1; try++ {
		i = r.Below(n)
	}
	return i
}
