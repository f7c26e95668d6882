package typed

import (
	"slices"

	"zhubi/internal/paper/reading"
	"zhubi/internal/paper/typed/layout"
)

// questionnaire holds the sections and questions of one volume.
type questionnaire struct {
	*reader
	root, current *section
	sections      []*section
	// loose has the lines since the last heading or question that belong to neither.
	loose []layout.Line
	// passage is the material for the questions that come next.
	passage *passage
	// blocks are the keys that stand among the questions but answer more than one.
	blocks []keyBlock
}

type keyBlock struct {
	lines []layout.Line
	// section is set for keys that precede their questions; otherwise they answer those up to upTo.
	section *section
	upTo    int
}

// readQuestions reads a volume of questions, with the keys that stand among them.
func (r *reader) readQuestions(lines []layout.Line) *questionnaire {
	p := &questionnaire{reader: r, root: &section{}}
	p.current = p.root
	starts := r.Starts(lines)
	for i := 0; i < len(lines) && !r.stopped(); {
		switch {
		case lines[i].Kind == layout.Heading:
			p.open(lines[i])
			i++
		case len(starts) > 0 && starts[0] == i:
			starts = starts[1:]
			end := i + 1
			for end < len(lines) && lines[end].Kind != layout.Heading && (len(starts) == 0 || end < starts[0]) {
				end++
			}
			p.readLoose(lines[i].Number)
			p.loose = p.addQuestion(lines[i:end], len(starts) > 0 && end == starts[0])
			i = end
		default:
			p.loose = append(p.loose, lines[i])
			i++
		}
	}
	p.close()
	numberRuns(p.root.questions)
	p.attachBlocks()
	return p
}

// open starts the section of a heading, beside the last one of its style or else inside the current one.
func (p *questionnaire) open(heading layout.Line) {
	parent := p.current
	if heading.Title.Style == layout.Booklet {
		parent = p.root
	} else if heading.Number > 1 && parent != p.root {
		parent = parent.parent
	}
	for s := p.current; s != p.root; s = s.parent {
		if s.heading.Title.Style == heading.Title.Style {
			parent = s.parent
		}
	}
	if parent == p.current || p.isCaption() {
		p.readLoose(0)
	} else {
		p.close()
	}
	if parent != p.current && len(p.current.questions) > 0 {
		p.passage = nil
	}
	p.current = &section{heading: heading, parent: parent, place: len(p.sections) + 1}
	p.current.form = p.FormOfHeading(heading)
	p.readRules(&p.current.rules, heading.Span)
	p.sections = append(p.sections, p.current)
	p.claim(reading.Rule, nil, heading.Span)
}

// isCaption reports a heading such as （一） that only names one of several passages.
func (p *questionnaire) isCaption() bool {
	s := p.current
	return s.heading.Title.Style == layout.Bracketed && len(s.questions) == 0 && s.total == 0 && s.heading.Title.Name == ""
}

// close ends the current section. One without numbered questions is a question itself.
func (p *questionnaire) close() {
	s, loose := p.current, p.loose
	if p.addBlankQuestions(loose, 0) {
		p.loose, p.passage = nil, nil
		return
	}
	if s == p.root || len(s.questions) > 0 || s.heading.Title.Style == layout.Booklet || !p.asks(s, loose) {
		p.readLoose(0)
		p.passage = nil
		return
	}
	first := layout.Line{Span: s.heading.Span, Body: s.heading.Body}
	if s.heading.Title.Name == "" {
		first.Body = p.Find(layout.HeadingNumbers[s.heading.Title.Style], s.heading.Span)[0].End
	}
	p.addQuestion(slices.Concat([]layout.Line{first}, loose), false)
	p.loose, p.passage = nil, nil
}

// asks reports whether a section without numbered questions sets a task, as notes for revision do not.
func (p *questionnaire) asks(s *section, lines []layout.Line) bool {
	spans := append(layout.SpansOf(lines), s.heading.Rest())
	return (len(lines) > 0 || !s.heading.Rest().Empty()) && (s.total > 0 || s.heading.Title.Name != "" ||
		p.Has(layout.AsksSomething, spans...) || p.Has(layout.AnyBlank, spans...) || slices.ContainsFunc(lines, func(l layout.Line) bool { return l.Kind == layout.Label }))
}

func (p *questionnaire) add(q *question) {
	q.section, q.rules = p.current, p.current.rulesFor(q.number)
	for s := p.current; s != nil; s = s.parent {
		s.questions = append(s.questions, q)
	}
	p.count++
}

// numberRuns notes where the numbers start again, and what each would be if they ran on.
func numberRuns(questions []*question) {
	run, before, last := 0, 0, 0
	var section *section
	for _, q := range questions {
		if q.number == 0 {
			continue
		}
		if q.number < last || q.number == last && (q.section != section || last == 1) {
			run, before = run+1, before+last
		}
		q.run, q.running, last, section = run, before+q.number, q.number, q.section
	}
}

func (p *questionnaire) attachBlocks() {
	for _, block := range p.blocks {
		scope := p.root.questions[:block.upTo]
		if block.section != nil {
			scope = block.section.questions
		}
		// Keys among the questions answer those that have none yet.
		start := len(scope)
		for start > 0 && scope[start-1].key.rank < layout.OwnAnswer {
			start--
		}
		if start == len(scope) {
			start = 0
		}
		p.attachKeys(block.lines, newScope(latestRun(scope[start:], block.lines), scope))
	}
}

// latestRun narrows questions whose numbers start again to the last run, if the keys are too few to be for more.
func latestRun(questions []*question, keys []layout.Line) []*question {
	start := len(questions)
	for start > 0 && questions[start-1].run == questions[len(questions)-1].run {
		start--
	}
	count := 0
	for _, l := range keys {
		if l.Kind == layout.Keyed || l.Kind == layout.Numbered {
			count++
		}
	}
	if count > len(questions)-start {
		return questions
	}
	return questions[start:]
}
