// Package query has an ordinary fuzz target.
package query

// Count counts the terms and the operators of a search query.
func Count(text string) (terms, operators int) {
	inTerm := false
	for _, r := range text {
		switch {
		case 'a' <= r && r <= 'z', '0' <= r && r <= '9':
			if !inTerm {
				terms++
			}
			inTerm = true
		case r < '0':
			operators++
			inTerm = false
		default:
			inTerm = false
		}
	}
	return terms, operators
}
