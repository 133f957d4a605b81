package resource

import (
	"github.com/pooldrift/pooldrift/audit"
)

// The size of a VMware node that is not given one.
const (
	defaultCPUs       = 4
	defaultMemoryMB   = 8192
	defaultBootDiskGB = 40
)

// A VMwareCluster is a user or admin cluster on VMware.
type VMwareCluster struct {
	Name string `json:"name"`
	onPremCluster
	OnPremVersion         string              `json:"onPremVersion"`
	EnableAdvancedCluster bool                `json:"enableAdvancedCluster"`
	EnableControlPlaneV2  bool                `json:"enableControlPlaneV2"`
	DisableBundledIngress bool                `json:"disableBundledIngress"`
	DataplaneV2           *DataplaneV2        `json:"dataplaneV2"`
	ControlPlaneNode      *VMwareControlPlane `json:"controlPlaneNode"`
	NetworkConfig         *VMwareNetwork      `json:"networkConfig"`
	LoadBalancer          *VMwareBalancer     `json:"loadBalancer"`
	Authorization         *Authorization      `json:"authorization"`
	// GatewayUsers are let in through Connect Gateway, which a module sets up beside the cluster.
	GatewayUsers []string `json:"-"`
	VCenter      struct {
		Address string `json:"address"`
	} `json:"vcenter"`
	Proxy struct {
		Credentials ProxyCredentials `json:"url"`
	} `json:"proxy"`
}

// DataplaneV2 says which of its features a VMware cluster uses.
type DataplaneV2 struct {
	Enabled            bool `json:"dataplaneV2Enabled"`
	AdvancedNetworking bool `json:"advancedNetworking"`
}

// A VMwareControlPlane is the number and size of a cluster's control plane nodes.
type VMwareControlPlane struct {
	CPUs       Int    `json:"cpus"`
	Memory     Int    `json:"memory"`
	Replicas   *Int   `json:"replicas"`
	AutoResize Switch `json:"autoResizeConfig"`
}

// AddTo adds the cluster to the inventory.
func (x *VMwareCluster) AddTo(inv *audit.Inventory) {
	inv.OnPremClusters = append(inv.OnPremClusters, x.Cluster(OnPremDeclaration{}))
}

// Cluster makes the inventory's cluster, whatever its source. A section that is missing altogether, as in the API's basic view, is unknown.
func (x *VMwareCluster) Cluster(d OnPremDeclaration) *audit.OnPremCluster {
	c := x.common(x.Name, audit.VMware, audit.VMwareClusters, audit.VMwareAdminClusters, d)
	c.Version = x.OnPremVersion
	c.Advanced, c.ControlPlaneV2 = x.EnableAdvancedCluster, x.EnableControlPlaneV2
	if node := x.ControlPlaneNode; node != nil {
		d.New = d.New && !c.Admin // The defaults are those of user clusters.
		c.ControlPlane, c.AutoResize = node.size(d), node.AutoResize.Enabled
	}
	c.GatewayUsers = x.GatewayUsers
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
	if c.State != "" && c.Advanced && c.LoadBalancer.Kind == audit.ManualLB && c.Network.ControlPlaneBlock == nil {
		// Only a cluster with topology domains exists without the block, and the API does not show where that keeps these.
		c.Unknown |= audit.OnPremControlPlaneIPs | audit.OnPremHostConfig
	}
	c.Network.VCenter = x.VCenter.Address
	c.LoadBalancer.DisableBundledIngress = x.DisableBundledIngress
	return c
}

func (x *VMwareControlPlane) size(d OnPremDeclaration) audit.ControlPlaneSize {
	size := audit.ControlPlaneSize{CPUs: d.size(x.CPUs, defaultCPUs), MemoryMB: d.size(x.Memory, defaultMemoryMB)}
	if x.Replicas != nil {
		size.Replicas = int64(*x.Replicas)
	} else if d.New && !d.Unknown.Has(audit.OnPremReplicas) {
		size.Replicas = 1
	}
	return size
}
