package main

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"zhubi/internal/store"
)

func newBackupCommand() *cobra.Command {
	command := &cobra.Command{Use: "backup FILE", Short: "Copy the SQLite database and the verdicts into a new file, even while the server runs", Example: "  zhubi backup copy.db"}
	return onDatabaseFile(command, store.Backup)
}

func newRestoreCommand() *cobra.Command {
	command := &cobra.Command{Use: "restore FILE", Short: "Make a backup the database of a data folder that has none", Example: "  zhubi restore copy.db --data restored"}
	return onDatabaseFile(command, func(ctx context.Context, folder, file string) error { return store.Restore(ctx, file, folder) })
}

func onDatabaseFile(command *cobra.Command, run func(ctx context.Context, folder, file string) error) *cobra.Command {
	var data dataFolder
	data.register(command)
	command.Args = cobra.ExactArgs(1)
	command.RunE = func(command *cobra.Command, args []string) error {
		// Copying a forgotten SQLite file would pass for a backup of the real database.
		if os.Getenv("ZHUBI_DATABASE") != "" && !command.Flags().Changed("data") {
			return errors.New("ZHUBI_DATABASE names a PostgreSQL database: use pg_dump and pg_restore, or give --data")
		}
		folder, err := data.path()
		if err != nil {
			return err
		}
		if err := run(command.Context(), folder, args[0]); err != nil {
			return err
		}
		return sayWhatIsLeftOut(command, args[0])
	}
	return command
}

func sayWhatIsLeftOut(command *cobra.Command, backup string) error {
	switch held, err := store.Inspect(command.Context(), backup); {
	case err != nil:
		return err
	case !held.Database:
		command.PrintErrln("the backup holds the command line's verdicts and no server's database, since its data folder had none")
	case held.LostKeys > 0:
		command.PrintErrln("a backup holds no language model's key: after a restore, each school's administrator must enter it again on the page 大模型, or with PUT /api/v1/llm")
	}
	return nil
}
