package tfmodule

import (
	"cmp"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/input/hcleval"
	"github.com/pooldrift/pooldrift/internal/resource"
)

// An onPremReading is one call on its way to a cluster and its pools.
type onPremReading struct {
	*Call
	contents *input.Contents
	// api is the cluster as the module would ask the API for it.
	api     resource.VMwareCluster
	unknown audit.OnPremProperty
	inputs  *audit.OnPremInputs
	err     error
}

func addOnPrem(call *Call, c *input.Contents) (string, error) {
	segment := func(v hcleval.Value, fallback string) string { return url.PathEscape(cmp.Or(v.Text(), fallback)) }
	cluster := audit.Name{
		Project:  segment(call.Var("project_id"), audit.Unnamed),
		Location: segment(call.Var("location"), audit.Unnamed),
		Path:     string(audit.VMwareClusters) + "/" + segment(call.Var("cluster_name"), call.Label),
	}.Full(audit.OnPremService)
	// The module sets neither feature, so the API chooses.
	r := &onPremReading{Call: call, contents: c, unknown: audit.OnPremDataplaneV2 | audit.OnPremAdvanced}
	r.api.Name = cluster
	r.inputs = &audit.OnPremInputs{Timeouts: map[string]string{}, Void: map[string]string{}}
	r.identity()
	r.controlPlane()
	r.network()
	r.balancer()
	r.pools()
	r.client()

	call.record.OnPrem, c.OnPremClusters = r.inputs, append(c.OnPremClusters, r.api.Cluster(resource.OnPremDeclaration{Unknown: r.unknown, New: true}))
	c.Declare(cluster, call.Place, input.Origin{Dialect: onPremCluster})
	for field, path := range onPremCluster.Names() {
		steps := strings.Split(path, ".")
		v := call.Var(steps[0])
		if len(steps) > 1 {
			v = v.Attr(steps[1])
		}
		c.Locate(cluster, field, v.Place())
	}
	return cluster, r.err
}

// filled reports whether a value that the module cannot do without is there. One that is null or empty is recorded.
func (r *onPremReading) filled(v hcleval.Value) bool {
	switch {
	case v.Opaque():
	case v.Null():
		r.void(v, "null")
	case v.Cty().RawEquals(cty.StringVal("")):
		r.void(v, "empty")
	default:
		return true
	}
	return false
}

func (r *onPremReading) void(v hcleval.Value, state string) {
	r.inputs.Void[v.Path()] = state
	r.locate(v)
}

func (r *onPremReading) locate(v hcleval.Value) {
	r.contents.Locate(r.api.Name, audit.InputField(v.Path()), v.Place())
}

// section returns a variable whose attributes the module reads. If it is null they are not known, so that one finding tells of it.
func (r *onPremReading) section(v hcleval.Value) hcleval.Value {
	if !r.filled(v) {
		return v.Unknown()
	}
	return v
}

func (r *onPremReading) count(v hcleval.Value) resource.Int {
	n, whole := v.Int()
	if !whole && v.Known() && !v.Null() {
		r.err = cmp.Or(r.err, v.Errorf("wrong type: a whole number is required"))
	}
	return resource.Int(n)
}

// size is a count for which the provider takes 0 as not given.
func (r *onPremReading) size(v hcleval.Value) resource.Int {
	if n, whole := v.Int(); whole && n == 0 {
		r.void(v, "0")
	}
	return r.count(v)
}

func unknownUnless(known bool, property audit.OnPremProperty) audit.OnPremProperty {
	if known {
		return 0
	}
	return property
}

func unknownIn(property audit.OnPremProperty, values ...hcleval.Value) audit.OnPremProperty {
	return unknownUnless(!slices.ContainsFunc(values, func(v hcleval.Value) bool { return !v.Known() }), property)
}

