package onprem

import (
	"iter"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

// A cluster is an on-prem cluster with what the rules derive from it.
type cluster struct {
	*audit.OnPremCluster
	// pools leaves out those that are being deleted.
	pools []*pool
	// allPools is set if the cluster is known to have no other pools.
	allPools  bool
	addresses []address
}

// A pool is a node pool with what the rules derive from it.
type pool struct {
	*audit.OnPremPool
	// cluster is nil if the inventory lacks it.
	cluster   *cluster
	addresses []address
}

// An index holds the clusters and pools to judge, and the names of those that are being deleted.
type index struct {
	clusters []*cluster
	pools    []*pool
	deleting []string
}

var indexOf = audit.Derive(func(p *audit.Pass) *index {
	x := new(index)
	byName := make(map[string]*cluster, len(p.Inventory.OnPremClusters))
	for _, resource := range p.Inventory.OnPremClusters {
		c := &cluster{OnPremCluster: resource}
		byName[c.Resource] = c
		if c.Deleting() {
			x.deleting = append(x.deleting, c.Resource)
			continue
		}
		c.allPools = c.Admin || p.Need(poolSource(resource), "")
		c.addresses = clusterAddresses(resource)
		x.clusters = append(x.clusters, c)
	}
	for _, resource := range p.Inventory.OnPremPools {
		c := byName[resource.Cluster]
		if resource.Deleting() || c != nil && c.Deleting() {
			x.deleting = append(x.deleting, resource.Resource)
			continue
		}
		if c != nil && mirrors(resource, c) {
			continue
		}
		np := &pool{OnPremPool: resource, cluster: c, addresses: poolAddresses(resource)}
		x.pools = append(x.pools, np)
		if c != nil {
			c.pools = append(c.pools, np)
		}
	}
	return x
})

func poolSource(c *audit.OnPremCluster) audit.Source {
	kind := audit.VMwareNodePools
	if c.Platform == audit.BareMetal {
		kind = audit.BareMetalNodePools
	}
	return audit.Source{Kind: kind, Project: audit.ParseName(c.Resource).Project, Name: c.Resource}
}

// judged returns the index, and keeps the rule's findings on what is being deleted open until it is gone.
func judged(p *audit.Pass) *index {
	x := indexOf(p)
	for _, resource := range x.deleting {
		p.Skip(resource, "")
	}
	return x
}

// clusters returns the user and admin clusters of both platforms.
func clusters(p *audit.Pass) []*cluster { return judged(p).clusters }

// userClustersOn yields the user clusters of one platform.
func userClustersOn(p *audit.Pass, platform audit.Platform) iter.Seq[*cluster] {
	return func(yield func(*cluster) bool) {
		for _, c := range clusters(p) {
			if !c.Admin && c.Platform == platform && !yield(c) {
				return
			}
		}
	}
}

// pools yields the node pools of one platform, whether or not their clusters are known.
func pools(p *audit.Pass, platform audit.Platform) iter.Seq[*pool] {
	return func(yield func(*pool) bool) {
		for _, np := range judged(p).pools {
			if np.Platform == platform && !yield(np) {
				return
			}
		}
	}
}

func (c *cluster) id() string { return idOf(c.Resource, audit.Unnamed) }

func (np *pool) id() string { return idOf(np.Resource, audit.Unnamed) }

// release returns the cluster's version, unless that is unknown or malformed.
func (c *cluster) release() (release, bool) {
	r, ok := parseRelease(c.Version, c.Platform)
	return r, ok && !c.Unknown.Has(audit.OnPremVersion)
}

// release returns the version that the pool runs: its own or, if it sets none, its cluster's.
func (np *pool) release() (release, bool) {
	switch {
	case np.Unknown.Has(audit.OnPremVersion):
		return release{}, false
	case np.Version == "" && np.cluster != nil:
		return np.cluster.release()
	}
	return parseRelease(np.Version, np.Platform)
}

func idOf(resource, placeholder string) string {
	return advice.OrPlaceholder(audit.ParseName(resource).Last(), placeholder)
}

// mirrors reports whether a bare metal pool only repeats its cluster's control plane or load balancer nodes. A running cluster lists both as pools.
func mirrors(np *audit.OnPremPool, c *cluster) bool {
	same := func(ips []string) bool {
		return len(ips) > 0 && slices.Equal(slices.Sorted(slices.Values(ips)), slices.Sorted(slices.Values(np.NodeIPs)))
	}
	name, balancer := strings.CutSuffix(idOf(np.Resource, ""), "-lb")
	own := func(name string) bool { return name == c.id() || name == c.LocalName }
	// One that is out of step is a mirror all the same.
	return balancer && own(name) && len(c.LoadBalancer.NodeIPs) > 0 || own(idOf(np.Resource, "")) && same(c.Network.ControlPlaneIPs)
}
