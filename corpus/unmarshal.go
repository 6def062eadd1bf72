package corpus

import (
	"errors"
	"fmt"
	"strings"
)

const byteOrderMark = "\ufeff"

var errNotCorpus = errors.New("not a corpus file")

// Unmarshal returns the arguments in a corpus file. It accepts what go test
// accepts, such as CRLF line ends, blank lines and a comment after a value, and
// refuses what go test refuses, with the line and the cause.
func Unmarshal(data []byte) ([]any, error) {
	first, rest, _ := strings.Cut(string(data), "\n")
	if err := checkHeader(strings.TrimSuffix(first, "\r"), len(data)); err != nil {
		return nil, err
	}
	var args []any
	number := 1
	for line := range strings.Lines(rest) {
		number++
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		arg, err := parseLine(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %s: %w", number, excerpt(line), err)
		}
		args = append(args, arg)
	}
	if len(args) == 0 {
		return nil, errors.New("no values follow the first line; the file may be cut off")
	}
	return args, nil
}

func checkHeader(line string, fileSize int) error {
	switch {
	case line == header:
		return nil
	case fileSize == 0:
		return fmt.Errorf("%w: it is empty", errNotCorpus)
	case strings.HasPrefix(line, byteOrderMark+header):
		return errors.New("starts with a byte-order mark, which go test refuses; save it as UTF-8 without one")
	case strings.HasPrefix(line, "\xff\xfeg\x00"), strings.HasPrefix(line, "\xfe\xff\x00g"):
		return errors.New("is UTF-16, which go test refuses; save it as UTF-8 without a byte-order mark")
	case strings.HasPrefix(line, header+"\r"):
		return errors.New("lines end in a bare CR, which go test refuses; save it with LF or CRLF")
	case strings.TrimSpace(line) == header, strings.TrimSpace(line) == "":
		return fmt.Errorf("line 1 must be exactly %q, with no white space before or after it", header)
	case strings.HasPrefix(header, line):
		return fmt.Errorf("line 1 is only %q; the file may be cut off", line)
	case strings.HasPrefix(line, headerPrefix):
		return fmt.Errorf("unknown version %s; only v1 can be read", excerpt(line[len(headerPrefix):]))
	}
	return fmt.Errorf("%w: line 1 is %s, not %q", errNotCorpus, excerpt(line), header)
}

// excerpt quotes the start of text, which may be megabytes of anything.
func excerpt(text string) string {
	const limit = 40
	if len(text) > limit {
		return fmt.Sprintf("%#q...", strings.ToValidUTF8(text[:limit], ""))
	}
	return fmt.Sprintf("%#q", text)
}
