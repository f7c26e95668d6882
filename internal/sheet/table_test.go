package sheet_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"fmt"
	"image"
	"image/png"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"zhubi/internal/sheet"
	"zhubi/internal/sheet/answersheet"
	"zhubi/internal/sheet/matrixsheet"
	"zhubi/internal/sheet/questionsheet"
	"zhubi/internal/sheet/sheettest"
)

func readShown(t *testing.T, file io.Reader, options answersheet.Options) (answers, warnings string) {
	t.Helper()
	list, problems, err := answersheet.Read("a", file, sheettest.Paper(sheettest.TestPaper), options)
	if err != nil {
		return sheettest.Refusal(t, err), ""
	}
	return sheettest.Show(list), sheettest.Codes(t, problems)
}

func TestSavingHabitsChangeNothing(t *testing.T) {
	save := func(separator rune) string {
		var text strings.Builder
		writer := csv.NewWriter(&text)
		writer.Comma = separator
		sheettest.Check(writer.WriteAll([][]string{{"学号", "第1题", "第2题"}, {"01", "甲,乙;丙,丁", "一\n\"二\""}, {"02", "𠀀，a|b,c", ""}}))
		return text.String()
	}
	clean := save(',')
	for name, file := range map[string]string{
		"clean":     clean,
		"BOM":       "\ufeff" + clean,
		"GBK":       sheettest.Must(simplifiedchinese.GB18030.NewEncoder().String(clean)),
		"UTF-16":    sheettest.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(save('\t'))),
		"semicolon": "sep=;\n" + save(';'),
		"bar":       save('|'),
		"CRLF":      strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":        strings.ReplaceAll(clean, "\n", "\r"),
		"spaces":    strings.ReplaceAll(clean, `,"`, `, "`),
		"titles":    strings.Repeat("期中考试,,\n\n", 7) + "姓名：,示例教师\n" + clean + ",,\n \n",
	} {
		t.Run(name, func(t *testing.T) {
			answers, warnings := readShown(t, iotest.HalfReader(strings.NewReader(file)), answersheet.Options{})
			sheettest.Equal(t, answers, "01 001=甲,乙;丙,丁|01 002=一\n\"二\"|02 001=𠀀，a|b,c|02 002=")
			sheettest.Equal(t, warnings, "")
		})
	}
}

func TestOddAndDamagedFiles(t *testing.T) {
	for _, c := range [][2]string{
		{"学号，1，2\n01，甲，乙\n", "01 001=甲|01 002=乙"},
		{"学号,1\n01,他说\"好\"\n", "01 001=他说\"好\""},
		{"学号,1\n01,\"甲\n02,乙\n", "bad_quotes 2 B"},
		{"学号,1\n01,5\"\n02,\"甲\n03,乙\n", "bad_quotes 3 B"},
		{"student_id,1\n01,电压高\n02,\xff\n", "bad_encoding 2 B"},
		{"\ufeff \n,,\n", "empty_file 0"},
		{"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old_workbook 0"},
		{"<html><table>", "not_a_table 0"},
		{"a\x00b\x00", "not_a_table 0"},
		{"PK\x03\x04cut short", "broken_workbook 0"},
		{"学号" + strings.Repeat(",1", sheet.MaxColumns), "too_many_columns 1"},
		{"学号" + strings.Repeat(",1", 4000) + strings.Repeat("\n1", 7000), "too_many_cells 0"},
		{"学号,1\n01,\"" + strings.Repeat("a", sheet.MaxRowBytes+8192), "row_too_large 2"},
		{"学号,1\n01," + strings.Repeat("a", sheet.MaxCellBytes+1), "cell_too_large 2 B"},
	} {
		got, _ := readShown(t, strings.NewReader(c[0]), answersheet.Options{})
		sheettest.Equal(t, got, c[1])
	}
	got, _ := readShown(t, iotest.ErrReader(io.ErrClosedPipe), answersheet.Options{})
	sheettest.Equal(t, got, "unreadable_file 0")
}

func TestSizeLimits(t *testing.T) {
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	sheettest.Must(archive.CreateRaw(&zip.FileHeader{Name: "xl/sharedStrings.xml", Method: zip.Deflate, UncompressedSize64: sheet.MaxFileBytes + 1}))
	sheettest.Check(archive.Close())
	for _, file := range []io.Reader{&bomb, io.NewSectionReader(strings.NewReader("学号"), 0, sheet.MaxFileBytes+1)} {
		got, _ := readShown(t, file, answersheet.Options{})
		sheettest.Equal(t, got, "file_too_large 0")
	}
}

func TestWorkbookCells(t *testing.T) {
	book := sheettest.NewBook([]any{"期中考试"}, nil, []any{"班级", "学号", 1, "第1题得分", 2},
		[]any{"1班", 7, 0.5, 2.5, true}, []any{nil, 202301010101, 3.14159, 0.1 + 0.2, "乙"}, []any{nil, 123456789012345, "甲", nil, 123456789012})
	sheettest.Check(book.MergeCell("Sheet1", "A4", "A6"))
	padded, oneDecimal := "000", "0.0_ "
	for cell, style := range map[string]excelize.Style{"B4": {CustomNumFmt: &padded}, "C4": {NumFmt: 9}, "D4": {NumFmt: 1}, "C5": {CustomNumFmt: &oneDecimal}} {
		sheettest.Check(book.SetCellStyle("Sheet1", cell, cell, sheettest.Must(book.NewStyle(&style))))
	}
	got, _ := readShown(t, sheettest.Saved(book), answersheet.Options{})
	sheettest.Equal(t, got, "007//1班 001=50%@2.5|007//1班 002=TRUE|202301010101//1班 001=3.14159@0.3|202301010101//1班 002=乙|"+
		"123456789012345//1班 001=甲|123456789012345//1班 002=123456789012")

	header, rounded := []any{"学号", 1, 2}, []any{1.23456789012345e17, "甲"}
	got, _ = readShown(t, sheettest.Saved(sheettest.NewBook(header, rounded, []any{1.23456789012346e17, "乙"})), answersheet.Options{})
	sheettest.Equal(t, got, "mangled_student_id 2 学号")
	_, warnings := readShown(t, sheettest.Saved(sheettest.NewBook(header, rounded, []any{"123456789012346789", "乙"})), answersheet.Options{})
	sheettest.Equal(t, warnings, "maybe_rounded_student_id")
}

