package report

import (
	"cmp"
	"fmt"
	"io"

	"github.com/pooldrift/pooldrift/internal/text"
)

// writeText lists the open findings by project, then the others in a line each, and closes with the summary.
func writeText(w io.Writer, r *Report) {
	s := summarize(r)
	// Styling is slow, and there are few kinds.
	heads := map[kind]string{}
	head := func(f Finding) string {
		if heads[f.kind()] == "" {
			heads[f.kind()] = severityStyles[f.Severity].Render(string(f.Severity)) + "  " + bold.Render(text.Line(f.Rule))
		}
		return heads[f.kind()] + "  " + text.Line(f.Subject())
	}

	projects := runs(s.open, func(f Finding) string { return f.Project })
	for _, findings := range projects {
		if len(projects) > 1 {
			fmt.Fprintln(w, Heading("Project "+text.Line(cmp.Or(findings[0].Project, "-"))))
		}
		for _, f := range findings {
			fmt.Fprintln(w, block(head(f), f.lines()))
		}
	}
	for _, a := range s.sections() {
		fmt.Fprint(w, Heading(a.title))
		for _, f := range a.findings {
			fmt.Fprintln(w, "  "+head(f))
		}
		fmt.Fprintln(w)
	}
	if len(r.Notes) > 0 {
		fmt.Fprintln(w, block(bold.Underline(true).Render("Notes"), r.Notes))
	}
	style, found := severityStyles[s.worst()]
	if !found {
		style = good
	}
	fmt.Fprintln(w, style.Render(s.Verdict()+"."), text.Line(s.Extent()))
}
