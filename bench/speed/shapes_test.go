package speed

import (
	"math/rand/v2"
	"testing"
)

// Every entrant makes strings, collections and batches of these sizes, and no nil.
const (
	textSize  = 8
	itemCount = 3
	batchSize = 100
	alnum     = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
)

// The tags are gofakeit's only way to be told a size.

// Flat has 10 leaves.
type Flat struct {
	ID     int64
	Count  int
	Rank   int32
	Price  float64
	Weight float64
	Active bool
	Hidden bool
	Name   string `fake:"????????"`
	Email  string `fake:"????????"`
	Code   string `fake:"????????"`
}

// Order has 25 leaves.
type Order struct {
	ID       int64
	Customer Customer
	Coupon   *Coupon
	Items    []Item            `fakesize:"3"`
	Tags     map[string]string `fakesize:"3"`
	Total    float64
	Paid     bool
}

type Customer struct {
	ID      int64
	Name    string `fake:"????????"`
	Address Address
}

type Address struct {
	Street string `fake:"????????"`
	City   string `fake:"????????"`
	Zip    int32
}

type Coupon struct {
	Code    string `fake:"????????"`
	Percent int
}

type Item struct {
	SKU   string `fake:"????????"`
	Qty   int
	Price float64
}

type Batch struct {
	Orders []Order `fakesize:"100"`
}

// A job makes n values, and returns a pointer to the last.
type job func(t testing.TB, n int) any

// An entrant has one job for each of shapes.
type entrant struct {
	name string
	jobs [len(shapes)]job
}

var shapes = [...]string{"Flat", "Order", "Batch"}

func repeat[T any](next func() T) job {
	last := new(T)
	return func(_ testing.TB, n int) any {
		for range n {
			*last = next()
		}
		return last
	}
}

// quiet drops the line that a library logs after each run that passes.
type quiet struct{ testing.TB }

func (quiet) Logf(string, ...any) {}
func (quiet) Log(...any)          {}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// letters returns a string with one draw for each character, as most people write it.
func letters(below func(int) int) string {
	var text [textSize]byte
	for i := range text {
		text[i] = alnum[below(len(alnum))]
	}
	return string(text[:])
}

// A hand makes values with constructors that were written for the types.
type hand struct {
	*rand.Rand
	tuned bool // one draw makes a whole string
}

func newHand(tuned bool) hand { return hand{rand.New(rand.NewPCG(1, 2)), tuned} }

func byHand(name string, tuned bool) entrant {
	h := newHand(tuned)
	return entrant{name, [...]job{repeat(h.flat), repeat(h.order), repeat(h.batch)}}
}

func (h hand) text() string {
	var text [textSize]byte
	if h.tuned {
		for i, bits := 0, h.Uint64(); i < textSize; i, bits = i+1, bits>>8 {
			text[i] = alnum[int(byte(bits))*len(alnum)>>8]
		}
		return string(text[:])
	}
	for i := range text {
		text[i] = alnum[h.IntN(len(alnum))]
	}
	return string(text[:])
}

func (h hand) flat() Flat {
	return Flat{
		ID: h.Int64(), Count: h.Int(), Rank: h.Int32(), Price: h.Float64(), Weight: h.Float64(),
		Active: h.Uint64()&1 == 0, Hidden: h.Uint64()&1 == 0, Name: h.text(), Email: h.text(), Code: h.text(),
	}
}

func (h hand) order() Order {
	o := Order{
		ID:       h.Int64(),
		Customer: Customer{h.Int64(), h.text(), Address{h.text(), h.text(), h.Int32()}},
		Coupon:   &Coupon{h.text(), h.Int()},
		Items:    make([]Item, itemCount),
		Tags:     make(map[string]string, itemCount),
		Total:    h.Float64(),
		Paid:     h.Uint64()&1 == 0,
	}
	for i := range itemCount {
		o.Items[i] = Item{h.text(), h.Int(), h.Float64()}
		o.Tags[h.text()] = h.text()
	}
	return o
}

func (h hand) batch() Batch {
	orders := make([]Order, batchSize)
	for i := range orders {
		orders[i] = h.order()
	}
	return Batch{orders}
}
