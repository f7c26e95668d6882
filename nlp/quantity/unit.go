package quantity

import (
	"math"
	"unicode/utf8"
)

// A unit turns a written number into SI: number × scale + zero.
type unit struct {
	scale, zero float64
	dimension   dimension
	anyDegree   bool // 度 is an angle, a temperature or a kilowatt-hour
	guessed     bool // a lone letter in the wrong case, more likely a variable: the n of 2n
}

const longestUnit = 7

func (u unit) times(v unit, power int) unit {
	product := unit{scale: u.scale * math.Pow(v.scale, float64(power)), guessed: u.guessed || v.guessed}
	for i := range product.dimension {
		product.dimension[i] = u.dimension[i] + v.dimension[i]*int8(power)
	}
	return product
}

func (u unit) to(power int) unit { return unit{scale: 1}.times(u, power) }

// appendFolded appends a key of the word with its Latin letters in lower case, except the first keep of them.
func appendFolded(key []byte, word []rune, keep int) []byte {
	key = append(key, byte(keep))
	for i, r := range word {
		if i >= keep && isUpper(r) {
			r += 'a' - 'A'
		}
		key = utf8.AppendRune(key, r)
	}
	return key
}

func (t *unitTable) find(word []rune) (unit, bool) {
	var buffer [4*longestUnit + 1]byte
	if u, ok := t.exact[string(appendFolded(buffer[:0], word, len(word))[1:])]; ok {
		return u, true
	}
	for keep := 0; keep < 2 && !isHan(word[0]); keep++ {
		if u, ok := t.folded[string(appendFolded(buffer[:0], word, keep))]; ok {
			u.guessed = len(word) == 1 && !oneOf(word[0], "vwj")
			return u, true
		}
	}
	return unit{}, false
}

// readUnit reads a simple or compound unit such as kV, 米每秒 or J/(kg·℃). It ends at `at` if there is none.
func readUnit(text []rune, at int) (unit, int) {
	u, end := readUnitFactor(text, at)
	for power := 1; end > at; {
		joint := runeAt(text, end)
		if joint == '/' || joint == '每' {
			power = -1
		} else if !isTimes(joint) {
			break
		}
		next, stop := readUnitFactor(text, end+1)
		if stop == end+1 {
			next, stop = readUnitGroup(text, end+1)
		} else if lost, past := readInteger(text, stop); joint == '·' && lost < 0 && lost >= -3 {
			next, stop = next.to(lost), past // mol·L-1 has lost its superscript
		}
		if stop == end+1 {
			break
		}
		u, end = u.times(next, power), stop
	}
	return u, end
}

// readUnitGroup reads the (kg·K) of J/(kg·K).
func readUnitGroup(text []rune, at int) (unit, int) {
	u, end := unit{scale: 1}, at
	for runeAt(text, at) == '(' && (end == at || isTimes(runeAt(text, end))) {
		next, stop := readUnitFactor(text, end+1)
		if stop == end+1 {
			break
		}
		if u, end = u.times(next, 1), stop; runeAt(text, end) == ')' {
			return u, end + 1
		}
	}
	return unit{}, at
}

// readUnitFactor reads one unit with its power: m², m2, s^-1, 立方米, 二次方秒.
func readUnitFactor(text []rune, at int) (unit, int) {
	power, start := 1, at
	if end := afterAny(text, at, "平方", "二次方"); end > at {
		power, start = 2, end
	} else if end := after(text, at, "立方"); end > at {
		power, start = 3, end
	}
	u, end := readUnitName(text, start)
	if end == start {
		return u, at
	}
	if written, next := readExponent(text, end); next > end && max(written, -written) <= 4 {
		power, end = written, next
	} else if r := runeAt(text, end); (r == '2' || r == '3') && oneOf(text[end-1], "ms") && !isWordPart(runeAt(text, end+1)) {
		power, end = int(r-'0'), end+1
	} else if next := afterAny(text, end, "的平方", "平方"); next > end && text[end-1] == '秒' {
		power, end = 2, next
	}
	// The m of mv² is a mass, not a prefix.
	if power > 1 && text[start] == 'm' && u.dimension != (dimension{length: 1}) && u.dimension != (dimension{duration: 1}) {
		return unit{}, at
	}
	if power != 1 {
		u = u.to(power)
	}
	return u, end
}

func readUnitName(text []rune, at int) (unit, int) {
	table, first := units(), runeAt(text, at)
	if !isLetter(first) && !table.initials[first] {
		return unit{}, at
	}
	for end := min(at+longestUnit, len(text)); end > at; end-- {
		if isLetter(text[end-1]) && isLetter(runeAt(text, end)) {
			continue
		}
		if u, ok := table.find(text[at:end]); ok && !startsWord(text, end-1, end-at) {
			return u, end
		}
	}
	return unit{}, at
}

// startsWord reports whether a unit of one character is really the start of an ordinary word, as in 从0升到5.
func startsWord(text []rune, at, size int) bool {
	return size == 1 && isHan(text[at]) && isHan(runeAt(text, at+1)) && afterAny(text, at,
		"元素", "元组", "元件", "元一次", "元二次", "元方程", "元函数", "克服", "克隆", "升高", "升到", "升至", "升为", "升序", "升级", "升温",
		"安全", "安装", "安排", "度量", "度数", "天然", "天气", "牛奶", "欧洲", "焦点", "焦距", "瓦解", "摩擦", "卡片", "年级", "年代",
		"克拉", "日本", "日常", "日光", "月球", "月亮", "伏天", "牛一", "牛二") > at
}
