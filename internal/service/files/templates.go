package files

import (
	"bytes"

	"zhubi/internal/service/refusal"
	"zhubi/internal/sheet"
)

// Template returns a workbook to fill in, with a few sample rows: questions, answers, roster, bank, results or terms.
func Template(name string) (Export, error) {
	switch name {
	case "questions":
		return Workbook("题目表", []string{"题号", "题干", "分值", "参考答案", "题型", "知识点"},
			[]any{"1", "植物进行光合作用的场所是\nA. 线粒体\nB. 叶绿体\nC. 细胞核\nD. 液泡", 2, "B", "单选", "光合作用"},
			[]any{"2", "呼吸作用主要在细胞的____中进行。", 2, "线粒体", "填空", "呼吸作用"},
			[]any{"3", "简述光合作用的意义。", 6, "①制造有机物（2分）②把光能转化为化学能（2分）③释放氧气（2分）", "简答", "光合作用"})
	case "answers":
		return Workbook("作答表", []string{"学号", "姓名", "班级", "第1题", "第2题", "第3题"},
			[]any{"001", "示例学生01", "示例1班", "B", "线粒体", "能制造有机物，还能放出氧气。"},
			[]any{"002", "示例学生02", "示例1班", "A", "叶绿体", "把光能转化为化学能。"})
	case "roster":
		return Workbook("学生名单", []string{"学号", "姓名", "班级"}, []any{"001", "示例学生01", "示例1班"}, []any{"002", "示例学生02", "示例1班"})
	case "bank":
		return Workbook("练习题库", []string{"题号", "题干", "分值", "参考答案", "知识点"},
			[]any{"P1", "光合作用的原料有哪些？", 4, "①二氧化碳②水", "光合作用"},
			[]any{"P2", "为什么低温有利于储存蔬菜？", 4, "低温减弱呼吸作用，减少有机物的消耗", "呼吸作用"})
	case "results":
		return Workbook("练习成绩", []string{"学号", "P1", "P2"}, []any{"001", 4, 2}, []any{"002", 2, nil})
	case "terms":
		return Workbook("术语表", []string{"术语", "同义词", "上位概念", "前驱"},
			[]any{"细胞器", "", "", ""}, []any{"叶绿体", "", "细胞器", ""}, []any{"线粒体", "", "细胞器", ""},
			[]any{"光合作用", "", "", "叶绿体"}, []any{"呼吸作用", "细胞呼吸", "", "线粒体"})
	}
	return Export{}, noTemplate.With(name)
}

// Workbook returns a template with a header and sample rows.
func Workbook(title string, header []string, rows ...[]any) (Export, error) {
	var out bytes.Buffer
	err := sheet.WriteTable(&out, sheet.XLSX, header, rows)
	return Export{File: File{title + "模板.xlsx", out.Bytes()}, ContentType: WorkbookType}, err
}

var noTemplate = refusal.New(refusal.NotFound, "template_not_found", "there is no template %q", "没有名为“%s”的模板")
