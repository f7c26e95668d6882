package store

import (
	"cmp"

	"zhubi/internal/exam"
	"zhubi/internal/exam/course"
	"zhubi/internal/identity"
)

// CourseRoster lists a course's roster in its order.
func (tx *Tx) CourseRoster(courseID string) ([]exam.Student, error) {
	return all(tx, func(s *exam.Student) []any { return []any{&s.ID, &s.Name, &s.Class} },
		`SELECT student_id, name, class FROM course_students WHERE course_id = $1 ORDER BY position`, courseID)
}

// SetCourseRoster replaces a course's roster with students who are distinct.
func (tx *Tx) SetCourseRoster(courseID string, students []exam.Student) error {
	if err := tx.exec(`DELETE FROM course_students WHERE course_id = $1`, courseID); err != nil {
		return err
	}
	position := 0
	return insert(tx, `INSERT INTO course_students (course_id, student_id, name, class, position) VALUES (?)`, students,
		func(s exam.Student) []any { position++; return []any{courseID, s.ID, s.Name, s.Class, position} })
}

// CourseResults lists what has been done of a course's bank.
func (tx *Tx) CourseResults(courseID string) ([]course.Result, error) {
	return all(tx, func(r *course.Result) []any { return []any{&r.StudentID, &r.ItemID, &r.Score} },
		`SELECT student_id, item_id, score FROM course_results WHERE course_id = $1 ORDER BY student_id, item_id`, courseID)
}

// CountCourseResults counts what CourseResults lists.
func (tx *Tx) CountCourseResults(courseID string) (int, error) {
	return one(tx, itself[int], `SELECT COUNT(*) FROM course_results WHERE course_id = $1`, courseID)
}

// AddCourseResults adds or replaces results, which must be distinct. One without a score keeps any that is stored.
func (tx *Tx) AddCourseResults(courseID string, results []course.Result) error {
	return insert(tx, `INSERT INTO course_results (course_id, student_id, item_id, score) VALUES (?)
		ON CONFLICT (course_id, student_id, item_id) DO UPDATE SET score = COALESCE(excluded.score, course_results.score)`, results,
		func(r course.Result) []any { return []any{courseID, r.StudentID, r.ItemID, r.Score} })
}

// DeleteCourseResult reports whether there was such a result.
func (tx *Tx) DeleteCourseResult(courseID, studentID, itemID string) (bool, error) {
	return tx.changes(`DELETE FROM course_results WHERE course_id = $1 AND student_id = $2 AND item_id = $3`, courseID, studentID, itemID)
}

// DeleteCourseResults deletes all that has been done of a course's bank.
func (tx *Tx) DeleteCourseResults(courseID string) error {
	return tx.erase([]string{`DELETE FROM course_results WHERE course_id = $1`}, courseID)
}

// DeleteCourseStudent deletes a student's place on the roster and their results, and reports whether they had either.
func (tx *Tx) DeleteCourseStudent(courseID, studentID string) (bool, error) {
	if err := tx.gatherSpellings(courseID, studentID); err != nil {
		return false, err
	}
	listed, err := tx.changes(`DELETE FROM course_students WHERE course_id = $1 AND student_id = $2`, courseID, studentID)
	practised, resultsErr := tx.changes(`DELETE FROM course_results WHERE course_id = $1 AND student_id = $2`, courseID, studentID)
	return listed || practised, cmp.Or(err, resultsErr, tx.DeleteReplies(courseID), tx.Erasing())
}

// answeredInExam needs a row of course_exams as m, and the student's id as $2.
const answeredInExam = `(EXISTS (SELECT 1 FROM answers a WHERE a.exam_id = m.exam_id AND a.student_id = $2) OR
	EXISTS (SELECT 1 FROM quizzes q JOIN quiz_attempts t ON t.quiz_id = q.id WHERE q.exam_id = m.exam_id AND t.student_id = $2))`

// courseKnowingOnly locks an exam's course and returns its id, unless there is none or the student has answered in
// another of its exams or quizzes. While they have, what one exam does to them leaves the course's own rows alone.
func (tx *Tx) courseKnowingOnly(examID, studentID string) (string, error) {
	found, err := all(tx, itself[string], `UPDATE courses SET clock = clock + 1 WHERE id = (SELECT course_id FROM course_exams WHERE exam_id = $1)
		AND NOT EXISTS (SELECT 1 FROM course_exams m WHERE m.course_id = courses.id AND m.exam_id <> $1 AND `+answeredInExam+`)
		RETURNING id`, examID, studentID)
	return cmp.Or(found...), err
}

// deleteFromCourse follows the deletion of a student from an exam.
func (tx *Tx) deleteFromCourse(examID, studentID string) error {
	courseID, err := tx.courseKnowingOnly(examID, studentID)
	if courseID != "" {
		_, err = tx.DeleteCourseStudent(courseID, studentID)
	}
	return err
}

// moveInCourse follows a move within an exam. Where two students become one, the one who remains keeps their own rows.
func (tx *Tx) moveInCourse(examID string, m Move) error {
	courseID, err := tx.courseKnowingOnly(examID, m.From.ID)
	if courseID == "" {
		return err
	}
	if m.From.ID != m.To.ID {
		if err := tx.gatherSpellings(courseID, m.From.ID); err != nil {
			return err
		}
	}
	err = tx.exec(`UPDATE course_students SET name = COALESCE(NULLIF($3, ''), name), class = COALESCE(NULLIF($4, ''), class) WHERE course_id = $1 AND student_id = $2`,
		courseID, m.From.ID, m.To.Name, m.To.Class)
	if err != nil || m.From.ID == m.To.ID {
		return err
	}
	return tx.renameInCourse(courseID, m.From.ID, m.To.ID)
}

// gatherSpellings brings under a student's id the rows that the course takes for theirs, such as those of 7 for 007.
// A spelling stays apart while someone has answered under it, or the roster lists both.
func (tx *Tx) gatherSpellings(courseID, studentID string) error {
	ids, err := all(tx, itself[string], `SELECT student_id FROM course_students WHERE course_id = $1 UNION SELECT student_id FROM course_results WHERE course_id = $1`, courseID)
	for _, id := range ids {
		if err != nil || id == studentID || !identity.SameNumber(id, studentID) {
			continue
		}
		var apart bool
		apart, err = one(tx, itself[bool], `SELECT EXISTS (SELECT 1 FROM course_exams m WHERE m.course_id = $1 AND `+answeredInExam+`)
			OR (SELECT COUNT(*) FROM course_students WHERE course_id = $1 AND student_id IN ($2, $3)) = 2`, courseID, id, studentID)
		if err == nil && !apart {
			err = tx.renameInCourse(courseID, id, studentID)
		}
	}
	return err
}

func (tx *Tx) renameInCourse(courseID, from, to string) error {
	return tx.execAll([]string{
		`DELETE FROM course_students WHERE course_id = $1 AND student_id = $2 AND EXISTS (SELECT 1 FROM course_students WHERE course_id = $1 AND student_id = $3)`,
		`UPDATE course_students SET student_id = $3 WHERE course_id = $1 AND student_id = $2`,
		`DELETE FROM course_results WHERE course_id = $1 AND student_id = $2 AND item_id IN (SELECT item_id FROM course_results WHERE course_id = $1 AND student_id = $3)`,
		`UPDATE course_results SET student_id = $3 WHERE course_id = $1 AND student_id = $2`,
	}, courseID, from, to)
}
