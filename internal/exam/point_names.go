package exam

import (
	"strings"

	"zhubi/nlp"
)

// PointKey is equal for two spellings of one knowledge point: it ignores width, script, letter case and spaces.
func PointKey(name string) string { return strings.Join(strings.Fields(nlp.Fold(name)), "") }

// SplitPoints reads a list of knowledge points as a person types it.
func SplitPoints(text string) (names []string) {
	for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("、，,；;\n\t", r) }) {
		if name = strings.TrimSpace(name); name != "" {
			names = append(names, name)
		}
	}
	return names
}
