package objective

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"zhubi/nlp"
	"zhubi/nlp/quantity"
)

var (
	orderNote   = pattern(`\(?(?:(?:两空|各空|答案)?(?:顺序|次序|位置)(?:可以?(?:互换|调换|交换|颠倒|换)|不限|不分先后|无关)|不分先后|不分顺序|可以?互换)\)?`)
	eachNote    = pattern(`\(?每空 ?[\d.]+ ?分(?:, ?共 ?[\d.]+ ?分)?\)?`)
	marksNote   = pattern(`\( ?(\d+(?:\.\d+)?) ?分 ?\)`)
	orBracket   = pattern(`^(.+?) ?\((?:或者?|也可填?) ?:?(.+)\)([^()]*)$`)
	wordBracket = pattern(`^([^()]*)\(([^()]+)\)([^()]*)$`)
	orInWord    = pattern(`异或|同或|与或|逻辑或|按位或|或非|或门|或运算|于或等于`)
)

// compileBlanks reads a key with one answer for each blank. A note on order or marks is a rule, not text to match.
func compileBlanks(key piece, s stem, options Options) (*blanksKey, Cause) {
	k := &blanksKey{anyOrder: options.AnyOrder || orderNote().MatchString(key.text), listed: s.listsBlanks()}
	key, notes := key.takeWrongNotes()
	key = key.blankOut(orderNote()).blankOut(eachNote()).trim()
	pieces := key.numbered(MaxBlanks)
	if pieces == nil || s.following != nil && len(pieces) != len(s.following) {
		pieces = splitKey(key, pieces, len(s.following))
	}
	switch {
	case len(pieces) > MaxBlanks:
		return nil, TooLong
	case len(pieces) == 0:
		return nil, NoKey
	case s.following != nil && len(pieces) != len(s.following):
		return nil, BlankCount
	}
	marked, demand := true, quantity.DemandOf(s.text)
	for i, p := range pieces {
		b := blank{sameTerm: options.SameTerm, alikeTerm: options.AlikeTerm, exact: options.Exact, stem: bare(s.text), demand: demand}
		if m := marksNote().FindStringSubmatch(p.text); m != nil {
			b.marks, _ = strconv.ParseFloat(m[1], 64) // the pattern admits only numbers
			p = p.blankOut(marksNote()).trim()
		}
		if p.empty() {
			return nil, BlankCount
		}
		if s.following != nil {
			b.preceding, b.following = s.preceding[i], strings.TrimSpace(hint().ReplaceAllString(s.following[i], ""))
			b.unit, b.demand = printedUnit(b.following), demand.Before(b.following)
		}
		_, _, b.expected = p.span()
		b.accept(p.text)
		b.acceptOption(p.text, s.text)
		marked = marked && b.marks > 0 && b.marks < 1e6
		k.blanks = append(k.blanks, b)
	}
	for i := range k.blanks {
		if !marked {
			k.blanks[i].marks = 1
		}
		k.marks += k.blanks[i].marks
	}
	k.refuse(notes, pieces)
	return k, ""
}

// splitKey cuts a key that numbering alone does not fit to the stem's blanks.
func splitKey(key piece, numbered []piece, blanks int) []piece {
	var pieces []piece
	if numbered == nil {
		pieces = key.split("┋;\n", true)
		if len(pieces) != blanks && blanks > 1 {
			return key.splitInto(blanks)
		}
	}
	for _, p := range numbered { // (1)甲;乙 (2)丙
		pieces = append(pieces, p.split("┋;\n", true)...)
	}
	return pieces
}

// printedUnit is the unit that the stem prints after a blank.
func printedUnit(following string) string {
	if nlp.IsDigit(firstRune(following)) {
		return ""
	}
	text := []rune("1" + following)
	token := string(text[:quantity.Scan(text, 0)])
	if v, ok := quantity.Parse(token); ok && (v.HasUnit() || strings.ContainsAny(token, "%‰万亿") && v.Kind() == quantity.Number) {
		return token[1:]
	}
	return ""
}

