package main

import (
	"github.com/spf13/cobra"

	"github.com/pooldrift/pooldrift/internal/cli/demo"
)

func demoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "demo",
		Short: "Watch the whole pipeline at work on a stand-in cloud, with no account",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return demo.Run(cmd.Context(), cmd.OutOrStdout()) },
	}
}
