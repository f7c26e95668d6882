package limits

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"zhubi/internal/exam"
	"zhubi/internal/service/refusal"
)

func CheckFile(content []byte) error { return CheckFileSize(int64(len(content))) }

func CheckFileSize(size int64) error {
	if size > MaxFileBytes {
		return refusal.TooManyBytes.With("file", MaxFileBytes>>20)
	}
	return nil
}

func CheckStudent(student exam.Student, needsID bool) error {
	return cmp.Or(CheckName("student_id", student.ID, needsID), CheckName("name", student.Name, false), CheckName("class", student.Class, false))
}

func CheckBatch[T any](batch []T) error {
	if len(batch) > MaxBatch {
		return refusal.TooManyItems.With("answers", MaxBatch)
	}
	return nil
}

// CheckName refuses an id or name that is too long, is not plain text, or is required and empty.
func CheckName(field, value string, required bool) error {
	if required && strings.TrimSpace(value) == "" {
		return refusal.MissingField.With(field)
	}
	if utf8.RuneCountInString(value) > MaxNameLength || !utf8.ValidString(value) || strings.ContainsFunc(value, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }) {
		return refusal.BadName.With(field, MaxNameLength)
	}
	return nil
}
