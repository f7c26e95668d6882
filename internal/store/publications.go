package store

import "time"

// Publication is the terms on which an exam is given back.
type Publication struct {
	ShowReferences bool      `json:"show_references"`
	AppealsUntil   time.Time `json:"appeals_until,omitzero" required:"false" doc:"Absent if no appeals are taken."`
	ExpiresAt      time.Time `json:"expires_at" doc:"When every link stops working."`
	PublishedAt    time.Time `json:"published_at"`
	PublishedBy    string    `json:"published_by"`
}

const publicationColumns = `show_references, appeals_until, expires_at, published_at, published_by`

// Publication returns [ErrNotFound] for an exam that is not published.
func (tx *Tx) Publication(examID string) (Publication, error) {
	return one(tx, func(p *Publication) []any {
		return []any{&p.ShowReferences, millis{&p.AppealsUntil}, millis{&p.ExpiresAt}, millis{&p.PublishedAt}, &p.PublishedBy}
	}, `SELECT `+publicationColumns+` FROM publications WHERE exam_id = $1`, examID)
}

// IsPublished reports whether an exam's results have been given back.
func (tx *Tx) IsPublished(examID string) (bool, error) {
	return one(tx, itself[bool], `SELECT EXISTS (SELECT 1 FROM publications WHERE exam_id = $1)`, examID)
}

// SavePublication publishes an exam, or changes the terms, and tells the feed if they are new.
func (tx *Tx) SavePublication(examID string, p Publication, by string) error {
	changed, err := tx.changes(`INSERT INTO publications (exam_id, `+publicationColumns+`) VALUES `+placeholders(0, 6)+overwriting("exam_id", publicationColumns)+`
		WHERE publications.show_references <> excluded.show_references OR publications.appeals_until <> excluded.appeals_until OR publications.expires_at <> excluded.expires_at`,
		examID, p.ShowReferences, p.AppealsUntil, p.ExpiresAt, p.PublishedAt, p.PublishedBy)
	if !changed {
		return err
	}
	return tx.Emit(examID, ExamPublished, EventData{Publication: &p, By: by})
}

// DeletePublication deletes the links too, and reports whether the exam was published.
func (tx *Tx) DeletePublication(examID, by string) (bool, error) {
	found, err := tx.changes(`DELETE FROM publications WHERE exam_id = $1`, examID)
	if !found {
		return false, err
	}
	return true, tx.Emit(examID, ExamWithdrawn, EventData{By: by})
}

// ResultLink is one student's way to their results.
type ResultLink struct {
	ExamID, StudentID, Hash string
	OpenedAt                time.Time
}

const resultLinkQuery = `SELECT exam_id, student_id, hash, opened_at FROM result_links`

func (l *ResultLink) fields() []any {
	return []any{&l.ExamID, &l.StudentID, &l.Hash, millis{&l.OpenedAt}}
}

// SaveResultLinks ends any earlier links of the same students.
func (tx *Tx) SaveResultLinks(links []ResultLink) error {
	return insert(tx, `INSERT INTO result_links (exam_id, student_id, hash, opened_at) VALUES (?)`+overwriting("exam_id, student_id", "hash, opened_at"),
		links, func(l ResultLink) []any { return []any{l.ExamID, l.StudentID, l.Hash, l.OpenedAt} })
}

// ResultLink finds a link of any exam.
func (tx *Tx) ResultLink(hash string) (ResultLink, error) {
	return one(tx, (*ResultLink).fields, resultLinkQuery+` WHERE hash = $1`, hash)
}

// ResultLinks returns an exam's links by student.
func (tx *Tx) ResultLinks(examID string) (map[string]ResultLink, error) {
	links, err := all(tx, (*ResultLink).fields, resultLinkQuery+` WHERE exam_id = $1`, examID)
	byStudent := make(map[string]ResultLink, len(links))
	for _, link := range links {
		byStudent[link.StudentID] = link
	}
	return byStudent, err
}

// NoteOpened keeps the first time that a link was opened.
func (tx *Tx) NoteOpened(hash string, at time.Time) error {
	return tx.exec(`UPDATE result_links SET opened_at = $2 WHERE hash = $1 AND opened_at = 0`, hash, at)
}

// DeleteResultLink reports whether the student had a link.
func (tx *Tx) DeleteResultLink(examID, studentID string) (bool, error) {
	return tx.changes(`DELETE FROM result_links WHERE exam_id = $1 AND student_id = $2`, examID, studentID)
}

// moveResultLink is for [Tx.MoveStudent]. An heir who has a link keeps that one, and the other goes with the former student.
const moveResultLink = `UPDATE result_links SET student_id = $3 WHERE exam_id = $1 AND student_id = $2
	AND NOT EXISTS (SELECT 1 FROM result_links WHERE exam_id = $1 AND student_id = $3)`
