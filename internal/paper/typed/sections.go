package typed

import (
	"slices"

	"zhubi/internal/paper/reading"
)

// questionnaire holds the sections and questions of one volume.
type questionnaire struct {
	*reader
	root, current *section
	sections      []*section
	// loose has the lines since the last heading or question that belong to neither.
	loose []line
	// passage is the material for the questions that come next.
	passage *passage
	// blocks are the keys that stand among the questions but answer more than one.
	blocks []keyBlock
}

type keyBlock struct {
	lines []line
	// section is set for keys that precede their questions; otherwise they answer those up to upTo.
	section *section
	upTo    int
}

// readQuestions reads a volume of questions, with the keys that stand among them.
func (r *reader) readQuestions(lines []line) *questionnaire {
	p := &questionnaire{reader: r, root: &section{}}
	p.current = p.root
	starts := r.starts(lines)
	for i := 0; i < len(lines) && !r.stopped(); {
		switch {
		case lines[i].kind == heading:
			p.open(lines[i])
			i++
		case len(starts) > 0 && starts[0] == i:
			starts = starts[1:]
			end := i + 1
			for end < len(lines) && lines[end].kind != heading && (len(starts) == 0 || end < starts[0]) {
				end++
			}
			p.readLoose(lines[i].number)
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
func (p *questionnaire) open(heading line) {
	parent := p.current
	if heading.title.style == booklet {
		parent = p.root
	} else if heading.number > 1 && parent != p.root {
		parent = parent.parent
	}
	for s := p.current; s != p.root; s = s.parent {
		if s.heading.title.style == heading.title.style {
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
	p.current.form = p.formOfHeading(heading)
	p.readRules(&p.current.rules, heading.span)
	p.sections = append(p.sections, p.current)
	p.claim(reading.Rule, nil, heading.span)
}

// isCaption reports a heading such as （一） that only names one of several passages.
func (p *questionnaire) isCaption() bool {
	s := p.current
	return s.heading.title.style == bracketed && len(s.questions) == 0 && s.total == 0 && s.heading.title.name == ""
}

// close ends the current section. One without numbered questions is a question itself.
func (p *questionnaire) close() {
	s, loose := p.current, p.loose
	if p.addBlankQuestions(loose, 0) {
		p.loose, p.passage = nil, nil
		return
	}
	if s == p.root || len(s.questions) > 0 || s.heading.title.style == booklet || !p.asks(s, loose) {
		p.readLoose(0)
		p.passage = nil
		return
	}
	first := line{span: s.heading.span, body: s.heading.body}
	if s.heading.title.name == "" {
		first.body = p.find(headingNumbers[s.heading.title.style], s.heading.span)[0].end
	}
	p.addQuestion(slices.Concat([]line{first}, loose), false)
	p.loose, p.passage = nil, nil
}

// asks reports whether a section without numbered questions sets a task, as notes for revision do not.
func (p *questionnaire) asks(s *section, lines []line) bool {
	spans := append(spansOf(lines), s.heading.rest())
	return (len(lines) > 0 || !s.heading.rest().empty()) && (s.total > 0 || s.heading.title.name != "" ||
		p.has(asksSomething, spans...) || p.has(anyBlank, spans...) || slices.ContainsFunc(lines, func(l line) bool { return l.kind == label }))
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
		for start > 0 && scope[start-1].key.rank < ownAnswer {
			start--
		}
		if start == len(scope) {
			start = 0
		}
		p.attachKeys(block.lines, newScope(latestRun(scope[start:], block.lines), scope))
	}
}

// latestRun narrows questions whose numbers start again to the last run, if the keys are too few to be for more.
func latestRun(questions []*question, keys []line) []*question {
	start := len(questions)
	for start > 0 && questions[start-1].run == questions[len(questions)-1].run {
		start--
	}
	count := 0
	for _, l := range keys {
		if l.kind == keyed || l.kind == numbered {
			count++
		}
	}
	if count > len(questions)-start {
		return questions
	}
	return questions[start:]
}
