package refusal

import (
	"cmp"

	"zhubi/internal/problem"
)

// FieldKind is a refusal of one field of a request, which English calls by its name in the API.
type FieldKind struct{ kind Kind }

// With returns the refusal as an [*Error].
func (f FieldKind) With(field string, args ...any) error {
	return f.kind.With(append([]any{Term(field)}, args...)...)
}

var (
	MissingField = FieldKind{New(Invalid, "missing_field", "%s is required", "请填写%s")}
	BadName      = FieldKind{New(Invalid, "bad_name", "%s must be plain text of at most %d characters", "%s必须是不超过 %d 字的普通文字")}
	BadChoice    = FieldKind{New(Invalid, "bad_choice", "%s must be one of: %s", "%s不是可选的值%.0s，请重新选择")}
	TooManyItems = FieldKind{New(TooLarge, "too_many", "at most %[2]d %[1]s are allowed; send fewer at a time", "%[1]s的数量超过上限 %[2]d，请分批提交")}
	TooLong      = FieldKind{New(TooLarge, "too_long", "%s may have at most %d characters", "%s最多 %d 字")}
	TooManyBytes = FieldKind{New(TooLarge, "too_large", "%s may have at most %d MiB", "%s最大 %d MB")}
)

// Term words one of the API's names for a message: a field, a role or a kind of access.
func Term[T ~string](name T) problem.Wording {
	return problem.Wording{English: string(name), Chinese: cmp.Or(chineseTerms[string(name)], string(name))}
}

var chineseTerms = map[string]string{
	"a question's id": "题号", "access": "权限", "answer": "作答", "answers": "作答", "attempt": "以哪一次作答为准", "class": "班级", "file": "文件",
	"filename": "文件名", "format": "文件格式", "group": "作答的分组", "kind": "类别", "knowledge_point": "知识点", "meaning": "语义模型的设置",
	"method": "评分方法", "model": "诊断模型", "name": "名称", "note": "备注", "ontologies": "本体", "paper": "试卷", "parameters": "题目参数",
	"phrase": "表述", "question_id": "题号", "questions": "题目", "revisions of one answer": "同一份作答的版本", "role": "角色", "show": "显示范围",
	"student_id": "学号", "students": "学生", "students times items": "学生数乘题数", "text": "文字", "title": "名称", "word": "词语",
	"exams": "考试", "knowledge points": "知识点", "practice items": "练习题",
	"duty": "分工", "mode": "评阅方式", "scope": "评阅范围", "settle": "取分办法", "stage": "进度", "markers": "评卷教师", "task": "阅卷任务",
	"items": "题目", "results": "成绩", "score": "得分", "types": "事件类型", "description": "说明", "external_id": "外部编号",
	"url": "地址", "key": "密钥", "notes": "评分说明",
	"reply": "给学生的答复", "reason": "理由",

	"teacher": "教师", "expert": "领域专家", "monitor": "运行监控", "admin": "管理员", "operator": "服务器运维",
	"submit": "只可提交作答", "view": "只可查看", "edit": "可阅卷", "owner": "创建者",
}
