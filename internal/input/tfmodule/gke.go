package tfmodule

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/input/hcleval"
	"github.com/pooldrift/pooldrift/internal/resource"
)

var gkeModule = &Module{
	Name: "kubernetes-engine",
	// Its other submodules make no node pools.
	Source: regexp.MustCompile(`(terraform-google-modules/kubernetes-engine/google|terraform-google-kubernetes-engine(\.git)?)` +
		`(/+modules/((beta-)?(private|public)|safer)-cluster(-update-variant)?)?/*(\?|$)`),
	Marks:   []string{"node_pools", "windows_node_pools"},
	Quorum:  1,
	Confirm: hasGKEPools,
	// The pools are maps of any keys and mixed types, so each entry is converted as it is read.
	Variables: `
		project_id         = optional(string)
		name               = optional(string)
		regional           = optional(bool)
		region             = optional(string)
		zones              = optional(list(string))
		node_pools         = optional(any, [{ name = "default-node-pool" }])
		windows_node_pools = optional(any)`,
	Add: addGKEPools,
}

// hasGKEPools tells this module's node_pools from those of other clouds' modules, and from the maps that other GKE modules take.
func hasGKEPools(values map[string]cty.Value) bool {
	pools, ok := values["node_pools"]
	if !ok {
		pools, ok = values["windows_node_pools"]
	}
	if !ok || hcleval.IsMap(pools) {
		return false
	}
	_, hasProject := values["project_id"]
	return hasProject || hcleval.IsList(pools) && slices.ContainsFunc(pools.AsValueSlice(), func(pool cty.Value) bool {
		return hasAny(pool, "machine_type", "node_locations", "consume_reservation_type", "reservation_affinity_values")
	})
}

func addGKEPools(call *Call, c *input.Contents) (string, error) {
	cluster, zones := gkeCluster(call)
	for _, list := range []hcleval.Value{call.Var("node_pools"), call.Var("windows_node_pools")} {
		if !list.Null() && !list.Opaque() && !hcleval.IsList(list.Cty()) {
			return "", list.Errorf("wrong type: a list of maps is required")
		}
		for _, entry := range list.Elements() {
			if entry.Null() || entry.Opaque() {
				continue
			}
			if !hcleval.IsMap(entry.Cty()) {
				return "", entry.Errorf("wrong type: a map is required")
			}
			d := gkePool(entry)
			if d.Locations == nil && !d.declared.ZonesUnknown {
				d.Locations, d.declared.ZonesUnknown = zones, !call.Var("zones").Known()
			}
			name := cmp.Or(d.text(entry.Attr("name"), "", 0, ""), call.Label+"-"+strings.NewReplacer("[", "-", "]", "").Replace(entry.Path()))
			if d.err != nil {
				return "", d.err
			}
			noteNoProject(c, d.add(c, cluster, name, entry.Place()), call.Var("project_id"))
		}
	}
	return "", nil
}

// gkeCluster returns the cluster's name, and its zones if the call gives them.
func gkeCluster(call *Call) (cluster audit.Name, zones []string) {
	cluster = audit.Name{Project: call.Var("project_id").Text(), Path: "clusters/" + call.Var("name").Text()}
	if given := call.Var("zones"); given.Known() {
		zones = slices.DeleteFunc(given.Texts(), func(zone string) bool { return zone == "" })
	}
	switch regional := call.Var("regional"); {
	case regional.Null() || regional.Bool():
		cluster.Location = call.Var("region").Text()
	case regional.Known() && len(zones) > 0:
		cluster.Location = zones[0]
	}
	return cluster, zones
}

// gkePool maps one entry of node_pools, with the module's defaults.
func gkePool(entry hcleval.Value) *poolDraft {
	d, key := newPoolDraft(advice.GKEModule, entry.Path()+"."), entry.Attr
	d.Locations = commaSeparated(d.text(key("node_locations"), "", 0, "locations"))
	d.declared.ZonesUnknown = !key("node_locations").Known()
	d.gkeMachine(key)
	d.gkeAffinity(key)
	d.gkeSize(key)

	d.PlacementPolicy.Type = resource.Enum(d.text(key("placement_policy"), "", audit.PropertyPlacement, "placementPolicy"))
	d.PlacementPolicy.PolicyName = d.text(key("policy_name"), "", audit.PropertyPlacement, "placementPolicy.policyName")
	d.PlacementPolicy.TPUTopology = d.text(key("tpu_topology"), "", audit.PropertyPlacement, "placementPolicy.tpuTopology")

	upgrade := d.UpgradeSettings
	if upgrade.Strategy = resource.Enum(d.text(key("strategy"), "SURGE", audit.PropertyUpgrade, "upgradeSettings")); upgrade.Strategy == "SURGE" {
		upgrade.MaxSurge = d.count(key("max_surge"), 1, audit.PropertyUpgrade, "upgradeSettings")
		upgrade.MaxUnavailable = d.count(key("max_unavailable"), 0, audit.PropertyUpgrade, "upgradeSettings.maxUnavailable")
	}

	d.Config.ImageType = d.text(key("image_type"), "COS_CONTAINERD", 0, "config.imageType")
	d.Config.DiskType = d.text(key("disk_type"), "pd-standard", 0, "config.diskType")
	d.Config.DiskSizeGB = d.count(key("disk_size_gb"), 100, 0, "config.diskSizeGb")
	d.declared.AutoRepair = d.setting(key("auto_repair"), true)
	// Its default follows the cluster's release channel.
	if key("auto_upgrade").Set() {
		d.declared.AutoUpgrade = d.setting(key("auto_upgrade"), true)
	}
	return d
}

