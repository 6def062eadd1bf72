package shop

import "errors"

// Upload is a file for the label printer.
type Upload struct {
	Name   string
	Copies int
	Draft  bool
	Body   []byte
	Owner  string
}

var errLabel = errors.New("malformed label")

// Print returns how many fields an upload prints.
func Print(u Upload) int {
	fields, err := ParseLabel(u.Body)
	if err != nil || u.Draft {
		return 0
	}
	return fields * u.Copies
}

// ParseLabel counts the fields of a label: "LB", a version, then records.
func ParseLabel(data []byte) (fields int, err error) {
	if len(data) < 3 || data[0] != 'L' || data[1] != 'B' || data[2] > 2 {
		return 0, errLabel
	}
	inGroup := false
	for i := 3; i < len(data); i++ {
		switch data[i] {
		case '{':
			inGroup = true
		case '}':
			inGroup = false
		case ';':
			fields++
		case '\\':
			if inGroup && i+2 < len(data) && data[i+1] == 'u' {
				if data[i+2] == '}' {
					panic("planted bug: an empty escape swallows the end of its group")
				}
			}
			i++
		default:
			return fields, errLabel
		}
	}
	return fields, nil
}
