package problem

import "strings"

// Note is a [Problem] already in words, which unlike a Problem survives JSON.
type Note struct {
	Code string `json:"code"`
	Wording
}

// Note puts the problem into words.
func (p Problem) Note() Note { return Note{p.Code, Wording{p.Message(English), p.Message(Chinese)}} }

// MostListed is the most names in one message.
const MostListed = 20

// NoteOnNames appends a note that lists the names, if there are any.
func NoteOnNames(notes []Note, kind Kind, names []string) []Note {
	if len(names) == 0 {
		return notes
	}
	return append(notes, kind.At(Place{}, SomeOf(names, MostListed)).Note())
}

// SomeOf lists the first of the names, and shows whether there are more.
func SomeOf(names []string, most int) string {
	if len(names) > most {
		return strings.Join(names[:most], ", ") + ", …"
	}
	return strings.Join(names, ", ")
}
