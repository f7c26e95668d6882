package typed

import (
	"cmp"
	"slices"
	"strings"

	"zhubi/internal/paper/reading"
)

// passage is material that questions share.
type passage struct {
	spans []span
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
	materialLead = pattern(`(?:完成|回答|解答|做|据此)[^。\d]{0,6}` + numberRange + `|(?:完成|回答)(?:下面|下列|以下|后面|文后)的?(?:小题|各题|各小题|[两三四]题)|` +
		`^(?i:questions? (\d+) (?:to|and|-) (\d+))|^[(【]?` + numberRange + `共用`)
	passageTitle  = pattern(`^(?:\(?[A-F]\)?|(?i:passage|text)\s*\w{1,5})$`)
	materialLabel = pattern(`^[【(]?材料\s*[一二三四五六\d]`)
	instruction   = pattern(`^(?i:directions?:)|选出|选项中|最佳选项|填[在入写].{0,8}(?:括号|横线|表格)|打.?[√×]|文字说明|演算步骤`)
	numberedBlank = pattern(`_{2,}\s*\(?(\d{1,3})\)?\.?\s*_{2,}|(?:^|[^\w.])\(?(\d{1,3})[.)]\s*_{3,}`)
)

// readLoose reads the lines between a heading, or a question, and the question with the next number: as rules, keys and material.
func (p *questionnaire) readLoose(next int) {
	loose := p.loose
	if p.loose = nil; next > 0 && p.addBlankQuestions(loose, next) {
		return
	}
	var material []span
	for _, l := range loose {
		switch {
		case l.kind == keyed:
			if last := len(p.blocks) - 1; last < 0 || p.blocks[last].section != p.current {
				p.blocks = append(p.blocks, keyBlock{section: p.current})
			}
			p.blocks[len(p.blocks)-1].lines = append(p.blocks[len(p.blocks)-1].lines, l)
		case material == nil && p.isInstruction(l.span):
			p.readInstruction(l.span)
		case l.kind == label, l.kind == keyTitle, material == nil && p.isFrontMatter(l):
		default:
			material = append(material, l.span)
		}
	}
	if material == nil {
		return
	}
	if p.passage == nil || p.passage.used {
		p.passage = &passage{}
	}
	p.passage.spans = append(p.passage.spans, material...)
	for _, s := range append(material, p.current.heading.span) {
		if _, last := p.announced(s); last > 0 {
			p.passage.last = last
		}
	}
}

func (p *questionnaire) isInstruction(s span) bool {
	return p.length(s) <= longestInstruction && !p.has(materialLead, s) &&
		(p.has(statesRule, s) && p.has(statesMarks, s) || p.has(instruction, s) || p.has(notice, s) || p.has(noticeTitle, s) || p.has(paperTotal, s))
}

var paperTotal = pattern(`(?:满分|总分)[为:\s]*\d`)

func (p *questionnaire) readInstruction(s span) {
	if p.current.form == unnamed && p.current != p.root {
		p.current.form = formOf(p.text(s))
	}
	p.readRules(&p.current.rules, s)
	if p.has(statesMarks, s) {
		p.claim(reading.Rule, nil, s)
	}
}

// isFrontMatter reports a title or a notice: a line before any section's questions that is no passage.
func (p *questionnaire) isFrontMatter(l line) bool {
	outside := p.current == p.root || p.current.heading.title.style == booklet
	return outside && len(p.current.questions) == 0 && !p.has(materialLead, l.span) && !p.has(materialLabel, l.span) &&
		(l.kind == numbered || p.length(l.span) < shortestPassage || p.has(notice, l.span))
}

// announced returns the numbers of the questions that a line says its material is for.
func (r *reader) announced(s span) (first, last int) {
	m := r.find(materialLead, s)
	for i := 1; i < len(m); i++ {
		if n := r.integer(m[i]); n > 0 {
			first, last = cmp.Or(first, n), n
		}
	}
	return first, last
}

// nextMaterial finds where, among a question's lines, the material for the next questions starts; or returns their number.
func (r *reader) nextMaterial(lines []line, followed bool) int {
	for i := 1; i < len(lines); i++ {
		l := lines[i]
		if l.kind != prose || l.labelled || lines[i-1].kind == label {
			continue
		}
		first, _ := r.announced(l.span)
		leads := first > lines[0].number && lines[0].number > 0 || first == 0 && followed && r.has(materialLead, l.span) && !r.asksBelow(lines[i+1:])
		if leads || r.has(passageTitle, l.span) && i+1 < len(lines) && r.isLong(spansOf(lines[i+1:min(i+3, len(lines))])) && lines[i+1].kind == prose {
			return i
		}
	}
	return len(lines)
}

