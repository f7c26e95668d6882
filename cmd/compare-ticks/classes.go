package main

import (
	"slices"
	"strings"

	"zhubi/grader"
	"zhubi/internal/labelled"
	"zhubi/internal/lists"
)

// answer has the share of each point that its labels give it.
type answer struct {
	text    string
	credits []float64
}

func answerOf(a labelled.Answer) answer {
	return answer{a.Text, lists.Map([]rune(a.Labels), func(label rune) float64 { return labelled.Answer{Labels: string(label)}.Share() })}
}

// asWritten is a question's own answers, which were written to be unlike each other.
func asWritten(q labelled.Question) []answer { return lists.Map(q.Answers, answerOf) }

// recombined adds each pair of answers that contradict no point, joined into one, so that wordings recur as they do in
// a class. A pair earns the better of its two credits on each point.
func recombined(q labelled.Question) []answer {
	class := asWritten(q)
	sound := lists.Map(slices.DeleteFunc(slices.Clone(q.Answers), func(a labelled.Answer) bool { return strings.Contains(a.Labels, "x") }), answerOf)
	for i, a := range sound {
		for _, b := range sound[:i] {
			both := answer{a.text + "；" + b.text, slices.Clone(a.credits)}
			for p, credit := range b.credits {
				both.credits[p] = max(both.credits[p], credit)
			}
			class = append(class, both)
		}
	}
	return class
}

func (a answer) mark(points []grader.Point) grader.Mark {
	mark := grader.Mark{Text: a.text}
	for i, p := range points {
		mark.Ticks, mark.Score = append(mark.Ticks, grader.TickOf(p, a.credits[i]*p.Marks)), mark.Score+a.credits[i]*p.Marks
	}
	return mark
}
