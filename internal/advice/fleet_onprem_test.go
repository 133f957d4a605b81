package advice_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

const (
	site     = "projects/retail/locations/europe-west1/"
	version  = "1.31.200-gke.58"
	workers  = "networkConfig.staticIpConfig.ipBlocks"
	masters  = "networkConfig.controlPlaneV2Config.controlPlaneIpBlock"
	metalLB  = "loadBalancer.metalLbConfig"
	machines = "nodePoolConfig.nodeConfigs"
	island   = "networkConfig.islandModeCidr."
)

func addresses(key string, hosts ...int) (all list) {
	for _, host := range hosts {
		all = append(all, object{key: fmt.Sprint("10.20.0.", host)})
	}
	return all
}

func block(hosts ...int) object {
	return object{"netmask": "255.255.255.0", "gateway": "10.20.0.1", "ips": addresses("ip", hosts...)}
}

func (f *fleet) onPrem(name string, fields object) object {
	return f.export("//"+audit.OnPremService+"/"+site+name, fill(object{"name": site + name, "state": "RUNNING"}, fields))
}

func balancer() object {
	return object{
		"vipConfig":     object{"controlPlaneVip": "10.20.0.9", "ingressVip": "10.20.0.100"},
		"metalLbConfig": object{"addressPools": list{object{"pool": "front", "addresses": entries("10.20.0.100-10.20.0.110"), "avoidBuggyIps": true}}},
	}
}

// A fault is some fields of a cluster or, if they start with "pool.", of its node pool. nil removes a field.
type fault = object

func (f *fleet) plant(cluster, pool object, faults ...fault) *fleet {
	for path, value := range pick(f, faults...) {
		if rest, ok := strings.CutPrefix(path, "pool."); ok {
			put(pool, rest, value)
		} else {
			put(cluster, path, value)
		}
	}
	return f
}

