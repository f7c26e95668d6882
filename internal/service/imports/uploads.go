package imports

import (
	"bytes"
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"zhubi/internal/exam"
	"zhubi/internal/identity"
	"zhubi/internal/lists"
	"zhubi/internal/problem"
	"zhubi/internal/service/access"
	"zhubi/internal/service/files"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/jobs"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/papers"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/service/students"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/answersheet"
	"zhubi/internal/sheet/picturezip"
	"zhubi/internal/store"
)

// keptUploads is how many of an exam's files may wait to be imported.
const keptUploads = 10

func uploadName(id string) string { return "upload/" + id }

func uploadOf(tx *store.Tx, examID, id string) (files.File, error) {
	upload, err := tx.Upload(examID, uploadName(id))
	if err != nil {
		return files.File{}, noUpload.IfMissing(err)
	}
	data, err := upload.Whole()
	return files.File{Name: upload.FileName, Data: data}, err
}

// Upload keeps an answer sheet, or a ZIP of pictures, for [limits.Retention], and returns its id for [Service.PreviewUpload] and [Service.StartImport].
func (s *Service) Upload(ctx context.Context, a access.Actor, examID string, file files.Stream) (string, error) {
	release, err := s.files.Admit(ctx, a, examID, files.File{Name: file.Name})
	if err != nil {
		return "", err
	}
	defer release()
	return access.WriteExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e *store.Exam) (string, error) {
		id := ids.New()
		if err := cmp.Or(limits.CheckFileSize(file.Content.Size()), tx.TrimUploads(e.ID, keptUploads-1)); err != nil {
			return "", err
		}
		return id, tx.SaveUpload(e.ID, uploadName(id), file.Name, file.Content, s.db.Now().Add(limits.Retention))
	})
}

// ImportOptions correct what would be worked out from the sheet.
type ImportOptions struct {
	Sheet   string              `json:"sheet,omitempty" doc:"The name of the workbook's sheet."`
	Columns map[string]string   `json:"columns,omitempty" doc:"From a header or column letter to a question's id, the id and :score for its marks, or one of ignore, student_id, name, class, question_id, answer and teacher_score."`
	Attempt answersheet.Attempt `json:"attempt,omitempty" enum:"first,last" doc:"Which of a student's repeated rows counts. By default a repeat is refused."`
	Class   string              `json:"class,omitempty" doc:"The class of the rows that name none."`
	identity.Decisions
}

// Column is the reading of one column of a sheet.
type Column struct {
	Letter     string           `json:"letter"`
	Header     string           `json:"header"`
	Role       answersheet.Role `json:"role"`
	QuestionID string           `json:"question_id,omitempty"`
	Part       int              `json:"part,omitempty" doc:"The part of the question that the column feeds, from 1."`
	Blank      int              `json:"blank,omitempty" doc:"The blank of that part, or of the question, from 1."`
	Samples    []string         `json:"samples"`
}

// Preview says what importing a sheet would do.
type Preview struct {
	UploadID string              `json:"upload_id"`
	File     string              `json:"file"`
	Sheet    string              `json:"sheet,omitempty"`
	Columns  []Column            `json:"columns"`
	Files    []picturezip.Placed `json:"files,omitempty" doc:"For a ZIP: the answer that each picture is taken for."`
	Archive  bool                `json:"archive,omitempty" doc:"The file is a ZIP of pictures, which has no columns."`
	// Problem keeps the sheet from being imported with these options. The counts are then zero.
	Problem     *refusal.Notice  `json:"problem,omitempty"`
	Warnings    []refusal.Notice `json:"warnings"`
	Students    int              `json:"students"`
	NewStudents int              `json:"new_students"`
	// The rows in doubt, and those that are skipped, are left out of the counts below.
	students.Doubts
	Answers   int `json:"answers"`
	Absences  int `json:"absences,omitempty" doc:"Those of the answers that say the student did not sit the question."`
	Marks     int `json:"marks" doc:"Answers that come with a teacher's score."`
	Pictures  int `json:"pictures,omitempty"`
	New       int `json:"new"`
	Unchanged int `json:"unchanged"`
	Replaced  int `json:"replaced"`
	LostMarks int `json:"lost_marks" doc:"Marked answers whose text would change."`
	// Both are empty without a roster.
	Absent      []store.Student `json:"absent" doc:"Those on the roster who would still have sat nothing."`
	NotOnRoster []store.Student `json:"not_on_roster"`
}

