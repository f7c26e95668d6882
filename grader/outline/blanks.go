package outline

import (
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/grader/objective"
	"zhubi/grader/scheme"
	"zhubi/nlp"
)

var (
	// hint matches a bracket after a blank that says what to fill in.
	hint = scheme.Pattern(`^\s*\([^()]*\)`)
	// clauseEnd matches the end of the clause that holds a blank.
	clauseEnd = scheme.Pattern(`[,;。?\n]|\.(?:\D|$)`)
	// joinsBlanks matches all that stands between blanks that are side by side.
	joinsBlanks = scheme.Pattern(`^\p{Han}{0,2}\s*(?:、|和|与|及|以及)\s*$`)
	asksOrder   = scheme.Pattern(`顺序|次序|依次|分别|先后|排列`)
	asksClause  = scheme.Pattern(`(?:原因|理由|依据|目的|作用|解释|思路|结论|含义|意义|优点|区别|操作|处理|措施)[是为]?:? ?__|是指 ?__|为什么`)
	// grammar matches what makes a few words a clause or a list, and not one term.
	grammar  = scheme.Pattern(`[,、;。]|\p{Han}(?:[的了与及]|[^饱中缓温总]和)\p{Han}|^(?:使|将|把|被|不能?|没有|可以|防止|避免)\p{Han}{3}`)
	variants = scheme.Pattern(`\([^()]*\)|(?:或|\|).*|\p{Han}/\p{Han}.*`)
	perBlank = scheme.Pattern(`每空(#分)`)
)

// A key of up to shortTerm Chinese characters is a term whatever is asked, and none is longer than longestTerm.
const (
	shortTerm   = 3
	longestTerm = 10
)

// isTerm reports whether a blank's key is a term or a value, which is right or wrong, and not a clause to be understood.
func isTerm(prompt, key string) bool {
	_, after, _ := strings.Cut(prompt, underline)
	core := variants().ReplaceAllString(strings.TrimRight(key, "。. "), "")
	length := utf8.RuneCountInString(strings.Map(func(r rune) rune {
		if nlp.IsHan(r) {
			return r
		}
		return -1
	}, core))
	switch {
	case core != "" && strings.Contains(hint().FindString(strings.TrimLeft(after, "_")), core):
		return true
	case asksOrder().MatchString(prompt) && strings.ContainsAny(core, " →"):
		return true
	case length == 0:
		return !strings.ContainsAny(core, "、;")
	}
	return !grammar().MatchString(core) && (length <= shortTerm || length <= longestTerm && !asksClause().MatchString(prompt))
}

func marksPerBlank(texts []text) float64 {
	for _, t := range texts {
		if match := perBlank().FindStringSubmatch(t.String()); match != nil {
			_, marks, _ := scheme.CutMarks("(" + match[1] + ")")
			return marks
		}
	}
	return 0
}

// growBlanks gives a node a leaf for each of its blanks, if every key has an answer for each.
func (b *builder) growBlanks(n *bud, own string) bool {
	blanks := objective.FindBlanks(own)
	at := slices.IndexFunc(n.keys, func(key text) bool { return !key.empty() })
	if at < 0 || !b.mayHaveBlanks(n, own) {
		return false
	}
	count := len(blanks)
	if numbered := inStyle(labels(n.keys[at]), scheme.Blank); len(numbered) > 1 {
		count = len(numbered)
	} else if lines := cutAt(atoms(n.keys[at]), strong|gapJoint|spaceJoint|lineJoint); n.Exact && count == 0 {
		count = len(lines)
	} else if spaced := cutAt(atoms(n.keys[at]), gapJoint); count > 0 && len(spaced) > count && !asksOrder().MatchString(own) && cutKey(n.keys[at], count) == nil {
		count = len(spaced) // the paper has lost a blank
	}
	cuts := make([][]piece, len(n.keys))
	for i, key := range n.keys {
		if cuts[i] = cutKey(key, count); cuts[i] == nil {
			cuts[i] = cutRunTogether(key, count, b.question.Words)
		}
		if count < 2 || count > objective.MaxBlanks || cuts[i] == nil && !key.empty() {
			return false
		}
	}
	b.branchBlanks(n, blankPrompts(own, blanks, count), cuts)
	n.noteOrder(own, blanks)
	n.guide.words = b.question.Words
	steps := len(inStyle(labels(n.prompt), scheme.Circled))
	n.guide.circled = steps > 0 && steps != count
	return true
}

