package scheme

import (
	"regexp"
	"slices"
	"strings"
)

// Rules are what a marker's notes say. A note is never text to match.
type Rules struct {
	PerPoint, Total float64
	// Any, if not 0, is the number of points that count.
	Any int
	// AnyOrder is set when a note says that order does not matter, and Ordered when one says that it does.
	AnyOrder, Ordered bool
	Open, Example     bool
	// Style is nil unless a tag such as 【列举】 chooses one.
	Style *Style
}

const (
	unit      = `(?:个?要点|个?方面|个?得分点|小?点|条|项|个|种|空|处|例)`
	noteEnd   = `[^,;。()\n【]*`
	awarding  = `(?:的|者)?,?[即再]?可?[得给计记占加]`
	noteStart = `(?:注意?:|说明:)?`
)

var styleNames = [...]string{Prose: "整体给分", Statements: "分点给分", List: "列举", Outline: "要点给分"}

// StyleTag matches a tag that chooses a [Style].
var StyleTag = Pattern(`【(` + strings.Join(styleNames[:], "|") + `)】`)

// notes are the kinds of note, with what each says. Of two that overlap, the earlier here is read.
var notes = []struct {
	pattern func() *regexp.Regexp
	apply   func(r *Rules, match []string)
}{
	{StyleTag, func(r *Rules, match []string) { r.Style = new(Style(slices.Index(styleNames[:], match[1]))) }},
	// Of a scale (one point earns 2, two earn 5) the top step counts.
	{Pattern(`(?:答[对出到]#` + unit + `的?[得给]#分[,;] ?)+答[对出到]#` + unit + `的?[得给]#分`), func(r *Rules, match []string) {
		r.Any = int(number(match[3]))
		r.PerPoint = number(match[4]) / float64(max(r.Any, 1))
	}},
	{Pattern(noteStart + `(?:任意?(?:答|写|选|举)[出对]?|(?:只要|只需)?(?:答|写|列举?)[出对到]?(?:其中)?的?任意|任意)(?:其中)?#` + unit + `(?:即可|均可|以上|即得|可得|得|给)*(?:满分|[\d.]+分)?|` +
		`(?:只要|只需)?(?:答|写|列举?)[出对到](?:其中)?#` + unit + `(?:以上)?(?:即可|即得|可得|即给|得满|给满)` + noteEnd),
		func(r *Rules, match []string) { r.Any = int(captured(match)) }},
	{Pattern(noteStart + `(?:每(?:答[对出到]?|写[对出])? ?[一1]?|答[对出到] ?[一1]|[一1])` + unit + `(?:得|给|计|各)?#分|各#分`),
		func(r *Rules, match []string) { r.PerPoint = captured(match) }},
	{Pattern(noteStart + `(?:总分|本题|累计|合计)?(?:不得?超过|最多不超过|最多得?|最高得?|至多|满分为?|[给得]满|共计?)#分(?:为止)?(?:$|[,;。.)\n])`),
		func(r *Rules, match []string) { r.Total = captured(match) }},
	{leadingMarks, func(r *Rules, match []string) { r.Total = captured(match) }},
	{Pattern(`(?:两空|各空|答案)?(?:顺序|次序|位置)(?:不限|不作要求|可以?(?:颠倒|互换|调换|交换|换))|不分先后|不分顺序|不要求顺序`),
		func(r *Rules, _ []string) { r.AnyOrder = true }},
	{Pattern(noteStart + `(?:顺序|次序)(?:错误|颠倒|不对|有误|错)(?:则|的)?不[得给]分|(?:顺序|次序)不(?:能|可|得)(?:颠倒|错|乱|变|调换|互换)|(?:必?须|需|要求)按顺序(?:作答|回答|写出)`),
		func(r *Rules, _ []string) { r.Ordered = true }},
	{Pattern(`^\s*(?:【(?:答案|参考)?示例】:?|(?:答案|参考)?示例 ?:)|"?(?:示例|答案) ?"?(?:仅供|[只仅]作)参考`), func(r *Rules, _ []string) { r.Example = true }},
	{Pattern(`[如若]有 ?其[他它]答案[^。()]*酌情[给得赋评]分|(?:(?:如有|若有|若答|如答)?其[他它](?:合理)?(?:答案|表述|说法|观点|要点)[,若只要]*)?(?:只要)?` +
		`(?:言之(?:成|有)理|(?:答案|理由)?合理即可|答案不唯一|可?酌情[给得赋评]分)` + noteEnd + `|其[他它](?:合理)?答案` + noteEnd + `[可分]`),
		func(r *Rules, _ []string) { r.Open = true }},
	{Pattern(`(?:只要)?(?:意思|大意) ?(?:答?对|相近|相同|正确|符合|接近)(?:即|均|就|也)可` + noteEnd), func(*Rules, []string) {}},
}

