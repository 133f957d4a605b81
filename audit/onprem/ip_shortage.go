package onprem

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var ipShortage = &audit.Rule{
	ID:       "onprem.ip-shortage",
	Severity: audit.Error,
	Doc:      "A VMware user cluster with static addresses has one for each worker, and one to spare.",
	Reason: "Upgrades, updates and repairs start a new node before they remove an old one, and stall if no address is free. " +
		"Every address of a CIDR entry counts. It is a warning if the addresses run out only when the pools scale to their maximum. " +
		"Clusters on DHCP are not judged.",
	Example: "Two pools of three nodes each share six static addresses.",
	Fix:     "Add addresses to the cluster's IP blocks, or make the pools smaller.",
	Source:  vmwareDocs + "how-to/manage-node-ip-addresses",
	Check: func(p *audit.Pass) {
		for c := range userClustersOn(p, audit.VMware) {
			if c.Network.DHCP && !c.Unknown.Has(audit.OnPremNodeIPs) {
				continue
			}
			demand, known := c.workerDemand()
			if have, counted := c.workerAddresses(); !known || !counted {
				p.Skip(c.Resource, "")
			} else if have <= demand.peak {
				advice.Report(p, tooFewAddresses(c, have, demand))
			}
		}
	},
}

// workerAddresses counts the cluster's static worker addresses, unless it has none or they are not known.
func (c *cluster) workerAddresses() (have int64, counted bool) {
	// An address given twice counts twice: that fault is onprem.ip-overlap's.
	for _, a := range c.addressesOf(workerNode) {
		have += a.size()
	}
	return have, !c.Network.DHCP && !c.Unknown.Has(audit.OnPremNodeIPs) && len(c.Network.WorkerBlocks) > 0 && !c.malformed(workerNode)
}

// A nodeDemand is a number of nodes: as configured, and with every pool scaled to its maximum.
type nodeDemand struct{ now, peak int64 }

// workerDemand adds up the cluster's pools, unless one is unknown.
func (c *cluster) workerDemand() (demand nodeDemand, known bool) {
	for _, np := range c.pools {
		if np.Unknown.Has(audit.OnPremReplicas | audit.OnPremAutoscaling | audit.OnPremNodeIPs) {
			return nodeDemand{}, false
		}
		own := demandOf(np.OnPremPool)
		demand = nodeDemand{demand.now + own.now, demand.peak + own.peak}
	}
	return demand, c.allPools
}

func demandOf(np *audit.OnPremPool) nodeDemand {
	now := int64(len(np.NodeIPs))
	if np.Replicas != nil {
		now = *np.Replicas
	}
	peak := now
	if a := np.Autoscaling; a != nil {
		now, peak = min(max(now, a.Min), a.Max), a.Max
	}
	// The bounds keep an absurd size from overflowing a sum.
	return nodeDemand{min(max(now, 0), math.MaxInt32), min(max(peak, 0), math.MaxInt32)}
}

func (c *cluster) poolResources() (resources []string) {
	for _, np := range c.pools {
		resources = append(resources, np.Resource)
	}
	slices.Sort(resources)
	return resources
}

func tooFewAddresses(c *cluster, have int64, demand nodeDemand) audit.Finding {
	severity, workers, when, outcome := audit.Error, demand.now, "", "Upgrades, updates and node repairs will stall."
	switch {
	case have > demand.now:
		severity, workers, when = audit.Warning, demand.peak, " at the autoscaling maximum"
		outcome = "At that size, scaling up, upgrades and node repairs will stall."
	case have < demand.now:
		outcome = "Some nodes cannot be created, and upgrades and repairs will stall."
	}
	remedies := addWorkerAddresses(c, demand.peak+1-have)
	if workers < demand.peak {
		remedies[0].Cost = "That is enough for the autoscaling maximum too."
	}
	return audit.Finding{
		Resource: c.Resource,
		Severity: severity,
		Field:    workerBlocksField,
		Expected: strconv.FormatInt(workers+1, 10),
		Actual:   strconv.FormatInt(have, 10),
		Message: fmt.Sprintf("Cluster %s needs %d static node addresses%s, %d for workers and one to spare, but has %d. %s",
			c.id(), workers+1, when, workers, have, outcome),
		Remedies: remedies,
		Involves: c.poolResources(),
	}
}

func addWorkerAddresses(c *cluster, n int64) []audit.Remedy {
	return advice.Update(c.Resource, advice.Append(workerBlocksField+".ips.ip", freeAddresses(n)))
}
