package exam

import (
	"zhubi/grader"
	"zhubi/internal/problem"
)

// Each is told the question with its part, the marks found, and the marks wanted.
var issueWordings = map[grader.IssueKind]problem.Wording{
	grader.MissingPart: {
		English: "question %[1]s: the reference does not answer this part, so a person must mark it",
		Chinese: "第 %[1]s 题：参考答案缺少这一小题，需人工评阅"},
	grader.UnreadableKey: {
		English: "question %[1]s: the key does not fit this part's type, so a person must mark it; correct one or the other",
		Chinese: "第 %[1]s 题：参考答案不符合这一小题的题型，需人工评阅，请核对"},
	grader.MarksMismatch: {
		English: "question %[1]s: the scheme's marks come to %[2]s where %[3]s are available, so they were scaled; correct one or the other",
		Chinese: "第 %[1]s 题：评分标准中的分值合计为 %[2]s 分，与 %[3]s 分不符，已按比例折算，请核对"},
	grader.WorthlessPart: {
		English: "question %[1]s: this part is worth too little to change a score; give it marks",
		Chinese: "第 %[1]s 题：这一小题的分值太小，答与不答得分相同，请核对分值"},
	grader.HasLevels: {
		English: "question %[1]s: the reference describes levels, so a person marks it, or confirms a language model's mark",
		Chinese: "第 %[1]s 题：评分标准是分档描述，需人工评阅，或由大模型评分后人工确认"},
	grader.FailsItself: {
		English: "question %[1]s: the reference itself would earn only %[2]s of %[3]s marks; check how its points were read",
		Chinese: "第 %[1]s 题：参考答案本身只能得 %[2]s 分（满分 %[3]s 分），请核对得分点"},
}

func issueProblem(questionID string, issue grader.Issue) problem.Problem {
	kind := problem.Kind{Code: string(issue.Kind), Wording: issueWordings[issue.Kind]}
	return kind.At(problem.Place{}, PartID(questionID, issue.Part), FormatMarks(RoundMarks(issue.Have)), FormatMarks(RoundMarks(issue.Want)))
}

// PartID names one part of a question, as in 16(2.1). With no label it is the question's own id.
func PartID(questionID, label string) string {
	if label == "" {
		return questionID
	}
	return questionID + "(" + label + ")"
}
