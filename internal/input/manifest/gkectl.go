package manifest

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/pooldrift/pooldrift/audit"
)

// What gkectl gives a node whose size is left out.
const (
	defaultCPUs       = 4
	defaultMemoryMB   = 8192
	defaultBootDiskGB = 40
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
	LoadBalancer gkectlBalancer        `yaml:"loadBalancer"`
	MasterNode   gkectlNodes           `yaml:"masterNode"`
	NodePools    []located[gkectlPool] `yaml:"nodePools"`
}

type gkectlNodes struct {
	CPUs     int64  `yaml:"cpus"`
	MemoryMB int64  `yaml:"memoryMB"`
	Replicas *int64 `yaml:"replicas"`
}

type gkectlBalancer struct {
	VIPs    vips   `yaml:"vips"`
	Kind    string `yaml:"kind"`
	MetalLB struct {
		Pools addressPools `yaml:"addressPools"`
	} `yaml:"metalLB"`
	Manual struct {
		IngressHTTP  int64 `yaml:"ingressHTTPNodePort"`
		IngressHTTPS int64 `yaml:"ingressHTTPSNodePort"`
		ControlPlane int64 `yaml:"controlPlaneNodePort"`
		Konnectivity int64 `yaml:"konnectivityServerNodePort"`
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
	BootDiskGB   int64             `yaml:"bootDiskSizeGB"`
	ImageType    string            `yaml:"osImageType"`
	Image        string            `yaml:"osImage"`
	Labels       map[string]string `yaml:"labels"`
	Taints       taints            `yaml:"taints"`
	LoadBalancer bool              `yaml:"enableLoadBalancer"`
	Autoscaling  struct {
		Min int64 `yaml:"minReplicas"`
		Max int64 `yaml:"maxReplicas"`
	} `yaml:"autoscaling"`
}

var gkectlClusterFields = []spelling{
	{"name", "name"},
	{"onPremVersion", "gkeOnPremVersion"},
	{"enableControlPlaneV2", "enableControlplaneV2"},
	{"dataplaneV2", "enableDataplaneV2"},
	{"vcenter", "vCenter.address"},
	{"controlPlaneNode", "masterNode"},
	{"controlPlaneNode.cpus", "masterNode.cpus"},
	{"controlPlaneNode.memory", "masterNode.memoryMB"},
	{"controlPlaneNode.replicas", "masterNode.replicas"},
	{"networkConfig", "network"},
	{"networkConfig.podAddressCidrBlocks", "network.podCIDR"},
	{"networkConfig.serviceAddressCidrBlocks", "network.serviceCIDR"},
	{"networkConfig.hostConfig", "network.hostConfig"},
	{"networkConfig.hostConfig.dnsServers", "network.hostConfig.dnsServers"},
	{"networkConfig.hostConfig.ntpServers", "network.hostConfig.ntpServers"},
	{"networkConfig.staticIpConfig", "network.ipMode.ipBlockFilePath"},
	{"networkConfig.controlPlaneV2Config", "network.controlPlaneIPBlock"},
	{"networkConfig.controlPlaneV2Config.controlPlaneIpBlock.netmask", "network.controlPlaneIPBlock.netmask"},
	{"networkConfig.controlPlaneV2Config.controlPlaneIpBlock.gateway", "network.controlPlaneIPBlock.gateway"},
	{"networkConfig.controlPlaneV2Config.controlPlaneIpBlock.ips", "network.controlPlaneIPBlock.ips"},
	{"loadBalancer", "loadBalancer"},
	{"loadBalancer.vipConfig.controlPlaneVip", "loadBalancer.vips.controlPlaneVIP"},
	{"loadBalancer.vipConfig.ingressVip", "loadBalancer.vips.ingressVIP"},
	{"loadBalancer.metalLbConfig", "loadBalancer.metalLB.addressPools"},
	{"loadBalancer.manualLbConfig", "loadBalancer.manualLB"},
	{"nodePools", "nodePools"},
}

var gkectlPoolFields = []spelling{
	{"name", "name"},
	{"onPremVersion", "gkeOnPremVersion"},
	{"nodePoolAutoscaling", "autoscaling"},
	{"config.cpus", "cpus"},
	{"config.memoryMb", "memoryMB"},
	{"config.replicas", "replicas"},
	{"config.bootDiskSizeGb", "bootDiskSizeGB"},
	{"config.imageType", "osImageType"},
	{"config.labels", "labels"},
	{"config.taints", "taints"},
	{"config.enableLoadBalancer", "enableLoadBalancer"},
}

func (r *reader) userCluster(n *yaml.Node) error {
	var x gkectlCluster
	if err := decode(r.file, n, "the user cluster file", &x); err != nil {
		return err
	}
	c := x.cluster()
	r.OnPremClusters = append(r.OnPremClusters, c)
	r.Declare(c.Resource, placeOf(r.file, n))
	locate(r.Contents, c.Resource, r.file, n, gkectlClusterFields)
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
		r.Declare(pool.Resource, at)
		locate(r.Contents, pool.Resource, r.file, entry.node, gkectlPoolFields)
	}
	switch mode := x.Network.IPMode; strings.ToLower(mode.Type) {
	case "", "dhcp":
		c.Network.DHCP = true
	case "static":
		r.Later(r.file, blockRequest{cluster: c, from: r.file, path: mode.BlockFile}.fulfil)
	default:
		return fmt.Errorf("%s: network.ipMode.type is %q, where dhcp or static is expected", placeOf(r.file, cmp.Or(find(n, "network.ipMode.type"), n)), mode.Type)
	}
	return nil
}

