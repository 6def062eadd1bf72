package libraries

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"time"
	"unicode"

	burntsushi "github.com/BurntSushi/toml"
	"github.com/compono-go/compono/compose"
	"github.com/fxamacker/cbor/v2"
	goccy "github.com/goccy/go-yaml"
	pelletier "github.com/pelletier/go-toml/v2"
	"github.com/vmihailenco/msgpack/v5"
	"go.yaml.in/yaml/v3"
)

type Document struct {
	Name   string
	Count  int64
	Size   uint64
	Ratio  float64
	Small  float32
	When   time.Time
	Tags   []string
	Labels map[string]string
	Parts  []Part
}

type Part struct {
	Text string
	Grid [][]int8
}

// meaning is the same for two documents that no format has to tell apart: it hides
// nil against empty, a time's zone, and the bits of a NaN.
func meaning(d Document) string {
	text := fmt.Sprintf("%q %d %d %v %v %v %q %q", d.Name, d.Count, d.Size, d.Ratio, d.Small, d.When.UTC(), d.Tags, d.Labels)
	for _, part := range d.Parts {
		text += fmt.Sprintf(" %q %v", part.Text, part.Grid)
	}
	return text
}

func roundTrip(f *testing.F, marshal func(any) ([]byte, error), unmarshal func([]byte, any) error, known ...compose.Rule) {
	f.Helper()
	hunt(f, compose.Of[Document](), func(t testing.TB, want Document) {
		data, err := marshal(want)
		if err != nil {
			t.Fatalf("cannot marshal: %v", err)
		}
		var got Document
		if err := unmarshal(data, &got); err != nil {
			t.Fatalf("cannot read back %q: %v", data, err)
		}
		if meaning(got) != meaning(want) {
			t.Fatalf("%q reads back as %s", data, meaning(got))
		}
	}, known...)
}

func FuzzGoYAML(f *testing.F) {
	roundTrip(f, yaml.Marshal, yaml.Unmarshal,
		except(func(s string) bool { return strings.Contains(s, "\n") && strings.TrimLeftFunc(s, unicode.IsSpace) != s }),
		except(func(x float64) bool { return x == 0 && math.Signbit(x) }),
		except(func(x float32) bool { return x == 0 && math.Signbit(float64(x)) }),
	)
}

func FuzzGoccyYAML(f *testing.F) {
	roundTrip(f, goccy.Marshal, goccy.Unmarshal,
		except(func(s string) bool {
			return strings.ContainsAny(s, "\n\r\t\x00") || strings.Contains(s, "<<") || strings.HasPrefix(s, "? ")
		}),
	)
}

// TOML's integers are signed.
var signed = compose.Type(compose.Range[uint64](0, math.MaxInt64))

func FuzzBurntSushiTOML(f *testing.F) {
	roundTrip(f, burntsushi.Marshal, burntsushi.Unmarshal, signed,
		except(func(x float32) bool { return math.Abs(float64(x)) >= math.MaxFloat32 }),
		except(func(row []int8) bool { return row == nil }), // TOML has no nil
	)
}

func FuzzPelletierTOML(f *testing.F) {
	roundTrip(f, pelletier.Marshal, pelletier.Unmarshal, signed,
		except(func(x float32) bool { return math.Abs(float64(x)) == math.MaxFloat32 }),
	)
}

func FuzzMessagePack(f *testing.F) { roundTrip(f, msgpack.Marshal, msgpack.Unmarshal) }

func FuzzCBOR(f *testing.F) {
	roundTrip(f, cbor.Marshal, cbor.Unmarshal, compose.Type(compose.Map(compose.Of[time.Time](), func(t time.Time) time.Time {
		return t.Truncate(time.Second)
	})))
}
