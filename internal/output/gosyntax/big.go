package gosyntax

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
)

type bigFloat interface {
	Prec() uint
	Text(format byte, precision int) string
}

// bigNumber spells the types of math/big.
func (p *printer) bigNumber(name string, v reflect.Value) (string, bool) {
	switch name {
	case "Int", "Rat", "Float":
		if isZero(v) {
			return "big." + name + "{}", true
		}
		text, ok := p.bigNumber("*"+name, v.Addr())
		return "*" + text, ok
	case "*Int", "*Rat":
		text := fmt.Sprint(v)
		for part := range strings.SplitSeq(text, "/") {
			if _, err := strconv.ParseInt(part, 10, 64); err != nil {
				return firstResult("*big."+name[1:], setString(name[1:], p.quote(text)), 2), true
			}
		}
		return "big.New" + name[1:] + "(" + strings.Replace(text, "/", ", ", 1) + ")", true
	case "*Float":
		f, _ := reflect.TypeAssert[bigFloat](v)
		return p.bigFloat(f, fmt.Sprint(fieldNamed(v.Elem(), "mode"))), true
	}
	return "", false
}

func (p *printer) bigFloat(f bigFloat, mode string) string {
	exact := f.Text('x', -1)
	near, err := strconv.ParseFloat(exact, 64)
	// Below the normal range a float64 has fewer than 53 bits.
	isNormal := math.Abs(near) >= 0x1p-1022 || strings.HasSuffix(exact, "0x0p+00")
	if err != nil || !isNormal || f.Prec() > 53 {
		return firstResult("*big.Float", fmt.Sprintf("big.ParseFloat(%s, 0, %d, big.%s)", p.quote(exact), f.Prec(), mode), 3)
	}
	text, _, _ := float(reflect.ValueOf(near))
	text = "big.NewFloat(" + text + ")"
	if f.Prec() != 53 {
		text += fmt.Sprintf(".SetPrec(%d)", f.Prec())
	}
	if mode != "ToNearestEven" {
		text += ".SetMode(big." + mode + ")"
	}
	return text
}

func setString(name, quoted string) string {
	if name == "Int" {
		return "new(big.Int).SetString(" + quoted + ", 10)"
	}
	return "new(big.Rat).SetString(" + quoted + ")"
}
