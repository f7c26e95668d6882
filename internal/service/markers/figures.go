package markers

import (
	"zhubi/internal/exam/raters"
	"zhubi/internal/store"
)

// Figures say how one person marks.
type Figures struct {
	Mean        float64           `json:"mean" doc:"The mean of the marks given."`
	Colleagues  *raters.Agreement `json:"with_colleagues,omitempty" doc:"Against the other marker on the same answers."`
	Machine     *raters.Agreement `json:"with_machine,omitempty" doc:"Against the machine's scores before it could learn these marks."`
	Arbiter     *raters.Agreement `json:"with_arbiter,omitempty" doc:"Against the arbiter, on the answers that went to one."`
	Severity    *raters.Severity  `json:"severity,omitempty"`
	MeasuredVia string            `json:"severity_against,omitempty" enum:"colleagues,colleagues_via_machine,machine" doc:"Colleagues on the same answers; colleagues on other answers, each measured against the machine; or the machine alone."`
}

// gaps collects differences between marks. Those on near-identical answers are one decision, and count once.
type gaps struct {
	values []float64
	seen   map[[2]string]bool
}

func (g *gaps) add(own, other string, gap float64) {
	if key := [2]string{own, other}; !g.seen[key] {
		if g.seen == nil {
			g.seen = map[[2]string]bool{}
		}
		g.seen[key], g.values = true, append(g.values, gap)
	}
}

func (g *gaps) agreement(limit float64) *raters.Agreement {
	if g.values == nil {
		return nil
	}
	return new(raters.Agree(g.values, limit))
}

// figures takes votes by student. Marks given under other full marks are scaled to the present ones.
func (r *round) figures(votes []store.Vote, userID string, duty Duty) *Figures {
	scaled := func(v store.Vote, score float64) float64 { return score * r.MaxScore / v.MaxScore }
	byStudent := map[string][]store.Vote{}
	for _, v := range votes {
		byStudent[v.StudentID] = append(byStudent[v.StudentID], v)
	}
	var colleagues, arbiters, machine, othersMachine gaps
	var sum, count float64
	for _, v := range votes {
		own, toMachine := v.UserID == userID, &othersMachine
		if own {
			toMachine = &machine
		}
		if v.Duty == Marker && v.Machine != nil {
			toMachine.add(v.Task, "", scaled(v, v.Score-*v.Machine))
		}
		if !own || v.Duty != duty {
			continue
		}
		sum, count = sum+scaled(v, v.Score), count+1
		for _, other := range byStudent[v.StudentID] {
			if gap := scaled(v, v.Score) - scaled(other, other.Score); other.UserID != userID && other.Duty == Marker {
				colleagues.add(v.Task, other.Task, gap)
			} else if other.UserID != userID {
				arbiters.add(v.Task, other.Task, gap)
			}
		}
	}
	f := &Figures{Mean: sum / count}
	if duty == Arbiter {
		// An arbiter sees only the answers on which others differ, so she has nobody to be compared with.
		return f
	}
	f.Colleagues, f.Machine, f.Arbiter = colleagues.agreement(r.limit()), machine.agreement(r.limit()), arbiters.agreement(r.limit())
	switch {
	case colleagues.values != nil:
		f.Severity, f.MeasuredVia = new(raters.Lean(colleagues.values, r.MaxScore)), "colleagues"
	case machine.values != nil && othersMachine.values != nil:
		f.Severity, f.MeasuredVia = new(raters.LeanBeside(machine.values, othersMachine.values, r.MaxScore)), "colleagues_via_machine"
	case machine.values != nil:
		f.Severity, f.MeasuredVia = new(raters.Lean(machine.values, r.MaxScore)), "machine"
	}
	return f
}
