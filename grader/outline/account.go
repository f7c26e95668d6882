package outline

import (
	"strings"

	"zhubi/grader/scheme"
)

// Role is what a stretch of a reference was read as.
type Role uint8

// The roles.
const (
	// PassedOver is text that has no effect on any score, such as commentary.
	PassedOver Role = iota
	// Key is what answers are compared with.
	Key
	// Rule is a note to the marker, marks, or a tag.
	Rule
	// Numbering says which part comes next.
	Numbering
)

// String returns the role's stable code.
func (r Role) String() string { return [...]string{"passed_over", "key", "rule", "numbering"}[r] }

// Stretch is some of a reference, as it was written.
type Stretch struct {
	Role Role
	Text string
}

// PassedOver returns the stretches of the references that have no effect on any score.
func (o *Outline) PassedOver() (texts []string) {
	for _, account := range o.Accounts {
		for _, stretch := range account {
			if stretch.Role == PassedOver {
				texts = append(texts, strings.TrimSpace(stretch.Text))
			}
		}
	}
	return texts
}

func (t text) paint(role Role) {
	for _, at := range t.at {
		t.source.roles[at] = role
	}
}

// paintRules gives a text's notes and marks their role.
func (t text) paintRules() {
	for _, r := range t.locate(scheme.FindRules) {
		t.slice(r[0], r[1]).paint(Rule)
	}
}

// account cuts the original into stretches by role. Separators go with what they follow.
func (s *source) account() []Stretch {
	var stretches []Stretch
	original, start := []rune(s.Original), 0
	role, begun := PassedOver, false
	for i, r := range s.Runes {
		if isSeparator(r) || r == '.' || begun && s.roles[i] == role {
			continue
		}
		if from, _, _ := s.Span(i, i+1); begun && from > start {
			stretches, start = append(stretches, Stretch{role, string(original[start:from])}), from
		}
		role, begun = s.roles[i], true
	}
	if rest := string(original[start:]); strings.TrimSpace(rest) != "" {
		stretches = append(stretches, Stretch{role, rest})
	}
	return stretches
}
