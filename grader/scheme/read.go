package scheme

import (
	"cmp"
	"math"
	"strings"

	"zhubi/nlp"
)

// Reader reads references. It asks its caller about words, having no dictionary of its own.
type Reader struct {
	// Words cuts normalised text into words that join up to it again.
	Words func(text string) []string
	// Weight says how much a text adds to what the question already gives; 0 for nothing.
	Weight func(text string) float64
	// Echoes reports whether a text says only what the question does, in its words or their synonyms.
	Echoes func(text string) bool
	// IsName reports whether a text is one noun phrase, such as the name of a law or an organ.
	IsName func(text string) bool
	// HasValue reports whether a text holds a number or formula that the question does not give.
	HasValue func(text string) bool
}

var (
	// AlternativeLabel matches what opens one of several whole answers, such as 示例一, with the character before it.
	AlternativeLabel = Pattern(`(?:^|[\n。;.) ])[【\[(]?(?:参考)?(?:(?:答案)?示例|观点|答案|解法|看法|答法)[一二三四五六1-6] ?(?:[】\])]:?|[:、.,\n ])|(?:^|\n)(?:或者?|另解|另一种答案):`)
	fullStop         = Pattern(`([\p{Han});"①-⑳] ?)\.([^\d.a-zA-Z]|$)|([a-zA-Z%])\.(\p{Han})`)
	// imitates matches a task whose answers can only be like the reference.
	imitates = Pattern(`仿写|续写|[仿依]照[^。]{0,12}(?:示例|例句|句子|句式)|自选话题`)
)

// normalise folds a text, and makes a dot that ends a sentence a full stop.
func normalise(text string) string {
	text = strings.ReplaceAll(nlp.Normalise(text).String(), string(nlp.Picture), "")
	return fullStop().ReplaceAllString(text, "$1$3。$2$4")
}

// Read reads the reference of a part that is worth so many marks. Commentary must have been taken out of it.
func (r Reader) Read(prompt, reference string, marks float64) Scheme {
	s := Scheme{Asks: ReadAsks(prompt), Marks: marks}
	for _, alternative := range alternatives(normalise(reference)) {
		text, rules := ReadRules(alternative)
		if rules.Style == nil {
			text = awardsAsMarks(text)
		}
		rules.Example = rules.Example || s.Asks.OpenEnded && strings.Contains(reference, "示例") || imitates().MatchString(s.Asks.Prompt)
		way := r.readGroups(text, s.Asks, rules)
		if len(way.Points) == 0 {
			continue
		}
		listWrongAnswers(way.Points, alternative)
		scale, misstated := 1.0, 0.0
		if rules.Total > 0 && math.Abs(rules.Total-marks) > Tolerance*marks {
			scale, misstated = marks/rules.Total, rules.Total
		}
		for i := range way.Points {
			way.Points[i].Marks = scale * cmp.Or(way.Points[i].Marks, rules.PerPoint)
		}
		short := r.allot(&way, marks)
		s.Ways, s.Stated = append(s.Ways, way), cmp.Or(s.Stated, misstated, short)
	}
	return s
}

// alternatives cuts a text at labels such as 示例一. Notes that stand before the first hold for all.
func alternatives(text string) []string {
	pieces := AlternativeLabel().Split(text, -1)
	if rest, _ := ReadRules(pieces[0]); len(pieces) > 1 && trim(rest) == "" {
		for i := range pieces[1:] {
			pieces[i+1] = pieces[0] + "\n" + pieces[i+1]
		}
		return pieces[1:]
	}
	return pieces
}

// Answer returns a reference as a student would hand it in: its first alternative, without notes or marks.
func Answer(reference string) string {
	text, _ := ReadRules(alternatives(normalise(reference))[0])
	return strings.TrimSpace(statedMarks().ReplaceAllString(awardsAsMarks(text), ";"))
}