func (r *reader) asksBelow(lines []line) bool {
	return slices.ContainsFunc(lines[:min(len(lines), farthestEvidence)], func(l line) bool { return l.kind == label || r.has(subQuestion, l.span) })
}

func (r *reader) isLong(spans []span) bool {
	length := 0
	for _, s := range spans {
		if !r.isFigure(s) {
			length += r.length(s)
		}
	}
	return length >= shortestPassage
}

// ownMaterial takes 材料一, 材料二 out of a stem: up to its first sub-question, or else its last line.
func (r *reader) ownMaterial(stem []span) (rest, material []span) {
	start := slices.IndexFunc(stem, func(s span) bool { return r.has(materialLabel, s) })
	if start < 0 {
		return stem, nil
	}
	end := start + slices.IndexFunc(stem[start:], func(s span) bool { return r.has(subQuestion, s) || r.has(statesMarks, s) && r.has(marksInStem, s) })
	if end < start {
		end = len(stem) - 1
	}
	if !r.has(asksSomething, stem[end:]...) && !r.has(subQuestion, stem[end]) || r.has(blankInText, stem[start:end]...) {
		return stem, nil
	}
	return slices.Concat(stem[:start], stem[end:]), stem[start:end]
}

// addBlankQuestions makes a question of each numbered blank in a passage, unless questions with those numbers follow it.
func (p *questionnaire) addBlankQuestions(lines []line, next int) bool {
	text, keys := lines, []line(nil)
	if i := slices.IndexFunc(lines, func(l line) bool { return l.kind == label || l.kind == keyed }); i >= 0 {
		text, keys = lines[:i], lines[i:]
	}
	blanks := p.numberedBlanks(spansOf(text))
	if len(blanks) < 2 || next > 0 && next <= p.integer(blanks[len(blanks)-1].first()) {
		return false
	}
	for i, m := range blanks {
		if p.integer(m.first()) != p.integer(blanks[0].first())+i || p.integer(m.first()) == 0 {
			return false
		}
	}
	for len(text) > 0 && text[0].end <= blanks[0][0].start && p.isInstruction(text[0].span) {
		p.readInstruction(text[0].span)
		text = text[1:]
	}
	spans, options, after := p.cutOptions(spansOf(text))
	shared := &passage{spans: append(spans, after...)}
	for _, m := range blanks[:min(len(blanks), MaxQuestions+1)] {
		number := m.first()
		q := &question{number: p.integer(number), passage: shared, options: options, inPassage: true}
		q.stem, q.edits = []span{p.around(m[0])}, []edit{{p.blankOf(m), reading.Blank}}
		p.add(q)
	}
	if keys != nil {
		p.blocks = append(p.blocks, keyBlock{lines: keys, upTo: len(p.root.questions)})
	}
	return true
}

// numberedBlanks finds the blanks that bear a number, typed between underscores or else underlined.
func (r *reader) numberedBlanks(spans []span) []match {
	blanks := r.findAll(numberedBlank, spans...)
	if blanks != nil {
		return blanks
	}
	for _, f := range r.filledIn(spans...) {
		if r.integer(f.answer) > 0 {
			blanks = append(blanks, match{f.edit.span, f.answer})
		}
	}
	return blanks
}

// blankOf leaves out the character before a blank, which its pattern may have matched.
func (r *reader) blankOf(m match) span {
	if before := r.text(span{m[0].start, m.first().start}); !r.underlined[m[0].start] {
		m[0].start += len(before) - len(strings.TrimLeftFunc(before, func(c rune) bool { return c != '_' && c != '(' }))
	}
	return m[0]
}

// farthestContext is the most bytes on each side of a blank that are taken as its sentence.
const farthestContext = 200

// around returns a blank with the words of its sentence, up to any other blank.
func (r *reader) around(blank span) span {
	const stops = "\n.!?。_"
	s := blank
	before := r.folded[max(0, s.start-farthestContext):s.start]
	if i := strings.LastIndexAny(before, stops); i >= 0 || len(before) < farthestContext {
		s.start -= len(strings.TrimLeft(before[max(i, 0):], stops))
	}
	after := r.folded[s.end:min(len(r.folded), s.end+farthestContext)]
	if i := strings.IndexAny(after, stops); i >= 0 {
		s.end += len(strings.TrimRight(after[:i], "0123456789( "))
	}
	return s
}
