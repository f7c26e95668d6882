package scheme

import (
	"cmp"
	"slices"
	"strings"

	"zhubi/nlp"
)

// Level describes the answers that earn a band of marks, on a question with no fixed answer (分档给分).
type Level struct {
	Text      string
	Low, High float64
}

var (
	levelName = Pattern(`第?[一二三四五六A-F1-6] ?(?:等|档|级|类[文卷])|(?:水平|层次|等级|档次) ?[一二三四五六A-F1-6]`)
	band      = Pattern(`#分?[-~—–至到]+#分`)
	bandOfOne = Pattern(`#分(?:$|[^\p{Han}])`)
)

// ReadLevels returns the levels of a reference, lowest first, or none if it is not a table of them. It is one if it has
// bands of marks that do not overlap, of which the highest reaches the part's marks. The marks of points add up instead.
func ReadLevels(reference string, marks float64) []Level {
	text := nlp.Normalise(reference).String()
	if !strings.Contains(text, "分") {
		return nil
	}
	var levels []Level
	banded := 0
	for _, row := range levelRows(text) {
		if match := band().FindStringSubmatch(row); match != nil {
			one, other := number(match[1]), number(match[2])
			levels, banded = append(levels, Level{row, min(one, other), max(one, other)}), banded+1
		} else if match := bandOfOne().FindStringSubmatch(row); match != nil && startsLevel(row) {
			levels = append(levels, Level{row, number(match[1]), number(match[1])})
		}
	}
	slices.SortStableFunc(levels, func(a, b Level) int { return cmp.Compare(a.High, b.High) })
	if len(levels) < 2 || banded == 0 && len(levels) < 3 || levels[len(levels)-1].High != marks {
		return nil
	}
	for i := 1; i < len(levels); i++ {
		if levels[i].Low < levels[i-1].High || levels[i].High == levels[i-1].High {
			return nil
		}
	}
	return levels
}

// PartsLevels reports whether the break between two normalised lines is that between two levels.
func PartsLevels(line, next string) bool {
	at := band().FindStringIndex(next)
	return at != nil && (at[0] == 0 || startsLevel(next) || band().MatchString(line)) || startsLevel(next) && bandOfOne().MatchString(next)
}

func startsLevel(row string) bool {
	at := levelName().FindStringIndex(row)
	return at != nil && at[0] == 0
}

// levelRows cuts a text before each level's name, or failing those into lines or sentences.
func levelRows(text string) (rows []string) {
	start := 0
	for _, at := range levelName().FindAllStringIndex(text, -1) {
		if before := []rune(text[:at[0]]); len(before) > 0 && !nlp.IsHan(before[len(before)-1]) && !nlp.IsDigit(before[len(before)-1]) {
			rows, start = append(rows, trim(text[start:at[0]])), at[0]
		}
	}
	if rows != nil {
		return append(rows, trim(text[start:]))
	}
	if strings.Contains(text, "\n") {
		return splitOutside(text, "\n")
	}
	return splitOutside(text, ";。")
}
