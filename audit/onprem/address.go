package onprem

import (
	"slices"

	"github.com/pooldrift/pooldrift/audit"
)

// A role is what an address is for, in the words of a message.
type role string

const (
	podRange         role = "pod range"
	serviceRange     role = "service range"
	workerNode       role = "node address"
	controlPlaneNode role = "control plane address"
	balancerNode     role = "load balancer address"
	gateway          role = "gateway"
	netmask          role = "netmask"
	controlPlaneVIP  role = "control plane VIP"
	ingressVIP       role = "ingress VIP"
	addonsVIP        role = "add-ons VIP"
	poolEntry        role = "address pool entry"
	dnsServer        role = "DNS server"
	ntpServer        role = "NTP server"
	vCenter          role = "vCenter address"
	bgpPeer          role = "BGP peer"
	// peeredNode refers to a control plane node, so it is not a second use of that address.
	peeredNode role = "BGP peer's control plane node"
)

// An address is one entry of a cluster's or pool's configuration: an IP address, a CIDR or a range.
type address struct {
	// resource is the cluster or pool that holds it, and field its API path.
	resource, field string
	role            role
	text            string
	allowed         notation
	// span is zero if err is set. Only onprem.ip-range reports err; to other rules the entry is unknown.
	span
	err error
}

// addressProperties are those that hold addresses.
const addressProperties = audit.OnPremPodCIDRs | audit.OnPremServiceCIDRs | audit.OnPremNodeIPs | audit.OnPremControlPlaneIPs |
	audit.OnPremHostConfig | audit.OnPremVIPs | audit.OnPremAddressPools | audit.OnPremLoadBalancer

const (
	workerBlocksField    = "networkConfig.staticIpConfig.ipBlocks"
	controlPlaneMachines = "controlPlane.controlPlaneNodePoolConfig.nodePoolConfig.nodeConfigs"
)

// clusterAddresses returns every address that the cluster itself gives, without its pools'.
func clusterAddresses(c *audit.OnPremCluster) []address {
	w := addressWalk{resource: c.Resource}
	n, lb := &c.Network, &c.LoadBalancer

	w.add(podRange, rangeField(c.Platform, podRange), asCIDR, n.PodCIDRs...)
	w.add(serviceRange, rangeField(c.Platform, serviceRange), asCIDR, n.ServiceCIDRs...)

	w.addBlocks(controlPlaneNode, controlPlaneBlockField(c), controlPlaneBlocks(n)...)
	w.add(controlPlaneNode, controlPlaneMachines+".nodeIp", asAddress, n.ControlPlaneIPs...)
	w.addBlocks(workerNode, workerBlocksField, n.WorkerBlocks...)

	w.add(dnsServer, "networkConfig.hostConfig.dnsServers", asAddress, n.DNSServers...)
	w.addHosts(ntpServer, "networkConfig.hostConfig.ntpServers", n.NTPServers...)
	w.addHosts(vCenter, "vcenter.address", n.VCenter)

	w.add(controlPlaneVIP, "loadBalancer.vipConfig.controlPlaneVip", asAddress, lb.ControlPlaneVIP)
	w.add(ingressVIP, "loadBalancer.vipConfig.ingressVip", asAddress, lb.IngressVIP)
	w.add(addonsVIP, "loadBalancer.vipConfig.addonsVip", asAddress, lb.AddonsVIP)

	balancer := "loadBalancer." + string(lb.Kind)
	for _, pool := range lb.AddressPools {
		w.add(poolEntry, balancer+".addressPools.addresses", asCIDR|asRange, pool.Addresses...)
	}
	w.addHosts(balancerNode, balancer+".address", lb.F5Address)
	w.add(balancerNode, balancer+".masterIp", asAddress, lb.SeesawMasterIP)
	w.addBlocks(balancerNode, balancer+".ipBlocks", lb.SeesawBlocks...)
	w.add(balancerNode, balancer+".loadBalancerNodePoolConfig.nodePoolConfig.nodeConfigs.nodeIp", asAddress, lb.NodeIPs...)
	for _, peer := range lb.BGPPeers {
		w.add(bgpPeer, balancer+".bgpPeerConfigs.ipAddress", asAddress, peer.IP)
		w.add(peeredNode, balancer+".bgpPeerConfigs.controlPlaneNodes", asAddress, peer.ControlPlaneNodes...)
	}
	return w.addresses
}

// poolAddresses returns the machines of a bare metal pool. A VMware pool takes its addresses from its cluster.
func poolAddresses(pool *audit.OnPremPool) []address {
	w := addressWalk{resource: pool.Resource}
	w.add(workerNode, "nodePoolConfig.nodeConfigs.nodeIp", asAddress, pool.NodeIPs...)
	return w.addresses
}

func rangeField(platform audit.Platform, r role) string {
	parent := "networkConfig."
	if platform == audit.BareMetal {
		parent += "islandModeCidr."
	}
	if r == podRange {
		return parent + "podAddressCidrBlocks"
	}
	return parent + "serviceAddressCidrBlocks"
}

func controlPlaneBlockField(c *audit.OnPremCluster) string {
	if c.Admin {
		return "networkConfig.haControlPlaneConfig.controlPlaneIpBlock"
	}
	return "networkConfig.controlPlaneV2Config.controlPlaneIpBlock"
}

func controlPlaneBlocks(n *audit.Network) []audit.IPBlock {
	if n.ControlPlaneBlock == nil {
		return nil
	}
	return append([]audit.IPBlock{*n.ControlPlaneBlock}, n.MoreControlPlaneBlocks...)
}

type addressWalk struct {
	resource  string
	addresses []address
}

// add leaves out the entries that are not given.
func (w *addressWalk) add(r role, field string, allowed notation, texts ...string) {
	for _, text := range texts {
		if text != "" {
			s, err := parseSpan(text, allowed)
			w.addresses = append(w.addresses, address{w.resource, field, r, text, allowed, s, err})
		}
	}
}

// addHosts is for fields that also take host names, which it leaves out.
func (w *addressWalk) addHosts(r role, field string, texts ...string) {
	for _, text := range texts {
		if _, err := parseSpan(text, asAddress); err == nil {
			w.add(r, field, asAddress, text)
		}
	}
}

func (w *addressWalk) addBlocks(r role, field string, blocks ...audit.IPBlock) {
	hosts := field + ".ips.ip"
	for _, b := range blocks {
		w.addresses = slices.Grow(w.addresses, 2+len(b.Hosts)+len(b.Ranges))
		w.add(netmask, field+".netmask", asAddress, b.Netmask)
		w.add(gateway, field+".gateway", asAddress, b.Gateway)
		for _, host := range b.Hosts {
			w.add(r, hosts, asAddress|asCIDR, host.IP)
		}
		w.add(r, hosts, asRange, b.Ranges...)
	}
}
