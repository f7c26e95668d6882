package web

import (
	"slices"

	"zhubi/cdm/adaptive"
	"zhubi/internal/exam"
	"zhubi/internal/exam/quiz"
	"zhubi/internal/service/access"
	"zhubi/internal/service/files"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/quizzes"
)

func quizRoutes() []route {
	const quiz = "/exams/:exam/quizzes/:quiz"
	return []route{
		{pattern: "GET /exams/:exam/quizzes", handle: showQuizzes},
		{pattern: "POST /exams/:exam/quizzes", handle: createQuiz, access: access.CanEdit},
		{pattern: "GET " + quiz, handle: showQuiz},
		{pattern: "GET " + quiz + "/export/:format", handle: exportQuiz},
		{pattern: "POST " + quiz + "/delete", handle: deleteQuiz, access: access.Owns},
		{pattern: "GET " + quiz + "/links", handle: showLinkForm, access: access.CanEdit},
		{pattern: "POST " + quiz + "/links", handle: issueLinks, access: access.CanEdit},
		{pattern: "GET " + quiz + "/attempt", handle: showAttempt},
		{pattern: "POST " + quiz + "/attempt/mark", handle: markAttempt, access: access.CanEdit},
		{pattern: "POST " + quiz + "/attempt/revoke", handle: revokeLink, access: access.CanEdit},
		{pattern: "POST " + quiz + "/attempt/delete", handle: deleteAttempt, access: access.Owns},

		{pattern: "GET /quiz", handle: showQuizDoor, public: true},
		{pattern: "POST /quiz", handle: openQuizLink, public: true},
		{pattern: "POST /quiz/start", handle: startQuiz, public: true},
		{pattern: "POST /quiz/answer", handle: answerQuiz, public: true},
	}
}

func (v *visit) quizID() string { return v.gin.Param("quiz") }

// inQuiz is an address within the visit's quiz.
func (v *visit) inQuiz(path string, pairs ...any) string {
	return v.at("/quizzes/"+v.quizID()+path, pairs...)
}

type quizzesPage struct {
	Quizzes []quizzes.Quiz
	completenessPage
}

func showQuizzes(v *visit) error {
	quizzes, err := paging.All(func(p paging.Page) (paging.List[quizzes.Quiz], error) {
		return v.service.Quizzes.List(v.ctx, v.actor, v.exam.ID, p)
	})
	if err != nil {
		return err
	}
	check, err := checkPaper(v)
	if err != nil {
		return err
	}
	return v.page("quizzes", quizzesPage{quizzes, check})
}

func createQuiz(v *visit) error {
	request := quizzes.NewQuiz{Title: v.text("title"), Points: v.fields("point"), ShowReferences: v.checked("show"), ForLinks: true, Options: adaptive.Options{
		MaxItems: int(v.whole("max_items")), Cut: float64(v.whole("cut")) / 100, Among: int(v.whole("among")),
	}}
	if len(request.Points) == 0 {
		return invalid("请至少选择一个知识点")
	}
	quiz, err := v.service.Quizzes.Create(v.ctx, v.actor, v.exam.ID, request)
	return v.done(err, v.at("/quizzes/"+quiz.ID), "测验已创建，可以给学生发链接了。", quiz.Warnings...)
}

const listedAttempts = 100

type quizPage struct {
	quizzes.Quiz
	Attempts []quizzes.AttemptSummary
	Pager    pager
}

// Share is a part of those who finished, in percent.
func (p quizPage) Share(students int) float64 {
	return 100 * float64(students) / float64(max(1, p.Finished))
}

// Named lists the points on which an attempt has a verdict.
func (quizPage) Named(result *quiz.Progress, verdict string) (names []string) {
	for _, point := range result.Points {
		if point.Verdict.Code == verdict {
			names = append(names, point.Name)
		}
	}
	return names
}

func showQuiz(v *visit) error {
	quiz, err := v.service.Quizzes.Get(v.ctx, v.actor, v.exam.ID, v.quizID())
	if err != nil {
		return err
	}
	attempts, err := v.service.Quizzes.Attempts(v.ctx, v.actor, v.exam.ID, quiz.ID, paging.Numbered(v.pageNumber(), listedAttempts))
	if err != nil {
		return err
	}
	slices.SortStableFunc(quiz.Mastery, func(a, b quizzes.PointTally) int { return b.NotMastered - a.NotMastered })
	return v.page("quiz", quizPage{quiz, attempts.Items, v.numberedPager(attempts.Next)})
}

func exportQuiz(v *visit) error {
	return v.download(v.service.Quizzes.Export(v.ctx, v.actor, v.exam.ID, v.quizID(), files.ExportFormat(v.gin.Param("format"))))
}

func deleteQuiz(v *visit) error {
	return v.done(v.service.Quizzes.Delete(v.ctx, v.actor, v.exam.ID, v.quizID()), v.at("/quizzes"), "测验及其全部作答已删除。")
}

// quizAnswer is an answer as the teacher's page and the student's show it.
type quizAnswer struct{ quizzes.AskedQuestion }

func quizAnswers(asked []quizzes.AskedQuestion) (answers []quizAnswer) {
	for _, a := range asked {
		answers = append(answers, quizAnswer{a})
	}
	return answers
}

// Earned is the score, or empty without one.
func (a quizAnswer) Earned() string {
	if a.Score == nil {
		return ""
	}
	return marks(*a.Score)
}

// Graded is the answer as a report shows it.
func (a quizAnswer) Graded() exam.Score {
	score := exam.Score{Answer: exam.Answer{QuestionID: a.QuestionID, Text: a.Text}, Result: a.Result, Status: a.Status, Type: a.Question.Type, MaxScore: a.Question.MaxScore}
	if a.Score != nil {
		score.Score, score.Scored = *a.Score, true
	}
	return score
}

type attemptPage struct {
	Quiz quizzes.Quiz
	quizzes.AttemptSummary
	Answers []quizAnswer
}

func showAttempt(v *visit) error {
	quiz, err := v.service.Quizzes.Get(v.ctx, v.actor, v.exam.ID, v.quizID())
	if err != nil {
		return err
	}
	attempt, err := v.service.Quizzes.Attempt(v.ctx, v.actor, v.exam.ID, quiz.ID, v.field("student"))
	if err != nil {
		return err
	}
	return v.page("quiz-attempt", attemptPage{quiz, attempt.AttemptSummary, quizAnswers(attempt.Answers)})
}

func markAttempt(v *visit) error {
	score, err := v.number("score", "分数")
	if err == nil {
		mark := quizzes.QuizMarking{QuestionID: v.field("question"), Score: score, Version: int(v.whole("version"))}
		_, err = v.service.Quizzes.MarkAttempt(v.ctx, v.actor, v.exam.ID, v.quizID(), v.field("student"), mark)
	}
	return v.done(err, v.inQuiz("/attempt", "student", v.field("student")), "分数已保存，诊断结果已更新。")
}

func revokeLink(v *visit) error {
	err := v.service.Quizzes.RevokeLink(v.ctx, v.actor, v.exam.ID, v.quizID(), v.field("student"))
	return v.done(err, v.inQuiz("/attempt", "student", v.field("student")), "链接已收回，已有的作答保留。")
}

func deleteAttempt(v *visit) error {
	err := v.service.Quizzes.DeleteAttempt(v.ctx, v.actor, v.exam.ID, v.quizID(), v.field("student"))
	return v.done(err, v.inQuiz(""), "记录已删除。再发一条链接，该生即可重测。")
}
