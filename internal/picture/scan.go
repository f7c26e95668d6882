package picture

import (
	"slices"
	"strings"
)

// Placeholder stands for pictures in a text. The grader leaves an answer with nothing else unscored, and flags any other.
const Placeholder = "[图片]"

// Scan is an answer that has pictures. It is zero for one that has none.
type Scan struct {
	Attachments []Attachment `json:"attachments"`
	// Typed is the text that came with the pictures.
	Typed      string      `json:"typed,omitempty"`
	Transcript *Transcript `json:"transcript,omitempty"`
}

// Transcript is what is written in an answer's pictures.
type Transcript struct {
	Text        string `json:"text"`
	Model       string `json:"model,omitempty" doc:"The language model that read the pictures. Absent if a teacher typed them."`
	Confirmed   bool   `json:"confirmed" doc:"Until a teacher confirms the transcript or marks the answer, it needs review."`
	ConfirmedBy string `json:"confirmed_by,omitempty"`
}

// NewScan keeps one of each picture, in their order.
func NewScan(typed string, attachments []Attachment) (s Scan) {
	for _, attachment := range attachments {
		if !slices.Contains(s.Attachments, attachment) {
			s.Attachments = append(s.Attachments, attachment)
		}
	}
	s.Typed = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(typed), Placeholder))
	return s
}

// IsZero reports whether there are no pictures.
func (s Scan) IsZero() bool { return len(s.Attachments) == 0 }

// Find returns the picture with an id.
func (s Scan) Find(id string) (Attachment, bool) {
	if i := slices.IndexFunc(s.Attachments, func(a Attachment) bool { return a.ID == id }); i >= 0 {
		return s.Attachments[i], true
	}
	return Attachment{}, false
}

// SamePictures reports whether two scans have the same pictures in the same order, whichever way up.
func (s Scan) SamePictures(other Scan) bool {
	return slices.EqualFunc(s.Attachments, other.Attachments, func(a, b Attachment) bool { return a.ID == b.ID })
}

// TurnedLike gives the scan's pictures the rotations that they have among some others.
func (s Scan) TurnedLike(others ...Attachment) Scan {
	s.Attachments = slices.Clone(s.Attachments)
	for i, own := range s.Attachments {
		if other, found := (Scan{Attachments: others}).Find(own.ID); found {
			s.Attachments[i].Rotation = other.Rotation
		}
	}
	return s
}

// Text is what is graded. It keeps a [Placeholder] until a teacher has confirmed what the pictures say.
func (s Scan) Text() string {
	text := Beside(s.Typed)
	if s.Transcript == nil {
		return text
	}
	// A sheet with a column for each part says where the pictures belong.
	before, after, _ := strings.Cut(text, Placeholder)
	if text = before + s.Transcript.Text + strings.ReplaceAll(after, Placeholder, ""); s.Transcript.Confirmed {
		return text
	}
	return Beside(text)
}

// Beside adds a [Placeholder] to a text that has none.
func Beside(text string) string {
	switch {
	case strings.Contains(text, Placeholder):
		return text
	case strings.TrimSpace(text) == "":
		return Placeholder
	}
	return text + "\n" + Placeholder
}
