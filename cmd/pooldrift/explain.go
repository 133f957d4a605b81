package main

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/pooldrift/pooldrift/audit/rules"
	"github.com/pooldrift/pooldrift/internal/cli/report"
	"github.com/pooldrift/pooldrift/internal/text"
)

func explainCommand() *cobra.Command {
	all := rules.All()
	var ids, completions []string
	for _, r := range all {
		ids, completions = append(ids, r.ID), append(completions, cobra.CompletionWithDesc(r.ID, r.Doc))
	}
	return &cobra.Command{
		Use:       "explain RULE",
		Short:     "Show a rule's reason, example, fix and source",
		Example:   "  pooldrift explain reservation.machine-type",
		ValidArgs: completions,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("explain takes one rule id; pooldrift rules lists them")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if i := slices.Index(ids, args[0]); i >= 0 {
				_, err := io.WriteString(report.Terminal(cmd.OutOrStdout()), report.Explanation(all[i]))
				return err
			}
			if nearest, ok := text.Nearest(args[0], ids); ok {
				return fmt.Errorf("there is no rule %q; did you mean %s?", args[0], nearest)
			}
			return fmt.Errorf("there is no rule %q; pooldrift rules lists them", args[0])
		},
	}
}
