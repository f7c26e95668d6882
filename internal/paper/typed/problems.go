package typed

import "zhubi/internal/problem"

// doubt is a warning about a question that may not have its id yet.
type doubt struct {
	kind problem.Kind
	args []any
}

func (q *question) doubt(kind problem.Kind, args ...any) {
	q.doubts = append(q.doubts, doubt{kind, args})
}

var (
	// NoQuestions is the refusal of a text in which no question was found.
	NoQuestions = problem.NewKind("no_questions",
		"no questions were found; start each with its number, as in 1., or give a sheet with a header: question_id, question, max_score, reference",
		"没有读出题目。每道题请以“1.”这样的题号开头；表格请带上表头：题号、题目、分值、参考答案")
	tooManyQuestions = problem.NewKind("too_many_questions", "a paper may have %d questions, and as many headings; split it", "一份试卷的题目和标题各不能超过 %d 个，请拆分")
	tooMuchMaterial  = problem.NewKind("too_much_material", "the questions, each with its material, may have %d MiB of text; split the paper", "各题连同材料合计最多 %d MiB，请拆分试卷")

	defaultMarks = problem.NewKind("default_marks",
		"no marks are stated for %d questions (%s), so a choice, a verdict or a blank was given %v, and any other question %v",
		"有 %d 题（%s）没有写明分值，已按选择、判断和每个空 %v 分，其他题 %v 分计")
	strayKeys = problem.NewKind("stray_keys", "there are keys numbered %s, but no such questions were found", "答案中有第 %s 题，但没有读到对应的题目")

	marksShared = problem.NewKind("marks_shared",
		"question %q states no marks, so it was given %s of the %s that its section has left; check them", "第 %s 题没有写明分值，暂定 %s 分（由所在大题余下的 %s 分分摊），请核对")
	marksAdded = problem.NewKind("marks_added",
		"question %q states no total, so it was given the %s marks that its parts or points add up to; check them", "第 %s 题没有写明总分，已按各小题或得分点合计为 %s 分，请核对")
	totalDiffers = problem.NewKind("total_differs",
		"from question %q on, the paper states a total of %s marks, but the %d questions that were read have %s; check for a missing question or wrong marks",
		"从第 %s 题起，试卷写明共 %s 分，但读到的 %d 题合计 %s 分，请核对是否漏题或分值有误")
	numberSkipped = problem.NewKind("number_skipped",
		"question %q follows number %d; check whether it or the one before holds a question that was missed", "第 %s 题的前一题是第 %d 题，请核对其间是否有题目没有读出")
	numberRepeated = problem.NewKind("number_repeated", "question %q has the same number as an earlier one", "第 %s 题与前面的题目题号相同")
	twoKeys        = problem.NewKind("two_keys", "question %q has two keys, %s and %s; the first was taken", "第 %s 题有两个不同的答案：%s 和 %s，已采用前一个")
	studentsKey    = problem.NewKind("students_key",
		"question %q has only a student's own answer, which was taken as the key; check it", "第 %s 题只有“我的答案”，已作为参考答案，请核对")
	keyByLook = problem.NewKind("key_by_look",
		"question %q has no key, so %s, which is coloured or bold, was taken for it; check it", "第 %s 题没有写明答案，已将标色或加粗的 %s 作为答案，请核对")
	severalLetters = problem.NewKind("several_letters",
		"question %q stands among single choices but its key is %s, so it was taken as a multiple choice", "第 %s 题属于单选题，答案却是 %s，已按多选题处理")
	analysisAsKey = problem.NewKind("analysis_as_key",
		"question %q has an explanation but no key, so the explanation was taken as its reference; check it", "第 %s 题只有解析，已将解析作为参考答案，请核对")
	unlabelledKey = problem.NewKind("unlabelled_key",
		"question %q has no 答案：, so the text after it was taken as its reference; check it", "第 %s 题没有标明“答案”，已将题目后面的文字作为参考答案，请核对")
	pictureInKey = problem.NewKind("picture_in_key",
		"the key of question %q has a picture or a MathType formula, which cannot be read; type it in", "第 %s 题的答案含有图片或 MathType 公式，无法识别，请改为文字")
	keyTooLong = problem.NewKind("key_too_long",
		"the key of question %q has more than %d characters and was left out; give a shorter one", "第 %s 题的答案超过 %d 字，未采用，请精简后填入")
	blanksDiffer = problem.NewKind("blanks_differ",
		"the key of question %q does not have one answer for each blank; part the answers with ；", "第 %s 题的答案与空数不符，请用；分隔各空的答案")
	keyUnreadable = problem.NewKind("key_unreadable",
		"the key of question %q, %q, does not fit its type or its options and was left out", "第 %s 题的答案“%s”与题型或选项不符，未采用，请填入")
)
