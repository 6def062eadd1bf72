//go:build findbug

// This test fails, which is the point, so it runs only with -tags findbug.

package main

import (
	"maps"
	"slices"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
)

type Service struct {
	Name   string
	Port   int
	Debug  bool
	Args   []string
	Labels map[string]string
}

func TestRoundTrip(t *testing.T) {
	fuzz.Check(t, compose.Of[Service](), func(t testing.TB, want Service) {
		text, err := yaml.Marshal(want)
		if err != nil {
			t.Fatal(err)
		}
		var got Service
		if err := yaml.Unmarshal(text, &got); err != nil || !got.equal(want) {
			t.Fatalf("yaml.v3 did not read back what it wrote\nwrote: %q\nread:  %#v\nerror: %v", text, got, err)
		}
	})
}

// equal takes nil and empty for the same, as YAML does.
func (s Service) equal(other Service) bool {
	return s.Name == other.Name && s.Port == other.Port && s.Debug == other.Debug &&
		slices.Equal(s.Args, other.Args) && maps.Equal(s.Labels, other.Labels)
}
