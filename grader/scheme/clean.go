package scheme

import (
	"strings"
	"unicode/utf8"

	"zhubi/nlp"
)

var (
	commentary  = pattern(`(?s)(?:[【\[](?:解析|详解|点睛|点评|分析|考点|命题意图)[】\]]|(?:^|\n)(?:试题)?(?:解析|考点) ?:).*`)
	boilerplate = pattern(`[【\[](?:参考|标准)?(?:答案|解答|答)(?:要点|示例)?[】\]]:?|(^|[\n)])(?:(?:参考|标准)?答案(?:要点)?|答|解|评分(?:标准|细则|说明)|要点) ?:`)
	fullStop    = pattern(`([\p{Han})"①-⑳])\.([^\d.a-zA-Z]|$)|([a-zA-Z%])\.(\p{Han})`)
)

// wrappedLine is the shortest line that is taken to have been broken by the page's margin.
const wrappedLine = 20

// clean normalises a question or reference and removes what publishers add around it.
func clean(text string) string {
	text = strings.ReplaceAll(nlp.Normalise(text).String(), string(nlp.Picture), "")
	if answer := commentary().ReplaceAllString(text, ""); trim(boilerplate().ReplaceAllString(answer, "")) != "" {
		text = answer
	}
	text = fullStop().ReplaceAllString(boilerplate().ReplaceAllString(text, "$1"), "$1$3。$2$4")
	lines := strings.Split(strings.TrimSpace(text), "\n")
	var joined strings.Builder
	for i, line := range lines {
		joined.WriteString(line)
		if i+1 < len(lines) && !runsOn(line, lines[i+1]) {
			joined.WriteByte('\n')
		}
	}
	return joined.String()
}

// runsOn reports whether a line break falls inside a sentence.
func runsOn(line, next string) bool {
	if markers := Markers([]rune(next)); len(markers) > 0 && markers[0].Start == 0 || alternativeLabel().MatchString(next) {
		return false
	}
	if heading, _ := cutHeading(next); heading != "" || strings.HasPrefix(next, "【") {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(line)
	if strings.ContainsRune(",、", last) {
		return true
	}
	// A sentence that was wrapped still ends in punctuation, while a list with an item a line has none.
	punctuated := strings.ContainsAny(next, "。;")
	return !strings.ContainsRune("。;:?!)】", last) && (punctuated || utf8.RuneCountInString(line) >= wrappedLine && strings.Contains(line, ","))
}
