package api

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"zhubi/internal/problem"
	"zhubi/internal/service/access"
	"zhubi/internal/service/banks"
	"zhubi/internal/service/limits"
	"zhubi/internal/sheet/matrixsheet"
)

type bankInput struct {
	_     struct{}           `additionalProperties:"true"`
	Items bounded[itemInput] `json:"items"`
}

type itemInput struct {
	_               struct{} `additionalProperties:"true"`
	ID              id       `json:"id,omitempty"`
	ItemID          id       `json:"item_id,omitempty" doc:"Another name for id."`
	Question        text     `json:"question,omitempty" doc:"The wording that recommendations show."`
	Type            text     `json:"type,omitempty" doc:"objective or subjective, or any type of a question."`
	MaxScore        number   `json:"max_score,omitempty"`
	KnowledgePoints texts    `json:"knowledge_points,omitempty"`
}

func (itemInput) most() int { return limits.MaxBankItems }

func (in itemInput) record() matrixsheet.ItemRecord {
	return matrixsheet.ItemRecord{ID: string(cmp.Or(in.ID, in.ItemID)), Text: string(in.Question), Type: string(in.Type), MaxScore: in.MaxScore.value, Points: in.KnowledgePoints.strings()}
}

type bankResultsInput struct {
	_       struct{}             `additionalProperties:"true"`
	Results bounded[resultInput] `json:"results"`
}

type resultInput struct {
	_          struct{} `additionalProperties:"true"`
	StudentID  id       `json:"student_id"`
	ItemID     id       `json:"item_id,omitempty"`
	QuestionID id       `json:"question_id,omitempty" doc:"Another name for item_id."`
	Score      number   `json:"score" doc:"Null if the student did not do the item."`
}

func (resultInput) most() int { return limits.MaxBankResults }

func (in resultInput) record() matrixsheet.ScoreRecord {
	return matrixsheet.ScoreRecord{StudentID: string(in.StudentID), ItemID: string(cmp.Or(in.ItemID, in.QuestionID)), Score: in.Score.value}
}

// asJSON reads a body that is JSON and no sheet. Clients label both in any way, so only the content can tell.
func asJSON[T any](in InFile) (body *T, _ error) {
	start := bytes.TrimLeft(bytes.TrimPrefix(in.RawBody, []byte("\uFEFF")), " \t\r\n")
	if !bytes.HasPrefix(start, []byte("{")) && !bytes.HasPrefix(start, []byte("[")) {
		return nil, nil
	}
	body = new(T)
	if err := unmarshal(in.RawBody, body); err != nil {
		return nil, unreadableJSON.At(problem.Place{}, err.Error())
	}
	return body, nil
}

// withItems passes on the practice items of a body that is JSON or a sheet.
func withItems[B any](in InFile, set func(banks.Items) (B, error)) (nothing B, _ error) {
	switch body, err := asJSON[bankInput](in); {
	case err != nil:
		return nothing, err
	case body != nil:
		return set(banks.Items{Records: each(body.Items, itemInput.record)})
	}
	return set(banks.Items{Sheet: new(in.file())})
}

var unreadableJSON = problem.NewKind("invalid_request", "%s", "JSON 的格式有误：%s")

// describeJSON adds JSON to the bodies that a route for files takes.
func describeJSON[T any](r *routes, path string) {
	description := r.OpenAPI()
	schema := description.Components.Schemas.Schema(reflect.TypeFor[T](), true, "")
	description.Paths[Prefix+path].Put.RequestBody.Content["application/json"] = &huma.MediaType{Schema: schema}
}

func (r *routes) banks() {
	const tag, path = "Practice banks", "/exams/{exam}/bank"
	handle(r, route{id: "get-bank", method: http.MethodGet, path: path, tag: tag, summary: "Count what the practice bank holds"},
		func(ctx context.Context, a access.Actor, in *InExam) (banks.Bank, error) {
			return r.service.Banks.Get(ctx, a, in.Exam)
		})
	handle(r, route{id: "set-bank", method: http.MethodPut, path: path, tag: tag, limit: limits.MaxFileBytes,
		summary: "Replace the practice bank from JSON or a sheet of items and their knowledge points, and clear its results"},
		func(ctx context.Context, a access.Actor, in *examFile) (banks.Bank, error) {
			return withItems(in.InFile, func(items banks.Items) (banks.Bank, error) { return r.service.Banks.Set(ctx, a, in.Exam, items) })
		})
	describeJSON[bankInput](r, path)
	handle(r, route{id: "set-bank-results", method: http.MethodPut, path: path + "/results", tag: tag, limit: limits.MaxFileBytes,
		summary: "Replace the past results on the practice bank from JSON or a sheet of scores"},
		func(ctx context.Context, a access.Actor, in *examFile) (banks.Bank, error) {
			switch body, err := asJSON[bankResultsInput](in.InFile); {
			case err != nil:
				return banks.Bank{}, err
			case body != nil:
				return r.service.Banks.SetResultRecords(ctx, a, in.Exam, each(body.Results, resultInput.record))
			}
			return r.service.Banks.SetResults(ctx, a, in.Exam, in.file())
		})
	describeJSON[bankResultsInput](r, path+"/results")
	handleEmpty(r, route{id: "delete-bank", method: http.MethodDelete, path: path, tag: tag, summary: "Remove the practice bank"},
		func(ctx context.Context, a access.Actor, in *InExam) error {
			return r.service.Banks.Delete(ctx, a, in.Exam)
		})
}
