package reservation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var missing = &audit.Rule{
	ID:       "reservation.missing",
	Severity: audit.Error,
	Doc:      "The reservation that a pool names exists in every one of the pool's zones.",
	Reason: "A bare name means the cluster's own project. A reservation that no VM is using can be deleted, or can delete itself, while a pool still names it. " +
		"It is only a warning if the pool's maximum or fixed size is 0, since such a pool may be waiting for its reservation. " +
		"A pool on " + automaticOnly + " is reported where its project has no reservation that it could consume.",
	Example: "A pool in us-central1-a and us-central1-b names h100, which exists only in us-central1-a.",
	Fix: "The finding looks for the same name in another project or zone, for a similar name, and for a share that has lapsed. " +
		"Failing those it offers to create the reservation, at the pools' minimum, if the machine type can be reserved on demand.",
	Source: consumingDocs,
	Check: func(p *audit.Pass) {
		for c, future := range absent(p) {
			if future == nil {
				reportMissing(p, c.consumer, c.zone, c.missing(p))
			}
		}
		for u := range unserved(p) {
			if u.future == nil {
				reportMissing(p, u.who, u.zone, u.missing(p))
			}
		}
	},
}

func reportMissing(p *audit.Pass, who *consumer, zone string, f audit.Finding) {
	_, most := limits(p, who, zone)
	if most.failed {
		p.Skip(f.Resource, f.Related)
		return
	}
	if most.n == 0 && most.exact() {
		f.Severity = audit.Warning
		if slices.ContainsFunc(f.Remedies[0].Changes, func(c audit.Change) bool { return c.Action == audit.Create }) {
			f.Remedies = advice.Say("Nothing, while the pool is meant to stay empty. Check the name, and have the reservation in place before the pool grows.")
		}
	}
	advice.Report(p, f)
}

func (c *claim) missing(p *audit.Pass) audit.Finding {
	owner := "project " + c.owner
	if c.owner == audit.Unnamed && c.consumer.class != nil {
		owner = "the cluster's project"
	}
	message := fmt.Sprintf("The pool names reservation %s, but %s has none of that name in %s.", c.ref.name, owner, cmp.Or(c.zone, "any zone"))
	m := mendOf(p, c.consumer)
	if l := cmp.Or(m.lookalike, inOtherZones(p, c.consumer, c.owner, c.ref.name)); l != nil {
		message += " " + l.hint
	} else if c.ref.project == "" && c.consumer.pool != nil {
		message += " If another project shares it, the name must be projects/OWNER/reservations/" + c.ref.name + "."
	}
	remedies := remediesFor(p, c.consumer)
	switch {
	case m.lookalike != nil && m.lookalike.advice != "":
		if m.unmatched {
			remedies = advice.Say(m.lookalike.advice)
		}
		remedies = slices.Concat(remedies, asLastResort(creation(p, c)))
	case m.unmatched:
		remedies = creation(p, c)
	}
	return c.finding(values{valuesField, "", c.consumer.Affinity.Values[0]}, message+" "+willFail, remedies)
}

// asLastResort takes the edits out of a creation, so that nobody who pastes the fix buys a reservation that may only be misspelt.
func asLastResort(creation []audit.Remedy) []audit.Remedy {
	if creation[0].Changes == nil {
		return creation
	}
	return []audit.Remedy{{Advice: "Only if the reservation is really missing, create it.", Cost: strings.TrimSuffix(creation[0].Cost, " "+oneAtATime)}}
}

func (u unservedZone) missing(p *audit.Pass) audit.Finding {
	who := u.who
	return reword(who, audit.Finding{
		Resource: who.Resource, Field: typeField, Actual: automaticOnly, Key: u.zone,
		Message: fmt.Sprintf("The pool uses %s, but project %s has no automatic reservation in %s that fits its %s. Unless another project shares one, new nodes there will fail to start.",
			automaticOnly, who.Project, cmp.Or(u.zone, "any of its zones"), describeNodes(who)),
		Remedies: u.remedies(p),
	})
}

func describeNodes(who *consumer) string {
	if who.MachineType == "" {
		return "nodes"
	}
	return who.MachineType + " nodes"
}

func (u unservedZone) remedies(p *audit.Pass) []audit.Remedy {
	who := u.who
	if who.pool == nil {
		return advice.SayAt(who.Resource, "Make the priority fit an automatic reservation, or take it out.")
	}
	match := automaticUseOf(p).byPoolZone[poolZone{who, u.zone}]
	switch refusal := uncreatable(who, false); {
	case who.pool.AutoProvisioned, slices.ContainsFunc(who.Zones, func(zone string) bool { return automaticDelivery(p, who, zone).verdict != differs }):
		return remediesFor(p, who)
	case match.nearest != nil:
		return adoption(p, who, match.nearest)
	case refusal != "":
		return advice.Say("Check that the pool has the shape of the reservation that it is meant for. " + refusal)
	}
	counts := map[string]int64{}
	for _, zone := range who.Zones {
		counts[zone] = automaticUseOf(p).byPoolZone[poolZone{who, zone}].needWithTotals(p)
	}
	return []audit.Remedy{create(who, who.Project, who.Name, counts, nil)}
}
