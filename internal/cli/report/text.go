// Package report writes findings for people and for other tools.
package report

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/text"
	"github.com/pooldrift/pooldrift/sinks"
)

var (
	bold  = lipgloss.NewStyle().Bold(true)
	faint = lipgloss.NewStyle().Faint(true)
	good  = bold.Foreground(lipgloss.Green)

	severityStyles = map[audit.Severity]lipgloss.Style{
		audit.Error:   bold.Foreground(lipgloss.Red),
		audit.Warning: bold.Foreground(lipgloss.Yellow),
		audit.Info:    bold.Foreground(lipgloss.Blue),
	}
)

// Terminal returns a writer that keeps colours only if w is a terminal and NO_COLOR is not set.
func Terminal(w io.Writer) io.Writer { return &colorprofile.Writer{Forward: w, Profile: profile(w)} }

func profile(w io.Writer) colorprofile.Profile {
	// The library would obey only a value that reads as true.
	if os.Getenv("NO_COLOR") != "" {
		return colorprofile.NoTTY
	}
	return colorprofile.Detect(w, os.Environ())
}

// Transition returns a transition as styled text.
func Transition(t sinks.Transition) string {
	var changed []string
	if t.Actor != "" {
		changed = []string{fmt.Sprintf("Changed by %s (%s).", t.Actor, text.Method(t.Method))}
	}
	if t.State == sinks.Resolved {
		return block(good.Render(string(t.State))+"  "+subject(t.Finding), changed)
	}
	return bold.Render(string(t.State)) + "  " + finding(t.Finding, changed...)
}

// finding returns a finding as styled text, with any notes between its message and its fix.
func finding(f audit.Finding, notes ...string) string {
	return block(severityStyles[f.Severity].Render(string(f.Severity))+"  "+subject(f), details(f, notes...))
}

func details(f audit.Finding, notes ...string) []string {
	lines := append(sentences(f.Message), notes...)
	// A command has a line of its own, to be copied whole.
	switch prose, command := text.SplitFix(f.Fix); {
	case prose != "" && command != "":
		lines = append(lines, "Fix: "+prose, "  "+command)
	case f.Fix != "":
		lines = append(lines, "Fix: "+f.Fix)
	}
	return lines
}

func subject(f audit.Finding) string {
	return bold.Render(f.Rule) + "  " + text.Line(audit.ShortName(f.Resource))
}

func block(head string, lines []string) string {
	var b strings.Builder
	b.WriteString(head + "\n")
	for _, line := range lines {
		b.WriteString("  " + text.Line(line) + "\n")
	}
	return b.String()
}

var sentenceEnd = regexp.MustCompile(`\. ([A-Z])`)

func sentences(message string) []string {
	return strings.Split(sentenceEnd.ReplaceAllString(text.Line(message), ".\n$1"), "\n")
}

// Heading returns a styled line that introduces what follows.
func Heading(s string) string { return bold.Underline(true).Render(s) + "\n" }

// Aside returns a styled line of little weight.
func Aside(s string) string { return faint.Render(s) + "\n" }

// Good styles a word that says that all is well.
func Good(s string) string { return good.Render(s) }

// Bad styles a word that says that something is broken.
func Bad(s string) string { return severityStyles[audit.Error].Render(s) }

// Faint styles a word of little weight.
func Faint(s string) string { return faint.Render(s) }
