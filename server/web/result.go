package web

import (
	"slices"

	"zhubi/internal/service/publishing"
)

// resultPath is followed by the token, as in [quizLink].
const resultPath = "/result#"

func showResultDoor(v *visit) error { return v.page("result", nil) }

// studentResult has no token where a teacher looks at it.
type studentResult struct {
	publishing.Result
	Token string
}

// returned is one answer of a [studentResult], with its place on the page.
type returned struct {
	publishing.ReturnedAnswer
	StudentID, Token string
	Place            int
}

// Returned is for the template of that name.
func (r studentResult) Returned(place int) returned {
	return returned{r.Answers[place], r.StudentID, r.Token, place}
}

// outcomeClass colours a score as reports do.
func outcomeClass(score *float64, full float64) string {
	switch {
	case score == nil:
		return "zb-pending"
	case *score >= full:
		return "zb-right"
	case *score > 0:
		return "zb-partly"
	}
	return "zb-wrong"
}

// OwnPictures are fetched with the link's token.
func (r returned) OwnPictures() (shown []shownPicture) {
	for _, a := range r.Attachments {
		shown = append(shown, shownPicture{Attachment: a, Token: r.Token})
	}
	return shown
}

func openResultLink(v *visit) error {
	result, err := v.service.Publishing.OpenLink(v.ctx, v.field("token"))
	if err != nil {
		return err
	}
	return v.fragment("result", "result", studentResult{result, v.field("token")})
}

func previewResult(v *visit) error {
	result, err := v.service.Publishing.Result(v.ctx, v.actor, v.exam.ID, v.field("student"))
	if err != nil {
		return err
	}
	return v.page("result", studentResult{Result: result})
}

func showOwnPicture(v *visit) error {
	return v.attachment(v.service.Publishing.PictureByLink(v.ctx, v.field("token"), v.field("id")))
}

func appeal(v *visit) error {
	token, questionID := v.field("token"), v.field("q")
	if err := v.service.Publishing.AppealByLink(v.ctx, token, questionID, v.text("reason")); err != nil {
		return err
	}
	result, err := v.service.Publishing.OpenLink(v.ctx, token)
	place := slices.IndexFunc(result.Answers, func(a publishing.ReturnedAnswer) bool { return a.QuestionID == questionID })
	if place < 0 {
		return err
	}
	return v.fragment("result", "appeal", studentResult{result, token}.Returned(place))
}
