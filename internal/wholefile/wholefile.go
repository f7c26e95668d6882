// Package wholefile writes a file so that its name never holds a part of it.
package wholefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// An unfinished file is named after its target, with this and a random number. It may hold students' answers, so it is
// not hidden.
const partial = ".zhubi-partial-"

// longestStem is in characters, which at four bytes each fit any file system's limit on a name.
const longestStem = 48

func prefixFor(path string) string {
	name := []rune(filepath.Base(path))
	return string(name[:min(len(name), longestStem)]) + partial
}

// Write replaces a file in one step with what fill writes, once that is on disk. Only its owner can read it.
func Write(path string, fill func(*os.File) error) error {
	file, err := os.CreateTemp(filepath.Dir(path), prefixFor(path)+"*")
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", path, cause.Err)
	} else if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := errors.Join(fill(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// abandonedAfter is how long an unfinished file must have been left alone before nobody can be writing it.
const abandonedAfter = time.Hour

// Sweep removes what killed programs left unfinished beside a path: earlier tries at the path itself, and any others
// that have been abandoned. What it may not read or remove, it leaves.
func Sweep(path string) {
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		if !strings.Contains(entry.Name(), partial) {
			continue
		}
		if info, err := entry.Info(); err == nil && (strings.HasPrefix(entry.Name(), prefixFor(path)) || time.Since(info.ModTime()) > abandonedAfter) {
			_ = os.Remove(filepath.Join(filepath.Dir(path), entry.Name()))
		}
	}
}
