package corpus_test

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/corpus"
)

// spellings are lines that a person might write. The go tool says which are valid.
var spellings = []string{
	`int(5)`, ` int ( - 5 ) `, `int(+5)`, `int(--5)`, `int(5,)`, `int(5,6)`, `int()`, `int(5);`, `int(5) int(6)`,
	`int(0x1F)`, `int(0b11)`, `int(0o17)`, `int(017)`, `int(019)`, `int(1_000)`, `int(1__0)`, `int(1.0)`, `int(1e3)`,
	`int('a')`, `int(1 2)`, `int(1+2)`, `int((5))`, `(int)(5)`, `int(5`, `int`, `5`, `in t(5)`, `int(5i)`, `int(-)`,
	`int(5) // five`, `/* a */ int(/* b */ 5) /* c */`, `// five`, `int(5) /* open`, "\ufeffint(5)", "int(\r5)",
	`int8(127)`, `int8(128)`, `int8(-128)`, `uint(-0)`, `uint8(255)`, `uint8('a')`, `int32('a')`, `uintptr(1)`,
	`byte(255)`, `byte(256)`, `byte('ÿ')`, `byte('Ā')`, `byte('\xff')`, `byte('\377')`, `byte('\400')`, `byte(-'a')`,
	`rune('\'')`, `rune('"')`, `rune('\"')`, `rune('')`, `rune('ab')`, `rune('\ud800')`, `rune(-1)`, `rune("a")`,
	`bool(true)`, `bool(false)`, `bool(True)`, `bool(1)`, `bool(!true)`,
	`float64(1)`, `float64(.5)`, `float64(5.)`, `float64(-0)`, `float64(1e-3)`, `float64(1E+3)`, `float64(1e)`,
	`float64(0x1p-2)`, `float64(0x10)`, `float64(010)`, `float64(09)`, `float64(09.5)`, `float64(1_0.5)`, `float64(+1)`,
	`float64(NaN)`, `float64(-NaN)`, `float64(nan)`, `float64(Inf)`, `float64(+Inf)`, `float64(- Inf)`, `float64(1e999)`,
	`float32(1e39)`, `float32(0.1)`, `float32(NaN)`, `float64(math.Pi)`, `float64(1.2.3)`, `float64(5 .e3)`, `complex128(1)`,
	`math.Float32frombits(0x7fc00001)`, `math . Float64frombits(1)`, `math.Float32frombits(0x100000000)`, `math.Inf(1)`,
	`string("a\tb\u00e9\x00")`, "string(`a\\n\"`)", "string(`a\rb`)", `string('a')`, `string("\'")`, `string("\q")`,
	`string("a" "b")`, `string("a"+"b")`, `string("a)`, `string("a\")`, `string("//)")`, `string(-"a")`, `string(5)`,
	"string(\"\xff\")", "string(\"\x00\")", "string(\"\ufeff\")", "string(\"\t\x01\")", "string(\"a\rb\")",
	`[]byte("")`, `[ ] byte ("a")`, `[]uint8("a")`, `[]byte(nil)`, `[]byte{1}`, `[1]byte("a")`, `[]byte('a')`,
}

var layouts = []string{
	"go test fuzz v1\nint(1)", "go test fuzz v1\r\nint(1)\r\n", "go test fuzz v1\n\n \t\nint(1)\n\n",
	"", "go test fuzz v1", "go test fuzz v1 \nint(1)\n", "\ngo test fuzz v1\nint(1)\n", "go test fuzz v2\nint(1)\n",
	"\ufeffgo test fuzz v1\nint(1)\n", "go test fuzz v1\rint(1)\r", "go test fuzz v1\nint(\n1)\n",
}

// oracle is the test binary of testdata/oracle.
type oracle string

func (o oracle) run(t *testing.T, dir string, args ...string) string {
	cmd := exec.CommandContext(t.Context(), string(o), args...)
	cmd.Dir = dir
	out, _ := cmd.CombinedOutput() // callers judge by the output
	return string(out)
}

// describe and targetFor agree with testdata/oracle.
func describe(arg any) string {
	switch v := arg.(type) {
	case float32:
		return fmt.Sprintf("<float32 %x>", math.Float32bits(v))
	case float64:
		return fmt.Sprintf("<float64 %x>", math.Float64bits(v))
	}
	return fmt.Sprintf("<%T %#v>", arg, arg)
}

func targetFor(arg any) string {
	return "Fuzz_" + strings.Replace(fmt.Sprintf("%T", arg), "[]uint8", "bytes", 1)
}

func TestAgainstGoTool(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the go tool")
	}
	o := oracle(filepath.Join(t.TempDir(), "oracle.exe"))
	out, err := exec.CommandContext(t.Context(), "go", "test", "-c", "-fuzz=FuzzAll", "-o", string(o), "./testdata/oracle").CombinedOutput()
	require.NoError(t, err, "%s", out)

	t.Run("go loads what Write writes", func(t *testing.T) {
		dir := t.TempDir()
		for _, arg := range values {
			path, err := corpus.Write(filepath.Join(dir, "testdata", "fuzz", targetFor(arg)), arg)
			require.NoError(t, err)
			require.Equal(t, describe(arg)+"\nPASS\n", o.run(t, dir, "-test.run=^"+targetFor(arg)+"$/"+filepath.Base(path)))
		}
	})
	t.Run("ReadDir reads what the fuzzer writes", func(t *testing.T) {
		dir := t.TempDir()
		out := o.run(t, dir, "-test.run=^$", "-test.fuzz=FuzzAll", "-test.fuzzcachedir=cache", "-test.fuzzminimizetime=0s", "-test.parallel=1")
		crashers, err := corpus.ReadDir(filepath.Join(dir, "testdata", "fuzz", "FuzzAll"))
		require.NoError(t, err)
		require.Len(t, crashers, 1, out)
		var seen strings.Builder
		for _, arg := range crashers[0].Args {
			seen.WriteString(describe(arg))
		}
		require.Contains(t, out, ": "+seen.String()+"\n")

		cached, err := corpus.ReadDir(filepath.Join(dir, "cache", "FuzzAll"))
		require.NoError(t, err)
		for _, entry := range append(cached, crashers...) {
			path, err := corpus.Write(t.TempDir(), entry.Args...)
			require.NoError(t, err)
			require.Equal(t, filepath.Base(entry.Path), filepath.Base(path), "the name is a hash of the content")
		}
	})
	t.Run("both accept the same files", func(t *testing.T) {
		for _, line := range spellings {
			o.requireSameVerdict(t, "go test fuzz v1\n"+line+"\n")
		}
		for _, file := range layouts {
			o.requireSameVerdict(t, file)
		}
	})
}

func (o oracle) requireSameVerdict(t *testing.T, file string) {
	t.Helper()
	target, want := "Fuzz_int", "unmarshal: "
	if args, err := corpus.Unmarshal([]byte(file)); err == nil {
		target, want = targetFor(args[0]), describe(args[0])+"\nPASS\n"
	}
	dir := t.TempDir()
	saved := filepath.Join(dir, "testdata", "fuzz", target)
	require.NoError(t, os.MkdirAll(saved, 0o777))
	require.NoError(t, os.WriteFile(filepath.Join(saved, "file"), []byte(file), 0o666))
	require.Contains(t, o.run(t, dir, "-test.run=^"+target+"$"), want, "%q", file)
}
