package teststate

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestStateLastsAsLongAsItsTest(t *testing.T) {
	type uncomparable struct {
		testing.TB
		_ []string
	}
	t.Run("test", func(t *testing.T) {
		for _, tb := range []testing.TB{t, uncomparable{TB: t}} {
			assert.Same(t, Of[int](tb), Of[int](tb))
		}
		own := Publish(t, new(string))
		t.Run("sub", func(t *testing.T) {
			found, below := Nearest[string](t.Name())
			assert.Same(t, own, found)
			assert.Equal(t, "/sub", below)
		})
	})
	for k := range states.Range {
		t.Errorf("%v outlived its test", k)
	}
}
