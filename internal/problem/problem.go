// Package problem says what is wrong with a user's input, and where, in English and in Chinese.
package problem

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Language selects the wording of a message.
type Language int

// The command line and the API speak English; pages and workbooks speak Simplified Chinese.
const (
	English Language = iota
	Chinese
)

// Wording is one message in both languages, as fmt formats over the same arguments. The Chinese passes over an argument
// that only comes in English, such as a library's error, with %.0s.
type Wording struct {
	English string `json:"message"`
	Chinese string `json:"message_zh"`
}

// In renders the message. An argument that is a Wording or a [Problem] is put into the same language.
func (w Wording) In(language Language, args ...any) string {
	format := w.English
	if language == Chinese {
		format = w.Chinese
	}
	if len(args) == 0 {
		return format
	}
	worded := slices.Clone(args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case Wording:
			worded[i] = arg.In(language)
		case Problem:
			worded[i] = arg.Message(language)
		}
	}
	return fmt.Sprintf(format, worded...)
}

// Place is where in a user's file something stands. Parts that do not apply are empty.
type Place struct {
	File  string
	Sheet string
	// Row counts from 1, as a spreadsheet does.
	Row int
	// Column is the column's header, or its letter when it has none.
	Column string
}

// Kind is one thing that can be wrong with a user's input. Its wording names the cause and the remedy.
type Kind struct {
	Code string
	Wording
}

// NewKind takes the wording as fmt formats over the same arguments.
func NewKind(code, english, chinese string) Kind {
	return Kind{code, Wording{english, chinese}}
}

// At reports the problem at a place.
func (k Kind) At(place Place, args ...any) Problem {
	return Problem{Kind: k, Place: place, Args: args}
}

// Problem is an error when input is refused, and a warning when it is returned beside a result.
type Problem struct {
	Kind
	Place
	Args []any
}

func (p Problem) Error() string { return p.Message(English) }

// Message renders the problem with its place.
func (p Problem) Message(language Language) string {
	var place []string
	if p.File != "" {
		place = append(place, p.File)
	}
	if p.Sheet != "" {
		place = append(place, Wording{"sheet %q", "工作表“%s”"}.In(language, p.Sheet))
	}
	if p.Row > 0 {
		place = append(place, Wording{"row %d", "第 %d 行"}.In(language, p.Row))
	}
	if p.Column != "" {
		place = append(place, Wording{"column %q", "“%s”列"}.In(language, p.Column))
	}
	message := p.In(language, p.Args...)
	if len(place) == 0 {
		return message
	}
	return strings.Join(place, Wording{", ", "，"}.In(language)) + Wording{": ", "："}.In(language) + message
}

// CodeOf returns the code of the problem that an error is or wraps, or nothing.
func CodeOf(err error) string {
	problem, _ := errors.AsType[Problem](err)
	return problem.Code
}
