package speed

import (
	"encoding/binary"
	"math/rand/v2"
	"reflect"

	headers "github.com/AdaLogics/go-fuzz-headers"
	"github.com/brianvoe/gofakeit/v7"
	"sigs.k8s.io/randfill"
)

// These peers fill a value through a pointer, and do not shrink.

func filling[T any](fill func(any) error) job {
	return repeat(func() (v T) {
		must(0, fill(&v))
		return v
	})
}

func filler(name string, fill func(any) error) entrant {
	return entrant{name, [...]job{filling[Flat](fill), filling[Order](fill), filling[Batch](fill)}}
}

func withGofakeit() entrant {
	return filler("gofakeit", gofakeit.NewFaker(rand.NewPCG(1, 2), false).Struct)
}

func withRandfill() entrant {
	f := randfill.NewWithSeed(1).NilChance(0).NumElements(itemCount, itemCount).Funcs(
		func(s *string, c randfill.Continue) { *s = letters(c.Intn) },
		func(b *Batch, c randfill.Continue) {
			b.Orders = make([]Order, batchSize)
			for i := range b.Orders {
				c.Fill(&b.Orders[i])
			}
		},
	)
	return filler("randfill", func(v any) error { f.Fill(v); return nil })
}

// withHeaders reads bytes that were prepared beforehand, so it pays for no randomness.
func withHeaders() entrant {
	h := newHand(false)
	return entrant{"go-fuzz-headers", [...]job{consuming(h.flat()), consuming(h.order()), consumingBatch(h.order())}}
}

func consuming[T any](model T) job {
	data := appendForHeaders(nil, reflect.ValueOf(model))
	return filling[T](func(v any) error { return headers.NewConsumer(data).GenerateStruct(v) })
}

// consumingBatch reads order by order, as the library keeps a slice under 50 elements.
func consumingBatch(model Order) job {
	var data []byte
	for range batchSize {
		data = appendForHeaders(data, reflect.ValueOf(model))
	}
	return repeat(func() Batch {
		consumer, orders := headers.NewConsumer(data), make([]Order, batchSize)
		for i := range orders {
			must(0, consumer.GenerateStruct(&orders[i]))
		}
		return Batch{orders}
	})
}

// appendForHeaders adds the bytes from which go-fuzz-headers makes a value of v's size.
func appendForHeaders(data []byte, v reflect.Value) []byte {
	switch v.Kind() {
	case reflect.String:
		return append(binary.BigEndian.AppendUint32(data, uint32(v.Len())), v.String()...)
	case reflect.Float64:
		return append(data, "8 bytes.\x00"...)
	case reflect.Slice:
		data = binary.BigEndian.AppendUint32(data, uint32(v.Len()))
	case reflect.Map:
		data = append(data, byte(v.Len()))
	case reflect.Struct, reflect.Pointer:
	default:
		return append(data, 7)
	}
	for _, part := range partsOf(v) {
		data = appendForHeaders(data, part)
	}
	return data
}
