package api

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/problem"
	"zhubi/internal/service/grading"
	"zhubi/internal/service/limits"
	"zhubi/internal/service/students"
)

// Platforms send their own records, so questions and answers may have other fields, and numbers for ids.

// text is a string, or a number or truth value as it was written.
type text string

func (t *text) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"', 'n':
		if data[0] == '"' && bytes.IndexByte(data, '\\') < 0 {
			// The decoder has checked it already.
			*t = text(data[1 : len(data)-1])
			return nil
		}
		return json.Unmarshal(data, (*string)(t))
	case '{', '[':
		return errors.New("expected text or a number, not an object or a list")
	}
	*t = text(data)
	return nil
}

func (text) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{AnyOf: []*huma.Schema{{Type: huma.TypeString}, {Type: huma.TypeNumber}}}
}

// id is text in which the number 12.0 is 12.
type id string

func (i *id) UnmarshalJSON(data []byte) error {
	if whole, fraction, _ := bytes.Cut(data, []byte(".")); data[0] != '"' && len(bytes.Trim(fraction, "0")) == 0 {
		data = whole
	}
	return (*text)(i).UnmarshalJSON(data)
}

func (id) Schema(r huma.Registry) *huma.Schema { return text("").Schema(r) }

// texts is a list of text, or one by itself.
type texts []text

func (t *texts) UnmarshalJSON(data []byte) error {
	if data[0] == '[' || data[0] == 'n' {
		err := (*bounded[text])(t).UnmarshalJSON(data)
		if most := text("").most(); len(*t) > most {
			err = fmt.Errorf("a list may have at most %d items", most)
		}
		return err
	}
	*t = make(texts, 1)
	return (*t)[0].UnmarshalJSON(data)
}

func (texts) Schema(r huma.Registry) *huma.Schema {
	return &huma.Schema{AnyOf: []*huma.Schema{{Type: huma.TypeString}, {Type: huma.TypeArray, Items: text("").Schema(r)}}}
}

func (t texts) strings() []string {
	var list []string
	for _, item := range t {
		list = append(list, string(item))
	}
	return list
}

// number is a number, quoted or not. Null and "" are no number.
type number struct{ value *float64 }

func (n *number) UnmarshalJSON(data []byte) error {
	var written text
	if err := written.UnmarshalJSON(data); err != nil || written == "" {
		return err
	}
	value, err := strconv.ParseFloat(strings.TrimSpace(string(written)), 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return fmt.Errorf("expected a number, not %.20q", written)
	}
	n.value = &value
	return nil
}

func (number) Schema(huma.Registry) *huma.Schema { return &huma.Schema{Type: huma.TypeNumber} }

func (n number) orZero() float64 {
	if n.value == nil {
		return 0
	}
	return *n.value
}

type questionInput struct {
	_               struct{} `additionalProperties:"true"`
	ID              id       `json:"id,omitempty" doc:"Required, unless the path gives it."`
	QuestionID      id       `json:"question_id,omitempty" doc:"Another name for id."`
	ExternalID      id       `json:"external_id,omitempty" doc:"Your own name for the question. It changes no score."`
	Question        text     `json:"question,omitempty"`
	Material        text     `json:"material,omitempty" doc:"A passage that the question is about. Copying it earns nothing."`
	Options         texts    `json:"options,omitempty" doc:"A choice question's options, from A, if the question's text lacks them."`
	MaxScore        number   `json:"max_score"`
	References      texts    `json:"references,omitempty" doc:"Alternatives, of which the best counts."`
	Reference       texts    `json:"reference,omitempty" doc:"One more reference. A list is its options or its blanks."`
	Type            text     `json:"type,omitempty" doc:"subjective, single_choice, multiple_choice, true_false, fill_blank, or any name that a question sheet takes. Otherwise it is inferred."`
	Step            number   `json:"step,omitempty" doc:"The unit of automatic scores: 0.5, or 0.1 where max_score is under 2."`
	PartialScore    number   `json:"partial_score,omitempty" doc:"For some but not all of a multiple-choice question's options; half marks by default."`
	AnyOrder        bool     `json:"any_order,omitempty" doc:"The blanks may be filled in any order."`
	Optional        bool     `json:"optional,omitempty" doc:"A blank answer is absent, not zero."`
	KnowledgePoints texts    `json:"knowledge_points,omitempty"`
	Version         text     `json:"version,omitempty" doc:"When replacing one question, the version that was read."`
}

// listSeparator joins the options chosen, or the blanks filled.
const listSeparator = "；"

func (in questionInput) question() grading.Question {
	q := grading.Question{
		ID: string(cmp.Or(in.ID, in.QuestionID)), Text: string(in.Question), Material: string(in.Material), MaxScore: in.MaxScore.orZero(), References: in.References.strings(),
		Type: grader.Type(in.Type), Step: in.Step.orZero(), PartialScore: in.PartialScore.value, AnyOrder: in.AnyOrder, Optional: in.Optional,
		KnowledgePoints: in.KnowledgePoints.strings(), Version: string(in.Version), ExternalID: string(in.ExternalID),
	}
	if len(in.Reference) > 0 {
		q.References = append(q.References, strings.Join(in.Reference.strings(), listSeparator))
	}
	var stem strings.Builder
	for i, option := range in.Options.strings() {
		letter := string(rune('A' + i))
		if rest, lettered := strings.CutPrefix(option, letter); !lettered || strings.TrimLeft(rest, ".．、:：)）") == rest {
			option = letter + ". " + option
		}
		stem.WriteString("\n" + option)
	}
	q.Text += stem.String()
	return q
}

