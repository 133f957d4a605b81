// Package review judges once and stores nothing: files, live state, or files laid over live state.
package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"al.essio.dev/pkg/shellescape"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/input"
)

// A Verdict is the outcome of a review.
type Verdict struct {
	Findings  []audit.Finding
	Inventory *audit.Inventory
	// Projects are those that were read live and audited, sorted.
	Projects []string
	Notes    []string

	// Before holds the findings of live state by id, if files were laid over it. Fixed are those that the files would end.
	Before map[string]audit.Finding
	Fixed  []audit.Finding
}

// Files judges what files hold. If they are complete, what they lack does not exist.
func Files(c *input.Contents, complete bool, rules []*audit.Rule) *Verdict {
	inv := &c.Inventory
	inv.Now = time.Now()
	inv.Complete = complete
	result := audit.Evaluate(inv, rules)
	v := &Verdict{Findings: result.Findings, Inventory: inv, Notes: c.Notes}

	if gaps, read := inv.Read[audit.Source{Kind: audit.Baselines}]; read && len(gaps) == 0 && inv.Declared == nil {
		v.Notes = append(v.Notes, lockedNote)
	}

	var lacking []audit.Gap
	var noted []string
	for _, s := range result.Needs {
		if supplied(inv, s) {
			continue
		}
		if command := exportCommand(s); command != "" {
			lacking = append(lacking, audit.Gap{Source: s, Cause: "no input lists them", Fix: "Add the output of: " + command})
		} else if s.Kind != audit.Consumers && s.Kind != audit.FutureReservations && s.Kind != audit.Clusters && !slices.Contains(noted, string(s.Kind)) {
			noted = append(noted, string(s.Kind))
		}
	}
	if noted != nil {
		v.Notes = append(v.Notes, fmt.Sprintf("The inputs do not list %s, so what depends on them is not judged.", strings.Join(noted, ", ")))
	}
	// These gaps stay out of the inventory: there they would count as failed reads, and hold back verdicts on what the files do have.
	v.Findings = append(v.Findings, lostCoverage(lacking)...)
	v.Findings = slices.DeleteFunc(v.Findings, func(f audit.Finding) bool { return c.Context[f.Project] && f.Rule != audit.Coverage.ID })
	return v
}

// supplied reports whether there is no call to ask the user for the source.
func supplied(inv *audit.Inventory, s audit.Source) bool {
	_, read := inv.Read[s]
	switch {
	case read, s.Project == audit.Unnamed:
		return true
	case s.Kind == audit.Projects:
		return slices.ContainsFunc(inv.Projects, func(p audit.Project) bool { return p.ID == s.Project || p.Number == s.Project })
	}
	return inv.Complete
}

// exportCommand returns the command that lists a source without which files cannot be judged. It is empty for one that only refines a verdict.
func exportCommand(s audit.Source) string {
	cluster := audit.ParseName(s.Name)
	pools := func(platform audit.Platform) []string {
		return []string{"container", string(platform), "node-pools", "list", "--cluster", cluster.Last(), "--location", cmp.Or(cluster.Location, audit.Unnamed), "--project", s.Project}
	}
	var words []string
	switch s.Kind {
	case audit.Reservations:
		words = []string{"compute", "reservations", "list", "--project", s.Project}
	case audit.Projects:
		words = []string{"projects", "describe", s.Project}
	case audit.VMwareNodePools:
		words = pools(audit.VMware)
	case audit.BareMetalNodePools:
		words = pools(audit.BareMetal)
	default:
		return ""
	}
	return "gcloud " + shellescape.QuoteCommand(words) + " --format json"
}

// lostCoverage returns the findings for gaps that no inventory holds.
func lostCoverage(gaps []audit.Gap) []audit.Finding {
	inv := new(audit.Inventory)
	for _, gap := range gaps {
		inv.MarkRead(gap.Source, gap)
	}
	return audit.Evaluate(inv, []*audit.Rule{{Check: func(p *audit.Pass) {
		for _, gap := range gaps {
			p.Need(gap.Source, "")
		}
	}}}).Findings
}
