package quantity

import (
	"strconv"
	"strings"
)

// Integer reads a text that is a whole number and nothing else, in Arabic or Chinese numerals: 12, 十二, 两, 一百零五.
func Integer(text string) (value int, ok bool) {
	runes := []rune(text)
	if isDigit(runeAt(runes, 0)) {
		value, err := strconv.Atoi(text)
		return value, err == nil
	}
	number, end := readChineseInteger(runes, 0)
	if end == 0 || end < len(runes) {
		return 0, false
	}
	return int(number), true
}

// ChineseNumeral writes a number from 1 to 99 in Chinese, and any other in digits.
func ChineseNumeral(n int) string {
	if n < 1 || n > 99 {
		return strconv.Itoa(n)
	}
	digits := []string{"", "一", "二", "三", "四", "五", "六", "七", "八", "九"}
	if n < 10 {
		return digits[n]
	}
	return strings.TrimPrefix(digits[n/10], "一") + "十" + digits[n%10]
}
