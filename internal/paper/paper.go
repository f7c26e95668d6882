// Package paper reads any file of questions: a Word paper, plain text, Moodle XML, GIFT, Aiken, or a sheet.
package paper

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"io"
	"path"
	"regexp"
	"strings"

	"zhubi/internal/paper/docx"
	"zhubi/internal/paper/moodle"
	"zhubi/internal/paper/reading"
	"zhubi/internal/paper/typed"
	"zhubi/internal/problem"
	"zhubi/internal/sheet"
	"zhubi/internal/sheet/questionsheet"
)

// The limits on a paper, far above real use. A sheet has those of package sheet.
const (
	// MaxFileBytes bounds a Word or Moodle file, with its pictures.
	MaxFileBytes = 64 << 20
	// MaxTextBytes bounds the text of a Word, GIFT or plain file.
	MaxTextBytes = 4 << 20
)

// Read reads a file of questions, whose format it tells by the content. Name is used in messages, and to know a CSV file.
// Its error is the context's, or an [problem.Problem].
func Read(ctx context.Context, name string, r io.Reader) (reading.Paper, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxFileBytes+1))
	var paper reading.Paper
	switch extension := strings.ToLower(path.Ext(name)); {
	case err != nil:
	case len(data) > MaxFileBytes && (extension == ".csv" || extension == ".tsv" || extension == ".xlsx"):
		paper, err = readSheet(name, io.MultiReader(bytes.NewReader(data), r))
	case len(data) > MaxFileBytes:
		err = tooLarge.At(problem.Place{}, MaxFileBytes>>20, MaxTextBytes>>20)
	default:
		paper, err = read(ctx, name, data)
	}
	if err != nil {
		return reading.Paper{}, placed(ctx, name, err)
	}
	for i := range paper.Warnings {
		paper.Warnings[i].File = name
	}
	return paper, nil
}

// placed puts any error into words, and names the file.
func placed(ctx context.Context, name string, err error) error {
	p, isProblem := errors.AsType[problem.Problem](err)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, docx.ErrTooLarge):
		p = unzipsTooLarge.At(problem.Place{}, docx.MaxXMLBytes>>20, docx.MaxPictureBytes>>20, docx.MaxDepth)
	case !isProblem:
		p = damaged.At(problem.Place{}, err)
	}
	p.File = name
	return p
}

// wordStream is the name, in UTF-16, of the stream that holds the text of an old Word file.
const wordStream = "W\x00o\x00r\x00d\x00D\x00o\x00c\x00u\x00m\x00e\x00n\x00t\x00"

func read(ctx context.Context, name string, data []byte) (reading.Paper, error) {
	starts := func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }
	extension := strings.ToLower(path.Ext(name))
	namedWord := extension == ".doc" || extension == ".docx" || extension == ".wps"
	switch isCompound := starts("\xd0\xcf\x11\xe0"); {
	case starts("%PDF"):
		return reading.Paper{}, isPDF.At(problem.Place{})
	case starts(`{\rtf`), extension == ".odt", isCompound && (namedWord || bytes.Contains(data, []byte(wordStream))):
		return reading.Paper{}, oldWord.At(problem.Place{})
	case starts("PK\x03\x04"):
		archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		if err == nil && docx.Is(archive) {
			return readWord(ctx, archive)
		} else if err != nil && namedWord {
			return reading.Paper{}, err
		}
	case !isCompound && extension != ".csv" && extension != ".tsv" && !strings.HasPrefix(extension, ".xls"):
		return readText(ctx, name, data)
	}
	return readSheet(name, bytes.NewReader(data))
}

func readSheet(name string, r io.Reader) (reading.Paper, error) {
	questions, warnings, err := questionsheet.Read(name, r)
	paper := reading.Paper{Questions: questions}
	for _, warning := range warnings {
		paper.Warnings = append(paper.Warnings, reading.Warning{Problem: warning})
	}
	return paper, err
}

