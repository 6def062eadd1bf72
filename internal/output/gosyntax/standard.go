package gosyntax

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"reflect"
	"strconv"
	"strings"
	"time"
)

// standard spells the types of the standard library that a literal cannot make.
// They are matched by name, since each package that is linked slows the fuzzer.
func (p *printer) standard(v reflect.Value) (string, bool) {
	if v.Kind() == reflect.Interface || isNil(v) {
		return "", false
	}
	t, star := v.Type(), ""
	if t.Kind() == reflect.Pointer && t.Name() == "" {
		t, star = t.Elem(), "*"
	}
	switch name := star + t.Name(); t.PkgPath() {
	case "time":
		return clock(v.Interface())
	case "net/netip":
		return p.address(name, v)
	case "net":
		if name == "IP" && v.Len() == 16 {
			return fmt.Sprintf("net.ParseIP(%q)", v), true
		}
	case "net/url":
		if user, ok := v.Interface().(userinfo); ok && name == "*Userinfo" {
			return p.user(user), true
		}
	case "math/big":
		return p.bigNumber(name, v)
	case "errors", "fmt", "context", "io", "io/fs", "internal/poll":
		if err, ok := v.Interface().(error); ok {
			return p.failure(name, err)
		}
		if ctx, ok := v.Interface().(context.Context); ok {
			return spellContext(ctx), true
		}
	case "strings", "bytes", "testing/iotest":
		return p.reader(t.PkgPath()+"."+name, reflect.Indirect(v))
	case "github.com/compono-go/compono/internal/gen/builtin":
		if own, ok := v.Interface().(fmt.GoStringer); ok {
			return own.GoString(), true
		}
	}
	return p.redefined(v)
}

// redefined spells a type such as "type Date time.Time", which has none of the methods.
func (p *printer) redefined(v reflect.Value) (string, bool) {
	t := v.Type()
	if t.Kind() != reflect.Struct || t.NumField() == 0 || isZero(v) {
		return "", false
	}
	switch first := t.Field(0); {
	case t.ConvertibleTo(timeType):
		when, _ := reflect.TypeAssert[time.Time](v.Convert(timeType))
		return p.convert(t, instant(when)), true
	case first.PkgPath == "math/big" && first.Name == "neg":
		digits, words := "0x0", v.Field(1)
		if v.Field(0).Bool() {
			digits = "-0x0"
		}
		for i := words.Len() - 1; i >= 0; i-- {
			digits += fmt.Sprintf("%0*x", strconv.IntSize/4, words.Index(i).Uint())
		}
		return p.convert(t, "*"+firstResult("*big.Int", "new(big.Int).SetString("+p.quote(digits)+", 0)", 2)), true
	}
	return "", false
}

// address spells the types of net/netip.
func (p *printer) address(name string, v reflect.Value) (string, bool) {
	value, ok := v.Interface().(interface{ IsValid() bool })
	switch {
	case !ok || v.Kind() != reflect.Struct:
		return "", false
	case value.IsValid():
		return fmt.Sprintf("netip.MustParse%s(%q)", name, v), true
	case isZero(v):
		return "netip." + name + "{}", true
	case name == "AddrPort":
		return fmt.Sprintf("netip.AddrPortFrom(netip.Addr{}, %d)", fieldNamed(v, "port").Uint()), true
	}
	return fmt.Sprintf("netip.PrefixFrom(%s, -1)", p.expr(fieldNamed(v, "ip"), typed)), true
}

type userinfo interface {
	Username() string
	Password() (string, bool)
}

func (p *printer) user(u userinfo) string {
	if password, ok := u.Password(); ok {
		return fmt.Sprintf("url.UserPassword(%s, %s)", p.quote(u.Username()), p.quote(password))
	}
	return fmt.Sprintf("url.User(%s)", p.quote(u.Username()))
}

