package web

import (
	"html/template"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/paper/reading"
	"zhubi/internal/service/editing"
	"zhubi/internal/service/exams"
)

// readQuestion is a run of the paper's text that belongs to one question, or to none.
type readQuestion struct {
	ID        string
	Stretches []reading.Stretch
	Warnings  []editing.ReadingNotice
	// Now is the question as it stands. It is set on the first of a question's runs, unless the question is gone.
	Now    *exams.QuestionProgress
	Edited bool
}

// byQuestion cuts an account into runs. Text that was passed over stays with the question before it.
func byQuestion(account []reading.Stretch) (runs []readQuestion) {
	for _, stretch := range account {
		if last := len(runs) - 1; last < 0 || runs[last].ID != stretch.QuestionID && (stretch.Role != reading.PassedOver || stretch.QuestionID != "") {
			runs = append(runs, readQuestion{ID: stretch.QuestionID})
		}
		runs[len(runs)-1].Stretches = append(runs[len(runs)-1].Stretches, stretch)
	}
	return runs
}

func warningsOn(read editing.Reading, id string) []editing.ReadingNotice {
	return slices.DeleteFunc(slices.Clone(read.Warnings), func(n editing.ReadingNotice) bool { return n.QuestionID != id })
}

// WarningsOn lists the doubts about how a question was read, or with no id about the whole paper.
func (p paperPage) WarningsOn(id string) []editing.ReadingNotice { return warningsOn(p.Reading, id) }

func showReading(v *visit) error {
	read, err := v.service.Editing.Reading(v.ctx, v.actor, v.exam.ID)
	if err != nil {
		return err
	}
	runs, met := byQuestion(read.Account), map[string]bool{}
	for i, run := range runs {
		if at := v.position(run.ID); at >= 0 && !met[run.ID] {
			runs[i].Now, runs[i].Warnings, runs[i].Edited = &v.exam.Questions[at], warningsOn(read, run.ID), slices.Contains(read.Edited, run.ID)
		}
		met[run.ID] = true
	}
	return v.page("reading", struct {
		Runs     []readQuestion
		Warnings []editing.ReadingNotice
	}{runs, warningsOn(read, "")})
}

// readQuestion gathers all that the file has of one question.
func (v *visit) readQuestion(id string) (readQuestion, error) {
	read, err := v.service.Editing.Reading(v.ctx, v.actor, v.exam.ID)
	q := readQuestion{ID: id, Warnings: warningsOn(read, id)}
	for _, run := range byQuestion(read.Account) {
		if run.ID == id {
			q.Stretches = append(q.Stretches, run.Stretches...)
		}
	}
	return q, err
}

func roleText(role reading.Role) string {
	return map[reading.Role]string{
		reading.Stem: "题干", reading.Material: "材料", reading.Option: "选项", reading.Key: "答案", reading.Rule: "题号与规则", reading.PassedOver: "未采用",
	}[role]
}

var underlined = regexp.MustCompile(`&lt;u&gt;([^<\n]*?)&lt;/u&gt;`)

// Shown is a question's text with its pictures and underlining. Everything else in it stays text.
func (s screen) Shown(text string) template.HTML {
	var page strings.Builder
	start := 0
	for _, tag := range exam.PictureTag.FindAllStringSubmatchIndex(text, -1) {
		page.WriteString(template.HTMLEscapeString(text[start:tag[0]]))
		page.WriteString(`<img class="figure" loading="lazy" alt="［图片或公式，请看原卷］" src="` + template.HTMLEscapeString(s.At("/pictures/"+text[tag[2]:tag[3]])) + `">`)
		start = tag[1]
	}
	page.WriteString(template.HTMLEscapeString(text[start:]))
	return template.HTML(underlined.ReplaceAllString(page.String(), "<u>$1</u>"))
}

func showPicture(v *visit) error {
	picture, err := v.service.Editing.Picture(v.ctx, v.actor, v.exam.ID, v.gin.Param("picture"))
	if err == nil {
		v.gin.Data(http.StatusOK, picture.ContentType, picture.Data)
	}
	return err
}
