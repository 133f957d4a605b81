package reservation

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pooldrift/pooldrift/audit"
)

var nearMiss = &audit.Rule{
	ID:       "reservation.near-miss",
	Severity: audit.Warning,
	Doc:      "A pool does not pay for on-demand nodes beside an unused reservation that it almost fits.",
	Reason: "A pool that names no reservation silently runs on demand when none fits, and the reservation is billed all the same. " +
		"This is reported only if the pool surely has such nodes, nothing that it fits has room, and one thing keeps it from a wholly unused reservation of its project, zone and machine type: " +
		"a single property, NO_RESERVATION, or that the reservation must be named and no pool names it.",
	Example: "An n2-standard-8 pool has no local SSD, and the automatic n2-standard-8 reservation beside it holds one.",
	Fix:     "Make the pool fit the reservation, or delete the reservation.",
	Source:  matchingDocs,
	Check: func(p *audit.Pass) {
		for who := range pools(p) {
			if who.pool.AutoProvisioned || who.Affinity.Type == automaticOnly || len(who.Affinity.Values) > 0 {
				continue
			}
			for _, zone := range who.Zones {
				if found, namesNone := automaticUseOf(p).byPoolZone[poolZone{who, zone}]; namesNone {
					judgeMatch(p, who, zone, found)
				}
			}
		}
	},
}

func judgeMatch(p *audit.Pass, who *consumer, zone string, found automaticMatch) {
	if p.Inventory.Failed(audit.Source{Kind: audit.Reservations, Project: who.Project}, zone) ||
		found.unsure || who.Unknown.Has(audit.PropertyProvisioning) {
		p.Skip(who.Resource, "")
		return
	}
	r := found.nearest
	// The nodes of a total minimum may all be in a reservation in another zone.
	if r == nil || found.hasRoom || spread(who) && slices.ContainsFunc(who.Zones, func(z string) bool { return automaticUseOf(p).byPoolZone[poolZone{who, z}].hasRoom }) {
		return
	}
	if least, _ := limits(p, who, zone); !least.exact() || r.Specific && !poolsKnown(p, r) {
		p.Skip(who.Resource, r.Resource)
		return
	} else if least.n == 0 {
		return
	}
	name, affinity := fmt.Sprintf("reservation %s in %s", r.Name, r.Zone), cmp.Or(who.Affinity.Type, automatic)
	d := found.miss
	if d == nil {
		want, fix := automatic, recreatePool("--reservation-affinity", "any")
		if r.Specific || r.TPU != nil {
			want, fix = specific, recreateNaming(r.Name)
		}
		d = &difference{values{typeField, want, affinity}, "uses", "serves only", func(*audit.Pool) string { return fix }}
	}
	p.Report(audit.Finding{
		Resource: who.Resource, Related: r.Resource, Field: d.field, Expected: d.expected, Actual: d.actual,
		Message: d.describe(name) + " The pool's nodes are billed on demand while the reservation is billed unused.",
		Fix:     d.fix(who.pool),
	})
}
