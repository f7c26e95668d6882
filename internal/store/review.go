package store

import (
	"hash/crc32"
	"maps"
	"slices"

	"zhubi/grader"
	"zhubi/internal/exam"
)

// Tally counts answers.
type Tally struct {
	Answers  int `json:"answers"`
	Absent   int `json:"absent" doc:"Those of the answers that are unmarked absences."`
	Marked   int `json:"marked" doc:"Answers that a teacher has marked."`
	ToReview int `json:"to_review" doc:"Unmarked answers that need a person, the unscored ones included."`
	Unscored int `json:"unscored"`
	// MarkHashes is the sum of [MarkHash] over the marks, which tells whether a paper has learnt from just these.
	MarkHashes int64 `json:"-"`
}

// HandedIn counts the answers without the absences, and Unmarked those of them that no teacher has marked.
func (t Tally) HandedIn() int { return t.Answers - t.Absent }
func (t Tally) Unmarked() int { return t.HandedIn() - t.Marked }

// MarkHash tells one mark from another.
func MarkHash(m grader.Mark) int64 {
	text := m.ID + "\x00" + m.Text + "\x00" + exam.FormatMarks(m.Score)
	for _, tick := range m.Ticks {
		text += "\x00" + exam.FormatMarks(tick.Earned)
	}
	return int64(crc32.ChecksumIEEE([]byte(text)))
}

func (a Answer) markHash() int64 {
	if a.Mark == nil {
		return 0
	}
	return MarkHash(grader.Mark{ID: a.StudentID, Text: a.Text, Score: *a.Mark, Ticks: a.Ticks})
}

// Plus adds two tallies.
func (t Tally) Plus(u Tally) Tally {
	return Tally{t.Answers + u.Answers, t.Absent + u.Absent, t.Marked + u.Marked, t.ToReview + u.ToReview, t.Unscored + u.Unscored, t.MarkHashes + u.MarkHashes}
}

func (t *Tally) count(a Answer, sign int) {
	t.Answers += sign
	t.MarkHashes += int64(sign) * a.markHash()
	if a.Mark != nil {
		t.Marked += sign
	} else if a.Status == exam.Unscored {
		t.Unscored += sign
	} else if a.Status == exam.Absent {
		t.Absent += sign
	}
	if a.ToReview() {
		t.ToReview += sign
	}
}

// Tallies returns the counts of each question that has answers. They are kept as answers are written, so this is quick.
func (tx *Tx) Tallies(examID string) (map[string]Tally, error) {
	type row struct {
		question string
		Tally
	}
	rows, err := all(tx, func(r *row) []any {
		return []any{&r.question, &r.Answers, &r.Absent, &r.Marked, &r.ToReview, &r.Unscored, &r.MarkHashes}
	},
		`SELECT question_id, answers, absent, marked, to_review, unscored, mark_hashes FROM tallies WHERE exam_id = $1`, examID)
	tallies := make(map[string]Tally, len(rows))
	for _, r := range rows {
		tallies[r.question] = r.Tally
	}
	return tallies, err
}

const insertTallies = `INSERT INTO tallies (exam_id, question_id, answers, absent, marked, to_review, unscored, mark_hashes) `

func (tx *Tx) addTallies(examID string, tallies map[string]Tally) error {
	return insert(tx, insertTallies+`VALUES (?) ON CONFLICT (exam_id, question_id) DO UPDATE SET answers = tallies.answers + excluded.answers, absent = tallies.absent + excluded.absent,
		marked = tallies.marked + excluded.marked, to_review = tallies.to_review + excluded.to_review, unscored = tallies.unscored + excluded.unscored,
		mark_hashes = tallies.mark_hashes + excluded.mark_hashes`,
		slices.Sorted(maps.Keys(tallies)), func(question string) []any {
			t := tallies[question]
			return []any{examID, question, t.Answers, t.Absent, t.Marked, t.ToReview, t.Unscored, t.MarkHashes}
		})
}

func (tx *Tx) recount(examID string) error {
	return tx.execAll([]string{
		`DELETE FROM tallies WHERE exam_id = $1`,
		insertTallies + `SELECT exam_id, question_id, COUNT(*), COUNT(*) FILTER (WHERE mark IS NULL AND status = 'absent'), COUNT(mark), COUNT(*) FILTER (WHERE ` + toReview + `),
			COUNT(*) FILTER (WHERE mark IS NULL AND status = 'unscored'), SUM(mark_hash) FROM answers a WHERE exam_id = $1 GROUP BY exam_id, question_id`,
	}, examID)
}

