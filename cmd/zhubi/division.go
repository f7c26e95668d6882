package main

import (
	"fmt"
	"iter"

	"github.com/spf13/cobra"

	"zhubi/internal/exam"
)

// division says into what items a command divides questions.
type division struct{ byPart, byPoint bool }

// register takes a usage with a %s for the kind of item.
func (d *division) register(command *cobra.Command, usage string) {
	command.Flags().BoolVar(&d.byPart, "by-part", false, fmt.Sprintf(usage, "part and blank"))
	command.Flags().BoolVar(&d.byPoint, "by-point", false, fmt.Sprintf(usage, "part, blank and scoring point with its own knowledge points"))
}

func (d *division) questions(questions []exam.Question) []exam.Question {
	switch {
	case d.byPoint:
		return exam.ByPoint(questions)
	case d.byPart:
		return exam.ByPart(questions)
	}
	return questions
}

func (d *division) scores(paper *exam.Paper, scores iter.Seq[exam.Score]) iter.Seq[exam.Score] {
	switch {
	case d.byPoint:
		return paper.Divide(scores, exam.Score.ByPoint)
	case d.byPart:
		return paper.Divide(scores, exam.Score.ByPart)
	}
	return scores
}
