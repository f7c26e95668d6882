package objective

import (
	"slices"
	"strings"
)

var (
	verdictLead = pattern(`^(?:我认为|我觉得|应该)?(?:这句话|(?:该|此|这种|这个|上述)(?:说法|命题|观点)|说法)?`)
	verdictWord = pattern(`^是?(不是?)?(?:(对|正确|是|真|成立|√|✓|✔|☑|✅|∨|v|t|true|y|yes|right)|(?:错|错误|否|假|×|✗|✘|✕|✖|❌|╳|x|f|false|n|no|wrong))[的了]?$`)
)

// verdictOf reads a text that is a verdict and nothing else.
func verdictOf(text string) (verdict, ok bool) {
	text = strings.ToLower(strings.Trim(text, " ()[]【】\"'!。."))
	m := verdictWord().FindStringSubmatch(text[len(verdictLead().FindString(text)):])
	if m == nil || text == "不错" { // 不错 is also "not bad"
		return false, false
	}
	return (m[1] == "") == (m[2] != ""), true
}

func isVerdictWord(text string) bool {
	_, ok := verdictOf(text)
	return ok
}

func isClauseEnd(r rune) bool { return strings.ContainsRune(" \n,。.;:、!(/或┋", r) }

// leadingVerdict reads the verdict that opens a text, and returns what follows it.
func leadingVerdict(text string) (verdict bool, rest string, ok bool) {
	if verdict, ok = verdictOf(text); ok {
		return verdict, "", true
	}
	text = strings.TrimLeft(text, "(")
	end := strings.IndexFunc(text, isClauseEnd)
	if reason := strings.Index(text, "因为"); reason >= 0 && (end < 0 || reason < end) {
		end = reason
	}
	if end < 0 {
		return false, "", false
	}
	verdict, ok = verdictOf(text[:end])
	return verdict, text[end:], ok
}

type verdictKey struct {
	options  []string
	expected string
	right    bool
}

func compileVerdict(key piece, s stem) (*verdictKey, Cause) {
	k := &verdictKey{options: s.options}
	verdict, ok, both, _ := k.read(key.trim())
	if !ok || both {
		return nil, NotAVerdict
	}
	k.right, k.expected = verdict, "错"
	if verdict {
		k.expected = "对"
	}
	return k, ""
}

// read finds the verdict in a word or an option's letter, and whether the opposite one is given too.
func (k *verdictKey) read(text piece) (verdict, ok, both, doubtful bool) {
	if c, chosen := readChoice(text, k.options); chosen && int(c.letters[0]-'A') < len(k.options) {
		verdict, ok = verdictOf(k.options[c.letters[0]-'A'])
		return verdict, ok, len(c.set()) > 1, c.doubtful
	}
	verdict, rest, ok := leadingVerdict(text.text)
	clauses := strings.FieldsFunc(rest, isClauseEnd)
	opposite := slices.IndexFunc(clauses, func(clause string) bool {
		other, isVerdict := verdictOf(clause)
		return isVerdict && other != verdict
	})
	// Right after the verdict its opposite is a hedge; further on it may be part of the reason.
	return verdict, ok, opposite == 0 && len(clauses) == 1, opposite >= 0 && len(clauses) > 1 || strings.Contains(rest, "也")
}

func (k *verdictKey) mark(answer piece) Outcome {
	answer = answer.trim()
	verdict, ok, both, doubtful := k.read(answer)
	share := 0.0
	if ok && !both && verdict == k.right {
		share = 1
	}
	outcome := whole(k.expected, answer, share)
	outcome.Unreadable, outcome.Doubtful = !ok && !answer.empty(), ok && doubtful
	return outcome
}
