package store

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"zhubi/internal/exam"
	"zhubi/internal/picture"
)

// Cell names one answer of an exam.
type Cell struct {
	StudentID  string `json:"student_id"`
	QuestionID string `json:"question_id"`
}

// Grading is what the machine made of an answer, whether or not a teacher has marked it.
type Grading struct {
	// Group is shared by the answers that one mark can cover.
	Group      string
	Status     exam.Status
	Machine    *float64
	Flagged    bool
	Confidence float64
	// Result comes from [EncodeExplanation].
	Result []byte
}

// Reason says why an answer's text or score changed.
type Reason string

// Cause is the who, when and why of a change.
type Cause struct {
	At     time.Time `json:"at"`
	By     string    `json:"by"`
	Reason Reason    `json:"reason"`
	Note   string    `json:"note,omitempty"`
}

// Answer is the present state of one answer.
type Answer struct {
	Cell
	// Name and Class are read with the answer, and written by [Tx.SaveStudents].
	Name, Class string
	Text        string
	Absent      bool
	// Scan is set for an answer with pictures, and gives it its Text.
	Scan picture.Scan
	// ExternalID is the sender's own name for the answer.
	ExternalID string
	Grading
	Mark *float64
	MarkDetail
	// Teacher gave the mark. It is only read.
	Teacher string
	// Recheck sends an answer back to review once it has lost a mark.
	Recheck bool
	// Revision is the sender's own number for the text.
	Revision int64
	// Received, Version and Marking are the exam's clock when the text arrived, when the text or mark last changed,
	// and at the act of marking that undoing would reverse.
	Received, Version, Marking int64
	Cause
}

// ToReview reports whether the answer waits for a person.
func (a Answer) ToReview() bool { return a.Mark == nil && (a.Flagged || a.Recheck) }

const toReview = `(a.mark IS NULL AND (a.flagged OR a.recheck))`

const (
	answerColumns = `grp, status, machine, mark, flagged, recheck, confidence, revision, received, version, marking,
		changed_at, changed_by, reason, note, absent, answer, scan, result, external_id, ` + detailColumns
	// Look-ups, unlike a join, leave the planner no slower way.
	ofStudent    = ` FROM students s WHERE s.exam_id = a.exam_id AND s.id = a.student_id)`
	nameAndClass = `(SELECT name` + ofStudent + `, (SELECT class` + ofStudent
	// A mark that an undo or a resubmission has brought back is still that of whoever gave it.
	teacher = `CASE WHEN a.mark IS NULL THEN '' WHEN a.reason NOT IN ('undone', 'resubmitted') THEN a.changed_by
		ELSE COALESCE((SELECT h.changed_by FROM history h WHERE h.exam_id = a.exam_id AND h.student_id = a.student_id AND h.question_id = a.question_id
			AND h.mark = a.mark AND h.answer = a.answer AND h.reason <> 'undone' ORDER BY h.reason = 'resubmitted', h.replaced DESC LIMIT 1), a.changed_by) END`
	answerSelect = `SELECT a.student_id, a.question_id, ` + nameAndClass + `, ` + teacher + `, ` + answerColumns
	answerQuery  = answerSelect + ` FROM answers a`
	// byReviewIndex lets a query use the index on question and group.
	byReviewIndex  = `grp <> ''`
	historyColumns = `status, machine, mark, revision, changed_at, changed_by, reason, note, absent, answer, scan, ` + detailColumns
)

func (a *Answer) fields() []any {
	return a.scanAfter(&a.StudentID, &a.QuestionID, &a.Name, &a.Class, &a.Teacher, &a.Group, &a.Status, &a.Machine, &a.Mark, &a.Flagged, &a.Recheck, &a.Confidence,
		&a.Revision, &a.Received, &a.Version, &a.Marking, millis{&a.At}, &a.By, &a.Reason, &a.Note, &a.Absent, &a.Text, storedScan{&a.Scan}, &a.Result, &a.ExternalID)
}

// Change replaces one state of an answer with the next.
type Change struct {
	// Old is nil for a new answer.
	Old *Answer
	New Answer
}

// SaveAnswers writes changes to distinct answers. It moves each old state into the history, unless the version is the
// same, and keeps the tallies and the feed in step.
func (tx *Tx) SaveAnswers(e Exam, changes []Change) error {
	var replaced []*Answer
	tallies := map[string]Tally{}
	for _, change := range changes {
		tally := tallies[change.New.QuestionID]
		tally.count(change.New, 1)
		if change.Old != nil {
			if tally.count(*change.Old, -1); change.Old.Version != change.New.Version {
				replaced = append(replaced, change.Old)
			}
		}
		tallies[change.New.QuestionID] = tally
	}
	err := insert(tx, `INSERT INTO history (exam_id, student_id, question_id, replaced, `+historyColumns+`) VALUES (?)`, replaced, func(a *Answer) []any {
		return a.valuesAfter(e.ID, a.StudentID, a.QuestionID, e.Clock, string(a.Status), a.Machine, a.Mark, a.Revision, a.At, a.By, string(a.Reason), a.Note, a.Absent, []byte(a.Text), storedScan{&a.Scan})
	})
	if err != nil {
		return err
	}
	err = insert(tx, `INSERT INTO answers (exam_id, student_id, question_id, handed_in, mark_hash, `+answerColumns+`) VALUES (?)`+
		overwriting("exam_id, student_id, question_id", "handed_in, mark_hash, "+answerColumns), changes, func(c Change) []any {
		a := c.New
		return a.valuesAfter(e.ID, a.StudentID, a.QuestionID, a.storedHandedIn(), a.markHash(), a.Group, string(a.Status), a.Machine, a.Mark, a.Flagged, a.Recheck, a.Confidence,
			a.Revision, a.Received, a.Version, a.Marking, a.At, a.By, string(a.Reason), a.Note, a.Absent, []byte(a.Text), storedScan{&a.Scan}, a.Result, a.ExternalID)
	})
	if err != nil {
		return err
	}
	return cmp.Or(tx.addTallies(e.ID, tallies), tx.emitChanges(e.ID, changes))
}

