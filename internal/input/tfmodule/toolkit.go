package tfmodule

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/input/hcleval"
	"github.com/pooldrift/pooldrift/internal/resource"
)

// maxToolkitPools bounds the identical pools of one call.
const maxToolkitPools = 1000

// Toolkit is the Cluster Toolkit's node pool module, which blueprints call too.
var Toolkit = &Module{
	Name:    "Cluster Toolkit gke-node-pool",
	Source:  regexp.MustCompile(`(^|/)compute/gke-node-pool/*([?&]|$)`),
	Marks:   []string{"cluster_id", "reservation_affinity", "static_node_count", "autoscaling_total_min_nodes", "autoscaling_total_max_nodes"},
	Quorum:  1,
	Confirm: isToolkitPool,
	// Defaults are applied as the values are read, so that null takes them too.
	Variables: `
		project_id              = optional(string)
		cluster_id              = optional(string)
		name                    = optional(string)
		internal_ghpc_module_id = optional(string)
		num_node_pools          = optional(number)
		num_slices              = optional(number)
		zones                   = optional(list(string))

		machine_type                      = optional(string)
		guest_accelerator                 = optional(list(object({ type = optional(string), count = optional(number) })))
		local_ssd_count_ephemeral_storage = optional(number)
		local_ssd_count_nvme_block        = optional(number)
		placement_policy                  = optional(object({ type = optional(string), name = optional(string), tpu_topology = optional(string) }))
		host_maintenance_interval         = optional(string)

		reservation_affinity = optional(object({
			consume_reservation_type = optional(string)
			specific_reservations    = optional(list(object({ name = string, project = optional(string) })))
		}))
		spot                       = optional(bool)
		enable_flex_start          = optional(bool)
		enable_queued_provisioning = optional(bool)

		static_node_count           = optional(number)
		autoscaling_min_node_count  = optional(number)
		autoscaling_max_node_count  = optional(number)
		autoscaling_total_min_nodes = optional(number)
		autoscaling_total_max_nodes = optional(number)
		upgrade_settings            = optional(object({ strategy = optional(string), max_surge = optional(number), max_unavailable = optional(number) }))

		image_type   = optional(string)
		disk_type    = optional(string)
		disk_size_gb = optional(number)
		auto_upgrade = optional(bool)
		auto_repair  = optional(bool)`,
	Add: addToolkitPools,
}

// isToolkitPool rules out the modules of plain VMs and of other things in a cluster, which share single variables with this one.
func isToolkitPool(values map[string]cty.Value) bool {
	all := cty.ObjectVal(values)
	affinity := hcleval.PartOf(all, cty.StringVal("reservation_affinity"))
	return hasAny(affinity, "specific_reservations") ||
		hasAny(all, "autoscaling_total_min_nodes", "autoscaling_total_max_nodes") ||
		hasAny(all, "static_node_count") && hasAny(all, "machine_type", "zones") ||
		hasAny(all, "cluster_id") && hasAny(all, "machine_type", "guest_accelerator", "reservation_affinity", "static_node_count")
}

var notInPoolName = regexp.MustCompile(`[^a-z0-9-]`)

func addToolkitPools(call *Call, c *input.Contents) (string, error) {
	cluster := audit.ParseName(call.Var("cluster_id").Text())
	if cluster.Project == "" || cluster.Project == audit.Unnamed {
		cluster.Project = call.Var("project_id").Text()
	}
	d := toolkitPool(call)
	copies := resource.Int(1)
	for _, v := range []hcleval.Value{call.Var("num_node_pools"), call.Var("num_slices")} {
		// The pool that stands for an unknown number of them still needs its own nodes.
		if copies = max(copies, d.count(v, 1, 0, "")); copies > maxToolkitPools {
			return "", cmp.Or(d.err, v.Errorf("more than the limit of %d pools; split the module", maxToolkitPools))
		}
	}
	if d.err != nil {
		return "", d.err
	}
	id := notInPoolName.ReplaceAllString(strings.ToLower(cmp.Or(call.Var("internal_ghpc_module_id").Text(), call.Label)), "")
	name := cmp.Or(call.Var("name").Text(), strings.TrimPrefix(d.Config.MachineType+"-"+id, "-"))
	for i := range copies {
		own := name
		if copies > 1 {
			own = fmt.Sprint(name, "-", i)
		}
		if pool := d.add(c, cluster, own, call.Place); i == 0 {
			noteNoProject(c, pool, call.Var("project_id"))
		}
	}
	return "", nil
}

