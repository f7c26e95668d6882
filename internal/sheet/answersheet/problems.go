package answersheet

import "zhubi/internal/problem"

// Problems with an answer sheet.
var (
	tooManyPictures = problem.NewKind("pictures_too_large",
		"the answers' pictures come to more than %d MiB; split the workbook",
		"作答里的图片合计超过 %d MB，请分成几个文件上传")
	noAnswerHeader = problem.NewKind("no_answer_header",
		"no header was found; add a row with student_id (学号) and either question_id and answer or a column for each question, or use --column HEADER=student_id",
		"没有找到表头，请加上一行：学号，以及题号和答案（或每题一列）")
	severalAnswerSheets = problem.NewKind("several_sheets",
		"student %s also answers these questions on sheet %q; choose one sheet with --sheet NAME",
		"学生 %s 在工作表“%s”中也有这些题的作答，请选择一张工作表")
	noStudentColumn = problem.NewKind("no_student_column",
		"no column says who the student is; name one student_id (学号), or use --column HEADER=student_id",
		"没有学号或姓名列，请添加或指定")
	noAnswerColumn = problem.NewKind("no_answer_column",
		"no column holds answers; have question_id and answer (题号, 答案) or a column for each question (第1题), or use --column HEADER=QUESTION",
		"没有作答列；请使用“题号”和“答案”两列，或每题一列（如“第1题”）")
	noSuchColumn = problem.NewKind("no_such_column",
		"no column is called %q; give its header or its letter",
		"没有名为“%s”的列，请填写表头或列字母")
	unmatchedColumn = problem.NewKind("unmatched_column",
		"this column matches no single question of the question sheet; add the question there, or use --column %[1]s=QUESTION or --column %[1]s=ignore",
		"此列（%s 列）对应不上唯一的一道题；请补充该题，或指定题号，或忽略此列")
	drawnQuestions = problem.NewKind("drawn_questions",
		"students had different questions in this column, and this one matches no single question of the paper; add it, or make its text agree",
		"不同学生在此列抽到了不同的题，而这道题对应不上试卷中唯一的一道；请补充该题，或把题干改为一致")
	noMarkOrAnswer = problem.NewKind("no_mark_or_answer",
		"question %s has a column of marks but none of answers, and this mark is missing; fill it in or write 缺考",
		"题目 %s 只有得分列，没有作答列，而此处没有分数；请填写分数或“缺考”")
	unknownQuestion = problem.NewKind("unknown_question",
		"%q is not the number of exactly one question in the question sheet; correct the number or add the question",
		"题号“%s”对应不上唯一的一道题，请改正题号或补充该题")
	repeatedStudent = problem.NewKind("repeated_student",
		"student %s already answered on row %d; delete one row, or choose which counts with --attempt first|last",
		"学生 %s 已在第 %d 行作答；请删除其中一行，或选择以第一次或最后一次为准")
	unknownAttempt = problem.NewKind("unknown_attempt",
		"the attempt that counts is first or last, not %q",
		"只能以第一次（first）或最后一次（last）作答为准，不能是“%s”")

	attemptNotCounted = problem.NewKind("attempt_not_counted",
		"this attempt by student %s does not count; row %d replaces it",
		"学生 %s 的这次作答不计，以第 %d 行为准")
	attemptUnfinished = problem.NewKind("attempt_unfinished",
		"student %s did not hand in this attempt, and it was read as it stands",
		"学生 %s 的这次作答没有提交，已按现有内容读取")
	emptyRow = problem.NewKind("empty_row",
		"student %s has nothing on this row and counts as absent; for a blank paper, which earns 0, write 未作答 under a question",
		"学生 %s 整行为空，已按缺考处理；如果是交了白卷（记 0 分），请在任一题下填写“未作答”")
	partsNotMarked = problem.NewKind("parts_not_marked",
		"only some parts of question %s have a mark, so none was kept; mark every part, or the whole question",
		"题目 %s 只有部分小题有分数，均未采用；请给每个小题或整道题评分")
	optionsByNumber = problem.NewKind("options_by_number",
		"the answers to question %s are numbers, and were read as options: 1 is A, 2 is B; if that is wrong, export the options' texts",
		"题目 %s 的作答是数字，已按选项序号读取（1 为 A，2 为 B）；如有误请按选项文本导出")
	columnGuessed = problem.NewKind("column_guessed",
		"read as question %s although its text differs from the question sheet's; if that is wrong, use --column %s=QUESTION",
		"题干与题目表不一致，已按题目 %s 读取；如有误请重新指定 %s 列")
	marksAssumed = problem.NewKind("marks_assumed",
		"read as the teacher's marks, which are kept as the scores; if they are not, use --column %s=ignore",
		"已作为教师评分读取并保留为最终得分；如果不是，请忽略 %s 列")
	questionNotAnswered = problem.NewKind("question_not_answered",
		"the file has no answers to question %s; check the export and the question numbers",
		"文件中没有题目 %s 的作答，请检查导出内容和题号")
	mostlyBlank = problem.NewKind("mostly_blank",
		"question %s is blank in %d of %d answers; check that the export is complete, since a blank earns 0",
		"题目 %s 有 %d 份作答为空（共 %d 份）；空白记 0 分，请检查导出是否完整")
	spreadsheetError = problem.NewKind("spreadsheet_error",
		"the answer is the spreadsheet error %s, so the student's text may be lost; restore it from the original export",
		"作答是表格错误值 %s，原文可能已丢失，请从原始导出文件恢复")
)
