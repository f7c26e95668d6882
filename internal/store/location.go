package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"zhubi/internal/wholefile"
)

// FileName is the name of the SQLite database in the data folder, and URLFileName that of the file which says that the
// folder's data is in PostgreSQL instead.
const FileName, URLFileName = "zhubi.db", "database.url"

// Location names a database: PostgreSQL if URL is set, and otherwise SQLite in Folder.
type Location struct{ Folder, URL string }

// Locate finds where a data folder's data is.
func Locate(folder string) (Location, error) {
	path := filepath.Join(folder, URLFileName)
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Location{Folder: folder}, nil
	}
	at := Location{folder, strings.TrimSpace(string(content))}
	if err == nil && at.URL == "" {
		err = fmt.Errorf("%s is empty: put the PostgreSQL URL in it, or delete it to use SQLite", path)
	}
	return at, err
}

// Remember notes a PostgreSQL database in its data folder, for [Locate].
func (at Location) Remember() error {
	if at.URL == "" || at.Folder == "" {
		return nil
	}
	if err := os.MkdirAll(at.Folder, 0o700); err != nil {
		return err
	}
	return wholefile.Write(filepath.Join(at.Folder, URLFileName), func(file *os.File) error {
		_, err := fmt.Fprintln(file, at.URL)
		return err
	})
}

// IsNew reports whether [Open] would create a SQLite database.
func (at Location) IsNew() bool {
	_, err := os.Stat(filepath.Join(at.Folder, FileName))
	return at.URL == "" && errors.Is(err, fs.ErrNotExist)
}
