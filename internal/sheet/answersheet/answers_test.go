package answersheet

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"testing"

	"zhubi/internal/sharedtest"
	"zhubi/internal/sheet/sheettest"
)

func TestAnswerLayouts(t *testing.T) {
	const plain = "01 001=甲|01 002=乙"
	const named = "01/示例甲 001=甲|01/示例甲 002=乙"
	const noStems = "题号,分值\n001,5\n002,3\n"
	for _, c := range []struct {
		name, paper, file string
		options           Options
		want, warnings    string
	}{
		{name: "long", file: "Student ID,QUESTION_ID,answer\n01,1,甲\n01,第2题,乙\n", want: plain},
		{name: "long in Chinese", file: "学号,姓名,题目,参考答案,学生答案,分值,教师评分\n01,示例甲,Q1,丙,甲,5,2.5分\n01,,２,丙,,3,3\n",
			want: "01/示例甲 001=甲@2.5|01/示例甲 002=@3"},
		{name: "loosely named marks", file: "学号,题号,答案,得分\n01,1,甲,0\n01,2,乙,未批改\n", want: "01 001=甲@0|01 002=乙", warnings: "marks_assumed"},
		{name: "by hand", file: "学号,姓名,第1题,第二题（3分）\n０１,示例甲,甲,乙\n,,,\n", want: named},
		{name: "bare numbers", file: "序号,学号,2,1\n9,\"=\"\"01\"\"\",乙,甲\n", want: "01 002=乙|01 001=甲"},
		{name: "stems as headers", file: "学号,简述电压调整的措施。,什么是有功功率？\n01,甲,乙\n", want: plain},
		{name: "问卷星", file: "序号,提交答卷时间,所用时间,来源,来源详情,来自IP,总分,1、您的姓名：,2、请输入学号,3、什么是有功功率？（3分）,4、(1)简述电压调整的措施,4、(2)___\n" +
			"1,2026/1/1,9秒,微信,,192.0.2.1,0,示例甲,01,A┋B,甲,乙\n2,2026/1/1,9秒,微信,,192.0.2.2,0,示例乙,02,(空),(跳过),乙\n",
			want: "01/示例甲 002=A；B|01/示例甲 001=（1）甲\n（2）乙|02/示例乙 002=|02/示例乙 001=（1）\n（2）乙"},
		{name: "survey in order", paper: noStems, file: "1、姓名,2、学号,3、措施,4、定义\n示例甲,01,甲,乙\n", want: named, warnings: "column_guessed"},
		{name: "survey with an extra question", file: "1、学号,2、你喜欢这门课吗,3、简述电压调整的措施,4、什么是有功功率\n01,是,甲,乙\n", want: plain, warnings: "column_not_read"},
		{name: "a stem within another", file: "1、学号,2、简述电压调整的,3、什么是有功功率损耗,4、什么是有功功率\n01,甲,丙,乙\n", want: plain, warnings: "column_not_read"},
		{name: "a longer stem", file: "学号,1,请回答什么是有功功率\n01,甲,乙\n", want: plain, warnings: "column_guessed"},
		{name: "腾讯问卷", file: `"编号","开始答题时间","结束答题时间","1.学号","2.简述电压调整的措施","3.什么是有功功率",` + "\n" + `"1","a","b","01","甲","乙",` + "\n", want: plain},
		{name: "Moodle", file: "姓,名,学号,状态,开始时间,完成时间,用时,成绩/10.00,题目1,回答1,标准答案1,题目2,回答2,标准答案2\n" +
			"示例,甲,01,完成,a,b,c,1,什么是有功功率,旧,丙,简述电压调整的措施,旧,丙\n示例,甲,01,完成,a,b,c,1,什么是有功功率,-,丙,简述电压调整的措施,甲,丙\n总平均,,,,,,,1\n",
			options: Options{Attempt: LastAttempt}, want: "01/示例甲 002=|01/示例甲 001=甲", warnings: "row_skipped attempt_not_counted"},
		{name: "Moodle in English", file: "Last name,First name,ID number,Grade/10.00,Response 1,Response 2\nExample,One,01,2,甲,乙\n",
			want: "01/Example One 001=甲|01/Example One 002=乙"},
		{name: "题目1 alone holds answers", file: "学号,题目1,题目2\n01,甲,乙\n", want: plain},
		{name: "first attempt", file: "学号,题号,答案\n01,1,甲\n01,2,乙\n01,1,丙\n", options: Options{Attempt: FirstAttempt}, want: plain, warnings: "attempt_not_counted"},
		{name: "marks", file: "学号,第1题,第1题得分,Q2 score,Q2,总分\n01,甲,\"4,5\",未批改,乙,4.5\n", want: "01 001=甲@4.5|01 002=乙"},
		{name: "marks beside stems", file: "学号,1、简述电压调整的措施,1、得分,第2题答案,第2题得分（3分）\n01,甲,4,乙,3\n", want: "01 001=甲@4|01 002=乙@3"},
		{name: "two header rows", file: "学号,第1题,,第2题,\n,答案,得分,答案,得分\n01,甲,1,乙,2\n", want: "01 001=甲@1|01 002=乙@2"},
		{name: "answers that look blank", file: "学号,1,2\n01,无,0\n02,-1,NULL\n03,空, 甲<br> \n", want: "01 001=无|01 002=0|02 001=-1|02 002=NULL|03 001=空|03 002= 甲<br> "},
		{name: "a marker that is the key", paper: "题号,分值,答案\n1,1,-\n2,1,+\n", file: "学号,1,2\n01,-,-\n", want: "01 1=-|01 2="},
		{name: "absence", file: "学号,1,2,备注\n01,缺考,,\n02,,,缺考\n03,甲,缺考,\n04,（空）,未作答,\n",
			want: "01 001=!|01 002=!|02 001=!|02 002=!|03 001=甲|03 002=!|04 001=|04 002="},
		{name: "class-local numbers", file: "班级,学号,1,2\n1班,1,甲,乙\n2班,1,丙,丁\n",
			want: "1班-1//1班 001=甲|1班-1//1班 002=乙|2班-1//2班 001=丙|2班-1//2班 002=丁", warnings: "class_local_numbers"},
		{name: "school-wide numbers", file: "班级,学号,1,2\n1班,1,甲,乙\n2班,2,丙,丁\n", want: "1//1班 001=甲|1//1班 002=乙|2//2班 001=丙|2//2班 002=丁"},
		{name: "names only", file: "姓名,1,2\n示例甲,甲,乙\n", want: "示例甲/示例甲 001=甲|示例甲/示例甲 002=乙"},
		{name: "parts that are questions", paper: "题号,分值\n4(1),1\n4(2),1\n", file: "学号,4、(2)乙题,4.1\n01,乙,甲\n", want: "01 4(2)=乙|01 4(1)=甲"},
		{name: "ids that are not numbers", paper: "题号,分值\nA1,1\n简答2,1\n", file: "学号,a1,简答2,简答2得分\n01,甲,乙,1\n", want: "01 A1=甲|01 简答2=乙@1"},
		{name: "one question", paper: "题号,分值\n7,1\n", file: "学号,答案\n01,甲\n", want: "01 7=甲"},
		{name: "overrides", file: "工号,甲列,乙列,第9题,评\n01,甲,乙,丙,2\n", want: "01 001=甲|01 002=乙@2",
			options: Options{Columns: map[string]string{"工号": "student_id", "甲列": "1", "C": "Q2", "第9题": "ignore", "评": "2:score"}}},
		{name: "notes and totals", file: "学号,1,2\n标准答案,丙,丁\n01,甲,乙\n学号,1,2\n平均分,1,2\n制表：教务处\n", want: plain, warnings: "row_skipped"},
		{name: "answers that look like headers", file: "学号,简述电压调整的措施,什么是有功功率\n01,甲,乙\n02,学号,姓名\n", want: plain + "|02 001=学号|02 002=姓名"},
		{name: "data above the header", file: "02,丙,丁\n学号,1,2\n01,甲,乙\n```\n", want: plain, warnings: "row_skipped"},
		{name: "marked on paper", file: "学号,1,2得分\n7.0,甲,3\n", want: "7 001=甲|7 002=@3"},
		{name: "lost columns", file: "学号,1,爱好\n1,-,丙\n2,-,丙\n3,-,丙\n4,#NAME?,丙\n", want: "1 001=|2 001=|3 001=|4 001=#NAME?",
			warnings: "column_not_read spreadsheet_error mostly_blank question_not_answered"},
	} {
		t.Run(c.name, func(t *testing.T) {
			answers, warnings, err := Read("a.csv", strings.NewReader(c.file), sheettest.Paper(cmp.Or(c.paper, sheettest.TestPaper)), c.options)
			if err != nil {
				t.Fatal(err)
			}
			sheettest.Equal(t, sheettest.Show(answers), c.want)
			sheettest.Equal(t, sheettest.Codes(t, warnings), c.warnings)
		})
	}
}

