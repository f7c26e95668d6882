package typed

import (
	"cmp"
	"slices"
	"strings"

	"zhubi/internal/paper/reading"
	"zhubi/internal/paper/typed/layout"
	"zhubi/internal/paper/typed/source"
)

// passage is material that questions share.
type passage struct {
	spans []source.Span
	// last is the number of its last question, or 0 if it does not say.
	last int
	used bool
}

const (
	// longestInstruction is the most characters in a line that tells students how to answer.
	longestInstruction = 150
	// shortestPassage is the fewest characters in text that is taken for material though nothing announces it.
	shortestPassage = 60
)

var (
	passageTitle  = source.Pattern(`^(?:\(?[A-F]\)?|(?i:passage|text)\s*\w{1,5})$`)
	materialLabel = source.Pattern(`^[【(]?材料\s*[一二三四五六\d]`)
	instruction   = source.Pattern(`^(?i:directions?:)|选出|选项中|最佳选项|填[在入写].{0,8}(?:括号|横线|表格)|打.?[√×]|文字说明|演算步骤`)
	numberedBlank = source.Pattern(`_{2,}\s*\(?(\d{1,3})\)?\.?\s*_{2,}|(?:^|[^\w.])\(?(\d{1,3})[.)]\s*_{3,}`)
)

// readLoose reads the lines between a heading, or a question, and the question with the next number: as rules, keys and material.
func (p *questionnaire) readLoose(next int) {
	loose := p.loose
	if p.loose = nil; next > 0 && p.addBlankQuestions(loose, next) {
		return
	}
	var material []source.Span
	for _, l := range loose {
		switch {
		case l.Kind == layout.Keyed:
			if last := len(p.blocks) - 1; last < 0 || p.blocks[last].section != p.current {
				p.blocks = append(p.blocks, keyBlock{section: p.current})
			}
			p.blocks[len(p.blocks)-1].lines = append(p.blocks[len(p.blocks)-1].lines, l)
		case material == nil && p.isInstruction(l.Span):
			p.readInstruction(l.Span)
		case l.Kind == layout.Label, l.Kind == layout.KeyTitle, material == nil && p.isFrontMatter(l):
		default:
			material = append(material, l.Span)
		}
	}
	if material == nil {
		return
	}
	if p.passage == nil || p.passage.used {
		p.passage = &passage{}
	}
	p.passage.spans = append(p.passage.spans, material...)
	for _, s := range append(material, p.current.heading.Span) {
		if _, last := p.announced(s); last > 0 {
			p.passage.last = last
		}
	}
}

func (p *questionnaire) isInstruction(s source.Span) bool {
	return p.Length(s) <= longestInstruction && !p.Has(layout.MaterialLead, s) &&
		(p.Has(layout.StatesRule, s) && p.Has(layout.StatesMarks, s) || p.Has(instruction, s) || p.Has(layout.Notice, s) || p.Has(layout.NoticeTitle, s) || p.Has(paperTotal, s))
}

var paperTotal = source.Pattern(`(?:满分|总分)[为:\s]*\d`)

func (p *questionnaire) readInstruction(s source.Span) {
	if p.current.form == layout.Unnamed && p.current != p.root {
		p.current.form = layout.FormOf(p.Text(s))
	}
	p.readRules(&p.current.rules, s)
	if p.Has(layout.StatesMarks, s) {
		p.claim(reading.Rule, nil, s)
	}
}

// isFrontMatter reports a title or a notice: a line before any section's questions that is no passage.
func (p *questionnaire) isFrontMatter(l layout.Line) bool {
	outside := p.current == p.root || p.current.heading.Title.Style == layout.Booklet
	return outside && len(p.current.questions) == 0 && !p.Has(layout.MaterialLead, l.Span) && !p.Has(materialLabel, l.Span) &&
		(l.Kind == layout.Numbered || p.Length(l.Span) < shortestPassage || p.Has(layout.Notice, l.Span))
}

// announced returns the numbers of the questions that a line says its material is for.
func (r *reader) announced(s source.Span) (first, last int) {
	m := r.Find(layout.MaterialLead, s)
	for i := 1; i < len(m); i++ {
		if n := r.Integer(m[i]); n > 0 {
			first, last = cmp.Or(first, n), n
		}
	}
	return first, last
}

// nextMaterial finds where, among a question's lines, the material for the next questions starts; or returns their number.
func (r *reader) nextMaterial(lines []layout.Line, followed bool) int {
	for i := 1; i < len(lines); i++ {
		l := lines[i]
		if l.Kind != layout.Prose || l.Labelled || lines[i-1].Kind == layout.Label {
			continue
		}
		first, _ := r.announced(l.Span)
		leads := first > lines[0].Number && lines[0].Number > 0 || first == 0 && followed && r.Has(layout.MaterialLead, l.Span) && !r.asksBelow(lines[i+1:])
		if leads || r.Has(passageTitle, l.Span) && i+1 < len(lines) && r.isLong(layout.SpansOf(lines[i+1:min(i+3, len(lines))])) && lines[i+1].Kind == layout.Prose {
			return i
		}
	}
	return len(lines)
}

