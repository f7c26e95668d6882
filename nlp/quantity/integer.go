package quantity

import "strconv"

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