// vmwareFleet makes a sound cluster of some size and version, and plants one fault in it.
func vmwareFleet(seed uint64) *fleet {
	f := newFleet(seed)
	cluster := f.onPrem("vmwareClusters/store", object{
		"onPremVersion": pick(f, version, "1.32.100-gke.106"), "adminClusterMembership": "projects/retail/locations/global/memberships/admin",
		"authorization.adminUsers": list{object{"username": "ops@example.com"}}, "enableControlPlaneV2": true, "dataplaneV2.dataplaneV2Enabled": true,
		"controlPlaneNode": object{"cpus": 4, "memory": 8192, "replicas": 3}, "loadBalancer": balancer(),
		"networkConfig.podAddressCidrBlocks": entries("10.200.0.0/16"), "networkConfig.serviceAddressCidrBlocks": entries("10.100.0.0/22"),
		"networkConfig.hostConfig": object{"dnsServers": entries("10.1.0.2"), "ntpServers": entries("time.example.com")},
		masters:                    block(4, 5, 6), workers: list{block([]int{32, 33, 34, 35, 36, 37}[:pick(f, 4, 6)]...)},
	})
	pool := f.onPrem("vmwareClusters/store/vmwareNodePools/tills", object{
		"config": object{"imageType": "cos_cgv2", "cpus": 4, "memoryMb": 8192, "bootDiskSizeGb": 40, "replicas": 3, "enableLoadBalancer": true},
	})
	limits := func(least, most int) object { return object{"minReplicas": least, "maxReplicas": most} }
	pools := func(all ...string) fault { return fault{metalLB + ".addressPools.addresses": entries(all...)} }
	return f.plant(cluster, pool,
		fault{"onPremVersion": "1.31"}, fault{"pool.onPremVersion": "v1"}, fault{"pool.onPremVersion": pick(f, "1.30.0-gke.1", "1.28.0-gke.1", "1.33.0-gke.1")},
		fault{"pool.config.imageType": pick(f, "ubuntu", "COS")}, fault{"onPremVersion": "1.35.0-gke.1", "pool.onPremVersion": "1.34.0-gke.1", "pool.config.imageType": "cos"},
		fault{"controlPlaneNode.replicas": pick(f, 2, 5)}, fault{"controlPlaneNode.replicas": 2, masters: block(4, 5)},
		fault{"controlPlaneNode.replicas": 1, masters: block(4), "enableAdvancedCluster": true},
		fault{"enableControlPlaneV2": nil, "dataplaneV2.dataplaneV2Enabled": false, masters: nil, "enableAdvancedCluster": true},
		fault{"enableControlPlaneV2": nil, "onPremVersion": version}, fault{"dataplaneV2.dataplaneV2Enabled": false},
		fault{masters: pick(f, block(4), block(4, 5, 6, 7))}, fault{masters: nil}, fault{masters + ".gateway": nil},
		fault{"controlPlaneNode.cpus": 2}, fault{"controlPlaneNode.memory": pick(f, 4096, 9001)},
		fault{"pool.config.cpus": 2}, fault{"pool.config.memoryMb": 4097}, fault{"pool.config.bootDiskSizeGb": 30},
		fault{"pool.config.replicas": pick(f, 1, 2, 9)}, fault{"pool.config.replicas": 1, workers: list{block(32, 33)}},
		fault{"pool.nodePoolAutoscaling": pick(f, limits(0, 3), limits(1, 3), limits(1, 2), limits(7, 2), limits(3, 12))},
		fault{"pool.config.imageType": "windows", "pool.nodePoolAutoscaling": limits(3, 3)},
		pools("10.20.0.110-10.20.0.100"), pools("10.20.0.100"), pools("10.20.0.100-10.20.0"), pools("10.20.0.30-10.20.0.110"), fault{"loadBalancer.vipConfig.controlPlaneVip": "10.20.0.105"},
		pools("10.20.0.100/32", "10.20.0.33/32"), pools("10.20.0.101-10.20.0.110"), pools("10.20.0.100/32", "10.30.0.0/28"),
		fault{"loadBalancer.vipConfig.ingressVip": pick[any](f, nil, "10.21.0.100", "10.20.0.300")},
		fault{"loadBalancer.vipConfig.controlPlaneVip": pick(f, "10.21.0.9", "10.20.0.33", "nine")}, fault{"pool.config.enableLoadBalancer": nil},
		fault{metalLB: nil, "loadBalancer.manualLbConfig.ingressHttpNodePort": 80},
		fault{"networkConfig.podAddressCidrBlocks": pick(f, entries("10.20.0.0/16"), entries("10.200.0.0/20"), entries("10.200.0.0"), entries("10.200.0.0/16", "10.201.0.0/16"))},
		fault{"networkConfig.serviceAddressCidrBlocks": pick(f, entries("10.200.0.0/22"), entries("10.100.0.0/26"))},
		fault{workers + ".gateway": "10.20.1.1"}, fault{workers + ".netmask": "255.0.255.0"}, fault{workers: list{block(1, 33, 34, 35)}}, fault{workers: list{block(4, 33, 34, 35)}},
		fault{workers + ".ips": append(addresses("ip", 32, 33), object{"ip": "10.20.1.34"}, object{"ip": "10.20.1.35"})},
		fault{"networkConfig.hostConfig.dnsServers": nil}, fault{"networkConfig.hostConfig.ntpServers": nil},
		fault{"adminClusterMembership": "admin"}, fault{"authorization.adminUsers": pick(f, list{}, list{object{"username": "user:ops@example.com"}, object{"username": "ops"}})},
		fault{"pool.config.labels": pick(f, object{"kubernetes.io/role": "till", "tier": "front"}, object{"k8s.io/a": "b"})},
		fault{"pool.state": nil, "pool.config.taints": list{object{"key": "a", "value": "1", "effect": "PreferNoSchedule"}, object{"key": "b", "value": "2", "effect": pick(f, "Never", "prefer_no_schedule")}}},
		fault{"state": "ERROR"}, fault{"pool.state": "DEGRADED"},
	)
}

// bareMetalFleet is [vmwareFleet] on bare metal, with either bundled load balancer, and beside an admin cluster.
func bareMetalFleet(seed uint64) *fleet {
	f := newFleet(seed)
	const controlPlane = "controlPlane.controlPlaneNodePoolConfig." + machines
	lb, kind := balancer(), pick(f, "metalLbConfig", "bgpLbConfig")
	config := lb["metalLbConfig"].(object)
	delete(lb, "metalLbConfig")
	lb[kind], kind = config, "loadBalancer."+kind
	nodes := kind + ".loadBalancerNodePoolConfig." + machines
	cluster := f.onPrem("bareMetalClusters/store", object{
		"bareMetalVersion": "1.31.0", "adminClusterMembership": "projects/retail/locations/global/memberships/admin", "loadBalancer": lb, controlPlane: addresses("nodeIp", 4, 5, 6),
		island + "podAddressCidrBlocks": entries("10.200.0.0/16"), island + "serviceAddressCidrBlocks": entries("10.100.0.0/22"),
	})
	put(cluster, nodes, addresses("nodeIp", 7, 8))
	pool := f.onPrem("bareMetalClusters/store/bareMetalNodePools/tills", object{machines: addresses("nodeIp", 32, 33)})
	admin := f.onPrem("bareMetalAdminClusters/admin", object{"bareMetalVersion": "1.31.0", "fleet.membership": "projects/retail/locations/global/memberships/admin", controlPlane: addresses("nodeIp", 2)})
	if f.oneIn(12) {
		return f.plant(admin, nil, fault{"bareMetalVersion": "1.31"}, fault{"state": "ERROR"})
	}
	return f.plant(cluster, pool,
		fault{"bareMetalVersion": "latest"}, fault{"state": "DEGRADED"}, fault{"pool.state": "ERROR"}, fault{"adminClusterMembership": "admin"},
		fault{controlPlane: pick(f, addresses("nodeIp", 4, 5), addresses("nodeIp", 4, 5, 600), addresses("nodeIp", 2, 5, 6))},
		fault{nodes: pick(f, addresses("nodeIp", 4, 8), addresses("nodeIp", 700))}, fault{"pool." + machines: pick(f, addresses("nodeIp", 4, 33), addresses("nodeIp", 320))},
		fault{kind + ".addressPools.addresses": pick(f, entries("10.20.0.101/32"), entries("10.20.0.0/24"), entries("10.20.0.100"), entries("10.20.0.33-10.20.0.110"))},
		fault{island + "serviceAddressCidrBlocks": pick(f, entries("10.100.0.0/26"), entries("10.64.0.0/11"))}, fault{island + "podAddressCidrBlocks": entries("10.20.0.0/16")},
		fault{"nodeConfig.maxPodsPerNode": pick(f, 8, 500)}, fault{"securityConfig.authorization.adminUsers": list{object{"username": "user:ops@example.com"}}},
		fault{kind + ".bgpPeerConfigs": list{object{"ipAddress": "10.20.0.254", "controlPlaneNodes": entries("10.20.0.4", "10.20.0.5")}}},
	)
}

