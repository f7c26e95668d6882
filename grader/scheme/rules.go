package scheme

import (
	"regexp"
	"strings"
)

// rules are what a marker's notes say. A note is never text to match.
type rules struct {
	perPoint, total float64
	any             int
	ordered, open   bool
	style           *Style
}

const (
	unit      = `(?:个?要点|个?方面|个?得分点|小?点|条|项|个|种|空|处|例)`
	noteEnd   = `[^,;。()\n【]*`
	noteStart = `(?:注意?:|说明:)?`
)

var (
	perPointNote = pattern(noteStart + `(?:每(?:答[对出到]|写[对出])?[一1]?|答[对出到][一1]|[一1])` + unit + `(?:得|给|计|各)?#分|各#分`)
	anyNote      = pattern(noteStart + `(?:任意?(?:答|写|选|举)[出对]?|(?:只要|只需)?(?:答|写|列举?)[出对到]?(?:其中)?的?任意|任意)(?:其中)?#` + unit + `(?:即可|均可|以上|即得|可得|得|给)*(?:满分|[\d.]+分)?|` +
		`(?:只要|只需)?(?:答|写|列举?)[出对到](?:其中)?#` + unit + `(?:以上)?(?:即可|即得|可得|即给|得满|给满)` + noteEnd)
	totalNote   = pattern(noteStart + `(?:总分|本题|累计|合计)?(?:不得?超过|最多不超过|最多得?|最高得?|至多|满分为?|共计?)#分(?:为止)?(?:$|[,;。)\n])`)
	freeNote    = pattern(`(?:顺序|次序)(?:不限|不作要求|可以?(?:颠倒|互换|调换))|不分先后|不要求顺序`)
	orderedNote = pattern(noteStart + `(?:顺序|次序)(?:错误|颠倒|不对|有误|错)(?:则|的)?不[得给]分|(?:顺序|次序)不(?:能|可|得)(?:颠倒|错|乱|变|调换|互换)|(?:必?须|需|要求)按顺序(?:作答|回答|写出)`)
	openNote    = pattern(`(?:(?:如有|若有|若答|如答)?其[他它](?:合理)?(?:答案|表述|说法|观点|要点)[,若只要]*)?(?:只要)?(?:言之(?:成|有)理|(?:答案|理由)?合理即可|答案不唯一|可?酌情[给得赋]分)` + noteEnd +
		`|其[他它](?:合理)?答案` + noteEnd + `[可分]`)
	gistNote  = pattern(`(?:只要)?(?:意思|大意)(?:答?对|相近|相同|正确|符合|接近)(?:即|均|就|也)可` + noteEnd)
	styleNote = pattern(`【(整体给分|分点给分|列举)】`)
	// leftovers are the brackets and commas that held notes.
	leftovers = pattern(`[(\[][ ,;。、]*(?:注:)?[)\]]`)
)

var styleNames = [...]string{Prose: "整体给分", Statements: "分点给分", List: "列举"}

// readRules takes the notes out of a text. What they do not say is inherited.
func readRules(text string, inherited rules) (string, rules) {
	r := inherited
	take := func(note *regexp.Regexp, use func(match []string)) {
		text = note.ReplaceAllStringFunc(text, func(found string) string {
			use(note.FindStringSubmatch(found))
			return found[len(strings.TrimRight(found, ",;。)\n")):]
		})
	}
	take(styleNote(), func(match []string) {
		for style, name := range styleNames {
			if name == match[1] {
				r.style = new(Style(style))
			}
		}
	})
	take(anyNote(), func(match []string) { r.any = int(captured(match)) })
	take(perPointNote(), func(match []string) { r.perPoint = captured(match) })
	take(totalNote(), func(match []string) { r.total = captured(match) })
	take(freeNote(), func([]string) { r.ordered = false })
	take(orderedNote(), func([]string) { r.ordered = true })
	take(openNote(), func([]string) { r.open = true })
	take(gistNote(), func([]string) {})
	return leftovers().ReplaceAllString(text, ""), r
}

// statedMarks matches （2分）, or 2分 left bare at the end of a point.
var statedMarks = pattern(`[(\[](?:本小?题|得|计)?#分[,;]?[)\]]|(?:[ ,]|\.{3,}|…+)(\d+(?:\.\d+)?)分(?:$|[;。\n])`)

// cutMarks takes the marks out of a text and adds them up.
func cutMarks(text string) (string, float64) {
	total := 0.0
	for _, match := range statedMarks().FindAllStringSubmatch(text, -1) {
		total += captured(match)
	}
	return statedMarks().ReplaceAllString(text, ""), total
}
