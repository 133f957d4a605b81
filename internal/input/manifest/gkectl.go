package manifest

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
	"github.com/pooldrift/pooldrift/internal/resource"
)

type gkectlCluster struct {
	Name                  string    `yaml:"name"`
	Version               string    `yaml:"gkeOnPremVersion"`
	Enrolment             enrolment `yaml:",inline"`
	ControlPlaneV2        *bool     `yaml:"enableControlplaneV2"`
	DataplaneV2           *bool     `yaml:"enableDataplaneV2"`
	Advanced              *bool     `yaml:"enableAdvancedCluster"`
	AdvancedNetworking    bool      `yaml:"advancedNetworking"`
	DisableBundledIngress bool      `yaml:"disableBundledIngress"`
	VCenter               struct {
		Address string `yaml:"address"`
	} `yaml:"vCenter"`
	Network struct {
		HostConfig struct {
			DNS []string `yaml:"dnsServers"`
			NTP []string `yaml:"ntpServers"`
		} `yaml:"hostConfig"`
		IPMode struct {
			Type      string `yaml:"type"`
			BlockFile string `yaml:"ipBlockFilePath"`
		} `yaml:"ipMode"`
		ServiceCIDR  string  `yaml:"serviceCIDR"`
		PodCIDR      string  `yaml:"podCIDR"`
		ControlPlane ipBlock `yaml:"controlPlaneIPBlock"`
	} `yaml:"network"`
	LoadBalancer gkectlBalancer `yaml:"loadBalancer"`
	MasterNode   struct {
		Nodes      gkectlNodes     `yaml:",inline"`
		AutoResize resource.Switch `yaml:"autoResize"`
		Balancer   struct {
			Mode string `yaml:"mode"`
		} `yaml:"controlPlaneLoadBalancer"`
	} `yaml:"masterNode"`
	NodePools []located[gkectlPool] `yaml:"nodePools"`
}

type gkectlNodes struct {
	CPUs     resource.Int  `yaml:"cpus"`
	MemoryMB resource.Int  `yaml:"memoryMB"`
	Replicas *resource.Int `yaml:"replicas"`
	Domains  []string      `yaml:"topologyDomains"`
}

type gkectlBalancer struct {
	VIPs    vips   `yaml:"vips"`
	Kind    string `yaml:"kind"`
	MetalLB struct {
		Pools addressPools `yaml:"addressPools"`
	} `yaml:"metalLB"`
	Manual struct {
		IngressHTTP  resource.Int `yaml:"ingressHTTPNodePort"`
		IngressHTTPS resource.Int `yaml:"ingressHTTPSNodePort"`
		ControlPlane resource.Int `yaml:"controlPlaneNodePort"`
		Konnectivity resource.Int `yaml:"konnectivityServerNodePort"`
	} `yaml:"manualLB"`
	F5 struct {
		Address string `yaml:"address"`
	} `yaml:"f5BigIP"`
	Seesaw struct {
		MasterIP string `yaml:"masterIP"`
	} `yaml:"seesaw"`
}

type gkectlPool struct {
	Name         string            `yaml:"name"`
	Version      string            `yaml:"gkeOnPremVersion"`
	Nodes        gkectlNodes       `yaml:",inline"`
	BootDiskGB   resource.Int      `yaml:"bootDiskSizeGB"`
	ImageType    string            `yaml:"osImageType"`
	Image        string            `yaml:"osImage"`
	Labels       map[string]string `yaml:"labels"`
	Taints       taints            `yaml:"taints"`
	LoadBalancer bool              `yaml:"enableLoadBalancer"`
	Autoscaling  struct {
		Min resource.Int `yaml:"minReplicas"`
		Max resource.Int `yaml:"maxReplicas"`
	} `yaml:"autoscaling"`
}

func (r *reader) userCluster(n *yaml.Node) error {
	var x gkectlCluster
	if err := decode(r.file, n, "the user cluster file", &x); err != nil {
		return err
	}
	c := x.cluster()
	r.OnPremClusters = append(r.OnPremClusters, c)
	declare(r.Contents, c.Resource, r.file, n, advice.Gkectl)
	r.MarkRead(poolSource(audit.VMwareNodePools, c.Resource))
	if c.LoadBalancer.Kind == "" {
		r.Note(placeOf(r.file, n), "the load balancer is not judged: loadBalancer.kind is not MetalLB, ManualLB, F5BigIP or Seesaw")
	}
	for _, entry := range x.NodePools {
		pool, at := entry.value.pool(c.Resource), placeOf(r.file, entry.node)
		if r.Planned[pool.Resource] {
			return fmt.Errorf("%s: a second node pool is named %q; give each a name of its own", at, entry.value.Name)
		}
		r.OnPremPools = append(r.OnPremPools, pool)
		declare(r.Contents, pool.Resource, r.file, entry.node, advice.GkectlPool)
	}
	request := blockRequest{cluster: c, from: r.file, path: x.Network.IPMode.BlockFile, domains: x.namesDomains()}
	switch mode := x.Network.IPMode; strings.ToLower(mode.Type) {
	case "", "dhcp":
		if request.mayHoldControlPlane() {
			r.Later(r.file, request.fulfil)
		}
	case "static":
		r.Later(r.file, request.fulfil)
	default:
		return fmt.Errorf("%s: network.ipMode.type is %q, where dhcp or static is expected", placeOf(r.file, cmp.Or(find(n, "network.ipMode.type"), n)), mode.Type)
	}
	return nil
}

