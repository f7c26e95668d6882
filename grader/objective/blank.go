package objective

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"zhubi/nlp"
	"zhubi/nlp/quantity"
)

// missingUnitCredit is the share of a blank that the right number earns without its unit.
const missingUnitCredit = 0.5

var shortDecimal = pattern(`(?:^|[^\d.])(?:\d\.\d|0\.0*\d\d?)(?:$|\D)`)

type blank struct {
	expected string
	accepted []accepted
	// refused are the bare texts that earn nothing, whatever they are the same as.
	refused []string
	marks   float64
	// severalValues is set by a key such as 1或-1, which may want both values and not either.
	severalValues bool
	// following is the stem's text after the blank, and unit is the unit that it starts with.
	following, unit     string
	stem                string
	preceding           string
	demand              quantity.Demand
	exact               bool
	sameTerm, alikeTerm func(a, b string) bool
}

// accepted is one answer, of the key or of a student, ready to compare.
type accepted struct {
	text, bare string
	value      quantity.Value
	// unsure is set for what the key only seems to allow.
	unsure bool
}

type judgement struct {
	credit   float64
	doubtful bool
}

// rank orders judgements: more credit, then a sure match or a near miss.
func (j judgement) rank() float64 {
	if j.doubtful == (j.credit == 0) {
		return j.credit + 0.1
	}
	return j.credit
}

// arrow matches the ways in which a step from one term to the next is typed.
var arrow = pattern(`([\p{Han}①-⑳]) ?(?:→|-+>|—+>?)`)

// bare drops spaces, arrows, quotation marks and list punctuation, but never joins two numbers.
func bare(text string) string {
	if strings.ContainsAny(text, "→>—") {
		text = arrow().ReplaceAllString(text, "$1 ")
	}
	if strings.Contains(text, "-") && !strings.ContainsFunc(text, func(r rune) bool { return nlp.IsDigit(r) || isLatin(r) }) && nlp.HasHan(text) {
		text = strings.ReplaceAll(text, "-", " ")
	}
	var kept []rune
	parted := false
	for _, r := range text {
		if strings.ContainsRune(" \n,、;\"《》“”。", r) {
			parted = true
			continue
		}
		if parted && nlp.IsDigit(r) && len(kept) > 0 && nlp.IsDigit(kept[len(kept)-1]) {
			kept = append(kept, ',')
		}
		kept, parted = append(kept, r), false
	}
	return string(kept)
}

func (b *blank) add(text string) { b.accepted = append(b.accepted, b.prepare(text)) }

