package onprem

import (
	"cmp"
	"fmt"
	"net/netip"
	"slices"
	"strconv"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var loadBalancer = &audit.Rule{
	ID:       "onprem.load-balancer",
	Severity: audit.Error,
	Doc:      "A user cluster's load balancer can serve its VIPs.",
	Reason: "A bundled load balancer announces the ingress VIP only if an address pool holds it. With BGP, every control plane node needs a peer. " +
		"On VMware, MetalLB needs a node pool to run on, " +
		"a Controlplane V2 VIP must be in the control plane's subnet, and a manual load balancer needs node ports from 30000 to 32767. " +
		"It is a warning if an address pool is outside the nodes' subnets, or if a VIP is outside the control plane's but the load balancer is not MetalLB: both work if they are routed. " +
		"The control plane VIP may be anywhere on an advanced cluster with a manual load balancer, or with masterNode.controlPlaneLoadBalancer.mode: manual. " +
		"The API does not show that mode, so on a live advanced cluster this is a warning.",
	Example: "The ingress VIP is 10.20.0.99, and the only address pool is 10.20.0.100-10.20.0.120.",
	Fix:     "Add the ingress VIP to an address pool, or enable the load balancer on a node pool. Other VIPs and node ports need the cluster to be recreated.",
	Source:  vmwareDocs + "how-to/bundled-load-balance-metallb",
	Check: func(p *audit.Pass) {
		for _, c := range clusters(p) {
			if c.Admin {
				continue
			}
			b, vmware, kind := balancerCheck{p, c, c.overlaps().involved()}, c.Platform == audit.VMware, c.LoadBalancer.Kind
			if !b.known(kind != "", audit.OnPremLoadBalancer) {
				continue
			}
			if kind == audit.MetalLB || kind == audit.BGP {
				b.ingressInPool()
			}
			if kind == audit.BGP {
				b.nodesHavePeers()
			}
			if vmware {
				b.controlPlaneVIPInSubnet()
			}
			if vmware && kind == audit.MetalLB {
				b.poolsInSubnet()
				b.hasNodes()
			}
			if vmware && kind == audit.ManualLB {
				b.nodePorts()
			}
		}
	},
}

type balancerCheck struct {
	p *audit.Pass
	*cluster
	// overlapping addresses are onprem.ip-overlap's to report. Where they lie is judged once that is settled.
	overlapping map[address]bool
}

// known skips the cluster unless ok holds and the properties are known.
func (b balancerCheck) known(ok bool, properties audit.OnPremProperty) bool {
	if ok = ok && !b.Unknown.Has(properties); !ok {
		b.p.Skip(b.Resource, "")
	}
	return ok
}

func (b balancerCheck) ingressInPool() {
	if !b.known(!b.malformed(ingressVIP, poolEntry), audit.OnPremVIPs|audit.OnPremAddressPools) || b.LoadBalancer.DisableBundledIngress {
		return
	}
	f := audit.Finding{Resource: b.Resource, Field: "loadBalancer.vipConfig.ingressVip", Expected: "in an address pool", Actual: b.LoadBalancer.IngressVIP}
	if f.Actual == "" && b.Platform == audit.VMware { // On bare metal the API does not show that ingress is off.
		f.Message = fmt.Sprintf("Cluster %s has the bundled ingress, but no ingress VIP. Creating it will fail.", b.id())
		f.Remedies = advice.Recreate(b.Resource, advice.Set(f.Field, address{role: ingressVIP}.substitute()))
		advice.Report(b.p, f)
	}
	entries := b.addressesOf(poolEntry)
	for _, vip := range b.addressesOf(ingressVIP) {
		if _, pooled := newAddressSet(entries).find(vip.span); pooled || !b.known(!b.overlapping[vip], 0) {
			continue
		}
		held := "it has none"
		if len(entries) > 0 {
			held = "they hold " + entries[0].text + andOthers(len(entries))
		}
		f.Message = fmt.Sprintf("The %s of cluster %s is in none of its address pools: %s. Nothing will announce it, so ingress traffic will not arrive.", vip, b.id(), held)
		f.Remedies = b.poolIngress(vip, len(entries) > 0)
		advice.Report(b.p, f)
	}
}

// poolIngress adds the VIP to an address pool or, if it lies outside the nodes' subnets and so is probably mistyped, takes it from one.
func (b balancerCheck) poolIngress(vip address, hasPools bool) []audit.Remedy {
	inside := func(s *subnet) bool { prefix, sound := s.prefix(); return !sound || prefix.Contains(vip.first) }
	if hasPools && !b.Network.DHCP && len(b.Network.WorkerBlocks) > 0 && !slices.ContainsFunc(b.subnets(), inside) {
		return changeAddresses(b.cluster, vip)
	}
	return advice.Update(b.Resource, advice.Append("loadBalancer."+string(b.LoadBalancer.Kind)+".addressPools.addresses", audit.Text(alone(vip))))
}

func (b balancerCheck) nodesHavePeers() {
	peers := b.LoadBalancer.BGPPeers
	if !b.known(len(peers) > 0 && !b.malformed(controlPlaneNode, peeredNode), audit.OnPremControlPlaneIPs) ||
		slices.ContainsFunc(peers, func(peer audit.BGPPeer) bool { return len(peer.ControlPlaneNodes) == 0 }) {
		return
	}
	const field = "loadBalancer.bgpLbConfig.bgpPeerConfigs.controlPlaneNodes"
	peered := newAddressSet(b.addressesOf(peeredNode))
	for _, node := range b.addressesOf(controlPlaneNode) {
		if _, found := peered.find(node.span); !found {
			advice.Report(b.p, audit.Finding{
				Resource: b.Resource,
				Field:    field,
				Key:      node.text,
				Expected: "a peer for " + node.text,
				Actual:   "none",
				Message:  fmt.Sprintf("No BGP peer of cluster %s lists its %s. That node cannot announce the control plane VIP.", b.id(), node),
				Remedies: advice.Update(b.Resource, advice.Append(field, audit.Text(node.text))),
			})
		}
	}
}

func (b balancerCheck) controlPlaneVIPInSubnet() {
	block, kind := b.Network.ControlPlaneBlock, b.LoadBalancer.Kind
	if !b.known(!b.malformed(controlPlaneVIP), audit.OnPremControlPlaneV2|audit.OnPremControlPlaneIPs|audit.OnPremVIPs) || !b.ControlPlaneV2 || block == nil {
		return
	}
	if b.LoadBalancer.ManualControlPlane || kind == audit.ManualLB && (!b.known(true, audit.OnPremAdvanced) || b.Advanced) {
		return
	}
	subnets := b.subnets()
	i := slices.IndexFunc(subnets, func(s *subnet) bool { return s.gateway.text == block.Gateway && s.netmask.text == block.Netmask })
	prefix, sound := subnets[i].prefix()
	for _, vip := range b.addressesOf(controlPlaneVIP) {
		if !b.known(sound, 0) || prefix.Contains(vip.first) || !b.known(!b.overlapping[vip], 0) {
			continue
		}
		severity, outcome := audit.Error, "The control plane nodes announce it there, so the API server will be out of reach."
		// The API does not show whether an advanced cluster that exists leaves its control plane to a manual load balancer.
		if kind != audit.MetalLB || b.Advanced && b.State != "" {
			severity, outcome = audit.Warning, "The API server will be out of reach, unless your own load balancer serves that address."
		}
		advice.Report(b.p, audit.Finding{
			Resource: b.Resource,
			Severity: severity,
			Field:    vip.field,
			Expected: "in " + prefix.String(),
			Actual:   vip.text,
			Message:  fmt.Sprintf("The %s of cluster %s is outside %s, the control plane's subnet. %s", vip, b.id(), prefix, outcome),
			Remedies: advice.Recreate(b.Resource, vip.edit(advice.Choose("a free address of "+prefix.String()))),
		})
	}
}

func (b balancerCheck) poolsInSubnet() {
	if !b.known(!b.malformed(poolEntry), audit.OnPremNodeIPs|audit.OnPremControlPlaneIPs|audit.OnPremAddressPools) || b.Network.DHCP || len(b.Network.WorkerBlocks) == 0 {
		return
	}
	var prefixes []netip.Prefix
	for _, s := range b.subnets() {
		prefix, sound := s.prefix()
		if !b.known(sound, 0) {
			return
		}
		prefixes = append(prefixes, prefix)
	}
	strays := slices.DeleteFunc(b.addressesOf(poolEntry), func(a address) bool {
		inside := func(prefix netip.Prefix) bool { return prefix.Contains(a.first) && prefix.Contains(a.last) }
		return slices.ContainsFunc(prefixes, inside) || !b.known(!b.overlapping[a], 0)
	})
	if len(strays) == 0 {
		return
	}
	remedies := changeAddresses(b.cluster, slices.Clone(strays)...)
	remedies[0].Advice = "Nothing, if the addresses are routed to the nodes. Otherwise move them."
	subnets := slices.MinFunc(prefixes, netip.Prefix.Compare).String() + andOthers(len(prefixes))
	advice.Report(b.p, audit.Finding{
		Resource: b.Resource,
		Severity: audit.Warning,
		Field:    strays[0].field,
		Expected: "in " + subnets,
		Actual:   strays[0].text,
		Message: fmt.Sprintf("The %s%s of cluster %s is not within the nodes' subnet %s. Services that take such an address will be out of reach, unless it is routed to the nodes.",
			strays[0], andOthers(len(strays)), b.id(), subnets),
		Remedies: remedies,
	})
}

// hasNodes leaves a cluster without any pool to onprem.worker-count.
func (b balancerCheck) hasNodes() {
	unknown := func(np *pool) bool { return np.Unknown.Has(audit.OnPremLoadBalancer) }
	if !b.known(b.allPools && !slices.ContainsFunc(b.pools, unknown), 0) ||
		len(b.pools) == 0 || slices.ContainsFunc(b.pools, func(np *pool) bool { return np.LoadBalancer }) {
		return
	}
	// Advanced clusters at 1.31 run MetalLB on every node.
	if r, known := b.release(); (b.Advanced || b.Unknown.Has(audit.OnPremAdvanced)) && (!known || r.series() == "1.31") {
		b.known(known, audit.OnPremAdvanced)
		return
	}
	// A pool that runs MetalLB must be a Linux one at the cluster's version.
	fit := slices.DeleteFunc(slices.Clone(b.pools), func(np *pool) bool { return np.ImageType == "windows" || np.Version != "" && np.Version != b.Version })
	remedies := advice.SayAt(b.Resource, "Add a Linux node pool at the cluster's version, with the load balancer enabled.")
	if len(fit) > 0 {
		first := slices.MinFunc(fit, func(x, y *pool) int { return cmp.Compare(x.Resource, y.Resource) })
		remedies = advice.Update(first.Resource, advice.Set("config.enableLoadBalancer", audit.Switch(true)))
	}
	advice.Report(b.p, audit.Finding{
		Resource: b.Resource,
		Field:    "config.enableLoadBalancer",
		Expected: "true",
		Actual:   "false",
		Message:  fmt.Sprintf("Cluster %s uses MetalLB, but none of its node pools has the load balancer enabled. No Service's address will be announced.", b.id()),
		Remedies: remedies,
		Involves: b.poolResources(),
	})
}

func (b balancerCheck) nodePorts() {
	const lowest, highest = 30000, 32767
	r, versioned := b.release()
	judged := b.known(versioned, audit.OnPremControlPlaneV2|audit.OnPremVIPs)
	ingress := judged && !b.LoadBalancer.DisableBundledIngress && (!b.ControlPlaneV2 || !r.atLeast(30))
	ports := b.LoadBalancer.NodePorts
	for _, port := range []struct {
		field    string
		number   int64
		required bool
	}{
		{"ingressHttpNodePort", ports.IngressHTTP, ingress},
		{"ingressHttpsNodePort", ports.IngressHTTPS, ingress},
		{"controlPlaneNodePort", ports.ControlPlane, judged && !b.ControlPlaneV2},
		{"konnectivityServerNodePort", ports.Konnectivity, false},
	} {
		if port.number == 0 && !port.required || lowest <= port.number && port.number <= highest {
			continue
		}
		actual := "unset"
		if port.number != 0 {
			actual = strconv.FormatInt(port.number, 10)
		}
		advice.Report(b.p, audit.Finding{
			Resource: b.Resource,
			Field:    "loadBalancer.manualLbConfig." + port.field,
			Expected: fmt.Sprintf("%d-%d", lowest, highest),
			Actual:   actual,
			Message: fmt.Sprintf("The %s of cluster %s is %s, but must be from %d to %d. The load balancer will have nowhere to send that traffic.",
				port.field, b.id(), actual, lowest, highest),
			Remedies: advice.Recreate(b.Resource, advice.Set("loadBalancer.manualLbConfig."+port.field, advice.Choose("a free node port"))),
		})
	}
}
