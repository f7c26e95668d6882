package sheet

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"zhubi/internal/sheet/celltext"
)

// numberFormat is what a cell's format says about the meaning of its number. Whatever only rounds or decorates is left out.
type numberFormat struct {
	// day is the layout of a date, and clock says that a time of day or a duration is shown.
	day            string
	clock, noHours bool
	percent, ratio bool
	decimals       int
	// digits is a pattern that a whole number is set into, as a student number is by 0000 or "2026"000.
	digits string
	// unit is the text after the number.
	unit string
}

// The layouts of dates.
const (
	shortDate    = "2006/1/2"
	longDate     = "2006年1月2日"
	monthAndDay  = "1月2日"
	yearAndMonth = "2006年1月"
)

// builtInFormats are the formats that a workbook names by number alone, as Chinese Excel has them.
var builtInFormats = map[string][]int{
	"0.00": {2, 4, 7, 8, 39, 40, 43, 44}, "0%": {9}, "0.00%": {10}, "# ?/?": {12, 13},
	"yyyy/m/d": {14, 15, 30}, "yyyy/m/d h:mm": {22}, "yyyy年m月d日": {31}, "yyyy年m月": {17, 27, 36, 50, 52, 57},
	"m月d日": {16, 28, 29, 51, 53, 54, 58}, "h:mm": {18, 19, 20, 21, 32, 33, 34, 35, 46, 55, 56}, "mm:ss": {45, 47},
}

var (
	// formatToken is quoted text, an escaped character, padding, a note in brackets, a keyword or one character.
	formatToken  = regexp.MustCompile(`(?is)"[^"]*"|[\\_*].|\[[^\]]*\]|general|g/通用格式|am/pm|e[+-]0+|.`)
	elapsedTime  = regexp.MustCompile(`(?i)^\[(h+|m+|s+)\]$`)
	shownPlaces  = regexp.MustCompile(`\.([0#?]+)`)
	fractionMark = regexp.MustCompile(`[?#0]/[?#\d]`)
)

// digitPlace stands for a digit in numberFormat.digits.
const digitPlace = "\x00"

func parseNumberFormat(code string) numberFormat {
	var symbols, pattern string
	for _, token := range formatToken.FindAllString(code, -1) {
		lower := strings.ToLower(token)
		if token == ";" {
			break
		}
		switch {
		case token[0] == '"' || token[0] == '\\':
			pattern += strings.Trim(token, `"\`)
		case elapsedTime.MatchString(token):
			symbols += lower[1:2]
		case lower == "general" || lower == "g/通用格式":
			pattern += digitPlace
		case strings.Contains("0#?", token):
			symbols, pattern = symbols+token, pattern+digitPlace
		case len(token) == 1 && token != "-" && token != " ":
			symbols += lower
		case len([]rune(token)) == 1:
			pattern += token
		}
	}
	f := numberFormat{day: dayLayout(symbols, pattern), clock: strings.ContainsAny(symbols, "hs"), noHours: !strings.Contains(symbols, "h"),
		percent: strings.Contains(symbols, "%"), ratio: fractionMark.MatchString(symbols)}
	if places := shownPlaces.FindStringSubmatch(symbols); places != nil && !strings.Contains(strings.ToLower(code), "e+") {
		f.decimals = len(places[1])
	}
	if last := strings.LastIndex(pattern, digitPlace); last >= 0 {
		f.unit = celltext.Trim(pattern[last+1:])
		if symbols != "" && strings.Trim(symbols, "0") == "" {
			f.digits = strings.TrimLeft(pattern[:last+1], " ¥￥$")
		}
	}
	return f
}

func dayLayout(symbols, literals string) string {
	year, day := strings.Contains(symbols, "y"), strings.Contains(symbols, "d")
	switch {
	case year && day && strings.Contains(literals, "年"):
		return longDate
	case year && day:
		return shortDate
	case year && strings.Contains(symbols, "m"):
		return yearAndMonth
	case year:
		return "2006年"
	case day:
		return monthAndDay
	}
	return ""
}

// read writes a number with all its digits, and notes what that text does not tell.
func (f numberFormat) read(value float64, from1904 bool) (string, CellNote) {
	const lastDay = 2958465 // 31 December 9999
	if (f.day != "" || f.clock) && value >= 0 && value <= lastDay {
		note := CellNote{maybeNotDate: f.day == "" || f.day == monthAndDay}
		if f.day == shortDate && !f.clock {
			note.Alias = numberFormat{day: longDate}.moment(value, from1904)
		}
		return f.moment(value, from1904), note
	}
	unit := f.unit
	if f.percent {
		value, unit = value*100, "%"
	}
	text := celltext.AllDigitsOf(value)
	var note CellNote
	if !f.percent && (f.ratio || unit != "") {
		note.number = text
	}
	switch {
	case f.ratio:
		text = fractionOf(value)
	case f.digits != "" && celltext.AllDigits(text):
		text = setDigits(f.digits, text)
	case f.decimals > 0:
		scale := math.Pow10(min(f.decimals, celltext.ExcelDigits))
		if rounded := math.Round(value*scale) / scale; rounded != 0 && celltext.AllDigitsOf(rounded) != text {
			note.Alias = strconv.FormatFloat(rounded, 'f', f.decimals, 64) + unit
		}
	}
	return text + unit, note
}

func (f numberFormat) moment(value float64, from1904 bool) string {
	text := ""
	if f.day != "" {
		date, _ := excelize.ExcelDateToTime(math.Floor(value), from1904) // fails only below 0
		text, value = date.Format(f.day), value-math.Floor(value)
		if !f.clock || value == 0 {
			return text
		}
		text += " "
	}
	seconds := int(math.Round(value * 24 * 60 * 60))
	switch {
	case f.noHours:
		return fmt.Sprintf("%s%d:%02d", text, seconds/60, seconds%60)
	case seconds%60 == 0:
		return fmt.Sprintf("%s%d:%02d", text, seconds/3600, seconds/60%60)
	}
	return fmt.Sprintf("%s%d:%02d:%02d", text, seconds/3600, seconds/60%60, seconds%60)
}

// fractionOf writes 1.5 as 3/2, and in decimals what no plain fraction equals.
func fractionOf(value float64) string {
	const largestDenominator = 999 // what the widest of Excel's fraction formats shows
	for below := 2.0; below <= largestDenominator && value != math.Trunc(value); below++ {
		if above := math.Round(value * below); math.Abs(above-value*below) < 1e-9 {
			return fmt.Sprintf("%.0f/%.0f", above, below)
		}
	}
	return celltext.AllDigitsOf(value)
}

// setDigits fills a pattern's places, with zeros in front. The first place takes any digits that are left over.
func setDigits(pattern, digits string) string {
	between := strings.Split(pattern, digitPlace)
	places := len(between) - 1
	digits = strings.Repeat("0", max(0, places-len(digits))) + digits
	spare := len(digits) - places
	text := between[0] + digits[:spare]
	for i, literal := range between[1:] {
		text += digits[spare+i:spare+i+1] + literal
	}
	return text
}
