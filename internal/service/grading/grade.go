package grading

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/modelstore"
	"zhubi/internal/picture"
	"zhubi/internal/service/access"
	"zhubi/internal/service/ids"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/modelhost"
	"zhubi/internal/service/refusal"
	"zhubi/internal/verdicts"
)

// Submission is one answer of a batch.
type Submission struct {
	exam.Answer
	// ExternalID is the sender's own name for the answer.
	ExternalID string
	// Revision orders a student's texts for one question: only a higher one replaces what is stored. Zero means 1.
	Revision int64
	// MarkOnly says that a TeacherScore came without any text, so that a stored text is marked and not blanked.
	MarkOnly bool
	// Fault is set by an interface that could not read the answer. It is reported in the answer's place.
	Fault error
	// Warning is set by an interface that passed over some of the answer.
	Warning error
	// Scan is what is stored of the answer's pictures.
	Scan picture.Scan
	// Files name the Pictures, in their order.
	Files []picture.Attachment
}

// ReadPictures checks the answer's pictures, and gives it the text that stands for them.
func (sub *Submission) ReadPictures() (err error) {
	if len(sub.Pictures) == 0 {
		return nil
	}
	if sub.Files, err = picture.IdentifyAll(sub.Pictures); err == nil {
		sub.Scan = picture.NewScan(sub.Text, sub.Files)
		sub.Text, sub.Absent, sub.MarkOnly = sub.Scan.Text(), false, false
	}
	return err
}

// Check tidies the ids, and returns what keeps the answer from being graded.
func (sub *Submission) Check(paper *exam.Paper) error {
	sub.Student.ID, sub.QuestionID = strings.TrimSpace(sub.Student.ID), strings.TrimSpace(sub.QuestionID)
	if sub.Fault == nil && len(sub.Text) > limits.MaxAnswerBytes {
		return refusal.TooManyBytes.With("answer", limits.MaxAnswerBytes>>20)
	}
	return cmp.Or(sub.Fault, sub.ReadPictures(), limits.CheckStudent(sub.Student, false), limits.CheckName("question_id", sub.QuestionID, true),
		limits.CheckName("external_id", sub.ExternalID, false), paper.Check(sub.Answer))
}

// Rejected is the status of an answer that could not be graded.
const Rejected exam.Status = "rejected"

// Result is the outcome for one answer of [Service.Grade].
type Result struct {
	exam.ScoreRecord
	ExternalID      string          `json:"external_id,omitempty"`
	QuestionVersion string          `json:"question_version,omitempty"`
	Error           *refusal.Notice `json:"error,omitempty" doc:"Why the status is rejected."`
	Warning         *refusal.Notice `json:"warning,omitempty" doc:"What was passed over in the answer."`
}

// Graded holds a result for each answer, in order.
type Graded struct {
	Results  []Result         `json:"results"`
	Versions Versions         `json:"versions"`
	Warnings []refusal.Notice `json:"warnings"`
}

// Grade scores answers as `zhubi grade` does, learning from any marks among them, and stores nothing.
func (s *Service) Grade(ctx context.Context, a access.Actor, settings Settings, questions []Question, answers []Submission) (Graded, error) {
	if err := cmp.Or(a.Require(access.Teacher, access.Expert), limits.CheckBatch(answers)); err != nil {
		return Graded{}, err
	}
	if len(questions) == 0 {
		return Graded{}, refusal.MissingField.With("questions")
	}
	second, err := s.secondFor(ctx, a, settings)
	if err != nil {
		return Graded{}, err
	}
	kit, err := s.GradingKitFor(ctx, a.User.SchoolID, settings)
	if err != nil {
		return Graded{}, err
	}
	c, err := kit.Compile(ctx, questions)
	if err != nil {
		return Graded{}, err
	}
	graded := Graded{Results: make([]Result, len(answers)), Versions: kit.versions}
	graded.Versions.Second = second
	var marked, unmarked Placed
	for i, sub := range answers {
		switch err := sub.Check(c.Paper); {
		case err != nil:
			rejected := exam.Score{Answer: sub.Answer, Status: exam.Unscored, Result: grader.Result{NeedsReview: true}}.Record()
			rejected.Status = Rejected
			graded.Results[i] = Result{ScoreRecord: rejected, Error: refusal.NoticeOf(err)}
		case sub.TeacherScore != nil:
			marked.Add(i, sub.Answer)
		default:
			unmarked.Add(i, sub.Answer)
		}
	}
	ctx = modelhost.StoringNothing(ctx)
	done, err := s.model.Admit(ctx, kit.versions.School, kit.versions.Meaning, c.Paper, slices.Concat(marked.Answers, unmarked.Answers), slowGrade)
	if err != nil {
		return Graded{}, err
	}
	defer done()
	var asked []refusal.Notice
	if second != nil {
		c, asked, err = s.askAndLearn(ctx, a.User.SchoolID, settings.SecondMarker, c, marked.Answers, unmarked.Answers)
	} else {
		c, err = s.Calibrate(ctx, kit, c, marked.Answers)
	}
	if err != nil {
		return Graded{}, err
	}
	if graded.Warnings = append(c.Notices(), asked...); s.WantModelFor(settings, c.Paper) && kit.versions.Meaning == "" {
		graded.Warnings = append(graded.Warnings, *refusal.NoticeOf(markedByWords.With()))
	}
	if err := s.fill(modelhost.Manner{Verdicts: c.verdicts}.In(ctx), c, marked, graded.Results); err != nil {
		return Graded{}, err
	}
	err = s.fill(ctx, c, unmarked, graded.Results)
	for i, sub := range answers {
		if graded.Results[i].ExternalID = sub.ExternalID; sub.Warning != nil {
			graded.Results[i].Warning = refusal.NoticeOf(sub.Warning)
		}
	}
	return graded, err
}