func (d *poolDraft) gkeMachine(key func(string) hcleval.Value) {
	config := &d.Config
	config.MachineType = d.text(key("machine_type"), "e2-medium", audit.PropertyMachineType, "config.machineType")
	config.MinCPUPlatform = d.text(key("min_cpu_platform"), "", audit.PropertyCPUPlatform, "config.minCpuPlatform")
	if n := d.count(key("accelerator_count"), 0, audit.PropertyAccelerators, "config.accelerators"); n > 0 {
		d.addGPUs(d.text(key("accelerator_type"), "", audit.PropertyAccelerators, "config.accelerators"), n)
	}
	config.LocalSSDCount = d.disks(key("local_ssd_count"))
	config.EphemeralStorageConfig.LocalSSDCount = d.disks(key("local_ssd_ephemeral_count"))
	config.EphemeralStorageLocalSSDConfig.LocalSSDCount = d.disks(key("local_ssd_ephemeral_storage_count"))
	config.EphemeralStorageLocalSSDConfig.DataCacheCount = d.disks(key("ephemeral_storage_local_ssd_data_cache_count"))
	config.LocalNVMeSSDBlockConfig.LocalSSDCount = d.disks(key("local_nvme_ssd_count"))
}

func (d *poolDraft) gkeAffinity(key func(string) hcleval.Value) {
	d.Config.Spot = d.flag(key("spot"), false, audit.PropertyProvisioning)
	d.Config.Preemptible = d.flag(key("preemptible"), false, audit.PropertyProvisioning)
	d.Config.FlexStart = d.flag(key("flex_start"), false, audit.PropertyProvisioning)
	d.QueuedProvisioning.Enabled = d.flag(key("queued_provisioning"), false, audit.PropertyProvisioning|audit.PropertyAffinity)

	affinity := &d.Config.ReservationAffinity
	affinity.Key = d.text(key("reservation_affinity_key"), "", audit.PropertyAffinity, affinityField+".key")
	affinity.Values = commaSeparated(d.text(key("reservation_affinity_values"), "", audit.PropertyAffinity, affinityField+".values"))
	if at, ok := d.places[affinityField+".values"]; ok {
		d.places[affinityField], d.places["shareSettings"] = at, at
	}
	if d.QueuedProvisioning.Enabled {
		affinity.ConsumeReservationType, d.places[affinityField] = "NO_RESERVATION", key("queued_provisioning").Place()
	} else {
		affinity.ConsumeReservationType = resource.Enum(d.text(key("consume_reservation_type"), "", audit.PropertyAffinity, affinityField))
	}
}

func (d *poolDraft) gkeSize(key func(string) hcleval.Value) {
	a := &d.Autoscaling
	if a.Enabled = d.flag(key("autoscaling"), true, audit.PropertySize); !a.Enabled {
		d.declared.NodeCount = new(int64(d.count(key("node_count"), 1, audit.PropertySize, "")))
		return
	}
	a.TotalMinNodeCount = d.count(key("total_min_count"), 0, audit.PropertySize, "autoscaling.totalMinNodeCount")
	a.TotalMaxNodeCount = d.count(key("total_max_count"), 0, audit.PropertySize, "autoscaling.totalMaxNodeCount")
	if !key("total_min_count").Set() || a.TotalMaxNodeCount == 0 {
		a.MinNodeCount = d.count(key("min_count"), 1, audit.PropertySize, "autoscaling.minNodeCount")
		a.MaxNodeCount = d.count(key("max_count"), 100, audit.PropertySize, "autoscaling.maxNodeCount")
	}
	// A total minimum beside a maximum for each zone is a mix that GKE does not take.
	if a.TotalMinNodeCount > 0 && a.TotalMaxNodeCount == 0 {
		d.declared.Unknown |= audit.PropertySize
	}
}

func commaSeparated(list string) (items []string) {
	for item := range strings.SplitSeq(list, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}
