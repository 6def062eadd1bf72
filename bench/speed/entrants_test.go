package speed

import (
	"reflect"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
	"github.com/compono-go/compono/gopterx"
	"github.com/compono-go/compono/seed"
)

var filledOrders = compose.Of[Order](compose.Filled())

// entrants has the floor first.
func entrants() []entrant {
	return []entrant{
		byHand("floor", false),
		byHand("floor, one draw a string", true),
		{"Compono", [...]job{
			creating(compose.Of[Flat](compose.Filled())),
			creating(filledOrders),
			creating(compose.Of[Batch](compose.Filled(), compose.Len[Batch]("Orders", batchSize, batchSize))),
		}},
		withHeaders(),
		withGofakeit(),
		withRandfill(),
		withQuick(),
		withRapid("rapid.Custom", customFlat, customOrder),
		withRapid("rapid.Make", made[Flat](nil), madeOrder),
		withGopter(),
	}
}

func creating[T any](g *compose.Gen[T]) job {
	var s seed.Seed
	return repeat(func() T {
		s++
		return must(g.Create(s))
	})
}

// A loop runs a property with an empty body on Order.
type loop struct {
	name string
	job  job
	// rival names the loop that this one is compared with.
	rival string
	// sized is false for a library's own distribution.
	sized bool
}

func loops() []loop {
	const rapidCustom, rapidDefault, gopterArbitrary = "rapid.Check, Custom", "rapid.Check, Make's own sizes", "gopter, arbitrary.ForAll"
	return []loop{
		{"fuzz.Check, Filled", checking(filledOrders), rapidCustom, true},
		{rapidCustom, rapidLoop(customOrder), "", true},
		{"rapid.Check, Make", rapidLoop(madeOrder), "", true},
		{"gopter, gopterx.ForAll", gopterLoop(func(c func(Order) bool) gopter.Prop { return gopterx.ForAll(filledOrders, c) }), gopterArbitrary, true},
		{gopterArbitrary, gopterLoop(func(c func(Order) bool) gopter.Prop { return arbitraries().ForAll(c) }), "", true},
		{"fuzz.Check, its own sizes", checking(compose.Of[Order]()), rapidDefault, false},
		{rapidDefault, rapidLoop(rapid.Make[Order]()), "", false},
	}
}

func checking[T any](g *compose.Gen[T]) job {
	last := new(T)
	return func(t testing.TB, n int) any {
		fuzz.Check(quiet{t}, g, func(_ testing.TB, v T) { *last = v }, fuzz.Cases(n))
		return last
	}
}

// A size counts the parts of values.
type size struct{ leaves, textBytes float64 }

// meanSize returns the size of a job's average value.
func meanSize(t testing.TB, j job, samples int) (total size) {
	for range samples {
		total.add(reflect.ValueOf(j(t, 1)))
	}
	return size{total.leaves / float64(samples), total.textBytes / float64(samples)}
}

func (s *size) add(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct, reflect.Pointer, reflect.Slice, reflect.Map:
		for _, part := range partsOf(v) {
			s.add(part)
		}
		return
	case reflect.String:
		s.textBytes += float64(v.Len())
	}
	s.leaves++
}

func partsOf(v reflect.Value) (parts []reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			parts = append(parts, v.Field(i))
		}
	case reflect.Pointer:
		if !v.IsNil() {
			parts = append(parts, v.Elem())
		}
	default:
		for key, element := range v.Seq2() {
			if v.Kind() == reflect.Map {
				parts = append(parts, key)
			}
			parts = append(parts, element)
		}
	}
	return parts
}

func TestSizesAreEqual(t *testing.T) {
	want := [len(shapes)]size{{10, 3 * textSize}, {25, 13 * textSize}, {25 * batchSize, 13 * textSize * batchSize}}
	check := func(name string, j job, want size) {
		got := meanSize(t, j, 1+int(2500/want.leaves))
		require.InEpsilon(t, want.leaves, got.leaves, 0.001, name)
		// gofakeit cannot be told the size of the strings in a map, and gives 7 on average.
		require.InEpsilon(t, want.textBytes, got.textBytes, 0.1, name)
	}
	for _, e := range entrants() {
		for i, j := range e.jobs {
			check(e.name+" "+shapes[i], j, want[i])
		}
	}
	for _, l := range loops() {
		if l.sized {
			check(l.name, l.job, want[1])
		}
	}
}

func BenchmarkCreate(b *testing.B) {
	for i, shape := range shapes {
		for _, e := range entrants() {
			b.Run(shape+"/"+e.name, e.jobs[i].benchmark)
		}
	}
}

func BenchmarkLoop(b *testing.B) {
	for _, l := range loops() {
		b.Run(l.name, l.job.benchmark)
	}
}

func (j job) benchmark(b *testing.B) {
	b.ReportAllocs()
	j(b, b.N)
}
