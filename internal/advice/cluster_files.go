package advice

import (
	"github.com/pooldrift/pooldrift/audit"
)

const (
	controlPlaneBlock = "networkConfig.controlPlaneV2Config.controlPlaneIpBlock"
	workerBlocks      = "networkConfig.staticIpConfig.ipBlocks"
	machines          = "nodePoolConfig.nodeConfigs.nodeIp"
	controlPlaneNodes = "controlPlane.controlPlaneNodePoolConfig." + machines
	metalLB, bgpLB    = "loadBalancer.metalLbConfig.", "loadBalancer.bgpLbConfig."
	poolEntries       = "addressPools.addresses"
	balancerNodes     = "loadBalancerNodePoolConfig." + machines
	serviceRanges     = "networkConfig.islandModeCidr.serviceAddressCidrBlocks"
)

// Gkectl is a user cluster's configuration file. Names that start with "blocks" are in its IP block file.
var Gkectl = &Dialect{
	names: map[string]string{
		"name":                           "name",
		"onPremVersion":                  "gkeOnPremVersion",
		"enableControlPlaneV2":           "enableControlplaneV2",
		"dataplaneV2.dataplaneV2Enabled": "enableDataplaneV2",
		"vcenter.address":                "vCenter.address",
		"nodePools":                      "nodePools",

		"controlPlaneNode":          "masterNode",
		"controlPlaneNode.cpus":     "masterNode.cpus",
		"controlPlaneNode.memory":   "masterNode.memoryMB",
		"controlPlaneNode.replicas": "masterNode.replicas",

		"networkConfig":                          "network",
		"networkConfig.podAddressCidrBlocks":     "network.podCIDR",
		"networkConfig.serviceAddressCidrBlocks": "network.serviceCIDR",
		"networkConfig.hostConfig":               "network.hostConfig",
		"networkConfig.hostConfig.dnsServers":    "network.hostConfig.dnsServers",
		"networkConfig.hostConfig.ntpServers":    "network.hostConfig.ntpServers",
		"networkConfig.staticIpConfig":           "network.ipMode.ipBlockFilePath",

		workerBlocks:                   "blocks",
		workerBlocks + ".netmask":      "blocks.netmask",
		workerBlocks + ".gateway":      "blocks.gateway",
		workerBlocks + ".ips.ip":       "blocks.ips",
		controlPlaneBlock:              "network.controlPlaneIPBlock",
		controlPlaneBlock + ".netmask": "network.controlPlaneIPBlock.netmask",
		controlPlaneBlock + ".gateway": "network.controlPlaneIPBlock.gateway",
		controlPlaneBlock + ".ips":     "network.controlPlaneIPBlock.ips",
		controlPlaneBlock + ".ips.ip":  "network.controlPlaneIPBlock.ips",

		"loadBalancer":                           "loadBalancer",
		"loadBalancer.vipConfig.controlPlaneVip": "loadBalancer.vips.controlPlaneVIP",
		"loadBalancer.vipConfig.ingressVip":      "loadBalancer.vips.ingressVIP",
		metalLB + poolEntries:                    "loadBalancer.metalLB.addressPools.addresses",
		"loadBalancer.f5Config.address":          "loadBalancer.f5BigIP.address",
		"loadBalancer.seesawConfig.masterIp":     "loadBalancer.seesaw.masterIP",

		"loadBalancer.manualLbConfig":                            "loadBalancer.manualLB",
		"loadBalancer.manualLbConfig.ingressHttpNodePort":        "loadBalancer.manualLB.ingressHTTPNodePort",
		"loadBalancer.manualLbConfig.ingressHttpsNodePort":       "loadBalancer.manualLB.ingressHTTPSNodePort",
		"loadBalancer.manualLbConfig.controlPlaneNodePort":       "loadBalancer.manualLB.controlPlaneNodePort",
		"loadBalancer.manualLbConfig.konnectivityServerNodePort": "loadBalancer.manualLB.konnectivityServerNodePort",
	},
	respell: oneRange,
}

