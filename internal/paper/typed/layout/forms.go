package layout

import (
	"regexp"
	"strings"

	"zhubi/internal/paper/typed/source"
)

// Form is the type of question that a heading or a tag names.
type Form int

const (
	Unnamed Form = iota
	// choiceForm leaves open whether one option is right, or several.
	choiceForm
	SingleForm
	MultipleForm
	VerdictForm
	BlankForm
	WrittenForm
)

func (f Form) IsChoice() bool { return f == choiceForm || f == SingleForm || f == MultipleForm }

// formWords is in order: the first that matches decides.
var formWords = []struct {
	words func() *regexp.Regexp
	form  Form
}{
	{source.Pattern(`非选择|判断.*(?:理由|改正|改错)|辨析|选择.{0,4}(?:作答|回答)`), WrittenForm},
	{source.Pattern(`单选|单项`), SingleForm},
	{source.Pattern(`多选题|^[^,。(]*多选|多项|不定项|双选|双项|至少有[两二一]|有多个`), MultipleForm},
	{source.Pattern(`只有一[个项]`), SingleForm},
	{source.Pattern(`判断|是非|(?i:trueorfalse)`), VerdictForm},
	{source.Pattern(`选择|完[形型]填空|(?i:choice)`), choiceForm},
	{source.Pattern(`填空|默写|填一填|填词`), BlankForm},
	{source.Pattern(`简答|问答|论述|解答|计算|证明|解释|作文|写作|编程|分析|应用|程序|翻译`), WrittenForm},
}

func FormOf(text string) Form {
	text = strings.ReplaceAll(text, " ", "")
	for _, f := range formWords {
		if f.words().MatchString(text) {
			return f.form
		}
	}
	return Unnamed
}

// FormOfHeading trusts a heading's name, and reads the instructions after it only where they can say more.
func (r Reader) FormOfHeading(h Line) Form {
	named, whole := FormOf(h.Title.Name), FormOf(r.Text(h.Span))
	if named == Unnamed || named == choiceForm && whole.IsChoice() || named == VerdictForm && whole == WrittenForm {
		return whole
	}
	return named
}