func (r *onPremReading) identity() {
	c, membership, version := &r.api, r.Var("admin_cluster_membership"), r.Var("gke_onprem_version")
	admins, gateway := r.Var("admin_users"), r.Var("connect_gateway_users")
	c.AdminClusterMembership, c.OnPremVersion = membership.Text(), version.Text()
	c.Authorization, c.GatewayUsers = resource.Authorize(admins.Texts()), gateway.Texts()
	r.unknown |= unknownUnless(r.filled(r.Var("cluster_name")), audit.OnPremName) | unknownUnless(r.filled(membership), audit.OnPremAdminMembership) |
		unknownUnless(r.filled(version), audit.OnPremVersion) | unknownIn(audit.OnPremUsers, admins, gateway)
	r.filled(r.Var("location"))
	r.filled(r.Var("vcenter_config"))
}

func (r *onPremReading) controlPlane() {
	c, node, v2 := &r.api, r.section(r.Var("control_plane_node")), r.Var("enable_control_plane_v2")
	cpus, memory, replicas := node.Attr("cpus"), node.Attr("memory"), node.Attr("replicas")
	c.EnableControlPlaneV2 = v2.Bool()
	c.ControlPlaneNode = &resource.VMwareControlPlane{CPUs: r.size(cpus), Memory: r.size(memory), Replicas: new(r.size(replicas))}
	r.unknown |= unknownIn(audit.OnPremControlPlaneV2, v2) | unknownIn(audit.OnPremNodeSize, cpus, memory) | unknownIn(audit.OnPremReplicas, replicas)
}

func (r *onPremReading) network() {
	config := r.section(r.Var("network_config"))
	pods, services := config.Attr("pod_address_cidr_blocks"), config.Attr("service_address_cidr_blocks")
	dns, ntp, netmask, gateway := config.Attr("dns_servers"), config.Attr("ntp_servers"), config.Attr("netmask"), config.Attr("gateway")
	ips, ranges := config.Attr("control_plane_ips"), r.section(config.Attr("worker_node_ip_ranges"))

	// The module sends the control plane's block with or without Controlplane V2.
	controlPlane := resource.IPBlock{Netmask: netmask.Text(), Gateway: gateway.Text(), Requested: true}
	workers := controlPlane
	for _, ip := range ips.Texts() {
		controlPlane.IPs = append(controlPlane.IPs, resource.Host{IP: ip})
	}
	r.locate(ranges)
	for _, item := range ranges.Elements() {
		filled := r.filled(item)
		if filled {
			r.inputs.WorkerRanges = append(r.inputs.WorkerRanges, item.Text())
		}
		if filled && !leavesItsBlock(item.Text()) {
			workers.Ranges = append(workers.Ranges, item.Text())
		} else {
			r.unknown |= audit.OnPremNodeIPs
		}
	}
	n := &resource.VMwareNetwork{PodCIDRs: pods.Texts(), ServiceCIDRs: services.Texts()}
	n.HostConfig.DNSServers, n.HostConfig.NTPServers = dns.Texts(), ntp.Texts()
	n.ControlPlaneV2.Block, n.Static.IPBlocks = &controlPlane, []resource.IPBlock{workers}
	r.api.NetworkConfig = n
	r.unknown |= unknownIn(audit.OnPremPodCIDRs, pods) | unknownIn(audit.OnPremServiceCIDRs, services) | unknownIn(audit.OnPremHostConfig, dns, ntp) |
		unknownIn(audit.OnPremControlPlaneIPs, ips, netmask, gateway) | unknownIn(audit.OnPremNodeIPs, ranges, netmask, gateway)
}

// leavesItsBlock reports whether a sound range ends in another /24. The module then makes other addresses than were meant, so neither set is judged.
func leavesItsBlock(text string) bool {
	from, to, _ := strings.Cut(text, "-")
	first, errFirst := netip.ParseAddr(strings.TrimSpace(from))
	last, errLast := netip.ParseAddr(strings.TrimSpace(to))
	return errFirst == nil && errLast == nil && first.Is4() && last.Is4() && first.Less(last) && !netip.PrefixFrom(first, 24).Contains(last)
}

