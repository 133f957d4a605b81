package advice

import (
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

// Variables returns the dialect of a module's inputs, given the variable for each field. A field in snake case is a variable already.
func Variables(names map[string]string) *Dialect {
	return &Dialect{hcl: true, names: names, derive: func(field string) string {
		if variable, _, _ := strings.Cut(field, "."); strings.Contains(variable, "_") || field == strings.ToLower(variable) {
			return field
		}
		return ""
	}}
}

// GKEModule is an entry of node_pools in the kubernetes-engine module.
var GKEModule = &Dialect{
	hcl: true,
	names: map[string]string{
		"locations":                            "node_locations",
		"config.machineType":                   "machine_type",
		"config.minCpuPlatform":                "min_cpu_platform",
		"config.accelerators":                  "accelerator_count",
		"config.accelerators.acceleratorType":  "accelerator_type",
		"config.accelerators.acceleratorCount": "accelerator_count",
		"config.accelerators.gpuPartitionSize": "gpu_partition_size",

		"config.localSsdCount":                                 "local_ssd_count",
		"config.ephemeralStorageConfig.localSsdCount":          "local_ssd_ephemeral_count",
		"config.ephemeralStorageLocalSsdConfig.localSsdCount":  "local_ssd_ephemeral_storage_count",
		"config.ephemeralStorageLocalSsdConfig.dataCacheCount": "ephemeral_storage_local_ssd_data_cache_count",
		"config.localNvmeSsdBlockConfig.localSsdCount":         "local_nvme_ssd_count",

		affinityType:   "consume_reservation_type",
		affinityKey:    "reservation_affinity_key",
		affinityValues: "reservation_affinity_values",

		"placementPolicy.type":        "placement_policy",
		"placementPolicy.policyName":  "policy_name",
		"placementPolicy.tpuTopology": "tpu_topology",

		"nodeCount":                      "node_count",
		"autoscaling.minNodeCount":       "min_count",
		"autoscaling.maxNodeCount":       "max_count",
		"autoscaling.totalMinNodeCount":  "total_min_count",
		"autoscaling.totalMaxNodeCount":  "total_max_count",
		"upgradeSettings.strategy":       "strategy",
		"upgradeSettings.maxUnavailable": "max_unavailable",
	},
	respell: func(e audit.Edit) []audit.Edit {
		if _, isList := e.Value.(audit.List); isList || e.Entry != "" {
			e = Set(e.Field, audit.Text(word(e.Value)))
		}
		return []audit.Edit{e}
	},
}

// Toolkit is the Cluster Toolkit's gke-node-pool module.
var Toolkit = &Dialect{
	hcl: true,
	names: map[string]string{
		"locations":                            "zones",
		"config.machineType":                   "machine_type",
		"config.accelerators":                  "guest_accelerator",
		"config.accelerators.acceleratorType":  "guest_accelerator[0].type",
		"config.accelerators.acceleratorCount": "guest_accelerator[0].count",
		"config.accelerators.gpuPartitionSize": "guest_accelerator[0].gpu_partition_size",

		"config.ephemeralStorageLocalSsdConfig.localSsdCount": "local_ssd_count_ephemeral_storage",
		"config.localNvmeSsdBlockConfig.localSsdCount":        "local_ssd_count_nvme_block",
		"config.hostMaintenancePolicy.maintenanceInterval":    "host_maintenance_interval",

		affinityType:                "reservation_affinity.consume_reservation_type",
		affinityValues:              "reservation_affinity.specific_reservations",
		affinityValues + ".name":    "reservation_affinity.specific_reservations[0].name",
		affinityValues + ".project": "reservation_affinity.specific_reservations[0].project",

		"placementPolicy.type":        "placement_policy.type",
		"placementPolicy.policyName":  "placement_policy.name",
		"placementPolicy.tpuTopology": "placement_policy.tpu_topology",

		"nodeCount":                      "static_node_count",
		"autoscaling.minNodeCount":       "autoscaling_min_node_count",
		"autoscaling.maxNodeCount":       "autoscaling_max_node_count",
		"autoscaling.totalMinNodeCount":  "autoscaling_total_min_nodes",
		"autoscaling.totalMaxNodeCount":  "autoscaling_total_max_nodes",
		"upgradeSettings.strategy":       "upgrade_settings.strategy",
		"upgradeSettings.maxUnavailable": "upgrade_settings.max_unavailable",
	},
	respell: func(e audit.Edit) []audit.Edit {
		switch {
		case e.Field == affinityKey:
			return nil
		case namesReservation(e):
			oldProject, oldName := splitReservation(e.Entry)
			project, name := splitReservation(word(e.Value))
			var edits []audit.Edit
			if name != oldName || project == oldProject {
				edits = append(edits, Set(e.Field+".name", audit.Text(name)))
			}
			if project != oldProject {
				edits = append(edits, setOrUnset(e.Field+".project", project))
			}
			return edits
		case e.Field == "placementPolicy.policyName" && e.Value != nil:
			// The module drops a policy that has no type.
			return []audit.Edit{Set("placementPolicy.type", audit.Text("COMPACT")), e}
		}
		return []audit.Edit{e}
	},
}

const (
	affinityType   = "config.reservationAffinity.consumeReservationType"
	affinityKey    = "config.reservationAffinity.key"
	affinityValues = "config.reservationAffinity.values"
)

// namesReservation reports whether an edit gives an affinity one known value.
func namesReservation(e audit.Edit) bool {
	_, open := e.Value.(audit.Choice)
	return e.Field == affinityValues && e.Value != nil && !open
}

// splitReservation takes the project, if there is one, off an affinity's value.
func splitReservation(value string) (project, rest string) {
	name := audit.ParseName(value)
	if name.Project == "" {
		return "", value
	}
	return name.Project, strings.TrimPrefix(name.Path, "reservations/")
}

func setOrUnset(field, value string) audit.Edit {
	if value == "" {
		return Unset(field)
	}
	return Set(field, audit.Text(value))
}
