package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"zhubi/internal/service"
	"zhubi/internal/service/access"
	"zhubi/internal/service/paging"
	"zhubi/internal/service/schools"
	"zhubi/internal/store"
)

func newSchoolCommand() *cobra.Command {
	command := &cobra.Command{Use: "school", Short: "Keep several schools on one server", Args: cobra.NoArgs}
	command.RunE = func(command *cobra.Command, _ []string) error { return command.Help() }
	command.AddCommand(newSchoolCreateCommand(), newSchoolListCommand(), newSchoolInviteCommand(), newSchoolChangeCommand(), newSchoolDeleteCommand())
	return command
}

func allSchools(ctx context.Context, svc *service.Service) ([]schools.School, error) {
	return paging.All(func(page paging.Page) (paging.List[schools.School], error) {
		return svc.Schools.List(ctx, access.Operator(), page)
	})
}

// schoolFlag names the school that a command acts in.
type schoolFlag struct{ code string }

func (f *schoolFlag) register(command *cobra.Command) {
	command.Flags().StringVar(&f.code, "school", "", "the school's `code`, on a server with several")
}

var errWhichSchool = errors.New("the server has several schools: give --school, with a code from `zhubi school list`")

// enter never guesses among several schools.
func (f *schoolFlag) enter(ctx context.Context, svc *service.Service) (access.Actor, error) {
	if f.code != "" {
		return svc.Schools.Enter(ctx, access.Operator(), f.code)
	}
	all, err := allSchools(ctx, svc)
	if len(all) > 1 {
		err = errWhichSchool
	}
	return access.Operator(), err
}

// withInvitation gives a command --url, and returns what prints an invitation to a school.
func withInvitation(command *cobra.Command) func(ctx context.Context, svc *service.Service, code string) error {
	url := command.Flags().String("url", "", "the `URL` that users reach the server at; ZHUBI_URL sets the default")
	return func(ctx context.Context, svc *service.Service, code string) error {
		inside, err := svc.Schools.Enter(ctx, access.Operator(), code)
		if err != nil {
			return err
		}
		invitation, err := svc.Accounts.Invite(ctx, inside)
		if err != nil {
			return err
		}
		command.PrintErrf("Whoever opens this link by %s creates their own account, once:\n", invitation.ExpiresAt.Local().Format(time.DateOnly))
		base := strings.TrimSuffix(cmp.Or(*url, os.Getenv("ZHUBI_URL"), "http://"+defaultAddress), "/")
		_, err = fmt.Fprintf(command.OutOrStdout(), "%s/setup?token=%s\n", base, invitation.Token)
		return err
	}
}

func newSchoolCreateCommand() *cobra.Command {
	var request schools.NewSchool
	command := &cobra.Command{
		Use:     "create CODE",
		Short:   "Create a school, and print a link for its first administrator",
		Long:    "Create a school, and print a link for its first administrator. Its members give the code when they sign in.",
		Example: "  zhubi school create yizhong --name 示例第一中学 --url https://zhubi.example.edu",
		Args:    cobra.ExactArgs(1),
	}
	command.Flags().StringVar(&request.Name, "name", "", "the school's full `name`")
	invite := withInvitation(command)
	return onDatabase(command, true, func(ctx context.Context, svc *service.Service, args []string) error {
		request.Code = args[0]
		school, err := svc.Schools.Create(ctx, access.Operator(), request)
		if err != nil {
			return err
		}
		if all, _ := allSchools(ctx, svc); len(all) == 2 {
			command.PrintErrln("The server now has two schools, so only its operator manages the meaning model and reads /metrics.\n" +
				"Make a new key for metrics with `zhubi key create NAME --role monitor`.")
		}
		return invite(ctx, svc, school.Code)
	})
}

func newSchoolInviteCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "invite CODE",
		Short:   "Print a link that makes someone a school's administrator",
		Long:    "Print a link that makes someone a school's administrator. With the code \"" + store.Operators + "\", it makes them an operator of the server.",
		Example: "  zhubi school invite yizhong\n  zhubi school invite operator",
		Args:    cobra.ExactArgs(1),
	}
	invite := withInvitation(command)
	return onDatabase(command, false, func(ctx context.Context, svc *service.Service, args []string) error { return invite(ctx, svc, args[0]) })
}

func newSchoolListCommand() *cobra.Command {
	command := &cobra.Command{Use: "list", Short: "List the schools", Example: "  zhubi school list", Args: cobra.NoArgs}
	return onDatabase(command, false, func(ctx context.Context, svc *service.Service, _ []string) error {
		all, err := allSchools(ctx, svc)
		if err != nil {
			return err
		}
		lines := [][]string{{"code", "name", "users", "exams", "state"}}
		for _, school := range all {
			state := "enabled"
			if school.Disabled {
				state = "disabled"
			}
			lines = append(lines, []string{school.Code, school.Name, strconv.Itoa(school.Users), strconv.Itoa(school.Exams), state})
		}
		return writeAligned(command.OutOrStdout(), lines)
	})
}

func newSchoolChangeCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "change CODE",
		Short:   "Rename, disable or enable a school",
		Example: "  zhubi school change default --code erzhong --name 示例第二中学\n  zhubi school change yizhong --disable",
		Args:    cobra.ExactArgs(1),
	}
	flags := command.Flags()
	code, name := flags.String("code", "", "a new `code`"), flags.String("name", "", "a new `name`")
	disable, enable := flags.Bool("disable", false, "stop its keys, sessions and links, and keep its data"), flags.Bool("enable", false, "undo --disable")
	command.MarkFlagsOneRequired("code", "name", "disable", "enable")
	command.MarkFlagsMutuallyExclusive("disable", "enable")
	return onDatabase(command, false, func(ctx context.Context, svc *service.Service, args []string) error {
		var change schools.SchoolChange
		if flags.Changed("code") {
			change.Code = code
		}
		if flags.Changed("name") {
			change.Name = name
		}
		if *disable || *enable {
			change.Disabled = disable
		}
		_, err := svc.Schools.Update(ctx, access.Operator(), args[0], change)
		return err
	})
}

func newSchoolDeleteCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "delete CODE",
		Short:   "Delete a disabled school, with all its users and exams, for good",
		Example: "  zhubi school change yizhong --disable\n  zhubi school delete yizhong",
		Args:    cobra.ExactArgs(1),
	}
	return onDatabase(command, false, func(ctx context.Context, svc *service.Service, args []string) error {
		return svc.Schools.Delete(ctx, access.Operator(), args[0])
	})
}
