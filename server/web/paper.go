package web

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"zhubi/grader"
	"zhubi/internal/modelstore"
	"zhubi/internal/service/access"
	"zhubi/internal/service/dictionaries"
	"zhubi/internal/service/editing"
	"zhubi/internal/service/exams"
	"zhubi/internal/service/files"
)

func paperRoutes() []route {
	return []route{
		{pattern: "GET /exams/:exam/paper", handle: showPaper},
		{pattern: "POST /exams/:exam/paper/upload", handle: uploadPaper, access: access.CanEdit, upload: true},
		{pattern: "POST /exams/:exam/paper/paste", handle: pastePaper, access: access.CanEdit},
		{pattern: "GET /exams/:exam/paper/reading", handle: showReading},
		{pattern: "GET /exams/:exam/paper/sheet", handle: exportPaper},
		{pattern: "GET /exams/:exam/pictures/:picture", handle: showPicture},
		{pattern: "POST /exams/:exam/paper/settings", handle: saveSettings, access: access.CanEdit},
	}
}

type paperPage struct {
	editing.Paper
	Rubrics    []editing.Rubric
	Ontologies []choice
	Reading    editing.Reading
}

// choice is an option of a list or a set of boxes.
type choice struct {
	Value, Text string
	Chosen      bool
}

// choices takes pairs of value and text.
func choices[T ~string](chosen T, pairs ...string) (list []choice) {
	for pair := range slices.Chunk(pairs, 2) {
		list = append(list, choice{pair[0], pair[1], pair[0] == string(chosen)})
	}
	return list
}

func showPaper(v *visit) error {
	paper, err := v.service.Editing.Paper(v.ctx, v.actor, v.exam.ID)
	rubrics, rubricsErr := v.service.Editing.Rubrics(v.ctx, v.actor, v.exam.ID)
	ontologies, ontologiesErr := v.dictionaries(dictionaries.OntologyKind)
	reading, readingErr := v.service.Editing.Reading(v.ctx, v.actor, v.exam.ID)
	page := paperPage{Paper: paper, Rubrics: rubrics, Reading: reading}
	for _, d := range ontologies {
		c := choice{Value: d.Name, Text: ontologyTitle(d.Name)}
		// A version that was pinned through the API stays pinned.
		if i := slices.IndexFunc(v.exam.Settings.Ontologies, func(o string) bool { return strings.HasPrefix(o+"@", d.Name+"@") }); i >= 0 {
			c.Value, c.Chosen = v.exam.Settings.Ontologies[i], true
		}
		if d.Latest {
			page.Ontologies = append(page.Ontologies, c)
		}
	}
	if err := errors.Join(err, rubricsErr, ontologiesErr, readingErr); err != nil {
		return err
	}
	return v.page("paper", page)
}

func uploadPaper(v *visit) error {
	file, err := v.file()
	if err != nil {
		return err
	}
	return v.paperRead(v.service.Editing.ImportQuestions(v.ctx, v.actor, v.exam.ID, file, v.field("version")))
}

func pastePaper(v *visit) error {
	return v.paperRead(v.service.Editing.ImportQuestions(v.ctx, v.actor, v.exam.ID, files.File{Data: []byte(v.field("text"))}, v.field("version")))
}

// paperRead leads to the paper's page, where the warnings stay.
func (v *visit) paperRead(read editing.Paper, err error) error {
	return v.done(err, v.at("/paper"), fmt.Sprintf("已读入 %d 道题，请核对得分点。", len(read.Questions)))
}

func exportPaper(v *visit) error {
	return v.download(v.service.Editing.ExportQuestions(v.ctx, v.actor, v.exam.ID))
}

func saveSettings(v *visit) error {
	settings := v.exam.Settings
	settings.Ontologies, settings.Method = v.fields("ontology"), grader.Method(v.field("method"))
	settings.Meaning = modelstore.Mode(v.field("meaning"))
	_, err := v.service.Exams.Update(v.ctx, v.actor, v.exam.ID, exams.ExamChange{Settings: &settings})
	return v.done(err, v.at("/paper"), v.saved())
}

// saved is the news after an edit that may change scores.
func (v *visit) saved() string {
	if v.exam.Tally.Answers > 0 {
		return "已保存。已有的分数在“重新评分”之后才会变。"
	}
	return "已保存。"
}
