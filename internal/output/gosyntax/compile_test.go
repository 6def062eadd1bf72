package gosyntax_test

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/internal/output/gosyntax"
)

// rebuilt is set by the file that TestSourceCompilesToTheSameValue generates.
var rebuilt []any

const generatedHeader = `package gosyntax_test

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"math/big"
	"net"
	"net/netip"
	"net/url"
	"os"
	"strings"
	"testing/iotest"
	"time"

	corev1 "github.com/compono-go/compono/internal/output/gosyntax/testdata/core/v1"
	"github.com/compono-go/compono/internal/output/gosyntax/testdata/far"
	metav1 "github.com/compono-go/compono/internal/output/gosyntax/testdata/meta/v1"
)

var _, _ = fs.ErrExist, os.ErrDeadlineExceeded

func init() {
	rebuilt = []any{
`

// The test runs itself again, with the source of every value added to its package.
func TestSourceCompilesToTheSameValue(t *testing.T) {
	all := slices.DeleteFunc(append(spellings(), composed()...), func(s spelling) bool { return s.broken })
	for _, v := range longValues() {
		all = append(all, spelling{value: v, want: gosyntax.Of(reflect.ValueOf(v), here), lossy: true})
	}
	if rebuilt != nil {
		require.Len(t, rebuilt, len(all))
		for i, s := range all {
			if s.lossy {
				continue
			}
			if got, want := leaves(rebuilt[i]), leaves(s.value); !slices.Equal(got, want) {
				t.Errorf("%s\ngives %q\nwant  %q", s.want, got, want)
			}
		}
		return
	}
	source := generatedHeader
	for _, s := range all {
		source += s.want + ",\n"
	}
	generated, overlay := filepath.Join(t.TempDir(), "source.go"), filepath.Join(t.TempDir(), "overlay.json")
	replace := map[string]any{"Replace": map[string]string{must(filepath.Abs("rebuilt_test.go")): generated}}
	require.NoError(t, os.WriteFile(generated, []byte(source+"}}\n"), 0o644))
	require.NoError(t, os.WriteFile(overlay, must(json.Marshal(replace)), 0o644))
	out, err := exec.CommandContext(t.Context(), "go", "test", "-vet=off", "-count=1", "-v", "-overlay", overlay, "-run", "^"+t.Name()+"$").CombinedOutput()
	require.NoError(t, err, "%s", out)
	require.Contains(t, string(out), "--- PASS: "+t.Name())
}

// leaves flattens a value. Unlike reflect.DeepEqual it tells -0 from 0, finds a NaN
// equal to itself, and sees which pointers are the same.
func leaves(v any) []string {
	f := flattener{seen: map[any]int{}}
	return f.flatten(reflect.ValueOf(v))
}

type flattener struct{ seen map[any]int }

func (f flattener) flatten(v reflect.Value) []string {
	if !v.IsValid() {
		return []string{"nil"}
	}
	out := []string{v.Type().String()}
	if text, ok := opaque(v); ok {
		return append(out, text)
	}
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			return append(out, "nil")
		}
		key := [2]any{v.Type(), v.Pointer()}
		if n, ok := f.seen[key]; ok && v.Type().Elem().Size() > 0 {
			return append(out, fmt.Sprint("pointer ", n))
		}
		f.seen[key] = len(f.seen)
		return append(out, f.flatten(v.Elem())...)
	case reflect.Interface:
		return append(out, f.flatten(v.Elem())...)
	case reflect.Struct:
		for i := range v.NumField() {
			out = append(out, f.flatten(v.Field(i))...)
		}
	case reflect.Slice, reflect.Array:
		out = append(out, fmt.Sprint(v.IsZero()))
		for i := range v.Len() {
			out = append(out, f.flatten(v.Index(i))...)
		}
	case reflect.Map:
		out = append(out, fmt.Sprint(v.IsNil()))
		for key, value := range v.Seq2() {
			entry := flattener{seen: map[any]int{}}
			out = append(out, strings.Join(append(entry.flatten(key), entry.flatten(value)...), " "))
		}
		slices.Sort(out)
	case reflect.Float32, reflect.Float64:
		out = append(out, fmt.Sprint(math.Float64bits(v.Float())))
	default:
		out = append(out, fmt.Sprintf("%#v", v))
	}
	return out
}

// opaque describes the values that have several forms in memory.
func opaque(v reflect.Value) (string, bool) {
	if v.Type() == reflect.TypeFor[io.Reader]() && !v.IsNil() {
		return reads(v.Interface().(io.Reader)), true
	}
	if !v.CanInterface() || v.Kind() == reflect.Interface {
		return "", false
	}
	switch v := v.Interface().(type) {
	case time.Time:
		return fmt.Sprint(v, v.Location()), true
	case *time.Location:
		return fmt.Sprint(v == nil, v), true
	case big.Int:
		return v.String(), true
	case big.Rat:
		return v.String(), true
	case big.Float:
		return fmt.Sprint(v.Text('p', 0), v.Prec(), v.Mode()), true
	}
	return "", false
}

// reads returns the result of each call of Read.
func reads(r io.Reader) (results string) {
	for buffer := make([]byte, 2); ; {
		n, err := r.Read(buffer)
		if results += fmt.Sprintf("%q %v;", buffer[:n], err); err != nil {
			return results
		}
	}
}
