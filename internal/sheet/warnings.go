package sheet

import "zhubi/internal/exam"

// listedWarnings is how many warnings of one kind are listed before the rest are only counted.
const listedWarnings = 20

// warnings gathers a file's warnings, so that a fault on every row does not bury the others.
type warnings struct {
	listed []exam.Problem
	count  map[string]int
}

func (w *warnings) add(problems ...exam.Problem) {
	if w.count == nil {
		w.count = map[string]int{}
	}
	for _, problem := range problems {
		if w.count[problem.Code]++; w.count[problem.Code] <= listedWarnings {
			w.listed = append(w.listed, problem)
		}
	}
}

func (w *warnings) list() []exam.Problem {
	var all []exam.Problem
	seen := map[string]int{}
	for _, problem := range w.listed {
		all = append(all, problem)
		seen[problem.Code]++
		if more := w.count[problem.Code] - listedWarnings; more > 0 && seen[problem.Code] == listedWarnings {
			all = append(all, moreWarnings.At(exam.Place{File: problem.File}, more, problem.Code))
		}
	}
	return all
}
