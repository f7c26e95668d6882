package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"zhubi/internal/exam"
)

type plannedFile struct {
	path string
	fill func(io.Writer) error
}

// writeFiles writes files in order, making their folders. After a failure it removes whatever it added.
func writeFiles(files []plannedFile) (err error) {
	var added []string
	defer func() {
		if err != nil {
			for _, path := range slices.Backward(added) {
				_ = os.Remove(path) // the first error is the one to report
			}
		}
	}()
	for _, file := range files {
		var missing []string
		for path := file.path; !exists(path) && path != filepath.Dir(path); path = filepath.Dir(path) {
			missing = slices.Insert(missing, 0, path)
		}
		added = append(added, missing...)
		if err := os.MkdirAll(filepath.Dir(file.path), 0o700); err != nil {
			return err
		}
		if err := writeFile(file.path, file.fill); err != nil {
			return err
		}
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// stem is a file's name without its folder or extension.
func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// numbered returns the name, or the first of name-2, name-3… that is not taken.
func numbered(name string, taken func(string) bool) string {
	candidate := name
	for n := 2; taken(candidate); n++ {
		candidate = fmt.Sprintf("%s-%d", name, n)
	}
	return candidate
}

// longestPageName is in characters, which at four bytes each fit any file system's limit on a name.
const longestPageName = 48

// pageNames gives students file names that are safe everywhere, and distinct even where letter case is ignored.
type pageNames map[string]bool

func (used pageNames) next(student exam.Student) string {
	words := strings.FieldsFunc(student.ID+" "+student.Name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	name := []rune(strings.Join(slices.Compact(words), "-"))
	// The prefix keeps a name from being empty, or a device such as CON.
	free := numbered("学生-"+string(name[:min(len(name), longestPageName)]), func(name string) bool { return used[strings.ToUpper(name)] })
	used[strings.ToUpper(free)] = true
	return free + ".html"
}
