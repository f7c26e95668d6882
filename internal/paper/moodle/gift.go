package moodle

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"zhubi/grader"
	"zhubi/internal/paper/reading"
	"zhubi/internal/problem"
)

var (
	giftComment  = regexp.MustCompile(`(?m)^[ \t]*(?://|\$CATEGORY:).*\n?`)
	giftBreak    = regexp.MustCompile(`\n[ \t]*\n\s*`)
	giftQuestion = regexp.MustCompile(`(?s)^(?:::((?:\\.|[^\\])*?)::)?\s*(?:\[(html|moodle|plain|markdown)\])?((?:\\.|[^\\{])*)(?:(\{)((?:\\.|[^\\}])*)\}(.*))?$`)
	giftAnswers  = regexp.MustCompile(`^\s*(?:$|[=~#]|(?:T|F|TRUE|FALSE)\s*(?:#|$))`)
	giftVerdict  = regexp.MustCompile(`^(T|F)(?:RUE|ALSE)?\s*(?:#|$)`)
	weighted     = regexp.MustCompile(`^%(-?[\d.]+)%`)
	unescape     = strings.NewReplacer(`\~`, "~", `\=`, "=", `\#`, "#", `\{`, "{", `\}`, "}", `\:`, ":", `\n`, "\n", `\\`, `\`, `\/`, "/", `\"`, `"`)
)

func giftBlocks(text string) []string {
	text = giftComment.ReplaceAllString(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "")
	return giftBreak.Split(strings.TrimSpace(text), -1)
}

// IsGIFT reports whether at least half of a text's paragraphs are GIFT questions. A paper with a program in it has braces too.
func IsGIFT(text string) bool {
	if !strings.Contains(text, "}") {
		return false
	}
	blocks, questions := giftBlocks(text), 0
	for _, block := range blocks {
		if m := giftQuestion.FindStringSubmatch(block); m != nil && m[4] != "" && giftAnswers.MatchString(m[5]) && !strings.Contains(m[6], "\n") {
			questions++
		}
	}
	return 2*questions >= len(blocks)
}

// ReadGIFT reads a GIFT file. The format has no marks, so each question gets one, as in Moodle.
func ReadGIFT(ctx context.Context, text string) (reading.Paper, error) {
	var b bank
	for _, block := range giftBlocks(text) {
		if ctx.Err() != nil {
			return reading.Paper{}, ctx.Err()
		}
		m := giftQuestion.FindStringSubmatch(block)
		if m == nil {
			b.add(item{text: block, unread: "GIFT"})
			continue
		}
		stem := m[3]
		if strings.TrimSpace(m[6]) != "" {
			stem += reading.Blank + m[6]
		}
		if stem = giftText(stem, m[2] == "html"); m[4] == "" {
			b.describe(stem)
			continue
		}
		answers, feedback, _ := strings.Cut(m[5], "####")
		it := item{text: stem, aside: []string{unescape.Replace(m[1]), giftText(feedback, m[2] == "html")}}
		it.readGIFT(strings.TrimSpace(answers), m[2] == "html")
		b.add(it)
	}
	b.paper.Warnings = append(b.paper.Warnings, reading.Warning{Problem: oneMarkEach.At(problem.Place{})})
	return b.paper, nil
}

func giftText(text string, isHTML bool) string {
	if text = strings.TrimSpace(unescape.Replace(text)); isHTML {
		return plainText(text, nil)
	}
	return text
}

func (it *item) readGIFT(answers string, isHTML bool) {
	if m := giftVerdict.FindStringSubmatch(answers); m != nil {
		it.kind, it.reference = grader.TrueFalse, m[1]
		return
	} else if answers == "" {
		it.kind, it.reference, it.aside = grader.Subjective, it.aside[1], it.aside[:1]
		return
	}
	answers, isNumber := strings.CutPrefix(answers, "#")
	var choices []choice
	var one blank
	var pairs [][2]string
	offersWrong := false
	for _, written := range splitUnescaped(answers, "=~") {
		answer := readAnswer(written)
		if written[0] != '~' && !weighted.MatchString(written[1:]) {
			answer.fraction = 100
		}
		if isHTML {
			answer.text = plainText(answer.text, nil)
		}
		if prompt, match, isPair := strings.Cut(answer.text, "->"); isPair {
			pairs = append(pairs, [2]string{strings.TrimSpace(prompt), strings.TrimSpace(match)})
		}
		if choices, offersWrong = append(choices, answer), offersWrong || written[0] == '~'; isNumber {
			one.acceptNumber(answer)
		} else {
			one.accept(answer.text, answer.fraction, 0)
		}
	}
	it.chooseKind(choices, pairs, one, offersWrong && !isNumber)
}

func (it *item) chooseKind(choices []choice, pairs [][2]string, one blank, isChoice bool) {
	switch {
	case isChoice && slices.ContainsFunc(choices, func(c choice) bool { return c.fraction >= fullCredit }):
		it.kind, it.options = grader.SingleChoice, choices
	case isChoice:
		it.kind, it.options = grader.MultipleChoice, choices
	case len(pairs) > 1:
		it.matching(pairs)
	default:
		it.kind, it.blanks = grader.FillBlank, []blank{one}
	}
}

// splitUnescaped cuts before each of some signs, unless a backslash precedes it. No piece is blank.
func splitUnescaped(text, signs string) (pieces []string) {
	start := 0
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' {
			i++
		} else if strings.IndexByte(signs, text[i]) >= 0 {
			pieces, start = append(pieces, strings.TrimSpace(text[start:i])), i
		}
	}
	return slices.DeleteFunc(append(pieces, strings.TrimSpace(text[start:])), func(piece string) bool { return piece == "" })
}

// readAnswer reads “=right”, “~wrong” or “~%50%half right”, each of which may have “#feedback” after it.
func readAnswer(written string) (answer choice) {
	written, right := strings.CutPrefix(strings.TrimPrefix(written, "~"), "=")
	if m := weighted.FindStringSubmatch(written); m != nil {
		answer.fraction, written = number(m[1]), written[len(m[0]):]
	} else if right {
		answer.fraction = 100
	}
	if pieces := splitUnescaped(written, "#"); len(pieces) > 0 && pieces[0][0] != '#' {
		answer.text = unescape.Replace(pieces[0])
	}
	return answer
}

// acceptNumber adds “3.14:0.01”, or the middle of “3..4”.
func (b *blank) acceptNumber(answer choice) {
	value, tolerance, _ := strings.Cut(answer.text, ":")
	if low, high, isRange := strings.Cut(value, ".."); isRange {
		b.accept(fmt.Sprintf("%.10g", (number(low)+number(high))/2), answer.fraction, number(high)-number(low))
	} else {
		b.accept(value, answer.fraction, number(tolerance))
	}
}

var oneMarkEach = problem.NewKind("one_mark_each", "a GIFT file states no marks, so each question was given 1", "GIFT 文件不含分值，每题已按 1 分计")
