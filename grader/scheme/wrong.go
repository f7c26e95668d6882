package scheme

import (
	"slices"
	"strings"
)

// WrongAnswer is something that a note says earns nothing on a point.
type WrongAnswer struct {
	Text string
	// Alone is set for what is only too little, as in 只答甲不给分.
	Alone bool
}

// WrongAnswers are those of one point or blank.
type WrongAnswers []WrongAnswer

var (
	// wrongNote matches a whole clause, since 未答甲不给分 says the opposite of its end.
	wrongNote = Pattern(`(?:^|[,;。:(\[【\n ])((?:若|如果?|凡)?(?:[学考]生)?(只|仅)?(?:[错误]?(?:回答|答|写|填)[成为作出]?:? ?(?:(` + quotations + `)|((?:[^,;。:()\[\]\n"]|\([^()\n]*\)){1,20}?))|(` + quotations + `))` +
		`等?[的者]?,?[则均都也]?(?:一律)?不[给得]分)`)
	quotation = Pattern(`"([^"\n]+)"`)
	// described matches what tells of a kind of answer, and is not one.
	described = Pattern(`^[错对不得]|其[他它余]|别的|[一两二三\d] ?[点条个项半]|答案|结[论果]|过程|理由|原文|[但而却没未]|错误?$|不[全清]`)
)

const quotations = `(?:"[^"\n]+"[、,或和 ]*)+`

// WrongNote is one note's wrong answers, and the bytes of a text that it takes up with its brackets.
type WrongNote struct {
	Wrong      WrongAnswers
	Start, End int
}

// FindWrongNotes returns those of a normalised text, in order.
func FindWrongNotes(text string) (found []WrongNote) {
	matches := wrongNote().FindAllStringSubmatchIndex(text, -1)
	if matches == nil {
		return nil
	}
	masked, _ := takeNotes(text)
	for _, at := range matches {
		if masked[at[2]] != taken[0] {
			continue
		}
		group := func(n int) string { return text[max(at[2*n], 0):max(at[2*n+1], 0)] }
		note := WrongNote{wrongAnswers(group(3)+group(5), group(4), group(2) != ""), at[2], at[3]}
		for note.Start > 0 && masked[note.Start-1] == taken[0] && text[note.Start] != '(' {
			note.Start--
		}
		for note.End < len(text) && masked[note.End] == taken[0] && text[note.End-1] != ')' {
			note.End++
		}
		if last := len(found) - 1; last >= 0 && note.Start < found[last].End {
			found[last].Wrong, found[last].End = append(found[last].Wrong, note.Wrong...), note.End
		} else {
			found = append(found, note)
		}
	}
	return found
}

// ReadWrongAnswers returns all that the notes of a normalised text list.
func ReadWrongAnswers(text string) (wrong WrongAnswers) {
	for _, note := range FindWrongNotes(text) {
		wrong = append(wrong, note.Wrong...)
	}
	return wrong
}

// itemBreak matches what sets one item of an answer apart from the next.
var itemBreak = Pattern(`[;。\n①-⑳]|\d ?分 ?\)`)

// listWrongAnswers gives each note of wrong answers in a text to the point that it follows. One that stands before or
// after the whole answer holds for every point. The last item's brackets may be meant for it alone, so for an earlier
// item they only say what is too little, and nothing of that item's own words.
func listWrongAnswers(points []Point, text string) {
	found := FindWrongNotes(text)
	if found == nil {
		return
	}
	masked, _ := takeNotes(text)
	unmasked := func(text string) string { return strings.ReplaceAll(text, taken, "") }
	starts := startsIn(unmasked(masked), points)
	for _, note := range found {
		before := unmasked(masked[:note.Start])
		begun, _ := slices.BinarySearch(starts, len(before))
		isForAll := begun == 0 || trim(unmasked(masked[note.End:])) == ""
		for i := range points {
			isApart := i < begun-1 && text[note.Start] == '(' && itemBreak().MatchString(before[starts[i]:starts[begun-1]])
			for _, wrong := range note.Wrong {
				isOwn := isApart && !wrong.Alone && strings.Contains(points[i].Text, wrong.Text)
				if i == begun-1 || isForAll && !isOwn {
					points[i].Wrong = append(points[i].Wrong, WrongAnswer{wrong.Text, wrong.Alone || isApart})
				}
			}
		}
	}
}

// startsIn says where each point begins in the text that it was cut from.
func startsIn(text string, points []Point) []int {
	starts, from := make([]int, len(points)), 0
	for i, p := range points {
		// Only within a clause is a point sure to be as it was written.
		opening, _, _ := strings.Cut(p.Text, ",")
		starts[i] = from
		if at := strings.Index(text[from:], opening); at >= 0 {
			starts[i], from = from+at, from+at+len(opening)
		}
	}
	return starts
}

func wrongAnswers(quoted, bare string, alone bool) (wrong []WrongAnswer) {
	var texts []string
	for _, match := range quotation().FindAllStringSubmatch(quoted, -1) {
		texts = append(texts, match[1])
	}
	if !described().MatchString(bare) {
		texts = append(texts, splitOutside(strings.NewReplacer("或者", "、", "或", "、").Replace(bare), "、")...)
	}
	for _, text := range texts {
		if text = trim(text); text != "" {
			wrong = append(wrong, WrongAnswer{text, alone})
		}
	}
	return wrong
}

// unquotable holds what would end a quotation, or the brackets around its note.
var unquotable = strings.NewReplacer("(", " ", ")", " ", "（", " ", "）", " ", "[", " ", "]", " ", `"`, "", "“", "", "”", "", "\n", " ")

// Note writes wrong answers as notes in brackets. It is empty if there are none.
func (all WrongAnswers) Note() (note string) {
	for i, wrong := range all {
		if i == 0 || wrong.Alone != all[i-1].Alone {
			note += map[bool]string{false: "（答", true: "（只答"}[wrong.Alone]
		}
		if note += "“" + strings.TrimSpace(unquotable.Replace(wrong.Text)) + "”"; i+1 == len(all) || wrong.Alone != all[i+1].Alone {
			note += "不给分）"
		}
	}
	return note
}
