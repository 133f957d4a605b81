// Package review judges once and stores nothing: files, live state, or files laid over live state.
package review

import (
	"slices"
	"strings"
	"time"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/input/judge"
)

// A Verdict is the outcome of a review.
type Verdict struct {
	Findings  []audit.Finding
	Inventory *audit.Inventory
	// Projects are those that were read live and audited, sorted.
	Projects []string
	Notes    []string
	// baseline is what Terraform states hold of the judged projects, or nil.
	baseline *audit.Inventory

	// Before holds the findings of live state by id, if files were laid over it. Fixed are those that the files would end.
	Before map[string]audit.Finding
	Fixed  []audit.Finding
}

// Files judges what files hold. If they are complete, what they lack does not exist.
func Files(c *input.Contents, complete bool, rules []*audit.Rule) *Verdict {
	inv := &c.Inventory
	inv.Now, inv.Complete = time.Now(), complete
	v := &Verdict{Inventory: inv, Notes: c.Notes, baseline: inv.Declared}
	if gaps, read := inv.Read[audit.Source{Kind: audit.Baselines}]; read && len(gaps) == 0 && inv.Declared == nil {
		v.Notes = append(v.Notes, lockedNote)
	}
	findings, notes := judge.Files(c, rules)
	// A resource that the files mean to change is bound to differ from its baseline.
	findings = slices.DeleteFunc(findings, func(f audit.Finding) bool { return isDrift(f.Rule) && c.Changes(f.Resource) })
	v.Findings, v.Notes = findings, append(v.Notes, notes...)
	return v
}

// isDrift reports whether a rule compares resources with a baseline.
func isDrift(rule string) bool { return strings.HasPrefix(rule, "declared.") }