// HandedIn counts the answers without the absences.
func (p Preview) HandedIn() int { return p.Answers - p.Absences }

// sheetReading is a sheet, read as far as it could be.
type sheetReading struct {
	file    *store.Upload
	pinned  *papers.Paper
	table   sheet.Table
	mapping answersheet.Mapping
	// archive is set, and the table empty, for a ZIP of pictures.
	archive *picturezip.Reading
	answers []exam.Answer
	// rows are the distinct students of the answers.
	rows     []exam.Student
	warnings []problem.Problem
	problem  error
}

func (s *Service) readUpload(ctx context.Context, a access.Actor, examID, uploadID string, options ImportOptions) (sheetReading, error) {
	var data []byte
	r, err := access.ReadExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e store.Exam) (r sheetReading, err error) {
		if r.pinned, err = s.papers.Get(tx, e.PinnedID); err != nil {
			return r, err
		}
		switch r.file, err = tx.Upload(e.ID, uploadName(uploadID)); {
		case err != nil:
			return r, noUpload.IfMissing(err)
		case picturezip.Is(r.file.FileName, r.file, r.file.Size):
			err = r.readArchive(tx, e.ID)
		default:
			data, err = r.file.Whole()
		}
		return r, cmp.Or(err, r.file.Err())
	})
	if err != nil {
		return r, err
	}
	if !slices.Contains([]answersheet.Attempt{answersheet.OnlyAttempt, answersheet.FirstAttempt, answersheet.LastAttempt}, options.Attempt) {
		return r, refusal.BadChoice.With("attempt", "first, last")
	}
	if err := limits.CheckName("class", options.Class, false); err != nil {
		return r, err
	}
	questions := lists.Map(r.pinned.Questions, grading.Question.Exam)
	if len(questions) == 0 {
		r.problem = noQuestions.With()
		return r, nil
	}
	if r.archive == nil {
		r.readSheet(data, questions, options)
	}
	var roll exam.Roll
	for i := range r.answers {
		student := &r.answers[i].Student
		student.Class = cmp.Or(student.Class, strings.TrimSpace(options.Class))
		roll.Add(*student)
	}
	r.rows = roll.Students
	return r, nil
}

func (r *sheetReading) readArchive(tx *store.Tx, examID string) error {
	known, err := tx.Students(examID, store.StudentFilter{}, math.MaxInt32)
	if err != nil {
		return err
	}
	r.archive = &picturezip.Reading{}
	if len(r.pinned.Questions) > 0 {
		*r.archive, r.problem = picturezip.Read(r.file.FileName, r.file, r.file.Size, lists.Map(r.pinned.Questions, grading.Question.Exam), lists.Map(known, store.Student.Student))
	}
	r.answers, r.warnings = r.archive.Answers, r.archive.Warnings
	return nil
}

func (r *sheetReading) readSheet(data []byte, questions []exam.Question, options ImportOptions) {
	r.table, r.problem = answersheet.ReadTable(r.file.FileName, bytes.NewReader(data), questions, answersheet.Options{Sheet: options.Sheet, Columns: options.Columns, Attempt: options.Attempt})
	if r.problem == nil {
		r.mapping, r.problem = answersheet.DetectMapping(r.table, questions, options.Columns)
	}
	if r.problem == nil {
		r.answers, r.warnings, r.problem = r.mapping.Read(r.table, questions, options.Attempt)
	}
}

func (r sheetReading) source() jobs.Source {
	return jobs.Source{MarksOnly: r.mapping.MarksOnly(), PicturesOnly: r.archive != nil}
}

// PreviewUpload reads a sheet and stores nothing. Call it again with options until the preview is right.
func (s *Service) PreviewUpload(ctx context.Context, a access.Actor, examID, uploadID string, options ImportOptions) (Preview, error) {
	release, err := s.files.Admit(ctx, a, examID, files.File{})
	if err != nil {
		return Preview{}, err
	}
	defer release()
	r, err := s.readUpload(ctx, a, examID, uploadID, options)
	if err != nil {
		return Preview{}, err
	}
	p := Preview{UploadID: uploadID, File: r.file.FileName, Sheet: r.table.Sheet, Columns: r.columns(), Warnings: refusal.Notices(r.warnings), Absent: []store.Student{}, NotOnRoster: []store.Student{}}
	if r.archive != nil {
		p.Archive, p.Files = true, r.archive.Files
	}
	if r.problem != nil {
		p.Problem = refusal.NoticeOf(r.problem)
		return p, nil //nolint:nilerr // the problem is the preview's news
	}
	return access.ReadExam(ctx, s.db, a, examID, access.CanEdit, func(tx *store.Tx, e store.Exam) (Preview, error) {
		waiting, err := s.papers.WaitingEdits(tx, e)
		p.Warnings = append(refusal.Notices(waiting), p.Warnings...)
		m, matchErr := r.matchStudents(tx, e.ID, options.Decisions)
		if err := cmp.Or(err, matchErr, noUpload.IfMissing(r.file.Resume(tx))); err != nil {
			return p, err
		}
		answers := place(r.answers, m.Placements, asStored)
		p.Students, p.Doubts = len(r.rows), m.Doubts
		p.compareRoster(m, answers)
		err = p.compareAnswers(tx, e.ID, answers, r.source())
		return p, cmp.Or(err, r.file.Err())
	})
}

