package store

import (
	"slices"

	"zhubi/grader/opinion"
	"zhubi/internal/lists"
	"zhubi/internal/llm/second"
)

// Verdict is what a language model said of one text.
type Verdict struct {
	second.Key
	opinion.Verdict
	// Trial is set where the text is no student's.
	Trial bool
}

// Verdicts returns an exam's own verdicts under some keys, failures included.
func (tx *Tx) Verdicts(examID string, keys []second.Key) (map[second.Key]Verdict, error) {
	return tx.verdicts(`exam_id = $1`, examID, keys)
}

// SchoolVerdicts returns the findings that any of a school's exams has under some keys.
func (tx *Tx) SchoolVerdicts(schoolID string, keys []second.Key) (map[second.Key]Verdict, error) {
	return tx.verdicts(`school_id = $1 AND NOT failed`, schoolID, keys)
}

func (tx *Tx) verdicts(where, id string, keys []second.Key) (map[second.Key]Verdict, error) {
	answers := lists.Map(keys, func(k second.Key) string { return k.Answer })
	slices.Sort(answers)
	rows, err := allIn(tx, func(v *Verdict) []any { return []any{&v.Answer, &v.Prompt, &v.Trial, packed{&v.Verdict}} },
		`SELECT answer, prompt, trial, verdict FROM verdicts WHERE `+where+` AND answer IN (?)`, slices.Compact(answers), id)
	found := make(map[second.Key]Verdict, len(rows))
	for _, v := range rows {
		found[v.Key] = v
	}
	return found, err
}

// KeepVerdict replaces a failure and nothing else.
func (tx *Tx) KeepVerdict(e Exam, v Verdict) error {
	body, err := pack(v.Verdict)
	if err != nil {
		return err
	}
	return tx.exec(`INSERT INTO verdicts (exam_id, answer, prompt, school_id, trial, failed, verdict) VALUES `+placeholders(0, 7)+
		overwriting("exam_id, answer, prompt", "failed, verdict")+` WHERE verdicts.failed`, e.ID, v.Answer, v.Prompt, e.SchoolID, v.Trial, v.Failure != "", body)
}

// pruneVerdicts deletes the verdicts on texts that no student of an exam has, or has had.
func (tx *Tx) pruneVerdicts(examID string) error {
	judged, err := all(tx, itself[string], `SELECT DISTINCT answer FROM verdicts WHERE exam_id = $1 AND NOT trial`, examID)
	if len(judged) == 0 {
		return err
	}
	texts, err := all(tx, itself[string], `SELECT answer FROM answers WHERE exam_id = $1 UNION SELECT answer FROM history WHERE exam_id = $1`, examID)
	written := make(map[string]bool, len(texts))
	for _, text := range texts {
		written[second.AnswerDigest(text)] = true
	}
	for _, digest := range judged {
		if err == nil && !written[digest] {
			err = tx.exec(`DELETE FROM verdicts WHERE exam_id = $1 AND answer = $2 AND NOT trial`, examID, digest)
		}
	}
	return err
}
