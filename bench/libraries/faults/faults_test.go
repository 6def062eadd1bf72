// Package faults checks, without Compono, what the properties of package libraries
// found. A test here fails when a new release of its library mends the fault.
package faults

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	burntsushi "github.com/BurntSushi/toml"
	"github.com/Masterminds/semver/v3"
	"github.com/fxamacker/cbor/v2"
	goccy "github.com/goccy/go-yaml"
	pelletier "github.com/pelletier/go-toml/v2"
	"github.com/stretchr/testify/assert"
	"go.yaml.in/yaml/v3"
)

type format struct {
	marshal   func(any) ([]byte, error)
	unmarshal func([]byte, any) error
}

// roundTrip returns what becomes of v in a struct's field: the value that is read
// back, or the step that fails and its error.
func roundTrip[V any](f format, v V) string {
	type holder struct{ V V }
	data, err := f.marshal(holder{v})
	if err != nil {
		return "marshal: " + err.Error()
	}
	var back holder
	if err := f.unmarshal(data, &back); err != nil {
		return "unmarshal: " + err.Error()
	}
	return fmt.Sprintf("%#v", back.V)
}

func TestGoYAML(t *testing.T) {
	f := format{yaml.Marshal, yaml.Unmarshal}
	assert.Regexp(t, "^unmarshal: .*found a tab character", roundTrip(f, "\t\n"))
	assert.Regexp(t, "^unmarshal: .*did not find expected '-' indicator", roundTrip(f, []string{"\na"}))
	assert.Equal(t, "0", roundTrip(f, math.Copysign(0, -1)))
}

func TestGoccyYAML(t *testing.T) {
	f := format{goccy.Marshal, goccy.Unmarshal}
	assert.Equal(t, `""`, roundTrip(f, "\n"))
	assert.Equal(t, `""`, roundTrip(f, "\t"))
	assert.Regexp(t, "^unmarshal: ", roundTrip(f, "? a"))
	assert.Regexp(t, "^unmarshal: ", roundTrip(f, "-\x00"))
	assert.Regexp(t, "^unmarshal: .*mapping is expected", roundTrip(f, map[string]string{"<<": ""}))
}

func TestBurntSushiTOML(t *testing.T) {
	f := format{burntsushi.Marshal, burntsushi.Unmarshal}
	assert.Regexp(t, "^unmarshal: .*out of range for float32", roundTrip(f, float32(math.MaxFloat32)))
	assert.Regexp(t, "^unmarshal: .*out of range for float32", roundTrip(f, float32(math.Inf(1))))
	assert.Regexp(t, "^unmarshal: .*out of range", roundTrip(f, uint64(1<<63)))
}

func TestPelletierTOML(t *testing.T) {
	f := format{pelletier.Marshal, pelletier.Unmarshal}
	assert.Regexp(t, "^unmarshal: .*float32", roundTrip(f, float32(math.MaxFloat32)))
}

// These are no faults: each library refuses the value in so many words, or documents the loss.
func TestIntendedLimits(t *testing.T) {
	assert.Regexp(t, "^marshal: .*above math.MaxInt64", roundTrip(format{pelletier.Marshal, pelletier.Unmarshal}, uint64(1<<63)))
	assert.Regexp(t, "^marshal: .*nil element", roundTrip(format{burntsushi.Marshal, burntsushi.Unmarshal}, [][]int8{nil}))
	assert.Equal(t, fmt.Sprintf("%#v", time.Unix(5, 0)), roundTrip(format{cbor.Marshal, cbor.Unmarshal}, time.Unix(5, 1)))

	_, err := semver.NewVersion(semver.New(0, 0, 0, "", strings.Repeat("a", semver.MaxVersionLen)).String())
	assert.ErrorIs(t, err, semver.ErrVersionTooLong)
}
