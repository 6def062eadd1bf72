package gopterx_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/mock"
	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
)

// shrunk returns the output of a body that fails from 100 up, and checks that it has shrunk.
func shrunk(t *testing.T, body func(testing.TB, int)) string {
	t.Helper()
	output := failure(t, func(t testing.TB) { fuzz.Check(t, compose.Range(0, 100_000), body, fuzz.Seed(1)) })
	require.Contains(t, output, "\nValue: 100\n")
	return output
}

func errorFrom100(n int) error {
	if n >= 100 {
		return fmt.Errorf("%d is too much", n)
	}
	return nil
}

func panicFrom100(n int) {
	if err := errorFrom100(n); err != nil {
		panic(err)
	}
}

// There is a body for each way in which testify reaches its t.
func TestTestifyFailuresShrinkAndShowOnce(t *testing.T) {
	for name, body := range map[string]func(testing.TB, int){
		"assert":         func(t testing.TB, n int) { assert.Less(t, n, 100) },
		"require":        func(t testing.TB, n int) { require.NoError(t, errorFrom100(n)) },
		"formatted":      func(t testing.TB, n int) { require.Truef(t, n < 100, "%d%%", n) },
		"assert object":  func(t testing.TB, n int) { assert.New(t).Equal(min(n, 99), n) },
		"require object": func(t testing.TB, n int) { require.New(t).ElementsMatch([]int{min(n, 99)}, []int{n}) },
		"JSON":           func(t testing.TB, n int) { require.JSONEq(t, fmt.Sprint(min(n, 99)), fmt.Sprint(n)) },
		"recovering":     func(t testing.TB, n int) { require.NotPanics(t, func() { panicFrom100(n) }) },
		"polling": func(t testing.TB, n int) {
			if n >= 100 {
				require.Never(t, func() bool { return true }, time.Minute, time.Microsecond)
			}
		},
		"FailNow": func(t testing.TB, n int) {
			if n >= 100 {
				assert.FailNow(t, "too much")
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			output := shrunk(t, body)
			require.Equal(t, 1, strings.Count(output, "Error Trace:"), output)
			require.Regexp(t, regexp.MustCompile(`^testify_test.go:\d+: \n\s+Error Trace:\t\S+testify_test.go:\d+\n\s+Error:`), output)
		})
	}
}

type Mailer struct{ mock.Mock }

func (m *Mailer) Send(n int) { m.Called(n) }

func TestMockExpectationsInABody(t *testing.T) {
	expecting := func(t testing.TB, n int) *Mailer {
		m := new(Mailer)
		m.Test(t)
		m.On("Send", n).Once()
		return m
	}
	sendSmall := func(m *Mailer, n int) {
		if n < 100 {
			m.Send(n)
		}
	}
	output := shrunk(t, func(t testing.TB, n int) {
		m := expecting(t, n)
		sendSmall(m, n)
		m.AssertExpectations(t)
	})
	require.Equal(t, 1, strings.Count(output, "0 out of 1 expectation(s) were met"), output)
	require.Regexp(t, `^testify_test.go:\d+: FAIL`, output)

	output = shrunk(t, func(t testing.TB, n int) {
		m := expecting(t, n)
		t.Cleanup(func() { m.AssertExpectations(t) })
		sendSmall(m, n)
	})
	require.Equal(t, 1, strings.Count(output, "0 out of 1 expectation(s) were met"), output)

	output = shrunk(t, func(t testing.TB, n int) { expecting(t, min(n, 99)).Send(n) })
	require.Equal(t, 1, strings.Count(output, "Unexpected Method Call"), output)

	output = shrunk(t, func(_ testing.TB, n int) { expecting(nil, min(n, 99)).Send(n) })
	require.Regexp(t, `^testify_test.go:\d+: panic:`, output)
	require.NotContains(t, output, "internal/run/trial")
}