func TestPicturesAreNotBlanks(t *testing.T) {
	var photo bytes.Buffer
	sheettest.Check(png.Encode(&photo, image.NewGray(image.Rect(0, 0, 2, 2))))
	book := sheettest.NewBook([]any{"学号", 1, 2}, []any{"01", "见图"}, []any{"02", "#VALUE!", "乙"})
	for _, cell := range []string{"B2", "C2", "B3"} {
		sheettest.Check(book.AddPictureFromBytes("Sheet1", cell, &excelize.Picture{Extension: ".png", File: photo.Bytes()}))
	}
	answers, warnings := readShown(t, sheettest.Saved(book), answersheet.Options{})
	sheettest.Equal(t, answers, "01 001=见图\n[图片]|01 002=[图片]|02 001=[图片]|02 002=乙")
	sheettest.Equal(t, warnings, "picture_over_text")
}

func TestSheetChoice(t *testing.T) {
	book := sheettest.NewBook([]any{"题号", "分值", "答案"}, []any{1, 5, "甲"})
	sheettest.FillSheet(book, "一班", []any{"学号", 1, 2}, []any{"01", "甲", "乙"})
	sheettest.FillSheet(book, "模板", []any{"学号", 1, 2})
	answers, warnings := readShown(t, sheettest.Saved(book), answersheet.Options{})
	sheettest.Equal(t, answers+" "+warnings, "01 001=甲|01 002=乙 sheet_not_read")
	questions, _, err := questionsheet.Read("q", sheettest.Saved(book))
	sheettest.Check(err)
	sheettest.Equal(t, sheettest.ShowQuestions(questions), "1  /5 [甲]")

	sheettest.FillSheet(book, "二班", []any{"学号", 1, 2}, []any{"02", "丙", "丁"})
	for sheet, want := range map[string]string{"": "01//一班 001=甲|01//一班 002=乙|02//二班 001=丙|02//二班 002=丁", "二班": "02 001=丙|02 002=丁", "三班": "no_such_sheet 0"} {
		got, _ := readShown(t, sheettest.Saved(book), answersheet.Options{Sheet: sheet})
		sheettest.Equal(t, got, want)
	}
}

func TestDamagedSheetDropsNoRows(t *testing.T) {
	file := sheettest.Saved(sheettest.NewBook([]any{"学号", 1}, []any{1, 11}, []any{2, 22}, []any{3, 33}))
	var damaged bytes.Buffer
	archive := zip.NewWriter(&damaged)
	for _, part := range sheettest.Must(zip.NewReader(file, file.Size())).File {
		data := sheettest.Must(io.ReadAll(sheettest.Must(part.Open())))
		sheettest.Must(sheettest.Must(archive.Create(part.Name)).Write(bytes.Replace(data, []byte("<v>22"), []byte("<v>2&2"), 1)))
	}
	sheettest.Check(archive.Close())
	got, _ := readShown(t, &damaged, answersheet.Options{})
	sheettest.Equal(t, got, "broken_workbook 0")
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(sheettest.TestPaper))
	f.Add([]byte("student_id,question_id,answer,teacher_score\n1,1,\"甲\n乙\",2\n"))
	f.Add([]byte("标题\n班级;1、姓名;学号;4、(1)简述电压调整的措施;题目2;回答2;第2题得分\n;;;答案\n1班;示例甲;1;缺考;;-;2,5\n"))
	f.Add(sheettest.Must(io.ReadAll(sheettest.Saved(sheettest.NewBook([]any{"学号", 1}, []any{1, "甲"})))))
	f.Add([]byte("学号,一、简答题,,二、选择题\n,1,,1\n,(1)①,(2),\n1,part 1: 甲,缺,1┋2\n平均,1\n"))
	f.Add([]byte("题号,大题题干,小题题干,答案,A\n1,材料,,\n,,问,②甲,乙\n"))
	f.Add([]byte(",Item 1,Item 2\n电压,1,0\n频率,0,1\n"))
	questions := sheettest.Paper(sheettest.TestPaper)
	f.Fuzz(func(t *testing.T, data []byte) {
		read, _, _ := questionsheet.Read("q", bytes.NewReader(data))
		for _, q := range read {
			if q.ID == "" || !(q.MaxScore > 0) {
				t.Errorf("unusable question %+v", q)
			}
		}
		_, _, _ = matrixsheet.Read(matrixsheet.Files{Scores: matrixsheet.Source{Name: "s", Reader: bytes.NewReader(data)}, QMatrix: matrixsheet.Source{Name: "q", Reader: bytes.NewReader(data)}})
		answers, _, _ := answersheet.Read("a", bytes.NewReader(data), questions, answersheet.Options{Attempt: answersheet.LastAttempt})
		seen := map[string]bool{}
		for _, a := range answers {
			key := fmt.Sprint(a.Student.ID, "\x00", a.QuestionID)
			if seen[key] || a.Student.ID == "" || a.TeacherScore != nil && !(*a.TeacherScore >= 0 && *a.TeacherScore <= 5) {
				t.Errorf("unusable answer %+v", a)
			}
			seen[key] = true
		}
	})
}
