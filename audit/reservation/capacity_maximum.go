package reservation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var maximum = &audit.Rule{
	ID:       "capacity.maximum",
	Severity: audit.Info,
	Doc:      "A pool's autoscaling maximum fits in its reservation.",
	Reason: "A pool that names a reservation, a block or a sub-block never grows beyond it, so pods that count on the maximum stay pending. " +
		"A total maximum is compared with the reservations of all the pool's zones together. Auto-provisioned pools, whose maximum GKE sets, are left out.",
	Example: "The pool may scale to 100 nodes, and its reservation holds 8.",
	Fix:     "Lower the maximum.",
	Source:  consumingDocs,
	Check: func(p *audit.Pass) {
		for c, l := range loadedClaims(p) {
			who := c.consumer
			a := who.pool.Autoscaling
			if a == nil || who.pool.AutoProvisioned || c.overbooked(p, l) || spread(who) && c.zone != who.Zones[0] {
				continue
			}
			fits, known := c.ceiling(p)
			if !known {
				c.skip(p)
				continue
			}
			zones, field := []string{c.zone}, "autoscaling.maxNodeCount"
			if a.Total {
				zones, field = who.Zones, "autoscaling.totalMaxNodeCount"
			}
			if a.Max > fits {
				advice.Report(p, c.finding(values{field, fmt.Sprint(fits), fmt.Sprint(a.Max)},
					fmt.Sprintf("The pool may scale to %s, but reservation %s has room for %d in %s. Scaling beyond that will fail.",
						counted(a.Max, "node"), reference{name: c.ref.name, block: c.ref.block, subBlock: c.ref.subBlock}, fits, strings.Join(zones, " and ")),
					c.lowerMaximum(p, field, fits)))
			}
		}
	},
}

// ceiling returns the most nodes that the claim's pool can have in its zone or, if it is spread, in all its zones.
func (c *claim) ceiling(p *audit.Pass) (nodes int64, known bool) {
	switch {
	case spreadUnseen(c.consumer):
		return 0, false
	case !spread(c.consumer):
		nodes = c.reservation.Count / c.perNode()
		for _, b := range c.blockLoads(p) {
			nodes = min(nodes, cmp.Or(b.nodes, nodes))
		}
		return nodes, true
	}
	for _, other := range c.consumer.claims {
		if other.reservation == nil || other.reservation.Unknown.Has(audit.PropertySize) {
			return 0, false
		}
		nodes += other.reservation.Count
	}
	return nodes / c.perNode(), true
}

// lowerMaximum gives an edit only where that costs the pool nothing that it could have.
func (c *claim) lowerMaximum(p *audit.Pass, field string, fits int64) []audit.Remedy {
	who := c.consumer
	uneven := slices.ContainsFunc(who.claims, func(other *claim) bool {
		if !other.takesRoom || other.perNode() == 0 {
			return true
		}
		n, _ := other.ceiling(p)
		return n != fits
	})
	if uneven || fits < max(who.pool.Autoscaling.Min, 1) || sliceNodes(who) > 0 {
		return advice.Say("Nothing, if no workload counts on that many nodes.")
	}
	return advice.Update(who.Resource, advice.Set(field, audit.Number(fits)))
}
