package resource

import "github.com/pooldrift/pooldrift/audit"

// A BareMetalCluster is a user or admin cluster on bare metal.
type BareMetalCluster struct {
	Name string `json:"name"`
	onPremCluster
	BareMetalVersion string                 `json:"bareMetalVersion"`
	NetworkConfig    *BareMetalNetwork      `json:"networkConfig"`
	ControlPlane     *BareMetalControlPlane `json:"controlPlane"`
	LoadBalancer     *BareMetalBalancer     `json:"loadBalancer"`
	NodeConfig       struct {
		MaxPodsPerNode Int `json:"maxPodsPerNode"`
	} `json:"nodeConfig"`
	// DisableBundledIngress is known only to bmctl.
	DisableBundledIngress bool `json:"-"`
	SecurityConfig        struct {
		Authorization *Authorization `json:"authorization"`
	} `json:"securityConfig"`
	Proxy struct {
		Credentials ProxyCredentials `json:"uri"`
	} `json:"proxy"`
}

// A BareMetalNetwork holds the ranges of Pods and Services.
type BareMetalNetwork struct {
	IslandModeCIDR struct {
		PodCIDRs     []string `json:"podAddressCidrBlocks"`
		ServiceCIDRs []string `json:"serviceAddressCidrBlocks"`
	} `json:"islandModeCidr"`
}

// A BareMetalControlPlane holds the control plane's machines.
type BareMetalControlPlane struct {
	Pool bareMetalPool `json:"controlPlaneNodePoolConfig"`
}

// AddTo adds the cluster to the inventory.
func (x *BareMetalCluster) AddTo(inv *audit.Inventory) {
	inv.OnPremClusters = append(inv.OnPremClusters, x.Cluster(OnPremDeclaration{}))
}

// Cluster makes the inventory's cluster, whatever its source. A section that is missing altogether, as in the API's basic view, is unknown.
func (x *BareMetalCluster) Cluster(d OnPremDeclaration) *audit.OnPremCluster {
	c := x.common(x.Name, audit.BareMetal, audit.BareMetalClusters, audit.BareMetalAdminClusters, d)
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
	c.LoadBalancer.DisableBundledIngress = x.DisableBundledIngress
	return c
}

// A BareMetalBalancer is a cluster's load balancer, which is of one kind.
type BareMetalBalancer struct {
	VIPs    VIPs             `json:"vipConfig"`
	MetalLB *BundledBalancer `json:"metalLbConfig"`
	BGP     *BundledBalancer `json:"bgpLbConfig"`
	Manual  *struct{}        `json:"manualLbConfig"`
}

// A BundledBalancer is a load balancer that runs in the cluster.
type BundledBalancer struct {
	AddressPools []AddressPool `json:"addressPools"`
	Pool         bareMetalPool `json:"loadBalancerNodePoolConfig"`
	Peers        []BGPPeer     `json:"bgpPeerConfigs"`
}

// A BGPPeer is a router.
type BGPPeer struct {
	IP                string   `json:"ipAddress"`
	ControlPlaneNodes []string `json:"controlPlaneNodes"`
}

func (x *BareMetalBalancer) balancer() audit.LoadBalancer {
	lb := x.VIPs.balancer()
	var bundled BundledBalancer
	switch {
	case x.MetalLB != nil:
		lb.Kind, bundled = audit.MetalLB, *x.MetalLB
	case x.BGP != nil:
		lb.Kind, bundled = audit.BGP, *x.BGP
	case x.Manual != nil:
		lb.Kind = audit.ManualLB
	}
	lb.AddressPools, lb.NodeIPs = addressPools(bundled.AddressPools), bundled.Pool.Nodes.ips()
	for _, peer := range bundled.Peers {
		lb.BGPPeers = append(lb.BGPPeers, audit.BGPPeer(peer))
	}
	return lb
}

type bareMetalPool struct {
	Nodes BareMetalNodes `json:"nodePoolConfig"`
}

// BareMetalNodes are the machines of a pool, a control plane or a load balancer.
type BareMetalNodes struct {
	NodeConfigs []Machine         `json:"nodeConfigs"`
	Taints      []Taint           `json:"taints"`
	Labels      map[string]string `json:"labels"`
}

// A Machine is a bare metal node.
type Machine struct {
	NodeIP string `json:"nodeIp"`
}

func (x *BareMetalNodes) ips() (ips []string) {
	for _, node := range x.NodeConfigs {
		ips = append(ips, node.NodeIP)
	}
	return ips
}

// A BareMetalNodePool is a node pool of a user cluster on bare metal.
type BareMetalNodePool struct {
	Name string `json:"name"`
	onPremHealth
	NodePoolConfig *BareMetalNodes `json:"nodePoolConfig"`
}

// AddTo adds the pool to the inventory.
func (x *BareMetalNodePool) AddTo(inv *audit.Inventory) {
	inv.OnPremPools = append(inv.OnPremPools, x.Pool(OnPremDeclaration{}))
}

// Pool makes the inventory's pool, whatever its source.
func (x *BareMetalNodePool) Pool(d OnPremDeclaration) *audit.OnPremPool {
	// bmctl can give an admin cluster pools, though the API cannot.
	clusters := clusterKind(x.Name, audit.BareMetalClusters, audit.BareMetalAdminClusters)
	p := &audit.OnPremPool{
		Resource: onPremName(x.Name, clusters, audit.BareMetalNodePools),
		Platform: audit.BareMetal,
		Health:   x.health(),
		Unknown:  d.Unknown,
	}
	p.Cluster = onPremName(p.Resource, clusters)
	if c := x.NodePoolConfig; c != nil {
		p.NodeIPs, p.Taints, p.Labels = c.ips(), taints(c.Taints), c.Labels
	} else {
		p.Unknown |= audit.OnPremNodeIPs | audit.OnPremTaints | audit.OnPremLabels
	}
	return p
}
