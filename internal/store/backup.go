package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"zhubi/internal/llm/second"
	"zhubi/internal/wholefile"
)

// Backup copies a data folder's SQLite database, as it stands at one moment, and the command line's verdicts of a language
// model into one new file. A server may be running. The keys of language models are left out.
func Backup(ctx context.Context, folder, file string) error {
	if err := cmp.Or(mustBeSQLite(folder), mustNotExist(file)); err != nil {
		return err
	}
	database := filepath.Join(folder, FileName)
	hasVerdicts := mustNotExist(filepath.Join(folder, second.FileName)) != nil
	held, err := Inspect(ctx, database)
	if err != nil && (!hasVerdicts || !errors.Is(err, fs.ErrNotExist)) {
		return err
	}
	wholefile.Sweep(file)
	return wholefile.Write(file, func(made *os.File) (err error) {
		if held.Database {
			err = copyDatabase(ctx, database, made.Name())
		}
		if err != nil || !hasVerdicts {
			return err
		}
		return withVerdicts(folder, func(verdicts *second.File) error { return verdicts.Export(ctx, made.Name()) })
	})
}

// Restore makes a backup the database of a data folder that has none, and adds its verdicts to the command line's.
func Restore(ctx context.Context, file, folder string) error {
	target := filepath.Join(folder, FileName)
	held, err := Inspect(ctx, file)
	if err := cmp.Or(mustBeSQLite(folder), err); err != nil {
		return err
	}
	restoreVerdicts := func() error {
		if !held.Verdicts {
			return nil
		}
		return withVerdicts(folder, func(verdicts *second.File) error { return verdicts.Import(ctx, file) })
	}
	if !held.Database {
		return restoreVerdicts()
	}
	// A log left by another database would be replayed into this one.
	if err := cmp.Or(mustNotExist(target), mustNotExist(target+"-wal")); err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	wholefile.Sweep(target)
	return wholefile.Write(target, func(made *os.File) error {
		if err := copyDatabase(ctx, file, made.Name()); err != nil {
			return err
		}
		return restoreVerdicts()
	})
}

// Contents say what a backup, or a database's own file, holds.
type Contents struct {
	// Database is a server's, and Verdicts are the command line's.
	Database, Verdicts bool
	// LostKeys counts the schools whose language model cannot be asked until it is given its key again.
	LostKeys int
}

// Inspect refuses a file that holds nothing of Zhubi's.
func Inspect(ctx context.Context, file string) (held Contents, err error) {
	if _, err := os.Stat(file); err != nil {
		return held, err
	}
	db, err := openFile(file, "mode=ro")
	if err != nil {
		return held, err
	}
	defer db.Close()
	version, versionErr := schemaVersion(ctx, db, false)
	hasVerdicts, verdictsErr := hasTable(ctx, db, second.ExportTable)
	hasKeys, err := hasTable(ctx, db, "llm_keys")
	if hasKeys {
		err = db.QueryRowContext(ctx, `SELECT COUNT(*) FROM llm_servers WHERE school_id NOT IN (SELECT school_id FROM llm_keys)`).Scan(&held.LostKeys)
	}
	if err := cmp.Or(versionErr, verdictsErr, err); err != nil {
		return held, fmt.Errorf("%s: %w", file, err)
	}
	if held.Database, held.Verdicts = version > 0, hasVerdicts; !held.Database && !held.Verdicts {
		return held, fmt.Errorf("%s is not a Zhubi database", file)
	}
	return held, nil
}

func hasTable(ctx context.Context, db *sql.DB, name string) (has bool, err error) {
	err = db.QueryRowContext(ctx, `SELECT COUNT(*) > 0 FROM sqlite_master WHERE name = $1`, name).Scan(&has)
	return has, err
}

func withVerdicts(folder string, use func(*second.File) error) error {
	verdicts, err := second.OpenFile(folder)
	if err != nil {
		return err
	}
	return errors.Join(use(verdicts), verdicts.Close())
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

// copyDatabase fills an empty file with the database alone, and leaves no trace of a language model's key in it.
func copyDatabase(ctx context.Context, source, target string) error {
	db, err := openFile(source, "mode=ro")
	if err != nil {
		return err
	}
	defer db.Close()
	// VACUUM reads every row and builds every index anew, so a damaged source fails here.
	if _, err := db.ExecContext(ctx, `VACUUM INTO $1`, target); err != nil {
		return fmt.Errorf("copying %s: %w", source, err)
	}
	copied, err := openFile(target, "mode=rw", "journal_mode(off)", "secure_delete(on)")
	if err != nil {
		return err
	}
	statements := `DROP TABLE IF EXISTS ` + second.ExportTable
	hasKeys, err := hasTable(ctx, copied, "llm_keys")
	if hasKeys {
		// Only emptying the whole table clears what its rows left behind as they moved between pages.
		statements += `; CREATE TEMP TABLE keyless AS SELECT * FROM llm_keys WHERE secret = ''; DELETE FROM llm_keys; INSERT INTO llm_keys SELECT * FROM keyless`
	}
	if err == nil {
		_, err = copied.ExecContext(ctx, statements)
	}
	return cmp.Or(err, copied.Close())
}
