package grader

import (
	"slices"

	"zhubi/grader/scheme"
)

// outcome is what an answer earned under one scheme, part or way.
type outcome struct {
	points []pointOutcome
	earned float64
	flags  []Flag
	// listed is the marks on which a miss is plain: list items, verdicts, results, and some of those of divided statements.
	listed float64
	// unattributed is set when marks were earned on several topics by an answer that names none.
	unattributed bool
}

// better prefers more marks, and then a contradiction, which says more than a miss.
func (o outcome) better(than outcome) bool {
	return than.points == nil || o.earned > than.earned+1e-9 || o.earned > than.earned-1e-9 && o.contradicted() && !than.contradicted()
}

func (o outcome) contradicted() bool {
	return slices.ContainsFunc(o.points, func(p pointOutcome) bool { return p.fault != "" })
}

// score marks an answer against every scheme, and returns the best outcome with the evidence behind it.
func (r *rubric) score(p *passage) (outcome, *evidence) {
	p.isAnswer = true
	copied, allCopied := r.vocabulary.copiedClauses(p)
	e := r.vocabulary.search(p, copied)
	var best outcome
	for _, reference := range r.answers {
		if o := r.scoreWays(e, reference); o.better(best) {
			best = o
		}
	}
	if allCopied && !r.vocabulary.grader.without.Vetoes {
		best.forfeit(CopiedQuestion)
	}
	return best, e
}

func (o *outcome) forfeit(flag Flag) {
	o.earned, o.flags = 0, append(o.flags, flag)
	for i := range o.points {
		o.points[i].forfeit()
	}
}

func (o *pointOutcome) forfeit() {
	if o.credit > 0 && o.fault == "" {
		o.reason = Forfeited
	}
	o.credit = 0
}

func (r *rubric) scoreWays(e *evidence, p *part) outcome {
	var best outcome
	for _, w := range p.ways {
		s := scope{openEnded: r.openEnded, results: p.ways[0].count(scheme.Result), style: w.Style, explained: make([]float64, len(e.clauses))}
		s.topics, s.about, s.open = w.topics, w.topics.trace(e.passage, about{}), w.Open
		if w.Style == scheme.Statements || w.Style == scheme.Prose && (w.topics != nil || len(w.keys) < longReference) {
			s.owners, s.reached = make([]ownership, len(e.words)), map[*claim]attempt{}
		}
		if o := e.scoreWay(p, w, &s, 0, p.ways[0].count(scheme.Verdict)); o.better(best) {
			best = o
		}
	}
	return best
}

func (w *way) count(kind scheme.Kind) (n int) {
	for _, p := range w.points {
		if p.Kind == kind {
			n++
		}
	}
	return n
}

// scoreWay marks one answer to a part. Its verdicts are numbered from rank, among the question's count.
func (e *evidence) scoreWay(p *part, w *way, s *scope, rank, count int) outcome {
	o := outcome{points: make([]pointOutcome, len(w.points))}
	var verdicts []verdict
	if p.verdicts != nil {
		verdicts = p.verdicts.read(e, w.topics)
	}
	for i, point := range w.points {
		if point.Kind == scheme.Verdict {
			f := judgeVerdict(e, point, s, verdicts, rank, count)
			o.points[i], rank = pointOutcome{finding: f, point: point, credit: f.coverage}, rank+1
		} else {
			o.points[i] = e.judgePoint(point, s, -1)
		}
		if w.Style == scheme.List || point.Kind == scheme.Verdict || point.Kind == scheme.Result {
			o.listed += point.Marks
		} else if w.Style == scheme.Statements {
			o.listed += point.Marks * 0.4
		}
	}
	o.listed = min(o.listed, p.Marks)
	if w.Style == scheme.List {
		e.separateItems(o.points, s)
		if sole := &o.points[0]; len(o.points) == 1 && sole.credit > 0 && !w.Open && !e.vocabulary.grader.without.Vetoes {
			if other := e.offersSeveral(sole.finding); other != nil {
				sole.credit, sole.fault, sole.expected, sole.found = 0, Hedged, sole.point.Text, e.textOf(other)
			}
		}
	}
	// Now that it is known what each clause explains, contradictions and faint matches are looked at again.
	for i, judged := range o.points {
		if (judged.fault != "" || s.owners != nil && judged.credit > 0 && judged.credit < 1) && w.Style != scheme.List && judged.point.Kind != scheme.Verdict {
			o.points[i] = e.judgePoint(judged.point, s, -1)
		}
	}
	for i := range o.points {
		o.points[i].name()
	}
	implyVerdicts(o.points)
	if p.Asks.Value {
		e.implyWorking(o.points, s)
	}
	if w.Style == scheme.Prose {
		e.markAsWhole(w, s, o.points, p.Asks)
	}
	forfeitReasons(o.points, p.Asks, w.Style)
	if w.Ordered {
		enforceOrder(o.points)
	}
	enforceCap(o.points, w.Any, p.Marks)
	var credited topicSet
	for _, point := range o.points {
		if o.earned += point.earned(); point.coverage >= stated && point.point.Kind == scheme.Content {
			for _, c := range point.point.wordings[0] {
				credited |= c.topic
			}
		}
	}
	o.unattributed = credited.count() > 1 && s.named() == 0
	if o.earned > 0 && !e.vocabulary.grader.without.Vetoes && e.isStuffed(w, s) {
		o.forfeit(BareKeywords)
	}
	if w.Open && o.earned < p.Marks-1e-9 && e.novelty() > 0 {
		o.flags = append(o.flags, UnlistedPoint)
	}
	return o
}

func (o *pointOutcome) name() {
	switch {
	case o.fault != "":
		o.reason = o.fault
	case o.credit >= 0.95:
		o.reason, o.credit = Matched, 1
	case o.credit > 0:
		o.reason = Partial
	default:
		o.reason = Missing
	}
}

// implyVerdicts credits an unstated yes to the answer that goes on to give the value which follows from it.
func implyVerdicts(points []pointOutcome) {
	for i := range points {
		o := &points[i]
		if o.point.Kind == scheme.Verdict && o.point.yes && o.reason == Missing && slices.ContainsFunc(points[i+1:], func(result pointOutcome) bool {
			return result.point.Kind == scheme.Result && result.point.topic() == o.point.topic() && result.reason == Matched
		}) {
			o.credit, o.reason = 1, Implied
		}
	}
}

// forfeitReasons takes away the reasons given for a wrong verdict or conclusion.
func forfeitReasons(points []pointOutcome, asks scheme.Asks, style scheme.Style) {
	if asks.Several {
		points = points[max(slices.IndexFunc(points, func(o pointOutcome) bool { return o.point.Kind == scheme.Verdict }), 0):]
	}
	for _, wrong := range points {
		if wrong.fault == "" || wrong.point.Kind != scheme.Verdict && (wrong.point.Kind != scheme.Conclusion || style != scheme.Prose) {
			continue
		}
		topic := wrong.point.topic()
		for i := range points {
			o := &points[i]
			if o.point.Kind != scheme.Verdict && (topic == 0 || o.point.topic() == topic || wrong.point.Kind == scheme.Conclusion) {
				o.forfeit()
			}
		}
	}
}

// novelty returns the share of an answer's weighty words that neither the question nor any reference has.
func (e *evidence) novelty() float64 {
	total, unknown := 0, 0
	for i := range e.words {
		if e.words[i].weighty() && !e.copied[e.words[i].clause] {
			if total++; !e.known[i] {
				unknown++
			}
		}
	}
	return float64(unknown) / float64(max(total, 1))
}
