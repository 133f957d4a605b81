package tfplan

import (
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/resource"
)

type onPremProperties = []property[audit.OnPremProperty]

var onPremComputed = []string{
	"project", "labels", "image", "host_config", "dhcp_ip_config", "static_ip_config", "control_plane_v2_config", "dataplane_v2", "vcenter",
	"enable_advanced_cluster", "node_config", "max_pods_per_node", "taints", "f5_config", "manual_lb_config", "metal_lb_config",
	"control_plane_node_port", "ingress_http_node_port", "ingress_https_node_port", "konnectivity_server_node_port",
}

// ipBlock lists the paths in an IP block that rules judge. Host names are the server's to choose.
func ipBlock(path string) string { return path + ".netmask " + path + ".gateway " + path + ".ips.ip " }

func vmwareClusterKind(collection audit.Kind) *kind {
	return onPremClusterKind((*resource.VMwareCluster).Cluster, collection, onPremProperties{
		{audit.OnPremVersion, "on_prem_version"},
		{audit.OnPremNodeSize, "control_plane_node.cpus control_plane_node.memory"},
		{audit.OnPremReplicas, "control_plane_node.replicas"},
		{audit.OnPremNodeIPs, ipBlock("network_config.static_ip_config.ip_blocks") + "network_config.dhcp_ip_config"},
		{audit.OnPremControlPlaneIPs, ipBlock("network_config.control_plane_v2_config.control_plane_ip_block") +
			ipBlock("network_config.ha_control_plane_config.control_plane_ip_block")},
		{audit.OnPremLoadBalancer, "load_balancer.manual_lb_config load_balancer.f5_config.address load_balancer.metal_lb_config.enabled"},
		{audit.OnPremAdvanced, "enable_advanced_cluster"},
		{audit.OnPremControlPlaneV2, "enable_control_plane_v2"},
		{audit.OnPremDataplaneV2, "dataplane_v2"},
		{audit.OnPremPodCIDRs, "network_config.pod_address_cidr_blocks"},
		{audit.OnPremServiceCIDRs, "network_config.service_address_cidr_blocks"},
		{audit.OnPremHostConfig, "network_config.host_config.dns_servers network_config.host_config.ntp_servers"},
		{audit.OnPremUsers, "authorization.admin_users"},
		{audit.OnPremProxy, "proxy.url"},
	})
}

// machines is the path, in a bare metal pool, of its machines' addresses.
const machines = "node_pool_config.node_configs.node_ip"

func bareMetalClusterKind(collection audit.Kind) *kind {
	return onPremClusterKind((*resource.BareMetalCluster).Cluster, collection, onPremProperties{
		{audit.OnPremVersion, "bare_metal_version"},
		{audit.OnPremControlPlaneIPs, "control_plane.control_plane_node_pool_config." + machines},
		{audit.OnPremLoadBalancer, "load_balancer.manual_lb_config load_balancer.bgp_lb_config.bgp_peer_configs" +
			" load_balancer.bgp_lb_config.load_balancer_node_pool_config." + machines +
			" load_balancer.metal_lb_config.load_balancer_node_pool_config." + machines},
		{audit.OnPremPodCIDRs, "network_config.island_mode_cidr.pod_address_cidr_blocks"},
		{audit.OnPremServiceCIDRs, "network_config.island_mode_cidr.service_address_cidr_blocks"},
		{audit.OnPremMaxPods, "node_config.max_pods_per_node"},
		{audit.OnPremUsers, "security_config.authorization.admin_users"},
		{audit.OnPremProxy, "proxy.uri"},
	})
}

