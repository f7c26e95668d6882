package cdm

import (
	"fmt"
	"strings"
)

// Fault is a kind of refusal.
type Fault string

// The faults, each with the fields of [Error] that it fills.
const (
	NoStudents      Fault = "no students"
	NoLabelledItems Fault = "no item has a knowledge point"
	NoScores        Fault = "no labelled item has a score"
	RepeatedStudent Fault = "repeated student"         // Student
	RepeatedItem    Fault = "repeated item"            // Item
	RepeatedPoint   Fault = "repeated knowledge point" // Points
	BadMaxScore     Fault = "full marks not above 0"   // Item, Value
	ScoreOutOfRange Fault = "score out of range"       // Student, Item, Value, Limit
	UnknownPoint    Fault = "unknown knowledge point"  // Points
	Cycle           Fault = "cycle of prerequisites"   // Points: the cycle, ending where it starts

	TooManyPoints     Fault = "too many knowledge points"             // Value, Limit
	TooManyStates     Fault = "too many knowledge states"             // Limit
	TooManyItems      Fault = "too many labelled items"               // Value, Limit
	TooManyItemPoints Fault = "too many knowledge points in one item" // Item, Value, Limit

	// ItemNotInModel and ItemChanged refuse data that is not from the paper that a model was fitted to.
	ItemNotInModel Fault = "item not in the model"         // Item
	ItemChanged    Fault = "item differs from the model's" // Item

	// BadShape and BadParameters are a caller's mistakes, or a damaged saved model.
	BadShape      Fault = "sizes or indexes do not agree"
	BadParameters Fault = "impossible model parameters"
)

// Error is the type of every refusal. Fields that do not apply are empty.
type Error struct {
	Fault         Fault
	Student, Item string
	Points        []string
	Value, Limit  float64
}

func (e *Error) Error() string {
	text := "cdm: " + string(e.Fault)
	if e.Student != "" {
		text += fmt.Sprintf(", student %q", e.Student)
	}
	if e.Item != "" {
		text += fmt.Sprintf(", item %q", e.Item)
	}
	if len(e.Points) > 0 {
		text += ": " + strings.Join(e.Points, ", ")
	}
	if e.Value != 0 {
		text += fmt.Sprintf(": %v", e.Value)
	}
	if e.Limit != 0 {
		text += fmt.Sprintf(" (at most %v)", e.Limit)
	}
	return text
}
