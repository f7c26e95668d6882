package typed

import (
	"slices"
)

// scope is the questions that some keys may answer, with the place that the last key reached.
type scope struct {
	questions []*question
	// wider is consulted for a number that questions lacks.
	wider []*question
	next  int
	// shift is added to the keys' numbers, where they count from 1 and the questions do not.
	shift int
}

func newScope(questions, wider []*question) *scope { return &scope{questions: questions, wider: wider} }

func (s *scope) knows(number int) bool {
	return number <= len(s.questions) || slices.ContainsFunc(s.questions, func(q *question) bool { return q.number == number || q.running == number })
}

// take returns the question that the next key answers, or nil. Keys come in the questions' order,
// and may number straight through where the questions start again.
func (s *scope) take(number int) *question {
	number += s.shift
	own := func(q *question) bool { return q.number == number }
	either := func(q *question) bool { return q.number == number || q.running == number }
	if i := slices.IndexFunc(s.questions[s.next:], either); i >= 0 {
		s.next += i + 1
		return s.questions[s.next-1]
	}
	if i := slices.IndexFunc(s.questions, own); i >= 0 {
		s.next = i + 1
		return s.questions[i]
	}
	if i := slices.IndexFunc(s.wider, own); i >= 0 && !slices.ContainsFunc(s.wider[i+1:], own) {
		return s.wider[i]
	}
	return nil
}
