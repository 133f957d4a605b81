package main

import (
	"os"
	"slices"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/cli/report"
)

const statuses = `Exit status: 0 clean; 1 an unmuted finding reaches --fail-on; 2 a flag or an input is wrong;
3 nothing reaches --fail-on, but coverage was lost.`

// outputFlags gives a command --format and --fail-on, and returns the function that obeys them.
func outputFlags(cmd *cobra.Command) func(*report.Report) error {
	format := choiceFlag(cmd, "format", "how to print the findings", report.Formats...)
	failOn := choiceFlag(cmd, "fail-on", "the lowest severity that gives exit status 1", "error", "warning", "info", "never")
	return func(r *report.Report) error {
		r.Version = release()
		if err := report.Write(cmd.OutOrStdout(), *format, r); err != nil {
			return err
		}
		least := audit.Severity(*failOn).Rank()
		switch {
		case least > 0 && slices.ContainsFunc(r.Findings, func(f report.Finding) bool { return !f.Muted && !f.Existing && f.Severity.Rank() >= least }):
			return errFound
		case slices.ContainsFunc(r.Findings, func(f report.Finding) bool { return !f.Muted && f.Rule == audit.Coverage.ID }):
			return errUnjudged
		}
		return nil
	}
}

// progressBar draws on standard error, if that is a terminal, until stop is called.
func progressBar() (advance func(done, total int), stop func()) {
	if !term.IsTerminal(os.Stderr.Fd()) {
		return nil, func() {}
	}
	screen := mpb.New(mpb.WithOutput(os.Stderr), mpb.WithWidth(40))
	bar := screen.AddBar(0, mpb.PrependDecorators(decor.Name("Scanning ")), mpb.AppendDecorators(decor.Percentage()))
	advance = func(done, total int) {
		bar.SetTotal(int64(total), false)
		bar.SetCurrent(int64(done))
	}
	return advance, func() {
		bar.Abort(true)
		screen.Wait()
	}
}
