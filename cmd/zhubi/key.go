package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"zhubi/internal/service"
	"zhubi/internal/service/access"
	"zhubi/internal/service/accounts"
	"zhubi/internal/service/paging"
)

func newKeyCommand() *cobra.Command {
	command := &cobra.Command{Use: "key", Short: "Create, list and revoke API keys", Args: cobra.NoArgs}
	command.RunE = func(command *cobra.Command, _ []string) error { return command.Help() }
	command.AddCommand(newKeyCreateCommand(), newKeyListCommand(), newKeyRevokeCommand())
	return command
}

// onDatabase makes a command run with the service that its flags name. Only one that creates may start a new
// database, and it says so, since the folder may be the wrong one.
func onDatabase(command *cobra.Command, creates bool, run func(ctx context.Context, svc *service.Service, args []string) error) *cobra.Command {
	var flags databaseFlags
	flags.register(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		at, err := flags.location()
		switch {
		case err != nil:
			return err
		case at.IsNew() && !creates:
			return fmt.Errorf("%s has no database: give the server's --data or --database", at.Folder)
		case at.IsNew():
			command.PrintErrf("warning: starting a new SQLite database in %s; for a server's own, give its --data or --database\n", at.Folder)
		}
		return withService(command.Context(), at, service.Config{}, func(svc *service.Service) error { return run(command.Context(), svc, args) })
	}
	return command
}

func newKeyCreateCommand() *cobra.Command {
	var request accounts.NewKey
	var roles []string
	command := &cobra.Command{
		Use:     "create NAME",
		Short:   "Create a key and print it, once",
		Long:    "Create a key and print it, once. It acts for a user of its own name, who is created if need be, or for --user.",
		Example: "  zhubi key create platform\n  zhubi key create exam-room --user platform --submit-only\n  zhubi key create prometheus --role monitor",
		Args:    cobra.ExactArgs(1),
	}
	command.Flags().StringVar(&request.User, "user", "", "`name` of an existing user whom the key acts for")
	command.Flags().StringSliceVar(&roles, "role", nil, "`role` of a new user: teacher (the default), expert, monitor or admin; may be repeated")
	command.Flags().BoolVar(&request.SubmitOnly, "submit-only", false, "the key can post answers, and never sees a reference or a score")
	return onDatabase(command, true, func(ctx context.Context, svc *service.Service, args []string) error {
		request.Name = args[0]
		for _, role := range roles {
			request.Roles = append(request.Roles, access.Role(role))
		}
		key, err := svc.Accounts.CreateKey(ctx, access.Operator(), request)
		if err == nil {
			_, err = fmt.Fprintln(command.OutOrStdout(), key.Secret)
		}
		return err
	})
}

func newKeyListCommand() *cobra.Command {
	command := &cobra.Command{Use: "list", Short: "List the keys, without their secrets", Example: "  zhubi key list", Args: cobra.NoArgs}
	return onDatabase(command, false, func(ctx context.Context, svc *service.Service, _ []string) error {
		lines := [][]string{{"id", "name", "user", "created", "scope"}}
		for page := (paging.Page{}); ; {
			keys, err := svc.Accounts.Keys(ctx, access.Operator(), page)
			if err != nil {
				return err
			}
			for _, key := range keys.Items {
				scope := "full"
				if key.Revoked {
					scope = "revoked"
				} else if key.SubmitOnly {
					scope = "submit-only"
				}
				lines = append(lines, []string{key.ID, key.Name, key.User, key.CreatedAt.Format(time.DateOnly), scope})
			}
			if page.Cursor = keys.Next; page.Cursor == "" {
				return writeAligned(command.OutOrStdout(), lines)
			}
		}
	})
}

func newKeyRevokeCommand() *cobra.Command {
	command := &cobra.Command{Use: "revoke ID", Short: "Revoke the key that has this id in the list", Example: "  zhubi key revoke 4vsbz6togqned53d", Args: cobra.ExactArgs(1)}
	return onDatabase(command, false, func(ctx context.Context, svc *service.Service, args []string) error {
		return svc.Accounts.RevokeKey(ctx, access.Operator(), args[0])
	})
}
