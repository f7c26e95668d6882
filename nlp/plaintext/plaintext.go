// Package plaintext reads a text file as a Chinese editor may have saved it.
package plaintext

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// TooLargeError says that the input has more than Limit bytes.
type TooLargeError struct{ Limit int64 }

func (e *TooLargeError) Error() string {
	return fmt.Sprintf("the file is larger than the limit of %d MB", e.Limit>>20)
}

// ReadBytes reads all of r, but stops with a *TooLargeError as soon as it passes limit bytes.
func ReadBytes(r io.Reader, limit int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(data)) > limit {
		return nil, &TooLargeError{limit}
	}
	return data, nil
}

// Decode follows a byte-order mark, and otherwise reads UTF-8, or GB18030 where the bytes are not UTF-8.
func Decode(data []byte) (string, error) {
	if utf8.Valid(data) {
		return strings.TrimPrefix(string(data), "\ufeff"), nil
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(simplifiedchinese.GB18030.NewDecoder()), data)
	return string(text), err
}

// Read returns the text of at most limit bytes, with every line ending as "\n".
func Read(r io.Reader, limit int64) (string, error) {
	data, err := ReadBytes(r, limit)
	if err != nil {
		return "", err
	}
	text, err := Decode(data)
	return UnixLines(text), err
}

// UnixLines turns the line endings of Windows and of old Macs into "\n".
func UnixLines(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}