func (r *reader) asksBelow(lines []layout.Line) bool {
	return slices.ContainsFunc(lines[:min(len(lines), layout.FarthestEvidence)], func(l layout.Line) bool { return l.Kind == layout.Label || r.Has(layout.SubQuestion, l.Span) })
}

func (r *reader) isLong(spans []source.Span) bool {
	length := 0
	for _, s := range spans {
		if !r.isFigure(s) {
			length += r.Length(s)
		}
	}
	return length >= shortestPassage
}

// ownMaterial takes 材料一, 材料二 out of a stem: up to its first sub-question, or else its last line.
func (r *reader) ownMaterial(stem []source.Span) (rest, material []source.Span) {
	start := slices.IndexFunc(stem, func(s source.Span) bool { return r.Has(materialLabel, s) })
	if start < 0 {
		return stem, nil
	}
	end := start + slices.IndexFunc(stem[start:], func(s source.Span) bool {
		return r.Has(layout.SubQuestion, s) || r.Has(layout.StatesMarks, s) && r.Has(layout.MarksInStem, s)
	})
	if end < start {
		end = len(stem) - 1
	}
	if !r.Has(layout.AsksSomething, stem[end:]...) && !r.Has(layout.SubQuestion, stem[end]) || r.Has(layout.BlankInText, stem[start:end]...) {
		return stem, nil
	}
	return slices.Concat(stem[:start], stem[end:]), stem[start:end]
}

// addBlankQuestions makes a question of each numbered blank in a passage, unless questions with those numbers follow it.
func (p *questionnaire) addBlankQuestions(lines []layout.Line, next int) bool {
	text, keys := lines, []layout.Line(nil)
	if i := slices.IndexFunc(lines, func(l layout.Line) bool { return l.Kind == layout.Label || l.Kind == layout.Keyed }); i >= 0 {
		text, keys = lines[:i], lines[i:]
	}
	blanks := p.numberedBlanks(layout.SpansOf(text))
	if len(blanks) < 2 || next > 0 && next <= p.Integer(blanks[len(blanks)-1].First()) {
		return false
	}
	for i, m := range blanks {
		if p.Integer(m.First()) != p.Integer(blanks[0].First())+i || p.Integer(m.First()) == 0 {
			return false
		}
	}
	for len(text) > 0 && text[0].End <= blanks[0][0].Start && p.isInstruction(text[0].Span) {
		p.readInstruction(text[0].Span)
		text = text[1:]
	}
	spans, options, after := p.CutOptions(layout.SpansOf(text))
	shared := &passage{spans: append(spans, after...)}
	for _, m := range blanks[:min(len(blanks), MaxQuestions+1)] {
		number := m.First()
		q := &question{number: p.Integer(number), passage: shared, options: options, inPassage: true}
		q.stem, q.edits = []source.Span{p.around(m[0])}, []source.Edit{{Span: p.blankOf(m), With: reading.Blank}}
		p.add(q)
	}
	if keys != nil {
		p.blocks = append(p.blocks, keyBlock{lines: keys, upTo: len(p.root.questions)})
	}
	return true
}

// numberedBlanks finds the blanks that bear a number, typed between underscores or else underlined.
func (r *reader) numberedBlanks(spans []source.Span) []source.Match {
	blanks := r.FindAll(numberedBlank, spans...)
	if blanks != nil {
		return blanks
	}
	for _, f := range r.filledIn(spans...) {
		if r.Integer(f.answer) > 0 {
			blanks = append(blanks, source.Match{f.edit.Span, f.answer})
		}
	}
	return blanks
}

// blankOf leaves out the character before a blank, which its pattern may have matched.
func (r *reader) blankOf(m source.Match) source.Span {
	if before := r.Text(source.Span{Start: m[0].Start, End: m.First().Start}); !r.Underlined[m[0].Start] {
		m[0].Start += len(before) - len(strings.TrimLeftFunc(before, func(c rune) bool { return c != '_' && c != '(' }))
	}
	return m[0]
}

// farthestContext is the most bytes on each side of a blank that are taken as its sentence.
const farthestContext = 200

// around returns a blank with the words of its sentence, up to any other blank.
func (r *reader) around(blank source.Span) source.Span {
	const stops = "\n.!?。_"
	s := blank
	before := r.Folded[max(0, s.Start-farthestContext):s.Start]
	if i := strings.LastIndexAny(before, stops); i >= 0 || len(before) < farthestContext {
		s.Start -= len(strings.TrimLeft(before[max(i, 0):], stops))
	}
	after := r.Folded[s.End:min(len(r.Folded), s.End+farthestContext)]
	if i := strings.IndexAny(after, stops); i >= 0 {
		s.End += len(strings.TrimRight(after[:i], "0123456789( "))
	}
	return s
}
