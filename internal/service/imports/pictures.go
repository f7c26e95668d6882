package imports

import (
	"slices"

	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/picture"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// stepBytes is how many bytes of pictures end a step of an import.
const stepBytes = 4 << 20

// withPictures loads the pictures of an import's answers from a place on, and returns as many answers as a step takes.
func withPictures(tx *store.Tx, jobID string, from int, answers []exam.Answer) ([]exam.Answer, error) {
	size := 0
	for i, answer := range answers {
		for page := range answer.Pictures {
			data, err := tx.ChunkPicture(jobID, from+i, page)
			if err != nil {
				return nil, err
			}
			answer.Pictures[page].Data, size = data, size+len(data)
		}
		if size >= stepBytes {
			return answers[:i+1], nil
		}
	}
	return answers, nil
}

// submissionsOf is [submissionOf] for some of a file's answers.
func submissionsOf(tx *store.Tx, examID string, answers []exam.Answer, source jobs.Source) ([]grading.Submission, error) {
	var stored map[store.Cell]store.Answer
	hasPictures, err := tx.HasPictures(examID)
	if err == nil && (hasPictures || source.PicturesOnly) {
		stored, err = tx.AnswersAt(examID, lists.Map(answers, scores.CellOf))
	}
	return lists.Map(answers, func(a exam.Answer) grading.Submission { return submissionOf(a, stored[scores.CellOf(a)], source) }), err
}

// submissionOf completes a file's answer from the stored one, so that typed text and pictures can come in separate files,
// in either order, and neither file blanks what the other brought.
func submissionOf(a exam.Answer, old store.Answer, source jobs.Source) grading.Submission {
	sub := grading.Submission{Answer: a, MarkOnly: !a.Absent && slices.Contains(source.MarksOnly, a.QuestionID)}
	if source.PicturesOnly {
		sub.Text = picture.Beside(old.Typed())
	}
	if len(a.Pictures) == 0 && !old.Scan.IsZero() {
		if sub.Scan = picture.NewScan(sub.Text, old.Scan.Attachments); sub.MarkOnly || repeatsText(a, old) {
			sub.Scan = old.Scan
		}
		sub.Text, sub.Absent = sub.Scan.Text(), false
	}
	return sub
}

// repeatsText reports whether an answer says nothing of pictures, and has the text that a stored one with pictures was
// sent with, or is exported with.
func repeatsText(a exam.Answer, old store.Answer) bool {
	return a.Pictures == nil && !a.Absent && !old.Scan.IsZero() && (scores.SameText(a.Text, old.Typed()) || scores.SameText(a.Text, old.Text))
}

// markedOnPaper reports whether pictures have come for an answer that had marks but no text, which were given on the paper itself.
func markedOnPaper(old, next store.Answer) bool {
	return old.Text == "" && old.Mark != nil && *old.Mark > 0 && !next.Scan.IsZero() && next.Scan.Typed == ""
}

func savePictures(tx *store.Tx, examID string, received int64, answers []*grading.Submission) error {
	for _, sub := range answers {
		for i, file := range sub.Files {
			if err := tx.AddAttachment(examID, sub.Student.ID, file.ID, received, sub.Pictures[i].Data); err != nil {
				return err
			}
		}
	}
	return nil
}
