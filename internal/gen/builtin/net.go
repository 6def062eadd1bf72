package builtin

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/compono-go/compono/internal/data/choice"
	"github.com/compono-go/compono/internal/data/mix"
	"github.com/compono-go/compono/internal/gen/plan"
)

// The first octets or groups of the ranges that programs treat specially.
var (
	ranges4 = [][]int{
		{}, {}, {}, {10}, {192, 168}, {172, 16}, {172, 31}, {172, 32}, {100, 64}, {169, 254}, {127}, {224},
		{127, 0, 0, 1}, {0, 0, 0, 0}, {255, 255, 255, 255},
	}
	ranges6 = [][]int{
		{}, {0x2001, 0xdb8}, {0x2001, 0xdb8, 0, 0}, {0xfe80, 0, 0, 0}, {0xfd00}, {0xff02}, {0x64, 0xff9b, 0, 0, 0, 0},
		{0, 0, 0, 0, 0, 0xffff}, {0, 0, 0, 0, 0, 0xffff, 0x7f00, 1}, {0, 0, 0, 0, 0, 0, 0, 1}, {0, 0, 0, 0, 0, 0, 0, 0},
	}
)

// address is an IP address as its 4 octets or its 8 groups.
type address []int

func sampleAddress(r *mix.Split, tame bool) address {
	if tame {
		return address{10, r.Below(256), r.Below(256), 1 + r.Below(254)}
	}
	start, size, limit := pick(r, ranges4...), 4, 1<<8
	if r.Below(5) < 2 {
		start, size, limit = pick(r, ranges6...), 8, 1<<16
	}
	a := append(make(address, 0, size), start...)
	for len(a) < size {
		n := r.Below(limit)
		a = append(a, pick(r, n, n, n, n, 0, 0, 1, limit-1))
	}
	return a
}

func (a address) partBits() int { return 2 * len(a) }

// mask clears all but the first bits.
func (a address) mask(bits int) {
	for i := range a {
		host := min(max((i+1)*a.partBits()-bits, 0), a.partBits())
		a[i] = a[i] >> host << host
	}
}

func (a address) String() string {
	separator, base := ".", 10
	if len(a) == 8 {
		separator, base = ":", 16
	}
	parts := make([]string, len(a))
	for i, n := range a {
		parts[i] = strconv.FormatInt(int64(n), base)
	}
	return strings.Join(parts, separator)
}

// addrs is the language of a netip.Addr or a net.IP. Only the first has zones.
func addrs(t reflect.Type, tame bool) *language {
	return &language{
		name: "an IP address", simplest: "0.0.0.0",
		contains: func(s string) bool {
			// A zone may be any text, but not all text survives inside an AddrPort or JSON.
			_, zone, _ := strings.Cut(s, "%")
			return only(zone, letters+digits) && canonical(t, s)
		},
		sample: func(r *mix.Split, _ int) string {
			a, zone := sampleAddress(r, tame), ""
			if a[0] == 0xfe80 && t.Kind() == reflect.Struct {
				zone = pick(r, "", "%eth0", "%1")
			}
			return respell(t, a.String()+zone)
		},
	}
}

// only reports whether s has no bytes but those of an alphabet.
func only(s, alphabet string) bool { return strings.Trim(s, alphabet) == "" }

func prefixes(t reflect.Type, tame bool) *language {
	return &language{
		name: "an IP prefix", simplest: "0.0.0.0/0",
		contains: func(s string) bool { return canonical(t, s) },
		sample: func(r *mix.Split, _ int) string {
			a, bits := sampleAddress(r, tame), 24
			if size := len(a) * a.partBits(); !tame {
				bits = pick(r, r.Below(size+1), r.Below(size+1), 8*r.Below(size/8+1), size-r.Below(2))
			}
			if tame || r.Below(4) > 0 {
				a.mask(bits)
			}
			return respell(t, a.String()+"/"+strconv.Itoa(bits))
		},
	}
}

func addrPortSpec(t reflect.Type, tame bool) plan.Spec {
	port := between(int64Type, 0, 65535, func(r *mix.Split, _ *choice.Place) int64 {
		if tame || r.Below(2) == 0 {
			return int64(1024 + r.Below(65536-1024))
		}
		return pick[int64](r, 0, 1, 22, 53, 80, 443, 1023, 1024, 8080, 32767, 32768, 65535)
	})
	parts := []plan.Part{
		{Spec: within(stringType, addrs(t.Field(0).Type, tame))},
		{Name: "port", Spec: plan.Scalar(int64Type, port)},
	}
	join := func(parts []reflect.Value) (reflect.Value, error) {
		addr, port := parts[0].String(), parts[1].Int()
		if addr == "" && port == 0 {
			return reflect.Zero(t), nil
		}
		if strings.Contains(addr, ":") {
			addr = "[" + addr + "]"
		}
		return unmarshal(t, addr+":"+strconv.FormatInt(port, 10))
	}
	split := func(v reflect.Value) ([]reflect.Value, error) {
		text, err := marshalComparable(v)
		if text == "" {
			return values("", int64(0)), err
		}
		addr := text[:strings.LastIndexByte(text, ':')]
		if addr[0] == '[' {
			addr = addr[1 : len(addr)-1]
		}
		return values(addr, int64(v.Interface().(interface{ Port() uint16 }).Port())), nil
	}
	return plan.Form(t, parts, join, split)
}

// ipSpec makes a net.IP. An IPv4 address has 16 bytes, as ParseIP gives it, or
// 4 if it is short. No address is nil, or empty if it is short.
func ipSpec(t reflect.Type, tame bool) plan.Spec {
	parts := []plan.Part{
		{Spec: within(stringType, addrs(t, tame))},
		{Name: "short", Spec: flag(16 - unless(tame, 10))},
	}
	join := func(parts []reflect.Value) (reflect.Value, error) {
		text, short := parts[0].String(), parts[1].Bool()
		ip, err := unmarshal(t, text)
		switch {
		case err != nil || !short || strings.Contains(text, ":"):
			return ip, err
		case text == "":
			return reflect.MakeSlice(t, 0, 0), nil
		default:
			return ip.Slice(12, 16), nil
		}
	}
	split := func(v reflect.Value) ([]reflect.Value, error) {
		text, err := marshal(v)
		if err != nil {
			return nil, fmt.Errorf("the net.IP has %d bytes: give it 4 or 16", v.Len())
		}
		return values(text, !v.IsNil() && v.Len() < 16), nil
	}
	return plan.Form(t, parts, join, split)
}
