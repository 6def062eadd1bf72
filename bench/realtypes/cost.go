package main

import (
	"encoding/json"
	"errors"
	"reflect"
	"runtime"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"pgregory.net/rapid"
	"sigs.k8s.io/randfill"

	"github.com/compono-go/compono/compose"
	"github.com/compono-go/compono/seed"
)

// A maker is one library's way to its ith Pod, with rules for the same few types.
type maker struct {
	name string
	// share divides the number of Pods, for a library that is slow.
	share int
	pod   func(i int) (corev1.Pod, error)
}

func componoMaker() maker {
	pods := compose.Of[corev1.Pod](kubernetesRules()...)
	return maker{"Compono", 1, func(i int) (corev1.Pod, error) { return pods.Create(seed.Seed(i)) }}
}

// Kubernetes has methods of its own for randfill, on times and on IntOrString.
func randfillMaker() maker {
	filler := randfill.NewWithSeed(1).Funcs(
		func(q *resource.Quantity, c randfill.Continue) {
			*q = *resource.NewMilliQuantity(c.Int63(), resource.DecimalSI)
		},
		func(f *metav1.FieldsV1, _ randfill.Continue) { f.SetRawString("{}") },
	)
	return maker{"randfill", 2, func(int) (pod corev1.Pod, _ error) {
		filler.Fill(&pod)
		return pod, nil
	}}
}

func rapidMaker() maker {
	pods := rapid.MakeCustom[corev1.Pod](rapid.MakeConfig{Types: map[reflect.Type]*rapid.Generator[any]{
		reflect.TypeFor[resource.Quantity](): rapid.Map(rapid.Int64(), func(milli int64) any {
			return *resource.NewMilliQuantity(milli, resource.DecimalSI)
		}),
		reflect.TypeFor[time.Time]():       rapid.Map(rapid.Int64Range(0, 1<<32), func(unix int64) any { return time.Unix(unix, 0) }),
		reflect.TypeFor[intstr.Type]():     rapid.SampledFrom([]any{intstr.Int, intstr.String}),
		reflect.TypeFor[metav1.FieldsV1](): rapid.Just[any](*metav1.NewFieldsV1("{}")),
	}})
	return maker{"rapid", 10, func(i int) (corev1.Pod, error) { return pods.Example(i), nil }}
}

// cost is the mean for one Pod.
type cost struct {
	time            time.Duration
	allocated, json uint64
}

func (m maker) measure(count int) (cost, error) {
	count = max(count/m.share, 1)
	if _, err := m.pod(0); err != nil { // compiles the generator
		return cost{}, err
	}
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := time.Now()
	for i := range count {
		if _, err := m.pod(i); err != nil {
			return cost{}, err
		}
	}
	elapsed := time.Since(start)
	runtime.ReadMemStats(&after)

	// The libraries make Pods of different sizes, which the time should be read against.
	size := 0
	for i := range count {
		pod, err := m.pod(i)
		text, marshalErr := json.Marshal(&pod)
		if err := errors.Join(err, marshalErr); err != nil {
			return cost{}, err
		}
		size += len(text)
	}
	return cost{elapsed / time.Duration(count), (after.TotalAlloc - before.TotalAlloc) / uint64(count), uint64(size / count)}, nil
}