// sentinels are the errors that code tells apart by identity.
var sentinels = []struct {
	err  error
	name string
}{
	{io.EOF, "io.EOF"},
	{io.ErrUnexpectedEOF, "io.ErrUnexpectedEOF"},
	{io.ErrClosedPipe, "io.ErrClosedPipe"},
	{io.ErrNoProgress, "io.ErrNoProgress"},
	{io.ErrShortBuffer, "io.ErrShortBuffer"},
	{io.ErrShortWrite, "io.ErrShortWrite"},
	{context.Canceled, "context.Canceled"},
	{context.DeadlineExceeded, "context.DeadlineExceeded"},
	{errors.ErrUnsupported, "errors.ErrUnsupported"},
	{fs.ErrClosed, "fs.ErrClosed"},
	{fs.ErrExist, "fs.ErrExist"},
	{fs.ErrInvalid, "fs.ErrInvalid"},
	{fs.ErrNotExist, "fs.ErrNotExist"},
	{fs.ErrPermission, "fs.ErrPermission"},
	{os.ErrDeadlineExceeded, "os.ErrDeadlineExceeded"},
}

func (p *printer) failure(name string, err error) (string, bool) {
	for _, sentinel := range sentinels {
		if err == sentinel.err { //nolint:errorlint // an error that wraps it is spelled otherwise
			return sentinel.name, true
		}
	}
	switch name {
	case "*errorString":
		return "errors.New(" + p.quote(err.Error()) + ")", true
	case "*wrapError":
		cause := errors.Unwrap(err)
		if cause == nil {
			break
		}
		before, after, found := strings.Cut(err.Error(), cause.Error())
		if prefix, isLast := strings.CutSuffix(err.Error(), cause.Error()); isLast {
			before, after = prefix, ""
		}
		escape := strings.NewReplacer("%", "%%").Replace
		format := p.quote(escape(before) + "%w" + escape(after))
		return fmt.Sprintf("fmt.Errorf(%s, %s)", format, p.expr(reflect.ValueOf(cause), alone)), found
	}
	return "", false
}

// spellContext gives a context in the same state. Its values cannot be listed.
func spellContext(ctx context.Context) string {
	const result = "context.Context"
	deadline, hasDeadline := ctx.Deadline()
	switch name := fmt.Sprint(ctx); {
	case name == "context.Background" || name == "context.TODO":
		return name + "()"
	case errors.Is(ctx.Err(), context.Canceled):
		return block(result, []string{"ctx, cancel := context.WithCancel(context.Background())", "cancel()"}, "ctx")
	case hasDeadline:
		create := "ctx, cancel := context.WithDeadline(context.Background(), " + instant(deadline.UTC()) + ")"
		return block(result, []string{create, "_ = cancel"}, "ctx")
	case name == "context.Background.WithCancel":
		return block(result, []string{"ctx, cancel := context.WithCancel(context.Background())", "_ = cancel"}, "ctx")
	default:
		return "context.Background() " + Comment(name)
	}
}

// reader spells a reader of what v has left to give.
func (p *printer) reader(name string, v reflect.Value) (string, bool) {
	unread := func(content, offset string) reflect.Value {
		all := fieldNamed(v, content)
		return all.Slice(min(int(fieldNamed(v, offset).Int()), all.Len()), all.Len())
	}
	wrap := func(constructor string, inner reflect.Value) (string, bool) {
		return constructor + "(" + p.expr(inner, typed) + ")", true
	}
	switch name {
	case "strings.*Reader":
		return wrap("strings.NewReader", unread("s", "i"))
	case "bytes.*Reader":
		return wrap("bytes.NewReader", unread("s", "i"))
	case "bytes.*Buffer":
		return wrap("bytes.NewBuffer", unread("buf", "off"))
	case "testing/iotest.*oneByteReader":
		return wrap("iotest.OneByteReader", v.Field(0))
	case "testing/iotest.*halfReader":
		return wrap("iotest.HalfReader", v.Field(0))
	case "testing/iotest.*dataErrReader":
		return wrap("iotest.DataErrReader", v.Field(0))
	case "testing/iotest.*errReader":
		return wrap("iotest.ErrReader", v.Field(0))
	}
	return "", false
}
