package sheet

import "zhubi/internal/problem"

// Problems with any file.
var (
	Unreadable = problem.NewKind("unreadable_file",
		"the file could not be read: %v",
		"无法读取文件%.0s，请打开后重新保存")
	emptyFile = problem.NewKind("empty_file",
		"the file is empty; check that it was saved in full",
		"文件是空的，请检查是否完整保存")
	oldWorkbook = problem.NewKind("old_workbook",
		"this is an old .xls workbook or has a password; save it as .xlsx, without a password",
		"这是旧版 .xls 工作簿或已加密，请另存为不带密码的 .xlsx")
	brokenWorkbook = problem.NewKind("broken_workbook",
		"this is not a readable .xlsx workbook (%v); open it in Excel or WPS and save it as .xlsx",
		"这不是可读取的 .xlsx 工作簿%.0s，请用 Excel 或 WPS 打开后另存为 .xlsx")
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
	TooManyCells = problem.NewKind("too_many_cells",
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
	NoRows = problem.NewKind("no_rows",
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
	UnknownFormat = problem.NewKind("unknown_format",
		"the output format is taken from the name; end it in .csv, .xlsx or .json",
		"输出格式由文件名决定，请以 .csv、.xlsx 或 .json 结尾")

	sheetNotRead = problem.NewKind("sheet_not_read",
		"this sheet was not read; sheet %q was",
		"未读取此工作表，读取的是“%s”")
	rowSkipped = problem.NewKind("row_skipped",
		"skipped as a heading, note or total: %q",
		"已作为标题、说明或合计行跳过：“%s”")
	ColumnNotRead = problem.NewKind("column_not_read",
		"this column was not recognised and was not read; rename it if it is needed",
		"无法识别此列，未读取；如需读取请修改表头")
	pictureOverText = problem.NewKind("picture_over_text",
		"this cell has a picture as well as text; check it yourself",
		"此单元格既有文字又有图片，请人工查看")
	maybeNotDate = problem.NewKind("maybe_not_a_date",
		"the cell holds the date or time %s, which a spreadsheet also makes out of 1/2, 3-5 or 1:2; if that happened, format it as text and type it again",
		"此单元格是日期或时间“%s”，表格软件也会把 1/2、3-5、1:2 变成这样；如属此类，请设为文本格式后重新输入")
	moreWarnings = problem.NewKind("more_warnings",
		"%d more warnings of the kind %s are not listed",
		"另有 %d 条同类提示（%s）未列出")
)

// Problems with a question sheet.
var (
	NoQuestionID = problem.NewKind("no_question_id",
		"the question's number is missing; fill it in",
		"缺少题号，请填写")
	NoMaxScore = problem.NewKind("no_max_score",
		"question %s has no full marks; give them in a max_score (分值) column",
		"题目 %s 没有分值，请在“分值”列填写")
	BadMaxScore = problem.NewKind("bad_max_score",
		"full marks must be above 0, not %s; correct the cell",
		"分值必须大于 0，不能是 %s，请改正")
	OutOfRange = problem.NewKind("out_of_range",
		"%v is not between 0 and the full marks of question %s, %v; correct one of them",
		"%v 不在 0 到题目 %s 的满分 %v 之间，请改正")
	UnclearChoice = problem.NewKind("unclear_choice",
		"%q is not understood here; write %s",
		"无法理解“%s”，请填写 %s")
)

var rowsNumbered = problem.NewKind("rows_numbered",
	"the rows have no ids, so they were numbered from 1",
	"各行没有编号，已从 1 起依次编号")
