package analysis

import (
	"context"
	"errors"
	"slices"

	"zhubi/cdm"
	"zhubi/cdm/recommend"
	"zhubi/internal/exam"
	"zhubi/internal/exam/advice"
	"zhubi/internal/exam/models"
	"zhubi/internal/problem"
)

// Practice is an item recommended to a student.
type Practice struct {
	Kind   advice.Kind `json:"kind"`
	ItemID string      `json:"item_id"`
	Text   string      `json:"text,omitempty"`
	// InPaper is set for a question of the paper itself, as opposed to one from the bank.
	InPaper bool            `json:"in_paper,omitempty"`
	Reason  problem.Wording `json:"reason"`
}

// Purpose names the kind in Chinese.
func (p Practice) Purpose() string { return p.Kind.In(problem.Chinese) }

// Title names the item in Chinese.
func (p Practice) Title() string {
	if p.InPaper {
		return "本卷" + exam.QuestionTitle(p.ItemID)
	}
	return "题库 " + p.ItemID
}

// PracticeBank holds items to recommend besides the paper's own.
type PracticeBank struct {
	// Data is as [advice.Options.Bank]: the items, and any past results on them.
	cdm.Data
	// Texts word the items, by id.
	Texts map[string]string
}

// Differs reports whether the bank has an item with a question's id but another text, which makes it another item.
func (b *PracticeBank) Differs(id, text string) bool { return b.Texts[id] != "" && b.Texts[id] != text }

// catalogue describes every item that can be recommended, by the id that it has in the returned bank or in the paper.
func (s *Summary) catalogue(bank *PracticeBank) (map[string]Practice, *cdm.Data) {
	items := map[string]Practice{}
	for _, item := range s.Items {
		items[item.ID] = Practice{ItemID: item.ID, Text: item.Text, InPaper: true}
	}
	if bank == nil {
		return items, nil
	}
	data := bank.Data
	data.Items = slices.Clone(data.Items)
	for j, item := range data.Items {
		practice := Practice{ItemID: item.ID, Text: bank.Texts[item.ID]}
		if same := items[item.ID]; same.InPaper && !bank.Differs(item.ID, same.Text) {
			continue
		} else if same.InPaper {
			// Papers and banks alike are numbered from 1.
			data.Items[j].ID = practice.Title()
		}
		items[data.Items[j].ID] = practice
	}
	return items, &data
}

var tooManyPointsToAdvise = problem.NewKind("too_many_points_to_advise",
	"no practice is recommended, since there are more than %d knowledge points", "知识点超过 %d 个，没有推荐练习")

// asJudged gives advice each verdict's [statistics.Verdict.ForAdvice].
func (s *Summary) asJudged(result *cdm.Result, students []*StudentReport) *cdm.Result {
	judged := *result
	judged.Mastery = cdm.NewMatrix(len(students), len(result.Points), 0)
	for i, student := range students {
		for k, verdict := range student.Verdicts(s.Items) {
			judged.Mastery[i][k] = verdict.ForAdvice()
		}
	}
	return &judged
}

func (a *Analysis) recommend(ctx context.Context, data cdm.Data, result *cdm.Result, students []*StudentReport, bank *PracticeBank) error {
	items, bankData := a.catalogue(bank)
	advised, err := advice.Give(ctx, data, a.asJudged(result, students), advice.Options{Bank: bankData})
	if refusal, refused := errors.AsType[*cdm.Error](err); refused && refusal.Fault == cdm.TooManyPoints {
		a.note(tooManyPointsToAdvise, recommend.MaxPoints)
		return nil
	} else if err != nil {
		return models.Refusal(problem.Place{}, err)
	}
	a.noteAll(advised.Warnings)
	for i, student := range students {
		for _, name := range advised.Students[i].StudyFirst {
			student.StudyFirst = append(student.StudyFirst, slices.Index(data.Points, name))
		}
		for _, r := range advised.Students[i].Recommendations {
			if practice := items[r.ItemID]; r.Kind != advice.Study {
				practice.Kind, practice.Reason = r.Kind, r.Reason.ForStudent()
				student.Practice = append(student.Practice, practice)
			}
		}
	}
	return nil
}
