package resource

import (
	"cmp"

	"github.com/pooldrift/pooldrift/audit"
)

// A VMwareCluster is a user or admin cluster on VMware.
type VMwareCluster struct {
	Name string `json:"name"`
	onPremCluster
	OnPremVersion         string `json:"onPremVersion"`
	EnableAdvancedCluster bool   `json:"enableAdvancedCluster"`
	EnableControlPlaneV2  bool   `json:"enableControlPlaneV2"`
	DisableBundledIngress bool   `json:"disableBundledIngress"`
	DataplaneV2           *struct {
		Enabled            bool `json:"dataplaneV2Enabled"`
		AdvancedNetworking bool `json:"advancedNetworking"`
	} `json:"dataplaneV2"`
	ControlPlaneNode struct {
		CPUs     Int `json:"cpus"`
		Memory   Int `json:"memory"`
		Replicas Int `json:"replicas"`
	} `json:"controlPlaneNode"`
	NetworkConfig *vmwareNetwork       `json:"networkConfig"`
	LoadBalancer  *vmwareBalancer      `json:"loadBalancer"`
	Authorization *onPremAuthorization `json:"authorization"`
	VCenter       struct {
		Address string `json:"address"`
	} `json:"vcenter"`
	Proxy struct {
		Credentials proxyCredentials `json:"url"`
	} `json:"proxy"`
}

// AddTo adds the cluster to the inventory. A section that is missing altogether, as in the API's basic view, is unknown.
func (x *VMwareCluster) AddTo(inv *audit.Inventory) {
	c := x.cluster(x.Name, audit.VMware, audit.VMwareClusters, audit.VMwareAdminClusters)
	c.Version = x.OnPremVersion
	c.Advanced, c.ControlPlaneV2 = x.EnableAdvancedCluster, x.EnableControlPlaneV2
	node := x.ControlPlaneNode
	c.ControlPlane = audit.ControlPlaneSize{CPUs: int64(node.CPUs), MemoryMB: int64(node.Memory), Replicas: int64(node.Replicas)}
	c.ProxyCredentials = bool(x.Proxy.Credentials)
	if !c.Admin { // An admin cluster's block lists viewers only.
		c.AdminUsers = x.Authorization.admins()
	}
	if x.DataplaneV2 != nil {
		c.DataplaneV2, c.AdvancedNetworking = x.DataplaneV2.Enabled, x.DataplaneV2.AdvancedNetworking
	} else {
		c.Unknown |= audit.OnPremDataplaneV2
	}
	if x.NetworkConfig != nil {
		c.Network = x.NetworkConfig.network()
	} else {
		c.Unknown |= audit.OnPremPodCIDRs | audit.OnPremServiceCIDRs | audit.OnPremNodeIPs | audit.OnPremControlPlaneIPs | audit.OnPremHostConfig
	}
	if x.LoadBalancer != nil {
		c.LoadBalancer = x.LoadBalancer.balancer()
	} else {
		c.Unknown |= audit.OnPremLoadBalancer | audit.OnPremVIPs | audit.OnPremAddressPools
	}
	if x.NetworkConfig == nil && x.LoadBalancer == nil { // In the basic view a flag that is absent may still be on.
		c.Unknown |= audit.OnPremControlPlaneV2 | audit.OnPremAdvanced | audit.OnPremNodeSize | audit.OnPremUsers
	}
	c.Network.VCenter = x.VCenter.Address
	c.LoadBalancer.DisableBundledIngress = x.DisableBundledIngress
	inv.OnPremClusters = append(inv.OnPremClusters, c)
}

type vmwareNetwork struct {
	PodCIDRs     []string `json:"podAddressCidrBlocks"`
	ServiceCIDRs []string `json:"serviceAddressCidrBlocks"`
	DHCP         struct {
		Enabled bool `json:"enabled"`
	} `json:"dhcpIpConfig"`
	Static struct {
		IPBlocks vmwareBlocks `json:"ipBlocks"`
	} `json:"staticIpConfig"`
	ControlPlaneV2 vmwareControlPlane `json:"controlPlaneV2Config"`
	HAControlPlane vmwareControlPlane `json:"haControlPlaneConfig"`
	HostConfig     struct {
		DNSServers []string `json:"dnsServers"`
		NTPServers []string `json:"ntpServers"`
	} `json:"hostConfig"`
}

type vmwareControlPlane struct {
	Block *vmwareBlock `json:"controlPlaneIpBlock"`
}

func (x *vmwareNetwork) network() audit.Network {
	n := audit.Network{
		PodCIDRs:     x.PodCIDRs,
		ServiceCIDRs: x.ServiceCIDRs,
		DHCP:         x.DHCP.Enabled,
		WorkerBlocks: x.Static.IPBlocks.blocks(),
		DNSServers:   x.HostConfig.DNSServers,
		NTPServers:   x.HostConfig.NTPServers,
	}
	// A block with nothing in it is a placeholder, not a block.
	if b := cmp.Or(x.ControlPlaneV2.Block, x.HAControlPlane.Block); b != nil && (b.Netmask != "" || b.Gateway != "" || len(b.IPs) > 0) {
		n.ControlPlaneBlock = new(b.block())
	}
	return n
}

