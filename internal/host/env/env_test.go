package env_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/internal/host/env"
)

func read(t *testing.T, name, value string) (env.Vars, error) {
	for _, other := range []string{"COMPONO_SEED", "COMPONO_CASES", "COMPONO_SAVE"} {
		t.Setenv(other, "")
	}
	t.Setenv(name, value)
	return env.Read()
}

func TestGoodValues(t *testing.T) {
	for _, c := range []struct {
		name, value string
		want        env.Vars
	}{
		{"COMPONO_SEED", " ", env.Vars{}},
		{"COMPONO_SEED", "0", env.Vars{HasSeed: true}},
		{"COMPONO_SEED", " 42\r\n", env.Vars{HasSeed: true, Seed: 42}},
		{"COMPONO_SEED", "-1", env.Vars{HasSeed: true, Seed: 1<<64 - 1}},
		{"COMPONO_CASES", "5000", env.Vars{Cases: 5000}},
		{"COMPONO_SAVE", "0", env.Vars{NoSave: true}},
		{"COMPONO_SAVE", "1", env.Vars{}},
	} {
		got, err := read(t, c.name, c.value)
		require.NoError(t, err)
		assert.Equal(t, c.want, got, "%s=%q", c.name, c.value)
	}
}

func TestARecipeMayBeWrappedAnywhere(t *testing.T) {
	const text = "v1:42{*,Country=DE}"
	for i := range len(text) {
		got, err := read(t, "COMPONO_SEED", text[:i]+"\r\n  "+text[i:])
		require.NoError(t, err, i)
		assert.Equal(t, text, got.Recipe.String())
		assert.EqualValues(t, 42, got.Seed)
	}
}

func TestBadValuesNameTheVariableAndTheCause(t *testing.T) {
	for _, c := range [][3]string{
		{"COMPONO_WATCH", "off", "is not a switch"},
		{"COMPONO_SEED", "banana", "is not a seed"},
		{"COMPONO_SEED", "18446744073709551616", "64 bits"},
		{"COMPONO_SEED", "'v1:42{}'", "quote"},
		{"COMPONO_SEED", "v1:42{*,A=1", "cut off"},
		{"COMPONO_SEED", "v2:42{}", "v2"},
		{"COMPONO_CASES", "0", "at least 1"},
		{"COMPONO_CASES", "1e3", "whole number"},
		{"COMPONO_SAVE", "never", "want 0"},
	} {
		_, err := read(t, c[0], c[1])
		require.ErrorContains(t, err, c[0]+": ")
		assert.ErrorContains(t, err, c[2])
	}
}
