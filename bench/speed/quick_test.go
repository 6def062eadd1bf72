package speed

import (
	"math/rand"
	"reflect"
	"testing/quick"
)

// testing/quick takes sizes only from a Generate method, so it gets twins of the
// shapes whose strings, collections and pointer have one.
type (
	quickFlat struct {
		ID                int64
		Count             int
		Rank              int32
		Price, Weight     float64
		Active, Hidden    bool
		Name, Email, Code quickText
	}
	quickOrder struct {
		ID       int64
		Customer struct {
			ID      int64
			Name    quickText
			Address struct {
				Street, City quickText
				Zip          int32
			}
		}
		Coupon *quickCoupon
		Items  quickItems
		Tags   quickTags
		Total  float64
		Paid   bool
	}
	quickCoupon struct {
		Code    quickText
		Percent int
	}
	quickItem struct {
		SKU   quickText
		Qty   int
		Price float64
	}
	quickText  string
	quickItems []quickItem
	quickTags  map[string]string
	quickBatch []quickOrder
)

func quickValue[T any](r *rand.Rand) T {
	v, _ := quick.Value(reflect.TypeFor[T](), r) // the size check sees a failure
	return v.Interface().(T)
}

func quickSlice[S ~[]T, T any](r *rand.Rand, n int) reflect.Value {
	s := make(S, n)
	for i := range s {
		s[i] = quickValue[T](r)
	}
	return reflect.ValueOf(s)
}

func (quickText) Generate(r *rand.Rand, _ int) reflect.Value {
	return reflect.ValueOf(quickText(letters(r.Intn)))
}

func (*quickCoupon) Generate(r *rand.Rand, _ int) reflect.Value {
	coupon := quickValue[quickCoupon](r)
	return reflect.ValueOf(&coupon)
}

func (quickItems) Generate(r *rand.Rand, _ int) reflect.Value {
	return quickSlice[quickItems](r, itemCount)
}

func (quickBatch) Generate(r *rand.Rand, _ int) reflect.Value {
	return quickSlice[quickBatch](r, batchSize)
}

func (quickTags) Generate(r *rand.Rand, _ int) reflect.Value {
	tags := make(quickTags, itemCount)
	for range itemCount {
		tags[letters(r.Intn)] = letters(r.Intn)
	}
	return reflect.ValueOf(tags)
}

func withQuick() entrant {
	r := rand.New(rand.NewSource(1))
	return entrant{"testing/quick", [...]job{
		repeat(func() quickFlat { return quickValue[quickFlat](r) }),
		repeat(func() quickOrder { return quickValue[quickOrder](r) }),
		repeat(func() quickBatch { return quickValue[quickBatch](r) }),
	}}
}
