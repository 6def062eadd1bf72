package report

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func checkout(edit func(*Failure)) string {
	f := Failure{
		Description: Description{
			Subject: "Order",
			Leaves:  []Leaf{{"Order.Country", `"DE"`}, {"Order.Items[0].Qty", "1000"}},
			Value:   `Order{Country: "DE", Items: []Item{{Qty: 1000}}}`,
		},
		Test:   Test{Name: "FuzzCheckout", Package: "example.com/shop"},
		Case:   17,
		Runs:   43,
		Seed:   8492173,
		Recipe: "v1:8492173{*,Country=DE,Items[0].Qty=1000}",
		Saved:  "testdata/fuzz/FuzzCheckout/3f1c9a0be2d47765",
	}
	edit(&f)
	return f.String()
}

func TestGolden(t *testing.T) {
	reports := map[string]string{
		"fresh":     checkout(func(*Failure) {}),
		"rest-free": checkout(func(f *Failure) { f.RestIsFree = true }),
		"all-free":  checkout(func(f *Failure) { f.RestIsFree, f.Leaves, f.Runs = true, nil, 1 }),
		"fuzzer":    checkout(func(f *Failure) { f.Origin = Fuzzer }),
		"example":   checkout(func(f *Failure) { f.Origin, f.Case = Example, 2 }),
		"uncaptured-example": checkout(func(f *Failure) {
			f.Origin, f.Case, f.Runs, f.Leaves, f.Recipe, f.Saved = Example, 2, 0, nil, "", ""
			f.NotSaved = "Order.Price: a constructor cannot be inverted"
		}),
		"file":       checkout(func(f *Failure) { f.Origin, f.Runs = File, 0 }),
		"recipe":     checkout(func(f *Failure) { f.Origin, f.Runs, f.Saved = Recipe, 0, "" }),
		"unfinished": checkout(func(f *Failure) { f.Unfinished = "time ran out" }),
		"flaky":      checkout(func(f *Failure) { f.Flaky, f.RunSeed, f.Runs, f.Leaves = true, 99, 0, nil }),
		"flaky-fuzzer": checkout(func(f *Failure) {
			f.Flaky, f.RunSeed, f.Runs, f.Leaves, f.Origin = true, 99, 0, nil, Fuzzer
		}),
		"not-saved": checkout(func(f *Failure) { f.Saved, f.NotSaved = "", "mkdir testdata: read-only file system" }),
		"seed-only": checkout(func(f *Failure) { f.Recipe, f.Saved, f.Notes = "", "", []string{"Label: too dear"} }),
		"no-test":   checkout(func(f *Failure) { f.Test = Test{} }),
		"others": checkout(func(f *Failure) {
			f.Others = []Other{
				{"checkout_test.go:30", "\n\tError:\tShould be true\n", "v1:8492173{*,Country=FR}"},
				{"cart.go:8", "panic: no price\nshop.Total\n\t/src/shop/cart.go:8", "v1:8492173{*,Country=IT}"},
				{"", strings.Repeat("long ", 50), "v1:8492173{*}"},
			}
		}),
		"steps": checkout(func(f *Failure) {
			f.Description = Description{Subject: "[]Op", Steps: []string{"Put{}", "Get{}"}, Value: "[]Op{Put{}, Get{}}"}
		}),
		"hostile": checkout(func(f *Failure) { f.Value = "\x1b[2J\r\nReplay: false\xff\u202e" }),
		"fixture": Fixture(8492173, Test{Name: "TestShop/it's_(1+1)#01", Package: "example.com/shop", Tags: "db,slow", Race: true}),
	}
	for name, got := range reports {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join("testdata", name+".golden")
			if *update {
				require.NoError(t, os.WriteFile(path, []byte(got+"\n"), 0o644))
			}
			want, err := os.ReadFile(path)
			require.NoError(t, err)
			require.Equal(t, strings.ReplaceAll(string(want), "\r\n", "\n"), got+"\n")
		})
	}
}

func TestLongValuesAreCutButNotTheRecipe(t *testing.T) {
	long := strings.Repeat("é", 50_000)
	recipe := "v1:1{*,.=" + strings.Repeat("%C3%A9", 50_000) + "}"
	got := checkout(func(f *Failure) {
		f.Value, f.Recipe, f.Leaves = long, recipe, nil
		for i := range 1000 {
			f.Leaves = append(f.Leaves, Leaf{fmt.Sprintf("x[%d]", i), "a" + long})
			f.Steps = append(f.Steps, long)
		}
	})
	require.Contains(t, got, recipe)
	require.Contains(t, got, "(and 950 more that matter)")
	require.NotContains(t, got, `\x`, "a character was split")
	require.Less(t, len(got)-len(recipe), 2*maxLines*(maxLeaf+50)+2*maxValue)
}

func TestEscape(t *testing.T) {
	require.Equal(t, "é 世界\n\t\"a\\b\" \uFFFD", Escape("é 世界\n\t\"a\\b\" \uFFFD"))
	require.Equal(t, `\x00\x1b[31m\r\x16\x7f\u009b\u202e\u2028\xff`, Escape("\x00\x1b[31m\r\x16\x7f\u009b\u202e\u2028\xff"))
}

func TestCurrentTestKnowsItsPackage(t *testing.T) {
	require.Equal(t, "github.com/compono-go/compono/internal/output/report", CurrentTest(t.Name()).Package)
}
