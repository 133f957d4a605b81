package onprem

import (
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var versionSkew = &audit.Rule{
	ID:       "onprem.version-skew",
	Severity: audit.Error,
	Doc:      "The versions of a VMware cluster, its node pools and its admin cluster are close enough.",
	Reason: "A pool is never a minor release ahead of its cluster, and at most two behind (one up to 1.16; 1.28 directly follows 1.16). " +
		"A pool that runs the load balancer, and any pool of an advanced 1.31 cluster, is on the cluster's minor release. " +
		"From 1.31 the admin cluster is at least as new as its user clusters, patch included, and at most two minor releases ahead; " +
		"before that the user clusters lead, by as much as they may lead their pools. " +
		"Outside these limits updates and upgrades are refused. Nothing opens or resolves while either side is reconciling.",
	Example: "A cluster is upgraded to 1.32, and its pool with enableLoadBalancer stays at 1.31.",
	Fix:     "Upgrade whichever side is behind.",
	Source:  vmwareDocs + "how-to/upgrade-overview",
	Check: func(p *audit.Pass) {
		for np := range pools(p, audit.VMware) {
			checkPoolSkew(p, np)
		}
		admins := adminsByMembership(p)
		for c := range userClustersOn(p, audit.VMware) {
			checkAdminSkew(p, c, admins.of(p, c))
		}
	},
}

// maxLag returns how many minor releases the parts that follow r may be behind it.
func (r release) maxLag() int {
	if r.atLeast(28) {
		return 2
	}
	return 1
}

func checkPoolSkew(p *audit.Pass, np *pool) {
	c := np.cluster
	if c == nil || c.Changing() || np.Changing() {
		p.Skip(np.Resource, "")
		return
	}
	own, poolKnown := np.release()
	lead, clusterKnown := c.release()
	report := func(limit string, remedies []audit.Remedy) {
		advice.Report(p, audit.Finding{
			Resource: np.Resource,
			Related:  c.Resource,
			Field:    "onPremVersion",
			Expected: c.Version,
			Actual:   np.Version,
			Message: fmt.Sprintf("Node pool %s runs %s and cluster %s runs %s, but %s. Updates and upgrades of the cluster will be refused.",
				np.id(), np.Version, c.id(), c.Version, limit),
			Remedies: remedies,
		})
	}
	catchUp := append([]audit.Edit{advice.Set("onPremVersion", audit.Text(c.Version))}, np.imageFor(lead)...)
	upgrade := advice.Update(np.Resource, catchUp...)
	upgrade[0].Cost = replacesNodes
	switch lag := lead.stepsAfter(own); {
	case !poolKnown || !clusterKnown || own.major != lead.major:
		p.Skip(np.Resource, "")
	case lag == 0:
	case lag < 0:
		report("a pool cannot be newer than its control plane", append(advice.Recreate(np.Resource, catchUp...), advice.Say("Or upgrade the cluster, if that was meant.")...))
	case lag > lead.maxLag():
		report(fmt.Sprintf("the oldest release that its pools may run is %s", lead.seriesBefore(lead.maxLag())),
			advice.Recreate(np.Resource, catchUp...))
	case np.LoadBalancer && !np.Unknown.Has(audit.OnPremLoadBalancer):
		report("a pool that runs the load balancer must keep up with its cluster", upgrade)
	case lead.minor == 31 && c.Advanced && !c.Unknown.Has(audit.OnPremAdvanced):
		report("an advanced 1.31 cluster allows no skew", upgrade)
	case np.Unknown.Has(audit.OnPremLoadBalancer), lead.minor == 31 && c.Unknown.Has(audit.OnPremAdvanced):
		p.Skip(np.Resource, "")
	}
}

func checkAdminSkew(p *audit.Pass, c, admin *cluster) {
	if admin == nil || admin.Changing() || c.Changing() {
		p.Skip(c.Resource, "")
		return
	}
	own, userKnown := c.release()
	theirs, adminKnown := admin.release()
	report := func(limit string, remedies []audit.Remedy) {
		advice.Report(p, audit.Finding{
			Resource: c.Resource,
			Related:  admin.Resource,
			Field:    "onPremVersion",
			Expected: admin.Version,
			Actual:   c.Version,
			Message: fmt.Sprintf("Cluster %s runs %s and its admin cluster %s runs %s, but %s. Updates and upgrades of the cluster will be refused.",
				c.id(), c.Version, admin.id(), admin.Version, limit),
			Remedies: remedies,
		})
	}
	upgradeAdmin := func(to string) []audit.Remedy {
		return advice.Say(fmt.Sprintf("Upgrade admin cluster %s to %s with gkectl upgrade admin, one minor release at a time.", admin.id(), to))
	}
	upgradeUser := func(to string) []audit.Remedy {
		return advice.SayAt(c.Resource, fmt.Sprintf("Upgrade the cluster and its pools to %s, one minor release at a time. That replaces their nodes.", to))
	}
	own.build, theirs.build = 0, 0 // The limits go no further than the patch.
	adminLeads := own.atLeast(31) || theirs.atLeast(31)
	switch lag := theirs.stepsAfter(own); {
	case !userKnown || !adminKnown || own.major != theirs.major:
		p.Skip(c.Resource, "")
	case adminLeads && own.compare(theirs) > 0:
		report("from 1.31 the admin cluster must be at least as new", upgradeAdmin(c.Version))
	case adminLeads && lag > theirs.maxLag():
		oldest := theirs.seriesBefore(theirs.maxLag())
		report("the oldest release that its user clusters may run is "+oldest, upgradeUser(oldest))
	case !adminLeads && lag > 0:
		report("up to 1.30 a user cluster cannot be older than its admin cluster", upgradeUser(theirs.series()))
	case !adminLeads && -lag > own.maxLag():
		oldest := own.seriesBefore(own.maxLag())
		report("the oldest release that its admin cluster may run is "+oldest, upgradeAdmin(oldest))
	}
}
