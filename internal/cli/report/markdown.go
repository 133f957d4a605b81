package report

import (
	"fmt"
	"html"
	"io"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/text"
)

// GitHub refuses a comment of more than 65,536 characters. These limits, in bytes, leave room for a
// workflow's own words, and no section can crowd out another.
const (
	openLimit    = 44_000
	sectionLimit = 4_000
	itemLimit    = 3_000
	lineLimit    = 1_000
)

var severityMarks = map[audit.Severity]string{audit.Error: "🔴", audit.Warning: "🟠", audit.Info: "🔵", "": "🟢"}

// writeMarkdown writes a comment for a pull request. Users' text stands only in code, since a
// backslash stops neither a mention nor a link on GitHub.
func writeMarkdown(w io.Writer, r *Report) {
	s := summarize(r)
	fmt.Fprintf(w, "### %s pooldrift: %s\n\n", severityMarks[s.worst()], s.Verdict())

	open := folds{room: openLimit}
	for _, findings := range runs(s.open, Finding.kind) {
		first := findings[0]
		title := fmt.Sprintf("%s %s <code>%s</code>", severityMarks[first.Severity], first.Severity, html.EscapeString(clipLine(first.Rule)))
		const fewEnoughToUnfold = 10
		unfolded := first.Severity == s.worst() && len(findings) <= fewEnoughToUnfold
		open.write(w, title, unfolded, len(findings), func(i int) []string {
			return append([]string{findings[i].Subject()}, findings[i].lines()...)
		})
	}
	open.close(w, "finding")

	for _, a := range s.sections() {
		section := folds{room: sectionLimit}
		section.write(w, a.title, false, len(a.findings), func(i int) []string {
			f := a.findings[i]
			return []string{fmt.Sprintf("%s  %s  %s", f.Severity, f.Rule, f.Subject())}
		})
		section.close(w, "finding")
	}
	notes := folds{room: sectionLimit}
	notes.write(w, "Notes", false, len(r.Notes), func(i int) []string { return r.Notes[i : i+1] })
	notes.close(w, "note")

	fmt.Fprintln(w, s.Extent())
}

// folds writes collapsible lists until its room is used up, and counts the items left out.
type folds struct{ room, omitted int }

func (f *folds) write(w io.Writer, title string, unfolded bool, n int, item func(int) []string) {
	tag := "<details>"
	if unfolded {
		tag = "<details open>"
	}
	head, foot := fmt.Sprintf("%s<summary>%s (%d)</summary>\n\n```text\n", tag, title, n), "```\n\n</details>\n\n"
	f.room -= len(head) + len(foot)
	var body strings.Builder
	var shown int
	for ; shown < n; shown++ {
		// Neither after a bullet nor indented by four can backticks close the fence.
		lines := mapped(item(shown), clipLine)
		entry := text.Clip("• "+strings.Join(lines, "\n    "), itemLimit) + "\n"
		if f.room -= len(entry); f.room < 0 {
			break
		}
		body.WriteString(entry)
	}
	f.omitted += n - shown
	if shown > 0 {
		fmt.Fprint(w, head, body.String(), foot)
	}
}

func (f *folds) close(w io.Writer, noun string) {
	if f.omitted > 0 {
		fmt.Fprintf(w, "%s did not fit here. `--format html` shows everything.\n\n", Count{f.omitted, "more " + noun})
	}
}

func clipLine(s string) string { return text.Clip(text.Line(s), lineLimit) }

func mapped(lines []string, change func(string) string) []string {
	changed := make([]string, len(lines))
	for i, line := range lines {
		changed[i] = change(line)
	}
	return changed
}
