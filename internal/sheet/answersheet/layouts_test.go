package answersheet

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"zhubi/internal/sheet/questionid"
	"zhubi/internal/sheet/sheettest"
)

const (
	partedPaper  = "题号,题目,分值,参考答案\n16,（1）场所是____，产物是____。（2）说明理由。,6,（1）叶绿体；氧气（2）需要光\n"
	restartPaper = "题号,题型,分值,答案\n一、选择题\n1,单选,2,A\n2,单选,2,B\n二、填空题\n1,填空,2,甲\n"
	choicePaper  = "题号,题型,题目,分值,答案,A,B,C\n1,多选,哪些颜色是原色？,2,AC,红色,紫色,蓝色\n2,单选,哪个数最大？,2,A,3,1,2\n"
	moodleHeader = "姓,名,学号,状态,成绩/10.00,"
)

type layoutCase struct{ paper, file, want, warnings string }

func (c layoutCase) run(t *testing.T) {
	t.Helper()
	answers, warnings, err := Read("a.csv", strings.NewReader(c.file), sheettest.Paper(cmp.Or(c.paper, sheettest.TestPaper)), Options{})
	if got := sheettest.Show(answers); err != nil || got != c.want || sheettest.Codes(t, warnings) != c.warnings {
		t.Errorf("%q\n got %q, %s, %v\nwant %q, %s", c.file, got, sheettest.Codes(t, warnings), err, c.want, c.warnings)
	}
}

func TestPartsAndBlanksMakeOneAnswer(t *testing.T) {
	for _, header := range []string{
		"学号,16(1)①,16(1)②,16(2)", "学号,16-1-1,16-1-2,16-2", "学号,16.1.1,16.1.2,16.2", "学号,第16题（1）第1空,第16题（1）第2空,第16题（2）",
		"学号,16(1),16(1),16(2)", "学号,16(1)①,②,(2)", "学号,第16题第1问空1,第16题第1问空2,第16题第2问", "学号,Q16_1,Q16_2,Q16_3",
		"学号,16、(1)___,16、(2)___,16、(3)___", "学号,16第1空,16第2空,16第3空", "学号,1月16日,2月16日,3月16日",
		"学号,第16题,,\n,(1)①,(1)②,(2)", "学号,16,,\n,1,2,3", ",第16题,,\n学号,(1)①,(1)②,(2)", "学号,16,,\n,(1),,(2)\n,①,②,",
		"学号,16(1),,16(2)\n,第1空,第2空,", "学号,二、非选择题,,\n,16(1)①,16(1)②,16(2)",
	} {
		layoutCase{partedPaper, header + "\n01,甲；丁,乙,丙\n02,,乙,\n03,(空),,\n", "01 16=（1）甲，丁；乙\n（2）丙|02 16=（1）；乙\n（2）|03 16=", ""}.run(t)
	}
	const joined = "01 16=（1）甲\n（2）乙"
	for _, c := range []layoutCase{
		{file: "学号,题号,答案\n01,16(2),乙\n01,16-1,（1）甲\n", want: joined},
		{file: "学号,题号,答案,教师评分\n01,16(1),甲,3\n01,16(2),乙,1.5\n", want: joined + "@4.5"},
		{file: "学号,16(1),16(1)得分,16(2),16(2)得分\n01,甲,3,乙,1\n", want: joined + "@4"},
		{file: "学号,16(1),,16(2),\n,答案,得分,答案,得分\n01,甲,3,乙,1\n", want: joined + "@4"},
		{file: "学号,16(1),16(2),16得分\n01,甲,乙,5\n", want: joined + "@5"},
		{file: "学号,16(1),16(1)得分,16(2)\n01,甲,3,乙\n", want: joined, warnings: "parts_not_marked"},
		{file: "学号,16、（1）场所是____，产物是____。（2）说明理由。\n01,(2)乙\n", want: "01 16=(2)乙"},
		{paper: "题号,题目,分值,答案\n1,____和____,2,圆；缺\n", file: "学号,1第1空,1第2空\n01,,缺\n", want: "01 1=；缺"},
	} {
		c.paper = cmp.Or(c.paper, partedPaper)
		c.run(t)
	}
}

