package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"zhubi/internal/wholefile"
)

// Backup copies the SQLite database of a data folder, as it stands at one moment, into a new file. A server may be running.
// The keys of language models are left out.
func Backup(ctx context.Context, folder, file string) error {
	if err := mustBeSQLite(folder); err != nil {
		return err
	}
	return copyDatabase(ctx, filepath.Join(folder, FileName), file)
}

// Restore makes a backup the database of a data folder that has none.
func Restore(ctx context.Context, file, folder string) error {
	target := filepath.Join(folder, FileName)
	// A log left by another database would be replayed into this one.
	if err := cmp.Or(mustBeSQLite(folder), mustNotExist(target+"-wal")); err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	return copyDatabase(ctx, file, target)
}

// mustBeSQLite keeps a forgotten SQLite file from passing for the real database.
func mustBeSQLite(folder string) error {
	at, err := Locate(folder)
	if at.URL != "" {
		return fmt.Errorf("the data is in PostgreSQL, as %s says: use pg_dump and pg_restore", filepath.Join(folder, URLFileName))
	}
	return err
}

func mustNotExist(path string) error {
	_, err := os.Lstat(path)
	if err == nil {
		return fmt.Errorf("%s exists already: move it away, or choose another place", path)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func copyDatabase(ctx context.Context, source, target string) error {
	if _, err := os.Stat(source); err != nil {
		return err
	}
	if err := mustNotExist(target); err != nil {
		return err
	}
	db, err := openFile(source, "mode=ro")
	if err != nil {
		return err
	}
	defer db.Close()
	if version, err := schemaVersion(ctx, db, false); err != nil {
		return fmt.Errorf("%s: %w", source, err)
	} else if version == 0 {
		return fmt.Errorf("%s is not a Zhubi database", source)
	}
	wholefile.Sweep(target)
	return wholefile.Write(target, func(file *os.File) error {
		// VACUUM reads every row and builds every index anew, so a damaged source fails here.
		if _, err := db.ExecContext(ctx, `VACUUM INTO $1`, file.Name()); err != nil {
			return fmt.Errorf("copying %s: %w", source, err)
		}
		return dropLLMKeys(ctx, file.Name())
	})
}