// oneRange spells an edit to the API's list of pod or service ranges for a file that takes one.
func oneRange(e audit.Edit) []audit.Edit {
	if e.Field == "networkConfig.podAddressCidrBlocks" || e.Field == "networkConfig.serviceAddressCidrBlocks" {
		e.Entry, e.Append = "", false
	}
	return []audit.Edit{e}
}

// GkectlDomains is [Gkectl] for a cluster with topology domains, whose control plane addresses are in the IP block file too.
var GkectlDomains = Gkectl.with(map[string]string{
	controlPlaneBlock:              "a block with isControlPlane",
	controlPlaneBlock + ".netmask": "the netmask of the block with isControlPlane",
	controlPlaneBlock + ".gateway": "the gateway of the block with isControlPlane",
	controlPlaneBlock + ".ips":     "the ips of the block with isControlPlane",
	controlPlaneBlock + ".ips.ip":  "the ips of the block with isControlPlane",
})

var gkectlAdmin = Gkectl.with(map[string]string{"onPremVersion": "the version in bundlePath"})

// GkectlPool is an entry of nodePools in a user cluster's configuration file.
var GkectlPool = &Dialect{kubernetes: true, names: map[string]string{
	"name":                            "name",
	"onPremVersion":                   "gkeOnPremVersion",
	"nodePoolAutoscaling":             "autoscaling",
	"nodePoolAutoscaling.minReplicas": "autoscaling.minReplicas",
	"nodePoolAutoscaling.maxReplicas": "autoscaling.maxReplicas",
	"config.cpus":                     "cpus",
	"config.memoryMb":                 "memoryMB",
	"config.replicas":                 "replicas",
	"config.bootDiskSizeGb":           "bootDiskSizeGB",
	"config.imageType":                "osImageType",
	"config.labels":                   "labels",
	taintsField:                       "taints",
	"config.enableLoadBalancer":       "enableLoadBalancer",
}}

// Bmctl is a bare metal Cluster.
var Bmctl = &Dialect{names: map[string]string{
	"bareMetalVersion": "spec.anthosBareMetalVersion",
	"controlPlane":     "spec.controlPlane.nodePoolSpec.nodes",
	controlPlaneNodes:  "spec.controlPlane.nodePoolSpec.nodes",

	"networkConfig": "spec.clusterNetwork",
	"networkConfig.islandModeCidr.podAddressCidrBlocks": "spec.clusterNetwork.pods.cidrBlocks",
	serviceRanges: "spec.clusterNetwork.services.cidrBlocks",

	"loadBalancer":                             "spec.loadBalancer",
	"loadBalancer.vipConfig.controlPlaneVip":   "spec.loadBalancer.vips.controlPlaneVIP",
	"loadBalancer.vipConfig.ingressVip":        "spec.loadBalancer.vips.ingressVIP",
	metalLB + poolEntries:                      "spec.loadBalancer.addressPools.addresses",
	metalLB + balancerNodes:                    "spec.loadBalancer.nodePoolSpec",
	bgpLB + poolEntries:                        "spec.loadBalancer.addressPools.addresses",
	bgpLB + balancerNodes:                      "spec.loadBalancer.nodePoolSpec",
	bgpLB + "bgpPeerConfigs":                   "spec.loadBalancer.bgpPeers",
	bgpLB + "bgpPeerConfigs.ipAddress":         "spec.loadBalancer.bgpPeers.ip",
	bgpLB + "bgpPeerConfigs.controlPlaneNodes": "spec.loadBalancer.bgpPeers.controlPlaneNodes",

	"nodeConfig.maxPodsPerNode": "spec.nodeConfig.podDensity.maxPodsPerNode",
	"proxy.uri":                 "spec.proxy.url",

	"securityConfig.authorization.adminUsers":          "spec.clusterSecurity.authorization.clusterAdmin.gcpAccounts",
	"securityConfig.authorization.adminUsers.username": "spec.clusterSecurity.authorization.clusterAdmin.gcpAccounts",
}}

// BmctlPool is a bare metal NodePool.
var BmctlPool = &Dialect{names: map[string]string{"name": "metadata.name", machines: "spec.nodes"}}
