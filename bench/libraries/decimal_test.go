package libraries

import (
	"math"
	"math/big"
	"testing"

	"github.com/compono-go/compono/compose"
	"github.com/shopspring/decimal"
)

// An exponent is kept small because a decimal's text spells out all of its zeros.
var decimals = compose.Of[decimal.Decimal](compose.Constructor(func(digits *big.Int, exponent int8) decimal.Decimal {
	return decimal.NewFromBigInt(new(big.Int).Set(digits), int32(exponent))
}, "digits", "exponent"), compose.Type(compose.Of[*big.Int]().Filter(func(n *big.Int) bool { return n != nil })))

func FuzzDecimalEncodings(f *testing.F) {
	hunt(f, decimals, func(t testing.TB, want decimal.Decimal) {
		if got, err := decimal.NewFromString(want.String()); err != nil || !got.Equal(want) {
			t.Errorf("the text %v reads back as %v, %v", want, got, err)
		}
		var got decimal.Decimal
		data, err := want.MarshalBinary()
		if err == nil {
			err = got.UnmarshalBinary(data)
		}
		if err != nil || !got.Equal(want) {
			t.Errorf("the bytes of %v read back as %v, %v", want, got, err)
		}
	})
}

func FuzzDecimalDigits(f *testing.F) {
	hunt(f, decimals, func(t testing.TB, d decimal.Decimal) {
		if digits := d.Abs().Coefficient().String(); d.NumDigits() != len(digits) {
			t.Errorf("%s has %d digits", digits, d.NumDigits())
		}
	})
}

func FuzzDecimalFloats(f *testing.F) {
	type floats struct {
		Wide   float64
		Narrow float32
	}
	finite := compose.Of[floats](
		compose.Type(compose.Range(-math.MaxFloat64, math.MaxFloat64)),
		compose.Type(compose.Range[float32](-math.MaxFloat32, math.MaxFloat32)),
	)
	hunt(f, finite, func(t testing.TB, want floats) {
		if got := decimal.NewFromFloat(want.Wide).InexactFloat64(); got != want.Wide {
			t.Errorf("%v comes back as %v", want.Wide, got)
		}
		if got, _ := decimal.NewFromFloat32(want.Narrow).Rat().Float32(); got != want.Narrow {
			t.Errorf("%v comes back as %v", want.Narrow, got)
		}
	})
}