// AbsentGroup holds those who did not sit a question.
const AbsentGroup = string(exam.Absent)

// Group sums up near-identical answers to one question.
type Group struct {
	Name     string `json:"group"`
	Size     int    `json:"size"`
	Marked   int    `json:"marked"`
	ToReview int    `json:"to_review"`
	// Conflicting is set when members have different marks.
	Conflicting bool  `json:"conflicting"`
	Version     int64 `json:"version" doc:"Give this when marking the group: answers that changed later are left alone."`
}

// GivenMark is a mark with who gave it.
type GivenMark struct {
	Score   float64 `json:"score"`
	Teacher string  `json:"teacher"`
}

// MarkCount is how many of a group's members have one mark from one teacher.
type MarkCount struct {
	GivenMark
	Count int `json:"count"`
}

// Show chooses among a question's groups.
type Show string

// The choices.
const (
	ShowUnmarked Show = "unmarked"
	ShowFlagged  Show = "flagged"
	ShowMarked   Show = "marked"
	ShowAll      Show = "all"
)

const (
	countToReview = `COUNT(*) FILTER (WHERE ` + toReview + `)`
	groupQuery    = `SELECT grp, COUNT(*), COUNT(mark), ` + countToReview + `, COALESCE(MIN(mark) <> MAX(mark), FALSE), MAX(version)
		FROM answers a WHERE exam_id = $1 AND question_id = $2 AND ` + byReviewIndex + ` GROUP BY grp`
)

func (g *Group) fields() []any {
	return []any{&g.Name, &g.Size, &g.Marked, &g.ToReview, &g.Conflicting, &g.Version}
}

// Groups lists a question's groups from its index alone: those to review, then the least confident and the largest.
// Marked groups are listed the latest first. For [ShowFlagged] it lists every group that has an unmarked answer, since
// marks may have cast doubt on more than are stored as flagged.
func (tx *Tx) Groups(examID, questionID string, show Show) ([]Group, error) {
	having, order := "", countToReview+` = 0, COUNT(mark) = COUNT(*), MIN(confidence), COUNT(*) DESC, grp`
	switch show {
	case ShowUnmarked:
		having = ` HAVING COUNT(mark) < COUNT(*) AND grp <> '` + AbsentGroup + `'`
	case ShowFlagged:
		having = ` HAVING COUNT(mark) < COUNT(*)`
	case ShowMarked:
		having, order = ` HAVING COUNT(mark) > 0`, `MAX(version) DESC, grp`
	}
	return all(tx, (*Group).fields, groupQuery+having+` ORDER BY `+order, examID, questionID)
}

// Group sums up one group.
func (tx *Tx) Group(examID, questionID, name string) (Group, error) {
	return one(tx, (*Group).fields, groupQuery+` HAVING grp = $3`, examID, questionID, name)
}

// MarkCounts lists the marks in a group, from the lowest.
func (tx *Tx) MarkCounts(examID, questionID, group string) ([]MarkCount, error) {
	return all(tx, func(m *MarkCount) []any { return []any{&m.Score, &m.Teacher, &m.Count} },
		`SELECT mark, teacher, COUNT(*) FROM (SELECT mark, `+teacher+` AS teacher FROM answers a
		WHERE exam_id = $1 AND question_id = $2 AND grp = $3 AND mark IS NOT NULL AND `+byReviewIndex+`) marked GROUP BY mark, teacher ORDER BY mark, teacher`,
		examID, questionID, group)
}

// Pile is the unmarked answers in a group, as the neediest of them.
type Pile struct {
	Group, Text string
	Count       int
	Machine     *float64
	Recheck     bool
}

const neediest = `a.recheck DESC, a.confidence`

// Piles lists a question's unmarked answers by group, absences apart. Names are hashes, so any stretch is a fair sample.
func (tx *Tx) Piles(examID, questionID string) ([]Pile, error) {
	return all(tx, func(p *Pile) []any { return []any{&p.Group, &p.Text, &p.Count, &p.Machine, &p.Recheck} },
		`SELECT grp, answer, size, machine, recheck FROM (SELECT grp, answer, machine, recheck, COUNT(*) OVER (PARTITION BY grp) AS size,
			ROW_NUMBER() OVER (PARTITION BY grp ORDER BY `+neediest+`, a.student_id) AS place
		FROM answers a WHERE exam_id = $1 AND question_id = $2 AND mark IS NULL AND grp <> '`+AbsentGroup+`' AND `+byReviewIndex+`) unmarked
		WHERE place = 1 ORDER BY grp`, examID, questionID)
}