// prepare gives a bare number the unit that the stem prints, and drops words that the stem prints: 短路试验 for ____试验.
func (b *blank) prepare(text string) accepted {
	if strings.ContainsAny(text, `$\`) && quantity.Scan([]rune(text), 0) == utf8.RuneCountInString(text) {
		text = quantity.Plain(text)
	}
	text = withoutSetBraces(text)
	if degrees, ok := strings.CutSuffix(text, "度"); ok && b.isCelsius() {
		if v, ok := quantity.Parse(degrees); ok && isPlainNumber(degrees, v) {
			text = degrees + "℃"
		}
	}
	a := accepted{text: text, bare: bare(text)}
	for size := min(len(b.following), len(a.bare)-1); size > 0; size-- {
		if rest, ok := strings.CutSuffix(a.bare, b.following[:size]); ok && nlp.HasHan(b.following[:size]) {
			a.bare = rest
			break
		}
	}
	if len(text) > 1 && text[0] == '0' && nlp.IsDigit(rune(text[1])) {
		return a // a code such as 0101, whose zeros count
	}
	for _, form := range []string{text, strings.TrimRight(text, "个种次条项名位倍只对"), a.bare, strings.TrimPrefix(strings.TrimPrefix(text, "原式"), "=")} {
		if v, ok := quantity.Parse(form); ok {
			a.value = v
			if b.unit != "" && isPlainNumber(form, v) {
				if withUnit, ok := quantity.Parse(form + b.unit); ok {
					a.value = withUnit
				}
			}
			break
		}
	}
	return a
}

// isCelsius reports whether the stem or the key gives the blank in ℃, for which people say 度.
func (b *blank) isCelsius() bool {
	unit := b.unit
	if unit == "" && len(b.accepted) > 0 {
		unit = b.accepted[0].text
	}
	return strings.HasSuffix(unit, "℃") || strings.HasSuffix(unit, "°C") || strings.HasSuffix(unit, "摄氏度")
}

// isPlainNumber accepts 5 and x=5, but no formula whose last letters could run into a unit.
func isPlainNumber(text string, v quantity.Value) bool {
	scaled := v.HasUnit() || strings.ContainsAny(text, "%万亿") || strings.HasPrefix(text, "百分")
	return !scaled && (v.Kind() == quantity.Number || nlp.IsDigit(lastRune(text)))
}

func (b *blank) judge(text string) judgement {
	if text == "" || b.refuses(text) {
		return judgement{}
	}
	best, _ := b.match(text)
	if best.credit > 0 {
		if b.severalValues { // x=1或x=2 surely wants both
			best.doubtful = true
			if strings.ContainsAny(b.accepted[0].text, "=<>≤≥") {
				best.credit = 0
			}
		}
		return best
	}
	parts, hedged := splitAtOr(text), true
	if parts == nil {
		parts = splitAtSlash(text)
	}
	if parts == nil {
		parts, hedged = strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("(),、;和", r) }), false
	}
	if len(parts) < 2 || len(parts) > MaxBlanks {
		return best
	}
	// Several answers earn the mark only if all are right: 中央处理器(CPU).
	matched := map[int]bool{}
	for _, part := range parts {
		part = strings.Trim(part, " ")
		j, which := b.match(part)
		if j.credit < 1 || hedged && b.refuses(part) {
			return judgement{doubtful: best.doubtful && !hedged}
		}
		matched[which] = true
	}
	return judgement{credit: 1, doubtful: len(matched) == 1 || b.severalValues && len(matched) < len(b.accepted)}
}

// match compares a text with each accepted answer, and returns the best judgement and that answer's index.
func (b *blank) match(text string) (best judgement, which int) {
	for _, core := range append([]string{text}, b.withoutEcho(text)...) {
		given := b.prepare(core)
		for i, expected := range b.accepted {
			j := b.compare(expected, given)
			if j.credit == 0 && b.saysOtherwise(expected, given) {
				j = judgement{credit: 1, doubtful: true}
			}
			if j.doubtful = j.doubtful || expected.unsure && j.credit > 0; j.rank() > best.rank() {
				best, which = j, i
			}
		}
	}
	return best, which
}

func (b *blank) compare(expected, given accepted) judgement {
	if expected.text == given.text {
		return judgement{credit: 1}
	}
	if j, settled := b.compareDates(expected, given); settled {
		return j
	}
	if b.sameSolutions(expected, given) || b.sameSolutions(given, expected) {
		return judgement{credit: 1}
	}
	if expected.value.Kind() != 0 && given.value.Kind() != 0 {
		return b.compareValues(expected, given)
	}
	if expected.bare == given.bare {
		return judgement{credit: 1}
	}
	if b.exact {
		return judgement{}
	}
	if relation := compareUnits(expected.bare, given.bare); relation == quantity.Equal {
		return judgement{credit: 1}
	} else if relation == quantity.WrongUnit && len(expected.bare) > 1 {
		return judgement{}
	}
	want, got := strings.ToLower(expected.bare), strings.ToLower(given.bare)
	switch relation := b.demand.CompareWords(expected.bare, given.bare); {
	case relation == quantity.Different:
		return judgement{}
	case relation == quantity.Equal && want == got: // pH is PH, but a chemist may mind nacl and NA
		mixed := func(s string) bool { return s != want && s != strings.ToUpper(s) }
		return judgement{credit: 1, doubtful: expected.value.Kind() != 0 || len(want) == 2 && mixed(expected.bare) != mixed(given.bare)}
	case relation == quantity.Equal, quantity.Plain(want) == quantity.Plain(got), sameVerdict(want, got), b.sameTerm != nil && got != "" && b.sameTerm(want, got):
		return judgement{credit: 1}
	}
	// A value written in a way that could not be read may still be right.
	unread := expected.value.Kind() != 0 && strings.ContainsFunc(got, nlp.IsDigit)
	return judgement{doubtful: unread || isNearMiss([]rune(want), []rune(got)) || b.alikeTerm != nil && b.alikeTerm(want, got)}
}

func (b *blank) compareValues(expected, given accepted) judgement {
	switch b.demand.Compare(expected.value, given.value) {
	case quantity.Equal:
		unasked := given.value.HasUnit() && !expected.value.HasUnit() && expected.value.Kind() == quantity.Number
		// 0.25 rounds to 0.3, but a key so short is as likely to be exact.
		loose := shortDecimal().MatchString(expected.bare) && quantity.Compare(given.value, expected.value) != quantity.Equal
		return judgement{credit: 1, doubtful: unasked || loose}
	case quantity.WrongForm: // teachers differ on what this is worth
		return judgement{doubtful: true}
	case quantity.MissingUnit:
		return judgement{credit: missingUnitCredit, doubtful: true}
	case quantity.WrongUnit: // 5S for 5s is a slip; 5mΩ for 5MΩ is not
		return judgement{doubtful: strings.EqualFold(expected.bare, given.bare) && !strings.ContainsAny(expected.bare, "mM")}
	case quantity.Unrelated:
		return judgement{doubtful: expected.value.Kind() == quantity.Formula && given.value.Kind() == quantity.Formula}
	}
	return judgement{}
}

// compareUnits relates two answers that are units alone, such as kV and 千伏.
func compareUnits(expected, given string) quantity.Relation {
	if !unicode.IsLetter(firstRune(expected)) && firstRune(expected) != '℃' || nlp.IsDigit(firstRune(given)) {
		return quantity.Unrelated
	}
	e, _ := quantity.Parse("1" + expected)
	if !e.HasUnit() {
		return quantity.Unrelated
	}
	if g, _ := quantity.Parse("1" + given); g.HasUnit() {
		return quantity.Compare(e, g)
	}
	return quantity.Unrelated
}

// sameVerdict lets √ answer 对. Letters are left out, since N and F are also newtons and force.
func sameVerdict(expected, given string) bool {
	if isLatin(firstRune(expected)) {
		return false
	}
	want, isVerdict := verdictOf(expected)
	if !isVerdict {
		return false
	}
	got, isVerdict := verdictOf(given)
	return isVerdict && want == got
}

// isNearMiss reports one character off, the same characters in another order, or one text inside the other.
func isNearMiss(want, got []rune) bool {
	if len(got) == 0 {
		return false
	}
	if strings.Contains(string(got), string(want)) || 2*len(got) >= len(want) && strings.Contains(string(want), string(got)) {
		return true
	}
	if len(want) < 2 {
		return false
	}
	if len(want) == len(got) && slices.Equal(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))) {
		return true
	}
	for len(want) > 0 && len(got) > 0 && want[0] == got[0] {
		want, got = want[1:], got[1:]
	}
	for len(want) > 0 && len(got) > 0 && want[len(want)-1] == got[len(got)-1] {
		want, got = want[:len(want)-1], got[:len(got)-1]
	}
	return len(want) <= 1 && len(got) <= 1
}
