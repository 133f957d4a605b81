package advice

import (
	"regexp"
	"strings"
)

// Terraform returns the dialect of the provider's resource for a resource's full name.
func Terraform(resource string) *Dialect {
	switch {
	case strings.Contains(resource, "/nodePools/"):
		return terraformPool
	case strings.Contains(resource, "/virtualNodeGroups/"):
		return terraformOcean
	}
	return terraform
}

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])`)

// snakeCase is how Google's provider names most of the API's fields.
func snakeCase(field string) string {
	return strings.ToLower(wordStart.ReplaceAllString(field, "${1}_$2"))
}

var terraform = &Dialect{hcl: true, derive: snakeCase, names: map[string]string{
	reserved + "localSsds.count": "the number of local_ssds blocks",
	"nodePools":                  "",
}}

var terraformPool = &Dialect{
	hcl: true,
	names: map[string]string{
		"locations":                            "node_locations",
		"config.accelerators":                  "node_config.guest_accelerator",
		"config.accelerators.acceleratorType":  "node_config.guest_accelerator.type",
		"config.accelerators.acceleratorCount": "node_config.guest_accelerator.count",
		"config.accelerators.gpuPartitionSize": "node_config.guest_accelerator.gpu_partition_size",
	},
	derive: func(field string) string {
		if strings.HasPrefix(field, "config.") {
			return "node_" + snakeCase(field)
		}
		return snakeCase(field)
	},
}

var terraformOcean = func() *Dialect {
	d := &Dialect{hcl: true, names: map[string]string{}}
	for _, a := range OceanAttributes {
		d.names[a.Field] = a.Name
	}
	d.derive = func(field string) string {
		for parent := Parent(field); parent != ""; parent = Parent(parent) {
			if name := d.names[parent]; name != "" {
				return name + snakeCase(field[len(parent):])
			}
		}
		return snakeCase(leaf(field))
	}
	return d
}()

// OceanAttributes pairs each attribute of Spot's resource for a virtual node group with its path in the API.
var OceanAttributes = []struct{ Name, Field string }{
	{"availability_zones", "availabilityZones"},
	{"headrooms", "autoScale.headrooms"},
	{"labels", "labels"},
	{"tags", "tags"},
	{"taints", "taints"},
	{"min_count", "nodeCountLimits.minCount"},
	{"max_count", "nodeCountLimits.maxCount"},
	{"spot_percentage", "strategy.spotPercentage"},
	{"fallback_to_ondemand", "strategy.fallbackToOd"},
	{"max_pods_per_node", "nodePoolProperties.maxPodsPerNode"},
	{"enable_node_public_ip", "nodePoolProperties.enableNodePublicIP"},
	{"os_disk_size_gb", "nodePoolProperties.osDiskSizeGB"},
	{"os_disk_type", "nodePoolProperties.osDiskType"},
	{"os_type", "nodePoolProperties.osType"},
	{"os_sku", "nodePoolProperties.osSKU"},
	{"kubernetes_version", "nodePoolProperties.kubernetesVersion"},
	{"pod_subnet_ids", "nodePoolProperties.podSubnetIDs"},
	{"vnet_subnet_ids", "nodePoolProperties.vnetSubnetIDs"},
	{"linux_os_config.sysctls.vm_max_map_count", "nodePoolProperties.linuxOSConfig.sysctls.vmMaxMapCount"},
	{"filters.min_vcpu", "vmSizes.filters.minVCpu"},
	{"filters.max_vcpu", "vmSizes.filters.maxVCpu"},
	{"filters.min_memory_gib", "vmSizes.filters.minMemoryGiB"},
	{"filters.max_memory_gib", "vmSizes.filters.maxMemoryGiB"},
	{"filters.min_gpu", "vmSizes.filters.minGpu"},
	{"filters.max_gpu", "vmSizes.filters.maxGpu"},
	{"filters.min_nics", "vmSizes.filters.minNICs"},
	{"filters.min_disk", "vmSizes.filters.minDisk"},
	{"filters.architectures", "vmSizes.filters.architectures"},
	{"filters.series", "vmSizes.filters.series"},
	{"filters.exclude_series", "vmSizes.filters.excludeSeries"},
	{"filters.vm_types", "vmSizes.filters.vmTypes"},
	{"filters.gpu_types", "vmSizes.filters.gpuTypes"},
	{"filters.accelerated_networking", "vmSizes.filters.acceleratedNetworking"},
	{"filters.disk_performance", "vmSizes.filters.diskPerformance"},
	{"scheduling.shutdown_hours.is_enabled", "scheduling.shutdownHours.isEnabled"},
	{"scheduling.shutdown_hours.time_windows", "scheduling.shutdownHours.timeWindows"},
	{"update_policy.roll_config.batch_size_percentage", "roll.batchSizePercentage"},
	{"update_policy.roll_config.batch_min_healthy_percentage", "roll.batchMinHealthyPercentage"},
	{"update_policy.roll_config.comment", "roll.comment"},
	{"update_policy.roll_config.vng_ids", "roll.vngIds"},
	{"update_policy.roll_config.node_pool_names", "roll.nodePoolNames"},
	{"update_policy.roll_config.node_names", "roll.nodeNames"},
}
