package manifest

import (
	"net/netip"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/input"
)

const bmctlGroup = "baremetal.cluster.gke.io"

type metadata struct {
	Name string `yaml:"name"`
}

type bmctlCluster struct {
	Metadata metadata `yaml:"metadata"`
	Spec     struct {
		Type         string    `yaml:"type"`
		Version      string    `yaml:"anthosBareMetalVersion"`
		Enrolment    enrolment `yaml:",inline"`
		ControlPlane struct {
			Pool bmctlNodes `yaml:"nodePoolSpec"`
		} `yaml:"controlPlane"`
		Network struct {
			Pods           bmctlRanges `yaml:"pods"`
			Services       bmctlRanges `yaml:"services"`
			BundledIngress *bool       `yaml:"bundledIngress"`
		} `yaml:"clusterNetwork"`
		LoadBalancer bmctlBalancer `yaml:"loadBalancer"`
		NodeConfig   struct {
			PodDensity struct {
				MaxPods int64 `yaml:"maxPodsPerNode"`
			} `yaml:"podDensity"`
		} `yaml:"nodeConfig"`
		Proxy struct {
			URL string `yaml:"url"`
		} `yaml:"proxy"`
		Security struct {
			Authorization struct {
				Admin struct {
					Accounts []string `yaml:"gcpAccounts"`
				} `yaml:"clusterAdmin"`
			} `yaml:"authorization"`
		} `yaml:"clusterSecurity"`
	} `yaml:"spec"`
}

type bmctlRanges struct {
	CIDRs []string `yaml:"cidrBlocks"`
}

type bmctlBalancer struct {
	Mode  string       `yaml:"mode"`
	Type  string       `yaml:"type"`
	VIPs  vips         `yaml:"vips"`
	Pools addressPools `yaml:"addressPools"`
	Nodes bmctlNodes   `yaml:"nodePoolSpec"`
	Peers []struct {
		IP                string   `yaml:"ip"`
		ControlPlaneNodes []string `yaml:"controlPlaneNodes"`
	} `yaml:"bgpPeers"`
}

type bmctlNodes struct {
	Cluster string `yaml:"clusterName"`
	Nodes   []struct {
		Address string `yaml:"address"`
	} `yaml:"nodes"`
	Labels map[string]string `yaml:"labels"`
	Taints taints            `yaml:"taints"`
}

type bmctlPool struct {
	Metadata metadata   `yaml:"metadata"`
	Spec     bmctlNodes `yaml:"spec"`
}

var bmctlClusterFields = []spelling{
	{"bareMetalVersion", "spec.anthosBareMetalVersion"},
	{"controlPlane", "spec.controlPlane.nodePoolSpec.nodes"},
	{"networkConfig", "spec.clusterNetwork"},
	{"networkConfig.islandModeCidr.podAddressCidrBlocks", "spec.clusterNetwork.pods.cidrBlocks"},
	{"networkConfig.islandModeCidr.serviceAddressCidrBlocks", "spec.clusterNetwork.services.cidrBlocks"},
	{"loadBalancer", "spec.loadBalancer"},
	{"loadBalancer.vipConfig.controlPlaneVip", "spec.loadBalancer.vips.controlPlaneVIP"},
	{"loadBalancer.vipConfig.ingressVip", "spec.loadBalancer.vips.ingressVIP"},
	{"loadBalancer.metalLbConfig.addressPools", "spec.loadBalancer.addressPools"},
	{"loadBalancer.metalLbConfig.loadBalancerNodePoolConfig", "spec.loadBalancer.nodePoolSpec"},
	{"loadBalancer.bgpLbConfig.addressPools", "spec.loadBalancer.addressPools"},
	{"loadBalancer.bgpLbConfig.loadBalancerNodePoolConfig", "spec.loadBalancer.nodePoolSpec"},
	{"loadBalancer.bgpLbConfig.bgpPeerConfigs", "spec.loadBalancer.bgpPeers"},
	{"nodeConfig", "spec.nodeConfig.podDensity.maxPodsPerNode"},
	{"proxy", "spec.proxy.url"},
	{"securityConfig", "spec.clusterSecurity.authorization.clusterAdmin.gcpAccounts"},
}

