package moodle

import (
	"context"
	"encoding/base64"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"

	"zhubi/grader"
	"zhubi/internal/paper/reading"
)

// richText is text with the files that its pictures name.
type richText struct {
	Format string `xml:"format,attr"`
	Text   string `xml:"text"`
	Files  []struct {
		Name string `xml:"name,attr"`
		Data string `xml:",chardata"`
	} `xml:"file"`
}

type xmlAnswer struct {
	richText
	Fraction  string `xml:"fraction,attr"`
	Tolerance string `xml:"tolerance"`
}

type xmlQuestion struct {
	Type       string      `xml:"type,attr"`
	Name       string      `xml:"name>text"`
	Text       richText    `xml:"questiontext"`
	Feedback   richText    `xml:"generalfeedback"`
	GraderInfo richText    `xml:"graderinfo"`
	Grade      string      `xml:"defaultgrade"`
	Single     string      `xml:"single"`
	Answers    []xmlAnswer `xml:"answer"`
	Tags       []string    `xml:"tags>tag>text"`
	Pairs      []struct {
		richText
		Answer string `xml:"answer>text"`
	} `xml:"subquestion"`
	Selections []string `xml:"selectoption>text"`
	Drags      []string `xml:"dragbox>text"`
}

var quizElement = regexp.MustCompile(`^\s*(?s:<\?.*?\?>\s*|<!--.*?-->\s*)*<quiz[\s>]`)

// IsXML reports whether a text is Moodle XML.
func IsXML(text string) bool { return quizElement.MatchString(text) }

// ReadXML reads Moodle XML that has been decoded already, whatever encoding it declares.
func ReadXML(ctx context.Context, text string) (reading.Paper, error) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	decoder.Entity = xml.HTMLEntity
	var b bank
	for ctx.Err() == nil {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			b.paper.Pictures = b.album.Pictures()
			return b.paper, nil
		} else if err != nil {
			return reading.Paper{}, err
		}
		if start, ok := token.(xml.StartElement); ok && start.Name.Local == "question" {
			var q xmlQuestion
			if err := decoder.DecodeElement(&q, &start); err != nil {
				return reading.Paper{}, err
			}
			b.addXML(q)
		}
	}
	return reading.Paper{}, ctx.Err()
}

func (b *bank) plain(t richText) string {
	if t.Format == "plain_text" || t.Format == "markdown" {
		return strings.TrimSpace(t.Text)
	}
	pictures := map[string]string{}
	for _, file := range t.Files {
		if data, err := base64.StdEncoding.DecodeString(strings.TrimSpace(file.Data)); err == nil {
			pictures[file.Name] = b.album.Add(data)
		}
	}
	return plainText(t.Text, pictures)
}

// number is 0 for anything but a finite number.
func number(text string) float64 {
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return 0
	}
	return n
}

func (b *bank) addXML(q xmlQuestion) {
	it := item{text: b.plain(q.Text), marks: number(q.Grade), tags: q.Tags, aside: []string{q.Name, b.plain(q.Feedback)}}
	switch q.Type {
	case "category":
		b.material = ""
		return
	case "description":
		b.describe(it.text)
		return
	case "essay":
		it.kind = grader.Subjective
		if it.reference = b.plain(q.GraderInfo); it.reference == "" {
			it.reference, it.aside = it.aside[1], it.aside[:1]
		}
	case "multichoice", "multichoiceset":
		b.readOptions(&it, q)
	case "truefalse":
		it.readVerdict(q.Answers)
	case "shortanswer", "numerical":
		it.readBlank(q.Answers)
	case "matching", "ddmatch":
		var pairs [][2]string
		for _, pair := range q.Pairs {
			pairs = append(pairs, [2]string{b.plain(pair.richText), strings.TrimSpace(pair.Answer)})
		}
		it.matching(pairs)
	case "cloze", "multianswer":
		it.readCloze()
	case "gapselect", "ddwtos":
		it.readGaps(append(q.Selections, q.Drags...))
	default:
		it.unread = q.Type
	}
	b.add(it)
}

func (b *bank) readOptions(it *item, q xmlQuestion) {
	it.kind = grader.SingleChoice
	if single := strings.ToLower(strings.TrimSpace(q.Single)); single == "false" || single == "0" || q.Type == "multichoiceset" {
		it.kind = grader.MultipleChoice
	}
	for _, answer := range q.Answers {
		it.options = append(it.options, choice{b.plain(answer.richText), number(answer.Fraction)})
	}
}

func (it *item) readVerdict(answers []xmlAnswer) {
	it.kind = grader.TrueFalse
	for _, answer := range answers {
		if number(answer.Fraction) >= fullCredit {
			it.reference = strings.TrimSpace(answer.Text)
		}
	}
}

func (it *item) readBlank(answers []xmlAnswer) {
	var one blank
	for _, answer := range answers {
		one.accept(answer.Text, number(answer.Fraction), number(answer.Tolerance))
	}
	it.kind, it.blanks = grader.FillBlank, []blank{one}
}

// accept adds an answer without the wildcards at its ends.
func (b *blank) accept(text string, fraction, tolerance float64) {
	text = strings.TrimSpace(text)
	bare := strings.Trim(text, "*")
	if b.loose = b.loose || fraction > 0 && (bare != text || tolerance != 0); bare != "" {
		b.accepted = append(b.accepted, choice{bare, fraction})
	}
}

var gap = regexp.MustCompile(`\[\[\d+\]\]`)

// readGaps reads a text in which [[2]] is a blank for the second of some words.
func (it *item) readGaps(words []string) {
	it.kind = grader.FillBlank
	it.text = gap.ReplaceAllStringFunc(it.text, func(mark string) string {
		var one blank
		if n := int(number(strings.Trim(mark, "[]"))); n >= 1 && n <= len(words) {
			one.accept(words[n-1], 100, 0)
		}
		it.blanks = append(it.blanks, one)
		return reading.Blank
	})
}

var clozeField = regexp.MustCompile(`\{(\d*):([A-Z_]+):((?:\\.|[^\\}])*)\}`)

// readCloze reads a text whose blanks hold their own answers, as {2:SHORTANSWER:=this~%50%that}.
func (it *item) readCloze() {
	it.kind = grader.FillBlank
	weights := 0.0
	it.text = clozeField.ReplaceAllStringFunc(it.text, func(field string) string {
		m := clozeField.FindStringSubmatch(field)
		one := blank{weight: max(number(m[1]), 1)}
		var offered []string
		for _, written := range splitUnescaped(m[3], "~") {
			answer := readAnswer(written)
			if offered = append(offered, answer.text); strings.HasPrefix(m[2], "N") {
				one.acceptNumber(answer)
			} else {
				one.accept(answer.text, answer.fraction, 0)
			}
		}
		if strings.HasPrefix(m[2], "MULTIRESPONSE") || strings.HasPrefix(m[2], "MR") {
			it.unread = m[2]
		}
		it.blanks, weights = append(it.blanks, one), weights+one.weight
		if strings.HasPrefix(m[2], "M") && !strings.HasPrefix(m[2], "MW") {
			return reading.Blank + "（" + strings.Join(offered, " / ") + "）"
		}
		return reading.Blank
	})
	it.marks = weights
}