// AnswersAt returns those of the cells that have an answer.
func (tx *Tx) AnswersAt(examID string, cells []Cell) (map[Cell]Answer, error) {
	byStudent, byQuestion := map[string][]string{}, map[string][]string{}
	for _, cell := range cells {
		byStudent[cell.StudentID] = append(byStudent[cell.StudentID], cell.QuestionID)
	}
	students := slices.Sorted(maps.Keys(byStudent))
	if len(students) < len(cells) {
		// Whole scripts mostly come from new students, and one look-up rules out all of a student's answers.
		var err error
		if students, err = allIn(tx, itself[string], `SELECT id FROM students WHERE exam_id = $1 AND id IN (?)`, students, examID); err != nil {
			return nil, err
		}
	}
	ofKnown := make(map[string][]string, len(students))
	for _, student := range students {
		ofKnown[student] = byStudent[student]
		for _, question := range byStudent[student] {
			byQuestion[question] = append(byQuestion[question], student)
		}
	}
	// Whichever way takes fewer queries.
	lists, where := byQuestion, ` WHERE a.exam_id = $1 AND a.question_id = $2 AND a.student_id IN (?)`
	if len(ofKnown) < len(byQuestion) {
		lists, where = ofKnown, ` WHERE a.exam_id = $1 AND a.student_id = $2 AND a.question_id IN (?)`
	}
	found := map[Cell]Answer{}
	for _, key := range slices.Sorted(maps.Keys(lists)) {
		answers, err := allIn(tx, (*Answer).fields, answerQuery+where, lists[key], examID, key)
		if err != nil {
			return nil, err
		}
		for _, a := range answers {
			found[a.Cell] = a
		}
	}
	return found, nil
}

// AnswersOf returns all the answers of some students, in no order.
func (tx *Tx) AnswersOf(examID string, studentIDs []string) ([]Answer, error) {
	return allIn(tx, (*Answer).fields, answerQuery+` WHERE a.exam_id = $1 AND a.student_id IN (?)`, studentIDs, examID)
}

// AnswerFilter chooses among an exam's answers. Zero fields choose all.
type AnswerFilter struct {
	StudentID, QuestionID, ExternalID, Class, Group string
	// Status is [exam.Teacher] for marked answers, and otherwise the machine's status of unmarked ones.
	Status             exam.Status
	ToReview, Unmarked bool
	// ChangedAfter is a version.
	ChangedAfter int64
	After        Cell
}

// Answers lists answers by student's id and then question's id.
func (tx *Tx) Answers(examID string, f AnswerFilter, limit int) ([]Answer, error) {
	var where conditions
	where.add("a.exam_id = ?", examID)
	where.equal("a.student_id", f.StudentID)
	where.equal("a.question_id", f.QuestionID)
	where.equal("(SELECT class"+ofStudent, f.Class)
	where.equal("a.grp", f.Group)
	switch {
	case f.Status == exam.Teacher:
		where.add("a.mark IS NOT NULL")
	case f.Status != "":
		where.add("a.mark IS NULL AND a.status = ?", string(f.Status))
	}
	if f.Unmarked {
		where.add("a.mark IS NULL")
	}
	if f.ToReview {
		where.add(toReview)
	}
	if f.ChangedAfter > 0 {
		where.add("a.version > ?", f.ChangedAfter)
	}
	if f.After != (Cell{}) {
		where.add("(a.student_id, a.question_id) > (?, ?)", f.After.StudentID, f.After.QuestionID)
	}
	order := ` ORDER BY a.student_id, a.question_id`
	if f.ExternalID != "" {
		where.add("a.external_id = ? AND a.external_id <> ''", f.ExternalID)
		order = ` ORDER BY a.student_id || '', a.question_id`
	} else if f.Group != "" || f.QuestionID != "" && (f.Status == exam.Teacher || f.ToReview) {
		// Few rows match, so keep the planner from walking the whole exam for the sake of its order.
		where.add(byReviewIndex)
		order = ` ORDER BY a.student_id || ''`
	}
	return all(tx, (*Answer).fields, answerQuery+where.sql()+order+Window{Limit: limit}.sql(), where.args...)
}

// History returns the states that an answer has left, the oldest first. They have no explanation or clocks.
func (tx *Tx) History(examID string, cell Cell) ([]Answer, error) {
	return all(tx, func(a *Answer) []any {
		return a.scanAfter(&a.Status, &a.Machine, &a.Mark, &a.Revision, millis{&a.At}, &a.By, &a.Reason, &a.Note, &a.Absent, &a.Text, storedScan{&a.Scan})
	}, `SELECT `+historyColumns+` FROM history WHERE exam_id = $1 AND student_id = $2 AND question_id = $3 ORDER BY replaced`,
		examID, cell.StudentID, cell.QuestionID)
}
