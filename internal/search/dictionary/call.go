package dictionary

import (
	"go/token"
	"math"
	"slices"
	"strings"
	"time"
)

// maxNamesakes is how many methods may share a name. With no types, methods of one
// name share one summary, and that of many would suggest mostly wrong words.
const maxNamesakes = 3

// call returns what a call may stand for. args[0] is the receiver, if there is one.
func (r *reader) call(key, name string, args []value) value {
	callee := r.functions[key]
	if callee == nil || callee.declarations > maxNamesakes {
		return r.foreignCall(key, name, args)
	}
	for _, f := range callee.facts {
		if inputs := substitute(f.input, args); len(inputs) > 0 {
			r.relate(f.verb, inputs, substitute(f.with, args))
		}
	}
	var result value
	for _, a := range callee.result {
		result = union(result, substitute(a, args))
	}
	if key[0] == '.' {
		// The method may as well be that of a foreign type.
		result = union(result, r.foreignCall(key, name, args))
	}
	return result
}

// substitute returns what an atom of a summary stands for in a call.
func substitute(a atom, args []value) value {
	switch {
	case a.kind != parameter:
		return value{a}
	case a.n >= int64(len(args)):
		return nil
	}
	return args[a.n].convert(func(arg atom) (atom, bool) { return arg.asArgument(a) })
}

// Functions whose source is not at hand are known by their names.
var (
	comparers = strings.Fields("Equal EqualFold NotEqual Compare Cmp Less After Before Sub min max")
	searchers = strings.Fields("Has Contains Index LastIndex Cut Split Trim Count Replace")
	views     = map[string]view{
		"len": length, "Len": length, "RuneCountInString": length,
		"Atoi": decimal, "ParseInt": decimal, "ParseUint": decimal,
		"Uint16": part, "Uint32": part, "Uint64": part, "ReadByte": element, "ReadRune": element,
		"DecodeRune": element, "DecodeRuneInString": element, "Year": year, "Unix": unix,
	}
	secondsIn = map[string]float64{"Hours": 3600, "Minutes": 60, "Seconds": 1, "Milliseconds": 1e-3}
)

// foreignCall guesses from its name what a function outside the module does.
func (r *reader) foreignCall(key, name string, args []value) value {
	receiver, rest := args[0], args[1:]
	switch {
	case strings.HasPrefix(key, "time.") && len(rest) > 1:
		return instant(name, rest)
	case key == ".Add" && len(rest) == 1:
		return r.addSpan(receiver, rest[0])
	case key == ".Draw" && len(rest) == 2, key == componoPath+"fuzz.Draw" && len(rest) == 3:
		return rest[len(rest)-1].convert(func(a atom) (atom, bool) { return drawAtom(a.text), a.kind == textConstant })
	case key[0] == '.' && strings.HasPrefix(name, "Get") && len(name) > len("Get") && len(rest) == 0:
		return value{nameAtom(name[len("Get"):])}
	case views[name] != whole:
		return union(receiver, nth(rest, 0)).seen(views[name])
	case secondsIn[name] != 0:
		return arithmetic(receiver.seen(seconds), token.QUO, value{floatAtom(secondsIn[name])})
	case slices.Contains(comparers, name), strings.HasPrefix(key, "slices."):
		for i := 1; i < min(len(args), 4); i++ {
			r.compare(args[i-1], args[i])
		}
	case len(rest) > 1 && slices.ContainsFunc(searchers, func(s string) bool { return strings.HasPrefix(name, s) }):
		r.compare(rest[0].seen(part), rest[1])
		return rest[0].inputs().seen(part)
	case key[0] == '.' && len(rest) == 0:
		return union(receiver, value{nameAtom(name)}) // a getter, or a conversion such as String
	case len(rest) == 1:
		return union(rest[0], receiver.inputs()) // a conversion, or a function such as ToUpper
	}
	return union(receiver, nth(rest, 0)).inputs()
}

// addSpan evaluates t.Add(span).
func (r *reader) addSpan(t, span value) value {
	r.compare(t.inputs(), span)
	inSeconds := span.convert(func(a atom) (atom, bool) { return integerAtom(a.n / 1e9), a.kind == durationConstant })
	fixed := t.filter(func(a atom) bool { return a.kind == instantConstant })
	return union(t.inputs(), span.inputs(), arithmetic(fixed, token.ADD, inSeconds))
}

// instant evaluates a function of package time whose arguments are constants.
func instant(name string, args []value) value {
	var c [6]atom
	for i := range min(len(args), len(c)) {
		if len(args[i]) == 0 || args[i][0].isInput() {
			return union(args...).inputs()
		}
		c[i] = args[i][0]
	}
	var t time.Time
	switch name {
	case "Date":
		t = time.Date(int(c[0].n), time.Month(c[1].n), int(c[2].n), int(c[3].n), int(c[4].n), int(c[5].n), 0, time.UTC)
	case "Unix":
		t = time.Unix(c[0].n, 0)
	case "Parse":
		t, _ = time.Parse(c[0].text, c[1].text)
	}
	if t.IsZero() {
		return nil
	}
	return value{{kind: instantConstant, n: t.Unix()}}
}

// standardConstants are those of the standard library that bounds are often written with.
var standardConstants = func() map[string]atom {
	all := map[string]atom{
		"time.RFC3339": textAtom(time.RFC3339), "time.DateOnly": textAtom(time.DateOnly), "time.DateTime": textAtom(time.DateTime),
		"math.MaxInt16": integerAtom(math.MaxInt16), "math.MaxUint16": integerAtom(math.MaxUint16),
		"math.MaxInt32": integerAtom(math.MaxInt32), "math.MaxUint32": integerAtom(math.MaxUint32),
		"math.MaxInt64": integerAtom(math.MaxInt64), "math.MaxInt": integerAtom(math.MaxInt64),
	}
	for name, unit := range map[string]time.Duration{
		"Nanosecond": 1, "Microsecond": 1e3, "Millisecond": 1e6, "Second": 1e9, "Minute": time.Minute, "Hour": time.Hour,
	} {
		all["time."+name] = atom{kind: durationConstant, n: int64(unit)}
	}
	for month := time.January; month <= time.December; month++ {
		all["time."+month.String()] = integerAtom(int64(month))
	}
	return all
}()