// each keeps a list that was left out apart from an empty one.
func each[T, U any](inputs []T, convert func(T) U) []U {
	if inputs == nil {
		return nil
	}
	converted := make([]U, len(inputs))
	for i, input := range inputs {
		converted[i] = convert(input)
	}
	return converted
}

type studentInput struct {
	_          struct{} `additionalProperties:"true"`
	StudentID  id       `json:"student_id"`
	Name       text     `json:"name,omitempty"`
	Class      id       `json:"class,omitempty"`
	ExternalID id       `json:"external_id,omitempty" doc:"Your own name for the student, which GET /students looks up."`
}

func (in studentInput) student() exam.Student {
	return exam.Student{ID: string(in.StudentID), Name: string(in.Name), Class: string(in.Class)}
}

func (in studentInput) entry() students.Entry {
	return students.Entry{Student: in.student(), ExternalID: string(in.ExternalID)}
}

// written is an answer's text. It notes that it was given, since a misspelt field must not pass for a blank.
type written struct {
	given bool
	text  string
}

func (w *written) UnmarshalJSON(data []byte) error {
	var parts texts
	err := parts.UnmarshalJSON(data)
	if w.given, w.text = true, strings.Join(parts.strings(), listSeparator); len(parts) > 1 && strings.Trim(w.text, listSeparator+" ") == "" {
		w.text = ""
	}
	return err
}

func (written) Schema(r huma.Registry) *huma.Schema { return texts{}.Schema(r) }

type answerInput struct {
	_              struct{}    `additionalProperties:"true"`
	StudentID      id          `json:"student_id"`
	QuestionID     id          `json:"question_id"`
	Answer         written     `json:"answer" doc:"Text, or a list of the options chosen or the blanks filled. Null or an empty text is a blank."`
	Name           text        `json:"name,omitempty"`
	Class          id          `json:"class,omitempty"`
	Absent         bool        `json:"absent,omitempty" doc:"The student did not sit the question."`
	TeacherScore   number      `json:"teacher_score,omitempty" doc:"A teacher's mark, which stands as the score."`
	Revision       number      `json:"revision,omitempty" doc:"A whole number, 1 by default. To replace a stored answer, send a higher one, such as the attempt's number or its time."`
	ExternalID     id          `json:"external_id,omitempty" doc:"Your own name for the answer. Results, receipts, scores and events give it back."`
	Attachments    attachments `json:"attachments,omitempty" doc:"Photographs or scans of the answer. If this is left out and the text is the same, stored pictures stay."`
	fault, warning error
}

// UnmarshalJSON never fails, so that one bad answer does not sink its batch.
func (in *answerInput) UnmarshalJSON(data []byte) error {
	type fields answerInput
	err := unmarshal(data, (*fields)(in))
	switch revision := in.Revision.orZero(); {
	case err != nil:
		var ids struct {
			StudentID  id `json:"student_id"`
			QuestionID id `json:"question_id"`
			ExternalID id `json:"external_id"`
		}
		_ = json.Unmarshal(data, &ids) // as much as can be read says which answer it was
		in.StudentID, in.QuestionID, in.ExternalID, in.fault = ids.StudentID, ids.QuestionID, ids.ExternalID, badAnswer.At(problem.Place{}, err.Error())
	case in.Attachments.fault != nil:
		in.fault = in.Attachments.fault
	case !in.Answer.given && !in.Absent && in.TeacherScore.value == nil && in.Attachments.isEmpty():
		in.fault = badAnswer.At(problem.Place{}, `the field "answer" is missing; send "" for a blank`)
	case revision != math.Trunc(revision) || math.Abs(revision) >= 1<<53:
		in.fault = badAnswer.At(problem.Place{}, "revision must be a whole number under 2^53")
	default:
		in.holdUnread(data)
	}
	return nil
}

var badAnswer = problem.NewKind("bad_answer", "%s", "作答记录的格式有误：%s")

func (in answerInput) submission() grading.Submission {
	student := studentInput{StudentID: in.StudentID, Name: in.Name, Class: in.Class}.student()
	answer := exam.Answer{Student: student, QuestionID: string(in.QuestionID), Text: in.Answer.text, TeacherScore: in.TeacherScore.value, Absent: in.Absent, Pictures: in.Attachments.files}
	return grading.Submission{Answer: answer, ExternalID: string(in.ExternalID), Revision: int64(in.Revision.orZero()), MarkOnly: !in.Answer.given && !in.Absent, Fault: in.fault, Warning: in.warning}
}

// bounded is a list that stops being read just past the longest that the service takes, which then refuses it. A body
// of empty objects would otherwise take a hundred times its size.
type bounded[T interface{ most() int }] []T

func (text) most() int          { return 1000 }
func (questionInput) most() int { return limits.MaxQuestions }
func (answerInput) most() int   { return limits.MaxBatch }
func (studentInput) most() int  { return limits.MaxRoster }

func (b *bounded[T]) UnmarshalJSON(data []byte) error {
	var item T
	if bytes.Count(data, []byte(",")) <= item.most() || data[0] != '[' {
		return unmarshal(data, (*[]T)(b))
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	_, err := decoder.Token()
	for *b = nil; err == nil && decoder.More() && len(*b) <= item.most(); {
		*b = append(*b, item)
		err = decoder.Decode(&(*b)[len(*b)-1])
	}
	return err
}

// SettingsInput is [grading.Settings] for a large body, in which every list must be bounded.
type SettingsInput struct {
	grading.Settings
	Ontologies texts `json:"ontologies,omitempty" doc:"Ontologies and word lists, each NAME or NAME@VERSION."`
}

func (in SettingsInput) settings() grading.Settings {
	in.Settings.Ontologies = in.Ontologies.strings()
	return in.Settings
}