func TestAnswerRefusals(t *testing.T) {
	for _, c := range []struct {
		paper, file string
		options     Options
		want        string
	}{
		{file: "甲,乙\n1,2\n", want: "no_answer_header 0"},
		{file: "学号,1,2\n", want: "no_rows 1"},
		{file: "学号,姓名\n1,示例甲\n", want: "no_answer_column 1"},
		{file: "学号,题号,得分\n1,1,2\n", want: "no_answer_column 1"},
		{file: "学号,学号,1\n1,2,甲\n", want: "repeated_column 1 学号"},
		{file: "学号,1\n1,\"甲\n乙\"\n\n1,丙\n", want: "repeated_student 4 学号"},
		{file: "学号,题号,答案\n1,1,甲\n1,001,乙\n", want: "repeated_student 3 学号"},
		{file: "学号,姓名,1\n1,示例甲,甲\n1,示例乙,乙\n", options: Options{Attempt: LastAttempt}, want: "shared_student_id 3 学号"},
		{file: "班级,学号,1\n1班,1,甲\n2班,1,乙\n,1,丙\n", want: "no_class 4 班级"},
		{file: "班级,学号,1\n1,1-1,甲\n2,1-1,乙\n1-1,1,丙\n", options: Options{Attempt: LastAttempt}, want: "shared_student_id 4 学号"},
		{file: "学号,1\n,甲\n", want: "no_student_id 2 学号"},
		{file: "学号,1\n,因为：电压降低，所以\n", want: "no_student_id 2 学号"},
		{file: "学号,1\n1.23E+17,甲\n", want: "mangled_student_id 2 学号"},
		{file: "学号,1\n123456789012345000,甲\n123456789012346000,乙\n", want: "mangled_student_id 2 学号"},
		{file: "学号,题号,答案\n1,9,甲\n", want: "unknown_question 2 题号"},
		{file: "学号,题号,答案\n1,,甲\n", want: "no_question_id 2 题号"},
		{paper: "题号,分值\n01,1\n001,1\n", file: "学号,题号,答案\n1,1,甲\n", want: "unknown_question 2 题号"},
		{file: "学号,1,2,第3题\n1,甲,乙,丙\n", want: "unmatched_column 1 第3题"},
		{file: "学号,第1题,第2题,第1题\n1,甲,乙,丙\n", want: "unmatched_column 1 第1题"},
		{file: "学号,001,002,001\n1,甲,乙,丙\n", want: "unmatched_column 1 001"},
		{file: "1、学号,2、另一道题\n1,甲\n", want: "unmatched_column 1 2、另一道题"},
		{file: "学号,题目1,回答1\n1,什么是有功功率,甲\n2,试卷上没有的题,乙\n", want: "drawn_questions 3 题目1"},
		{file: "学号,1,2得分\n1,甲,3\n2,乙,未批改\n", want: "no_mark_or_answer 3 2得分"},
		{file: "学号,题号,答案\n1,1,甲\n1,1(2),乙\n", want: "repeated_student 3 学号"},
		{file: "学号,1(1),1(1)得分,1(2),1(2)得分\n1,甲,3,乙,3\n", want: "out_of_range 2 1(1)得分"},
		{file: "序号,提交答卷时间,姓名,1\n1,a,示例甲,甲\n2,b,示例甲,乙\n", want: "repeated_student 3 姓名"},
		{file: "学号,姓名,1,2\n01,示例甲,1,2\n,示例乙,1,2\n", want: "no_student_id 3 学号"},
		{file: "学号,1,1得分\n1,甲,6\n", want: "out_of_range 2 1得分"},
		{file: "学号,1,1得分\n1,甲,-1\n", want: "out_of_range 2 1得分"},
		{file: "学号,1,1得分\n1,甲,Inf\n", want: "not_a_number 2 1得分"},
		{file: "学号,1,2\n1,甲,乙,丙\n", want: "stray_cell 2 D"},
		{file: "学号,1\n1,甲\n", options: Options{Columns: map[string]string{"无此列": "1"}}, want: "no_such_column 1"},
		{file: "学号,1\n1,甲\n", options: Options{Columns: map[string]string{"1": "9"}}, want: "unknown_question 1 1"},
		{file: "学号,1\n1,甲\n", options: Options{Columns: map[string]string{"学号": "ignore"}}, want: "no_student_column 1"},
		{file: "学号,1\n1,甲\n", options: Options{Attempt: "best"}, want: "unknown_attempt 0"},
	} {
		t.Run(c.want, func(t *testing.T) {
			_, _, err := Read("a.csv", strings.NewReader(c.file), sheettest.Paper(cmp.Or(c.paper, sheettest.TestPaper)), c.options)
			sheettest.Equal(t, sheettest.Refusal(t, err), c.want)
		})
	}
}