// QuestionVersion returns numbers that change with a question's answers, marks and automatic scores.
func (tx *Tx) QuestionVersion(examID, questionID string) ([4]float64, error) {
	return one(tx, func(v *[4]float64) []any { return []any{&v[0], &v[1], &v[2], &v[3]} },
		`SELECT COUNT(*), COALESCE(MAX(version), 0), COALESCE(SUM(ROUND(100 * confidence)), 0), COALESCE(SUM(ROUND(100 * machine)), 0)
		FROM answers WHERE exam_id = $1 AND question_id = $2 AND `+byReviewIndex, examID, questionID)
}

// Member returns the answer that stands for a group: a marked one if marked is set, and otherwise the neediest.
func (tx *Tx) Member(examID, questionID, group string, marked bool) (Answer, error) {
	order := `a.mark IS NOT NULL, ` + neediest
	if marked {
		order = `a.mark IS NULL, a.version DESC`
	}
	return one(tx, (*Answer).fields, answerQuery+` WHERE a.exam_id = $1 AND a.question_id = $2 AND a.grp = $3 AND `+byReviewIndex+` ORDER BY `+order+`, a.student_id LIMIT 1`,
		examID, questionID, group)
}

// HighestMark returns the highest mark given on a question, or 0. With onlyTotals, marks by point do not count.
func (tx *Tx) HighestMark(examID, questionID string, onlyTotals bool) (float64, error) {
	return one(tx, itself[float64], `SELECT COALESCE(MAX(mark), 0) FROM answers WHERE exam_id = $1 AND question_id = $2 AND mark IS NOT NULL AND (`+isTotal+` OR NOT $3) AND `+byReviewIndex,
		examID, questionID, onlyTotals)
}

// Point is an answer's score at one time.
type Point struct {
	Cell
	Score *float64
}

// Draw returns a random sample of the automatic scores that nobody was asked to review, certain ones last.
func (tx *Tx) Draw(examID string, n int) ([]Point, error) {
	return all(tx, func(p *Point) []any { return []any{&p.StudentID, &p.QuestionID, &p.Score} },
		`SELECT student_id, question_id, machine FROM answers WHERE exam_id = $1 AND status = 'auto' AND mark IS NULL AND NOT flagged AND NOT recheck
		ORDER BY confidence = 1, random()`+Window{Limit: n}.sql(), examID)
}

// Undo is what one act of marking replaced on one answer.
type Undo struct {
	Cell
	Marking int64
	Mark    *float64
	MarkDetail
	Recheck        bool
	EarlierMarking int64
}

// AddMarking records what the act of marking at the exam's present clock replaced.
func (tx *Tx) AddMarking(e Exam, userID string, changes []Change) error {
	return insert(tx, `INSERT INTO markings (exam_id, user_id, marking, student_id, question_id, earlier_mark, earlier_recheck, earlier_marking, `+detailColumns+`) VALUES (?)`,
		changes, func(c Change) []any {
			return c.Old.valuesAfter(e.ID, userID, e.Clock, c.Old.StudentID, c.Old.QuestionID, c.Old.Mark, c.Old.Recheck, c.Old.Marking)
		})
}

// LatestMarking names a user's latest act of marking, or is 0.
func (tx *Tx) LatestMarking(examID, userID string) (int64, error) {
	return one(tx, itself[int64], `SELECT COALESCE(MAX(marking), 0) FROM markings WHERE exam_id = $1 AND user_id = $2`, examID, userID)
}

// TakeMarking removes and returns one of a user's acts of marking, or the latest if marking is 0.
func (tx *Tx) TakeMarking(examID, userID string, marking int64) ([]Undo, error) {
	if marking == 0 {
		var err error
		if marking, err = tx.LatestMarking(examID, userID); err != nil {
			return nil, err
		}
	}
	return all(tx, func(u *Undo) []any {
		return u.scanAfter(&u.StudentID, &u.QuestionID, &u.Marking, &u.Mark, &u.Recheck, &u.EarlierMarking)
	},
		`DELETE FROM markings WHERE exam_id = $1 AND user_id = $2 AND marking = $3
		RETURNING student_id, question_id, marking, earlier_mark, earlier_recheck, earlier_marking, `+detailColumns, examID, userID, marking)
}
