package jobs

import (
	"math"
	"time"
)

// Pace is how much of some work has been done, and in what time. Work is counted in any one unit.
type Pace struct {
	Done, Total int
	Spent       time.Duration
}

func (p *Pace) Advance(work int, since time.Time) {
	p.Done, p.Spent = p.Done+work, p.Spent+time.Since(since)
}

// secondsLeft is 0 if it is not known.
func (p Pace) secondsLeft() int {
	if p.Done == 0 || p.Done >= p.Total {
		return 0
	}
	return int(math.Ceil(p.Spent.Seconds() * float64(p.Total-p.Done) / float64(p.Done)))
}

// Learning is a job's reading of the marked examples of one paper.
type Learning struct {
	PaperID string
	Pace
}
