package typed

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"zhubi/internal/paper/typed/layout"
	"zhubi/nlp/quantity"
)

// name gives each question an id: its own number, or 二-3 where numbers start again.
func name(questions []*question) {
	numberRuns(questions)
	restarts := slices.ContainsFunc(questions, func(q *question) bool { return q.run > 0 })
	bySection := restarts && sectionsTellApart(questions)
	used := map[string]int{}
	var last *question
	for _, q := range questions {
		switch q.id = strconv.Itoa(q.number); {
		case q.number == 0:
			q.id = quantity.ChineseNumeral(ordinalAbove(q))
		case bySection:
			q.id = quantity.ChineseNumeral(ordinalAbove(q)) + "-" + q.id
		case restarts:
			q.id = quantity.ChineseNumeral(q.run+1) + "-" + q.id
		}
		if used[q.id]++; used[q.id] > 1 {
			if q.id += repeatSuffix(used[q.id]); q.number > 0 {
				q.doubt(numberRepeated)
			}
		}
		if q.number > 0 {
			if last != nil && last.run == q.run && q.number > last.number+1 {
				q.doubt(numberSkipped, last.number)
			}
			last = q
		}
	}
}

// repeatSuffix is b for the second question with one number, and so on.
func repeatSuffix(count int) string {
	if count > 26 {
		return fmt.Sprint("z", count)
	}
	return string(rune('a' + count - 1))
}

// ordinalAbove is the number of the section 一、, 二、 that a question stands in, or else of its own section.
func ordinalAbove(q *question) int {
	own := q.section
	for s := own; s.parent != nil; s = s.parent {
		if s.heading.Title.Style == layout.Ordinal {
			own = s
		}
	}
	return cmp.Or(own.heading.Number, own.place)
}

// sectionsTellApart reports whether no two runs of numbers stand under one ordinal.
func sectionsTellApart(questions []*question) bool {
	runs := map[int]int{}
	for _, q := range questions {
		if run, seen := runs[ordinalAbove(q)]; q.number > 0 && (seen && run != q.run || ordinalAbove(q) == 0) {
			return false
		} else if q.number > 0 {
			runs[ordinalAbove(q)] = q.run
		}
	}
	return true
}
