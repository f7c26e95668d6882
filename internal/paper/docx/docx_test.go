package docx

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"zhubi/internal/exam"
	w "zhubi/internal/paper/docx/docxtest"
	"zhubi/internal/sharedtest"
	"zhubi/nlp/quantity"
)

func read(ctx context.Context, body string) (string, error) {
	file := w.File(body)
	archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return "", err
	}
	text, _, err := Read(ctx, archive)
	return exam.PlainText(text), err
}

// math writes an equation in brief: <f> for <m:f>, and [x] for a run.
func math(brief string) string {
	return "<m:oMath>" + strings.NewReplacer("</", "</m:", "<", "<m:", "[", "<m:r><m:t>", "]", "</m:t></m:r>").Replace(brief) + "</m:oMath>"
}

func field(instruction string) string {
	return `<w:r><w:fldChar w:fldCharType="begin"/></w:r><w:r><w:instrText>` + instruction + `</w:instrText></w:r><w:r><w:fldChar w:fldCharType="end"/></w:r>`
}

var box = `<w:txbxContent>` + w.Paragraph("框") + `</w:txbxContent>`

var bodies = []struct{ habit, body, want string }{
	{"automatic numbers", w.Item(w.Sections, "0", "甲") + w.Item(w.Questions, "0", "乙") + w.Item(w.Questions, "1", "子") + w.Item(w.Questions, "1", "丑") +
		w.Paragraph(`<w:pPr><w:pStyle w:val="Question"/></w:pPr>`, "丙") + w.Item(w.Questions, "1", "寅") + w.Item(w.Sections, "0", "丁") + w.Item(w.QuestionsAgain, "0", "戊"),
		"一、 甲\n1. 乙\nA. 子\nB. 丑\n2. 丙\nA. 寅\n二、 丁\n1. 戊"},
	{"styles in a ring", w.Paragraph(`<w:pPr><w:pStyle w:val="Ring"/></w:pPr>`, "甲"), "甲"},
	{"underlining", w.Paragraph("甲", w.Run("<w:u/>", "  "), w.Run("<w:u/>", "　"), "乙", w.Run("<w:u/>", "丙"), w.Run(`<w:u w:val="none"/>`, " ")), "甲____乙\x0e丙\x0f "},
	{"colour and bold", w.Paragraph(w.Run(`<w:color w:val="FF0000"/><w:b/>`, "甲"), w.Run(`<w:color w:val="333333"/>`, "乙"), w.Run("<w:b/>", "丙")), "\x12甲\x10乙\x11丙\x10"},
	{"a blank with a label", w.Paragraph(w.Run("<w:u/>", " ① ")), "____①____"},
	{"raised and lowered", w.Paragraph("SO", w.Run(`<w:vertAlign w:val="subscript"/>`, "4"), w.Run(`<w:vertAlign w:val="superscript"/>`, "2"), w.Run(`<w:vertAlign w:val="superscript"/>`, "-")), "SO₄²⁻"},
	{"tracked changes", w.Item(w.Questions, "0", "甲", `<w:del><w:r><w:delText>旧</w:delText></w:r></w:del>`, `<w:ins>`+w.Run("", "新")+`</w:ins>`, w.Run("<w:strike/>", "删")) +
		w.Paragraph(`<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr><w:rPr><w:del/></w:rPr></w:pPr>`, `<w:del>`+w.Run("", "整段")+`</w:del>`) + w.Item(w.Questions, "0", "乙"), "1. 甲新\n\n2. 乙"},
	{"a text box, once", w.Paragraph(`<w:r><mc:AlternateContent><mc:Choice><w:drawing>`+box+`</w:drawing></mc:Choice><mc:Fallback><w:pict>`+box+`</w:pict></mc:Fallback></mc:AlternateContent></w:r>`, "甲"), "甲\n框"},
	{"pictures", w.Paragraph(strings.ReplaceAll(w.Figure, "inline", "anchor"), "1.甲", w.Figure, strings.ReplaceAll(w.Figure, "900000", "9000")), "1.甲[图]\n[图]"},
	{"tables", w.Table([]string{"题\n号", "", "2"}, []string{"3.", "一道写在表格里的题目，它的题干比一项数据长得多\nA. 甲"}), "题 号\t\t2\n3.\t一道写在表格里的题目，它的题干比一项数据长得多\nA. 甲"},
	{"symbols", w.Paragraph(`<w:r><w:sym w:font="Symbol" w:char="F061"/><w:sym w:font="Symbol" w:char="F0A2"/><w:sym w:font="Wingdings" w:char="F0FC"/></w:r>`), "α′√"},
	{"a content control", `<w:sdt><w:sdtPr/><w:sdtContent>` + w.Paragraph(`<w:hyperlink>`+w.Run("", "甲")+`</w:hyperlink>`, field("PAGE")) + `</w:sdtContent></w:sdt>`, "甲"},
}