// taken stands, byte for byte, where a note was. Normalised text never holds it.
const taken = "\x00"

var (
	// remark matches a bracket that held a note, or that speaks of marking: all of it is meant for the marker.
	// A wrong answer in it may have brackets of its own, as Ca(OH)2 does.
	remark = Pattern(`\([只仅]?[答写填](?:"[^"\n]+"|[^()]|\([^()]*\))*不[给得]分[^()]*\)|[(\[][^()\[\]]*(?:\x00|[给扣评]分|不得分|[给得扣]#分)[^()\[\]]*[)\]]`)
	// refusal matches a clause that says what earns nothing.
	refusal = Pattern(`(?:[答写填][成为作出]?` + quotations + `|[^,;。()\n\x00])*(?:不[给得]分|扣#分)[^,;。()\n\x00]*`)
	// noteOpening matches where a note starts that no stop sets off from the answer before it.
	noteOpening = Pattern(`【|注意?:| [只仅]?答`)
	takenRun    = Pattern(`\x00+`)
	// award matches a point that is told with its marks, as in 答出甲得2分.
	award = Pattern(`(?:凡是?|若|如果?|只要)?能?(?:(?:回?答|写|指|说|提|点)[出对到明]|回答|提及):?([^;。\n]+?)` + awarding + `#分[,;。]?`)
	// bareAward matches one without the verb, as in 甲得2分, and onlyAwards a text of nothing else. Games have scores too.
	bareAward  = Pattern(`([^;。\n]+?)` + awarding + `?#分[,;。]?`)
	onlyAwards = Pattern(`^(?:[^;。\n\d场局队]+\d(?:\.5)?分[,;。\s]*){2,}$`)
)

// takeNotes reads the notes of a text and overwrites them, so that everything else keeps its place.
func takeNotes(text string) (string, Rules) {
	var rules Rules
	overwrite := func(found string) string { return strings.Repeat(taken, len(found)) }
	for _, note := range notes {
		text = note.pattern().ReplaceAllStringFunc(text, func(found string) string {
			note.apply(&rules, note.pattern().FindStringSubmatch(found))
			if strings.Contains(found, "(") {
				return overwrite(found)
			}
			body := strings.TrimRight(found, ",;。.)\n")
			return overwrite(body) + found[len(body):]
		})
	}
	text = remark().ReplaceAllStringFunc(text, func(found string) string {
		if leadingMarks().MatchString(found) || variant().MatchString(found) {
			return found
		}
		return overwrite(found)
	})
	return refusal().ReplaceAllStringFunc(text, func(found string) string {
		if at := noteOpening().FindStringIndex(found); at != nil && refusal().MatchString(found[at[0]:]) {
			return found[:at[0]] + overwrite(found[at[0]:])
		}
		return overwrite(found)
	}), rules
}

// ReadRules takes the notes out of a normalised text.
func ReadRules(text string) (rest string, rules Rules) {
	text, rules = takeNotes(text)
	return strings.ReplaceAll(text, taken, ""), rules
}

// FindRules returns the byte ranges of a normalised text's notes and marks, in order.
func FindRules(text string) [][]int {
	text, _ = takeNotes(text)
	text = statedMarks().ReplaceAllStringFunc(text, func(found string) string { return strings.Repeat(taken, len(found)) })
	return takenRun().FindAllStringIndex(text, -1)
}

// awardsAsMarks rewrites 答出甲得2分 as 甲(2分).
func awardsAsMarks(text string) string {
	pattern := award()
	if !pattern.MatchString(text) && onlyAwards().MatchString(text) {
		pattern = bareAward()
	}
	return pattern.ReplaceAllString(text, "$1(${2}分);")
}
