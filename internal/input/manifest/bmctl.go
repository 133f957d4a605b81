package manifest

import (
	"net/netip"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/resource"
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
			Flat           bool        `yaml:"flatIPv4"`
			BundledIngress *bool       `yaml:"bundledIngress"`
		} `yaml:"clusterNetwork"`
		LoadBalancer bmctlBalancer `yaml:"loadBalancer"`
		NodeConfig   struct {
			PodDensity struct {
				MaxPods resource.Int `yaml:"maxPodsPerNode"`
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

func (r *reader) bareMetalCluster(n *yaml.Node) error {
	var x bmctlCluster
	if err := decode(r.file, n, "the bare metal Cluster", &x); err != nil {
		return err
	}
	c := x.cluster()
	if c.LoadBalancer.Kind == "" {
		r.Note(placeOf(r.file, n), "the load balancer is not judged: loadBalancer.mode is neither bundled nor manual")
	}
	r.OnPremClusters = append(r.OnPremClusters, c)
	declare(r.Contents, c.Resource, r.file, n, advice.Bmctl)
	r.MarkRead(poolSource(audit.BareMetalNodePools, c.Resource))
	return nil
}

// cluster spells the file as the API would, and maps that.
func (x *bmctlCluster) cluster() *audit.OnPremCluster {
	// Hybrid and standalone clusters run workloads, so they are judged as user clusters.
	spec, kind := &x.Spec, audit.BareMetalClusters
	if spec.Type == "admin" {
		kind = audit.BareMetalAdminClusters
	}
	api := &resource.BareMetalCluster{
		Name: spec.Enrolment.resource(kind, x.Metadata.Name), BareMetalVersion: spec.Version,
		NetworkConfig: new(resource.BareMetalNetwork), ControlPlane: new(resource.BareMetalControlPlane),
		DisableBundledIngress: spec.Network.BundledIngress != nil && !*spec.Network.BundledIngress,
	}
	ranges := &api.NetworkConfig.IslandModeCIDR
	ranges.PodCIDRs, ranges.ServiceCIDRs = withoutIPv6(spec.Network.Pods.CIDRs), withoutIPv6(spec.Network.Services.CIDRs)
	api.LocalName, api.ControlPlane.Pool.Nodes = x.Metadata.Name, spec.ControlPlane.Pool.api()
	api.NodeConfig.MaxPodsPerNode = spec.NodeConfig.PodDensity.MaxPods
	api.SecurityConfig.Authorization = resource.Authorize(spec.Security.Authorization.Admin.Accounts)
	api.Proxy.Credentials = resource.CredentialsIn(spec.Proxy.URL)

	declared := resource.OnPremDeclaration{New: true, Unknown: audit.OnPremAdminMembership}
	if spec.Network.Flat { // Pods then take their addresses from ClusterCIDRConfigs.
		ranges.PodCIDRs, declared.Unknown = nil, declared.Unknown|audit.OnPremPodCIDRs
	}
	var known bool
	if api.LoadBalancer, known = spec.LoadBalancer.api(); !known {
		declared.Unknown |= audit.OnPremLoadBalancer | audit.OnPremAddressPools
	}
	return api.Cluster(declared)
}

// api also reports whether the load balancer is of a known kind.
func (x *bmctlBalancer) api() (lb *resource.BareMetalBalancer, known bool) {
	lb = &resource.BareMetalBalancer{VIPs: x.VIPs.api()}
	bundled := &resource.BundledBalancer{AddressPools: x.Pools.api()}
	bundled.Pool.Nodes = x.Nodes.api()
	for i, pool := range bundled.AddressPools {
		bundled.AddressPools[i].Addresses = withoutIPv6(pool.Addresses)
	}
	switch {
	case x.Mode == "manual":
		lb.Manual = &struct{}{}
	case x.Mode != "bundled":
		return lb, false
	case x.Type == "bgp":
		lb.BGP = bundled
		for _, peer := range x.Peers {
			bundled.Peers = append(bundled.Peers, resource.BGPPeer(peer))
		}
	default:
		lb.MetalLB = bundled
	}
	return lb, true
}

// withoutIPv6 drops the second half of a dual-stack setting, which the API and so the rules know nothing of.
func withoutIPv6(entries []string) []string {
	return slices.DeleteFunc(entries, func(entry string) bool {
		first, _, _ := strings.Cut(strings.ReplaceAll(entry, "/", "-"), "-")
		address, err := netip.ParseAddr(strings.TrimSpace(first))
		return err == nil && address.Is6()
	})
}

func (x *bmctlNodes) api() resource.BareMetalNodes {
	nodes := resource.BareMetalNodes{Labels: x.Labels, Taints: x.Taints.api()}
	for _, node := range x.Nodes {
		nodes.NodeConfigs = append(nodes.NodeConfigs, resource.Machine{NodeIP: node.Address})
	}
	return nodes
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
	cluster, found := enrolment{}.resource(audit.BareMetalClusters, x.Spec.Cluster), bareMetalClusters(to, x.Spec.Cluster)
	if len(found) == 1 {
		cluster = found[0].Resource
	}
	api := &resource.BareMetalNodePool{Name: cluster + "/" + string(audit.BareMetalNodePools) + "/" + segment(x.Metadata.Name), NodePoolConfig: new(x.Spec.api())}
	pool := api.Pool(resource.OnPremDeclaration{New: true})
	// What a file declares replaces what an export shows.
	to.OnPremPools = append(slices.DeleteFunc(to.OnPremPools, func(p *audit.OnPremPool) bool { return p.Resource == pool.Resource }), pool)
	declare(to, pool.Resource, file, entry.node, advice.BmctlPool)
}
