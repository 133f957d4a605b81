package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/pooldrift/pooldrift/internal/config/settings"
)

// settingFlags gives a command a flag for each of the named settings, or for all. A flag wins over its variable.
func settingFlags(cmd *cobra.Command, only ...string) *settings.Settings {
	given := settings.FromEnvironment()
	for _, s := range given.Each() {
		if only == nil || slices.Contains(only, s.Flag) {
			cmd.Flags().StringVar(s.Value, s.Flag, *s.Value, s.Help+" ($"+s.Variable+")")
		}
	}
	return &given
}

// reviewFlags gives a command the settings of a single audit.
func reviewFlags(cmd *cobra.Command) *settings.Settings {
	given := settingFlags(cmd, "scope", "config", "api-endpoint")
	cmd.Flags().StringArrayVar(&given.Baselines, "baseline", nil, "also compare with this Terraform `state`, a path or gs://BUCKET/OBJECT; may be repeated")
	return given
}

// A choice is a flag that takes one of a few words.
type choice struct {
	word    string
	allowed []string
}

// choiceFlag adds a choice, with completion. The first word is the default.
func choiceFlag(cmd *cobra.Command, name, help string, allowed ...string) *string {
	c := &choice{allowed[0], allowed}
	cmd.Flags().Var(c, name, help+": "+strings.Join(allowed, ", "))
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(allowed, cobra.ShellCompDirectiveNoFileComp)))
	return &c.word
}

func (c *choice) String() string { return c.word }
func (c *choice) Type() string   { return "string" }

func (c *choice) Set(word string) error {
	if !slices.Contains(c.allowed, word) {
		return fmt.Errorf("use one of %s", strings.Join(c.allowed, ", "))
	}
	c.word = word
	return nil
}
