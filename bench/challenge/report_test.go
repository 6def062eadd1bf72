package challenge

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	harness "github.com/compono-go/compono/bench/internal/entrant"
	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/fuzz"
	"github.com/compono-go/compono/seed"
)

// check returns the report on a property, and how often it ran after its first failure.
func check[T any](t testing.TB, g *compose.Gen[T], root int, fails func(T) bool) (report string, runs int) {
	t.Setenv("COMPONO_SAVE", "0")
	caught, found := &harness.Catcher{TB: t}, false
	fuzz.Check(caught, g, func(t testing.TB, v T) {
		if found {
			runs++
		}
		if fails(v) {
			found = true
			t.Fail()
		}
	}, fuzz.Cases(cases), fuzz.Seed(seed.Seed(root)))
	return caught.Report.String(), runs
}

var leafLine = regexp.MustCompile(`(?m)^\S+ = .*$`)

func TestOnlyTheCauseIsListed(t *testing.T) {
	type order struct {
		Total int
		Items []struct{ Price, Qty int }
	}
	for root := range 10 {
		division, _ := check(t, compose.Of[order](), root, func(o order) bool {
			if len(o.Items) > 0 {
				o.Total /= o.Items[0].Qty
			}
			return false
		})
		comparison, _ := check(t, compose.Of[pair](), root, func(p pair) bool { return p.B > 10 })
		for report, want := range map[string]string{division: "order.Items[0].Qty = 0", comparison: "pair.B = 11"} {
			if !slices.Equal(leafLine.FindAllString(report, -1), []string{want}) {
				t.Errorf("want only %s in:\n%s", want, report)
			}
		}
	}
}

var pods = compose.Of[corev1.Pod](compose.Constructor(resource.NewQuantity, "value", "format"))

func hasSlowProbe(pod corev1.Pod) bool {
	return slices.ContainsFunc(pod.Spec.Containers, func(c corev1.Container) bool {
		return c.LivenessProbe != nil && c.LivenessProbe.TimeoutSeconds > 600
	})
}

func checkPod(t testing.TB, root int) (runs int) {
	report, runs := check(t, pods, root, hasSlowProbe)
	want := []string{"Pod.Spec.Containers[0].LivenessProbe.TimeoutSeconds = 601"}
	if replay := replayLine.FindString(report); !slices.Equal(leafLine.FindAllString(report, -1), want) ||
		!strings.Contains(report, "the rest may be anything") || replay == "" || len(replay) >= 300 {
		t.Fatalf("seed %d: want only %s, and a Replay line under 300 characters, in:\n%s", root, want, report)
	}
	return runs
}

func TestDeepFieldOfPod(t *testing.T) {
	for root := range 3 {
		checkPod(t, root)
	}
}

// BenchmarkPod times the whole test: finding, shrinking, explaining and reporting.
func BenchmarkPod(b *testing.B) {
	runs := 0
	for root := 0; b.Loop(); root++ {
		runs += checkPod(b, root)
	}
	b.ReportMetric(float64(runs)/float64(b.N), "runs/op")
}

func checkLongSlice(t testing.TB, length int) (runs int) {
	xs := make([]int, length)
	for i := range xs {
		xs[i] = i % 997
	}
	xs[length*7/9] = 123_456
	report, runs := check(t, compose.Of[[]int]().Examples(xs), 1, func(xs []int) bool {
		return slices.ContainsFunc(xs, func(x int) bool { return x >= 1000 })
	})
	if !strings.Contains(report, "Value: []int{1000}\n") || runs >= 200 {
		t.Fatalf("want []int{1000} in under 200 runs, got in %d:\n%s", runs, report)
	}
	return runs
}

func TestOneBadElement(t *testing.T) { checkLongSlice(t, 10_000) }

func BenchmarkOneBadElement(b *testing.B) {
	for _, length := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(length), func(b *testing.B) {
			b.ReportAllocs()
			runs := 0
			for b.Loop() {
				runs = checkLongSlice(b, length)
			}
			b.ReportMetric(float64(runs), "runs/op")
		})
	}
}
