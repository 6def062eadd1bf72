package recipe_test

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/compono-go/compono/internal/data/recipe"
	"github.com/compono-go/compono/internal/gen/plan"
	"github.com/compono-go/compono/seed"
)

var (
	intType    = reflect.TypeFor[int]()
	stringType = reflect.TypeFor[string]()
	// wider gives, for each number, types that hold all of its values.
	wider = map[reflect.Type][]reflect.Type{
		reflect.TypeFor[uint8]():   {intType, reflect.TypeFor[uint64](), reflect.TypeFor[float32]()},
		reflect.TypeFor[int32]():   {reflect.TypeFor[int64](), reflect.TypeFor[float64]()},
		reflect.TypeFor[float32](): {reflect.TypeFor[float64]()},
		intType:                    {reflect.TypeFor[Dots]()},
	}
	leafTypes = []reflect.Type{
		intType, stringType, reflect.TypeFor[bool](), reflect.TypeFor[[]byte](), reflect.TypeFor[uint8](), reflect.TypeFor[int32](),
		reflect.TypeFor[uint64](), reflect.TypeFor[float32](), reflect.TypeFor[float64](),
	}
)

// A typist makes up types, and edits them.
type typist struct {
	*rand.Rand
	names int
}

func pick[T any](y *typist, items []T) T { return items[y.IntN(len(items))] }

func (y *typist) name() string {
	y.names++
	return fmt.Sprint(pick(y, []string{"F", "É"}), y.names)
}

func (y *typist) field(depth int) reflect.StructField {
	return reflect.StructField{Name: y.name(), Type: y.anyType(depth)}
}

func (y *typist) structType(depth int) reflect.Type {
	fields := make([]reflect.StructField, 1+y.IntN(4))
	for i := range fields {
		fields[i] = y.field(depth - 1)
	}
	return reflect.StructOf(fields)
}

func (y *typist) anyType(depth int) reflect.Type {
	if depth <= 0 {
		return pick(y, leafTypes)
	}
	if y.IntN(3) == 0 {
		return y.structType(depth)
	}
	return y.wrap(y.anyType(depth - 1))
}

// wrap returns t, or a random type that holds it.
func (y *typist) wrap(t reflect.Type) reflect.Type {
	return pick(y, []reflect.Type{
		t, t, reflect.PointerTo(t), reflect.SliceOf(t), reflect.ArrayOf(1+y.IntN(3), t),
		reflect.MapOf(stringType, t), reflect.MapOf(intType, t),
	})
}

// An edit changes field i of a struct, or its neighbours.
type edit struct {
	name     string
	harmless bool
	apply    func(y *typist, fields []reflect.StructField, i int) []reflect.StructField
}

func retype(to func(*typist, reflect.Type) reflect.Type) func(*typist, []reflect.StructField, int) []reflect.StructField {
	return func(y *typist, fields []reflect.StructField, i int) []reflect.StructField {
		fields[i].Type = to(y, fields[i].Type)
		return fields
	}
}

var edits = []edit{
	{"insert", true, func(y *typist, fields []reflect.StructField, i int) []reflect.StructField {
		return slices.Insert(fields, i+y.IntN(2), y.field(2))
	}},
	{"reorder", true, func(y *typist, fields []reflect.StructField, _ int) []reflect.StructField {
		y.Shuffle(len(fields), reflect.Swapper(fields))
		return fields
	}},
	{"widen", true, retype(func(y *typist, t reflect.Type) reflect.Type {
		if wider[t] == nil {
			return t
		}
		return pick(y, wider[t])
	})},
	{"point", true, retype(func(_ *typist, t reflect.Type) reflect.Type { return reflect.PointerTo(t) })},
	{"remove", false, func(_ *typist, fields []reflect.StructField, i int) []reflect.StructField {
		return slices.Delete(fields, i, i+1)
	}},
	{"rename", false, func(y *typist, fields []reflect.StructField, i int) []reflect.StructField {
		fields[i].Name = y.name()
		return fields
	}},
	{"retype", false, retype(func(y *typist, _ reflect.Type) reflect.Type { return y.anyType(y.IntN(3)) })},
	{"rewrap", false, retype(func(y *typist, t reflect.Type) reflect.Type {
		if holdsOneType(t) {
			t = t.Elem()
		}
		return y.wrap(t)
	})},
}

