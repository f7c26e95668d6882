package headings

import (
	"slices"

	"zhubi/internal/sheet/celltext"
)

// The sheets of an exported workbook, and the columns of its details that are read back.
const (
	TotalsSheet  = "成绩"
	DetailsSheet = "明细"

	ScoreColumn, StatusColumn, AnswerColumn, PointColumn = "得分", "状态", "学生作答", "该点得分"
)

// IncompleteSuffix follows a score that leaves out a part which nobody has marked yet.
const IncompleteSuffix = "（未评完）"

// The headers of an answer sheet.
var (
	StudentNumberNames = celltext.List("studentid 学号 學號 学生学号 学号工号 学工号 学生编号 学生id studentno studentnumber idnumber " +
		"考号 准考证号 考生号 学籍号 座号 座位号 sid userid 用户名 username 账号")
	StudentIDNames = slices.Concat(StudentNumberNames, celltext.List("student id"))
	NameNames      = celltext.List("name 姓名 学生姓名 考生姓名 真实姓名 studentname fullname 名字 学生")
	StudentNames   = slices.Concat(StudentIDNames, NameNames)
	SurnameNames   = celltext.List("姓 姓氏 lastname surname")
	GivenNames     = celltext.List("名 firstname")
	ClassNames     = celltext.List("class 班级 班級 班级名称 行政班 行政班级 所在班级 专业班级 班别 班号 班 classname 教学班")
	AnswerNames    = celltext.List("answer 学生答案 学生作答 考生答案 作答 作答内容 回答 答题内容 studentanswer response answertext 答案")
	MarkNames      = celltext.List("teacherscore 教师评分 教师打分 老师评分 老师打分 人工评分 教师给分 teachermark")
	// These could also be full marks or a platform's own score.
	LooseMarkNames = celltext.List("得分 评分 score mark 分数 成绩 grade")

	answerMetadata = slices.Concat(RowNumberNames, StemNames, MaxScoreNames, ReferenceNames, TypeNames, LooseMarkNames, celltext.List(
		"提交答卷时间 所用时间 来源 来源详情 来自ip ip ip地址 开始答题时间 结束答题时间 答题时长 提交时间 开始时间 完成时间 用时 完成 状态 提交状态 完成状态 作答状态 "+
			"电子邮件 电子邮件地址 邮箱 手机 手机号 性别 学校 院系 学院 专业 年级 机构 部门 总成绩 总得分 排名 备注 地理位置 自定义字段 "+
			"emailaddress email institution department state status started startedon completed timetaken duration total"))
)

var (
	ScoreNames = slices.Concat(LooseMarkNames, MarkNames)
	TotalNames = celltext.List("总分 总计 合计 平均分 名次 班级排名 年级排名 班名次 年级名次 客观题 主观题 客观题得分 主观题得分 客观分 主观分 " +
		"待评分题数 需复核题数 totalscore sum rank")
)

// The headers of a question sheet.
var (
	QuestionIDNames  = celltext.List("questionid 题号 題號 题目编号 试题编号 问题编号 题目id 题目序号 小题号 qid itemid questionno questionnumber")
	RowNumberNames   = celltext.List("id 编号 序号 序號 no number")
	StemNames        = celltext.List("question 大题题干 题干 題幹 题目 題目 题目内容 试题 试题内容 问题 questiontext stem prompt text")
	MaxScoreNames    = celltext.List("maxscore 分值 满分 滿分 题目分值 满分值 fullmarks maxmarks maxpoints 分数 分數 marks points score 总分")
	ReferenceNames   = celltext.List("reference references referenceanswer 参考答案 參考答案 标准答案 標準答案 正确答案 答案 modelanswer correctanswer answer key")
	TypeNames        = celltext.List("type questiontype 题型 題型 题目类型 试题类型 类型")
	KnowledgeNames   = celltext.List("knowledgepoints knowledgepoint 知识点 知識點 考点 标签 tags")
	QuestionMetadata = celltext.List("难度 难易度 难度系数 difficulty 备注 章节 来源 选项数 目录 标签")
)

// DraftSuffix follows the name of what is not final.
const DraftSuffix = "（草稿）"