func TestMappingCanBeCorrected(t *testing.T) {
	questions := sheettest.Paper(sheettest.TestPaper)
	table := sheettest.Must(ReadTable("a.csv", strings.NewReader("学号,第1题,第7题\n01,甲,乙\n"), questions, Options{}))
	mapping := sheettest.Must(DetectMapping(table, questions, nil))
	sheettest.Equal(t, slices.Equal(mapping.Columns, []Column{{Header: "学号", Role: StudentID}, {Header: "第1题", Role: AnswerText, Question: "001"}, {Header: "第7题", Role: Unmatched}}), true)
	mapping.Columns[2].Role, mapping.Columns[2].Question = AnswerText, "002"
	answers, _, err := mapping.Read(table, questions, OnlyAttempt)
	sheettest.Check(err)
	sheettest.Equal(t, sheettest.Show(answers), "01 001=甲|01 002=乙")
}

func TestWarningsOfOneKindAreCapped(t *testing.T) {
	file := "学号,1,2\n" + strings.Repeat("1,甲,乙\n", 51)
	_, warnings, err := Read("a.csv", strings.NewReader(file), sheettest.Paper(sheettest.TestPaper), Options{Attempt: FirstAttempt})
	sheettest.Check(err)
	sheettest.Equal(t, sheettest.Codes(t, warnings), "attempt_not_counted more_warnings")
	sheettest.Equal(t, warnings[20].Args[0], any(30))
}

func TestPublicSets(t *testing.T) {
	for set, count := range map[string]int{"ads": 1057, "asag": 629, "cesa": 1080, "le": 391} {
		read := func(name string) string {
			return string(sheettest.Must(os.ReadFile(sharedtest.Path(t, "grading/"+set+"/"+name))))
		}
		answers, warnings, err := Read(set, strings.NewReader(read("answers.csv")), sheettest.Paper(read("questions.csv")), Options{})
		sheettest.Check(err)
		sheettest.Equal(t, len(answers), count)
		sheettest.Equal(t, sheettest.Codes(t, warnings), "")
	}
}
