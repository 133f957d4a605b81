package reservation

import (
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

// poolsKnown reports whether the inventory holds every pool in scope that could consume the reservation.
func poolsKnown(p *audit.Pass, r *audit.Reservation) bool {
	known := !p.Inventory.Failed(audit.Source{Kind: audit.Clusters, Project: r.Project}, region(r.Zone))
	if consumers := (audit.Source{Kind: audit.Consumers, Project: r.Project}); r.Sharing.Shared() {
		p.Need(consumers, "")
		known = known && !p.Inventory.Failed(consumers, "")
	}
	// A pool that names its owner by a number that could not be looked up may be naming this reservation.
	return known && !unresolvedNames(p)[r.Name]
}

var unresolvedNames = audit.Derive(func(p *audit.Pass) map[string]bool {
	names := map[string]bool{}
	for _, who := range fleetOf(p).unresolved {
		if ref, ok := named(who); ok && audit.IsProjectNumber(ref.project) {
			names[ref.name] = true
		}
	}
	return names
})

func region(zone string) string { return zone[:max(0, strings.LastIndexByte(zone, '-'))] }

// hasUnknownPools marks the projects with a pool whose affinity, zones or machine type is unknown, and which so might consume anything.
var hasUnknownPools = audit.Derive(func(p *audit.Pass) map[string]bool {
	projects := map[string]bool{}
	for _, who := range consumersOf(p) {
		if who.pool != nil && (len(who.Zones) == 0 || who.Unknown.Has(audit.PropertyAffinity|audit.PropertyMachineType)) {
			projects[who.Project] = true
		}
	}
	return projects
})
