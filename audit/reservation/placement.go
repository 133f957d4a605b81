package reservation

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

var placement = &audit.Rule{
	ID:       "reservation.placement",
	Severity: audit.Error,
	Doc:      "A pool names the placement policy that its reservation has.",
	Reason: "A policy on the pool alone is not reported, since dense GPU pools are built that way. " +
		"A pool that asks for compact placement over several zones is a warning: GKE places nodes compactly in one zone only.",
	Example: "The reservation has the compact policy tight, and the pool names no policy.",
	Fix:     "Recreate the pool with the reservation's policy.",
	Source:  overviewDocs,
	Check: func(p *audit.Pass) {
		policy.check(p)
		for who := range pools(p) {
			if who.Unknown.Has(audit.PropertyPlacement) || who.pool.Compact && len(who.Zones) == 0 {
				p.Skip(who.Resource, "")
			} else if who.pool.Compact && len(who.Zones) > 1 {
				zones := strings.Join(who.Zones, ", ")
				p.Report(audit.Finding{
					Severity: audit.Warning, Resource: who.Resource, Field: "locations", Expected: "one zone", Actual: zones,
					Message: fmt.Sprintf("The pool asks for compact placement, which takes one zone, but it runs in %s. New nodes may fail to start.", zones),
					Fix:     updatePool(who.pool, "--node-locations", who.Zones[0]),
				})
			}
		}
	},
}

var policy = property{audit.PropertyPlacement, func(_ *audit.Pass, who *consumer, r *audit.Reservation) (difference, verdict) {
	if r.PlacementPolicy == "" || r.PlacementPolicy == who.PlacementPolicy {
		return same()
	}
	v := values{"placementPolicy.policyName", r.PlacementPolicy, cmp.Or(who.PlacementPolicy, "none")}
	return difference{v, "names placement policy", "has", func(*audit.Pool) string { return recreatePool("--placement-policy", r.PlacementPolicy) }}, differs
}}
