package onprem

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

const minWorkers = 3

var workerCount = &audit.Rule{
	ID:       "onprem.worker-count",
	Severity: audit.Warning,
	Doc:      "A VMware user cluster keeps at least three workers for its system pods.",
	Reason: "The cluster needs three workers without a taint that keeps pods off, counted over all its pools, " +
		"and the autoscaler must not be able to take it below three workers. " +
		"With fewer, system pods may have nowhere to run during an upgrade or a repair. A cluster that is reconciling is not judged.",
	Example: "A cluster's only pool scales between 1 and 3 nodes.",
	Fix:     "Raise the size or the autoscaling minimum of a pool without taints, or add such a pool.",
	Source:  vmwareDocs + "how-to/user-cluster-configuration-file-latest",
	Check: func(p *audit.Pass) {
		for c := range userClustersOn(p, audit.VMware) {
			var untainted, least int64
			complete := c.allPools
			for _, np := range c.pools {
				n, known := np.runningNodes()
				complete = complete && known && !np.Unknown.Has(audit.OnPremTaints)
				if known {
					least += np.leastNodes()
				}
				if !np.repelsPods() && !np.Unknown.Has(audit.OnPremTaints) {
					untainted += n
				}
			}
			switch {
			case c.Changing():
				p.Skip(c.Resource, "")
			case min(untainted, least) >= minWorkers:
			case !complete:
				p.Skip(c.Resource, "")
			default:
				advice.Report(p, tooFewWorkers(c, untainted, least))
			}
		}
	},
}

// runningNodes returns the size of a VMware pool, unless that is unknown or contradicts its autoscaling limits.
func (np *pool) runningNodes() (int64, bool) {
	switch _, broken := brokenLimits(np); {
	case np.Unknown.Has(audit.OnPremReplicas|audit.OnPremAutoscaling) || broken:
		return 0, false
	case np.Replicas != nil:
		return *np.Replicas, true
	case np.Autoscaling != nil:
		return np.Autoscaling.Min, true
	}
	return 0, np.State != "" // The API leaves out a size of 0, whereas a file leaves the size to a default.
}

// leastNodes returns the size that a pool whose running nodes are known can shrink to.
func (np *pool) leastNodes() int64 {
	if np.Autoscaling != nil {
		return np.Autoscaling.Min
	}
	n, _ := np.runningNodes()
	return n
}

func (np *pool) repelsPods() bool {
	return slices.ContainsFunc(np.Taints, func(t audit.Taint) bool { return t.Effect == "NO_SCHEDULE" || t.Effect == "NO_EXECUTE" })
}

func tooFewWorkers(c *cluster, untainted, least int64) audit.Finding {
	workers := min(untainted, least)
	fault := fmt.Sprintf("can shrink to %d", least)
	switch {
	case len(c.pools) == 0:
		fault = "has no node pool"
	case untainted <= least:
		fault = fmt.Sprintf("has %d without a taint", untainted)
	}
	f := audit.Finding{
		Resource: c.Resource,
		Field:    "nodePools",
		Expected: strconv.Itoa(minWorkers),
		Actual:   strconv.FormatInt(workers, 10),
		Message: fmt.Sprintf("Cluster %s needs %d workers, but %s. System pods may have nowhere to run during an upgrade or a repair.",
			c.id(), minWorkers, fault),
		Remedies: advice.SayAt(c.Resource, fmt.Sprintf("Add a pool of %d nodes without taints, and any static addresses that they need.", minWorkers-workers)),
	}
	var grow *pool
	for _, np := range c.pools {
		f.Involves = append(f.Involves, np.Resource)
		if !np.repelsPods() && (grow == nil || np.Resource < grow.Resource) {
			grow = np
		}
	}
	slices.Sort(f.Involves)
	if grow != nil {
		running, _ := grow.runningNodes()
		floor := grow.leastNodes() + minWorkers - workers
		size := max(running+max(minWorkers-untainted, 0), floor)
		var limits *audit.Autoscaling
		if a := grow.Autoscaling; a != nil {
			limits = &audit.Autoscaling{Min: floor, Max: max(a.Max, size)}
		}
		f.Remedies = grow.resize(&size, limits)
	}
	return f
}