// oceanFleet makes the inputs of Spot's module for a virtual node group, with one fault.
func oceanFleet(seed uint64) *fleet {
	f := newFleet(seed)
	inputs := object{"ocean_id": "o-1a2b3c4d", "ocean_vng_name": "web", "spotinst_token": "t", "spotinst_account": "act-1", "availability_zones": entries("1"), "node_min_count": 2, "node_max_count": 8}
	f.files["ocean.tfvars.json"] = inputs
	f.documents[audit.OceanGroupName("o-1a2b3c4d", "web")] = document{inputs, advice.Variables(map[string]string{
		"nodeCountLimits.minCount": "node_min_count", "nodeCountLimits.maxCount": "node_max_count", "strategy.spotPercentage": "spot_percentage", "strategy.fallbackToOd": "fallback_to_ondemand",
		"nodePoolProperties.osDiskSizeGB": "os_disk_size_gb", "nodePoolProperties.enableNodePublicIP": "enable_node_public_ip",
		"vmSizes.filters.series": "vmsizes_filters_series", "vmSizes.filters.excludeSeries": "vmsizes_filters_exclude_series",
	})}
	return f.plant(inputs, nil,
		fault{"node_min_count": pick(f, -2, 12)}, fault{"node_max_count": -3}, fault{"spot_percentage": 120, "fallback_to_ondemand": true}, fault{"os_disk_size_gb": pick(f, 8, 31, 4000)},
		fault{"spot_percentage": 100, "fallback_to_ondemand": false}, fault{"enable_node_public_ip": true}, fault{"labels": object{"kubernetes.io/os": "linux"}},
		fault{"vmsizes_filters_series": entries("D v3", "Ev4"), "vmsizes_filters_exclude_series": entries("Dv3")},
	)
}

var someAddresses = regexp.MustCompile(`^(\d+) free addresses`)

// choose picks what a user would, for the choices that have an obvious answer in these fleets.
func (f *fleet) choose(e audit.Edit, meaning string) (list, bool) {
	free := func(n int) (all list) {
		for range n {
			f.fresh++
			all = append(all, fmt.Sprint("10.20.0.", 200+f.fresh))
		}
		return all
	}
	if m := someAddresses.FindStringSubmatch(meaning); m != nil {
		n, _ := strconv.Atoi(m[1])
		return free(n), true
	}
	cidr := map[bool]string{true: "10.240.0.0/16", false: "10.250.0.0/22"}[strings.Contains(e.Field, "pod")]
	for start, value := range (object{
		"a free range": "10.20.0.150-10.20.0.160", "a CIDR": cidr, "one CIDR": entries(cidr), "an address from one of the address pools": "10.20.0.100",
		"the subnet's netmask": "255.255.255.0", "the subnet's gateway": "10.20.0.1", "a list of 1": entries("10.1.0.2"), "a free node port": 30100,
		"the full version": version, "the admin cluster's full": "projects/retail/locations/global/memberships/admin", "the user's e-mail": "dana@example.com",
		"the same taint": "b=2:PREFER_NO_SCHEDULE", "a workload policy": "slice",
	}) {
		if strings.HasPrefix(meaning, start) {
			return list{value}, true
		}
	}
	return free(1), strings.HasPrefix(meaning, "a free address") || strings.HasPrefix(meaning, "the address of one more")
}
