package layout

import "zhubi/internal/paper/typed/source"

// What several steps of reading look for.

const (
	Verdicts = `[√×✓✔✗✘✕╳对错]|正确|错误`
	Ticks    = `√×X✓✔✗✘✕╳对错`
	Figure   = `(\d{1,3}(?:\.\d{1,2})?)`
	// NumberRange captures the first and last numbers of 第3~5题, 第3、4题 or 第3题.
	NumberRange = `第?\s*(\d{1,3})\s*题?(?:\s*(?:[-~—―至到、和]+)\s*第?\s*(\d{1,3}))*\s*小?题`
)

var (
	// Marks, and the rules that give them.
	StatesMarks = source.Pattern(`\d\s*(?:分(?:[^钟之]|$)|(?i:points?|marks?))`)
	StatesRule  = source.Pattern(`每(?:小?题|空|个)|共\s*\d+\s*[小分题]|[少漏]选|不全`)
	MarksEach   = source.Pattern(`每道?个?小?[题个词句]\s*各?[为计是]?\s*` + Figure + `\s*分|` + Figure + `\s*分\s*/\s*小?题|` + Figure + `\s*(?i:(?:points?|marks?) (?:for )?each)`)
	MarksInStem = source.Pattern(`[(\[【]\s*(?:([^()\[\]【】]{0,30}?)(本小?题|满分|共计?|总分)\s*)?` + Figure + `\s*(?:分|['′]|(?i:points?|marks?))\s*(?:[,;][^()\[\]【】]{0,30})?[)\]】]`)

	// Places for an answer, and what fills them.
	AnyBlank      = source.Pattern(`_{2,}(?:\s*(?:\(\d+\)|[①-⑳]|\d+|▲)\s*_{2,})?|(?:^|[^A-Za-z_])\(\s*\)`)
	EmptyBracket  = source.Pattern(`(?:^|[^A-Za-z_])\(\s*\)|\(\s+\)`)
	BlankInText   = source.Pattern(`[^_\s]\s*_{3,}|_{3,}\s*[^_\s]|【\d+】`)
	BracketedText = source.Pattern(`\(([^()]*[^()\s][^()]*)\)`)
	OnlyShortKeys = source.Pattern(`^[A-JT①-⑤` + Ticks + `\s,、;。.]+$`)
	IsShortKey    = source.Pattern(`^` + shortKey + `$`)
	LatinLetter   = source.Pattern(`[A-Za-z]`)

	// The pieces of a question.
	TypeTag       = source.Pattern(`^[(\[【]\s*(\p{Han}{0,3}(?:单选|多选|选择|判断|填空|简答|问答|论述|计算|名词解释|不定项|选做)题?)\s*(?:,\s*(\d+(?:\.\d+)?)\s*分)?\s*[)\]】]\s*`)
	AsksSomething = source.Pattern(`\?|^(?:请|试|求|简|论述|说明|分析|解释|阅读|结合|根据|如图|已知|计算|证明|写出|设|什么|为什么|如何|比较|列举|概括|谈|\(.{0,6}\d\s*分\))|下列|(?i:^(?:what|why|how|which|explain|describe|write)\b)`)
	OptionLine    = source.Pattern(`^[(\[]?A\s*[.、):\]]|(?:\s|\))\(?A\s*[.、)].+B\s*[.、)]`)
	SubQuestion   = source.Pattern(`^\( ?(\d{1,2}) ?\)\s*[.、]?\s*`)
	FirstPart     = source.Pattern(`\( ?1 ?\)`)
	MaterialLead  = source.Pattern(`(?:完成|回答|解答|做|据此)[^。\d]{0,6}` + NumberRange + `|(?:完成|回答)(?:下面|下列|以下|后面|文后)的?(?:小题|各题|各小题|[两三四]题)|` +
		`^(?i:questions? (\d+) (?:to|and|-) (\d+))|^[(【]?` + NumberRange + `共用`)

	// Instructions on how to sit the exam.
	Notice = source.Pattern(`答题[卡纸卷前]|答卷前|本试?卷|试题卷|考试(?:时间|用时|结束|形式)|准考证|2B|考生|签字笔|交卷|[闭开]卷|草稿纸|密封线|` +
		`(?:填写|写上|写清).{0,8}姓名|相对原子质量`)
	NoticeTitle = source.Pattern(`^[【(]?(?:注意事项|考生须知|考生注意|答题要求|答题须知|温馨提示|说明|注意)[】):\s]*(?:$|1)`)
)
