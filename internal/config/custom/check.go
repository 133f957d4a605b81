package custom

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/text"
)

// A check applies one definition to an inventory.
type check struct {
	Definition
	kind *kind
	when *condition
}

// A failure is a resource on which the expression ended in an error.
type failure struct {
	resource string
	cause    error
}

func (c *check) run(p *audit.Pass) {
	failures := map[string][]failure{}
	for _, s := range c.kind.subjects(p) {
		project := audit.ParseName(s.resource).Project
		if !p.Inventory.Audits(project) {
			continue
		}
		if s.deleting {
			p.Skip(s.resource, "")
			continue
		}
		switch met, err := c.when.test(s, p.Inventory.Now); {
		case errors.Is(err, errNotKnown):
			p.Skip(s.resource, "")
		case err != nil:
			p.Skip(s.resource, "")
			failures[project] = append(failures[project], failure{s.resource, err})
		case met:
			p.Report(audit.Finding{Resource: s.resource, Message: c.Message, Fix: c.Fix})
		}
	}
	for project, failed := range failures {
		p.Report(c.broken(project, failed))
	}
	// The resource on which the expression fails may be one that could not be read.
	for source, gaps := range p.Inventory.Read {
		if len(gaps) > 0 && c.kind.comesFrom(source.Kind) {
			p.Skip(audit.ProjectName(source.Project), "")
		}
	}
}

// broken describes a project's failures as one finding, since they have one cause: the expression.
func (c *check) broken(project string, failed []failure) audit.Finding {
	first := slices.MinFunc(failed, func(a, b failure) int { return cmp.Compare(a.resource, b.resource) })
	which := c.kind.noun + " " + audit.ShortName(first.resource)
	if len(failed) > 1 {
		which += fmt.Sprintf(" and %d more", len(failed)-1)
	}
	fix := `Correct the rule's "when" in the config file. Test for a key before reading it: "team" in m && m["team"] == "ml".`
	if errors.Is(first.cause, errTooCostly) {
		fix = `Simplify the rule's "when" in the config file: nested loops cost the most.`
	}
	const longestCause = 300
	return audit.Finding{
		Severity: audit.Warning,
		Resource: audit.ProjectName(project),
		Field:    "when",
		Message:  fmt.Sprintf("Custom rule %s could not judge %s: %s.", c.Name, which, text.Clip(text.Line(first.cause.Error()), longestCause)),
		Fix:      fix,
	}
}
