package ocean

import (
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
)

var spotFallback = &audit.Rule{
	ID:       "ocean.spot-fallback",
	Severity: audit.Warning,
	Doc:      "A virtual node group that must keep some nodes can get them when Azure has no Spot VMs.",
	Reason:   "With 100 percent Spot and no fallback to on-demand VMs, an eviction can leave the group below its minimum for as long as the shortage lasts.",
	Example:  "A group with a minimum of 2 nodes is all Spot, and has the fallback switched off.",
	Fix:      "Switch the fallback on, lower the Spot percentage, or set the minimum to 0.",
	Source:   providerDocs,
	Check: eachGroup(func(g *audit.OceanGroup, report func(fault)) {
		if g.SpotPercentage == nil || g.FallbackToOnDemand == nil || g.MinCount == nil {
			return
		}
		if *g.SpotPercentage == 100 && !*g.FallbackToOnDemand && *g.MinCount > 0 {
			report(fault{
				field: "strategy.fallbackToOd", expected: "true", actual: "false",
				says: fmt.Sprintf("has a minimum node count of %d, but uses only Spot VMs and never falls back to on-demand ones", *g.MinCount),
				then: "When Azure has no Spot capacity, it will drop below that minimum.",
				fix:  "Allow on-demand VMs, which cost more while they run", edits: set("strategy.fallbackToOd", audit.Switch(true)),
			})
		}
	}, "strategy", "nodeCountLimits.minCount"),
}
