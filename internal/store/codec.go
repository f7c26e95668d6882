package store

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/snappy"

	"zhubi/grader"
)

// pack writes a value as compressed JSON.
func pack(value any) ([]byte, error) {
	text, err := json.Marshal(value)
	return snappy.Encode(nil, text), err
}

func unpack(data []byte, value any) error {
	text, err := snappy.Decode(nil, data)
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

// resultFormat leads each stored explanation. Stored rows depend on the order of the phrases below, so any change but
// an addition at the end needs a new format.
const resultFormat = 1

// abbreviations swap the phrases that explanations repeat for control characters, which JSON never holds unescaped.
// An explanation is too short for a compressor to learn them. There is room for 32.
var abbreviations = sync.OnceValues(func() (shorten, expand *strings.Replacer) {
	var there, back []string
	for code, phrase := range []string{
		`{"grader":"`, `","type":"subjective"`, `","type":"single_choice"`, `","type":"`, `,"confidence":`, `,"needs_review":false`, `,"needs_review":true`,
		`,"flags":["`, `low_confidence"`, `,"points":[{"text":"`, `},{"text":"`, `","marks":`, `,"earned":`,
		`,"reason":"matched"`, `,"reason":"missing"`, `,"reason":"partial"`, `,"reason":"`, `,"span":{"start":`, `,"end":`, `,"text":""}`,
		`,"expected":"`, `","found":"`, `,"calibration":{"adjustment":`, `,"nearest":[{"id":"`, `},{"id":"`, `","text":"","score":0,"similarity":`,
	} {
		there, back = append(there, phrase, string(rune(code))), append(back, string(rune(code)), phrase)
	}
	return strings.NewReplacer(there...), strings.NewReplacer(back...)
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
	shorten, _ := abbreviations()
	return append([]byte{resultFormat}, shorten.Replace(string(text))...), err
}

// Explanation reads the answer's stored result. Its Score and Scored are not set.
func (a Answer) Explanation() (e Explanation, err error) {
	if len(a.Result) == 0 || a.Result[0] != resultFormat {
		return e, errors.New("a stored explanation is in an unknown format")
	}
	_, expand := abbreviations()
	err = json.Unmarshal([]byte(expand.Replace(string(a.Result[1:]))), &e)
	runes := []rune(a.Text)
	for _, point := range e.Points {
		if span := point.Span; span != nil && 0 <= span.Start && span.Start <= span.End && span.End <= len(runes) {
			span.Text = string(runes[span.Start:span.End])
		}
	}
	return e, err
}
