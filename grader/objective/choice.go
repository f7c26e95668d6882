package objective

import (
	"slices"
	"strings"
	"unicode"

	"zhubi/nlp"
)

// A choice is the options that a text picks.
type choice struct {
	letters   []byte // capitals, as written
	hedged    bool   // A或B
	explained bool   // other words follow
	doubtful  bool   // and may take the letters back
}

func (c choice) set() string { return string(slices.Compact(slices.Sorted(slices.Values(c.letters)))) }

var (
	choiceLead  = pattern(`^(?:我认为|我觉得|所以|本题|我|应该?|故|答案)*(?:选择|选项|选|是)?:? ?`)
	choiceJoint = pattern(`^(?:[\s,、;。.:|/+&#"'()\[\]【】和与及]|选项|项|或者?|还是)+`)
	loneLetter  = pattern(`(?:^|[^A-Za-z0-9])[A-Ja-j](?:$|[^A-Za-z0-9])`)
	takesBack   = pattern(`^(?:不|是?错|肯定不|除外|以外|之外|排除)`)
)

// readChoice reads letters, options' texts, or both. Options may be nil.
func readChoice(p piece, options []string) (c choice, ok bool) {
	for part := range strings.SplitSeq(p.text, "┋") {
		if !c.read(strings.TrimSpace(part), options) {
			return c, false
		}
	}
	return c, c.letters != nil
}

func (c *choice) read(text string, options []string) bool {
	if option, _ := leadingOption(text, options); option < 0 {
		text = text[len(choiceLead().FindString(text)):]
	}
	named := false
	for text != "" {
		option, rest := leadingOption(text, options)
		letters := leadingLetters(text)
		// An option may itself read B or AC; a letter that names an option means that option.
		if letters != "" && (option < 0 || len(rest) >= len(text)-1 && int(letters[0]-'A') < len(options)) {
			c.letters, text, named = append(c.letters, letters...), text[len(letters):], true
			own := int(letters[len(letters)-1] - 'A')
			if option, rest := leadingOption(strings.TrimLeft(text, " .、:)"), options); option == own {
				text = rest
			} else if option >= 0 && leadingLetters(options[option]) == "" {
				c.doubtful = true // one option's letter with another's text
				text = rest
			}
		} else if option >= 0 {
			c.letters, text = append(c.letters, byte('A'+option)), rest
		} else if joint := choiceJoint().FindString(text); joint != "" {
			c.hedged = c.hedged || strings.ContainsAny(joint, "或还")
			text = text[len(joint):]
		} else {
			c.explained = true
			c.doubtful = c.doubtful || options != nil || c.hedged || takesBack().MatchString(text)
			return named && !loneLetter().MatchString(text)
		}
	}
	return true
}

// leadingLetters is the word that starts the text, in capitals, if all its letters can name options.
func leadingLetters(text string) string {
	rest := strings.TrimLeftFunc(text, isLatin)
	word := strings.ToUpper(text[:len(text)-len(rest)])
	if nlp.IsDigit(firstRune(rest)) || strings.ContainsFunc(word, func(r rune) bool { return r >= 'A'+maxOptions }) {
		return ""
	}
	return word
}

// leadingOption finds the longest option whose text starts this one, in its own case if two differ in no other way.
func leadingOption(text string, options []string) (option int, rest string) {
	option, rest = -1, text
	tied := false
	for i, candidate := range options {
		after, ok := cutLoosely(text, candidate)
		switch {
		case !ok || len(after) > len(rest):
		case len(after) < len(rest) || strings.HasPrefix(text, candidate):
			option, rest, tied = i, after, false
		case option >= 0 && !strings.HasPrefix(text, options[option]):
			tied = true
		}
	}
	if tied {
		return -1, text
	}
	return option, rest
}

// cutLoosely cuts off a prefix, whatever its spaces and case, that ends where a word does.
func cutLoosely(text, prefix string) (rest string, ok bool) {
	for _, r := range prefix {
		if unicode.IsSpace(r) {
			continue
		}
		text = strings.TrimLeft(text, " \n")
		next := firstRune(text)
		if text == "" || unicode.ToLower(next) != unicode.ToLower(r) {
			return "", false
		}
		text = text[len(string(next)):]
	}
	next := firstRune(text)
	decimal := next == '.' && nlp.IsDigit(firstRune(text[1:]))
	return text, prefix != "" && !decimal && (!unicode.IsLetter(next) && !nlp.IsDigit(next) || strings.ContainsRune("和与及或", next))
}

type choiceKey struct {
	options  []string
	right    string
	multiple bool
	partial  float64
}

var closingChoice = pattern(`故(?:本题|答案)?应?选:? ?([A-J、,]+)[。.]?$`)

// afterReasoning returns the letters with which a commentary on some options ends, or else the whole key.
func afterReasoning(key piece, s stem) piece {
	if m := closingChoice().FindStringSubmatchIndex(key.text); m != nil && s.options != nil && !asksExplanation().MatchString(s.body) {
		return key.slice(m[2], m[3])
	}
	return key
}

func compileChoice(key piece, s stem, kind Kind, partial float64) (*choiceKey, Cause) {
	key = afterReasoning(key, s)
	c, ok := readChoice(key, s.options)
	if !ok { // an explanation after the key may discuss other options
		first, _, _ := strings.Cut(strings.NewReplacer("\n", "。", "【", "。", "解析", "。").Replace(key.text), "。")
		c, ok = readChoice(piece{text: first}, s.options)
	}
	k := &choiceKey{options: s.options, right: c.set(), multiple: kind == MultipleChoice, partial: min(max(partial, 0), 1)}
	switch {
	case !ok || c.hedged && k.multiple:
		return nil, NotAChoice
	case s.options != nil && int(lastRune(k.right)-'A') >= len(s.options):
		return nil, UnknownOption
	case !k.multiple && len(k.right) > 1 && !c.hedged: // the key A或B accepts either
		return nil, SeveralChoices
	}
	return k, ""
}

func (k *choiceKey) mark(answer piece) Outcome {
	answer = answer.trim()
	c, ok := readChoice(answer, k.options)
	chosen, share := c.set(), 0.0
	switch {
	case !ok, c.hedged && len(chosen) > 1, strings.Trim(chosen, k.right) != "":
	case k.multiple && chosen == k.right, !k.multiple && len(chosen) == 1:
		share = 1
	case k.multiple:
		share = k.partial
	}
	outcome := whole(k.right, answer, share)
	outcome.Unreadable = !ok && !answer.empty()
	outcome.Doubtful = ok && (c.doubtful || k.options != nil && int(lastRune(chosen)-'A') >= len(k.options))
	return outcome
}