func (r *onPremReading) balancer() {
	config := r.section(r.Var("load_balancer_config"))
	controlPlane, ingress, pools := config.Attr("control_plane_vip"), config.Attr("ingress_vip"), config.Attr("address_pools")
	metalLB := new(resource.MetalLB)
	r.api.LoadBalancer = &resource.VMwareBalancer{VIPs: resource.VIPs{ControlPlaneVIP: controlPlane.Text(), IngressVIP: ingress.Text()}, MetalLB: metalLB}
	r.unknown |= unknownIn(audit.OnPremVIPs, controlPlane, ingress) | unknownIn(audit.OnPremAddressPools, pools)
	for name, pool := range pools.Entries() {
		metalLB.AddressPools = append(metalLB.AddressPools, resource.AddressPool{
			Name: name, Addresses: pool.Attr("addresses").Texts(), ManualAssign: pool.Attr("manual_assign").Bool(), AvoidBuggyIPs: pool.Attr("avoid_buggy_ips").Bool(),
		})
	}
}

func (r *onPremReading) pools() {
	config := r.section(r.Var("node_pools_config"))
	if config.Opaque() { // One pool of which nothing is known stands for them all.
		r.pool(audit.Unnamed, config)
	}
	for name, v := range config.Entries() {
		r.pool(name, r.section(v))
	}
	r.contents.MarkRead(audit.Source{Kind: audit.VMwareNodePools, Project: audit.ParseName(r.api.Name).Project, Name: r.api.Name})
}

// pool adds a pool as the module makes each: autoscaled, at the cluster's version, and running MetalLB.
func (r *onPremReading) pool(name string, v hcleval.Value) {
	cpus, memory, disk, image := v.Attr("cpus"), v.Attr("memory_mb"), v.Attr("boot_disk_size_gb"), v.Attr("image_type")
	replicas, low, high := v.Attr("replicas"), v.Attr("min_replicas"), v.Attr("max_replicas")
	api := &resource.VMwareNodePool{
		Name: r.api.Name + "/" + string(audit.VMwareNodePools) + "/" + nameSegment(name),
		Config: &resource.VMwareNodes{
			ImageType: image.Text(), CPUs: r.size(cpus), MemoryMB: r.size(memory), BootDiskSizeGB: r.size(disk),
			Replicas: new(r.count(replicas)), EnableLoadBalancer: true,
		},
	}
	api.NodePoolAutoscaling.MinReplicas, api.NodePoolAutoscaling.MaxReplicas, api.NodePoolAutoscaling.Requested = r.count(low), r.count(high), true
	p := api.Pool(resource.OnPremDeclaration{
		New: true,
		Unknown: unknownUnless(r.filled(image), audit.OnPremImage) | unknownIn(audit.OnPremNodeSize, cpus, memory, disk) |
			unknownIn(audit.OnPremReplicas, replicas) | unknownIn(audit.OnPremAutoscaling, low, high),
	})
	r.contents.OnPremPools = append(r.contents.OnPremPools, p)
	r.contents.Declare(p.Resource, v.Place(), input.Origin{Dialect: onPremPool, Label: v.Path()})
	for field, attribute := range onPremPool.Names() {
		r.contents.Locate(p.Resource, field, v.Attr(attribute).Place())
	}
}

// client reads the inputs that never reach the API.
func (r *onPremReading) client() {
	if platform := r.Var("platform"); r.filled(platform) {
		r.inputs.Platform = platform.Text()
		r.locate(platform)
	}
	for _, name := range []string{"timeout_create", "timeout_update", "timeout_delete"} {
		if v := r.Var(name); v.Known() && !v.Null() {
			r.inputs.Timeouts[name] = v.Text()
			r.locate(v)
		}
	}
}
