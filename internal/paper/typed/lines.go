package typed

import (
	"strings"
)

// kind is what a line looks like, before its place in the paper is known.
type kind int

const (
	prose kind = iota
	// noise is a footer, a seal line, an empty answer grid and the like.
	noise
	heading
	// keyTitle opens the keys at the end of a paper.
	keyTitle
	// numbered starts with a number: that of a question, of a key, or of an item in a list.
	numbered
	// keyed is a number with what can only be its key, such as 3.B or a cell of an answer table.
	keyed
	// label is 【答案】, 解析： or the like, without the text after it.
	label
)

// line is a line of the paper, or a piece of one that holds several things.
type line struct {
	span
	kind   kind
	number int
	// body is where the text starts after the number or the heading's name.
	body int
	// doubt says how unlike a question's number the number is written.
	doubt float64
	// slot is the bracket for the answer that may stand before the number.
	slot span
	// labelled says that a label precedes the text on the same line.
	labelled bool
	// inRow says that another number precedes it on the same line.
	inRow bool
	rank  rank
	title title
}

func (l line) rest() span { return span{l.body, l.end} }

func spansOf(lines []line) []span {
	spans := make([]span, len(lines))
	for i, l := range lines {
		spans[i] = l.span
	}
	return spans
}

const (
	verdicts = `[√×✓✔✗✘✕╳对错]|正确|错误`
	ticks    = `√×X✓✔✗✘✕╳对错`
)

var (
	leadingLabel = pattern(labelPattern())
	// innerLabel finds where a label may start inside a line.
	innerLabel = pattern(`([【〖\[])[\p{Han}\d]{2,6}[】〗\]]|[\s)。?.;A-J]((?:参考|标准|正确|我的)?答案(?:\s*:|\s\s)|解析(?:\s*:|\s\s))`)
	lettersKey = pattern(`^(?:【\s*([A-J][A-J ]*)】|(?:参考|正确)?答案([A-J]+)(?:$|[\s。.]))`)

	leadingNumber = pattern(`^((?:[(\[【]\s*(?:[A-J ]*|` + verdicts + `|T)\s*[)\]】]|_{2,}(?:[A-J]+_+)?)\s*)?[*★☆]?` +
		`(?:第\s*(\d{1,3})\s*小?题\s*[.、:]?|(?:Q|Question |题目?)?(\d{1,3})\s*(?:([.、])|([):,。]))?)`)
	laterNumber     = pattern(`([\s;。]+)(\d{1,3})\s*[.、]`)
	leadingPictures = pattern(`^(?:<img [^>]*>\s*)+`)
	scoreBox        = pattern(`^(?:(?:得\s*分|评卷人|阅卷人|评分人)\s+)+`)
	noiseLine       = pattern(`^(?:.{0,30}第\s*\d+\s*页[\s,/(]*(?:共\s*\d+\s*页)?\)?|.{0,30}共\s*\d+\s*页[\s,]*第\s*\d+\s*页|-\s*\d+\s*-|(?i:page \d+(?: of \d+)?)|` +
		`窗体[顶底]端|(?:得\s*分|评卷人|阅卷人|评分人|座位号|[\s:])+|[-—…·.○\s]*(?:[密装]|[封订线内外]|[不要得答题]{4})(?:[-—…·.○\s密封装订线内外]|[不要得答题]{4}){2,}|` +
		`(?:(?:学校|学院|专业|班级|姓名|学号|考号|座位号|准考证号)[\s:_]*){2,}|[-—=*]{5,}|A\s+B\s+C\s+D|(?:声明|版权所有|[命审出]题(?:人|教师))\s*:.*|请?(?:输入|填写)答案.{0,12}|\(?(?:以下空白|背面[还尚]有试题|试[卷题]结束)\)?)$`)
	keyTitleLine = pattern(`^(?:[^,。?;]{0,50}?(?:答案|评分(?:标准|细则|参考)|答题[卡纸卷])(?:[及与和、]?(?:试题|详细|参考)?(?:解析|详解|提示|解答|答案|部分|要点|评分\p{Han}{2}))*` +
		`\s*(?:\([^()]{1,12}\))?[\s:)】\]》]*|[^,。?;]{2,50}(?:参考|标准)答案[^:,。?;]{1,16}|(?i:answer keys?|keys?|answers):?)$`)
	notATitle = pattern(`^\(?(?:\d{1,3}|[A-J])[.、)]|[请写选填出的].{0,3}答[案题]|[在到入见]答题`)
)

// lines cuts the document into lines, and says what each looks like.
func (r *reader) lines() []line {
	var rows []span
	start := 0
	for text := range strings.SplitSeq(r.folded, "\n") {
		if strings.TrimSpace(text) != "" {
			rows = append(rows, span{start, start + len(text)})
		}
		start += len(text) + 1
	}
	var lines []line
	for len(rows) > 0 && r.ctx.Err() == nil {
		table, used := r.answerTable(rows)
		if lines = append(lines, table...); used == 0 {
			lines, used = r.appendRow(lines, r.trim(rows[0], "")), 1
		}
		rows = rows[used:]
	}
	return lines
}

func (r *reader) appendRow(lines []line, row span) []line {
	if r.has(noiseLine, row) {
		return append(lines, line{span: row, kind: noise, body: row.end})
	}
	if m := r.find(scoreBox, row); m != nil {
		row.start = m[0].end
	}
	if m := r.find(leadingPictures, row); m != nil && (r.numberedLine(span{m[0].end, row.end}).kind == numbered || r.has(anyOption, span{m[0].end, row.end})) {
		lines, row.start = append(lines, line{span: r.trim(m[0], ""), body: row.start}), m[0].end
	}
	if l, isLabel := r.label(row); r.isKeyTitle(row) && (!isLabel || l.end == row.end) {
		return append(lines, line{span: row, kind: keyTitle, body: row.end, rank: l.rank, labelled: isLabel})
	}
	start := row.start
	for _, m := range r.findAll(innerLabel, row) {
		if _, isLabel := r.label(span{m.first().start, row.end}); isLabel && m.first().start > start {
			lines, start = r.appendPiece(lines, r.trim(span{start, m.first().start}, "")), m.first().start
		}
	}
	return r.appendPiece(lines, span{start, row.end})
}

func (r *reader) isKeyTitle(row span) bool {
	_, isHeading := r.heading(row)
	return !isHeading && !r.has(notATitle, row) && keyTitleLine().MatchString(strings.NewReplacer(" ", "", "\t", "").Replace(r.text(row))) ||
		strings.EqualFold(r.text(row), "answer key")
}

// appendPiece adds text that has a label or a heading at most at its start.
func (r *reader) appendPiece(lines []line, s span) []line {
	l, labelled := r.label(s)
	found := labelled
	if !labelled {
		l, found = r.heading(s)
	}
	if found {
		lines, s = append(lines, l), r.trim(span{l.end, s.end}, "")
	}
	if s.empty() {
		return lines
	}
	if keys := r.keyRun(s); keys != nil {
		return append(lines, keys...)
	}
	for _, piece := range r.numberedPieces(s) {
		piece.labelled = labelled
		if answer, found := r.label(piece.rest()); piece.kind == numbered && found && answer.rank >= working && !labelled {
			rest := piece.rest()
			piece.end = piece.body
			lines = r.appendPiece(append(lines, piece), rest)
		} else {
			lines = append(lines, piece)
		}
	}
	return lines
}
