package resource

import "github.com/pooldrift/pooldrift/audit"

// A BareMetalCluster is a user or admin cluster on bare metal.
type BareMetalCluster struct {
	Name string `json:"name"`
	onPremCluster
	BareMetalVersion string `json:"bareMetalVersion"`
	NetworkConfig    *struct {
		IslandModeCIDR struct {
			PodCIDRs     []string `json:"podAddressCidrBlocks"`
			ServiceCIDRs []string `json:"serviceAddressCidrBlocks"`
		} `json:"islandModeCidr"`
	} `json:"networkConfig"`
	ControlPlane *struct {
		Pool bareMetalPool `json:"controlPlaneNodePoolConfig"`
	} `json:"controlPlane"`
	LoadBalancer *bareMetalBalancer `json:"loadBalancer"`
	NodeConfig   struct {
		MaxPodsPerNode Int `json:"maxPodsPerNode"`
	} `json:"nodeConfig"`
	SecurityConfig struct {
		Authorization *onPremAuthorization `json:"authorization"`
	} `json:"securityConfig"`
	Proxy struct {
		Credentials proxyCredentials `json:"uri"`
	} `json:"proxy"`
}

// AddTo adds the cluster to the inventory. A section that is missing altogether, as in the API's basic view, is unknown.
func (x *BareMetalCluster) AddTo(inv *audit.Inventory) {
	c := x.cluster(x.Name, audit.BareMetal, audit.BareMetalClusters, audit.BareMetalAdminClusters)
	c.Version = x.BareMetalVersion
	c.AdminUsers = x.SecurityConfig.Authorization.admins()
	c.ProxyCredentials = bool(x.Proxy.Credentials)
	c.Network.MaxPodsPerNode = int64(x.NodeConfig.MaxPodsPerNode)
	if n := x.NetworkConfig; n != nil {
		c.Network.PodCIDRs, c.Network.ServiceCIDRs = n.IslandModeCIDR.PodCIDRs, n.IslandModeCIDR.ServiceCIDRs
	} else {
		c.Unknown |= audit.OnPremPodCIDRs | audit.OnPremServiceCIDRs
	}
	if x.ControlPlane != nil {
		c.Network.ControlPlaneIPs = x.ControlPlane.Pool.Nodes.ips()
	} else {
		c.Unknown |= audit.OnPremControlPlaneIPs
	}
	if x.LoadBalancer != nil {
		c.LoadBalancer = x.LoadBalancer.balancer()
	} else {
		c.Unknown |= audit.OnPremLoadBalancer | audit.OnPremVIPs | audit.OnPremAddressPools
	}
	inv.OnPremClusters = append(inv.OnPremClusters, c)
}

type bareMetalBalancer struct {
	VIPs    onPremVIPs        `json:"vipConfig"`
	MetalLB *bareMetalBundled `json:"metalLbConfig"`
	BGP     *bareMetalBundled `json:"bgpLbConfig"`
	Manual  *struct{}         `json:"manualLbConfig"`
}

// bareMetalBundled is a load balancer that runs in the cluster.
type bareMetalBundled struct {
	AddressPools onPremAddressPools `json:"addressPools"`
	Pool         bareMetalPool      `json:"loadBalancerNodePoolConfig"`
	Peers        []struct {
		IP                string   `json:"ipAddress"`
		ControlPlaneNodes []string `json:"controlPlaneNodes"`
	} `json:"bgpPeerConfigs"`
}

func (x *bareMetalBalancer) balancer() audit.LoadBalancer {
	lb := x.VIPs.balancer()
	var bundled bareMetalBundled
	switch {
	case x.MetalLB != nil:
		lb.Kind, bundled = audit.MetalLB, *x.MetalLB
	case x.BGP != nil:
		lb.Kind, bundled = audit.BGP, *x.BGP
	case x.Manual != nil:
		lb.Kind = audit.ManualLB
	}
	lb.AddressPools, lb.NodeIPs = bundled.AddressPools.pools(), bundled.Pool.Nodes.ips()
	for _, peer := range bundled.Peers {
		lb.BGPPeers = append(lb.BGPPeers, audit.BGPPeer(peer))
	}
	return lb
}

type bareMetalPool struct {
	Nodes bareMetalNodes `json:"nodePoolConfig"`
}

type bareMetalNodes struct {
	NodeConfigs []struct {
		NodeIP string `json:"nodeIp"`
	} `json:"nodeConfigs"`
	Taints onPremTaints      `json:"taints"`
	Labels map[string]string `json:"labels"`
}

func (x *bareMetalNodes) ips() (ips []string) {
	for _, node := range x.NodeConfigs {
		ips = append(ips, node.NodeIP)
	}
	return ips
}

// A BareMetalNodePool is a node pool of a user cluster on bare metal.
type BareMetalNodePool struct {
	Name string `json:"name"`
	onPremHealth
	NodePoolConfig *bareMetalNodes `json:"nodePoolConfig"`
}

// AddTo adds the pool to the inventory.
func (x *BareMetalNodePool) AddTo(inv *audit.Inventory) {
	p := &audit.OnPremPool{
		Resource: onPremName(x.Name, audit.BareMetalClusters, audit.BareMetalNodePools),
		Platform: audit.BareMetal,
		Health:   x.health(),
	}
	p.Cluster = onPremName(p.Resource, audit.BareMetalClusters)
	if c := x.NodePoolConfig; c != nil {
		p.NodeIPs, p.Taints, p.Labels = c.ips(), c.Taints.taints(), c.Labels
	} else {
		p.Unknown = audit.OnPremNodeIPs | audit.OnPremTaints | audit.OnPremLabels
	}
	inv.OnPremPools = append(inv.OnPremPools, p)
}
