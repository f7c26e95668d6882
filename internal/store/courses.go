package store

import (
	"errors"
	"time"
)

// Course is a course's own row, as one user sees it.
type Course struct {
	ID        string    `json:"id"`
	Title     string    `json:"title"`
	Owner     string    `json:"owner"`
	Access    Access    `json:"access" enum:"view,edit,owner"`
	CreatedAt time.Time `json:"created_at"`
	SchoolID  string    `json:"-"`
	OwnerID   string    `json:"-"`
	// Clock counts changes to the course itself, and none to its exams.
	Clock int64 `json:"-"`
}

const courseQuery = `SELECT c.id, c.title, u.name, CASE WHEN c.owner_id = $1 THEN 'owner' ELSE COALESCE(s.access, '') END, c.created_at, c.school_id, c.owner_id, c.clock
	FROM courses c JOIN users u ON u.id = c.owner_id LEFT JOIN course_shares s ON s.course_id = c.id AND s.user_id = $1`

func (c *Course) fields() []any {
	return []any{&c.ID, &c.Title, &c.Owner, &c.Access, millis{&c.CreatedAt}, &c.SchoolID, &c.OwnerID, &c.Clock}
}

// Course reads a course, whether or not the user has access to it.
func (tx *Tx) Course(id, userID string) (Course, error) {
	return one(tx, (*Course).fields, courseQuery+` WHERE c.id = $2`, userID, id)
}

// CourseOf is Course for the one that an exam belongs to.
func (tx *Tx) CourseOf(examID, userID string) (Course, error) {
	return one(tx, (*Course).fields, courseQuery+` WHERE c.id = (SELECT course_id FROM course_exams WHERE exam_id = $2)`, userID, examID)
}

// CourseAdvising finds an exam's course, if the exam counts in it and either of the two has its bank's document.
func (tx *Tx) CourseAdvising(examID, courseBank, examBank string) (Course, error) {
	return one(tx, (*Course).fields, courseQuery+` JOIN course_exams m ON m.course_id = c.id JOIN exams e ON e.id = m.exam_id WHERE e.id = $2 AND `+examCounts+`
		AND (EXISTS (SELECT 1 FROM course_documents WHERE course_id = c.id AND name = $3) OR EXISTS (SELECT 1 FROM documents WHERE exam_id = e.id AND name = $4))`,
		"", examID, courseBank, examBank)
}

const examCounts = `(e.owner_id = c.owner_id OR EXISTS (SELECT 1 FROM course_shares WHERE course_id = c.id AND user_id = e.owner_id))`

// LockCourse is Course for a writer. It waits for the course's other writers, and advances its clock. Whoever needs an
// exam too must lock that first.
func (tx *Tx) LockCourse(id, userID string) (Course, error) {
	if err := tx.exec(`UPDATE courses SET clock = clock + 1 WHERE id = $1`, id); err != nil {
		return Course{}, err
	}
	return tx.Course(id, userID)
}

// Courses lists the courses that a user has access to, the newest first.
func (tx *Tx) Courses(userID string, w Window) ([]Course, error) {
	return all(tx, (*Course).fields, courseQuery+` WHERE c.id IN (SELECT id FROM courses WHERE owner_id = $1 UNION SELECT course_id FROM course_shares WHERE user_id = $1)
		ORDER BY c.created_at DESC, c.id`+w.sql(), userID)
}

// SaveCourse adds a course, or changes its title and owner.
func (tx *Tx) SaveCourse(c Course) error {
	return tx.exec(`INSERT INTO courses (id, school_id, owner_id, title, clock, created_at) VALUES `+placeholders(0, 6)+overwriting("id", "owner_id, title"),
		c.ID, c.SchoolID, c.OwnerID, c.Title, c.Clock, c.CreatedAt)
}

// DeleteCourse deletes a course with all that it holds. Its exams stay.
func (tx *Tx) DeleteCourse(id string) error {
	return tx.erase([]string{`DELETE FROM replies WHERE exam_id = $1 AND body IS NOT NULL`, `DELETE FROM courses WHERE id = $1`}, id)
}

// HandOverCourse gives a course to another owner, and leaves the former one an access, which may be none.
func (tx *Tx) HandOverCourse(c Course, toID string, kept Access) error {
	fromID := c.OwnerID
	c.OwnerID = toID
	return errors.Join(tx.SaveCourse(c), tx.SetCourseShare(c.ID, toID, ""), tx.SetCourseShare(c.ID, fromID, kept))
}

// CourseExam is an exam as its course sees it.
type CourseExam struct {
	ExamID  string `json:"exam_id"`
	Title   string `json:"title"`
	Owner   string `json:"owner"`
	HeldOn  string `json:"held_on" format:"date"`
	Counted bool   `json:"counted" doc:"False while the exam's owner has no access to the course, so that the estimates go without it."`
	Opens   bool   `json:"can_view" doc:"You may view the exam itself."`

	CreatedAt time.Time `json:"-"`
	Clock     int64     `json:"-"`
}

// CourseExams lists a course's exams as they were held.
func (tx *Tx) CourseExams(courseID, userID string) ([]CourseExam, error) {
	return all(tx, func(e *CourseExam) []any {
		return []any{&e.ExamID, &e.Title, &e.Owner, &e.HeldOn, &e.Counted, &e.Opens, millis{&e.CreatedAt}, &e.Clock}
	}, `SELECT e.id, e.title, u.name, m.held_on, `+examCounts+`,
			e.owner_id = $2 OR EXISTS (SELECT 1 FROM shares WHERE exam_id = e.id AND user_id = $2 AND access IN ('view', 'edit')), e.created_at, e.clock
		FROM course_exams m JOIN courses c ON c.id = m.course_id JOIN exams e ON e.id = m.exam_id JOIN users u ON u.id = e.owner_id
		WHERE m.course_id = $1 ORDER BY m.held_on, e.created_at, e.id`, courseID, userID)
}

// PlaceExam puts an exam into a course, and so out of any other.
func (tx *Tx) PlaceExam(courseID, examID, heldOn string) error {
	return tx.exec(`INSERT INTO course_exams (exam_id, course_id, held_on) VALUES ($1, $2, $3)`+overwriting("exam_id", "course_id, held_on"), examID, courseID, heldOn)
}

// RemoveExam takes an exam out of a course, and reports whether it was there.
func (tx *Tx) RemoveExam(courseID, examID string) (bool, error) {
	return tx.changes(`DELETE FROM course_exams WHERE course_id = $1 AND exam_id = $2`, courseID, examID)
}

// SaveCourseDocument adds or replaces something that a course holds whole.
func (tx *Tx) SaveCourseDocument(courseID, name string, document any) error {
	body, err := pack(document)
	if err != nil {
		return err
	}
	return tx.exec(`INSERT INTO course_documents (course_id, name, body) VALUES ($1, $2, $3)`+overwriting("course_id, name", "body"), courseID, name, body)
}

// CourseDocument reads what SaveCourseDocument stored, and leaves the document as it is if there is none.
func (tx *Tx) CourseDocument(courseID, name string, document any) error {
	_, err := all(tx, func(*struct{}) []any { return []any{packed{document}} }, `SELECT body FROM course_documents WHERE course_id = $1 AND name = $2`, courseID, name)
	return err
}
