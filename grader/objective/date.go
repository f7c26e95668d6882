package objective

import (
	"slices"
	"strconv"
	"strings"

	"zhubi/nlp/quantity"
)

var (
	datePattern  = pattern(`^(?:(\d{3,4})年(\d\d?)月(?:(\d\d?)[日号]?)?|(\d{4})[/.-](\d\d?)[/.-](\d\d?)|()(\d\d?)月(\d\d?)[日号])$`)
	englishDay   = pattern(`^(\d\d?)-([A-Z][a-z]{2})$`)
	clockPattern = pattern(`^0?(\d\d?):0?(\d\d?)(?::00)?$`)
)

// A date is a year, a month and a day, each 0 where it is not given.
type date [3]int

func readDate(text string) (d date, ok bool) {
	if m := englishDay().FindStringSubmatch(text); m != nil {
		d[1] = slices.Index(strings.Fields("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"), m[2]) + 1
		d[2], _ = strconv.Atoi(m[1]) // the pattern admits only digits
		return d, d[1] > 0
	}
	m := datePattern().FindStringSubmatch(text)
	for i := 1; i < len(m); i++ {
		number, _ := strconv.Atoi(m[i]) // 0 for a group that did not match
		d[(i-1)%len(d)] += number
	}
	return d, m != nil
}

// typedAs lists what a spreadsheet turns into this text when it is typed: 1/2 and 1-2 become 1月2日, and 1:2 becomes 1:02.
func typedAs(text string) (forms []string) {
	if m := clockPattern().FindStringSubmatch(text); m != nil && text != m[1]+":"+m[2] {
		return []string{m[1] + ":" + m[2]}
	}
	d, ok := readDate(text)
	if !ok {
		return nil
	}
	first, second := strconv.Itoa(d[1]), strconv.Itoa(d[2])
	if d[2] == 0 { // 1/50 becomes January 1950
		second = strconv.Itoa(d[0] % 100)
	} else if d[0] != 0 && d[0] < 2000 { // the year that a spreadsheet adds is the present one
		return nil
	}
	forms = []string{first + "/" + second, first + "-" + second}
	if d[2] > 12 || englishDay().MatchString(text) { // the day came first, or may have
		forms = append(forms, second+"/"+first, second+"-"+first)
	}
	return forms
}

// compareDates settles a blank whose key or answer is a date, if it can.
func (b *blank) compareDates(expected, given accepted) (j judgement, settled bool) {
	if !strings.ContainsAny(expected.bare+given.bare, "月/.-:") {
		return j, false
	}
	want, wantsDate := readDate(expected.bare)
	got, isDate := readDate(given.bare)
	if wantsDate && isDate {
		if want == got {
			return judgement{credit: 1}, true
		}
		// A date with a part more or less may be good enough.
		return judgement{doubtful: want[1] == got[1] && (want[0] == got[0] || want[0]*got[0] == 0) && (want[2] == got[2] || want[2]*got[2] == 0)}, true
	}
	for _, sides := range [][2]accepted{{expected, given}, {given, expected}} {
		for _, form := range typedAs(sides[0].bare) {
			if typed := b.prepare(form); form == sides[1].bare || quantity.Compare(typed.value, sides[1].value) == quantity.Equal && sides[1].value.Kind() != 0 && !isWhole(sides[1].bare) {
				return judgement{credit: 1, doubtful: true}, true
			}
		}
	}
	return j, false
}

func isWhole(text string) bool {
	_, ok := quantity.Integer(text)
	return ok
}