func (r *reader) bareMetalCluster(n *yaml.Node) error {
	var x bmctlCluster
	if err := decode(r.file, n, "the bare metal Cluster", &x); err != nil {
		return err
	}
	// Hybrid and standalone clusters run workloads, so they are judged as user clusters.
	spec, kind := &x.Spec, audit.BareMetalClusters
	if spec.Type == "admin" {
		kind = audit.BareMetalAdminClusters
	}
	c := &audit.OnPremCluster{
		Resource:  spec.Enrolment.resource(kind, x.Metadata.Name),
		Platform:  audit.BareMetal,
		Admin:     kind == audit.BareMetalAdminClusters,
		LocalName: x.Metadata.Name,
		Version:   spec.Version,
		Network: audit.Network{
			PodCIDRs:        withoutIPv6(spec.Network.Pods.CIDRs),
			ServiceCIDRs:    withoutIPv6(spec.Network.Services.CIDRs),
			ControlPlaneIPs: spec.ControlPlane.Pool.addresses(),
			MaxPodsPerNode:  spec.NodeConfig.PodDensity.MaxPods,
		},
		LoadBalancer:     spec.LoadBalancer.balancer(),
		AdminUsers:       spec.Security.Authorization.Admin.Accounts,
		ProxyCredentials: strings.Contains(spec.Proxy.URL, "@"),
		Unknown:          audit.OnPremAdminMembership,
	}
	c.LoadBalancer.DisableBundledIngress = spec.Network.BundledIngress != nil && !*spec.Network.BundledIngress
	if c.LoadBalancer.Kind == "" {
		c.Unknown |= audit.OnPremLoadBalancer | audit.OnPremAddressPools
		r.Note(placeOf(r.file, n), "the load balancer is not judged: loadBalancer.mode is neither bundled nor manual")
	}
	r.OnPremClusters = append(r.OnPremClusters, c)
	r.Declare(c.Resource, placeOf(r.file, n))
	locate(r.Contents, c.Resource, r.file, n, bmctlClusterFields)
	r.MarkRead(poolSource(audit.BareMetalNodePools, c.Resource))
	return nil
}

func (x *bmctlBalancer) balancer() audit.LoadBalancer {
	lb := audit.LoadBalancer{ControlPlaneVIP: x.VIPs.ControlPlane, IngressVIP: x.VIPs.Ingress}
	switch x.Mode {
	case "manual":
		lb.Kind = audit.ManualLB
	case "bundled":
		lb.Kind, lb.AddressPools, lb.NodeIPs = audit.MetalLB, x.Pools.pools(), x.Nodes.addresses()
		for i, pool := range lb.AddressPools {
			lb.AddressPools[i].Addresses = withoutIPv6(pool.Addresses)
		}
		if x.Type == "bgp" {
			lb.Kind = audit.BGP
			for _, peer := range x.Peers {
				lb.BGPPeers = append(lb.BGPPeers, audit.BGPPeer(peer))
			}
		}
	}
	return lb
}

// withoutIPv6 drops the second half of a dual-stack setting, which the API and so the rules know nothing of.
func withoutIPv6(entries []string) []string {
	return slices.DeleteFunc(entries, func(entry string) bool {
		first, _, _ := strings.Cut(strings.ReplaceAll(entry, "/", "-"), "-")
		address, err := netip.ParseAddr(strings.TrimSpace(first))
		return err == nil && address.Is6()
	})
}

func (x *bmctlNodes) addresses() (all []string) {
	for _, node := range x.Nodes {
		all = append(all, node.Address)
	}
	return all
}

func (r *reader) bareMetalPool(n *yaml.Node) error {
	pool := located[bmctlPool]{node: n}
	err := decode(r.file, n, "the bare metal NodePool", &pool.value)
	r.bareMetalPools = append(r.bareMetalPools, pool)
	return err
}

// addBareMetalPools gives each pool to the cluster that it names: in the same file, or else in any.
func (r *reader) addBareMetalPools() {
	for _, pool := range r.bareMetalPools {
		add := func(to *input.Contents) error {
			addBareMetalPool(to, r.file, pool)
			return nil
		}
		if len(bareMetalClusters(r.Contents, pool.value.Spec.Cluster)) == 0 {
			r.Later(r.file, add)
		} else {
			addBareMetalPool(r.Contents, r.file, pool)
		}
	}
}

func bareMetalClusters(in *input.Contents, name string) []*audit.OnPremCluster {
	return slices.DeleteFunc(slices.Clone(in.OnPremClusters), func(c *audit.OnPremCluster) bool {
		return c.Platform != audit.BareMetal || c.LocalName != name && audit.ParseName(c.Resource).Last() != name
	})
}

func addBareMetalPool(to *input.Contents, file string, entry located[bmctlPool]) {
	x := &entry.value
	cluster := enrolment{}.resource(audit.BareMetalClusters, x.Spec.Cluster)
	if found := bareMetalClusters(to, x.Spec.Cluster); len(found) == 1 {
		if x.Metadata.Name == x.Spec.Cluster && slices.Equal(x.Spec.addresses(), found[0].Network.ControlPlaneIPs) {
			return // A running cluster lists its control plane as a pool of its own name.
		}
		cluster = found[0].Resource
	}
	pool := &audit.OnPremPool{
		Resource: cluster + "/" + string(audit.BareMetalNodePools) + "/" + segment(x.Metadata.Name),
		Cluster:  cluster,
		Platform: audit.BareMetal,
		NodeIPs:  x.Spec.addresses(),
		Labels:   x.Spec.Labels,
		Taints:   x.Spec.Taints.inAPISpelling(),
	}
	// What a file declares replaces what an export shows.
	to.OnPremPools = append(slices.DeleteFunc(to.OnPremPools, func(p *audit.OnPremPool) bool { return p.Resource == pool.Resource }), pool)
	to.Declare(pool.Resource, placeOf(file, entry.node))
	locate(to, pool.Resource, file, entry.node, []spelling{{"name", "metadata.name"}, {"nodePoolConfig", "spec.nodes"}})
}
