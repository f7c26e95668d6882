// Package moodle reads the question banks that Moodle exports: Moodle XML, with its cloze questions, and GIFT.
// Questions are numbered in the file's order, as Moodle's export of answers numbers them.
package moodle

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"zhubi/grader"
	"zhubi/grader/objective"
	"zhubi/internal/exam"
	"zhubi/internal/paper/reading"
	"zhubi/internal/problem"
)

// fullCredit is the fraction, in per cent, of a right answer. Thirds add up to a little less.
const fullCredit = 99.9

// mostOptions is how many options have a letter, A to J.
const mostOptions = 10

// choice is an option, or an answer that a blank accepts.
type choice struct {
	text     string
	fraction float64
}

// item is a question in either format.
type item struct {
	kind grader.Type
	text string
	// marks is 0 where the file gives none.
	marks   float64
	options []choice
	blanks  []blank
	// reference is the key of a verdict or of an essay.
	reference string
	// unread is the name of a type whose key cannot be read.
	unread string
	// aside is the question's name and its feedback.
	aside []string
	tags  []string
}

type blank struct {
	accepted []choice
	weight   float64
	// loose says that Moodle would accept more: numbers within a tolerance, or text that fits a wildcard.
	loose bool
}

// bank gathers items into a paper.
type bank struct {
	paper reading.Paper
	album reading.Album
	// material is the last description, which the questions after it share.
	material string
}

func (b *bank) note(role reading.Role, id string, texts ...string) {
	for _, text := range texts {
		if text != "" {
			b.paper.Account = append(b.paper.Account, reading.Stretch{Role: role, QuestionID: id, Text: text + "\n"})
		}
	}
}

func (b *bank) describe(text string) {
	b.material = text
	b.note(reading.Material, "", text)
}

func (b *bank) add(it item) {
	q := exam.Question{ID: strconv.Itoa(len(b.paper.Questions) + 1), KnowledgePoints: it.tags}
	q.Text, q.Material, q.Type, q.MaxScore = it.text, b.material, it.kind, cmp.Or(max(it.marks, 0), 1)
	b.note(reading.Stem, q.ID, it.text)
	reference := it.reference
	switch {
	case it.unread != "":
		b.paper.Warn(q.ID, typeUnread, it.unread)
	case it.options != nil:
		reference = b.writeOptions(&q, it.options)
	case it.blanks != nil:
		reference = b.blanksKey(q, it.blanks)
	}
	if reference != "" && q.Type != grader.Subjective {
		if _, err := objective.Compile(objective.Kind(q.Type), q.Text, []string{reference}, objective.Options{}); err != nil {
			b.paper.Warn(q.ID, keyUnread)
			it.aside, reference = append(it.aside, reference), ""
		}
	}
	if reference != "" {
		q.References = []string{reference}
	}
	b.note(reading.Key, q.ID, reference)
	b.note(reading.PassedOver, q.ID, it.aside...)
	b.paper.Questions = append(b.paper.Questions, q)
}

// writeOptions letters the options under the stem, and returns the key.
func (b *bank) writeOptions(q *exam.Question, options []choice) string {
	if len(options) > mostOptions {
		b.paper.Warn(q.ID, keyUnread)
		return ""
	}
	var right []string
	for i, option := range options {
		letter := string(rune('A' + i))
		q.Text += "\n" + letter + ". " + option.text
		b.note(reading.Option, q.ID, letter+". "+option.text)
		if option.fraction >= fullCredit || option.fraction > 0 && q.Type == grader.MultipleChoice {
			right = append(right, letter)
		} else if option.fraction > 0 {
			b.paper.Warn(q.ID, looserInMoodle)
		}
	}
	if q.Type == grader.MultipleChoice {
		return strings.Join(right, "")
	}
	return strings.Join(right, "或")
}

func (b *bank) blanksKey(q exam.Question, blanks []blank) string {
	var keys []string
	weights, loose := 0.0, false
	for _, one := range blanks {
		weights += one.weight
	}
	weighted := slices.ContainsFunc(blanks, func(one blank) bool { return one.weight != blanks[0].weight })
	for _, one := range blanks {
		var right []string
		for _, answer := range one.accepted {
			if answer.fraction >= fullCredit {
				right = append(right, answer.text)
			}
			loose = loose || one.loose || answer.fraction > 0 && answer.fraction < fullCredit
		}
		key := strings.Join(right, "|")
		if weighted {
			key += "（" + exam.FormatMarks(math.Round(100*q.MaxScore*one.weight/weights)/100) + "分）"
		}
		keys = append(keys, key)
	}
	if loose {
		b.paper.Warn(q.ID, looserInMoodle)
	}
	return strings.Join(keys, "；")
}

// matching writes pairs as a blank after each prompt.
func (it *item) matching(pairs [][2]string) {
	it.kind = grader.FillBlank
	for _, pair := range pairs {
		if pair[0] != "" {
			it.text += "\n" + pair[0] + " " + reading.Blank
			it.blanks = append(it.blanks, blank{accepted: []choice{{pair[1], 100}}})
		}
	}
}

var (
	typeUnread = problem.NewKind("type_unread",
		"question %q is of Moodle's type %q, whose key cannot be read; give it a reference", "第 %s 题是 Moodle 的“%s”题型，无法读取答案，请填入参考答案")
	keyUnread      = problem.NewKind("key_unread", "the key of question %q does not fit its type and was left out", "第 %s 题的答案与题型不符，未采用，请填入")
	looserInMoodle = problem.NewKind("looser_in_moodle",
		"question %q has a tolerance, a wildcard or an answer for part of the marks; only its fully right answers were taken",
		"第 %s 题设有误差范围、通配符或部分得分的答案，这里只采用了满分答案")
)
