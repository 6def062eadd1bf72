//go:build arena

package raw_test

import (
	"testing"

	"github.com/compono-go/compono/bench/arena/shop"
)

func FuzzParser(f *testing.F) {
	f.Fuzz(func(_ *testing.T, data []byte) { _, _ = shop.ParseLabel(data) })
}
