package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"zhubi/internal/service"
	"zhubi/internal/store"
)

// databaseFlags are the flags of every command that opens the database.
type databaseFlags struct {
	data dataFolder
	url  string
}

func (f *databaseFlags) register(command *cobra.Command) {
	f.data.register(command)
	command.Flags().StringVar(&f.url, "database", "", "PostgreSQL `URL`, in place of SQLite in the data folder; ZHUBI_DATABASE sets the default")
	command.PreRunE = flagsFromEnvironment
}

// flagsFromEnvironment gives a server's flag such as --log-level the value of ZHUBI_LOG_LEVEL, unless it was set.
// The values are no flag's default, since help would print a password in a URL.
func flagsFromEnvironment(command *cobra.Command, _ []string) (err error) {
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		name := "ZHUBI_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		if value := os.Getenv(name); value != "" && !flag.Changed && (command.Name() == "serve" || flag.Name == "database") {
			if flag.Name == "database" && command.Flags().Changed("data") {
				err = errors.New("--data names a SQLite database and ZHUBI_DATABASE a PostgreSQL one: give only one")
			} else if cause := flag.Value.Set(value); cause != nil {
				err = fmt.Errorf("%s: %w", name, cause)
			}
		}
	})
	return err
}

// location is the database that the flags name, or else the one that the data folder has.
func (f *databaseFlags) location() (store.Location, error) {
	if f.url != "" {
		return store.Location{Folder: string(f.data), URL: f.url}, nil
	}
	folder, err := f.data.path()
	if err != nil {
		return store.Location{}, err
	}
	return store.Locate(folder)
}

// withService opens a database for the length of use.
func withService(ctx context.Context, at store.Location, config service.Config, use func(*service.Service) error) error {
	db, err := store.Open(ctx, at)
	if err != nil {
		if noted, _ := store.Locate(at.Folder); noted.URL != "" && noted == at {
			return fmt.Errorf("opening the database that %s names: %w", filepath.Join(at.Folder, store.URLFileName), err)
		}
		return err
	}
	svc, err := service.New(db, config)
	if err == nil {
		err = use(svc)
		svc.Close()
	}
	return errors.Join(err, db.Close())
}
