package scheme

import (
	"strings"
)

// Asks is what a prompt asks for. Several can hold at once.
type Asks struct {
	// Prompt is the normalised text that was read.
	Prompt string
	// Verdict is a yes or no; Claim is the statement to be judged, as far as the prompt sets it apart.
	Verdict bool
	Claim   string
	// Modal is set when the verdict is on whether something can, will or does happen, so that 能 or 不会 answers it.
	Modal bool
	// settled is set once the reference has opened with a bare verdict, so that what follows is its reasons.
	settled bool
	// More is set when a what, when or which is asked besides.
	More bool
	// Several is set when something else is asked before the verdict.
	Several bool
	// Value is a number or formula.
	Value bool
	// Choice is one thing among several (哪种, 何种, 还是).
	Choice bool
	// Reasons is an explanation, or the working behind a value.
	Reasons bool
	// Why is the reasons for an answer, as opposed to how something is done.
	Why bool
	// Direct is what a phrase can answer: a where, when, which or how, with no reasons.
	Direct bool
	// List is several things.
	List bool
	// Each is something about each of several things.
	Each bool
	// Thing is a name or a term.
	Thing bool
	// Blank is the words that complete a sentence.
	Blank bool
	// OpenEnded is an example, code or a proof.
	OpenEnded bool
}

// explaining are the words that call for an explanation.
const explaining = `为什么|为何|原因|理由|解释|说明|分析|论述|阐述|过程|步骤|推导|原理|依据|谈谈|评价|辨析`

var (
	asksTruth = Pattern(`(?:是否|是不是)(?:正确|成立|合理|属实)|对不对|正不正确|对吗|正确吗|对错|正误|正确与否|对还是错|辨析|判断题|` +
		`^请?判断(?:并|:|下列|以下|下面)|是否(?:同意|赞同|赞成|支持)|(?:同意|赞同|赞成).{0,8}吗`)
	asksModal = Pattern(`能否|可否|是否|有无|能不能|可不可以|会不会|有没有|是不是|要不要|需不需要|行不行|吗`)
	// indirect matches 是否 inside a request for something else, as in 如何判断电路是否短路.
	indirect    = Pattern(`(?:如何|怎样|怎么|检验|检测|检查|鉴别|决定|验证|探究|\d[、.)]判断)[^,。?;]*(?:是否|能否|有无)|(?:是否|能否)[^,。?;]*(?:的(?:方法|依据|条件|标准|过程|步骤)|取决于)`)
	instruction = Pattern(`[^,。?:;"]*(?:判断|说法|叙述|观点|说明|解释|理由|为什么|辨析|改正|有人|正确吗|对吗|对不对)[^,。?:;"]*`)
	asksValue   = Pattern(`多少|多[大长高远快久重]|[是为]几|几[倍次年]|计算(?:[^机过]|$)|试求|[,。;:? )]求|^求|估算|解.{0,6}(?:方程|不等式)|化简|算出|何值|哪一?年|(?:写出|给出).{0,12}(?:公式|表达式|方程)|(?:公式|表达式|复杂度|的值)(?:是|为)`)
	asksChoice  = Pattern(`何种|哪一?[种个类]|还是|(?:采用|选用|选择|使用|属于)什么`)
	asksReasons = Pattern(explaining + `|如何|怎样|怎么`)
	asksWhy     = Pattern(explaining + `|简述`)
	asksDirect  = Pattern(`哪[里儿个种一]|何[时处种地]|什么(?:时候|地方|位置|条件|情况)|如何|怎样|怎么|还是|谁|(?:采用|选用|选择|使用|属于|[以取用呈置按为])什么`)
	asksList    = Pattern(`哪些|哪[几两三四五六]|列举|列出|包括|包含|分为|组成|构成|[几两三四五六][个种类点项条大]|特点|特征|原则|要素|因素|类型|种类|优点|缺点|好处|坏处|危害|措施|条件|流程`)
	asksThing   = Pattern(`是指什么|叫什么|称为什么|什么(?:定律|原理|现象|制度|方法|反应|结构|物质|手法)|哪一?[种个类]|何种|是谁|名称`)
	asksEach    = Pattern(`[和与、].*(?:分别|各自)|比较.*[和与、]`)
	asksMore    = Pattern(`\?.*(?:什么|哪|何时|何处|谁)|(?:什么|哪|何时|何处|谁).*\?.`)
	asksOpen    = Pattern(`举例|举.{0,3}例|例子|编写|写出.{0,12}(?:程序|代码|算法)|设计.{0,12}(?:程序|算法|实验|方案)|伪代码|编程实现|证明|求证|自拟|自选|自定|拟定|拟写|仿照|仿写|续写|提出?.{0,4}条.{0,4}建议`)
)

