package objective

import (
	"slices"
	"strings"

	"zhubi/nlp/yesno"
)

// verdictOf reads a text that is plainly a verdict, and nothing else.
func verdictOf(text string) (verdict, ok bool) { return verdictIn(yesno.Plain(), text) }

func verdictIn(words yesno.Words, text string) (verdict, ok bool) {
	return words.Says(strings.Trim(text, " ()[]【】\"'"))
}

func isVerdictWord(text string) bool {
	_, ok := verdictOf(text)
	return ok
}

func isClauseEnd(r rune) bool { return strings.ContainsRune(" \n,。.;:、!(/或┋", r) }

// leadingVerdict reads the verdict that opens a text, and returns what follows it.
func leadingVerdict(words yesno.Words, text string) (verdict bool, rest string, ok bool) {
	if verdict, ok = verdictIn(words, text); ok {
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
	verdict, ok = verdictIn(words, text[:end])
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
	words := yesno.OnStatement()
	if c, chosen := readChoice(text, k.options); chosen && int(c.letters[0]-'A') < len(k.options) {
		verdict, ok = verdictIn(words, k.options[c.letters[0]-'A'])
		return verdict, ok, len(c.set()) > 1, c.doubtful
	}
	verdict, rest, ok := leadingVerdict(words, text.text)
	clauses := strings.FieldsFunc(rest, isClauseEnd)
	opposite := slices.IndexFunc(clauses, func(clause string) bool {
		other, isVerdict := verdictIn(words, clause)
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
