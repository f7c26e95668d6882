package sheet

import "zhubi/internal/problem"

// listedWarnings is how many warnings of one kind are listed before the rest are only counted.
const listedWarnings = 20

// Warnings gathers a file's warnings, so that a fault on every row does not bury the others.
type Warnings struct {
	listed []problem.Problem
	count  map[string]int
}

func (w *Warnings) Add(problems ...problem.Problem) {
	if w.count == nil {
		w.count = map[string]int{}
	}
	for _, problem := range problems {
		if w.count[problem.Code]++; w.count[problem.Code] <= listedWarnings {
			w.listed = append(w.listed, problem)
		}
	}
}

func (w *Warnings) List() []problem.Problem {
	var all []problem.Problem
	seen := map[string]int{}
	for _, p := range w.listed {
		all = append(all, p)
		seen[p.Code]++
		if more := w.count[p.Code] - listedWarnings; more > 0 && seen[p.Code] == listedWarnings {
			all = append(all, moreWarnings.At(problem.Place{File: p.File}, more, p.Code))
		}
	}
	return all
}