type vmwareBlock struct {
	Netmask string `json:"netmask"`
	Gateway string `json:"gateway"`
	IPs     []struct {
		IP       string `json:"ip"`
		Hostname string `json:"hostname"`
	} `json:"ips"`
}

func (x *vmwareBlock) block() audit.IPBlock {
	b := audit.IPBlock{Netmask: x.Netmask, Gateway: x.Gateway}
	for _, host := range x.IPs {
		b.Hosts = append(b.Hosts, audit.Host(host))
	}
	return b
}

type vmwareBlocks []vmwareBlock

func (x vmwareBlocks) blocks() (blocks []audit.IPBlock) {
	for _, b := range x {
		blocks = append(blocks, b.block())
	}
	return blocks
}

type vmwareBalancer struct {
	VIPs    onPremVIPs `json:"vipConfig"`
	MetalLB *struct {
		AddressPools onPremAddressPools `json:"addressPools"`
	} `json:"metalLbConfig"`
	Manual *struct {
		IngressHTTP  Int `json:"ingressHttpNodePort"`
		IngressHTTPS Int `json:"ingressHttpsNodePort"`
		ControlPlane Int `json:"controlPlaneNodePort"`
		Konnectivity Int `json:"konnectivityServerNodePort"`
	} `json:"manualLbConfig"`
	F5 *struct {
		Address string `json:"address"`
	} `json:"f5Config"`
	Seesaw *struct {
		MasterIP string       `json:"masterIp"`
		IPBlocks vmwareBlocks `json:"ipBlocks"`
	} `json:"seesawConfig"`
}

func (x *vmwareBalancer) balancer() audit.LoadBalancer {
	lb := x.VIPs.balancer()
	switch {
	case x.MetalLB != nil:
		lb.Kind, lb.AddressPools = audit.MetalLB, x.MetalLB.AddressPools.pools()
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
		lb.Kind, lb.SeesawMasterIP, lb.SeesawBlocks = audit.Seesaw, x.Seesaw.MasterIP, x.Seesaw.IPBlocks.blocks()
	}
	return lb
}

// A VMwareNodePool is a node pool of a user cluster on VMware.
type VMwareNodePool struct {
	Name string `json:"name"`
	onPremHealth
	OnPremVersion string `json:"onPremVersion"`
	Config        *struct {
		ImageType          string            `json:"imageType"`
		Image              string            `json:"image"`
		CPUs               Int               `json:"cpus"`
		MemoryMB           Int               `json:"memoryMb"`
		BootDiskSizeGB     Int               `json:"bootDiskSizeGb"`
		Replicas           *Int              `json:"replicas"`
		EnableLoadBalancer bool              `json:"enableLoadBalancer"`
		Taints             onPremTaints      `json:"taints"`
		Labels             map[string]string `json:"labels"`
	} `json:"config"`
	NodePoolAutoscaling struct {
		MinReplicas Int `json:"minReplicas"`
		MaxReplicas Int `json:"maxReplicas"`
	} `json:"nodePoolAutoscaling"`
}

// AddTo adds the pool to the inventory.
func (x *VMwareNodePool) AddTo(inv *audit.Inventory) {
	p := &audit.OnPremPool{
		Resource: onPremName(x.Name, audit.VMwareClusters, audit.VMwareNodePools),
		Platform: audit.VMware,
		Health:   x.health(),
		Version:  x.OnPremVersion,
	}
	p.Cluster = onPremName(p.Resource, audit.VMwareClusters)
	if a := x.NodePoolAutoscaling; a.MinReplicas != 0 || a.MaxReplicas != 0 {
		p.Autoscaling = &audit.Autoscaling{Min: int64(a.MinReplicas), Max: int64(a.MaxReplicas), Total: true}
	}
	if c := x.Config; c != nil {
		p.ImageType, p.Image = c.ImageType, c.Image
		p.CPUs, p.MemoryMB, p.BootDiskGB = int64(c.CPUs), int64(c.MemoryMB), int64(c.BootDiskSizeGB)
		p.Replicas, p.LoadBalancer = (*int64)(c.Replicas), c.EnableLoadBalancer
		p.Taints, p.Labels = c.Taints.taints(), c.Labels
	} else {
		p.Unknown = audit.OnPremImage | audit.OnPremNodeSize | audit.OnPremReplicas | audit.OnPremLoadBalancer | audit.OnPremTaints | audit.OnPremLabels
	}
	inv.OnPremPools = append(inv.OnPremPools, p)
}
