package questionsheet

import "zhubi/internal/problem"

// Problems with a question sheet.
var (
	noQuestionHeader = problem.NewKind("no_question_header",
		"no header was found; add a row with question_id, question, max_score and reference (题号, 题目, 分值, 参考答案)",
		"没有找到表头，请加上一行：题号、题目、分值、参考答案")
	conflictingQuestion = problem.NewKind("conflicting_question",
		"question %s has %q here and %q on row %d; make them agree, or give different questions different numbers",
		"题目 %s 在此处为“%s”，但另有“%s”（第 %d 行）；请改为一致，不同的题请用不同的题号")

	unknownType = problem.NewKind("unknown_type",
		"the type %q is not known, so it is inferred from the reference; write 单选, 多选, 判断, 填空 or 简答 to set it",
		"无法识别题型“%s”，将按参考答案推断；可填写单选、多选、判断、填空或简答")
	rowsJoined = problem.NewKind("rows_joined",
		"question %s takes %d rows, which were read as the points or parts of one reference; for alternative references, repeat the number on each row without merging",
		"题目 %s 占 %d 行，已作为同一份参考答案的各得分点或小题读取；如果是多份参考答案，请取消合并并在每行填写题号")
	marksByDefault = problem.NewKind("marks_by_default",
		"the bank gives no marks for %d questions, so a choice, a verdict or a blank is worth %v and anything else %v; add a 分值 column to set them",
		"题库中有 %d 道题没有分值，选择、判断和每个空按 %v 分计，其他按 %v 分计；如需修改请添加“分值”列")
	furtherReference = problem.NewKind("further_reference",
		"the row has no question number and was read as another complete reference for question %s; if it is one more scoring point, move it into that question's cell",
		"该行没有题号，已作为题目 %s 的另一份完整参考答案；如果只是一个得分点，请并入该题的单元格")
)
