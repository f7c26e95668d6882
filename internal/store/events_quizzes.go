package store

// ForgetQuizEvents replaces the events of a student's attempt at a quiz with the news of its deletion, which names them
// only by a digest. Without a student, it does so for the whole quiz.
func (tx *Tx) ForgetQuizEvents(examID, quizID, studentID string) error {
	rows, err := all(tx, (*eventRow).fields, eventRows+` AND type IN ($2, $3)`, examID, string(QuizFinished), string(QuizMarked))
	if err != nil {
		return err
	}
	for _, r := range rows {
		if r.data.QuizID == quizID && (studentID == "" || r.data.StudentID == studentID) {
			if err := tx.rewriteEvent(r.schoolID, r.sequence, r.kind, nil); err != nil {
				return err
			}
		}
	}
	news := EventData{QuizID: quizID}
	if studentID != "" {
		news.StudentDigest = digestOf(examID, studentID)
	}
	return tx.Emit(examID, QuizDeleted, news)
}
