package quantity

import (
	"math"
	"slices"
)

// A literal is a number as it was written out.
type literal struct {
	value   float64
	step    float64 // the worth of the last digit
	digits  int     // significant digits
	decimal bool
	// scientific is a×10ⁿ, with one digit before the point.
	scientific bool
}

func (l *literal) scale(by float64) { l.value, l.step = l.value*by, l.step*by }

// readLiteral reads a number in Arabic or Chinese numerals. It ends at `at` if there is none.
func readLiteral(text []rune, at int) (literal, int) {
	if isDigit(runeAt(text, at)) {
		return readArabic(text, at)
	}
	return readChinese(text, at)
}

func readArabic(text []rune, at int) (literal, int) {
	l := literal{step: 1}
	end := groupedEnd(text, at)
	if runeAt(text, end) == '.' && isDigit(runeAt(text, end+1)) {
		point := end
		end = skip(text, end+1, isDigit)
		l.decimal, l.step = true, math.Pow10(point+1-end)
	}
	for _, r := range text[at:end] {
		if isDigit(r) {
			if l.value = l.value*10 + float64(r-'0'); l.value > 0 {
				l.digits++
			}
		}
	}
	l.value *= l.step
	if r := runeAt(text, end); r == 'e' || r == 'E' {
		if power, next := readInteger(text, end+1); next > end+1 && !isLetter(runeAt(text, next)) {
			l.scale(math.Pow10(power))
			end = next
		}
	}
	for _, word := range [...]string{"千万", "百万", "万", "亿"} {
		if next := after(text, end, word); next > end {
			for _, r := range word {
				l.scale(magnitude(r))
			}
			end = next
		}
	}
	return l, end
}

// groupedEnd takes in thousands separators, unless the commas make a list such as 5,100,20.
func groupedEnd(text []rune, at int) int {
	first := skip(text, at, isDigit)
	if first-at > 3 || text[at] == '0' || runeAt(text, at-1) == ',' && isDigit(runeAt(text, at-2)) {
		return first
	}
	end := first
	for runeAt(text, end) == ',' && isDigit(runeAt(text, end+1)) {
		next := skip(text, end+1, isDigit)
		if next-end != 4 {
			return first
		}
		end = next
	}
	return max(end, spacedEnd(text, at, first))
}

// spacedEnd takes in thousands set apart by spaces, as print has them, where they cannot well be a row of numbers:
// a group starts with 0, or the number is in a sum or is money.
func spacedEnd(text []rune, at, first int) int {
	end, padded := first, false
	for runeAt(text, end) == ' ' && isDigit(runeAt(text, end+1)) {
		if skip(text, end+1, isDigit)-end != 4 {
			return first
		}
		end, padded = end+4, padded || text[end+1] == '0'
	}
	next := runeAt(text, skip(text, end, isSpace))
	inUse := runeAt(text, at-1) == '=' || runeAt(text, end) == '元' || isTimes(next) || oneOf(next, "(÷/=")
	if runeAt(text, at-1) == ' ' && isDigit(runeAt(text, at-2)) || !padded && (!inUse || first-at == 3 && end > first+4) {
		return first
	}
	return end
}

// closeUpThousands removes the spaces between groups of digits from a text that is known to be one value.
func closeUpThousands(text []rune) []rune {
	for i := len(text) - 4; i > 0; i-- {
		if text[i] == ' ' && isDigit(text[i-1]) && skip(text, i+1, isDigit) == i+4 {
			text = slices.Delete(text, i, i+1)
		}
	}
	return text
}

// readInteger reads a signed exponent of up to three digits, ordinary or superscript.
func readInteger(text []rune, at int) (value, end int) {
	raised := isSuperscript(runeAt(text, at))
	sign, start := 1, at
	if r := plain(runeAt(text, at)); isMinus(r) {
		sign, start = -1, at+1
	} else if r == '+' {
		start++
	}
	for end = start; isDigit(plain(runeAt(text, end))) && isSuperscript(text[end]) == raised; end++ {
		value = value*10 + int(plain(text[end])-'0')
	}
	if end == start || end-start > 3 {
		return 0, at
	}
	return sign * value, end
}

