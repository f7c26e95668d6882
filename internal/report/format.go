package report

import (
	"html/template"
	"math"
	"strconv"
	"strings"

	"zhubi/grader"
	"zhubi/internal/exam"
	"zhubi/internal/exam/statistics"
	"zhubi/internal/problem"
)

func functions() template.FuncMap {
	return template.FuncMap{
		"marks": func(marks float64) string { return exam.FormatMarks(math.Round(marks*1e6) / 1e6) },
		"title": exam.QuestionTitle, "partTitle": exam.PartTitle, "partNumber": exam.PartNumber, "classTitle": exam.ClassTitle,
		"keyText": exam.KeyText, "typeText": exam.TypeText, "statusText": exam.StatusText,
		"difficulty": statistics.RateDifficulty, "discrimination": statistics.RateDiscrimination, "reliability": statistics.RateReliability,
		"levelText": func(verdict statistics.Verdict) string { return verdict.Level().In(problem.Chinese) },
		"reason":    func(point grader.Point) string { return exam.ReasonText(point, problem.Chinese) },
		"limits":    limits, "fixed": fixed, "percent": percent, "chance": chance, "shade": shade, "clip": clip, "opening": opening,
		"outcome": outcomeOf, "length": length, "join": strings.Join, "upper": strings.ToUpper,
		"value": func(figure *float64) float64 { return *figure },
		"add":   func(a, b int) int { return a + b },
		"share": func(part, whole int) float64 { return float64(part) / float64(max(1, whole)) },
	}
}

func limits() map[string]int {
	return map[string]int{"Pass": 100 * statistics.PassRate, "Excellent": 100 * statistics.ExcellentRate, "Mastered": statistics.MasteredPercent, "Weak": statistics.WeakPercent}
}

// fixed rounds halves up, as teachers and spreadsheets do.
func fixed(places int, value float64) string {
	scale := math.Pow10(places)
	return strconv.FormatFloat(math.Round(value*scale)/scale+0, 'f', places, 64)
}

func percent(share float64) string { return fixed(0, 100*share) + "%" }

// chance is a probability in percent. It never claims certainty.
func chance(probability float64) string {
	switch text := fixed(0, 100*probability); text {
	case "100":
		return ">99"
	case "0":
		return "<1"
	default:
		return text
	}
}

// shade is the class of a heat map's cell: its level, and whether there is little doubt of it.
func shade(verdict statistics.Verdict) string {
	class := "zb-" + string(verdict.Level())
	if math.Abs(verdict.Probability-0.5) >= 0.4 && !verdict.Belied() {
		class += " zb-sure"
	}
	return class
}

// length is a share as an SVG length.
func length(share float64) string { return fixed(1, 100*min(1, max(0, share))) + "%" }

// opening is a question's first line, without the options below it.
func opening(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return line
}

// clip puts a text on one line of at most so many characters.
func clip(most int, text string) string {
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) <= most {
		return string(runes)
	}
	return string(runes[:most-1]) + "…"
}
