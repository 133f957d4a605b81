package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

var severities = []audit.Severity{audit.Error, audit.Warning, audit.Info}

// A summary is a report with its findings sorted by what they ask of the reader. Only open ones can fail a run.
type summary struct {
	*Report
	open, existing, muted, fixed []Finding
}

func summarize(r *Report) summary {
	s := summary{Report: r}
	for _, f := range r.Findings {
		switch {
		case f.Muted:
			s.muted = append(s.muted, f)
		case f.Existing:
			s.existing = append(s.existing, f)
		default:
			s.open = append(s.open, f)
		}
	}
	for _, f := range r.Fixed {
		s.fixed = append(s.fixed, Finding{Finding: f})
	}
	return s
}

// A section holds findings that need no action now, and are shown in a line each.
type section struct {
	title, label string
	findings     []Finding
}

func (s summary) sections() []section {
	return slices.DeleteFunc([]section{
		{"Fixed by this change", "fixed", s.fixed},
		{"Already there", "already there", s.existing},
		{"Muted", "muted", s.muted},
	}, func(a section) bool { return len(a.findings) == 0 })
}

// worst is the highest severity of the open findings, or empty.
func (s summary) worst() audit.Severity {
	if len(s.open) == 0 {
		return ""
	}
	return s.open[0].Severity
}

// Verdict counts the open findings, as in "2 errors and 1 warning".
func (s summary) Verdict() string {
	var adjective string
	if s.Compared {
		adjective = "new "
	}
	var counts []Count
	for _, run := range runs(s.open, func(f Finding) audit.Severity { return f.Severity }) {
		noun := string(run[0].Severity)
		if run[0].Severity == audit.Info {
			noun += " finding"
		}
		counts = append(counts, Count{len(run), adjective + noun})
	}
	if counts == nil && len(s.muted) > 0 && !s.Compared {
		adjective = "unmuted "
	}
	return cmp.Or(enumerate(counts), "No "+adjective+"findings")
}

// Extent says what was checked and skipped, and counts the findings that are not open.
func (s summary) Extent() string {
	extent := "Checked " + cmp.Or(enumerate(s.Checked), "nothing") + "."
	if s.Skipped > 0 {
		extent += fmt.Sprintf(" Skipped %s.", Count{s.Skipped, "unrelated file"})
	}
	var apart []string
	for _, a := range s.sections() {
		apart = append(apart, fmt.Sprintf("%d %s", len(a.findings), a.label))
	}
	if apart != nil {
		extent += " Other findings: " + strings.Join(apart, ", ") + "."
	}
	return extent
}

func (c Count) String() string {
	switch {
	case c.N == 1:
		return "1 " + c.Noun
	case strings.HasSuffix(c.Noun, "s"):
		return fmt.Sprintf("%d %ses", c.N, c.Noun)
	}
	return fmt.Sprintf("%d %ss", c.N, c.Noun)
}

func enumerate(counts []Count) string {
	var b strings.Builder
	for i, c := range counts {
		if i > 0 && i == len(counts)-1 {
			b.WriteString(" and ")
		} else if i > 0 {
			b.WriteString(", ")
		}
		b.WriteString(c.String())
	}
	return b.String()
}

// runs gathers the findings that share a key. Groups are in the order of their first findings, so the most urgent leads.
func runs[K comparable](findings []Finding, key func(Finding) K) (groups [][]Finding) {
	index := map[K]int{}
	for _, f := range findings {
		i, ok := index[key(f)]
		if !ok {
			i, groups = len(groups), append(groups, nil)
			index[key(f)] = i
		}
		groups[i] = append(groups[i], f)
	}
	return groups
}

// A kind is what heads a finding.
type kind struct {
	severity audit.Severity
	rule     string
}

func (f Finding) kind() kind { return kind{f.Severity, f.Rule} }

// Subject is the short name of the finding's resource.
func (f Finding) Subject() string { return audit.ShortName(f.Resource) }

// Place is the file and line as editors spell them, or empty.
func (f Finding) Place() string {
	if f.File == "" || f.Line == 0 {
		return f.File
	}
	return fmt.Sprintf("%s:%d", f.File, f.Line)
}

// lines are what stands under a finding's head.
func (f Finding) lines() []string {
	if f.File == "" {
		return details(f.Finding)
	}
	return details(f.Finding, "In "+f.Place())
}
