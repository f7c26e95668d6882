package web

import (
	"net/url"
	"strings"

	"zhubi/internal/service/quizzes"
)

// quizLink has its token after the #, which a browser never sends, so that no server or proxy can log it.
// static/door.js posts it instead.
func quizLink(token string) string { return "/quiz#" + url.PathEscape(token) }

func showQuizDoor(v *visit) error { return v.page("quiz-student", nil) }

type studentQuiz struct {
	quizzes.LinkedQuiz
	Token  string
	Review []quizAnswer
}

func openQuizLink(v *visit) error {
	quiz, err := v.service.Quizzes.OpenLink(v.ctx, v.field("token"))
	if err != nil {
		return err
	}
	return v.fragment("quiz-student", "turn", studentQuiz{quiz, v.field("token"), quizAnswers(quiz.Answers)})
}

func startQuiz(v *visit) error {
	_, err := v.service.Quizzes.StartByLink(v.ctx, v.field("token"))
	return v.done(err, quizLink(v.field("token")), "")
}

func answerQuiz(v *visit) error {
	answer := tidy(strings.Join(v.fields("answer"), ""))
	if answer == "" && !v.checked("skip") {
		return invalid("还没有作答。如果不会，请点“不会，跳过”")
	}
	_, err := v.service.Quizzes.AnswerByLink(v.ctx, v.field("token"), v.field("question"), answer)
	return v.done(err, quizLink(v.field("token")), "")
}
