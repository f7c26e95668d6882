package quantity

import "math"

// readMixed reads a measure in several units, or with a half: 1小时30分, 3元5角, 30°15′, 两年半, 一个半小时, 半年.
// It ends at `at` if there is none.
func readMixed(text []rune, at int) (m measure, end int) {
	if runeAt(text, at) == '半' {
		return readHalf(text, at, 0)
	}
	first, number := readLiteral(text, at)
	if number == at || first.decimal || !goesOn(text, number) {
		return m, at
	}
	if after(text, number, "个半") > number {
		if m, end = readHalf(text, number+1, first.value); end == number+1 {
			return m, at
		}
		return m, end
	}
	m = measure{literal: first, mixed: true}
	if m.unit, end = readPart(text, number, nil); end == number || text[number] == '年' && first.value >= 1000 {
		return m, at
	}
	if runeAt(text, end) == '半' && isHan(text[end-1]) && !oneOf(runeAt(text, end+1), "径导岛球衰圆透") {
		m.value += 0.5
		return m, end + 1
	}
	for whole := end; ; {
		stop := m.addPart(text, end)
		if stop == end && end == whole {
			return m, at
		} else if stop == end {
			return m, end
		}
		end = stop
	}
}

// goesOn looks for a half or another number right after what could be a unit. It spares most numbers a search of the units.
func goesOn(text []rune, at int) bool {
	const longestName = 3 // min, 个小时
	for i := at; i < at+longestName; i++ {
		if r := runeAt(text, i); !isLetter(r) && !isHan(r) && r != '°' {
			return false
		}
		if r := runeAt(text, i+1); isDigit(r) || isChineseDigit(r) || r == '十' || r == '半' || r == '又' {
			return true
		}
	}
	return false
}

// addPart adds the number and smaller unit at `at`, if they come to less than one of the unit so far.
func (m *measure) addPart(text []rune, at int) (end int) {
	start := afterAny(text, at, "零", "又")
	part, number := readLiteral(text, start)
	if number == start {
		return at
	}
	u, end := readPart(text, number, &m.unit)
	if end == number || u.dimension != m.unit.dimension || u.scale >= m.unit.scale || part.value*u.scale >= m.unit.scale {
		return at
	}
	part.value += math.Round(m.value*m.unit.scale/u.scale*1e6) / 1e6
	m.literal, m.unit = part, u
	return end
}

// readPart also reads the units that are clear only beside another: the 分 of 1小时30分, 2分30秒 and 3角5分.
func readPart(text []rune, at int, larger *unit) (unit, int) {
	if u, end := readUnitName(text, at); end > at && !u.guessed {
		return u, end
	}
	r, minute := runeAt(text, at), unit{scale: 60, dimension: dimension{duration: 1}}
	switch {
	case larger == nil:
		if _, number := readLiteral(text, at+1); r == '分' && runeAt(text, number) == '秒' {
			return minute, at + 1
		}
	case larger.dimension == dimension{money: 1} && oneOf(r, "角毛分"):
		return unit{scale: [...]float64{0.1, 0.01}[oneIf(r == '分')], dimension: larger.dimension}, at + 1
	case larger.dimension == dimension{angle: 1} && oneOf(r, "分′'″\""):
		return unit{scale: larger.scale / 60, dimension: larger.dimension}, at + 1
	case larger.dimension == minute.dimension && r == '分' && runeAt(text, at+1) != '之':
		return minute, at + 1
	}
	return unit{}, at
}

// readHalf reads 半 and its unit. Only a few units are taken, since 半 starts many words.
func readHalf(text []rune, at int, whole float64) (m measure, end int) {
	end = afterAny(text, at+1, "年", "天", "小时", "个小时", "个月", "月", "分钟", "秒", "公斤", "斤", "公里", "米", "吨", "升")
	name := text[at+1 : end]
	if end == at+1 || oneOf(runeAt(text, at-1), "上下前后大一过") || startsWord(text, end-1, len(name)) || name[0] == '月' && whole == 0 {
		return m, at
	}
	if name[0] == '月' {
		name = []rune("个月")
	}
	u, _ := units().find(name)
	return measure{literal: literal{value: whole + 0.5, step: 0.1, digits: 1}, unit: u}, end
}
