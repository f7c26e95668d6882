package layout

import (
	"context"
	"strings"

	"zhubi/internal/paper/typed/source"
)

// kind is what a line looks like, before its place in the paper is known.
type kind int

const (
	Prose kind = iota
	// noise is a footer, a seal line, an empty answer grid and the like.
	noise
	Heading
	// KeyTitle opens the keys at the end of a paper.
	KeyTitle
	// Numbered starts with a number: that of a question, of a key, or of an item in a list.
	Numbered
	// Keyed is a number with what can only be its key, such as 3.B or a cell of an answer table.
	Keyed
	// Label is 【答案】, 解析： or the like, without the text after it.
	Label
)

// Line is a line of the paper, or a piece of one that holds several things.
type Line struct {
	source.Span
	Kind   kind
	Number int
	// Body is where the text starts after the number or the heading's name.
	Body int
	// Doubt says how unlike a question's number the number is written.
	Doubt float64
	// Slot is the bracket for the answer that may stand before the number.
	Slot source.Span
	// Labelled says that a label precedes the text on the same line.
	Labelled bool
	// inRow says that another number precedes it on the same line.
	inRow bool
	Rank  Rank
	Title title
}

func (l Line) Rest() source.Span { return source.Span{Start: l.Body, End: l.End} }

func SpansOf(lines []Line) []source.Span {
	spans := make([]source.Span, len(lines))
	for i, l := range lines {
		spans[i] = l.Span
	}
	return spans
}

var (
	leadingLabel = source.Pattern(labelPattern())
	// innerLabel finds where a label may start inside a line.
	innerLabel = source.Pattern(`([【〖\[])[\p{Han}\d]{2,6}[】〗\]]|[\s)。?.;A-J]((?:参考|标准|正确|我的)?答案(?:\s*:|\s\s)|解析(?:\s*:|\s\s))`)
	lettersKey = source.Pattern(`^(?:【\s*([A-J][A-J ]*)】|(?:参考|正确)?答案([A-J]+)(?:$|[\s。.]))`)

	leadingNumber = source.Pattern(`^((?:[(\[【]\s*(?:[A-J ]*|` + Verdicts + `|T)\s*[)\]】]|_{2,}(?:[A-J]+_+)?)\s*)?[*★☆]?` +
		`(?:第\s*(\d{1,3})\s*小?题\s*[.、:]?|(?:Q|Question |题目?)?(\d{1,3})\s*(?:([.、])|([):,。]))?)`)
	laterNumber     = source.Pattern(`([\s;。]+)(\d{1,3})\s*[.、]`)
	leadingPictures = source.Pattern(`^(?:<img [^>]*>\s*)+`)
	scoreBox        = source.Pattern(`^(?:(?:得\s*分|评卷人|阅卷人|评分人)\s+)+`)
	noiseLine       = source.Pattern(`^(?:.{0,30}第\s*\d+\s*页[\s,/(]*(?:共\s*\d+\s*页)?\)?|.{0,30}共\s*\d+\s*页[\s,]*第\s*\d+\s*页|-\s*\d+\s*-|(?i:page \d+(?: of \d+)?)|` +
		`窗体[顶底]端|(?:得\s*分|评卷人|阅卷人|评分人|座位号|[\s:])+|[-—…·.○\s]*(?:[密装]|[封订线内外]|[不要得答题]{4})(?:[-—…·.○\s密封装订线内外]|[不要得答题]{4}){2,}|` +
		`(?:(?:学校|学院|专业|班级|姓名|学号|考号|座位号|准考证号)[\s:_]*){2,}|[-—=*]{5,}|A\s+B\s+C\s+D|(?:声明|版权所有|[命审出]题(?:人|教师))\s*:.*|请?(?:输入|填写)答案.{0,12}|\(?(?:以下空白|背面[还尚]有试题|试[卷题]结束)\)?)$`)
	keyTitleLine = source.Pattern(`^(?:[^,。?;]{0,50}?(?:答案|评分(?:标准|细则|参考)|答题[卡纸卷])(?:[及与和、]?(?:试题|详细|参考)?(?:解析|详解|提示|解答|答案|部分|要点|评分\p{Han}{2}))*` +
		`\s*(?:\([^()]{1,12}\))?[\s:)】\]》]*|[^,。?;]{2,50}(?:参考|标准)答案[^:,。?;]{1,16}|(?i:answer keys?|keys?|answers):?)$`)
	notATitle = source.Pattern(`^\(?(?:\d{1,3}|[A-J])[.、)]|[请写选填出的].{0,3}答[案题]|[在到入见]答题`)
)