// The samples of a column in a preview.
const (
	sampleCells  = 3
	sampleLength = 60
)

func (r sheetReading) columns() []Column {
	columns := make([]Column, max(len(r.mapping.Columns), len(r.table.Header.Cells)))
	positions := r.mapping.Positions(lists.Map(r.pinned.Questions, grading.Question.Exam))
	for i := range columns {
		letter, _ := excelize.ColumnNumberToName(i + 1) // a table has fewer columns than a worksheet can
		columns[i] = Column{Letter: letter, Header: r.table.Header.Cell(i), Role: answersheet.Unmatched, Samples: []string{}}
		if i < len(r.mapping.Columns) {
			columns[i].Role, columns[i].QuestionID = cmp.Or(r.mapping.Columns[i].Role, answersheet.Ignored), r.mapping.Columns[i].Question
			columns[i].Part, columns[i].Blank = positions[i].Part, positions[i].Blank
		}
		for _, row := range r.table.Rows[:min(sampleCells, len(r.table.Rows))] {
			cell := []rune(row.Cell(i))
			columns[i].Samples = append(columns[i].Samples, string(cell[:min(len(cell), sampleLength)]))
		}
	}
	return columns
}

func (p *Preview) compareAnswers(tx *store.Tx, examID string, answers []exam.Answer, source jobs.Source) error {
	p.Answers = len(answers)
	for chunk := range slices.Chunk(answers, jobs.ChunkSize) {
		stored, err := tx.AnswersAt(examID, lists.Map(chunk, scores.CellOf))
		if err != nil {
			return err
		}
		for _, answer := range chunk {
			if answer.TeacherScore != nil {
				p.Marks++
			} else if answer.Absent {
				p.Absences++
			}
			p.Pictures += len(answer.Pictures)
			old, known := stored[scores.CellOf(answer)]
			sub := submissionOf(answer, old, source)
			_ = sub.ReadPictures() // the import lists an answer that has too many
			switch next := (store.Answer{Text: sub.Text, Scan: sub.Scan, Absent: sub.Absent, Mark: sub.TeacherScore}); {
			case !known:
				p.New++
			case scores.SameAnswer(old, next), old.Text != "" && sub.MarkOnly:
				p.Unchanged++
			default:
				if p.Replaced++; old.Mark != nil && !markedOnPaper(old, next) {
					p.LostMarks++
				}
			}
		}
	}
	return nil
}

func (p *Preview) compareRoster(m students.Matching, answers []exam.Answer) {
	sat, listed := map[string]bool{}, map[string]bool{}
	for _, answer := range answers {
		sat[answer.Student.ID] = sat[answer.Student.ID] || !answer.Absent
	}
	for _, student := range m.Known {
		if student.OnRoster {
			if listed[student.ID] = true; student.Absent && !sat[student.ID] && !m.Undecided[student.ID] {
				p.Absent = append(p.Absent, student)
			}
		}
	}
	for _, placed := range m.Placements {
		p.NewStudents += exam.OneIf(placed.Was.ID == "")
		if student := placed.Student; len(listed) > 0 && !listed[placed.Was.ID] {
			p.NotOnRoster = append(p.NotOnRoster, store.Student{ID: student.ID, Name: student.Name, Class: student.Class})
		}
	}
}

var (
	noUpload    = refusal.New(refusal.NotFound, "upload_not_found", "there is no such upload: it was imported already, or has expired", "上传的文件已导入或已过期，请重新上传")
	noQuestions = refusal.New(refusal.Conflict, "no_questions", "the exam has no questions yet", "本场考试还没有题目，请先设置试卷")
)
