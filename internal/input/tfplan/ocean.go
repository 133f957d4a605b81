package tfplan

import (
	"maps"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/resource"
)

var oceanGroupKind = &kind{name: oceanGroupName, add: addOceanGroup}

func oceanGroupName(r *instance) string {
	return audit.OceanGroupName(r.attrs.text("ocean_id"), r.ownName())
}

const (
	maxMapCount = "linux_os_config.sysctls.vm_max_map_count"
	rollConfig  = "update_policy.roll_config."
)

// oceanFields pairs each attribute with its path in the API.
var oceanFields = []struct{ attribute, path string }{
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
	{maxMapCount, "nodePoolProperties.linuxOSConfig.sysctls.vmMaxMapCount"},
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
	{rollConfig + "batch_size_percentage", "roll.batchSizePercentage"},
	{rollConfig + "batch_min_healthy_percentage", "roll.batchMinHealthyPercentage"},
	{rollConfig + "comment", "roll.comment"},
	{rollConfig + "vng_ids", "roll.vngIds"},
	{rollConfig + "node_pool_names", "roll.nodePoolNames"},
	{rollConfig + "node_names", "roll.nodeNames"},
}

// storedAsZero are the numbers for which a state writes 0, a value that Spot never takes, when they are left out.
var storedAsZero = map[string]bool{"os_disk_size_gb": true, maxMapCount: true, rollConfig + "batch_min_healthy_percentage": true}

func addOceanGroup(rd *reading, r *instance) error {
	const unset = -1.0 // The provider's default for a number.
	for _, headroom := range r.attrs.blocks("headrooms") {
		maps.DeleteFunc(headroom, func(_ string, value any) bool { return value == unset })
	}
	shaped := object{}
	var unknown []string
	for _, f := range oceanFields {
		if r.lacks(f.attribute) {
			unknown = append(unknown, f.path)
		}
		value := r.attrs.get(f.attribute)
		if leftOut := value == nil || value == unset || value == 0.0 && storedAsZero[f.attribute] && !r.created; !leftOut {
			nest(shaped, strings.ToLower(f.path), value)
		}
	}
	var api resource.OceanGroup
	if err := decode(shaped, &api); err != nil {
		return err
	}
	api.ID, api.OceanID, api.Name = r.attrs.text("id"), r.attrs.text("ocean_id"), r.ownName()
	group := api.Group(audit.Unnamed, resource.OceanSettings{})
	group.Unknown = unknown
	rd.OceanGroups = append(rd.OceanGroups, group)
	rd.declare(group.Resource, r)
	return nil
}

// nest sets the value at a dotted path, making the objects on the way.
func nest(fields map[string]any, path string, value any) {
	key, rest, deeper := strings.Cut(path, ".")
	if !deeper {
		fields[key] = value
		return
	}
	inner, ok := fields[key].(map[string]any)
	if !ok {
		inner = map[string]any{}
		fields[key] = inner
	}
	nest(inner, rest, value)
}
