package onprem

import (
	"fmt"
	"math/bits"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

const maxClusterNodes = 500

var cidrSize = &audit.Rule{
	ID:       "onprem.cidr-size",
	Severity: audit.Error,
	Doc:      "A user cluster's pod and service ranges are of an allowed size, and the pod range has room for every node.",
	Reason: "A pod range is /18 or larger and a service range /24 or larger. VMware takes exactly one of each; bare metal allows at most /8 and /12. " +
		"Each node takes a /24 of the pod range on VMware, and a /26 to /23 on bare metal, by its 32 to 250 pods per node. Nodes beyond that run no pods. " +
		"A cluster has 500 nodes at most. It is a warning if only the autoscaling maximum does not fit. IPv6 ranges are not judged.",
	Example: "A VMware cluster of 70 nodes has a /18 pod range, which holds 64.",
	Fix:     "Run fewer nodes, or recreate the cluster with other ranges. Only a bare metal service range can grow in place.",
	Source:  vmwareDocs + "concepts/scalability",
	Check: func(p *audit.Pass) {
		for _, c := range clusters(p) {
			if !c.Admin {
				judgeRanges(p, c, serviceRanges)
				rangeSound, podsSound := judgeRanges(p, c, podRanges), judgePodsPerNode(p, c)
				if rangeSound && podsSound {
					judgeNodeRoom(p, c)
				}
			}
		}
	},
}

// rangeLimits are the prefix lengths that a kind of range may have. largest applies to bare metal only.
type rangeLimits struct {
	role              role
	property          audit.OnPremProperty
	smallest, largest int
}

var (
	podRanges     = rangeLimits{podRange, audit.OnPremPodCIDRs, 18, 8}
	serviceRanges = rangeLimits{serviceRange, audit.OnPremServiceCIDRs, 24, 12}
)

// ipv4Ranges leaves out the other half of a dual stack, which has limits of its own.
func (c *cluster) ipv4Ranges(r role) []address {
	return slices.DeleteFunc(c.addressesOf(r), func(a address) bool { return !a.first.Is4() })
}

// judgeRanges reports whether the ranges are known and sound.
func judgeRanges(p *audit.Pass, c *cluster, limits rangeLimits) bool {
	if c.Unknown.Has(limits.property) || c.malformed(limits.role) {
		p.Skip(c.Resource, "")
		return false
	}
	ranges, name := c.ipv4Ranges(limits.role), c.id()
	if c.Platform == audit.VMware && (len(ranges) > 1 || len(c.addressesOf(limits.role)) == 0) {
		var texts []string
		for _, a := range ranges {
			texts = append(texts, a.text)
		}
		advice.Report(p, audit.Finding{
			Resource: c.Resource,
			Field:    rangeField(c.Platform, limits.role),
			Expected: "one range",
			Actual:   strings.Join(texts, ","),
			Message:  fmt.Sprintf("Cluster %s has %d %ss, but takes exactly one. Creating it will fail.", name, len(ranges), limits.role),
			Remedies: advice.Recreate(c.Resource, advice.Set(rangeField(c.Platform, limits.role), advice.Choose("one CIDR"))),
		})
		return false
	}
	sound := len(ranges) > 0
	for _, a := range ranges {
		length := 33 - bits.Len64(uint64(a.size())) //nolint:gosec // A size is never negative.
		f := audit.Finding{Resource: c.Resource, Field: a.field, Key: a.text, Actual: a.text}
		switch {
		case length > limits.smallest:
			f.Expected = fmt.Sprintf("/%d or larger", limits.smallest)
		case length < limits.largest && c.Platform == audit.BareMetal:
			f.Expected = fmt.Sprintf("/%d or smaller", limits.largest)
		default:
			continue
		}
		f.Message = fmt.Sprintf("The %s of cluster %s must be %s. Creating or updating the cluster will fail.", a, name, f.Expected)
		f.Remedies = advice.Recreate(c.Resource, a.edit(advice.Choose("a CIDR of "+f.Expected+" that nothing else uses")))
		if c.Platform == audit.BareMetal && a.role == serviceRange && length > limits.smallest {
			wider := netip.PrefixFrom(a.first, limits.smallest).Masked()
			others := slices.DeleteFunc(c.addressesOf(overlapRoles...), func(other address) bool { return other == a })
			if _, taken := newAddressSet(others).find(spanOf(wider)); !taken {
				f.Remedies = advice.Update(c.Resource, a.edit(audit.Text(wider.String())))
				f.Remedies[0].Advice = "Check that nothing else on the network uses the wider range."
			}
		}
		advice.Report(p, f)
		sound = false
	}
	return sound
}

// judgePodsPerNode reports whether the number is sound. One that is not given takes the default.
func judgePodsPerNode(p *audit.Pass, c *cluster) bool {
	pods := c.Network.MaxPodsPerNode
	switch {
	case c.Platform != audit.BareMetal:
		return true
	case c.Unknown.Has(audit.OnPremMaxPods):
		p.Skip(c.Resource, "")
	case pods == 0 || 32 <= pods && pods <= 250:
		return true
	default:
		advice.Report(p, audit.Finding{
			Resource: c.Resource,
			Field:    "nodeConfig.maxPodsPerNode",
			Expected: "32-250",
			Actual:   strconv.FormatInt(pods, 10),
			Message:  fmt.Sprintf("Cluster %s allows %d pods per node, but must allow 32 to 250. Creating it will fail.", c.id(), pods),
			Remedies: advice.Recreate(c.Resource, advice.Set("nodeConfig.maxPodsPerNode", audit.Number(min(max(pods, 32), 250)))),
		})
	}
	return false
}

func judgeNodeRoom(p *audit.Pass, c *cluster) {
	demand, known := c.workerDemand()
	others, inputs := int64(0), audit.OnPremReplicas|audit.OnPremControlPlaneV2
	if c.Platform == audit.BareMetal {
		others, inputs = int64(len(c.Network.ControlPlaneIPs)+len(c.LoadBalancer.NodeIPs)), audit.OnPremControlPlaneIPs|audit.OnPremLoadBalancer
	} else if c.ControlPlaneV2 { // Otherwise the control plane runs in the admin cluster.
		others = min(c.ControlPlane.Replicas, 3)
	}
	if !known || c.Unknown.Has(inputs) {
		p.Skip(c.Resource, "")
		return
	}

	ranges, block := c.ipv4Ranges(podRange), c.nodeBlockLength()
	var room int64
	for _, a := range ranges {
		room += a.size() >> (32 - block)
	}
	limit := fmt.Sprintf("its %s%s has a /%d for only %d", ranges[0], andOthers(len(ranges)), block, room)
	outcome, fix := "The other nodes will get no pod addresses.", "Use a larger pod range, which means recreating the cluster if it exists"
	if room > maxClusterNodes+others {
		room, others = maxClusterNodes, 0 // The limit may not count the control plane.
		limit, outcome, fix = fmt.Sprintf("a cluster has %d at most", room), "That size is not supported.", "Move pools to another cluster"
	}
	severity, nodes, when := audit.Error, demand.now+others, ""
	if nodes <= room {
		severity, nodes, when = audit.Warning, demand.peak+others, " at the autoscaling maximum"
	}
	if nodes > room {
		advice.Report(p, audit.Finding{
			Resource: c.Resource,
			Severity: severity,
			Field:    ranges[0].field,
			Key:      "nodes",
			Expected: fmt.Sprintf("at most %d nodes", room),
			Actual:   strconv.FormatInt(nodes, 10),
			Message:  fmt.Sprintf("Cluster %s has %d nodes%s, but %s. %s", c.id(), nodes, when, limit, outcome),
			Remedies: advice.SayAt(c.Resource, fmt.Sprintf("%s. Or give up %d nodes of the pools, in all.", fix, nodes-room)),
			Involves: c.poolResources(),
		})
	}
}

// nodeBlockLength is the prefix length of one node's share of the pod range.
func (c *cluster) nodeBlockLength() int {
	switch pods := c.Network.MaxPodsPerNode; {
	case c.Platform == audit.VMware, pods == 0: // The API's default is 110 pods.
		return 24
	case pods <= 32:
		return 26
	case pods <= 64:
		return 25
	case pods <= 128:
		return 24
	}
	return 23
}
