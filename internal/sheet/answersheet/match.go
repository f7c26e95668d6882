package answersheet

import (
	"slices"

	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
	"zhubi/internal/sheet/questionid"
)

// matchQuestions gives the open columns of a wide sheet to questions.
// A survey numbers the name and student number as questions too, so stems are trusted before numbers.
func (d *detector) matchQuestions() error {
	m := matcher{d.groupColumns(), d.index.Printed()}
	if err := m.byStem(); err != nil {
		return err
	}
	m.byNumberOrPosition()
	for _, it := range m.items {
		if it.question >= 0 {
			m.assignItem(it)
		}
	}
	d.markUnmatched(m.items)
	return nil
}

type matcher struct {
	*grouper
	paper []questionid.Printed
}

func (m matcher) assignItem(it *item) {
	// A lone column headed 4、(1)… quotes a stem that starts with its first part.
	if len(it.answers) == 1 && it.Part == 1 && it.Stem != "" {
		it.answers[0].Position = headings.Position{}
	}
	for role, fields := range map[Role][]field{AnswerText: it.answers, TeacherMark: it.marks} {
		for _, f := range fields {
			m.assign(f.column, role, it.question, f.Position)
			m.columns[f.column].draw = it.draw
		}
	}
	if it.guessed && it.answers != nil {
		column := it.answers[0].column
		m.warnings = append(m.warnings, columnGuessed.At(m.At(m.Header, column), m.questions[it.question].ID, celltext.ColumnLetter(column)))
	}
}

func (m matcher) byStem() error {
	exact := map[int]bool{}
	for _, it := range m.items {
		trusted := m.numbered(it)
		if m.shifted {
			trusted = -1
		}
		it.question = questionid.MatchStem(it.Stem, m.paper, trusted)
		if err := m.matchStemCells(it, func(stem string) int { return questionid.MatchStem(stem, m.paper, trusted) }); err != nil {
			return err
		}
		exact[it.question] = exact[it.question] || it.question >= 0 && it.draw == nil && it.Stem == m.paper[it.question].Stem
	}
	for _, it := range m.items {
		if it.question < 0 || it.draw != nil {
			continue
		}
		// A header may be cut short or lack the options, but one that says more may be another question.
		if q := m.paper[it.question]; it.Stem != q.Stem && exact[it.question] {
			it.question = -1
		} else {
			it.guessed = len(it.Stem) > len(q.Stem) && it.stemColumns == nil && !q.IsWithOptions(it.Stem)
			m.shifted = m.shifted || it.Number != "" && it.question != m.numbered(it)
		}
	}
	m.items = slices.DeleteFunc(m.items, func(it *item) bool { return it.Number == "" && it.question < 0 })
	return nil
}

// inOrder reports whether the sheet has exactly the paper's questions, with none that is known out of its place.
func (m matcher) inOrder() bool {
	for i, it := range m.items {
		if it.question >= 0 && it.question != i {
			return false
		}
	}
	return len(m.items) == len(m.questions)
}

// numbersDiffer reports whether the sheet or the paper starts again from 1, so that a number alone does not name a question.
func (m matcher) numbersDiffer() bool {
	printed := map[string]bool{}
	for _, q := range m.paper {
		printed[q.Number] = true
	}
	return m.restarts || len(printed) < len(m.paper) && slices.ContainsFunc(m.items, func(it *item) bool { return m.numbered(it) < 0 })
}

func (m matcher) byNumberOrPosition() {
	inOrder, taken := m.inOrder(), m.answeredQuestions()
	byPosition := m.shifted || inOrder && m.numbersDiffer()
	for _, it := range m.items {
		taken[it.question] = taken[it.question] || it.answers != nil && it.draw == nil
	}
	for i, it := range m.items {
		if it.question >= 0 || byPosition && !inOrder {
			continue
		}
		question := i
		if !byPosition {
			question = m.numbered(it)
		}
		if question < 0 || taken[question] && it.answers != nil {
			continue
		}
		q := m.paper[question]
		it.question, it.guessed = question, byPosition && (m.shifted || it.Number != q.Number) || it.Stem != "" && q.Stem != ""
		taken[question] = taken[question] || it.answers != nil
	}
}

// answeredQuestions holds the positions of the questions that have an answer column so far.
func (d *detector) answeredQuestions() map[int]bool {
	answered := map[int]bool{}
	for _, column := range d.columns {
		if question, found := d.index.Exact[column.Question]; found && column.Role == AnswerText {
			answered[question] = true
		}
	}
	return answered
}

// markUnmatched leaves a survey's extra questions open, to be passed over, only once the whole paper is accounted for.
func (d *detector) markUnmatched(items []*item) {
	answered := d.answeredQuestions()
	for _, it := range items {
		if it.question >= 0 || it.Stem != "" && len(answered) == len(d.questions) {
			continue
		}
		for _, f := range slices.Concat(it.answers, it.marks) {
			if d.inUse[f.column] {
				d.columns[f.column].Role = Unmatched
			}
		}
	}
}

func (d *detector) numbered(it *item) int { return d.index.Numbered(it.Heading) }
