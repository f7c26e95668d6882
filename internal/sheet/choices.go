package sheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"zhubi/internal/exam"
	"zhubi/nlp"
)

// mostOptions is how many options the letters A to J can name.
const mostOptions = 10

// isTick reads the cell of a column that stands for one option. 问卷星 writes -2 and -3 for a question not answered.
func isTick(cell string) (ticked, ok bool) {
	if cell == "-2" || cell == "-3" {
		return false, true
	}
	return parseFlag(cell)
}

func (t Table) holdsTicks(column int) bool {
	return !slices.ContainsFunc(t.Rows, func(row Row) bool {
		_, ok := isTick(row.Cell(column))
		return !ok && !isAbsentMarker(row.Cell(column)) && !row.IsNote(0)
	})
}

var optionInHeader = regexp.MustCompile(`(?:^|[\s(\[_:.、题项-])([a-j])(?:[)\]]?$|[.、:][^()]*\)?$)`)

// optionsOf finds the option that each column stands for, by its text, its letter, its number or else its place.
// It returns nil unless each has an option of its own.
func (q printedQuestion) optionsOf(headers []string) []int {
	for _, find := range []func(i int) int{
		func(i int) int { return q.optionAtEnd(headers[i]) },
		func(i int) int {
			if match := optionInHeader.FindStringSubmatch(strings.ToLower(fold(headers[i]))); match != nil {
				return int(match[1][0] - 'a')
			}
			return -1
		},
		func(i int) int { return parseHeading(headers[i]).part - 1 },
		func(i int) int { return i - mostOptions*oneIf(q.options != nil && len(q.options) != len(headers)) },
	} {
		var options []int
		for i := range headers {
			if option := find(i); option >= 0 && option < mostOptions && !slices.Contains(options, option) {
				options = append(options, option)
			}
		}
		if len(options) == len(headers) {
			return options
		}
	}
	return nil
}

func (q printedQuestion) optionAtEnd(header string) int {
	found, text := -1, Key(nlp.Normalise(header).String())
	for i, option := range q.options {
		if key := Key(option); key != "" && strings.HasSuffix(text, key) && (found < 0 || len(key) > len(Key(q.options[found]))) {
			found = i
		}
	}
	return found
}

// letters writes options as an answer. Where an option's own text is made of letters, such as AB, they are kept apart.
func (q printedQuestion) letters(options []int) string {
	var letters []string
	for _, option := range slices.Sorted(slices.Values(options)) {
		letters = append(letters, string(rune('A'+option)))
	}
	if slices.ContainsFunc(q.options, isLetters) {
		return strings.Join(letters, "；")
	}
	return strings.Join(letters, "")
}

func isLetters(text string) bool {
	return text != "" && strings.Trim(text, "ABCDEFGHIJabcdefghij") == ""
}

// spelling is one way to name options. It returns the option, or -1.
type spelling func(q printedQuestion, word string) int

func byNumber(q printedQuestion, word string) int {
	if n, _ := strconv.Atoi(word); n >= 1 && n <= mostOptions && (q.options == nil || n <= len(q.options)) {
		return n - 1
	}
	return -1
}

func byText(q printedQuestion, word string) int { return slices.Index(q.options, word) }

func byLetter(q printedQuestion, word string) int {
	if isLetters(word) && int(slices.Max([]byte(strings.ToUpper(word)))-'A') < len(q.options) {
		return int(word[0]|0x20) - 'a'
	}
	return -1
}

// read returns the options that an answer names, and false if it is not all in this spelling.
func (s spelling) read(q printedQuestion, text string) (options []int, ok bool) {
	text = nlp.Normalise(text).String()
	if option := s(q, text); option >= 0 {
		return []int{option}, true
	}
	if (text == "-2" || text == "-3") && s(q, "1") == 0 {
		return nil, true
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(";,、|\n", r) }) {
		options = append(options, s(q, trim(word)))
	}
	return options, !slices.Contains(options, -1)
}

// choiceColumn is the filled answers to one choice question.
type choiceColumn struct {
	printedQuestion
	answers []*exam.Answer
}

func (c choiceColumn) isAll(s spelling) bool {
	return len(c.answers) > 0 && !slices.ContainsFunc(c.answers, func(a *exam.Answer) bool {
		_, ok := s.read(c.printedQuestion, a.Text)
		return !ok
	})
}

func (c choiceColumn) respell(s spelling) {
	for _, answer := range c.answers {
		options, _ := s.read(c.printedQuestion, answer.Text)
		answer.Text = c.letters(options)
	}
}

// spellChoices turns options into letters where the grader could not tell them from letters or from options' texts: numbers, and
// texts that are letters themselves. One cell cannot say how it is meant, so all of a question's answers must agree.
func (r *answerReader) spellChoices(answers []exam.Answer) {
	columns := make([]choiceColumn, len(r.questions))
	for i, q := range r.index.printed() {
		columns[i].printedQuestion = q
	}
	for i := range answers {
		if c := &columns[r.index.exact[answers[i].QuestionID]]; answers[i].Text != "" && (isChoice(c.kind) || c.options != nil) {
			c.answers = append(c.answers, &answers[i])
		}
	}
	numbered := slices.ContainsFunc(columns, func(c choiceColumn) bool { return c.isAll(byNumber) && !c.isAll(byText) })
	for i, c := range columns {
		switch {
		case numbered && c.isAll(byNumber):
			c.respell(byNumber)
			r.warn.add(optionsByNumber.At(r.At(Row{}, -1), r.questions[i].ID))
		case slices.ContainsFunc(c.options, isLetters) && c.isAll(byText) && (r.moodle || !c.isAll(byLetter)):
			c.respell(byText)
		}
	}
}
