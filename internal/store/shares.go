package store

// Share is one user's access to another's exam or course.
type Share struct {
	User   string `json:"user"`
	Access Access `json:"access"`
}

// shareTable is where the shares of one kind of thing are kept, with the column that names the thing.
type shareTable struct{ name, column string }

var (
	examShares   = shareTable{"shares", "exam_id"}
	courseShares = shareTable{"course_shares", "course_id"}
)

func (t shareTable) list(tx *Tx, id string, w Window) ([]Share, error) {
	return all(tx, func(s *Share) []any { return []any{&s.User, &s.Access} },
		`SELECT u.name, s.access FROM `+t.name+` s JOIN users u ON u.id = s.user_id WHERE s.`+t.column+` = $1 ORDER BY u.folded_name`+w.sql(), id)
}

func (t shareTable) set(tx *Tx, id, userID string, access Access) error {
	if access == "" {
		return tx.exec(`DELETE FROM `+t.name+` WHERE `+t.column+` = $1 AND user_id = $2`, id, userID)
	}
	key := t.column + ", user_id"
	return tx.exec(`INSERT INTO `+t.name+` (`+key+`, access) VALUES ($1, $2, $3)`+overwriting(key, "access"), id, userID, access)
}

// Shares lists those with whom an exam is shared.
func (tx *Tx) Shares(examID string, w Window) ([]Share, error) { return examShares.list(tx, examID, w) }

// SetShare gives access to an exam, or takes it away if access is empty.
func (tx *Tx) SetShare(examID, userID string, access Access) error {
	return tx.changeAudience(examID, func() error { return examShares.set(tx, examID, userID, access) })
}

// CourseShares lists those with whom a course is shared.
func (tx *Tx) CourseShares(courseID string, w Window) ([]Share, error) {
	return courseShares.list(tx, courseID, w)
}

// SetCourseShare is [Tx.SetShare] for a course.
func (tx *Tx) SetCourseShare(courseID, userID string, access Access) error {
	return courseShares.set(tx, courseID, userID, access)
}
