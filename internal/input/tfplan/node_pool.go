package tfplan

import (
	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/resource"
)

var nodePoolKind = &kind{
	name: func(r *instance) string { return poolName(clusterOf(r), r) },
	add:  func(rd *reading, r *instance) error { return rd.addPool(clusterOf(r), r) },
	computed: []string{
		"project", "location", "node_locations", "node_count", "initial_node_count", "node_config", "machine_type", "guest_accelerator",
		"local_ssd_count", "min_cpu_platform", "linux_node_config", "swap_config", "ephemeral_storage_local_ssd_config",
		"upgrade_settings", "max_surge", "max_unavailable",
	},
}

func clusterOf(pool *instance) string {
	return pool.parent("cluster", resource.GKEService, audit.Clusters)
}

func poolName(cluster string, pool *instance) string { return cluster + "/nodePools/" + pool.ownName() }

var poolProperties = []property[audit.Property]{
	{audit.PropertyMachineType, "node_config.machine_type"},
	{audit.PropertyAccelerators, "node_config.guest_accelerator.type node_config.guest_accelerator.count"},
	{audit.PropertyLocalSSD, `node_config.local_ssd_count node_config.ephemeral_storage_local_ssd_config node_config.ephemeral_storage_config
		node_config.local_nvme_ssd_block_config node_config.linux_node_config.swap_config.dedicated_local_ssd_profile`},
	{audit.PropertyCPUPlatform, "node_config.min_cpu_platform"},
	{audit.PropertyPlacement, "placement_policy"},
	{audit.PropertyMaintenance, "node_config.host_maintenance_policy"},
	{audit.PropertyAffinity, "node_config.reservation_affinity"},
	{audit.PropertyProvisioning, `node_config.spot node_config.preemptible node_config.flex_start node_config.node_group
		node_config.sole_tenant_config.node_affinity queued_provisioning`},
	{audit.PropertySize, "autoscaling.min_node_count autoscaling.max_node_count autoscaling.total_min_node_count autoscaling.total_max_node_count"},
	{audit.PropertyUpgrade, "upgrade_settings.strategy upgrade_settings.max_surge upgrade_settings.max_unavailable"},
}

// addPool adds a node pool, which is a resource or a block of a cluster.
func (rd *reading) addPool(cluster string, r *instance) error {
	name := audit.ParseName(poolName(cluster, r))
	followAffinity(r.attrs.block("node_config.reservation_affinity"), name.Project)
	declared := &resource.PoolDeclaration{Unknown: unknownOf(r, poolProperties), New: r.created}
	api, err := decodePool(r.attrs)
	if err != nil {
		return err
	}
	if r.attrs.find("management") != nil {
		api.Management = nil
	}
	if !api.Autoscaling.Enabled && !declared.Unknown.Has(audit.PropertySize) {
		declared.NodeCount = fixedSize(r)
	}
	if h := r.attrs.find("node_locations"); h != nil && h.why != unsure {
		declared.ZonesUnknown = r.lacks("node_locations")
	}
	pool := api.Pool(name, declared)
	rd.Pools = append(rd.Pools, pool)
	rd.declare(pool.Resource, r)
	return nil
}

// followAffinity fills in the reservation's name where it is unknown only because the reservation is yet to be created.
func followAffinity(affinity object, project string) {
	if h, ok := first(affinity["values"]).(*hidden); ok && h.source != nil && h.source.kind == reservationKind {
		if value := affinityValue(h.source, h.attributes, project); value != "" {
			affinity["values"] = []any{value}
		}
	}
}

func decodePool(attrs object) (*resource.NodePool, error) {
	config := attrs.block("node_config")
	for _, gpu := range config.blocks("guest_accelerator") {
		gpu.rename("type", "accelerator_type")
		gpu.rename("count", "accelerator_count")
	}
	config.rename("guest_accelerator", "accelerators")
	config.block("sole_tenant_config").rename("node_affinity", "node_affinities")
	attrs.rename("node_config", "config")
	// The provider gives the size of a pool itself, and the groups in a state may be gone.
	delete(attrs, "instance_group_urls")

	api := new(resource.NodePool)
	if err := decode(attrs, api); err != nil {
		return nil, err
	}
	api.Locations = elements[string](attrs["node_locations"])
	api.Autoscaling.Enabled = attrs.block("autoscaling") != nil
	if labels, ok := config["resource_labels"]; ok && labels == nil {
		api.Config.ResourceLabels = map[string]string{}
	}
	return api, nil
}

// fixedSize returns the nodes in each zone of a pool that does not scale, or nil if that is not known.
func fixedSize(r *instance) *int64 {
	// The provider refuses to create a pool with both counts, so this one rules out an unknown node_count.
	if n, _ := r.attrs["initial_node_count"].(float64); n > 0 && r.created && r.attrs.find("node_count") != nil {
		return new(int64(n))
	}
	for _, attribute := range []string{"node_count", "initial_node_count"} {
		if n, ok := r.attrs[attribute].(float64); ok {
			return new(int64(n))
		}
		if r.lacks(attribute) {
			return nil
		}
	}
	if r.created {
		return new(int64(0))
	}
	return nil
}