var (
	vmwarePoolKind = onPremPoolKind((*resource.VMwareNodePool).Pool, "vmware_cluster", audit.VMwareClusters, audit.VMwareNodePools, onPremProperties{
		{audit.OnPremVersion, "on_prem_version"},
		{audit.OnPremNodeSize, "config.cpus config.memory_mb config.boot_disk_size_gb"},
		{audit.OnPremReplicas, "config.replicas"},
		{audit.OnPremLoadBalancer, "config.enable_load_balancer"},
		{audit.OnPremImage, "config.image_type config.image"},
		{audit.OnPremAutoscaling, "node_pool_autoscaling"},
		{audit.OnPremTaints, "config.taints"},
		{audit.OnPremLabels, "config.labels"},
	})
	bareMetalPoolKind = onPremPoolKind((*resource.BareMetalNodePool).Pool, "bare_metal_cluster", audit.BareMetalClusters, audit.BareMetalNodePools, onPremProperties{
		{audit.OnPremNodeIPs, machines},
		{audit.OnPremTaints, "node_pool_config.taints"},
		{audit.OnPremLabels, "node_pool_config.labels"},
	})
)

func onPremClusterKind[T any](construct func(*T, resource.OnPremDeclaration) *audit.OnPremCluster, collection audit.Kind, properties onPremProperties) *kind {
	properties = append(properties, onPremProperties{
		{audit.OnPremAdminMembership, "admin_cluster_membership"},
		{audit.OnPremVIPs, "load_balancer.vip_config disable_bundled_ingress"},
		{audit.OnPremAddressPools, "load_balancer.metal_lb_config.address_pools.addresses load_balancer.bgp_lb_config.address_pools.addresses"},
	}...)
	return &kind{
		computed: onPremComputed,
		name: func(r *instance) string {
			return audit.Name{Project: r.project(), Location: r.inherited("location"), Path: string(collection) + "/" + r.ownName()}.Full(audit.OnPremService)
		},
		add: func(rd *reading, r *instance) error {
			balancer := r.attrs.block("load_balancer")
			for key := range balancer {
				if balancer.get(key+".enabled") == false {
					delete(balancer, key)
				}
			}
			return addOnPrem(rd, r, properties, construct, &rd.OnPremClusters)
		},
	}
}

func onPremPoolKind[T any](construct func(*T, resource.OnPremDeclaration) *audit.OnPremPool, parent string, clusters, collection audit.Kind, properties onPremProperties) *kind {
	return &kind{
		computed: onPremComputed,
		name: func(r *instance) string {
			return r.parent(parent, audit.OnPremService, clusters) + "/" + string(collection) + "/" + r.ownName()
		},
		add: func(rd *reading, r *instance) error {
			return addOnPrem(rd, r, properties, construct, &rd.OnPremPools)
		},
	}
}

// addOnPrem adds a cluster or a pool to its list.
func addOnPrem[API, Mapped any](rd *reading, r *instance, properties onPremProperties, construct func(*API, resource.OnPremDeclaration) Mapped, list *[]Mapped) error {
	name, declared := r.kind.name(r), resource.OnPremDeclaration{Unknown: unknownOf(r, properties), New: r.created}
	if r.lacks("name") {
		declared.Unknown |= audit.OnPremName
	}
	attrs := object{"name": name}
	for key, value := range r.attrs {
		// Health is only as fresh as the last refresh.
		if !slices.Contains([]string{"name", "state", "status", "reconciling", "validation_check"}, key) {
			attrs[key] = value
		}
	}
	var api API
	if err := decode(attrs, &api); err != nil {
		return err
	}
	*list = append(*list, construct(&api, declared))
	rd.declare(name, r)
	return nil
}

// markOnPremPoolsRead takes a cluster that is declared together with pools to have no others.
// That is not safe if the file is a part of a plan, or if it has a pool that could be any cluster's.
func (rd *reading) markOnPremPoolsRead() {
	stray := func(pool *audit.OnPremPool) bool {
		return !rd.Planned[pool.Cluster] && strings.Contains(pool.Cluster+"/", "/"+audit.Unnamed+"/")
	}
	if rd.partial || slices.ContainsFunc(rd.OnPremPools, stray) {
		return
	}
	for _, pool := range rd.OnPremPools {
		source := audit.Source{Kind: audit.VMwareNodePools, Project: audit.ParseName(pool.Cluster).Project, Name: pool.Cluster}
		if pool.Platform == audit.BareMetal {
			source.Kind = audit.BareMetalNodePools
		}
		if rd.Planned[pool.Cluster] {
			rd.MarkRead(source)
		}
	}
}
