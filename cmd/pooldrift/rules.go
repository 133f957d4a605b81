package main

import (
	"github.com/spf13/cobra"

	"github.com/pooldrift/pooldrift/audit/rules"
	"github.com/pooldrift/pooldrift/internal/cli/report"
)

func rulesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:               "rules",
		Short:             "List the rules, with their severities",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	format := choiceFlag(cmd, "format", "how to print them", report.CatalogueFormats...)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return report.Catalogue(cmd.OutOrStdout(), *format, rules.All())
	}
	return cmd
}
