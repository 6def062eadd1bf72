package recipe

import "strings"

// Closest returns the known name that name is most likely a misspelling or an
// earlier spelling of. It reports false if none is near.
func Closest(name string, known []string) (string, bool) {
	const longest, shortestStem = 200, 3
	lower := strings.ToLower(name)
	best, least := "", longest
	for _, candidate := range known {
		other := strings.ToLower(candidate)
		if len(lower) > longest || len(other) > longest {
			continue
		}
		a, b := []rune(lower), []rune(other)
		d := editDistance(a, b)
		shorter, longer := min(len(a), len(b)), max(len(a), len(b))
		near := d <= (longer+1)/3 && d < shorter ||
			shorter >= max(shortestStem, longer/4) && (strings.Contains(other, lower) || strings.Contains(lower, other))
		if near && d < least {
			best, least = candidate, d
		}
	}
	return best, least < longest
}

// editDistance counts insertions, deletions, replacements and swaps of neighbours.
func editDistance(a, b []rune) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range b {
			replace := old[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, old[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
