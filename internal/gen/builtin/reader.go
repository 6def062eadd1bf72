package builtin

import (
	"bytes"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/compono-go/compono/internal/gen/spec"
)

func init() {
	generateWith[io.Reader](readerSpec)
	printWith(readerSource)
}

// The kinds of reader, beside "" for a *bytes.Reader.
const (
	stringsReader = "strings"
	bufferReader  = "buffer"
	oneByteReader = "onebyte"
	dataEOFReader = "dataeof"
	noReader      = "none"
)

func readerSpec(at spec.Site) spec.Spec {
	parts := []spec.Part{
		{Spec: scalar(bytesType)},
		{Name: "kind", Spec: oneOf(chance(8).orAlways(at.Filled), "", stringsReader, bufferReader, oneByteReader, dataEOFReader)},
	}
	return form(at.Type, parts, joinReader, splitReader)
}

func joinReader(parts []reflect.Value) (io.Reader, error) {
	data := append([]byte(nil), parts[0].Bytes()...) // no reader tells empty from nil
	switch kind := parts[1].String(); kind {
	case "":
		return bytes.NewReader(data), nil
	case stringsReader:
		return strings.NewReader(string(data)), nil
	case bufferReader:
		return bytes.NewBuffer(data), nil
	case oneByteReader, dataEOFReader:
		return &awkwardReader{data, kind}, nil
	case noReader:
		return nil, nil
	default:
		return nil, fmt.Errorf("%.40q is not a kind of reader: want strings, buffer, onebyte, dataeof or none", kind)
	}
}

func splitReader(r io.Reader) ([]any, error) {
	data, kind, ok := peek(r)
	if !ok {
		return nil, fmt.Errorf("a %T cannot be read without consuming it: use a *bytes.Reader, *strings.Reader or *bytes.Buffer that is not nil", r)
	}
	return []any{data, kind}, nil
}

// peek returns the kind of r and what is left to read. It reads from a copy, so
// that r is not consumed.
func peek(r io.Reader) (data []byte, kind string, ok bool) {
	switch r := r.(type) {
	case nil:
		return nil, noReader, true
	case *awkwardReader:
		return r.rest, r.kind, true
	case *bytes.Reader:
		return readCopy(r), "", r != nil
	case *strings.Reader:
		return readCopy(r), stringsReader, r != nil
	case *bytes.Buffer:
		return readCopy(r), bufferReader, r != nil
	}
	return nil, "", false
}

func readCopy[R any, P interface {
	*R
	io.Reader
}](r P) []byte {
	if r == nil {
		return nil
	}
	clone := *r
	data, _ := io.ReadAll(P(&clone)) // a reader of memory cannot fail
	return append([]byte(nil), data...)
}

// readerSource spells a reader of what r has left to give.
func readerSource(p Printer, r io.Reader) string {
	data, kind, ok := peek(r)
	if !ok {
		return iotestSource(p, r)
	}
	switch kind {
	case stringsReader:
		return "strings.NewReader(" + p.Quote(string(data)) + ")"
	case bufferReader:
		return "bytes.NewBuffer(" + p.Argument(reflect.ValueOf(data)) + ")"
	case oneByteReader: // a report names the reader of testing/iotest that behaves alike
		return "iotest.OneByteReader(strings.NewReader(" + p.Quote(string(data)) + "))"
	case dataEOFReader:
		return "iotest.DataErrReader(strings.NewReader(" + p.Quote(string(data)) + "))"
	}
	return "bytes.NewReader(" + p.Argument(reflect.ValueOf(data)) + ")"
}

// iotestSource spells the readers of testing/iotest, which users pass as examples.
// Their types are private, and each holds its constructor's argument in its first field.
func iotestSource(p Printer, r io.Reader) string {
	constructor := map[string]string{
		"*iotest.oneByteReader": "OneByteReader", "*iotest.halfReader": "HalfReader",
		"*iotest.dataErrReader": "DataErrReader", "*iotest.errReader": "ErrReader",
	}[reflect.TypeOf(r).String()]
	if constructor == "" || packageOf(r) != "testing/iotest" {
		return ""
	}
	return "iotest." + constructor + "(" + p.Argument(reflect.ValueOf(r).Elem().Field(0)) + ")"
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
