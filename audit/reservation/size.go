package reservation

import "github.com/pooldrift/pooldrift/audit"

// An amount is a number of nodes, machines or chips, and how far it can be trusted.
type amount struct {
	n int64
	// partial is set if the input lacks some of it, so that n is a lower bound.
	partial bool
	// failed is set if a read failed. Nothing may be concluded then, since n would move when the read recovers.
	failed bool
}

func (a amount) plus(b amount) amount {
	return amount{a.n + b.n, a.partial || b.partial, a.failed || b.failed}
}

func (a amount) times(n int64) amount { return amount{a.n * n, a.partial, a.failed} }

func (a amount) exact() bool { return !a.partial && !a.failed }

var groupsOf = audit.Derive(func(p *audit.Pass) map[string]audit.InstanceGroup {
	groups := make(map[string]audit.InstanceGroup, len(p.Inventory.InstanceGroups))
	for _, g := range p.Inventory.InstanceGroups {
		groups[g.Resource] = g
	}
	return groups
})

// groupSizes returns how many nodes the pool is meant to have in a zone, and how many of them exist.
// A pool has two groups in a zone during a blue-green upgrade: the nodes of both exist, but only one is meant to stay.
func groupSizes(p *audit.Pass, who *consumer, zone string) (target, existing amount) {
	if who.pool == nil {
		return amount{partial: true}, amount{partial: true}
	}
	source := audit.Source{Kind: audit.InstanceGroups, Project: who.Project}
	var found bool
	for _, name := range who.pool.InstanceGroups {
		if audit.ParseName(name).Location != zone {
			continue
		}
		p.Need(source, zone)
		g, ok := groupsOf(p)[name]
		found = found || ok
		target = amount{n: max(target.n, g.TargetSize), failed: p.Inventory.Failed(source, zone)}
		existing = amount{n: existing.n + g.TargetSize - g.Creating, failed: target.failed}
	}
	target.partial, existing.partial = !found, !found
	return target, existing
}

// limits returns the fewest and the most nodes that the pool has in a zone or, if it is spread, in all its zones together.
func limits(p *audit.Pass, who *consumer, zone string) (least, most amount) {
	switch {
	case who.Unknown.Has(audit.PropertySize):
		least = amount{partial: true}
	case spreadUnseen(who) && who.pool.Autoscaling.Min > 0:
		return amount{partial: true}, amount{n: who.pool.Autoscaling.Max}
	case who.pool.Autoscaling != nil:
		return amount{n: who.pool.Autoscaling.Min}, amount{n: who.pool.Autoscaling.Max}
	case who.pool.NodeCount != nil:
		least = amount{n: *who.pool.NodeCount}
	default:
		least, _ = groupSizes(p, who, zone)
	}
	return least, least
}

// limitedInTotal reports whether the pool's limits are for all its zones together.
func limitedInTotal(who *consumer) bool {
	return who.pool != nil && who.pool.Autoscaling != nil && who.pool.Autoscaling.Total
}

// spread reports whether the autoscaler may put the pool's nodes in any of several zones.
func spread(who *consumer) bool {
	return limitedInTotal(who) && len(who.Zones) > 1
}

// spreadUnseen reports whether only some of the zones that share the pool's limits are known.
func spreadUnseen(who *consumer) bool {
	return limitedInTotal(who) && who.Unknown.Has(audit.PropertyZones)
}

// perNode returns how much of the reservation's count one node takes.
func (c *claim) perNode() int64 { return unitsPerNode(c.reservation, c.consumer.MachineType) }

func unitsPerNode(r *audit.Reservation, machineType string) int64 {
	if r.TPU != nil {
		return chipsPerNode(machineType)
	}
	return 1
}

// countField and usageField are where the API keeps the reservation's size and its use.
func countField(r *audit.Reservation) string {
	if r.TPU != nil {
		return "aggregateReservation.reservedResources"
	}
	return sizeField
}

func usageField(r *audit.Reservation) string {
	if r.TPU != nil {
		return "aggregateReservation.inUseResources"
	}
	return "specificReservation.inUseCount"
}
