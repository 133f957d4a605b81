package onprem

import (
	"fmt"
	"slices"
	"sync"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var ipOverlap = &audit.Rule{
	ID:       "onprem.ip-overlap",
	Severity: audit.Error,
	Doc:      "No address of a cluster serves two purposes.",
	Reason: "Pod and service ranges must avoid each other, the cluster's VIPs and address pools, its vCenter, DNS and NTP servers, " +
		"and the nodes of every cluster under the same admin cluster. Address pools must avoid each other, gateways, those servers, " +
		"and the nodes, control plane VIP and ranges of the cluster and its admin cluster. No node address or VIP may be used twice. " +
		"Otherwise traffic goes to the wrong place. A range gives one finding, however much it covers. Two clusters may share a pod range.",
	Example: "The nodes are in 192.168.1.0/24, inside the pod range 192.168.0.0/16.",
	Fix:     "Move one of the two. Bare metal machines and most address pools can be updated in place; the rest needs the cluster to be recreated.",
	Source:  vmwareDocs + "how-to/plan-ip-addresses",
	Check: func(p *audit.Pass) {
		for np := range pools(p, audit.BareMetal) {
			if np.cluster == nil || !np.cluster.addressesKnown() {
				p.Skip(np.Resource, "")
			}
		}
		for _, d := range domains(p) {
			var nodes []address
			for _, c := range d.members() {
				nodes = append(nodes, c.addressesOf(nodeRoles...)...)
			}
			allNodes, adminOwns := newAddressSet(nodes), d.adminAddresses(slices.Concat(rangeRoles, ownedRoles)...)
			for _, c := range d.members() {
				if d.partial || !c.addressesKnown() {
					p.Skip(c.Resource, "")
				}
				found := c.overlaps()
				found.addForeign(c.addressesOf(rangeRoles...), allNodes)
				if !c.Admin {
					found.addForeign(c.addressesOf(poolEntry), adminOwns)
				}
				found.report(p, c, adminOwns)
			}
		}
	},
}

var (
	rangeRoles  = []role{podRange, serviceRange}
	serverRoles = []role{dnsServer, ntpServer, vCenter}
	// overlapRoles is in the order of blame: of two addresses that overlap, the one listed first should move.
	overlapRoles = slices.Concat(rangeRoles, ownedRoles, serverRoles, []role{gateway})
)

// excludes reports whether r must avoid other, which comes no earlier in overlapRoles.
func (r role) excludes(other role) bool {
	switch {
	case r == gateway || slices.Contains(serverRoles, r):
		return false // One machine may be all of these.
	case other == gateway:
		return r == poolEntry || slices.Contains(vipRoles, r) // A node on the gateway is onprem.subnet's.
	case r == balancerNode:
		return !slices.Contains(serverRoles, other) // An appliance may serve names and time too.
	}
	return true
}

// overlaps gives, for each address that should move, those that it runs into.
type overlaps map[address][]address

// overlaps sweeps the cluster's addresses upwards, and compares each with the one of every role that reaches furthest.
func (c *cluster) overlaps() overlaps {
	found, entries := overlaps{}, newAddressSet(c.addressesOf(poolEntry))
	furthest := make([]address, len(overlapRoles))
	for _, a := range c.addressesOf(overlapRoles...) {
		if _, pooled := entries.find(a.span); pooled && a.role == ingressVIP {
			continue // That is where it belongs, and whatever it runs into, so does its pool.
		}
		rank := slices.Index(overlapRoles, a.role)
		for earlierRank, earlier := range furthest {
			mover, other := a, earlier
			if earlierRank < rank {
				mover, other = earlier, a
			}
			if earlier.overlaps(a.span) && mover.role.excludes(other.role) {
				found[mover] = append(found[mover], other)
			}
		}
		if furthest[rank].last.Less(a.last) {
			furthest[rank] = a
		}
	}
	return found
}

// addForeign looks the addresses up among other clusters', unless they must move anyway.
func (o overlaps) addForeign(addresses []address, foreign addressSet) {
	for _, a := range addresses {
		if other, found := foreign.find(a.span); found && o[a] == nil {
			o[a] = []address{other}
		}
	}
}

// involved returns the addresses on either side of an overlap.
func (o overlaps) involved() map[address]bool {
	involved := map[address]bool{}
	for a, others := range o {
		involved[a] = true
		for _, other := range others {
			involved[other] = true
		}
	}
	return involved
}

func (o overlaps) report(p *audit.Pass, c *cluster, admin addressSet) {
	var entries []address
	byPools, vips := map[address]bool{}, c.addressesOf(ingressVIP)
	for a, others := range o {
		switch {
		case a.role == poolEntry:
			entries, byPools[a] = append(entries, a), true
		case !slices.ContainsFunc(others, func(other address) bool { return other.role != poolEntry }):
			// A range that holds nothing but pools can stay, since they are easier to move.
			entries, byPools[a] = append(entries, others...), true
		}
	}
	poolFix := sync.OnceValue(func() []audit.Remedy { return clearPools(c, entries, admin) }) // One fix mends them all.
	for a, others := range o {
		f := overlapFinding(a, others)
		switch {
		case byPools[a] && !coversIngress(a, vips):
			f.Remedies = poolFix()
		case others[0].text == a.text && others[0].field == a.field && others[0].resource == a.resource:
			f.Remedies = changeAddresses(c, a)
			f.Remedies[0].Advice = "It is listed twice: change only the second."
		default:
			f.Remedies = changeAddresses(c, a)
		}
		advice.Report(p, f)
	}
}

// coversIngress reports whether a is a pod or service range that holds the ingress VIP, which stays where it is when pools move.
func coversIngress(a address, vips []address) bool {
	return a.role != poolEntry && slices.ContainsFunc(vips, func(vip address) bool { return a.contains(vip.span) })
}

func overlapFinding(a address, others []address) audit.Finding {
	first, outcome := others[0], "Two machines will answer on one address, and traffic to it will be lost."
	switch a.role {
	case podRange, serviceRange:
		outcome = "Traffic to those addresses will be routed inside the cluster, and never arrive."
	case poolEntry:
		outcome = "The load balancer will refuse the pool, or give a Service an address that is in use."
	}
	f := audit.Finding{Resource: a.resource, Field: a.field, Key: a.text, Expected: "clear of " + first.String(), Actual: a.text}
	theirs := "its " + first.String()
	if first.resource != a.resource {
		f.Involves, theirs = []string{first.resource}, fmt.Sprintf("the %s of %s", first, first.holder())
	} else if first.role == a.role {
		theirs = "its other " + first.String()
	}
	f.Message = fmt.Sprintf("The %s of %s overlaps %s%s. %s", a, a.holder(), theirs, andOthers(len(others)), outcome)
	return f
}