func readWord(ctx context.Context, archive *zip.Reader) (reading.Paper, error) {
	text, pictures, err := docx.Read(ctx, archive)
	if err != nil {
		return reading.Paper{}, err
	}
	var paper reading.Paper
	if table := questionTable(text); table != nil {
		paper, err = readSheet("", bytes.NewReader(table))
	} else {
		paper, err = readTyped(ctx, text)
	}
	paper.Pictures = pictures
	return paper, err
}

// readTyped reads a text that is within the limit.
func readTyped(ctx context.Context, text string) (reading.Paper, error) {
	if len(text) > MaxTextBytes {
		return reading.Paper{}, tooLarge.At(problem.Place{}, MaxFileBytes>>20, MaxTextBytes>>20)
	}
	return typed.Read(ctx, text)
}

var (
	// sheetHeader finds, among the first lines, a cell that heads a column of a question sheet.
	sheetHeader = regexp.MustCompile(`(?i)\A(?:.*\n){0,8}?(?:.*[\t,;])?"?(?:题干|题目|题目内容|参考答案|标准答案|分值|满分|question(?:_id)?|reference|max_score)"? *[\t,;]"?[^\d\s]|` +
		`\A.*[\t,;]"?(?:参考答案|标准答案|分值|满分|reference|max_score)"?\s*\n`)
	webPage = regexp.MustCompile(`(?i)\A\s*(?:<\?xml|<!doctype|<html|mime-version:)|\x00`)
)

func readText(ctx context.Context, name string, data []byte) (reading.Paper, error) {
	text, err := sheet.DecodeText(data)
	if err != nil {
		return reading.Paper{}, err
	}
	const headBytes = 4096
	switch head := text[:min(len(text), headBytes)]; {
	case moodle.IsXML(head):
		paper, err := moodle.ReadXML(ctx, text)
		if err == nil && paper.Questions == nil {
			err = typed.NoQuestions.At(problem.Place{})
		}
		return paper, err
	case webPage.MatchString(head):
		return reading.Paper{}, unknownFormat.At(problem.Place{})
	case sheetHeader.MatchString(head):
		return readSheet(name, bytes.NewReader(data))
	case len(text) <= MaxTextBytes && moodle.IsGIFT(text):
		return moodle.ReadGIFT(ctx, text)
	}
	return readTyped(ctx, text)
}

var (
	isPDF = problem.NewKind("pdf_paper",
		"a PDF file cannot be read; give the Word file that it was made from, or copy its text into a .txt file",
		"无法读取 PDF 文件，请上传原来的 Word 文件，或复制其中的文字后粘贴")
	oldWord = problem.NewKind("old_word",
		"this is a .doc, .wps, .rtf or .odt file, or has a password; open it in Word or WPS and save it as .docx, without a password",
		"这是 .doc、.wps、.rtf、.odt 文件或已加密，请用 Word 或 WPS 打开，另存为不带密码的 .docx")
	unknownFormat = problem.NewKind("unknown_format",
		"this is not a .docx, .txt, .xlsx or .csv file, nor Moodle XML; open it in Word or WPS and save it as .docx",
		"这不是 .docx、.txt、.xlsx、.csv 或 Moodle XML 文件，请用 Word 或 WPS 打开后另存为 .docx")
	damaged  = problem.NewKind("damaged_paper", "the file cannot be read (%v); open it and save it again", "文件无法读取%.0s，请打开后重新保存")
	tooLarge = problem.NewKind("paper_too_large",
		"a paper may have %d MiB, of which %d MiB of text; compress its pictures or split it", "试卷文件最大 %d MiB，其中文字最多 %d MiB，请压缩图片或拆分")
	unzipsTooLarge = problem.NewKind("paper_unzips_too_large",
		"once unzipped, a Word file may have %d MiB of XML and %d MiB of pictures, nested %d deep; split it",
		"Word 文件解压后，正文最大 %d MiB，图片最大 %d MiB，嵌套最多 %d 层，请拆分")
)