func TestText(t *testing.T) {
	for _, c := range bodies {
		if got, err := read(t.Context(), c.body); got != c.want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", c.habit, got, err, c.want)
		}
	}
}

var formulas = [][2]string{
	{math("<f><num>[1]</num><den>[2]</den></f>[m]<sSup><e>[v]</e><sup>[2]</sup></sSup>"), "0.5*m*v^2"},
	{math("<f><num>[a+b]</num><den>[2c]</den></f>"), "(a+b)/(2*c)"},
	{math("[2]<rad><radPr/><deg/><e>[3]</e></rad>"), "√12"},
	{math("<rad><deg>[3]</deg><e>[8]</e></rad>"), "2"},
	{math("<sSup><e><d><e>[x+1]</e></d></e><sup>[n+1]</sup></sSup>"), "(x+1)*(x+1)^n"},
	{math("<func><fName>[sin]</fName><e>[x]</e></func>"), "sin(x)"},
	{math("[2]<f><num>[1]</num><den>[4]</den></f>"), "2.25"},
	{w.Run("", "2") + field(`eq \f(1,4)`), "2.25"},
	{field(`eq \f(\r(3),2)`), "√3/2"},
	{field(` EQ \b\lc\((\f(1,2)+x)`), "x+0.5"},
}

func TestEquationsKeepTheirValue(t *testing.T) {
	for _, c := range formulas {
		text, err := read(t.Context(), w.Paragraph(c[0]))
		got, parsed := quantity.Parse(text)
		if want, _ := quantity.Parse(c[1]); err != nil || !parsed || quantity.Compare(want, got) != quantity.Equal {
			t.Errorf("%q is not %s (%v)", text, c[1], err)
		}
	}
}

func TestLimitsAndCancelling(t *testing.T) {
	for name, body := range map[string]string{"a zip bomb": strings.Repeat(" ", MaxXMLBytes), "deep nesting": strings.Repeat("<w:sdt>", MaxDepth)} {
		if _, err := read(t.Context(), body); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%s: %v", name, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := read(ctx, w.Paragraph("甲")); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

func TestAnyNestingIsRead(t *testing.T) {
	names := strings.Fields("p r t tbl tr tc pPr rPr numPr br sym oMath f num den rad e d func nary instrText fldChar fldSimple ruby drawing txbxContent blip del")
	var element func(t *rapid.T, depth int) string
	element = func(t *rapid.T, depth int) string {
		name := rapid.SampledFrom(names).Draw(t, "name")
		inside := rapid.SampledFrom([]string{"", "甲", "(", `eq \f(`, `eq \r(,)\`}).Draw(t, "text")
		for range rapid.IntRange(0, max(0, 5-depth)).Draw(t, "children") {
			inside += element(t, depth+1)
		}
		return "<" + name + rapid.SampledFrom([]string{"", ` val="-1"`, ` fldCharType="end"`, ` embed="rId1"`}).Draw(t, "attribute") + ">" + inside + "</" + name + ">"
	}
	sharedtest.Check(t, func(t *rapid.T) {
		if text, err := read(context.Background(), w.Paragraph(element(t, 0))+w.Paragraph("末")); err != nil || !strings.HasSuffix(text, "\n末") {
			t.Fatalf("%q, %v", text, err)
		}
	})
}

func FuzzRead(f *testing.F) {
	for _, c := range bodies {
		f.Add(c.body)
	}
	for _, c := range formulas {
		f.Add(w.Paragraph(c[0]))
	}
	f.Fuzz(func(t *testing.T, body string) {
		if text, err := read(t.Context(), body); err == nil && len(text) > 100*len(body)+100 {
			t.Fatalf("%d bytes became %d", len(body), len(text))
		}
	})
}
