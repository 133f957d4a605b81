package audit

// OnPremService is the service in the full name of every on-prem resource.
const OnPremService = "gkeonprem.googleapis.com"

// A Platform is what an on-prem cluster runs on, spelled as in gcloud's commands.
type Platform string

// The platforms.
const (
	VMware    Platform = "vmware"
	BareMetal Platform = "bare-metal"
)

// An OnPremCluster is a Google Distributed Cloud cluster: user or admin, on VMware or bare metal.
//
// Addresses and versions are kept as they were written, malformed or not. An
// empty string or a size of 0 was not given. Whether what is not given is also
// not there depends on Unknown.
type OnPremCluster struct {
	// Resource is the full resource name.
	Resource string
	Platform Platform
	Admin    bool
	// LocalName is the name on the premises, which for an enrolled cluster may differ from the resource's.
	LocalName string
	// Membership is the cluster's own fleet membership, and AdminMembership that of its admin cluster.
	Membership, AdminMembership string
	Version                     string
	Health

	// The features and the control plane's size apply to VMware only.
	Advanced, ControlPlaneV2, DataplaneV2, AdvancedNetworking bool
	ControlPlane                                              ControlPlaneSize
	// AutoResize is set if the platform sizes the control plane's nodes, whatever ControlPlane says.
	AutoResize bool

	Network      Network
	LoadBalancer LoadBalancer

	// AdminUsers is nil if the list is absent, and empty if it is there and names nobody.
	AdminUsers []string
	// GatewayUsers are let in through Connect Gateway. The API does not hold them.
	GatewayUsers []string
	// ProxyCredentials is set if the proxy's URI holds a user name or a password. The URI is never kept.
	ProxyCredentials bool

	Unknown OnPremProperty
}

// An OnPremPool is a node pool of an on-prem user cluster. Its fields read like those of an [OnPremCluster].
type OnPremPool struct {
	// Resource is the pool's full resource name, and Cluster that of its cluster.
	Resource, Cluster string
	Platform          Platform
	Health
	Taints []Taint
	Labels map[string]string

	// NodeIPs are the machines of a bare metal pool. The fields after it apply to VMware only.
	NodeIPs []string

	// Version is empty for a pool that follows its cluster.
	Version                    string
	ImageType, Image           string
	CPUs, MemoryMB, BootDiskGB int64
	// Replicas is nil if it is not given.
	Replicas *int64
	// Autoscaling is nil for a pool of fixed size. Its limits are for the whole pool.
	Autoscaling *Autoscaling
	// LoadBalancer is set if MetalLB may run on the pool's nodes.
	LoadBalancer bool

	Unknown OnPremProperty
}

// Health is what the API reports of an on-prem cluster or pool. It is zero for one that a file declares.
type Health struct {
	// State is the API's word, such as RUNNING or DEGRADED.
	State        string
	Reconciling  bool
	ErrorMessage string
	// Conditions are those that do not hold, with the reason as their code.
	Conditions []Condition
	// FailedChecks are the validation checks that ended in failure.
	FailedChecks []ValidationCheck
	// ChecksWaived is set if a failed check blocks nothing, and ChecksUnknown if that, or a check's outcome, is a value that Google has added since.
	ChecksWaived, ChecksUnknown bool
}

// Deleting reports whether the resource is on its way out.
func (h Health) Deleting() bool { return h.State == "STOPPING" }

// Changing reports whether the resource is being created, updated or upgraded.
func (h Health) Changing() bool {
	return h.Reconciling || h.State == "PROVISIONING" || h.State == "RECONCILING"
}

// A ValidationCheck is the outcome of one preflight check.
type ValidationCheck struct{ Category, Description, Reason, Details string }

// ControlPlaneSize is the number of control plane nodes and the size of each.
type ControlPlaneSize struct{ CPUs, MemoryMB, Replicas int64 }

// A Taint keeps pods off a pool's nodes. Effect is in the API's spelling, such as NO_SCHEDULE.
type Taint struct{ Key, Value, Effect string }

