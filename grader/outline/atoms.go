package outline

import (
	"slices"
	"strings"

	"zhubi/grader/scheme"
	"zhubi/nlp"
)

// joint is a set of the things that can stand between two stretches of a key or an answer.
type joint uint16

const (
	labelJoint joint = 1 << iota
	semicolonJoint
	// gapJoint is several spaces, spaceJoint one between Chinese words, and looseJoint any other.
	gapJoint
	spaceJoint
	looseJoint
	lineJoint
	stopJoint
	commaJoint
	// listJoint is 、 or an arrow, and andJoint 和 or a slash, which also stand inside words.
	listJoint
	andJoint

	strong = labelJoint | semicolonJoint
)

// piece is the runes from start to end of a text, with what stands before them.
type piece struct {
	start, end int
	before     joint
}

// longestBracket is the most characters that a bracket keeps together.
const longestBracket = 120

// atoms cuts a text wherever one answer could end and the next begin. Notes, tags and brackets stay with their words.
func atoms(t text) []piece {
	var list []piece
	skip := labelEnds(t)
	var before joint
	for i := 0; i < len(t.runes); i++ {
		j := jointAt(t, i)
		if end, isLabel := skip[i]; isLabel && (i == 0 || before != 0 || !strings.ContainsRune(",的和与处中", t.rune(end))) {
			j, i = labelJoint, end-1
		}
		if j != 0 {
			before |= j
			continue
		}
		end := bracketEnd(t, i)
		if list == nil || before != 0 && (before&labelJoint != 0 || !t.slice(i, end).isNote()) {
			list = append(list, piece{start: i, before: before})
		}
		list[len(list)-1].end, before, i = end, 0, end-1
	}
	if len(list) > 1 && t.slice(list[0].start, list[0].end).bare().empty() && list[0].before&labelJoint == 0 {
		return list[1:]
	}
	return list
}

// labelEnds gives the end of each label by its start. Numbers that are followed by nothing are answers, and no labels.
func labelEnds(t text) map[int]int {
	ends, all := map[int]int{}, labels(t)
	for _, style := range styles(all) {
		same := inStyle(all, style)
		if _, cut := sections(t, same); !slices.ContainsFunc(cut, func(s section) bool { return s.body.empty() }) {
			for _, l := range same {
				ends[l.Start] = l.End
			}
		}
	}
	return ends
}

func (t text) isNote() bool { return len(t.runes) > 1 && t.bare().empty() }

// bracketEnd returns the end of the bracket that opens at a place, or else the next place.
func bracketEnd(t text, at int) int {
	kind := slices.Index([]rune("([【《"), t.runes[at])
	for i, depth := at, 0; kind >= 0 && i < min(len(t.runes), at+longestBracket); i++ {
		if t.runes[i] == t.runes[at] {
			depth++
		} else if t.runes[i] == []rune(")]】》")[kind] {
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return at + 1
}

func jointAt(t text, i int) joint {
	before, after := t.rune(i-1), t.rune(i+1)
	switch r := t.runes[i]; {
	case r == ' ' || r == '\n':
		return whiteJoint(t, i)
	case r == ';' || r == '┋':
		return semicolonJoint
	case r == '。' || r == '.' && !nlp.IsDigit(after) && (after > 'z' || after <= ' '):
		return stopJoint
	case r == ',' && (!nlp.IsDigit(before) || !nlp.IsDigit(after)):
		return commaJoint
	case r == '、' || r == '→' && nlp.IsHan(before):
		return listJoint
	case (r == '和' || r == '与') && !isSeparator(before) && !isSeparator(after), r == '/' && nlp.IsHan(before) && nlp.IsHan(after):
		return andJoint
	}
	return 0
}

// wideGap is the fewest spaces that show a gap at the end of a line, where a couple are often left over.
const wideGap = 3

func whiteJoint(t text, i int) joint {
	switch spaces := t.spaces(i); {
	case t.runes[i] == '\n' && spaces >= wideGap:
		return lineJoint | gapJoint
	case t.isMargin(i):
		return looseJoint
	case t.runes[i] == '\n':
		return lineJoint
	case isSeparator(t.rune(i-1)) || isSeparator(t.rune(i+1)):
		return looseJoint
	case spaces > 1:
		return gapJoint
	case nlp.IsHan(t.rune(i-1)) && t.rune(i+1) > 'z':
		return spaceJoint
	}
	return looseJoint
}

// cutAt joins atoms again, except where one of some joints stands.
func cutAt(list []piece, joints joint) (pieces []piece) {
	for _, atom := range list {
		if pieces == nil || atom.before&joints != 0 {
			pieces = append(pieces, atom)
		}
		pieces[len(pieces)-1].end = atom.end
	}
	return pieces
}

// The sets of joints at which a text may be cut, from the surest to the loosest.
var (
	// clauseCuts can part answers of any length.
	clauseCuts = []joint{labelJoint, gapJoint, labelJoint | gapJoint, gapJoint | spaceJoint, strong, strong | gapJoint, lineJoint, gapJoint | lineJoint,
		strong | gapJoint | spaceJoint, strong | gapJoint | lineJoint, gapJoint | spaceJoint | lineJoint, strong | stopJoint}
	// termCuts part short answers only.
	termCuts = []joint{strong, strong | gapJoint, strong | gapJoint | spaceJoint, strong | gapJoint | spaceJoint | lineJoint,
		strong | gapJoint | lineJoint | stopJoint | commaJoint, strong | gapJoint | lineJoint | stopJoint | commaJoint | listJoint,
		strong | gapJoint | spaceJoint | looseJoint | lineJoint, ^andJoint, ^(spaceJoint | looseJoint)}
)

// shortAnswer is the most characters in an answer that a comma or a space is enough to end.
const shortAnswer = 16

// cutInto returns the first of some cuts that gives so many pieces, or nil.
func cutInto(list []piece, count int, cuts []joint, longest int) []piece {
	for _, joints := range cuts {
		pieces := cutAt(list, joints)
		if len(pieces) == count && !slices.ContainsFunc(pieces, func(p piece) bool { return p.end-p.start > longest }) {
			return pieces
		}
	}
	return nil
}

// cutKey cuts a key into one piece for each of so many blanks, or returns nil.
func cutKey(key text, count int) []piece {
	if numbered := inStyle(labels(key), scheme.Blank); len(numbered) == count {
		pieces := make([]piece, count)
		for i, l := range numbered {
			if pieces[i] = (piece{start: l.End, end: len(key.runes)}); i > 0 {
				pieces[i-1].end = l.Start
			}
		}
		return pieces
	}
	list := atoms(key)
	// A space between Chinese words parts a term from a clause, whatever commas the clause has.
	if pieces := cutAt(list, strong|gapJoint|spaceJoint); len(pieces) == count {
		return pieces
	}
	if pieces := cutInto(list, count, termCuts[:len(termCuts)-1], shortAnswer); pieces != nil {
		return pieces
	}
	return cutInto(list, count, clauseCuts, len(key.runes))
}
