package picturezip

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"zhubi/internal/sheet/celltext"
	"zhubi/nlp"
)

// kind is what a word of a path says by its form alone.
type kind int

const (
	plain kind = iota
	// filler is a page number, a date, a camera's name for a file, or a word such as 扫描.
	filler
	questionWord
	classWord
)

// word is a stretch of a path, counted in bytes.
type word struct {
	text       string
	kind       kind
	start, end int
	// shared is set in a folder that holds every file, which may be named anything.
	shared bool
}

const numeral = `[\d一二三四五六七八九十]+`

// forms are tried in order, each on what those before it have left.
var forms = []struct {
	kind    kind
	pattern *regexp.Regexp
}{
	{filler, regexp.MustCompile(`(?i)\d+_assignsubmission_file_?|(?:微信|qq)(?:图片|截图)[_\d]*|(?:img|dsc|image|scan|photo|mmexport)[_ -]?\d{3,}(?:_\d+)*|` +
		`20\d\d[-.年]\d\d?[-.月]\d\d?日?|第` + numeral + `[页张]|(?:副本|copy) ?(?:\(\d+\))?|作答|答案|答题卡|答卷|试卷|扫描件?|照片|图片|学号|考号`)},
	{classWord, regexp.MustCompile(`(?:[高初大][一二三四]|[一二三四五六七八九]年级)? ?\(?(?:\d{1,2}|[一二三四五六七八九十]+)\)?班`)},
	{questionWord, regexp.MustCompile(`(?:第 ?` + numeral + `(?:-\d+)? ?题|(?:题目|问题|题) ?\d+)`)},
	{plain, regexp.MustCompile(`[\p{Han}·]+|[^\p{Han}\pP\pZ\pS\s]+`)},
}

var (
	latinQuestion = regexp.MustCompile(`(?i)^(?:q|question)\d+$`)
	latinPage     = regexp.MustCompile(`(?i)^(?:p|page)\d\d?$`)
	// runTogether is a student's number with the question straight after it.
	runTogether = regexp.MustCompile(`(?i)(\d)(q\d+)\b`)
)

// name is a path, cut into words.
type name struct {
	text  string
	words []word
}

// cutName takes the length of the folders that all files share.
func cutName(text string, shared int) name {
	n := name{text: text[:shared] + runTogether.ReplaceAllString(text[shared:], "$1 $2")}
	n.cut(0, len(n.text), 0)
	for i := range n.words {
		w := &n.words[i]
		if w.shared = w.end <= shared; latinQuestion.MatchString(w.text) {
			w.kind = questionWord
		}
	}
	return n
}

func (n *name) cut(start, end, form int) {
	if form == len(forms) {
		return
	}
	done := start
	for _, match := range forms[form].pattern.FindAllStringIndex(n.text[start:end], -1) {
		from, to := start+match[0], start+match[1]
		n.cut(done, from, form+1)
		n.words, done = append(n.words, word{text: n.text[from:to], kind: forms[form].kind, start: from, end: to}), to
	}
	n.cut(done, end, form+1)
}

// run is the words from one position up to another.
type run struct{ from, to int }

func (r run) has(i int) bool { return r.from <= i && i < r.to }

// longestRun is the most words in an id or a name, such as 高一1班-03 or 二-1.
const longestRun = 4

// runs calls each with every stretch of words within one folder's name.
func (n name) runs(each func(r run, text string)) {
	for from := range n.words {
		for to := from + 1; to <= min(len(n.words), from+longestRun); to++ {
			if text := n.text[n.words[from].start:n.words[to-1].end]; !strings.Contains(text, "/") {
				each(run{from, to}, text)
			}
		}
	}
}

func (w word) isNumber() bool { return w.kind == plain && strings.ContainsFunc(w.text, nlp.IsDigit) }

func (w word) isPersonsName() bool {
	const shortest, longest = 2, 4
	length := utf8.RuneCountInString(w.text)
	return w.kind == plain && nlp.HasHan(w.text) && length >= shortest && (length <= longest || strings.Contains(w.text, "·"))
}

// couldBePage allows for 001_3_2 and 001_3 (2).
func (w word) couldBePage() bool {
	return celltext.AllDigits(w.text) && len(w.text) <= 2 || latinPage.MatchString(w.text) || len(w.text) == 1
}

// sharedFolders is the length of the folders that hold every one of the paths.
func sharedFolders(paths []string) int {
	shared := paths[0][:strings.LastIndex(paths[0], "/")+1]
	for _, p := range paths {
		for !strings.HasPrefix(p, shared) {
			shared = shared[:strings.LastIndex(shared[:len(shared)-1], "/")+1]
		}
	}
	return len(shared)
}
