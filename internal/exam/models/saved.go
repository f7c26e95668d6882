package models

import (
	"encoding/json"
	"io"

	"zhubi/cdm"
	"zhubi/internal/problem"
)

// Fitted is a model that can diagnose further students on the same paper. It holds nothing about any one student.
type Fitted struct {
	Name   string   `json:"model"`
	Points []string `json:"knowledge_points"`
	// Items are the labelled items that it was fitted to.
	Items []cdm.Item `json:"items"`

	diagnoser diagnoser
}

const (
	savedModelFormat = "zhubi-diagnosis-model"
	// savedModelVersion rises whenever a saved file would be read differently.
	savedModelVersion = 1
	// MaxSavedBytes bounds a saved model.
	MaxSavedBytes = 64 << 20
)

type savedModelHead struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

type savedModel struct {
	savedModelHead
	*Fitted
	Parameters json.RawMessage `json:"parameters"`
}

var (
	notASavedModel = problem.NewKind("not_a_saved_model",
		"this is not a whole model saved by zhubi diagnose --save; fit and save it again",
		"这不是完整的已保存诊断模型，请重新拟合并保存")
	savedModelOtherVersion = problem.NewKind("saved_model_version",
		"the model was saved in format version %d, and this program reads version %d; fit and save it again",
		"该模型的格式版本是 %d，本程序只能读取版本 %d；请重新拟合并保存")
	savedModelTooLarge = problem.NewKind("saved_model_too_large",
		"a saved model holds at most %d MB; choose a model with fewer parameters, such as rp-dina",
		"保存的模型不能超过 %d MB，请改用参数较少的模型，如 rp-dina")
)

// Save writes the model as JSON, with a format version.
func (m *Fitted) Save(w io.Writer) error {
	parameters, err := json.Marshal(m.diagnoser)
	if err != nil {
		return err
	}
	text, err := json.Marshal(savedModel{savedModelHead{savedModelFormat, savedModelVersion}, m, parameters})
	if err != nil {
		return err
	}
	if len(text) >= MaxSavedBytes {
		return savedModelTooLarge.At(problem.Place{}, MaxSavedBytes>>20)
	}
	_, err = w.Write(append(text, '\n'))
	return err
}

// Load reads what [Fitted.Save] wrote. Name is used only in messages.
func Load(name string, r io.Reader) (*Fitted, error) {
	place := problem.Place{File: name}
	text, err := io.ReadAll(io.LimitReader(r, MaxSavedBytes+1))
	var head savedModelHead
	switch {
	case err != nil:
		return nil, err
	case len(text) > MaxSavedBytes:
		return nil, savedModelTooLarge.At(place, MaxSavedBytes>>20)
	case json.Unmarshal(text, &head) != nil || head.Format != savedModelFormat:
		return nil, notASavedModel.At(place)
	case head.Version != savedModelVersion:
		return nil, savedModelOtherVersion.At(place, head.Version, savedModelVersion)
	}
	saved := savedModel{Fitted: new(Fitted)}
	if json.Unmarshal(text, &saved) != nil || cdm.ValidatePaper(saved.Points, saved.Items, cdm.Hierarchy{}) != nil {
		return nil, notASavedModel.At(place)
	}
	kind, err := findModel(saved.Name)
	if err != nil {
		return nil, err
	}
	if saved.diagnoser = kind.blank(); json.Unmarshal(saved.Parameters, saved.diagnoser) != nil {
		return nil, notASavedModel.At(place)
	}
	return saved.Fitted, nil
}

var notAQuizModel = problem.NewKind("not_a_quiz_model",
	"the model %s has no knowledge states, which an adaptive test needs; fit rp-dina instead", "%s 模型没有知识状态，不能用于自适应测验，请改用 rp-dina")

// QuizModel returns what [quiz.New] needs of a model that was fitted to past scores. Its error is a [problem.Problem].
func (m *Fitted) QuizModel() (*cdm.Model, error) {
	if model, overStates := m.diagnoser.(*cdm.Model); overStates {
		return model, nil
	}
	return nil, notAQuizModel.At(problem.Place{}, m.Name)
}
