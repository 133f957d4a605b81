package reservation

import (
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
)

var upgradeBlocked = &audit.Rule{
	ID:       "capacity.upgrade-blocked",
	Severity: audit.Warning,
	Doc:      "A pool's reservation has room for the pool to upgrade.",
	Reason: "A surge upgrade with maxUnavailable 0, which is GKE's default, needs one spare node, and a blue-green upgrade needs room to double. " +
		"It is a warning when minimums and fixed sizes leave too little, and info when only current use does. " +
		"Multi-host TPU slices are recreated whole and need no room.",
	Example: "A pool of 4 nodes, with the default upgrade settings, names a reservation of 4.",
	Fix:     "Let the pool upgrade by replacing one node at a time.",
	Source:  upgradeDocs,
	Check: func(p *audit.Pass) {
		for c, l := range loadedClaims(p) {
			if c.consumer.Unknown.Has(audit.PropertyUpgrade) {
				c.skip(p)
				continue
			}
			spare, v := c.upgradeNeeds(p)
			r := c.reservation
			if spare == 0 || r.Count == 0 || l.tightest.overbooked() {
				continue
			}
			severity, cause, free := audit.Warning, "minimums and fixed sizes leave", l.tightest.room()
			if free >= spare {
				if !isSettled(r) {
					c.skip(p)
					continue
				}
				severity, cause, free = audit.Info, "current use leaves", max(r.Count-r.InUse, 0)
			}
			if free >= spare {
				continue
			}
			f := c.finding(v,
				fmt.Sprintf("With %s the pool needs %s free to upgrade, but %s holds %d, of which %s %d free. Upgrades will fail.",
					describeUpgrade(c.consumer.pool), units(r, spare), c, r.Count, cause, free),
				updatePool(c.consumer.pool, "--enable-surge-upgrade", "--max-surge-upgrade", "0", "--max-unavailable-upgrade", "1"))
			f.Severity = severity
			p.Report(f)
		}
	},
}

// upgradeNeeds returns how much of the reservation must be free for the pool to upgrade, and the setting that makes it so.
func (c *claim) upgradeNeeds(p *audit.Pass) (int64, values) {
	least, most := limits(p, c.consumer, c.zone)
	switch u := c.consumer.pool.Upgrade; {
	case most.n == 0 && most.exact(), multiHost(c.consumer):
	case u.Strategy == "SURGE" && u.MaxUnavailable == 0:
		return c.perNode(), values{"upgradeSettings.maxUnavailable", "at least 1", "0"}
	case u.Strategy == "BLUE_GREEN":
		if spread(c.consumer) {
			least.n /= int64(len(c.consumer.Zones))
		}
		return max(least.n, 1) * c.perNode(), values{"upgradeSettings.strategy", "SURGE", u.Strategy}
	}
	return 0, values{}
}

func describeUpgrade(pool *audit.Pool) string {
	if pool.Upgrade.Strategy == "SURGE" {
		return "maxUnavailable 0"
	}
	return "the blue-green strategy"
}