// toolkitPool maps a call, with the module's defaults.
func toolkitPool(call *Call) *poolDraft {
	d := newPoolDraft(advice.Toolkit, "")
	if zones, _ := d.read(call.Var("zones"), cty.DynamicPseudoType, 0, "locations"); zones.Known() {
		d.Locations = commaSeparated(strings.Join(zones.Texts(), ","))
	} else {
		d.declared.ZonesUnknown = true
	}
	d.toolkitMachine(call)
	d.toolkitAffinity(call)

	d.toolkitSize(call)

	upgrade := call.Var("upgrade_settings").Attr
	d.UpgradeSettings.Strategy = resource.Enum(d.text(upgrade("strategy"), "SURGE", audit.PropertyUpgrade, "upgradeSettings"))
	d.UpgradeSettings.MaxSurge = d.count(upgrade("max_surge"), 0, audit.PropertyUpgrade, "")
	d.UpgradeSettings.MaxUnavailable = d.count(upgrade("max_unavailable"), 1, audit.PropertyUpgrade, "upgradeSettings.maxUnavailable")

	d.Config.ImageType = d.text(call.Var("image_type"), "COS_CONTAINERD", 0, "config.imageType")
	d.Config.DiskType = d.text(call.Var("disk_type"), "", 0, "config.diskType")
	d.Config.DiskSizeGB = d.count(call.Var("disk_size_gb"), 100, 0, "config.diskSizeGb")
	d.declared.AutoUpgrade, d.declared.AutoRepair = d.setting(call.Var("auto_upgrade"), false), d.setting(call.Var("auto_repair"), true)
	return d
}

func (d *poolDraft) toolkitSize(call *Call) {
	a, static := &d.Autoscaling, call.Var("static_node_count")
	switch least, most := call.Var("autoscaling_min_node_count"), call.Var("autoscaling_max_node_count"); {
	case !static.Null():
		d.declared.NodeCount = new(int64(d.count(static, 0, audit.PropertySize, "")))
	case !least.Null() || !most.Null():
		a.Enabled = true
		a.MinNodeCount = d.count(least, 0, audit.PropertySize, "autoscaling.minNodeCount")
		a.MaxNodeCount = d.count(most, 1000, audit.PropertySize, "autoscaling.maxNodeCount")
	default:
		a.Enabled = true
		a.TotalMinNodeCount = d.count(call.Var("autoscaling_total_min_nodes"), 0, audit.PropertySize, "autoscaling.totalMinNodeCount")
		a.TotalMaxNodeCount = d.count(call.Var("autoscaling_total_max_nodes"), 1000, audit.PropertySize, "autoscaling.totalMaxNodeCount")
	}
}

func (d *poolDraft) toolkitMachine(call *Call) {
	config := &d.Config
	config.MachineType = d.text(call.Var("machine_type"), "c2-standard-60", audit.PropertyMachineType, "config.machineType")
	gpus := call.Var("guest_accelerator")
	if gpus.Opaque() {
		d.declared.Unknown |= audit.PropertyAccelerators
	}
	for _, gpu := range gpus.Elements() {
		n := d.count(gpu.Attr("count"), 0, audit.PropertyAccelerators, "")
		d.addGPUs(d.text(gpu.Attr("type"), "", audit.PropertyAccelerators, "config.accelerators"), n)
	}
	config.EphemeralStorageLocalSSDConfig.LocalSSDCount = d.disks(call.Var("local_ssd_count_ephemeral_storage"))
	config.LocalNVMeSSDBlockConfig.LocalSSDCount = d.disks(call.Var("local_ssd_count_nvme_block"))
	config.HostMaintenancePolicy.MaintenanceInterval = resource.Enum(
		d.text(call.Var("host_maintenance_interval"), "", audit.PropertyMaintenance, "config.hostMaintenancePolicy"))

	// The module drops a policy that has no type.
	given, placement := call.Var("placement_policy").Attr, &d.PlacementPolicy
	if placement.Type = resource.Enum(d.text(given("type"), "", audit.PropertyPlacement, "placementPolicy")); placement.Type != "" {
		placement.PolicyName = d.text(given("name"), "", audit.PropertyPlacement, "placementPolicy.policyName")
		placement.TPUTopology = d.text(given("tpu_topology"), "", audit.PropertyPlacement, "placementPolicy.tpuTopology")
	}
}

func (d *poolDraft) toolkitAffinity(call *Call) {
	d.Config.Spot = d.flag(call.Var("spot"), false, audit.PropertyProvisioning)
	d.Config.FlexStart = d.flag(call.Var("enable_flex_start"), false, audit.PropertyProvisioning)
	d.QueuedProvisioning.Enabled = d.flag(call.Var("enable_queued_provisioning"), false, audit.PropertyProvisioning)

	affinity := &d.Config.ReservationAffinity
	given, set := d.read(call.Var("reservation_affinity"), cty.DynamicPseudoType, audit.PropertyAffinity, affinityField)
	if !set {
		affinity.ConsumeReservationType = "NO_RESERVATION"
		return
	}
	affinity.ConsumeReservationType = resource.Enum(d.text(given.Attr("consume_reservation_type"), "", audit.PropertyAffinity, affinityField+".consumeReservationType"))
	for _, r := range given.Attr("specific_reservations").Elements() {
		value := d.text(r.Attr("name"), "", audit.PropertyAffinity, affinityField+".values")
		// A bare name is in the cluster's project.
		if owner := d.text(r.Attr("project"), call.Var("project_id").Text(), audit.PropertyAffinity, "shareSettings"); owner != "" {
			value = "projects/" + owner + "/reservations/" + value
		}
		affinity.Key, affinity.Values = "compute.googleapis.com/reservation-name", append(affinity.Values, value)
	}
}