func (x *gkectlCluster) cluster() *audit.OnPremCluster {
	c := &audit.OnPremCluster{
		Resource:           x.Enrolment.resource(audit.VMwareClusters, x.Name),
		Platform:           audit.VMware,
		LocalName:          x.Name,
		Version:            x.Version,
		AdvancedNetworking: x.AdvancedNetworking,
		ControlPlane: audit.ControlPlaneSize{
			CPUs:     cmp.Or(x.MasterNode.CPUs, defaultCPUs),
			MemoryMB: cmp.Or(x.MasterNode.MemoryMB, defaultMemoryMB),
			Replicas: *cmp.Or(x.MasterNode.Replicas, new(int64(1))),
		},
		Network: audit.Network{
			PodCIDRs:     strings.Fields(x.Network.PodCIDR),
			ServiceCIDRs: strings.Fields(x.Network.ServiceCIDR),
			DNSServers:   x.Network.HostConfig.DNS,
			NTPServers:   x.Network.HostConfig.NTP,
			VCenter:      x.VCenter.Address,
		},
		LoadBalancer: x.LoadBalancer.balancer(),
		// The admin cluster is given to gkectl by its kubeconfig, and the proxy is the admin cluster's.
		Unknown: audit.OnPremAdminMembership | audit.OnPremUsers | audit.OnPremProxy,
	}
	c.LoadBalancer.DisableBundledIngress = x.DisableBundledIngress
	if c.LoadBalancer.Kind == "" {
		c.Unknown |= audit.OnPremLoadBalancer | audit.OnPremAddressPools
	}
	if b := x.Network.ControlPlane.block(); b.Netmask != "" || b.Gateway != "" || len(b.Hosts) > 0 {
		c.Network.ControlPlaneBlock = &b
	}

	// A feature that the file leaves out is on from the release in which no cluster can lack it. Before that it depends on the cluster's past.
	digits, _, _ := strings.Cut(strings.TrimPrefix(x.Version, "1."), ".")
	minor, _ := strconv.Atoi(digits)
	feature := func(set *bool, onFrom int, property audit.OnPremProperty) bool {
		if set != nil {
			return *set
		}
		if minor < onFrom {
			c.Unknown |= property
		}
		return minor >= onFrom
	}
	c.ControlPlaneV2 = feature(x.ControlPlaneV2, 30, audit.OnPremControlPlaneV2)
	c.DataplaneV2 = feature(x.DataplaneV2, 31, audit.OnPremDataplaneV2)
	c.Advanced = feature(x.Advanced, 34, audit.OnPremAdvanced)
	if x.Advanced == nil && minor > 0 && minor < 32 {
		c.Unknown &^= audit.OnPremAdvanced
	}
	return c
}

func (x *gkectlBalancer) balancer() audit.LoadBalancer {
	lb := audit.LoadBalancer{ControlPlaneVIP: x.VIPs.ControlPlane, IngressVIP: x.VIPs.Ingress}
	switch strings.ToLower(x.Kind) {
	case "metallb":
		lb.Kind, lb.AddressPools = audit.MetalLB, x.MetalLB.Pools.pools()
	case "manuallb":
		lb.Kind, lb.NodePorts = audit.ManualLB, audit.NodePorts(x.Manual)
	case "f5bigip":
		lb.Kind, lb.F5Address = audit.F5, x.F5.Address
	case "seesaw":
		lb.Kind, lb.SeesawMasterIP = audit.Seesaw, x.Seesaw.MasterIP
	}
	return lb
}

func (x *gkectlPool) pool(cluster string) *audit.OnPremPool {
	p := &audit.OnPremPool{
		Resource:     cluster + "/" + string(audit.VMwareNodePools) + "/" + segment(x.Name),
		Cluster:      cluster,
		Platform:     audit.VMware,
		Version:      x.Version,
		ImageType:    x.ImageType,
		Image:        x.Image,
		CPUs:         cmp.Or(x.Nodes.CPUs, defaultCPUs),
		MemoryMB:     cmp.Or(x.Nodes.MemoryMB, defaultMemoryMB),
		BootDiskGB:   cmp.Or(x.BootDiskGB, defaultBootDiskGB),
		Replicas:     x.Nodes.Replicas,
		Labels:       x.Labels,
		Taints:       x.Taints.inAPISpelling(),
		LoadBalancer: x.LoadBalancer,
	}
	if a := x.Autoscaling; a.Min != 0 || a.Max != 0 {
		p.Autoscaling = &audit.Autoscaling{Min: a.Min, Max: a.Max, Total: true}
	}
	return p
}
