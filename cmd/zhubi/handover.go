package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"zhubi/internal/service"
	"zhubi/internal/service/exams"
)

func newHandoverCommand() *cobra.Command {
	var school schoolFlag
	var handover exams.Handover
	command := &cobra.Command{
		Use:     "handover FROM TO",
		Short:   "Hand one user's exams to another teacher",
		Example: "  zhubi handover 王老师 李老师\n  zhubi handover platform 李老师 --exam 4vsbz6togqned53d --keep edit",
		Args:    cobra.ExactArgs(2),
	}
	school.register(command)
	listed := command.Flags().StringSlice("exam", nil, "`id` of an exam; may be repeated (default: all that FROM owns, with their courses)")
	command.Flags().StringVar((*string)(&handover.Keep), "keep", "", "the `access` that FROM keeps: submit, view or edit (default: none)")
	return onDatabase(command, false, func(ctx context.Context, svc *service.Service, args []string) error {
		inside, err := school.enter(ctx, svc)
		if err != nil {
			return err
		}
		handover.To = args[1]
		handed, err := svc.Exams.HandOverFor(ctx, inside, args[0], *listed, handover)
		if err == nil {
			_, err = fmt.Fprintf(command.OutOrStdout(), "Exams handed to %s: %d\n", printable(handed.Owner), len(handed.Exams))
		}
		return err
	})
}
