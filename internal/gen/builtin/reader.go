package builtin

import (
	"bytes"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/compono-go/compono/internal/gen/plan"
)

// The kinds of reader, beside "" for a *bytes.Reader.
const (
	stringsReader = "strings"
	bufferReader  = "buffer"
	oneByteReader = "onebyte"
	dataEOFReader = "dataeof"
	noReader      = "none"
)

func readerSpec(tame bool) plan.Spec {
	parts := []plan.Part{
		{Spec: plan.Scalar(bytesType, plan.DomainOf(bytesType))},
		{Name: "kind", Spec: among(unless(tame, 8), "", stringsReader, bufferReader, oneByteReader, dataEOFReader)},
	}
	return plan.Form(reflect.TypeFor[io.Reader](), parts, joinReader, splitReader)
}

func joinReader(parts []reflect.Value) (reflect.Value, error) {
	var r io.Reader
	data := append([]byte(nil), parts[0].Bytes()...) // no reader tells empty from nil
	switch kind := parts[1].String(); kind {
	case "":
		r = bytes.NewReader(data)
	case stringsReader:
		r = strings.NewReader(string(data))
	case bufferReader:
		r = bytes.NewBuffer(data)
	case oneByteReader, dataEOFReader:
		r = &awkwardReader{data, kind}
	case noReader:
	default:
		return reflect.Value{}, fmt.Errorf("%.40q is not a kind of reader: want strings, buffer, onebyte, dataeof or none", kind)
	}
	return boxed(r), nil
}

// splitReader takes what is left to read, from a copy, so that v is not consumed.
func splitReader(v reflect.Value) ([]reflect.Value, error) {
	var rest io.Reader
	var kind string
	switch r := v.Interface().(type) {
	case nil:
		return values([]byte(nil), noReader), nil
	case *awkwardReader:
		return values(r.rest, r.kind), nil
	case *bytes.Reader:
		rest = copied(r)
	case *strings.Reader:
		rest, kind = copied(r), stringsReader
	case *bytes.Buffer:
		rest, kind = copied(r), bufferReader
	}
	if rest == nil {
		return nil, fmt.Errorf("a %v cannot be read without consuming it: use a *bytes.Reader, *strings.Reader or *bytes.Buffer that is not nil", v.Elem().Type())
	}
	data, err := io.ReadAll(rest)
	return values(append([]byte(nil), data...), kind), err
}

func copied[R any, P interface {
	*R
	io.Reader
}](r P) io.Reader {
	if r == nil {
		return nil
	}
	clone := *r
	return P(&clone)
}

// awkwardReader does what io.Reader allows and callers forget: it gives one byte
// at a time, or io.EOF together with the last bytes.
type awkwardReader struct {
	rest []byte
	kind string
}

func (r *awkwardReader) Read(p []byte) (int, error) {
	if len(r.rest) == 0 {
		return 0, io.EOF
	}
	if r.kind == oneByteReader {
		p = p[:min(len(p), 1)]
	}
	n := copy(p, r.rest)
	if r.rest = r.rest[n:]; len(r.rest) == 0 && r.kind == dataEOFReader {
		return n, io.EOF
	}
	return n, nil
}

// GoString spells a reader of testing/iotest that behaves alike, for a report.
func (r *awkwardReader) GoString() string {
	wrapper := "OneByteReader"
	if r.kind == dataEOFReader {
		wrapper = "DataErrReader"
	}
	return fmt.Sprintf("iotest.%s(strings.NewReader(%q))", wrapper, r.rest)
}
