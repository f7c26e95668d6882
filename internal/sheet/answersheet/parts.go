package answersheet

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"zhubi/internal/exam"
	"zhubi/internal/lists"
	"zhubi/internal/sheet/celltext"
	"zhubi/internal/sheet/headings"
	"zhubi/internal/sheet/questionid"
)

// piece is the text at one position of an answer.
type piece struct {
	headings.Position
	text string
}

// inOneBlank keeps a student's own separators from being taken for the ends of blanks.
var inOneBlank = strings.NewReplacer("；", "，", ";", "，", "\r\n", " ", "\n", " ")

// joinPieces writes the pieces of one answer as a student would in a single cell: a line for each part, after its
// number, and ； between blanks. A blank that is empty keeps its place.
func joinPieces(pieces []piece) string {
	if !slices.ContainsFunc(pieces, func(p piece) bool { return p.text != "" }) {
		return ""
	}
	if len(pieces) == 1 && pieces[0].Position == (headings.Position{}) {
		return pieces[0].text
	}
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Or(a.Part-b.Part, a.Blank-b.Blank) })
	var lines []string
	for len(pieces) > 0 {
		part := pieces[0].Part
		var blanks []string
		for ; len(pieces) > 0 && pieces[0].Part == part; pieces = pieces[1:] {
			blanks = append(blanks, make([]string, max(0, pieces[0].Blank-1-len(blanks)))...)
			blanks = append(blanks, celltext.Trim(pieces[0].text))
		}
		lines = append(lines, partLine(part, blanks))
	}
	return strings.Join(lines, "\n")
}

func partLine(part int, blanks []string) string {
	for i := 0; len(blanks) > 1 && i < len(blanks); i++ {
		blanks[i] = inOneBlank.Replace(strings.TrimRight(blanks[i], "；;"))
	}
	text, label := strings.Join(blanks, "；"), fmt.Sprintf("（%d）", part)
	if part == 0 {
		return text
	}
	return label + strings.TrimPrefix(strings.TrimPrefix(text, label), celltext.Fold(label))
}

// Positions says which part or blank of its question each column feeds.
func (m Mapping) Positions(questions []exam.Question) []headings.Position {
	positions, answering := make([]headings.Position, len(m.Columns)), map[string][]int{}
	for i, c := range m.Columns {
		if positions[i] = c.Position; c.Role == AnswerText {
			answering[c.Question] = append(answering[c.Question], i)
		}
	}
	for q, printed := range questionid.NewIndex(questions).Printed() {
		columns := answering[questions[q].ID]
		pieces := lists.Map(columns, func(i int) piece { return piece{Position: positions[i]} })
		spreadBlanks(pieces, printed.Blanks)
		for i, column := range columns {
			positions[column] = pieces[i].Position
		}
	}
	return positions
}

// spreadBlanks moves pieces that are numbered straight through a question's blanks, as a survey numbers them, into the
// question's parts. Blanks has the number of blanks in each part.
func spreadBlanks(pieces []piece, blanks []int) {
	var places []headings.Position
	for part, count := range blanks {
		if count == 1 {
			places = append(places, headings.Position{Part: part + 1})
			continue
		}
		for blank := range count {
			places = append(places, headings.Position{Part: part + 1, Blank: blank + 1})
		}
	}
	last, unparted := 0, true
	for _, p := range pieces {
		if p.Part > 0 && p.Blank > 0 {
			return
		}
		last, unparted = max(last, p.Part+p.Blank), unparted && p.Part == 0
	}
	if len(blanks) < 2 || last == 0 || last <= len(blanks) && !unparted {
		return
	}
	for i, p := range pieces {
		if n := max(p.Part+p.Blank, 1); last == len(places) {
			pieces[i].Position = places[n-1]
		} else {
			pieces[i].Position = headings.Position{Blank: n}
		}
	}
}
