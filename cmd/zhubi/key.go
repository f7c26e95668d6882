package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"zhubi/internal/lists"
	"zhubi/internal/service"
	"zhubi/internal/service/access"
	"zhubi/internal/service/accounts"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/schools"
	"zhubi/internal/store"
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
	var school schoolFlag
	var roles []string
	var expires string
	command := &cobra.Command{
		Use:     "create NAME",
		Short:   "Create a key and print it, once",
		Long:    "Create a key and print it, once. It acts for a user of its own name, who is created if need be, or for --user.",
		Example: "  zhubi key create platform\n  zhubi key create exam-room --user platform --submit-only --expires 7d\n  zhubi key create prometheus --role monitor",
		Args:    cobra.ExactArgs(1),
	}
	school.register(command)
	command.Flags().StringVar(&request.User, "user", "", "`name` of an existing user whom the key acts for")
	command.Flags().StringSliceVar(&roles, "role", nil, "`role` of a new user: teacher (the default), expert, monitor, admin or operator; may be repeated")
	command.Flags().BoolVar(&request.SecondMarker, "second-marker", false, "the key may have /grade send answers to the school's language model")
	command.Flags().BoolVar(&request.SubmitOnly, "submit-only", false, "the key can post answers, and never sees a reference or a score")
	command.Flags().StringVar(&expires, "expires", "", "`when` the key stops working: after a last day such as 2030-07-31, or a time such as 90d or 12h (default: never)")
	return onDatabase(command, true, func(ctx context.Context, svc *service.Service, args []string) (err error) {
		request.Name, request.Roles = args[0], lists.Map(roles, func(role string) access.Role { return access.Role(role) })
		if request.ExpiresAt, err = parseExpiry(expires, time.Now()); err != nil {
			return err
		}
		inside, err := school.enter(ctx, svc)
		// Operators belong to no school, and neither does whoever watches a server that has several.
		if school.code == "" && slices.Contains(request.Roles, access.ServerOperator) || errors.Is(err, errWhichSchool) && slices.Equal(request.Roles, []access.Role{access.Monitor}) {
			inside, err = svc.Schools.Enter(ctx, access.Operator(), store.Operators)
		}
		if err != nil {
			return err
		}
		key, err := svc.Accounts.CreateKey(ctx, inside, request)
		if err == nil {
			_, err = fmt.Fprintln(command.OutOrStdout(), key.Secret)
		}
		return err
	})
}

// parseExpiry returns the zero time for no text.
func parseExpiry(text string, now time.Time) (time.Time, error) {
	if day, err := time.ParseInLocation(time.DateOnly, text, time.Local); err == nil {
		return accounts.EndOf(day), nil
	}
	if number, inDays := strings.CutSuffix(text, "d"); inDays {
		if days, err := strconv.ParseUint(number, 10, 16); err == nil {
			return now.AddDate(0, 0, int(days)), nil
		}
	}
	if lifetime, err := time.ParseDuration(text); err == nil {
		return now.Add(lifetime), nil
	}
	if moment, err := time.Parse(time.RFC3339, text); err == nil || text == "" {
		return moment, nil
	}
	return time.Time{}, fmt.Errorf("--expires takes a day such as 2030-07-31, or a time such as 90d or 12h, not %q", text)
}

// heldKey is a key with the administrator of its school.
type heldKey struct {
	accounts.Key
	admin access.Actor
}

// allKeys lists one school's keys, or else every school's and the operators'.
func allKeys(ctx context.Context, svc *service.Service, code string) (held []heldKey, _ error) {
	codes := []string{code}
	if code == "" {
		all, err := allSchools(ctx, svc)
		if err != nil {
			return nil, err
		}
		codes = append(lists.Map(all, func(s schools.School) string { return s.Code }), store.Operators)
	}
	for _, code := range codes {
		admin, err := svc.Schools.Enter(ctx, access.Operator(), code)
		if err != nil {
			return nil, err
		}
		keys, err := paging.All(func(page paging.Page) (paging.List[accounts.Key], error) { return svc.Accounts.Keys(ctx, admin, page) })
		if err != nil {
			return nil, err
		}
		for _, key := range keys {
			held = append(held, heldKey{key, admin})
		}
	}
	return held, nil
}

func (k heldKey) scope() string {
	switch {
	case k.Revoked:
		return "revoked"
	case k.Expired(time.Now()):
		return "expired"
	case k.SubmitOnly:
		return "submit-only"
	case k.SecondMarker:
		return "full+second-marker"
	}
	return "full"
}

func newKeyListCommand() *cobra.Command {
	var school schoolFlag
	command := &cobra.Command{Use: "list", Short: "List the keys, without their secrets", Example: "  zhubi key list", Args: cobra.NoArgs}
	school.register(command)
	return onDatabase(command, false, func(ctx context.Context, svc *service.Service, _ []string) error {
		keys, err := allKeys(ctx, svc, school.code)
		if err != nil {
			return err
		}
		lines := [][]string{{"id", "name", "user", "created", "scope", "expires", "school"}}
		for _, key := range keys {
			expires := "never"
			if !key.ExpiresAt.IsZero() {
				expires = key.ExpiresAt.Local().Format(time.DateOnly)
			}
			lines = append(lines, []string{key.ID, key.Name, key.User, key.CreatedAt.Format(time.DateOnly), key.scope(), expires, key.admin.School.Code})
		}
		// Each of the last two columns is left out where it would say the same of every key.
		if !slices.ContainsFunc(keys, func(key heldKey) bool { return key.admin.User.SchoolID != store.FirstSchool }) {
			lines = withoutColumn(lines, "school")
		}
		if !slices.ContainsFunc(keys, func(key heldKey) bool { return !key.ExpiresAt.IsZero() }) {
			lines = withoutColumn(lines, "expires")
		}
		return writeAligned(command.OutOrStdout(), lines)
	})
}

func withoutColumn(lines [][]string, header string) [][]string {
	at := slices.Index(lines[0], header)
	return lists.Map(lines, func(cells []string) []string { return slices.Delete(cells, at, at+1) })
}

func newKeyRevokeCommand() *cobra.Command {
	command := &cobra.Command{Use: "revoke ID", Short: "Revoke the key that has this id in the list", Example: "  zhubi key revoke 4vsbz6togqned53d", Args: cobra.ExactArgs(1)}
	return onDatabase(command, false, func(ctx context.Context, svc *service.Service, args []string) error {
		keys, err := allKeys(ctx, svc, "")
		if err != nil {
			return err
		}
		admin := access.Operator()
		if i := slices.IndexFunc(keys, func(key heldKey) bool { return key.ID == args[0] }); i >= 0 {
			admin = keys[i].admin
		}
		return svc.Accounts.RevokeKey(ctx, admin, args[0])
	})
}
