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
	wrongNote = Pattern(`(?:^|[,;。:(\[\n ])((?:若|如果?|凡)?(?:[学考]生)?(只|仅)?(?:[错误]?(?:回答|答|写|填)[成为作出]?:? ?(?:(` + quotations + `)|([^,;。:()\[\]\n"]{1,20}?))|(` + quotations + `))` +
		`等?[的者]?,?[则均都也]?(?:一律)?不[给得]分)`)
	quotation = Pattern(`"([^"\n]+)"`)
	// described matches what tells of a kind of answer, and is not one.
	described = Pattern(`^[错对不得]|其[他它余]|别的|[一两二三\d] ?[点条个项半]|答案|结[论果]|过程|理由|原文|[但而却没未]|错误?$|不[全清]`)
)

const quotations = `(?:"[^"\n]+"[、,或和 ]*)+`

// listing is one note's wrong answers, at some bytes of its text.
type listing struct {
	wrong      []WrongAnswer
	start, end int
}

// findListings also returns the text with all of its notes overwritten, if it has any such note.
func findListings(text string) (listings []listing, masked string) {
	for _, at := range wrongNote().FindAllStringSubmatchIndex(text, -1) {
		if masked == "" {
			masked, _ = takeNotes(text)
		}
		group := func(n int) string { return text[max(at[2*n], 0):max(at[2*n+1], 0)] }
		if masked[at[2]] == taken[0] {
			listings = append(listings, listing{wrongAnswers(group(3)+group(5), group(4), group(2) != ""), at[2], at[3]})
		}
	}
	return listings, masked
}

// ReadWrongAnswers returns all that the notes of a normalised text list.
func ReadWrongAnswers(text string) (wrong WrongAnswers) {
	listings, _ := findListings(text)
	for _, l := range listings {
		wrong = append(wrong, l.wrong...)
	}
	return wrong
}

// FindWrongNotes returns the byte ranges of those notes, with their brackets, in order.
func FindWrongNotes(text string) (ranges [][]int) {
	listings, masked := findListings(text)
	for _, l := range listings {
		for l.start > 0 && masked[l.start-1] == taken[0] && text[l.start] != '(' {
			l.start--
		}
		for l.end < len(text) && masked[l.end] == taken[0] && text[l.end-1] != ')' {
			l.end++
		}
		if ranges == nil || ranges[len(ranges)-1][1] <= l.start {
			ranges = append(ranges, []int{l.start, l.end})
		}
	}
	return ranges
}

// listWrongAnswers gives each note of wrong answers in a text to the point that it follows. One that stands before or
// after the whole answer holds for every point.
func listWrongAnswers(points []Point, text string) {
	listings, masked := findListings(text)
	unmasked := func(text string) string { return strings.ReplaceAll(text, taken, "") }
	starts := startsIn(unmasked(masked), points)
	for _, l := range listings {
		owners := points
		if begun, _ := slices.BinarySearch(starts, len(unmasked(masked[:l.start]))); begun > 0 && trim(unmasked(masked[l.end:])) != "" {
			owners = points[begun-1 : begun]
		}
		for i := range owners {
			owners[i].Wrong = append(owners[i].Wrong, l.wrong...)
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
