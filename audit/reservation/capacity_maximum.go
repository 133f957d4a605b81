package reservation

import (
	"fmt"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

var maximum = &audit.Rule{
	ID:       "capacity.maximum",
	Severity: audit.Info,
	Doc:      "A pool's autoscaling maximum fits in its reservation.",
	Reason: "A pool that names a reservation never grows beyond it, so pods that count on the maximum stay pending. " +
		"A total maximum is compared with the reservations of all the pool's zones together. Auto-provisioned pools, whose maximum GKE sets, are left out.",
	Example: "The pool may scale to 100 nodes, and its reservation holds 8.",
	Fix:     "Lower the maximum, or enlarge the reservation.",
	Source:  consumingDocs,
	Check: func(p *audit.Pass) {
		for c, l := range loadedClaims(p) {
			a := c.consumer.pool.Autoscaling
			if a == nil || c.consumer.pool.AutoProvisioned || l.tightest.overbooked() || spread(c.consumer) && c.zone != c.consumer.Zones[0] {
				continue
			}
			if spreadUnseen(c.consumer) {
				c.skip(p)
				continue
			}
			holds, zones, field, flag := c.reservation.Count, []string{c.zone}, "autoscaling.maxNodeCount", "max-nodes"
			if a.Total {
				field, flag = "autoscaling.totalMaxNodeCount", "total-max-nodes"
			}
			if spread(c.consumer) {
				var known bool
				zones = c.consumer.Zones
				if holds, known = c.heldInAllZones(p); !known {
					c.skip(p)
					continue
				}
			}
			if fits := holds / c.perNode(); a.Max > fits {
				lower := []string{"--enable-autoscaling", "--" + strings.Replace(flag, "max", "min", 1), fmt.Sprint(min(a.Min, fits)), "--" + flag, fmt.Sprint(fits)}
				fix := updatePool(c.consumer.pool, lower...)
				if fits == 0 {
					fix = resize(c.reservation, a.Max*c.perNode())
				}
				p.Report(c.finding(values{field, fmt.Sprint(fits), fmt.Sprint(a.Max)},
					fmt.Sprintf("The pool may scale to %s, but reservation %s has room for %d in %s. Scaling beyond that will fail.",
						counted(a.Max, "node"), c.ref.name, fits, strings.Join(zones, " and ")),
					fix))
			}
		}
	},
}

func (c *claim) heldInAllZones(p *audit.Pass) (count int64, known bool) {
	for _, zone := range c.consumer.Zones {
		r := fleetOf(p).reservations[reservationName(c.owner, zone, c.ref.name)]
		if r == nil || r.Unknown.Has(audit.PropertySize) {
			return 0, false
		}
		count += r.Count
	}
	return count, true
}