// Network holds the addresses of an on-prem cluster, other than its load balancer's.
type Network struct {
	PodCIDRs, ServiceCIDRs []string

	// DHCP is set if VMware workers lease their addresses, and do not take them from WorkerBlocks.
	DHCP         bool
	WorkerBlocks []IPBlock
	// ControlPlaneBlock is nil for a VMware cluster that has none.
	ControlPlaneBlock *IPBlock
	// MoreControlPlaneBlocks are those of a cluster whose topology domains put the control plane in several subnets.
	MoreControlPlaneBlocks []IPBlock
	// NTPServers and VCenter may be host names.
	DNSServers, NTPServers []string
	VCenter                string

	// ControlPlaneIPs and MaxPodsPerNode apply to bare metal only.
	ControlPlaneIPs []string
	MaxPodsPerNode  int64
}

// An IPBlock is a set of static addresses in one subnet.
type IPBlock struct {
	Netmask, Gateway string
	Hosts            []Host
	// Ranges are further hosts, written FIRST-LAST as a module takes them. The API has no such form.
	Ranges []string
}

// A Host is an entry of an [IPBlock]. IP is an address or a CIDR.
type Host struct{ IP, Hostname string }

// A BalancerKind is a type of load balancer, spelled as its field is in the API.
type BalancerKind string

// The kinds of load balancer.
const (
	MetalLB  BalancerKind = "metalLbConfig"
	ManualLB BalancerKind = "manualLbConfig"
	F5       BalancerKind = "f5Config"
	Seesaw   BalancerKind = "seesawConfig"
	BGP      BalancerKind = "bgpLbConfig"
)

// A LoadBalancer says how traffic reaches an on-prem cluster.
type LoadBalancer struct {
	Kind BalancerKind
	// AddonsVIP applies to VMware admin clusters only.
	ControlPlaneVIP, IngressVIP, AddonsVIP string
	DisableBundledIngress                  bool
	AddressPools                           []AddressPool
	// ManualControlPlane is set if the user's own load balancer serves the control plane, whatever Kind says. Only gkectl files show it.
	ManualControlPlane bool
	// NodePorts are those of a manual load balancer on VMware.
	NodePorts NodePorts
	// F5Address may be a host name or a URL.
	F5Address      string
	SeesawMasterIP string
	SeesawBlocks   []IPBlock
	// NodeIPs are the bare metal machines set aside for load balancing.
	NodeIPs  []string
	BGPPeers []BGPPeer
}

// An AddressPool holds the CIDRs and ranges that Services take their addresses from.
type AddressPool struct {
	Name                        string
	Addresses                   []string
	ManualAssign, AvoidBuggyIPs bool
}

// NodePorts are where a manual load balancer sends traffic. A port of 0 is not set.
type NodePorts struct{ IngressHTTP, IngressHTTPS, ControlPlane, Konnectivity int64 }

// A BGPPeer is a router. It peers with ControlPlaneNodes or, if there are none, with all of them.
type BGPPeer struct {
	IP                string
	ControlPlaneNodes []string
}

// An OnPremProperty is a set of an on-prem cluster's or pool's properties. It
// marks those that an input lacks, wholly or in part, or that are not known
// until apply. No rule draws a conclusion from what is absent from them.
type OnPremProperty uint32

// The properties of clusters and pools.
const (
	// OnPremName marks a resource whose name was made up, because the input gives none.
	OnPremName OnPremProperty = 1 << iota
	OnPremVersion
	// OnPremNodeSize is the CPUs, memory and disk of a pool's nodes or of a cluster's control plane.
	OnPremNodeSize
	// OnPremReplicas is the number of those nodes.
	OnPremReplicas
	// OnPremNodeIPs is a cluster's worker blocks and whether it uses DHCP, or a bare metal pool's machines.
	OnPremNodeIPs
	// OnPremLoadBalancer is the kind, machines, ports and peers of a cluster's load balancer, or whether a pool runs it.
	OnPremLoadBalancer

	OnPremAdminMembership
	OnPremAdvanced
	OnPremControlPlaneV2
	OnPremDataplaneV2
	OnPremControlPlaneIPs
	OnPremPodCIDRs
	OnPremServiceCIDRs
	// OnPremHostConfig is the DNS and NTP servers.
	OnPremHostConfig
	OnPremMaxPods
	// OnPremVIPs includes whether the bundled ingress is disabled.
	OnPremVIPs
	OnPremAddressPools
	// OnPremUsers is the admin and Connect Gateway users.
	OnPremUsers
	OnPremProxy

	OnPremImage
	OnPremAutoscaling
	OnPremTaints
	OnPremLabels
)

// Has reports whether the set holds any of the given properties.
func (set OnPremProperty) Has(properties OnPremProperty) bool { return set&properties != 0 }
