// Package ocean holds the rules for Spot Ocean AKS virtual node groups.
package ocean

import (
	"fmt"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

const (
	apiDocs      = "https://docs.spot.io/api/#tag/Ocean-AKS"
	providerDocs = "https://github.com/spotinst/terraform-provider-spotinst/blob/main/docs/resources/ocean_aks_np_virtual_node_group.md"
	faq          = "https://docs.spot.io/faqs/faqs-ocean"

	// The sections that most fields are in.
	nodes   = "nodePoolProperties."
	filters = "vmSizes.filters."

	refused = "Spot will refuse to create or update it."
)

// Rules returns the package's rules, in the order of the manual.
func Rules() []*audit.Rule {
	return []*audit.Rule{bounds, enum, osRule, filtersRule, roll, labels, shutdownHours, spotFallback, version, publicIP}
}

// A fault is a finding, less what the group gives.
type fault struct {
	severity                     audit.Severity
	field, key, expected, actual string
	// says completes "Virtual node group NAME ...", and then is a sentence on what follows from it.
	says, then string
	// edits resolve it, and so would instead. fix comes first, or stands in for them where no edit can say it: an order, without a full stop.
	edits, instead []audit.Edit
	fix            string
}

// eachGroup makes a rule's check from that of one group. What is known of a group is judged even if
// some of the paths that the rule reads are not, but then none of its findings resolves.
func eachGroup(check func(g *audit.OceanGroup, report func(fault)), reads ...string) func(*audit.Pass) {
	return func(p *audit.Pass) {
		for _, g := range p.Inventory.OceanGroups {
			if !g.Knows(reads...) {
				p.Skip(g.Resource, "")
			}
			check(g, func(f fault) { advice.Report(p, f.finding(g)) })
		}
	}
}

func (f fault) finding(g *audit.OceanGroup) audit.Finding {
	ocean, name := audit.SplitOceanName(g.Resource)
	remedies := advice.Update(g.Resource, f.edits...)
	if f.fix != "" {
		remedies[0].Advice = f.fix + "."
	}
	if f.instead != nil {
		remedies = append(remedies, audit.Remedy{Advice: "Or change the other value.", Changes: advice.Update(g.Resource, f.instead...)[0].Changes})
	}
	if g.Inherits(f.field) {
		remedies = append(remedies, advice.Say(fmt.Sprintf("The group inherits this from the virtualNodeGroupTemplate of Ocean cluster %s.", ocean))...)
	}
	return audit.Finding{
		Severity: f.severity, Project: g.Project, Resource: g.Resource,
		Field: f.field, Key: f.key, Expected: f.expected, Actual: f.actual,
		Message: fmt.Sprintf("Virtual node group %s %s. %s", name, f.says, f.then), Remedies: remedies,
	}
}

func set(field string, value audit.Value) []audit.Edit { return []audit.Edit{advice.Set(field, value)} }

func replace(field, entry string, value audit.Value) []audit.Edit {
	return []audit.Edit{advice.Replace(field, entry, value)}
}

// isLive reports whether Spot reported the group. Only the config gives a group a project.
func isLive(g *audit.OceanGroup) bool {
	return g.ID != "" && g.Project != audit.Unnamed && g.Project != ""
}

// leaf returns a field's own name.
func leaf(field string) string { return field[strings.LastIndexByte(field, '.')+1:] }
