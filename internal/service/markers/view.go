package markers

import (
	"slices"
	"time"

	"zhubi/grader"
	"zhubi/grader/why"
	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/service/refusal"
	"zhubi/internal/service/scores"
	"zhubi/internal/store"
)

// Task is near-identical answers that take one mark. It names no student.
type Task struct {
	ID      string `json:"id"`
	Version int64  `json:"version" doc:"Give it back when marking."`
	Answers int    `json:"answers" doc:"How many answers the mark goes to."`
	Answer  string `json:"answer"`
	// Score is the marker's own mark once Marked.
	Score  *float64            `json:"score" doc:"Your mark. Before that it is the machine's score, or null in double marking."`
	Marked bool                `json:"marked"`
	Points []grader.Point      `json:"points"`
	Parts  []grader.PartResult `json:"parts,omitempty"`
	// Second is left out wherever the machine's score is.
	Second *grader.SecondOpinion `json:"second_marker,omitempty" doc:"A language model's view beside the local one. Absent in double marking."`
	scores.Remarks
	scores.Pictures
	Marks  []Mark          `json:"marks,omitempty" doc:"For an arbiter, the two marks."`
	Closed *refusal.Notice `json:"closed,omitempty" doc:"Why you can no longer mark it."`
	// Shown is the same for a page.
	Shown scores.Score `json:"-"`
}

// Mark is what one marker, or the machine, gave an answer.
type Mark struct {
	Marker  string        `json:"marker,omitempty" doc:"Absent for the machine."`
	Duty    Duty          `json:"duty" enum:"marker,arbiter"`
	Score   *float64      `json:"score" doc:"Null where the machine could not score the whole answer."`
	Points  []grader.Tick `json:"points,omitempty"`
	Comment string        `json:"comment,omitempty"`
	Reason  string        `json:"reason,omitempty"`
	At      time.Time     `json:"at,omitzero"`
}

// marksOn lists the marks among an answer's ballots, with the machine's where it is the second marker.
func (r *round) marksOn(answer store.Answer, ballots []store.Ballot) (marks []Mark, _ error) {
	for _, b := range slices.Concat(given(ballots, Marker), given(ballots, Arbiter)) {
		marks = append(marks, Mark{b.Marker, b.Duty, &b.Score, b.Ticks, b.Comment, b.Grounds, b.At})
		if b.Duty != Marker || r.Mode != store.PersonAndMachine && b.Mode != store.PersonAndMachine {
			continue
		}
		machine := Mark{Duty: Marker, Score: b.Machine}
		// After a regrade, the stored points may explain another score.
		if answer.Mark, answer.MarkDetail = nil, (store.MarkDetail{}); b.Machine != nil && store.SameScore(b.Machine, answer.Machine) {
			score, err := scores.Of(r.pinned, answer)
			if err != nil {
				return nil, err
			}
			machine.Points = lists.Map(score.Points, func(p grader.Point) grader.Tick { return grader.TickOf(p, p.Earned) })
		}
		marks = append(marks, machine)
	}
	return marks, nil
}

func (d *sitting) view(name string) (Task, error) {
	members, err := d.members(name)
	if err != nil {
		return Task{}, err
	}
	task := Task{ID: name}
	open, closed := d.open(members)
	if closed != nil {
		task.Closed, open = refusal.NoticeOf(closed), members
	}
	task.Version, task.Answers = d.version(open), len(open)
	seen, err := d.seen(open[0])
	if err == nil {
		task.Shown, err = scores.Of(d.pinned, seen)
	}
	if err == nil && d.seat.Duty == Arbiter && d.counts(open[0].own, open[0].answer) {
		task.Marks, err = d.marksOn(open[0].answer, slices.DeleteFunc(open[0].others, func(b store.Ballot) bool { return b.Duty == Arbiter }))
	}
	shown := task.Shown
	task.Pictures, task.Second = shown.Pictures, shown.Second
	task.Answer, task.Score, task.Marked, task.Points, task.Parts, task.Remarks = shown.Answer, shown.Score, seen.Mark != nil, shown.Points, shown.Parts, shown.Remarks
	return task, err
}

// seen is a member as its marker may see it. It is built afresh, so that what answers gain later stays out of it. Her
// mark is decided on this too, so that nothing hidden can go into it.
func (d *sitting) seen(m member) (store.Answer, error) {
	e, err := m.answer.Explanation()
	if err != nil {
		return store.Answer{}, err
	}
	seen := store.Answer{Cell: store.Cell{QuestionID: d.QuestionID}, Text: m.own.Text}
	if m.own.Text == m.answer.HandedIn() {
		seen.Text, seen.Scan = m.answer.Text, m.answer.Scan
	}
	if d.blind() || !d.counts(m.own, m.answer) {
		seen.Status, e.Result = exam.Unscored, unjudged(e.InFirst(d.scheme.Alternatives()))
	} else {
		seen.Status, seen.Machine, seen.Flagged = m.answer.Status, m.answer.Machine, m.answer.ToReview()
		e.Result = grader.Result{Confidence: e.Confidence, Flags: e.Flags, Points: e.Points, Parts: e.Parts, MarkedBy: e.MarkedBy, Second: e.Second}
	}
	switch {
	case m.inForce() && (!d.blind() || d.seat.Duty == Arbiter):
		// A regrade may have rescaled it.
		seen.Mark, seen.MarkDetail, seen.Teacher = m.answer.Mark, m.answer.MarkDetail, m.own.Marker
	case m.own.State == store.Given && m.own.MaxScore == d.MaxScore:
		seen.Mark, seen.MarkDetail, seen.Teacher = &m.own.Score, m.own.MarkDetail, m.own.Marker
	case d.seat.Duty == Arbiter && d.counts(m.own, m.answer):
		// Her mark starts from the markers' comments, and so keeps them unless she writes another.
		seen.Comment = comments(given(m.others, Marker))
	}
	seen.Result, err = store.EncodeExplanation(e)
	return seen, err
}

// unjudged keeps only what there is to tick. A level is left out, since it is the one that the machine chose.
func unjudged(r grader.Result) (bare grader.Result) {
	byLevels := map[string]bool{"": slices.Contains(r.Flags, why.ByLevels)}
	for _, p := range r.Parts {
		byLevels[p.Label] = slices.Contains(p.Flags, why.ByLevels)
		bare.Parts = append(bare.Parts, grader.PartResult{Label: p.Label, IsBlank: p.IsBlank, Type: p.Type, MaxScore: p.MaxScore})
	}
	for _, p := range r.Points {
		if !byLevels[p.Part] {
			bare.Points = append(bare.Points, grader.Point{Part: p.Part, Text: p.Text, Marks: p.Marks, Reason: why.Unjudged})
		}
	}
	return bare
}
