package reservation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var placement = &audit.Rule{
	ID:       "reservation.placement",
	Severity: audit.Error,
	Doc:      "A pool names the placement policy that its reservation has.",
	Reason: "A policy on the pool alone is not reported, since dense GPU pools are built that way. " +
		"A pool that asks for compact placement over several zones is a warning: GKE places nodes compactly in one zone only. " +
		"TPU7x refuses compact placement unless the pool names a workload policy too.",
	Example: "The reservation has the compact policy tight, and the pool names no policy.",
	Fix:     "Recreate the pool with the reservation's policy.",
	Source:  overviewDocs,
	Check: func(p *audit.Pass) {
		policy.check(p)
		for who := range pools(p) {
			if who.Unknown.Has(audit.PropertyPlacement) || who.pool.Compact && (len(who.Zones) == 0 || who.Unknown.Has(audit.PropertyMachineType)) {
				p.Skip(who.Resource, "")
			}
			if who.Unknown.Has(audit.PropertyPlacement) || !who.pool.Compact {
				continue
			}
			if zones := strings.Join(who.Zones, ", "); len(who.Zones) > 1 {
				advice.Report(p, audit.Finding{
					Severity: audit.Warning, Resource: who.Resource, Field: "locations", Expected: "one zone", Actual: zones, Remedies: remediesFor(p, who),
					Message: fmt.Sprintf("The pool asks for compact placement, which takes one zone, but it runs in %s. New nodes may fail to start.", zones),
				})
			}
			// Where its reservation has a policy, the finding on that tells of it.
			if lacksWorkloadPolicy(who) && !slices.ContainsFunc(who.claims, func(c *claim) bool { return c.reservation != nil && c.reservation.PlacementPolicy != "" }) {
				advice.Report(p, audit.Finding{
					Resource: who.Resource, Field: policyField, Expected: "a workload policy", Actual: "none", Remedies: remediesFor(p, who),
					Message: fmt.Sprintf("The pool asks for compact placement of %s machines, which take a workload policy instead. New nodes will fail to start.", who.MachineType),
				})
			}
		}
	},
}

const policyField = "placementPolicy.policyName"

func lacksWorkloadPolicy(who *consumer) bool {
	return takesWorkloadPolicy(who.MachineType) && who.PlacementPolicy == ""
}

// place gives a draft that asks for compact placement, or is given a policy, what that takes.
func (d *draft) place() {
	if d.pool == nil || !d.pool.Compact && !d.edited(policyField) || d.Unknown.Has(audit.PropertyPlacement) || d.edited(compactField) {
		return
	}
	if len(d.Zones) > 1 {
		d.keepTo(d.Zones[:1])
	}
	if lacksWorkloadPolicy(&d.consumer) {
		d.set(policyField, advice.Choose("a workload policy that holds the slice's topology"))
	}
}

const compactField = "placementPolicy.type"

var policy = property{audit.PropertyPlacement, func(_ *audit.Pass, who *consumer, r *audit.Reservation) (difference, verdict) {
	if r.PlacementPolicy == "" || r.PlacementPolicy == who.PlacementPolicy {
		return same()
	}
	return difference{values{policyField, r.PlacementPolicy, cmp.Or(who.PlacementPolicy, "none")}, "names", "has placement policy"}, differs
}, func(d *draft, r *audit.Reservation) {
	d.PlacementPolicy = r.PlacementPolicy
	d.setText(policyField, r.PlacementPolicy)
}}
