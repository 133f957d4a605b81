package resource

import (
	"cmp"

	"github.com/pooldrift/pooldrift/audit"
)

// A VMwareNetwork holds a cluster's addresses, other than its load balancer's.
type VMwareNetwork struct {
	PodCIDRs     []string `json:"podAddressCidrBlocks"`
	ServiceCIDRs []string `json:"serviceAddressCidrBlocks"`
	DHCP         struct {
		Enabled bool `json:"enabled"`
	} `json:"dhcpIpConfig"`
	Static struct {
		IPBlocks []IPBlock `json:"ipBlocks"`
	} `json:"staticIpConfig"`
	ControlPlaneV2 controlPlaneBlock `json:"controlPlaneV2Config"`
	HAControlPlane controlPlaneBlock `json:"haControlPlaneConfig"`
	HostConfig     struct {
		DNSServers []string `json:"dnsServers"`
		NTPServers []string `json:"ntpServers"`
	} `json:"hostConfig"`
}

type controlPlaneBlock struct {
	Block *IPBlock `json:"controlPlaneIpBlock"`
}

func (x *VMwareNetwork) network() audit.Network {
	n := audit.Network{
		PodCIDRs:     x.PodCIDRs,
		ServiceCIDRs: x.ServiceCIDRs,
		DHCP:         x.DHCP.Enabled,
		WorkerBlocks: convert(x.Static.IPBlocks, IPBlock.Block),
		DNSServers:   x.HostConfig.DNSServers,
		NTPServers:   x.HostConfig.NTPServers,
	}
	// A block with nothing in it is a placeholder, not a block.
	if b := cmp.Or(x.ControlPlaneV2.Block, x.HAControlPlane.Block); b != nil && (b.Requested || b.Netmask != "" || b.Gateway != "" || len(b.IPs) > 0) {
		n.ControlPlaneBlock = new(b.Block())
	}
	return n
}

// An IPBlock is a set of static addresses in one subnet.
type IPBlock struct {
	Netmask string `json:"netmask"`
	Gateway string `json:"gateway"`
	IPs     []Host `json:"ips"`
	// Ranges are further hosts, as a module takes them. The API has no such form.
	Ranges []string `json:"-"`
	// Requested is set for a block that is sent even if it is empty.
	Requested bool `json:"-"`
}

// A Host is an entry of an [IPBlock].
type Host struct {
	IP       string `json:"ip"`
	Hostname string `json:"hostname"`
}

// Block maps the block.
func (x IPBlock) Block() audit.IPBlock {
	return audit.IPBlock{Netmask: x.Netmask, Gateway: x.Gateway, Ranges: x.Ranges, Hosts: convert(x.IPs, func(h Host) audit.Host { return audit.Host(h) })}
}

// A VMwareBalancer is a cluster's load balancer, which is of one kind.
type VMwareBalancer struct {
	VIPs    VIPs       `json:"vipConfig"`
	MetalLB *MetalLB   `json:"metalLbConfig"`
	Manual  *NodePorts `json:"manualLbConfig"`
	F5      *F5        `json:"f5Config"`
	Seesaw  *Seesaw    `json:"seesawConfig"`
}

// MetalLB is the bundled load balancer.
type MetalLB struct {
	AddressPools []AddressPool `json:"addressPools"`
}

// NodePorts are where a manual load balancer sends traffic.
type NodePorts struct {
	IngressHTTP  Int `json:"ingressHttpNodePort"`
	IngressHTTPS Int `json:"ingressHttpsNodePort"`
	ControlPlane Int `json:"controlPlaneNodePort"`
	Konnectivity Int `json:"konnectivityServerNodePort"`
}

// F5 is an integrated F5 BIG-IP.
type F5 struct {
	Address string `json:"address"`
}

// Seesaw is the older bundled load balancer.
type Seesaw struct {
	MasterIP string    `json:"masterIp"`
	IPBlocks []IPBlock `json:"ipBlocks"`
}

func (x *VMwareBalancer) balancer() audit.LoadBalancer {
	lb := x.VIPs.balancer()
	switch {
	case x.MetalLB != nil:
		lb.Kind, lb.AddressPools = audit.MetalLB, addressPools(x.MetalLB.AddressPools)
	case x.Manual != nil:
		lb.Kind = audit.ManualLB
		lb.NodePorts = audit.NodePorts{
			IngressHTTP:  int64(x.Manual.IngressHTTP),
			IngressHTTPS: int64(x.Manual.IngressHTTPS),
			ControlPlane: int64(x.Manual.ControlPlane),
			Konnectivity: int64(x.Manual.Konnectivity),
		}
	case x.F5 != nil:
		lb.Kind, lb.F5Address = audit.F5, x.F5.Address
	case x.Seesaw != nil:
		lb.Kind, lb.SeesawMasterIP, lb.SeesawBlocks = audit.Seesaw, x.Seesaw.MasterIP, convert(x.Seesaw.IPBlocks, IPBlock.Block)
	}
	return lb
}
