package validatex

import (
	"slices"
	"strings"
)

// checkDigit returns a function that replaces the last character of a number so that it is valid.
func checkDigit(valid func(string) bool) func(string) string {
	return func(number string) string {
		for _, digit := range "0123456789X" {
			if mended := number[:max(len(number)-1, 0)] + string(digit); valid(mended) {
				return mended
			}
		}
		return number
	}
}

// digitSum adds up what weigh makes of each digit and its place from the right. It
// returns -1 if a character is no digit.
func digitSum(number string, weigh func(digit, place int) int) (sum int) {
	for i, c := range []byte(number) {
		if c < '0' || c > '9' {
			return -1
		}
		sum += weigh(int(c-'0'), len(number)-1-i)
	}
	return sum
}

func hasLuhnSum(number string) bool {
	return len(number) >= 2 && digitSum(number, func(digit, place int) int {
		digit <<= place % 2
		return digit/10 + digit%10
	})%10 == 0
}

func isCardNumber(text string) bool {
	groups := strings.Split(text, " ")
	number := strings.Join(groups, "")
	return len(number) >= 12 && len(number) <= 19 && hasLuhnSum(number) && !slices.ContainsFunc(groups, func(g string) bool { return len(g) < 3 })
}

func isISBN(text string) bool { return isISBN10(text) || isISBN13(text) }

func isISBN10(text string) bool {
	number, ten := strings.Replace(text, "-", "", 3), 0
	if front, ok := strings.CutSuffix(number, "X"); ok {
		number, ten = front+"0", 10
	}
	sum := digitSum(number, func(digit, place int) int { return digit * (place + 1) })
	return len(number) == 10 && sum >= 0 && (sum+ten)%11 == 0
}

func isISBN13(text string) bool {
	number := strings.Replace(text, "-", "", 4)
	return len(number) == 13 && (strings.HasPrefix(number, "978") || strings.HasPrefix(number, "979")) &&
		digitSum(number, func(digit, place int) int { return digit * (1 + 2*(place%2)) })%10 == 0
}
