package scores

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"zhubi/internal/lists"
	"zhubi/internal/service/limits"
	"zhubi/internal/store"
)

// Comments are what markers have written on the answers that their marks have not settled.
type Comments map[Cell]string

// MarkersComments reads the comments that wait on some answers.
func MarkersComments(tx *store.Tx, examID string, answers ...store.Answer) (Comments, error) {
	unmarked := slices.DeleteFunc(slices.Clone(answers), func(a store.Answer) bool { return a.Mark != nil })
	ballots, err := tx.CommentedBallots(examID, slices.Compact(slices.Sorted(slices.Values(lists.Map(unmarked, func(a store.Answer) string { return a.StudentID })))))
	comments := Comments{}
	for _, a := range unmarked {
		comments[a.Cell] = Joined(ballots[a.Cell], func(b store.Ballot) string { return b.Comment })
	}
	return comments, err
}

// On gives an answer the comment that a mark on it starts from, and so keeps unless the teacher writes another.
func (c Comments) On(a store.Answer) store.Answer {
	if a.Mark == nil {
		a.Comment = c[a.Cell]
	}
	return a
}

// Joined puts the markers' different texts together, as far as one text has room.
func Joined(marks []store.Ballot, text func(store.Ballot) string) string {
	if len(marks) == 0 {
		return ""
	}
	first, second := text(marks[0]), text(marks[len(marks)-1])
	between := "；"
	if last, _ := utf8.DecodeLastRuneInString(first); first == "" || second == "" || unicode.IsPunct(last) {
		between = ""
	}
	if both := first + between + second; first != second && utf8.RuneCountInString(both) <= limits.MaxNoteLength {
		return both
	}
	return first
}