func TestNumbersThatStartAgain(t *testing.T) {
	for header, warnings := range map[string]string{
		"学号,1,2,1": "", "学号,第1题,第2题,第1题": "", "学号,1-1,1-2,2-1": "", "学号,一(1),一(2),二(1)": "", "学号,选择1,选择2,填空1": "",
		"学号,一、选择题,,二、填空题\n,1,2,1": "", "学号,1,2,3": "column_guessed",
	} {
		layoutCase{restartPaper, header + "\n01,A,B,甲\n", "01 一-1=A|01 一-2=B|01 二-1=甲", warnings}.run(t)
	}
	const runOn = "题号,题型,分值,答案\n1,单选,2,A\n2,单选,2,B\n3,填空,2,甲\n"
	for _, c := range []layoutCase{
		{restartPaper, "学号,填空题1,选择题2\n01,甲,B\n", "01 二-1=甲|01 一-2=B", "question_not_answered"},
		{restartPaper, "学号,1,2,1(1),1(2),1得分\n01,A,B,甲,乙,2\n", "01 一-1=A|01 一-2=B|01 二-1=（1）甲\n（2）乙@2", ""},
		{restartPaper, "学号,题号,答案\n01,填空题1,甲\n01,一、2,B\n01,1-1,A\n", "01 二-1=甲|01 一-2=B|01 一-1=A", ""},
		{restartPaper, "学号,1,2,3(1),3(2)\n01,A,B,甲,乙\n", "01 一-1=A|01 一-2=B|01 二-1=（1）甲\n（2）乙", "column_guessed"},
		{runOn, "学号,填空1,单选1,单选2\n01,甲,A,B\n", "01 3=甲|01 1=A|01 2=B", ""},
		{runOn, "学号,1,2,1\n01,A,B,甲\n", "01 1=A|01 2=B|01 3=甲", "column_guessed"},
	} {
		c.run(t)
	}
	for header, column := range map[string]string{"学号,1,2": "1", "学号,1(1),1(2)": "1(1)"} {
		_, _, err := Read("a.csv", strings.NewReader(header+"\n01,A,B\n"), sheettest.Paper(restartPaper), Options{})
		sheettest.Equal(t, sheettest.Refusal(t, err), "unmatched_column 1 "+column)
	}
}

func TestPlatformsWaysToNameOptions(t *testing.T) {
	const bloodPaper = "题号,题型,题目,分值,答案,A,B,C,D\n1,单选,哪种血型没有抗体？,2,C,B,A,AB,O\n"
	for _, c := range []layoutCase{
		{file: "学号,1(蓝色),1(红色),1(紫色),2\n01,1,1,0,3\n02,-3,-3,-3,1\n", want: "01 1=AC|01 2=3|02 1=|02 2=1"},
		{file: "1、学号,2、哪些颜色是原色？(红色),2、(紫色),2、(蓝色),3、哪个数最大？\n01,1,0,1,3\n", want: "01 1=AC|01 2=3"},
		{file: "学号,Q1_A,Q1_B,Q1_C,Q2\n01,1,,1,A\n", want: "01 1=AC|01 2=A"},
		{file: "学号,1-1,1-2,1-3,2\n01,0,√,1,A\n", want: "01 1=BC|01 2=A"},
		{file: "学号,第1题,,,第2题\n,A,B,C,\n01,0,1,1,A\n", want: "01 1=BC|01 2=A"},
		{file: "学号,1,2\n01,1┋3,1\n02,2,-2\n", want: "01 1=AC|01 2=A|02 1=B|02 2=", warnings: "options_by_number"},
		{file: "学号,1,2\n01,AC,1\n02,2,3\n", want: "01 1=AC|01 2=1|02 1=2|02 2=3"},
		{paper: bloodPaper, file: moodleHeader + "回答1\n示,例,01,完成,-,A\n", want: "01/示例 1=B"},
		{paper: bloodPaper, file: "学号,1\n01,A\n02,O\n", want: "01 1=B|02 1=D"},
		{paper: bloodPaper, file: "学号,1\n01,A\n02,C\n", want: "01 1=A|02 1=C"},
	} {
		c.paper = cmp.Or(c.paper, choicePaper)
		c.run(t)
	}
}

