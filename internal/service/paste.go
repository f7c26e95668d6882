package service

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"zhubi/nlp"
)

// PasteQuestions is ImportQuestions from pasted text: either a spreadsheet's rows, or a paper as typed in a word
// processor, where each question starts with its number, states its marks as （N分）, and is followed by 答案：.
func (s *Service) PasteQuestions(ctx context.Context, a Actor, examID, text, version string) (Paper, error) {
	if err := s.Authorize(ctx, a, examID, CanEdit); err != nil {
		return Paper{}, err
	}
	if len(text) > MaxPaperBytes {
		return Paper{}, tooLarge.with("paper", MaxPaperBytes>>20)
	}
	paper, sheetErr := s.ImportQuestions(ctx, a, examID, File{Data: []byte(text)}, version)
	if sheetErr == nil || Explain(sheetErr).Class != Invalid || strings.Contains(text, "\t") && Explain(sheetErr).Code != "no_question_header" {
		return paper, sheetErr
	}
	questions, err := readTypedPaper(text)
	if err != nil {
		return Paper{}, err
	}
	return s.SetQuestions(ctx, a, examID, questions, version)
}

type typedPatterns struct{ number, decimal, answer, marks, section *regexp.Regexp }

var typed = sync.OnceValue(func() typedPatterns {
	return typedPatterns{
		number:  regexp.MustCompile(`^(?:第\s*(\p{Nd}{1,3})\s*题[.．、:：]?|(\p{Nd}{1,3})\s*[.．、])[\s\p{Zs}]*`),
		decimal: regexp.MustCompile(`^\d+\.\d{1,2}(?:\D|$)`),
		answer:  regexp.MustCompile(`^(?:[【\[](?:参考|标准|正确)?答案[】\]][:：]?|(?:(?:参考|标准|正确)?答案|答)\s*[:：])[\s\p{Zs}]*`),
		marks:   regexp.MustCompile(`[(（]\s*(?:本小?题)?(?:共|满分)?\s*(\p{Nd}+(?:[.．]\p{Nd}+)?)\s*分\s*[)）]`),
		section: regexp.MustCompile(`^[一二三四五六七八九十]+[、.．]\s*\p{Han}{2,5}题(?:$|[\s(（:：])`),
	}
})

// leadingNumber is the number that starts a line, or 0, with the rest of the line.
func leadingNumber(line string) (int, string) {
	m := typed().number.FindStringSubmatch(line)
	if m == nil {
		return 0, line
	}
	n, _ := strconv.Atoi(nlp.Fold(m[1] + m[2])) // other scripts' digits give 0
	return n, line[len(m[0]):]
}

func readTypedPaper(text string) ([]Question, error) {
	var lines []string
	var answers []int
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && !typed().section.MatchString(line) {
			if typed().answer.MatchString(line) {
				answers = append(answers, len(lines))
			}
			lines = append(lines, line)
		}
	}
	start := slices.IndexFunc(lines, func(line string) bool { n, _ := leadingNumber(line); return n > 0 })
	if len(answers) == 0 || start < 0 || start > answers[0] {
		return nil, untypedPaper.with()
	}
	var questions []Question
	for i, answer := range answers {
		number, opening := leadingNumber(lines[start])
		limit := len(lines)
		if i+1 < len(answers) {
			limit = answers[i+1]
		}
		// A reference's own list may start on the line of 答案：.
		lines[answer] = typed().answer.ReplaceAllString(lines[answer], "")
		next := nextQuestion(lines[answer:limit], number+1, i+1 == len(answers))
		end := answer + next
		switch {
		case nextQuestion(append([]string{""}, lines[start+1:answer]...), number+1, true) >= 0:
			return nil, typedNoAnswer.with(number)
		case i+1 == len(answers) && next >= 0:
			return nil, typedNoAnswer.with(number + 1)
		case i+1 == len(answers):
			end = limit
		case next < 0:
			return nil, typedNoNumber.with(number, number+1)
		}
		q := Question{ID: strconv.Itoa(number), Text: strings.Join(append([]string{opening}, lines[start+1:answer]...), "\n")}
		if q.MaxScore = statedMarks(q.Text); q.MaxScore == 0 {
			return nil, typedNoMarks.with(number)
		}
		q.References = []string{strings.TrimSpace(strings.Join(lines[answer:end], "\n"))}
		questions, start = append(questions, q), end
	}
	return questions, nil
}

// nextQuestion finds the line, after the first, that starts the question with a number, or returns -1. References and
// stems have numbered lists too, so it prefers a line that continues none, and then one that states marks.
// If it must be sure, it takes a line that continues a list only when it states marks and the list's others do not.
func nextQuestion(lines []string, number int, sure bool) int {
	found, best, previous, previousMarked := -1, 0, 0, false
	if sure {
		best = 1
	}
	for i, line := range lines {
		n, _ := leadingNumber(line)
		if n == 0 || typed().decimal.MatchString(line) && !typed().marks.MatchString(line) {
			continue
		}
		marked, likelihood := typed().marks.MatchString(line), 1
		if previous != n-1 || previous == 0 {
			likelihood += 2
		}
		if marked && !previousMarked {
			likelihood++
		}
		if i > 0 && n == number && likelihood > best {
			found, best = i, likelihood
		}
		previous, previousMarked = n, marked
	}
	return found
}

// statedMarks adds up the marks in a stem, unless the first or the last is the total of the others.
func statedMarks(stem string) float64 {
	var stated []float64
	var sum float64
	for _, m := range typed().marks.FindAllStringSubmatch(stem, -1) {
		marks, _ := strconv.ParseFloat(nlp.Fold(m[1]), 64) // other scripts' digits give 0
		stated, sum = append(stated, marks), sum+marks
	}
	if len(stated) > 2 && (2*stated[0] == sum || 2*stated[len(stated)-1] == sum) {
		return sum / 2
	}
	return sum
}

var (
	untypedPaper = refusal{Invalid, "paste_not_understood", "start each question with its number, and its reference with 答案：; or paste a spreadsheet's rows with their header",
		"没有读出题目。每道题请以“1.”这样的题号开头，另起一行以“答案：”开头写参考答案；从 Excel 粘贴时请连同表头一起复制"}
	typedNoAnswer = refusal{Invalid, "paste_no_answer", "question %d has no line that starts with 答案：", "第 %d 题后面没有以“答案：”开头的一行"}
	typedNoNumber = refusal{Invalid, "paste_no_number", "question %d is followed by another answer but by no question %d; number the questions in order",
		"第 %d 题之后还有答案，但没有找到第 %d 题；请按顺序连续编号，每题只写一行“答案：”"}
	typedNoMarks = refusal{Invalid, "paste_no_marks", "question %d does not state its marks, as in （5分）", "第 %d 题没有分值，请在题干中写明，如“（5分）”"}
)
