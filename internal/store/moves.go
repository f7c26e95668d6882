package store

import (
	"zhubi/internal/exam"
	"zhubi/internal/lists"
)

// ofExamsJobs needs the exam's id as $1.
const ofExamsJobs = `job_id IN (SELECT id FROM jobs WHERE exam_id = $1)`

// Move gives a student another id, name or class. If the id is another student's, the two become one.
type Move struct{ From, To exam.Student }

// MoveStudent moves a student with all of their answers, which are given as they are to be stored. The two students must
// not both have an answer to one question: see [Tx.Displace].
func (tx *Tx) MoveStudent(e Exam, m Move, answers []Answer) error {
	if err := tx.moveInCourse(e.ID, m); err != nil {
		return err
	}
	if m.From.ID != m.To.ID {
		err := tx.execAll([]string{
			`INSERT INTO students (exam_id, id, name, class, position, on_roster, external_id)
				SELECT exam_id, CAST($3 AS TEXT), name, class, position, on_roster, external_id FROM students WHERE exam_id = $1 AND id = $2
				ON CONFLICT (exam_id, id) DO UPDATE SET on_roster = TRUE, position = excluded.position WHERE excluded.on_roster AND NOT students.on_roster`,
			`UPDATE students SET external_id = (SELECT external_id FROM students WHERE exam_id = $1 AND id = $2) WHERE exam_id = $1 AND id = $3 AND external_id = ''`,
			`UPDATE history SET student_id = $3 WHERE exam_id = $1 AND student_id = $2`,
			`UPDATE markings SET student_id = $3 WHERE exam_id = $1 AND student_id = $2`,
			`UPDATE ballots SET student_id = $3 WHERE exam_id = $1 AND student_id = $2`,
			movePictures,
			moveResultLink,
			`UPDATE appeals SET student_id = $3 WHERE exam_id = $1 AND student_id = $2`,
			`UPDATE aliases SET student_id = $3 WHERE exam_id = $1 AND student_id = $2`,
			`UPDATE replaced_answers SET student_id = $3 WHERE ` + ofExamsJobs + ` AND student_id = $2`,
		}, e.ID, m.From.ID, m.To.ID)
		if err == nil {
			err = tx.exec(`DELETE FROM students WHERE exam_id = $1 AND id = $2`, e.ID, m.From.ID)
		}
		if err == nil {
			err = tx.moveAnswers(e, m, answers)
		}
		if err != nil {
			return err
		}
	}
	return tx.exec(`UPDATE students SET name = $3, class = $4 WHERE exam_id = $1 AND id = $2`, e.ID, m.To.ID, m.To.Name, m.To.Class)
}

func (tx *Tx) moveAnswers(e Exam, m Move, answers []Answer) error {
	from := m.From.ID
	if err := tx.removeAnswers(e.ID, `student_id = $2`, from); err != nil {
		return err
	}
	if err := tx.Emit(e.ID, StudentMoved, EventData{StudentID: m.To.ID, FormerStudentID: from}); err != nil {
		return err
	}
	// The version stays, so nothing goes into the history.
	return tx.SaveAnswers(e, lists.Map(answers, func(a Answer) Change {
		old := a
		old.StudentID = from
		return Change{Old: &old, New: a}
	}))
}

// Displace clears the way for a merge. The loser's answer and its history become what came before the winner's history,
// and the winner counts as having arrived now, so that undoing its import cannot take the two away.
func (tx *Tx) Displace(e Exam, loser, winner Answer) error {
	const ofLoser = ` student_id = $2 AND question_id = $3`
	earliest, err := one(tx, itself[int64], `SELECT COALESCE(MIN(replaced), 0) FROM history WHERE exam_id = $1 AND student_id IN ($2, $4) AND question_id = $3`,
		e.ID, loser.StudentID, loser.QuestionID, winner.StudentID)
	if err == nil {
		err = tx.exec(`INSERT INTO history (exam_id, student_id, question_id, replaced, `+historyColumns+`)
			SELECT exam_id, student_id, question_id, CAST($4 AS BIGINT), `+historyColumns+` FROM answers WHERE exam_id = $1 AND`+ofLoser, e.ID, loser.StudentID, loser.QuestionID, e.Clock)
	}
	if err == nil {
		err = tx.exec(`UPDATE history SET replaced = replaced - $4 WHERE exam_id = $1 AND`+ofLoser, e.ID, loser.StudentID, loser.QuestionID, e.Clock+1-min(earliest, 0))
	}
	if err == nil {
		err = tx.execAll([]string{
			`DELETE FROM markings WHERE exam_id = $1 AND` + ofLoser,
			`DELETE FROM replaced_answers WHERE ` + ofExamsJobs + ` AND` + ofLoser,
		}, e.ID, loser.StudentID, loser.QuestionID)
	}
	if err == nil {
		err = tx.removeAnswers(e.ID, ofLoser, loser.StudentID, loser.QuestionID)
	}
	if err == nil {
		err = tx.displaceBallots(e.ID, loser, winner)
	}
	if err == nil {
		err = tx.updateScores(`UPDATE answers SET received = $4, version = $4 WHERE exam_id = $1 AND student_id = $2 AND question_id = $3`, e.ID, winner.StudentID, winner.QuestionID, e.Clock)
	}
	if err != nil {
		return err
	}
	var gone Tally
	gone.count(loser, -1)
	return tx.addTallies(e.ID, map[string]Tally{loser.QuestionID: gone})
}
