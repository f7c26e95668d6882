package sheet

import "zhubi/internal/problem"

// Problems with any file.
var (
	unreadable = problem.NewKind("unreadable_file",
		"the file could not be read: %v",
		"无法读取文件：%v")
	emptyFile = problem.NewKind("empty_file",
		"the file is empty; check that it was saved in full",
		"文件是空的，请检查是否完整保存")
	oldWorkbook = problem.NewKind("old_workbook",
		"this is an old .xls workbook or has a password; save it as .xlsx, without a password",
		"这是旧版 .xls 工作簿或已加密，请另存为不带密码的 .xlsx")
	brokenWorkbook = problem.NewKind("broken_workbook",
		"this is not a readable .xlsx workbook (%v); open it in Excel or WPS and save it as .xlsx",
		"这不是可读取的 .xlsx 工作簿（%v），请用 Excel 或 WPS 打开后另存为 .xlsx")
	notATable = problem.NewKind("not_a_table",
		"this is not a CSV file or an .xlsx workbook; open it in Excel or WPS and save it as .xlsx",
		"这不是 CSV 文件或 .xlsx 工作簿，请用 Excel 或 WPS 打开后另存为 .xlsx")
	badEncoding = problem.NewKind("bad_encoding",
		"the file is neither valid UTF-8 nor GBK; save it as CSV UTF-8 or .xlsx",
		"文件不是有效的 UTF-8 或 GBK 编码，请另存为“CSV UTF-8”或 .xlsx")
	badQuotes = problem.NewKind("bad_quotes",
		`a quotation mark (") is not closed or not doubled, so the cells cannot be told apart; correct it, or use .xlsx`,
		`英文引号（"）未闭合或未成对，无法分清单元格，请改正或改用 .xlsx`)
	fileTooLarge = problem.NewKind("file_too_large",
		"the file holds more than %d MB; split it, for example by class",
		"文件内容超过 %d MB，请按班级等拆分")
	tooManyColumns = problem.NewKind("too_many_columns",
		"there are more than %d columns; delete those that are not needed",
		"超过 %d 列，请删除不需要的列")
	tooManyCells = problem.NewKind("too_many_cells",
		"there are more than %d cells; split the file, for example by class",
		"超过 %d 个单元格，请按班级等拆分文件")
	cellTooLarge = problem.NewKind("cell_too_large",
		"the cell holds more than %d MB; shorten it",
		"单元格内容超过 %d MB，请缩短")
	rowTooLarge = problem.NewKind("row_too_large",
		"the row holds more than %d MB; shorten it, or close its quotation mark",
		"该行内容超过 %d MB，请缩短，或检查引号是否闭合")
	noSuchSheet = problem.NewKind("no_such_sheet",
		"there is no sheet named %q; the sheets are: %s",
		"没有名为“%s”的工作表，现有：%s")
	severalSheets = problem.NewKind("several_sheets",
		"more than one sheet could be meant (%s); save the right one as a file of its own",
		"有多张工作表可用（%s），请把需要的一张另存为单独的文件")
	noRows = problem.NewKind("no_rows",
		"there is nothing under the header; check that the file was saved in full",
		"表头下面没有内容，请检查文件是否完整")
	repeatedColumn = problem.NewKind("repeated_column",
		"columns %s and %s hold the same thing; delete or rename one",
		"%s 列和 %s 列含义相同，请删除或改名其中一列")
	strayCell = problem.NewKind("stray_cell",
		"the row has more cells than the header, as when a text with a comma is not in quotation marks; quote the text, or give the column a header",
		"该行的单元格比表头多，可能是含逗号的文字没有加引号；请加上引号，或给该列加上表头")
	notANumber = problem.NewKind("not_a_number",
		"%q is not a number; write one such as 5 or 2.5",
		"“%s”不是数字，请填写如 5 或 2.5")
	uncomputedFormula = problem.NewKind("uncomputed_formula",
		"the formula %s has no stored value; open the workbook in Excel or WPS and save it, or make the cell text",
		"公式 %s 没有保存计算结果；请用 Excel 或 WPS 打开后重新保存，或把单元格改为文本")
	unknownFormat = problem.NewKind("unknown_format",
		"the output format is taken from the name; end it in .csv, .xlsx or .json",
		"输出格式由文件名决定，请以 .csv、.xlsx 或 .json 结尾")

	sheetNotRead = problem.NewKind("sheet_not_read",
		"this sheet was not read; sheet %q was",
		"未读取此工作表，读取的是“%s”")
	rowSkipped = problem.NewKind("row_skipped",
		"skipped as a heading, note or total: %q",
		"已作为标题、说明或合计行跳过：“%s”")
	columnNotRead = problem.NewKind("column_not_read",
		"this column was not recognised and was not read; rename it if it is needed",
		"无法识别此列，未读取；如需读取请修改表头")
	pictureOverText = problem.NewKind("picture_over_text",
		"a picture lies on this cell and only the cell's text was read; check it yourself",
		"此单元格上有图片，只读取了文字，请人工查看")
	maybeNotDate = problem.NewKind("maybe_not_a_date",
		"the cell holds the date or time %s, which a spreadsheet also makes out of 1/2, 3-5 or 1:2; if that happened, format it as text and type it again",
		"此单元格是日期或时间“%s”，表格软件也会把 1/2、3-5、1:2 变成这样；如属此类，请设为文本格式后重新输入")
	moreWarnings = problem.NewKind("more_warnings",
		"%d more warnings of the kind %s are not listed",
		"另有 %d 条同类提示（%s）未列出")
)

