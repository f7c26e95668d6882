package matrixsheet

import "zhubi/internal/problem"

// Problems with the files of a diagnosis.
var (
	noScoresHeader = problem.NewKind("no_scores_header",
		"no header was found; add a row with student_id (学号) and a column for each item, or student_id, question_id and score",
		"没有找到表头，请加上一行：学号和每题一列，或学号、题号、得分")
	noScoreColumn = problem.NewKind("no_score_column",
		"there is a column of question numbers but none of scores; add score (得分), or grade the answers first",
		"有题号列但没有得分列；请加上“得分”列，或先评分")
	noQMatrixHeader = problem.NewKind("no_qmatrix_header",
		"no header was found; add a row with item_id (题号) and a column for each knowledge point",
		"没有找到表头，请加上一行：题号和每个知识点一列")
	noItemsHeader = problem.NewKind("no_items_header",
		"no header was found; add a row with item_id, type and max_score (题号, 题型, 分值)",
		"没有找到表头，请加上一行：题号、题型、分值")
	noHierarchyHeader = problem.NewKind("no_hierarchy_header",
		"no header was found; add a row with prerequisite and knowledge_point (先修知识点, 知识点)",
		"没有找到表头，请加上一行：先修知识点、知识点")
	unnamedColumn = problem.NewKind("unnamed_column",
		"the column has values but no header; name it or delete it",
		"此列有内容但没有表头，请填写表头或删除此列")
	repeatedItem = problem.NewKind("repeated_item",
		"item %s is also on row %d; delete one row, or give different items different numbers",
		"题目 %s 已在第 %d 行出现；请删除其中一行，不同的题请用不同的题号")
	repeatedScore = problem.NewKind("repeated_score",
		"student %s already has a score for this on row %d; delete one row",
		"学生 %s 在第 %d 行已有此项成绩，请删除其中一行")
	conflictingMaxScore = problem.NewKind("conflicting_max_score",
		"item %s has full marks of %v here and %v elsewhere; make them agree",
		"题目 %s 的分值在此处是 %v，另一处是 %v；请改为一致")
	mismatchedItems = problem.NewKind("mismatched_items",
		"item %s has no scores, while the scores have %s, which is not listed here; make the ids agree, or delete this row",
		"题目 %s 没有成绩，而成绩表中的 %s 未在此列出；请统一题号，或删除此行")
	itemNotListed = problem.NewKind("item_not_listed",
		"item %s of the scores is not listed; add its row, or make the ids agree",
		"成绩表中的题目 %s 未列出；请补充此题，或统一题号")
	noLinkedPoint = problem.NewKind("no_linked_point",
		"the row has a prerequisite but no knowledge point; fill it in or delete the row",
		"该行有先修知识点但没有知识点，请填写或删除该行")
	itemsByOrder = problem.NewKind("items_by_order",
		"the rows are only numbered, so they were matched to the scores' items in order, from %s on; give the ids if that is wrong",
		"各行只有序号，已按顺序对应成绩表中从 %s 起的各题；如有误请填写题号")
	itemWithoutScores = problem.NewKind("item_without_scores",
		"item %s has no scores and was left out",
		"题目 %s 没有成绩，未参与诊断")
	itemWithoutPoints = problem.NewKind("item_without_points",
		"item %s has no knowledge point, so it is no evidence of mastery; mark one if it should be",
		"题目 %s 没有知识点，不用于判断掌握情况；如需使用请标注")
	pointWithoutItems = problem.NewKind("point_without_items",
		"no scored item tests %q, so it was left out",
		"没有已评分的题目考查“%s”，该知识点未参与诊断")
	pointNotTested = problem.NewKind("point_not_tested",
		"%q is not a tested knowledge point of the Q matrix; links through it are kept, so check its spelling",
		"“%s”不是 Q 矩阵中被考查的知识点；经过它的先修关系仍保留，请检查写法")
	maxScoreAssumed = problem.NewKind("max_score_assumed",
		"the full marks of item %s are not given, so its highest score, %v, was taken; give them in an items file",
		"没有给出题目 %s 的分值，已按最高得分 %v 计；请在题目表中填写")
)