func holdsOneType(t reflect.Type) bool {
	return slices.Contains([]reflect.Kind{reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map}, t.Kind())
}

// edited applies e to one of the structs in t. It reports false if it meets none.
func (y *typist) edited(t reflect.Type, e edit) (reflect.Type, bool) {
	if holdsOneType(t) {
		elem, ok := y.edited(t.Elem(), e)
		switch t.Kind() {
		case reflect.Pointer:
			return reflect.PointerTo(elem), ok
		case reflect.Slice:
			return reflect.SliceOf(elem), ok
		case reflect.Array:
			return reflect.ArrayOf(t.Len(), elem), ok
		default:
			return reflect.MapOf(t.Key(), elem), ok
		}
	}
	if t.Kind() != reflect.Struct || t.NumField() == 0 {
		return t, false
	}
	fields := reflect.VisibleFields(t)
	i := y.IntN(len(fields))
	if inner, ok := y.edited(fields[i].Type, e); ok && y.IntN(3) > 0 {
		fields[i].Type = inner
	} else {
		fields = e.apply(y, fields, i)
	}
	return reflect.StructOf(fields), true
}

// leaves maps the paths of a value to what is there, whatever its Go type. It
// knows nothing of recipes. What is zero is left out.
type leaves map[string]string

func leavesOf(v reflect.Value) leaves {
	l := leaves{}
	l.add("", v)
	return l
}

func (l leaves) add(path string, v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Pointer:
		if !v.IsNil() {
			l.add(path, v.Elem())
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			l.add(path+"."+v.Type().Field(i).Name, v.Field(i))
		}
	case kind == reflect.Map:
		for key, element := range v.Seq2() {
			entry := path + "{" + leavesOf(key)[""] + "}"
			l[entry+"?"] = "entry"
			l.add(entry, element)
		}
	case holdsOneType(v.Type()) && v.Type().Elem().Kind() != reflect.Uint8:
		for i := range v.Len() {
			l.add(fmt.Sprint(path, "[", i, "]"), v.Index(i))
		}
	case v.CanFloat() && math.Float64bits(v.Float()) != 0:
		l[path] = exactly(v.Float())
	case !v.IsZero() && (kind != reflect.Slice || v.Len() > 0):
		l[path] = fmt.Sprintf("%#v", v)
		if v.CanInt() || v.CanUint() {
			l[path] = fmt.Sprint(v)
		} else if holdsOneType(v.Type()) {
			l[path] = fmt.Sprintf("bytes %x", v)
		}
	}
}

// exactly spells a whole float as the integer that equals it.
func exactly(f float64) string {
	if f == math.Trunc(f) && !math.IsInf(f, 0) {
		return big.NewFloat(f).Text('f', 0)
	}
	return fmt.Sprint(f)
}

func TestEditedTypesKeepTheirLeavesOrAreStale(t *testing.T) {
	const rounds = 250
	for _, e := range edits {
		t.Run(e.name, func(t *testing.T) {
			stales := 0
			for s := range seed.Seed(rounds) {
				if !survives(t, e, s.ForkKey(e.name)) {
					stales++
				}
			}
			if !e.harmless {
				require.True(t, rounds/20 < stales && stales < rounds, "%d stale cases do not test both outcomes", stales)
			}
		})
	}
}

// survives saves a case of a random type, edits the type, and replays the case.
func survives(t *testing.T, e edit, s seed.Seed) bool {
	source := s.Rand()
	y := &typist{Rand: rand.New(&source)}
	before := y.structType(3)
	after, _ := y.edited(before, e)
	saved, full, err := plan.New(before).Record(s)
	require.NoError(t, err)
	text := full.String()
	story := fmt.Sprintf("%v\n%v\n%.2000s", before, after, text)

	got, _, err := plan.New(after).Replay(parse(t, text))
	if stale := new(*recipe.Stale); errors.As(err, stale) && !e.harmless {
		require.NotEmpty(t, (*stale).Path, story)
		return false
	}
	require.NoError(t, err, story)
	require.Equal(t, leavesOf(saved), leavesOf(got), story)
	return true
}
