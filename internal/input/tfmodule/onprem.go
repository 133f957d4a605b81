package tfmodule

import (
	"regexp"

	"github.com/zclconf/go-cty/cty"

	"github.com/pooldrift/pooldrift/internal/advice"
)

// onPremModule is telia-oss/terraform-google-gkeonprem-module, which makes a VMware user cluster with MetalLB and static addresses.
var onPremModule = &Module{
	Name:     "GKE on-prem",
	Source:   regexp.MustCompile(`(?i)terraform-google-gkeonprem-module(\.git)?/*(\?|$)|telia-oss/gkeonprem(-module)?/google$`),
	Marks:    []string{"admin_cluster_membership", "vcenter_config", "node_pools_config", "gke_onprem_version"},
	Quorum:   3,
	Complete: true,
	Confirm:  isOnPrem,
	Variables: `
		project_id               = string
		location                 = string
		cluster_name             = string
		admin_cluster_membership = string
		gke_onprem_version       = optional(string, "1.30.0-gke.1930")
		enable_control_plane_v2  = optional(bool, true)
		admin_users              = list(string)
		connect_gateway_users    = optional(list(string), [])
		vcenter_config           = object({ folder = string, resource_pool = string })
		control_plane_node       = optional(object({ replicas = optional(number, 3), cpus = optional(number, 4), memory = optional(number, 8192) }), {})
		network_config = object({
			vcenter_network = string, netmask = string, gateway = string
			control_plane_ips = list(string), worker_node_ip_ranges = list(string), dns_servers = list(string), ntp_servers = list(string)
			pod_address_cidr_blocks = optional(list(string), ["192.168.0.0/16"]), service_address_cidr_blocks = optional(list(string), ["10.96.0.0/12"])
		})
		load_balancer_config = object({
			control_plane_vip = string, ingress_vip = string
			address_pools = map(object({ addresses = list(string), manual_assign = optional(bool, false), avoid_buggy_ips = optional(bool, true) }))
		})
		node_pools_config = map(object({
			image_type = optional(string, "cos_cgv2"), cpus = optional(number, 2), memory_mb = optional(number, 4096), boot_disk_size_gb = optional(number, 30)
			replicas = optional(number, 1), min_replicas = optional(number, 1), max_replicas = optional(number, 3)
		}))
		platform       = optional(string, "linux")
		timeout_create = optional(string, "2h")
		timeout_update = optional(string, "4h")
		timeout_delete = optional(string, "2h")`,
	Add: addOnPrem,
}

// isOnPrem asks for a second variable of its own, since other modules also have a node_pools_config or an admin_cluster_membership.
func isOnPrem(values map[string]cty.Value) bool {
	n := 0
	for _, name := range []string{"admin_cluster_membership", "vcenter_config", "node_pools_config", "gke_onprem_version", "load_balancer_config", "control_plane_node"} {
		if _, ok := values[name]; ok {
			n++
		}
	}
	return n >= 2
}

// onPremCluster gives the input for each field of a cluster that findings and fixes name.
var onPremCluster = advice.Variables(map[string]string{
	"name":                                              "cluster_name",
	"adminClusterMembership":                            "admin_cluster_membership",
	"onPremVersion":                                     "gke_onprem_version",
	"enableControlPlaneV2":                              "enable_control_plane_v2",
	"authorization.adminUsers.username":                 "admin_users",
	"authorization":                                     "admin_users",
	"connect_gateway_users":                             "connect_gateway_users",
	"nodePools":                                         "node_pools_config",
	"controlPlaneNode.cpus":                             "control_plane_node.cpus",
	"controlPlaneNode.memory":                           "control_plane_node.memory",
	"controlPlaneNode.replicas":                         "control_plane_node.replicas",
	"networkConfig":                                     "network_config",
	"networkConfig.podAddressCidrBlocks":                "network_config.pod_address_cidr_blocks",
	"networkConfig.serviceAddressCidrBlocks":            "network_config.service_address_cidr_blocks",
	"networkConfig.hostConfig.dnsServers":               "network_config.dns_servers",
	"networkConfig.hostConfig.ntpServers":               "network_config.ntp_servers",
	"loadBalancer":                                      "load_balancer_config",
	"loadBalancer.vipConfig.controlPlaneVip":            "load_balancer_config.control_plane_vip",
	"loadBalancer.vipConfig.ingressVip":                 "load_balancer_config.ingress_vip",
	"loadBalancer.metalLbConfig.addressPools.addresses": "load_balancer_config.address_pools.*.addresses",

	"networkConfig.staticIpConfig":                                   "network_config.worker_node_ip_ranges",
	"networkConfig.staticIpConfig.ipBlocks.ips.ip":                   "network_config.worker_node_ip_ranges",
	"networkConfig.controlPlaneV2Config.controlPlaneIpBlock.ips.ip":  "network_config.control_plane_ips",
	"networkConfig.staticIpConfig.ipBlocks.netmask":                  "network_config.netmask",
	"networkConfig.staticIpConfig.ipBlocks.gateway":                  "network_config.gateway",
	"networkConfig.controlPlaneV2Config":                             "network_config.control_plane_ips",
	"networkConfig.controlPlaneV2Config.controlPlaneIpBlock.netmask": "network_config.netmask",
	"networkConfig.controlPlaneV2Config.controlPlaneIpBlock.gateway": "network_config.gateway",
})

var onPremPool = advice.Variables(map[string]string{
	"config.cpus": "cpus", "config.memoryMb": "memory_mb", "config.bootDiskSizeGb": "boot_disk_size_gb", "config.imageType": "image_type",
	"config.replicas": "replicas", "nodePoolAutoscaling.minReplicas": "min_replicas", "nodePoolAutoscaling.maxReplicas": "max_replicas",
})
