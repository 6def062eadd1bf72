// Package builtin composes the standard library's types that cannot be filled
// field by field. docs/built-ins.md lists their values and their recipe forms,
// which are permanent.
//
// Every fuzz binary links this package, and each linked package slows Go's
// fuzzer. So net, math/big and the like are not imported: their types are known
// by name, and built through their unmarshalers.
package builtin

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/compono-go/compono/internal/gen/plan"
)

// Rule holds all the built-ins. The fields of a url.URL reach further than the
// rest, so that a rule for every string does not spoil them.
var Rule = plan.Join(
	plan.Provide("a built-in", plan.BuiltIn, adviseType),
	plan.Provide("a built-in", plan.ByField, adviseURLField),
)

func adviseType(site plan.Site) plan.Advice {
	t := site.Type
	if spec := specOf(t, site.Filled); spec != nil {
		return plan.Advice{Spec: spec}
	}
	switch {
	case isNull(t):
		return plan.Advice{Tidy: clearInvalid}
	case isNull(site.Owner) && site.Field.Name == "Valid":
		return plan.Advice{Spec: validFlag(site.Filled)}
	case t.Kind() == reflect.Struct && (privateTo(t) == "net/netip" || privateTo(t) == "math/big"):
		return plan.Advice{Err: fmt.Errorf("%v is defined over a type of %s, without the methods that build one: "+
			"add compose.Type(compose.Map(compose.Of[the original type](), a func that converts it))", t, privateTo(t))}
	case needsProtox(site):
		return plan.Advice{Err: errors.New("a protobuf message with a oneof or the opaque API cannot be filled field by field; " +
			"add protox.Messages(), from github.com/compono-go/compono/compose/protox")}
	}
	return plan.Advice{}
}

// needsProtox knows generated code by its tags. An opaque message has exported
// fields, but filling those would corrupt it.
func needsProtox(site plan.Site) bool {
	t := site.Type
	if t.Kind() == reflect.Interface {
		return site.Field.Tag.Get("protobuf_oneof") != ""
	}
	return t.Kind() == reflect.Struct && t.NumField() > 0 && strings.HasPrefix(t.Field(0).Tag.Get("protogen"), "opaque")
}

// specOf returns the built-in that makes a whole t, or nil.
func specOf(t reflect.Type, tame bool) plan.Spec {
	switch fullName(t) {
	case "time.Duration":
		return durationSpec(tame)
	case "time.Month":
		return calendarSpec(t, 1, 12)
	case "time.Weekday":
		return calendarSpec(t, 0, 6)
	case "*time.Location":
		return locationSpec(tame)
	case "net/netip.Addr":
		return textSpec(t, addrs(t, tame))
	case "net/netip.Prefix":
		return textSpec(t, prefixes(t, tame))
	case "net/netip.AddrPort":
		return addrPortSpec(t, tame)
	case "net.IP":
		return ipSpec(t, tame)
	case "*net/url.Userinfo":
		return userinfoSpec(t, tame)
	case "math/big.Rat":
		return ratSpec(t, tame)
	case "math/big.Float":
		return floatSpec(t, tame)
	case "encoding/json.RawMessage", "encoding/json/jsontext.Value": // one type under GOEXPERIMENT=jsonv2
		return rawMessageSpec(t, tame)
	case "encoding/json.Number":
		return within(t, jsonNumbers(tame))
	case ".error":
		return errorSpec()
	case "io.Reader":
		return readerSpec(tame)
	case "context.Context":
		return contextSpec(tame)
	}
	switch {
	case t == anyType:
		return anySpec(tame)
	case t.Kind() == reflect.Struct && t.ConvertibleTo(timeType):
		return timeSpec(t, tame)
	case isBigInt(t):
		return intSpec(t, tame)
	}
	return nil
}

// fullName gives a name such as "net/netip.Addr" or "*time.Location".
func fullName(t reflect.Type) string {
	if t.Kind() == reflect.Pointer && t.Elem().Name() != "" {
		return "*" + t.Elem().PkgPath() + "." + t.Elem().Name()
	}
	return t.PkgPath() + "." + t.Name()
}

// privateTo returns the package that declared a struct's first field, if that
// field is private. A type that is defined over another keeps it.
func privateTo(t reflect.Type) string {
	if t.NumField() == 0 {
		return ""
	}
	return t.Field(0).PkgPath
}