// Lines cuts the document into lines, and says what each looks like.
func (r Reader) Lines(ctx context.Context) []Line {
	var rows []source.Span
	start := 0
	for text := range strings.SplitSeq(r.Folded, "\n") {
		if strings.TrimSpace(text) != "" {
			rows = append(rows, source.Span{Start: start, End: start + len(text)})
		}
		start += len(text) + 1
	}
	var lines []Line
	for len(rows) > 0 && ctx.Err() == nil {
		table, used := r.answerTable(rows)
		if lines = append(lines, table...); used == 0 {
			lines, used = r.appendRow(lines, r.Trim(rows[0], "")), 1
		}
		rows = rows[used:]
	}
	return lines
}

func (r Reader) appendRow(lines []Line, row source.Span) []Line {
	if r.Has(noiseLine, row) {
		return append(lines, Line{Span: row, Kind: noise, Body: row.End})
	}
	if m := r.Find(scoreBox, row); m != nil {
		row.Start = m[0].End
	}
	if m := r.Find(leadingPictures, row); m != nil && (r.numberedLine(source.Span{Start: m[0].End, End: row.End}).Kind == Numbered || r.Has(anyOption, source.Span{Start: m[0].End, End: row.End})) {
		lines, row.Start = append(lines, Line{Span: r.Trim(m[0], ""), Body: row.Start}), m[0].End
	}
	if l, isLabel := r.label(row); r.isKeyTitle(row) && (!isLabel || l.End == row.End) {
		return append(lines, Line{Span: row, Kind: KeyTitle, Body: row.End, Rank: l.Rank, Labelled: isLabel})
	}
	start := row.Start
	for _, m := range r.FindAll(innerLabel, row) {
		if _, isLabel := r.label(source.Span{Start: m.First().Start, End: row.End}); isLabel && m.First().Start > start {
			lines, start = r.AppendPiece(lines, r.Trim(source.Span{Start: start, End: m.First().Start}, "")), m.First().Start
		}
	}
	return r.AppendPiece(lines, source.Span{Start: start, End: row.End})
}

func (r Reader) isKeyTitle(row source.Span) bool {
	_, isHeading := r.heading(row)
	return !isHeading && !r.Has(notATitle, row) && keyTitleLine().MatchString(strings.NewReplacer(" ", "", "\t", "").Replace(r.Text(row))) ||
		strings.EqualFold(r.Text(row), "answer key")
}

// AppendPiece adds text that has a label or a heading at most at its start.
func (r Reader) AppendPiece(lines []Line, s source.Span) []Line {
	l, labelled := r.label(s)
	found := labelled
	if !labelled {
		l, found = r.heading(s)
	}
	if found {
		lines, s = append(lines, l), r.Trim(source.Span{Start: l.End, End: s.End}, "")
	}
	if s.Empty() {
		return lines
	}
	if keys := r.keyRun(s); keys != nil {
		return append(lines, keys...)
	}
	for _, piece := range r.numberedPieces(s) {
		piece.Labelled = labelled
		if answer, found := r.label(piece.Rest()); piece.Kind == Numbered && found && answer.Rank >= Working && !labelled {
			rest := piece.Rest()
			piece.End = piece.Body
			lines = r.AppendPiece(append(lines, piece), rest)
		} else {
			lines = append(lines, piece)
		}
	}
	return lines
}
