package grader

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"zhubi/grader/entail"
	"zhubi/grader/model"
	"zhubi/grader/subjective"
	"zhubi/grader/why"
	"zhubi/internal/parallel"
)

// LargeError is the share of full marks beyond which two scores disagree.
const LargeError = model.LargeError

// reviewRisk is the chance of a large error above which a score needs review.
const reviewRisk = 1.0 / 15

// Task is one answer, and the marker of its question.
type Task struct {
	Marker *Marker
	Answer string
	// Mark, if set, is the teacher's. It is the result's score, beside the points as the grader sees them.
	Mark *float64
}

// Grade scores a batch of answers on every core. A result depends on nothing but its own task. The error is the
// context's, the meaning model's, or that of looking up a second marker's verdicts.
func (g *Grader) Grade(ctx context.Context, tasks []Task) ([]Result, error) {
	results := make([]Result, len(tasks))
	err := g.readEach(ctx, tasks, func(i int, d *draft) {
		if mark := tasks[i].Mark; mark != nil {
			results[i] = d.marker.marked(d.read(), *mark)
		} else {
			results[i] = d.marker.graded(d.read())
		}
	})
	return results, err
}

// Grade scores answers to one question.
func (m *Marker) Grade(ctx context.Context, answers ...string) ([]Result, error) {
	return m.grader.Grade(ctx, m.tasks(answers))
}

func (m *Marker) tasks(answers []string) []Task {
	tasks := make([]Task, len(answers))
	for i, answer := range answers {
		tasks[i] = Task{Marker: m, Answer: answer}
	}
	return tasks
}

// readEach gathers all the evidence in each answer, and hands it to take, which is called from several goroutines.
func (g *Grader) readEach(ctx context.Context, tasks []Task, take func(i int, d *draft)) error {
	waiting := make([]*draft, len(tasks))
	err := g.gatherEach(ctx, tasks, true, func(i int, d *draft) {
		if d.wantsOpinion() {
			waiting[i] = d
		} else {
			take(i, d)
		}
	})
	if waiters := slices.ContainsFunc(waiting, func(d *draft) bool { return d != nil }); err != nil || !waiters {
		return err
	}
	if err := lookUpOpinions(ctx, waiting); err != nil {
		return err
	}
	parallel.For(len(tasks), func(i int) {
		if waiting[i] != nil {
			take(i, waiting[i])
		}
	})
	return nil
}

// gatherEach is readEach without the second marker, and if asked without the meaning model.
func (g *Grader) gatherEach(ctx context.Context, tasks []Task, withMeaning bool, take func(i int, d *draft)) error {
	waiting, byWords := make([]*draft, len(tasks)), g.meaning == nil || !withMeaning
	order := byQuestion(tasks)
	parallel.For(len(tasks), func(n int) {
		if ctx.Err() != nil {
			return
		}
		i := order[n]
		if d := tasks[i].Marker.split(tasks[i].Answer); byWords {
			take(i, d)
		} else {
			waiting[i] = d
		}
	})
	if byWords || ctx.Err() != nil {
		return ctx.Err()
	}
	var asked inquiry
	for _, d := range waiting {
		d.inquire(&asked)
	}
	if err := asked.put(ctx, g.meaning); err != nil {
		return err
	}
	parallel.For(len(tasks), func(i int) { take(i, waiting[i]) })
	return nil
}

// byQuestion lists the tasks of each question together, so that its words stay in the processor's cache.
func byQuestion(tasks []Task) []int {
	groups := map[*Marker][]int{}
	for i, task := range tasks {
		groups[task.Marker] = append(groups[task.Marker], i)
	}
	return slices.Concat(slices.Collect(maps.Values(groups))...)
}

// Queries returns the distinct questions that grading some answers would put to the meaning model, from which the
// time that it would take can be told.
func (g *Grader) Queries(ctx context.Context, tasks []Task) ([]entail.Query, error) {
	drafts := make([]*draft, len(tasks))
	parallel.For(len(tasks), func(i int) {
		if ctx.Err() == nil {
			drafts[i] = tasks[i].Marker.split(tasks[i].Answer)
		}
	})
	var asked inquiry
	for i := 0; i < len(drafts) && ctx.Err() == nil; i++ {
		drafts[i].inquire(&asked)
	}
	return asked.queries, ctx.Err()
}