// Placed is some of a batch's answers, with their places in it.
type Placed struct {
	Answers []exam.Answer
	Places  []int
}

func (p *Placed) Add(place int, answer exam.Answer) {
	p.Answers, p.Places = append(p.Answers, answer), append(p.Places, place)
}

func (s *Service) fill(ctx context.Context, c Compiled, some Placed, results []Result) error {
	versions := map[string]string{}
	for _, q := range c.Given {
		versions[q.ID] = q.Version
	}
	return s.Score(ctx, c.Paper, some.Answers, func(i int, score exam.Score) {
		results[some.Places[i]] = Result{ScoreRecord: score.Record(), QuestionVersion: versions[score.Answer.QuestionID]}
	})
}

// Notices returns what a teacher should check in the paper.
func (c Compiled) Notices() []refusal.Notice {
	return append(refusal.Notices(c.guesses), refusal.Notices(c.Warnings())...)
}

// Calibrate is cached because platforms send the same marked examples with every answer.
func (s *Service) Calibrate(ctx context.Context, kit *Toolkit, c Compiled, marked []exam.Answer) (Compiled, error) {
	if len(marked) == 0 {
		return c, nil
	}
	unstored, patience := modelhost.MannerOf(ctx).Verdicts != nil, s.Patience(ctx, kit)
	if unstored {
		patience = 0 // The request was admitted with these answers counted.
	}
	return kit.Compiled.Await(ctx, patience, ids.Fingerprint(c.Given, c.guesses, marked, unstored), func() (Compiled, int, error) {
		weight := TextBytes(c.Given)
		for _, answer := range marked {
			weight += len(answer.Text) + 64
		}
		if unstored {
			c.verdicts = new(verdicts.Store)
		}
		var err error
		c.Paper, err = c.WithMarks(modelhost.Manner{Verdicts: c.verdicts}.In(s.life), marked)
		return c, weight, err
	})
}

// WantModelFor fetches a missing model in the background, if a paper with these settings would use it.
func (s *Service) WantModelFor(settings Settings, paper *exam.Paper) (wanted bool) {
	wanted = s.model.State() != modelhost.ModelOff && settings.Meaning != modelstore.Off && settings.Method != grader.ByPaper && paper.CanUseMeaning()
	if wanted {
		s.model.Want()
	}
	return wanted
}

var markedByWords = refusal.New(refusal.Invalid, "marked_by_words",
	"marked by words alone, since the server does not have the meaning model yet; it fetches it if it can, or an administrator can install it",
	"服务器还没有语义模型，本次只按字词评分。服务器会尝试自动下载，也可以请管理员安装")

var slowGrade = refusal.New(refusal.TooLarge, "too_slow",
	`reading these answers for meaning would take about %.0f seconds, and a request may take %g; import them into an exam as a job, or send "meaning": "off" to mark by words, or send fewer at a time`,
	`按语义评这批作答约需 %.0f 秒，超过了一次请求 %g 秒的上限。请导入考试在后台评分，或用 "meaning": "off" 按字词评分，或分批提交`)