// Problems with a question sheet.
var (
	noQuestionHeader = problem.NewKind("no_question_header",
		"no header was found; add a row with question_id, question, max_score and reference (题号, 题目, 分值, 参考答案)",
		"没有找到表头，请加上一行：题号、题目、分值、参考答案")
	noQuestionID = problem.NewKind("no_question_id",
		"the question's number is missing; fill it in",
		"缺少题号，请填写")
	noMaxScore = problem.NewKind("no_max_score",
		"question %s has no full marks; give them in a max_score (分值) column",
		"题目 %s 没有分值，请在“分值”列填写")
	badMaxScore = problem.NewKind("bad_max_score",
		"full marks must be above 0, not %s; correct the cell",
		"分值必须大于 0，不能是 %s，请改正")
	outOfRange = problem.NewKind("out_of_range",
		"%v is not between 0 and the full marks of question %s, %v; correct one of them",
		"%v 不在 0 到题目 %s 的满分 %v 之间，请改正")
	conflictingQuestion = problem.NewKind("conflicting_question",
		"question %s has %q here and %q on row %d; make them agree, or give different questions different numbers",
		"题目 %s 在此处为“%s”，但另有“%s”（第 %d 行）；请改为一致，不同的题请用不同的题号")
	unclearChoice = problem.NewKind("unclear_choice",
		"%q is not understood here; write %s",
		"无法理解“%s”，请填写 %s")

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

// Problems with an answer sheet.
var (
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
	noStudentID = problem.NewKind("no_student_id",
		"the row has no student number; fill it in or delete the row",
		"该行没有学号，请填写或删除该行")
	mangledStudentID = problem.NewKind("mangled_student_id",
		"a spreadsheet has rounded the student number to %s; format the column as text, enter the numbers again and save as .xlsx",
		"学号已被表格软件舍入为 %s；请把该列设为文本格式，重新填入学号并保存为 .xlsx")
	sharedStudentID = problem.NewKind("shared_student_id",
		"student number %s belongs to %q here and %q on row %d; correct the number, or tell them apart in a class (班级) column",
		"学号 %s 在此处是“%s”，但另有“%s”（第 %d 行）；请改正学号，或用“班级”列区分")
	noClass = problem.NewKind("no_class",
		"student numbers repeat across classes, so this row needs its class; fill it in",
		"不同班级的学号有重复，该行必须填写班级")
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
	namesakesKeptApart = problem.NewKind("namesakes",
		"%s is also on row %d, and the two were read as different students, told apart by their serial numbers; if they are one, delete a row",
		"“%s”也出现在第 %d 行，已按序号作为两名学生读取；如果是同一人，请删除其中一行")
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
	classLocalNumbers = problem.NewKind("class_local_numbers",
		"student number %s is in both %q and %q, so every student is identified by class and number; if this is one student, correct the class",
		"学号 %s 同时出现在“%s”和“%s”，因此所有学生改用“班级-学号”区分；如果是同一人，请改正班级")
	maybeRoundedID = problem.NewKind("maybe_rounded_student_id",
		"student number %s may have lost its last digits to a spreadsheet; check it, and keep the column formatted as text",
		"学号 %s 的末几位可能已被表格软件舍去；请核对，并把该列设为文本格式")
	spreadsheetError = problem.NewKind("spreadsheet_error",
		"the answer is the spreadsheet error %s, so the student's text may be lost; restore it from the original export",
		"作答是表格错误值 %s，原文可能已丢失，请从原始导出文件恢复")
)