// inquiry collects queries for the meaning model, each once, and hands out the verdicts.
type inquiry struct {
	queries []entail.Query
	places  map[[3]string]int
	takers  []func(verdicts []entail.Verdict)
}

func (in *inquiry) ask(queries []entail.Query, take func([]entail.Verdict)) {
	if in.places == nil {
		in.places = map[[3]string]int{}
	}
	places := make([]int, len(queries))
	for i, query := range queries {
		// Normalised text has no NUL in it.
		key := [3]string{query.Prompt, query.Answer, strings.Join(query.Points, "\x00")}
		at, seen := in.places[key]
		if !seen {
			at, in.places[key], in.queries = len(in.queries), len(in.queries), append(in.queries, query)
		}
		places[i] = at
	}
	in.takers = append(in.takers, func(all []entail.Verdict) {
		own := make([]entail.Verdict, len(places))
		for i, at := range places {
			own[i] = all[at]
		}
		take(own)
	})
}

func (in *inquiry) put(ctx context.Context, judge entail.Judge) error {
	if len(in.queries) == 0 {
		return nil
	}
	verdicts, err := judge.Judge(ctx, in.queries)
	for i := 0; i < len(in.takers) && err == nil; i++ {
		in.takers[i](verdicts)
	}
	return err
}

func (d *draft) inquire(asked *inquiry) {
	for _, part := range d.parts {
		if part.evidence != nil {
			asked.ask(part.evidence.Queries(), part.evidence.AddMeaning)
		}
	}
	if m := d.marker; d.settled == nil && m.exemplars != nil {
		query := entail.Query{Prompt: m.question.Text, Answer: d.text.String(), Points: m.exemplars}
		asked.ask([]entail.Query{query}, func(verdicts []entail.Verdict) { d.likeness = &verdicts[0] })
	}
}

// Evidence is what the model of credit is shown of one answer.
type Evidence struct {
	Parts []*subjective.Reading
	// Fixed is the marks earned on the parts that have a key.
	Fixed float64
}

// Evidence returns the evidence in each answer, to which the model's weights can be fitted.
func (g *Grader) Evidence(ctx context.Context, tasks []Task) ([]Evidence, error) {
	found := make([]Evidence, len(tasks))
	return found, g.readEach(ctx, tasks, func(i int, d *draft) {
		for _, part := range d.parts {
			if r := g.mark(part); part.evidence == nil {
				found[i].Fixed += r.share * part.leaf.Marks
			} else {
				found[i].Parts = append(found[i].Parts, part.evidence)
			}
		}
	})
}

func (m *Marker) graded(r reading) Result {
	// A teacher's marks cover the part that could not be judged too, so they say nothing about the others.
	if m.marks != nil && !r.Incomplete() {
		m.adjust(&r)
	}
	return m.finish(r)
}

// flagged gives a reading that is unscored or doubtful a flag, if it has none.
func (r reading) flagged() reading {
	switch {
	case len(r.Flags) > 0:
	case !r.Scored:
		r.Flags = []why.Flag{why.NoReference}
	case r.risk > reviewRisk:
		r.Flags = []why.Flag{why.LowConfidence}
	}
	return r
}

// finish rounds a reading into a result.
func (m *Marker) finish(r reading) Result {
	if r = r.flagged(); r.Scored {
		r.Score, r.Confidence, r.MarkedBy = m.question.Round(r.share*m.question.MaxScore), hundredths(1-r.risk), cmp.Or(r.MarkedBy, m.Basis())
	}
	slices.Sort(r.Flags)
	r.Points, r.NeedsReview = rounded(r.Points), len(r.Flags) > 0
	return r.Result
}

// rounded rounds points' marks in place.
func rounded(points []Point) []Point {
	for i := range points {
		p := &points[i]
		p.Marks, p.Earned, p.Spare = hundredths(p.Marks), hundredths(p.Earned), hundredths(p.Spare)
	}
	return points
}