// StemBreak parts what a question tells all its parts from one part's own prompt.
const StemBreak = "\n\n"

// OwnPrompt returns a prompt without what it shares with other parts.
func OwnPrompt(prompt string) string {
	if _, own, isPart := strings.Cut(prompt, StemBreak); isPart {
		return own
	}
	return prompt
}

// ReadAsks reads a prompt. A part that sets no task itself takes it from the stem before its [StemBreak].
func ReadAsks(prompt string) Asks {
	stem, prompt, isPart := strings.Cut(prompt, StemBreak)
	if stem, prompt = normalise(stem), normalise(prompt); !isPart {
		return readAsks(stem)
	}
	own := readAsks(prompt)
	if own.Verdict || own.Value || Requests(prompt) {
		shared := readAsks(stem)
		own.Reasons, own.Why, own.Direct = own.Reasons || shared.Reasons, own.Why || shared.Why, own.Direct && !shared.Why
		return own
	}
	asks := readAsks(stem + "\n" + prompt)
	if asks.Verdict && !asks.Modal {
		asks.Claim = trim(prompt)
	}
	return asks
}

func readAsks(prompt string) Asks {
	asks := Asks{
		Prompt:    prompt,
		Blank:     strings.Contains(prompt, "__"),
		Value:     asksValue().MatchString(prompt),
		Choice:    asksChoice().MatchString(prompt),
		Reasons:   asksReasons().MatchString(prompt),
		List:      asksList().MatchString(prompt),
		More:      asksMore().MatchString(prompt),
		Each:      asksEach().MatchString(prompt),
		Thing:     asksThing().MatchString(prompt),
		OpenEnded: asksOpen().MatchString(prompt),
	}
	asks.Why = asksWhy().MatchString(prompt)
	asks.Direct = asksDirect().MatchString(prompt) && !asks.Why && !asks.Each && !asks.List && !asks.OpenEnded
	if asksTruth().MatchString(prompt) {
		asks.Verdict = true
		asks.Claim = trim(strings.NewReplacer(`"`, "", "?", "").Replace(instruction().ReplaceAllString(prompt, "")))
		return asks
	}
	for _, clause := range splitOutside(prompt, ",。?;:\n") {
		if asksModal().MatchString(clause) && !indirect().MatchString(clause) && !indirect().MatchString(prompt) {
			asks.Verdict, asks.Modal = true, true
			asks.Claim = strings.TrimSuffix(clause, "?")
			earlier, _, _ := strings.Cut(prompt, clause)
			asks.Several = request().MatchString(earlier)
			break
		}
	}
	return asks
}

// Interrogative reports whether a clause asks or instructs, so that a student who copies it has said nothing.
func Interrogative(clause string) bool {
	return asksModal().MatchString(clause) || asksTruth().MatchString(clause) || interrogative().MatchString(clause)
}

// Requests reports whether a normalised text sets a task: it asks, instructs, or has a blank.
func Requests(text string) bool { return Interrogative(text) || imperative().MatchString(text) }

var imperative = Pattern(`\?|__|\( ?\)|要求:|[一两]项是|(?:根据|结合|依据|运用|阅读)[^,。]{0,12}(?:材料|资料|所学|知识|全文|文本)|(?:^|[,;。\s)])(?:并|试|请|简要|分别)*` +
	`(?:请|简[述析答]|[说阐]明|[论阐描叙]述|[分赏辨]析|概[括述]|[指写画列给提找]出|解释|比较|评[价析述]|列举|归纳|总结|谈|计算|求|证明|判断|翻译|设计|推测|回答|补写|默写)`)

// request matches a sentence that asks for something.
var request = Pattern(`\?|(?:简述|说明|解释|写出|列举|举例|分析|比较)[^。]*。`)

var interrogative = Pattern(`什么|哪|多少|如何|怎样|为何|何种|还是|^请|^试`)