// readExponent reads a whole power written as ², ^2, ^(-2) or 的2次方.
func readExponent(text []rune, at int) (power, end int) {
	if isSuperscript(runeAt(text, at)) {
		return readInteger(text, at)
	}
	start := afterAny(text, at, "^(", "^{", "^", "**", "的")
	power, end = readInteger(text, start)
	if start == at || end == start {
		return 0, at
	}
	var next int
	switch opening := text[start-1]; {
	case isOpening(opening):
		next = after(text, end, string(closerOf(opening)))
	case opening == '的':
		next = afterAny(text, end, "次方", "次幂")
	default:
		return power, end
	}
	if next == end {
		return 0, at
	}
	return power, next
}

// chineseDigit is the value of 零 to 九, or -1.
func chineseDigit(r rune) float64 {
	switch r {
	case '零', '〇':
		return 0
	case '一':
		return 1
	case '二', '两':
		return 2
	case '三':
		return 3
	case '四':
		return 4
	case '五':
		return 5
	case '六':
		return 6
	case '七':
		return 7
	case '八':
		return 8
	case '九':
		return 9
	}
	return -1
}

func isChineseDigit(r rune) bool { return chineseDigit(r) >= 0 }

func magnitude(r rune) float64 {
	switch r {
	case '十':
		return 10
	case '百':
		return 100
	case '千':
		return 1e3
	case '万':
		return 1e4
	case '亿':
		return 1e8
	}
	return 0
}

// readChinese reads the longest well-formed numeral, so 二十千伏 stops before 千 and 千万 is no number.
func readChinese(text []rune, at int) (literal, int) {
	l := literal{step: 1}
	end := skip(text, at, isChineseDigit)
	if end-at == 4 && (end == len(text) || text[end] == '年') { // 一九四九年
		for _, r := range text[at:end] {
			l.value = l.value*10 + chineseDigit(r)
		}
		return l, end
	}
	l.value, end = readChineseInteger(text, at)
	if end > at && runeAt(text, end) == '点' && isChineseDigit(runeAt(text, end+1)) {
		l.decimal = true
		for end++; isChineseDigit(runeAt(text, end)); end++ {
			l.step /= 10
			l.value += chineseDigit(text[end]) * l.step
		}
		if size := magnitude(runeAt(text, end)); size >= 1e4 {
			l.scale(size)
			end++
		}
	}
	if l.value > 0 {
		l.digits = int(math.Log10(l.value/l.step)) + 1
	}
	return l, end
}

func readChineseInteger(text []rune, at int) (value float64, end int) {
	if chineseDigit(runeAt(text, at)) == 0 {
		return 0, at + 1
	}
	var total, section, digit float64
	last, lastLarge := 1e4, 1e12
numeral:
	for end = at; end < len(text); end++ {
		d, size := chineseDigit(text[end]), magnitude(text[end])
		switch {
		case d > 0 && digit == 0:
			digit = d
		case d == 0 && digit == 0 && last > 10 && chineseDigit(runeAt(text, end+1)) > 0:
		case size > 0 && size < last && (digit > 0 || size == 10):
			section, digit, last = section+max(digit, 1)*size, 0, size
		case size >= 1e4 && size < lastLarge && section+digit > 0:
			total, section, digit, last, lastLarge = total+(section+digit)*size, 0, 0, 1e4, size
		case size > lastLarge && section+digit == 0: // 三万亿
			total, lastLarge = total*size, size
		default:
			break numeral
		}
	}
	if digit > 0 && end-at > 2 && magnitude(text[end-2]) > 0 { // 三百五 is 350
		digit *= magnitude(text[end-2]) / 10
	}
	return total + section + digit, end
}

// readProportion reads 百分之五十, 千分之3 or 三分之一. A fraction has no last digit, so its step is 0.
func readProportion(text []rune, at int) (literal, int) {
	whole, end := readLiteral(text, at)
	perPower := end == at
	if perPower {
		whole.value, end = magnitude(runeAt(text, at)), at+1
	}
	start := after(text, end, "分之")
	if start == end || whole.value == 0 {
		return literal{}, at
	}
	part, end := readLiteral(text, start)
	if end == start && runeAt(text, start) == '百' {
		part, end = literal{value: 100, step: 1, digits: 3}, start+1
	}
	if end == start {
		return literal{}, at
	}
	part.scale(1 / whole.value)
	if !perPower {
		part.step, part.decimal = 0, false
	}
	return part, end
}

// readNumber reads a proportion or a literal.
func readNumber(text []rune, at int) (literal, int) {
	if l, end := readProportion(text, at); end > at {
		return l, end
	}
	return readLiteral(text, at)
}