func TestMoodleReports(t *testing.T) {
	const sameStems = "题号,题目,分值,答案,A,B\n1,正确的是,2,A,冰是固体,冰是液体\n2,正确的是,2,A,水能导电,水有颜色\n"
	for _, c := range []layoutCase{
		{file: "题目1,回答1,题目2,回答2\n示,例,01,完成,-,什么是有功功率,乙,简述电压调整的措施,甲\n示,例,02,完成,-,简述电压调整的措施,丙,什么是有功功率,-\n示,例,03,-,-,-,-,-,-\n",
			want: "01/示例 002=乙|01/示例 001=甲|02/示例 001=丙|02/示例 002=|03/示例 002=!|03/示例 001=!"},
		{paper: sameStems, file: "题目1,回答1\n示,例,01,完成,-,正确的是: 冰是液体; 冰是固体,冰是固体\n示,例,02,完成,-,正确的是: 水能导电; 水有颜色,水有颜色\n",
			want: "01/示例 1=冰是固体|02/示例 2=水有颜色"},
		{file: "回答1,回答2\n示,例,01,完成,-,part 1: ; part 2: 乙,{甲} {} {丙}\n示,例,01,进行中,-,丁,-\n示,例,02,Never submitted,-,-,-\n示,例,03,逾期,-,甲,-\n",
			want: "01/示例 001=；乙|01/示例 002=甲；；丙|02/示例 001=!|02/示例 002=!|03/示例 001=甲|03/示例 002=", warnings: "attempt_not_counted attempt_unfinished"},
	} {
		c.file = moodleHeader + c.file
		c.run(t)
	}
}

func TestRowsWithoutAStudent(t *testing.T) {
	const two = "01/示例甲 001=1|01/示例甲 002=2"
	for _, c := range []layoutCase{
		{file: "学号,姓名,1,2\n01,示例甲,1,2\n90分以上,,1,2\n,达标,1,2\n,,0.6,0.75\n", want: two, warnings: "row_skipped"},
		{file: "学号,1,2\n1班平均,1,2\n01,1,2\n鉴别指数,1,2\n", want: "01 001=1|01 002=2", warnings: "row_skipped"},
		{file: "姓名,1,2\n示例甲,1,2\n及格率,1,2\n", want: "示例甲/示例甲 001=1|示例甲/示例甲 002=2", warnings: "row_skipped"},
		{file: "学号,1,2\n01,甲,乙\n示例丙,丙,2\n借读1,1,2\n", want: "01 001=甲|01 002=乙|示例丙 001=丙|示例丙 002=2|借读1 001=1|借读1 002=2"},
		{file: "学号,1,2,备注\n01,请假（病）,,\n02,缺,缺\n03,缺,乙\n04,,,\n05,,,病假\n",
			want: "01 001=!|01 002=!|02 001=!|02 002=!|03 001=缺|03 002=乙|04 001=!|04 002=!|05 001=!|05 002=!", warnings: "empty_row"},
		{file: "序号,姓名,1,2\n1,示例甲,甲,乙\n2,示例甲,丙,丁\n", want: "示例甲-1/示例甲 001=甲|示例甲-1/示例甲 002=乙|示例甲-2/示例甲 001=丙|示例甲-2/示例甲 002=丁", warnings: "namesakes"},
		{file: "学号,1,2\n01,\"a;b;\nc;d;\ne;f;\",乙\n", want: "01 001=a;b;\nc;d;\ne;f;|01 002=乙"},
	} {
		c.run(t)
	}
}

func TestBothLayoutsSplitAlike(t *testing.T) {
	questions := sheettest.Paper(partedPaper)
	shares := func(file string) (texts []string) {
		answers, _, err := Read("a.csv", strings.NewReader(file), questions, Options{})
		sheettest.Check(err)
		for _, share := range questionid.OutlineOf(questions[0]).Split(answers[0].Text) {
			texts = append(texts, share.Text)
		}
		return texts
	}
	for columns, cell := range map[string]string{"叶绿体,氧气,需要光": "(1)叶绿体 氧气 (2)需要光", ",氧气,": "（1）；氧气", ",,需要光": "（2）需要光"} {
		want := strings.Split(columns, ",")
		sheettest.Equal(t, fmt.Sprintf("%q", shares("学号,16(1)①,16(1)②,16(2)\n01,"+columns)), fmt.Sprintf("%q", want))
		sheettest.Equal(t, fmt.Sprintf("%q", shares("学号,16\n01,"+cell)), fmt.Sprintf("%q", want))
	}
}
