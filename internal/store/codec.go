package store

import (
	"encoding/json"
	"errors"
	"slices"
	"sync"

	"github.com/klauspost/compress/s2"

	"zhubi/grader"
)

// pack writes a value as compressed JSON.
func pack(value any) ([]byte, error) {
	text, err := json.Marshal(value)
	return s2.Encode(nil, text), err
}

func unpack(data []byte, value any) error {
	text, err := s2.Decode(nil, data)
	if err != nil {
		return err
	}
	return json.Unmarshal(text, value)
}

// packed scans what pack wrote.
type packed struct{ into any }

func (p packed) Scan(value any) error {
	data, _ := value.([]byte)
	return unpack(data, p.into)
}

// Explanation is a result with the version of the grader that gave it.
type Explanation struct {
	Grader string      `json:"grader"`
	Type   grader.Type `json:"type"`
	grader.Result
}

// resultFormat leads each stored explanation. Stored rows depend on resultWords, so a change to it needs a new format.
const resultFormat = 1

var resultWords = sync.OnceValue(func() *s2.Dict {
	return s2.MakeDict([]byte(`{"grader":"1","type":"subjective","confidence":0.9,"needs_review":false,"points":[{"text":"","marks":1,"earned":0,"reason":"missing"},`+
		`{"text":"","marks":2,"earned":1,"reason":"matched","span":{"start":0,"end":1,"text":""}},{"text":"","marks":0.5,"earned":0.5,`+
		`"reason":"partial","span":{"start":1,"end":2,"text":""},"expected":"","found":"","reason":"implied"}],"calibration":{"adjustment":-0.1,`+
		`"nearest":[{"id":"1","text":"","score":1,"similarity":0.5}]},"group":"","needs_review":true,"flags":["low_confidence"],"points":null}`), nil)
})

// EncodeExplanation stores an explanation compactly: spans lose their text, which the answer has already.
func EncodeExplanation(e Explanation) ([]byte, error) {
	e.Points = slices.Clone(e.Points)
	for i, point := range e.Points {
		if point.Span != nil {
			e.Points[i].Span = &grader.Span{Start: point.Span.Start, End: point.Span.End}
		}
	}
	text, err := json.Marshal(e)
	return append([]byte{resultFormat}, resultWords().Encode(nil, text)...), err
}

// Explanation reads the answer's stored result. Its Score and Scored are not set.
func (a Answer) Explanation() (e Explanation, err error) {
	if len(a.Result) == 0 || a.Result[0] != resultFormat {
		return e, errors.New("a stored explanation is in an unknown format")
	}
	text, err := resultWords().Decode(nil, a.Result[1:])
	if err == nil {
		err = json.Unmarshal(text, &e)
	}
	runes := []rune(a.Text)
	for _, point := range e.Points {
		if span := point.Span; span != nil && 0 <= span.Start && span.Start <= span.End && span.End <= len(runes) {
			span.Text = string(runes[span.Start:span.End])
		}
	}
	return e, err
}
