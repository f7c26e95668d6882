package papers

import (
	"errors"
	"time"

	"zhubi/internal/service/grading"
	"zhubi/internal/store"
)

// keptPhrases is how many of a user's phrases can be withdrawn, since each keeps a whole question.
const keptPhrases = 20

// AcceptedPhrase is an edit made while marking, kept so that it can be undone in its turn among the marks.
type AcceptedPhrase struct {
	Text string
	// Clock is the exam's when the phrase was accepted.
	Clock  int64
	Before grading.Question
	// After is the version of the question with the phrase.
	After string
}

func phrasesName(userID string) string { return "phrases-" + userID }

func phrasesOf(tx *store.Tx, examID, userID string) (phrases []AcceptedPhrase, err error) {
	if err = tx.Document(examID, phrasesName(userID), &phrases); errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return phrases, err
}

// NotePhrase records a user's latest phrase.
func NotePhrase(tx *store.Tx, examID, userID string, p AcceptedPhrase) error {
	phrases, err := phrasesOf(tx, examID, userID)
	if err != nil {
		return err
	}
	phrases = append(phrases, p)
	return tx.SaveDocument(examID, phrasesName(userID), phrases[max(0, len(phrases)-keptPhrases):], time.Time{})
}

// Withdrawal is an attempt to take a phrase out of its question.
type Withdrawal struct {
	QuestionID, Phrase string
	// Kept is set if the question has been edited since, and so was left alone.
	Kept bool
}

// WithdrawPhrase undoes a user's latest phrase if it was accepted after a time on the exam's clock, or else returns nil.
func (s *Service) WithdrawPhrase(tx *store.Tx, e *store.Exam, userID string, after int64) (*Withdrawal, error) {
	phrases, err := phrasesOf(tx, e.ID, userID)
	if err != nil || len(phrases) == 0 || phrases[len(phrases)-1].Clock < after {
		return nil, err
	}
	last := phrases[len(phrases)-1]
	draft, err := s.Get(tx, e.DraftID)
	if err != nil {
		return nil, err
	}
	i := draft.Position(last.Before.ID)
	w := &Withdrawal{QuestionID: last.Before.ID, Phrase: last.Text, Kept: i < 0 || draft.Questions[i].Version != last.After}
	if !w.Kept {
		if _, err := s.EditDraft(tx, e, func(draft *Paper) error { draft.Questions[i] = last.Before; return nil }); err != nil {
			return nil, err
		}
	}
	return w, tx.SaveDocument(e.ID, phrasesName(userID), phrases[:len(phrases)-1], time.Time{})
}