// accept adds every answer that one blank's key allows.
func (b *blank) accept(key string) {
	key = withoutSetBraces(key)
	if parts := alternatives(key, "|"); parts != nil {
		for _, part := range parts {
			b.accept(part)
		}
		return
	}
	if m := orBracket().FindStringSubmatch(key); m != nil {
		b.accept(m[1] + m[3])
		for _, other := range strings.FieldsFunc(m[2], func(r rune) bool { return strings.ContainsRune("、|", r) }) {
			// In 电压升高(或增大) the variant stands for the last word only.
			if kept := utf8.RuneCountInString(m[1]) - utf8.RuneCountInString(other); kept > 1 && nlp.HasHan(other) && nlp.HasHan(m[1]) {
				b.accept(string([]rune(m[1])[:kept]) + other + m[3])
			}
			b.accept(other + m[3])
		}
		return
	}
	if parts := splitAtOr(key); parts != nil {
		first := len(b.accepted)
		for _, part := range parts {
			b.accept(part)
		}
		b.severalValues = b.severalValues || areDifferentValues(b.accepted[first:])
		return
	}
	b.add(key)
	if _, isValue := quantity.Parse(key); isValue || !nlp.HasHan(key) {
		return
	}
	if m := wordBracket().FindStringSubmatch(key); m != nil && m[1]+m[3] != "" {
		b.add(m[1] + m[3])
		b.add(m[1] + m[2] + m[3])
		if m[3] == "" && nlp.HasHan(m[1]) != nlp.HasHan(m[2]) && isLatin(firstRune(m[1])) != isLatin(firstRune(m[2])) { // 中央处理器(CPU)
			b.add(m[2])
		} else if m[3] == "" && nlp.HasHan(m[2]) && !b.exact { // 番茄(西红柿), but perhaps 水(液态)
			b.add(m[2])
			b.accepted[len(b.accepted)-1].unsure = true
		}
	}
	for _, part := range splitAtSlash(key) {
		b.add(part)
	}
}

var circledOption = pattern(`([①-⑳])[.、]? ?([^\s①-⑳,;。_]+)`)

// acceptOption lets a key that is one of the stem's circled options be answered by its plain number or its words.
func (b *blank) acceptOption(key, stem string) {
	options := circledOption().FindAllStringSubmatch(stem, -1)
	at := slices.IndexFunc(options, func(option []string) bool { return option[1] == key })
	if at < 0 || len(options) < 2 {
		return
	}
	// Where options are numbers themselves, a number could be either.
	if slices.ContainsFunc(options, func(option []string) bool { return len(option[2]) == 1 }) {
		return
	}
	b.add(strconv.Itoa(ordinal(key)))
	b.add(options[at][2])
}

// alternatives splits at a separator, or returns nil if it parts nothing or leaves a side empty, as in |x|.
func alternatives(text, separator string) []string {
	parts := strings.Split(text, separator)
	for i := range parts {
		parts[i] = strings.Trim(parts[i], " ,")
	}
	if len(parts) < 2 || slices.Contains(parts, "") {
		return nil
	}
	return parts
}

func splitAtOr(text string) []string {
	if orInWord().MatchString(text) {
		return nil
	}
	if m := orBracket().FindStringSubmatch(text); m != nil && m[3] == "" {
		text = m[1] + "或" + m[2]
	}
	return alternatives(strings.ReplaceAll(text, "或者", "或"), "或")
}

// splitAtSlash splits 增大/变大, but not a fraction, a unit (次/分) or a name (TCP/IP).
func splitAtSlash(text string) []string {
	parts := alternatives(text, "/")
	if parts == nil || !nlp.HasHan(text) || nlp.IsDigit(firstRune(text)) {
		return nil
	}
	last := parts[len(parts)-1]
	if v, _ := quantity.Parse("1" + last); v.HasUnit() || strings.Contains("分时人件月日次个", last) {
		return nil
	}
	return parts
}

func areDifferentValues(list []accepted) bool {
	for _, a := range list[1:] {
		if quantity.Compare(list[0].value, a.value) == quantity.Different && quantity.Compare(a.value, list[0].value) == quantity.Different {
			return true
		}
	}
	return false
}