func (x *gkectlCluster) namesDomains() bool {
	return len(x.MasterNode.Nodes.Domains) > 0 || slices.ContainsFunc(x.NodePools, func(pool located[gkectlPool]) bool { return len(pool.value.Nodes.Domains) > 0 })
}

// cluster spells the file as the API would, and maps that.
func (x *gkectlCluster) cluster() *audit.OnPremCluster {
	// The admin cluster is given to gkectl by its kubeconfig, and the proxy is the admin cluster's.
	declared := resource.OnPremDeclaration{New: true, Unknown: audit.OnPremAdminMembership | audit.OnPremUsers | audit.OnPremProxy}
	master := x.MasterNode.Nodes
	api := &resource.VMwareCluster{
		Name:                  x.Enrolment.resource(audit.VMwareClusters, x.Name),
		OnPremVersion:         x.Version,
		DisableBundledIngress: x.DisableBundledIngress,
		DataplaneV2:           &resource.DataplaneV2{AdvancedNetworking: x.AdvancedNetworking},
		ControlPlaneNode:      &resource.VMwareControlPlane{CPUs: master.CPUs, Memory: master.MemoryMB, Replicas: master.Replicas, AutoResize: x.MasterNode.AutoResize},
		NetworkConfig:         x.network(),
	}
	api.LocalName, api.VCenter.Address = x.Name, x.VCenter.Address
	if len(api.NetworkConfig.ServiceCIDRs) == 0 { // gkectl may have a default for it too.
		declared.Unknown |= audit.OnPremServiceCIDRs
	}
	var known bool
	if api.LoadBalancer, known = x.LoadBalancer.api(); !known {
		declared.Unknown |= audit.OnPremLoadBalancer | audit.OnPremAddressPools
	}

	// A feature that the file leaves out is on from the release in which no cluster can lack it. Before that it depends on the cluster's past.
	digits, _, _ := strings.Cut(strings.TrimPrefix(x.Version, "1."), ".")
	minor, _ := strconv.Atoi(digits)
	feature := func(set *bool, onFrom int, property audit.OnPremProperty) bool {
		if set != nil {
			return *set
		}
		if minor < onFrom {
			declared.Unknown |= property
		}
		return minor >= onFrom
	}
	api.EnableControlPlaneV2 = feature(x.ControlPlaneV2, 30, audit.OnPremControlPlaneV2)
	api.DataplaneV2.Enabled = feature(x.DataplaneV2, 31, audit.OnPremDataplaneV2)
	api.EnableAdvancedCluster = feature(x.Advanced, 34, audit.OnPremAdvanced)
	if x.Advanced == nil && minor > 0 && minor < 32 {
		declared.Unknown &^= audit.OnPremAdvanced
	}
	c := api.Cluster(declared)
	c.LoadBalancer.ManualControlPlane = strings.EqualFold(x.MasterNode.Balancer.Mode, "manual")
	return c
}

const defaultPodCIDR = "192.168.0.0/16"

func (x *gkectlCluster) network() *resource.VMwareNetwork {
	n := &resource.VMwareNetwork{PodCIDRs: strings.Fields(cmp.Or(x.Network.PodCIDR, defaultPodCIDR)), ServiceCIDRs: strings.Fields(x.Network.ServiceCIDR)}
	n.DHCP.Enabled = !strings.EqualFold(x.Network.IPMode.Type, "static")
	n.HostConfig.DNSServers, n.HostConfig.NTPServers = x.Network.HostConfig.DNS, x.Network.HostConfig.NTP
	marked, block := x.Network.ControlPlane.split()
	block.IPs = append(block.IPs, marked.IPs...)
	n.ControlPlaneV2.Block = &block
	return n
}

// api also reports whether the load balancer is of a known kind.
func (x *gkectlBalancer) api() (lb *resource.VMwareBalancer, known bool) {
	lb = &resource.VMwareBalancer{VIPs: x.VIPs.api()}
	switch strings.ToLower(x.Kind) {
	case "metallb":
		lb.MetalLB = &resource.MetalLB{AddressPools: x.MetalLB.Pools.api()}
	case "manuallb":
		lb.Manual = new(resource.NodePorts(x.Manual))
	case "f5bigip":
		lb.F5 = new(resource.F5(x.F5))
	case "seesaw":
		lb.Seesaw = &resource.Seesaw{MasterIP: x.Seesaw.MasterIP}
	default:
		return lb, false
	}
	return lb, true
}

func (x *gkectlPool) pool(cluster string) *audit.OnPremPool {
	api := &resource.VMwareNodePool{
		Name:          cluster + "/" + string(audit.VMwareNodePools) + "/" + segment(x.Name),
		OnPremVersion: x.Version,
		Config: &resource.VMwareNodes{
			ImageType: x.ImageType, Image: x.Image, CPUs: x.Nodes.CPUs, MemoryMB: x.Nodes.MemoryMB, BootDiskSizeGB: x.BootDiskGB,
			Replicas: x.Nodes.Replicas, EnableLoadBalancer: x.LoadBalancer, Labels: x.Labels, Taints: x.Taints.api(),
		},
	}
	api.NodePoolAutoscaling.MinReplicas, api.NodePoolAutoscaling.MaxReplicas = x.Autoscaling.Min, x.Autoscaling.Max
	return api.Pool(resource.OnPremDeclaration{New: true})
}