// mayHaveBlanks rules out a choice or a verdict, whose blank is only where the letter goes, and a plain fill-in question,
// which its key marks as a whole.
func (b *builder) mayHaveBlanks(n *bud, own string) bool {
	var keys []string
	for _, key := range n.keys {
		if len(inStyle(labels(key), scheme.Blank)) > 1 && slices.ContainsFunc(labels(key), func(l label) bool { return startsWithTag(key.from(l.End)) }) {
			return true
		}
		keys = append(keys, key.original())
	}
	kind := n.Type
	if kind == objective.None {
		kind = objective.Infer(own, keys)
	}
	if kind == objective.FillBlank && n.depth == 0 && !n.Exact && !n.composed && b.question.Type != Subjective {
		_, err := objective.Compile(kind, b.question.Text, keys, objective.Options{})
		return err != nil || objective.FindBlanks(newText(b.question.Text).String()) == nil
	}
	return (kind == objective.None || kind == objective.FillBlank) && !scheme.StyleTag().MatchString(strings.Join(keys, ""))
}

// blankPrompts gives each blank its clause, after what leads up to it.
func blankPrompts(own string, blanks [][]int, count int) (prompts [][2]string) {
	if len(blanks) != count {
		return slices.Repeat([][2]string{{own, underline}}, count)
	}
	start := 0
	for i, blank := range blanks {
		after := own[blank[1]:]
		if i+1 < count {
			after = own[blank[1]:blanks[i+1][0]]
		}
		end := len(hint().FindString(after))
		if at := clauseEnd().FindStringIndex(after[end:]); at != nil {
			after = after[:end+at[0]]
		}
		before := own[start:blank[0]]
		prompts = append(prompts, [2]string{own[:start], withoutBlanks(strings.TrimLeft(before, separators)) + underline + after})
		if blank[1]+len(after) < len(own) && (i+1 == count || blank[1]+len(after) < blanks[i+1][0]) {
			start = blank[1] + len(after)
		}
	}
	return prompts
}

func (b *builder) branchBlanks(n *bud, prompts [][2]string, cuts [][]piece) {
	for i, key := range n.keys {
		paintLabels(key)
		key.paintRules()
		if cuts[i] != nil {
			n.noteMarks(key.slice(0, cuts[i][0].start))
		}
	}
	for i, prompt := range prompts {
		c := n.child(i+1, scheme.Blank)
		c.stem, c.rules = joinLines(n.stem, prompt[0]), scheme.Rules{}
		for j, key := range n.keys {
			if cuts[j] != nil {
				c.keys[j] = c.readTags(key.slice(cuts[j][i].start, cuts[j][i].end).trim())
			}
			if absence().MatchString(c.keys[j].bare().String()) {
				c.noteMarks(c.keys[j])
				c.keys[j] = text{}
			}
		}
		b.finishLeaf(c, prompt[1])
	}
	n.guide = mergeGuides(n.Parts)
}

// noteOrder says which blanks may change places with the one before: all, if a note says so, or those that the prompt
// only lists, as in ____和____.
func (n *bud) noteOrder(own string, blanks [][]int) {
	joined := make([]bool, len(n.Parts))
	free := slices.ContainsFunc(n.keys, func(key text) bool {
		_, rules := scheme.ReadRules(key.String())
		return rules.AnyOrder
	})
	listed := len(blanks) == len(joined) && !n.Exact && !asksOrder().MatchString(own)
	for i := 1; i < len(joined); i++ {
		joined[i] = free || listed && joinsBlanks().MatchString(own[blanks[i-1][1]:blanks[i][0]])
	}
	n.guide.sideBySide, n.guide.anyOrder = joined, free
}
