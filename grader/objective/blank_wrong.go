package objective

import (
	"slices"
	"strings"
	"unicode/utf8"

	"zhubi/grader/scheme"
)

// wrongNote is a note of wrong answers in a key.
type wrongNote struct {
	piece
	wrong scheme.WrongAnswers
}

var marksInNote = pattern(`[(,;] ?(\d+(?:\.\d+)?) ?分 ?[,;)]`)

// takeWrongNotes blanks the notes out, except for any marks in their brackets.
func (p piece) takeWrongNotes() (rest piece, notes []wrongNote) {
	rest = p
	for _, found := range slices.Backward(scheme.FindWrongNotes(p.text)) {
		note, kept := p.slice(found.Start, found.End), ""
		if m := marksInNote().FindStringSubmatch(note.text); m != nil {
			kept = "(" + m[1] + "分)"
		}
		rest.text = rest.text[:found.Start] + kept + strings.Repeat(" ", utf8.RuneCountInString(note.text)-utf8.RuneCountInString(kept)) + rest.text[found.End:]
		notes = append(notes, wrongNote{note, found.Wrong})
	}
	return rest, notes
}

// refuse gives each wrong answer to the blank whose key its note follows. One that stands before or after all the keys
// holds for every blank, unless it is in brackets and the last blank is one that it would have earned.
func (k *blanksKey) refuse(notes []wrongNote, keys []piece) {
	for _, note := range notes {
		begun, _ := slices.BinarySearchFunc(keys, note.start, func(key piece, at int) int { return key.start - at })
		for _, wrong := range note.wrong {
			owners := k.blanks
			if begun > 0 && (begun < len(keys) || note.text[0] == '(' && owners[begun-1].judge(wrong.Text).credit > 0) {
				owners = owners[begun-1 : begun]
			}
			for i := range owners {
				owners[i].refused = append(owners[i].refused, owners[i].spelling(owners[i].prepare(wrong.Text)))
			}
		}
	}
}

// refuses reports whether a text is a listed wrong answer. What the key itself gives never is.
func (b *blank) refuses(text string) bool {
	if b.refused == nil {
		return false
	}
	for _, core := range append([]string{text}, b.withoutEcho(text)...) {
		given := b.spelling(b.prepare(core))
		if slices.ContainsFunc(b.accepted, func(a accepted) bool { return b.spelling(a) == given }) {
			return false
		}
		if slices.Contains(b.refused, given) {
			return true
		}
	}
	return false
}

// spelling is the same whether or not an answer repeats the unit that the stem prints.
func (b *blank) spelling(a accepted) string { return strings.TrimSuffix(a.bare, b.unit) }
