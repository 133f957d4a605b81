package declared

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pooldrift/pooldrift/audit"
)

func (c *comparison) pool(want, have *audit.Pool) {
	known := func(property audit.Property) bool { return !(want.Unknown | have.Unknown).Has(property) }
	if have.Unknown.Has(audit.PropertyAffinity|audit.PropertyPlacement) || have.Unknown.Has(audit.PropertyUpgrade) && have.Upgrade.Strategy != "" {
		c.Skip(c.name, "") // A value is newer than pooldrift.
	}
	c.machine(machinePaths{"config.machineType", "config.accelerators", "config.localSsdCount", "config.minCpuPlatform"}, want.Machine, have.Machine, known)
	if len(have.Zones) > 0 && known(audit.PropertyZones) {
		defaulted(c, "locations", set(want.Zones), set(have.Zones))
	}
	// GKE gives some pools NO_RESERVATION by itself.
	if known(audit.PropertyAffinity) && (want.Affinity.Type != "" || len(have.Affinity.Values) > 0) {
		field(c, "config.reservationAffinity.consumeReservationType", cmp.Or(want.Affinity.Type, "ANY_RESERVATION"), cmp.Or(have.Affinity.Type, "ANY_RESERVATION"))
		if want.Affinity.Type == have.Affinity.Type {
			field(c, "config.reservationAffinity.values", set(want.Affinity.Values), set(have.Affinity.Values))
		}
	}
	if known(audit.PropertyPlacement) {
		defaulted(c, "placementPolicy.policyName", want.PlacementPolicy, have.PlacementPolicy)
		defaulted(c, "placementPolicy.tpuTopology", want.TPUTopology, have.TPUTopology)
	}
	if known(audit.PropertyProvisioning) {
		field(c, "config.spot", want.Spot, have.Spot)
		field(c, "config.preemptible", want.Preemptible, have.Preemptible)
		field(c, "config.flexStart", want.FlexStart, have.FlexStart)
		field(c, "queuedProvisioning.enabled", want.Queued, have.Queued)
	}
	if known(audit.PropertyUpgrade) {
		if field(c, "upgradeSettings.strategy", want.Upgrade.Strategy, have.Upgrade.Strategy); want.Upgrade.Strategy == have.Upgrade.Strategy {
			field(c, "upgradeSettings.maxSurge", want.Upgrade.MaxSurge, have.Upgrade.MaxSurge)
			field(c, "upgradeSettings.maxUnavailable", want.Upgrade.MaxUnavailable, have.Upgrade.MaxUnavailable)
		}
	}
	if known(audit.PropertySize) {
		c.size(want, have)
	}
	c.settings(want.Settings, have.Settings)
}

func (c *comparison) size(want, have *audit.Pool) {
	switch a, b := want.Autoscaling, have.Autoscaling; {
	case a != nil && b != nil && a.Total && b.Total:
		field(c, "autoscaling.totalMinNodeCount", a.Min, b.Min)
		field(c, "autoscaling.totalMaxNodeCount", a.Max, b.Max)
	case a != nil && b != nil && !a.Total && !b.Total:
		field(c, "autoscaling.minNodeCount", a.Min, b.Min)
		field(c, "autoscaling.maxNodeCount", a.Max, b.Max)
	case a != nil || b != nil:
		field(c, "autoscaling", limits(a), limits(b))
	case want.NodeCount == nil || len(have.InstanceGroups) != len(have.Zones):
		// An upgrade moves the nodes between two sets of groups.
	case !c.Need(audit.Source{Kind: audit.InstanceGroups, Project: have.Project}, ""):
		c.Skip(c.name, "")
	default:
		// The provider, too, stores the average over the zones.
		var total, groups int64
		for _, name := range have.InstanceGroups {
			if size, found := groupSizes(c.Pass)[name]; found {
				total, groups = total+size, groups+1
			}
		}
		if groups > 0 {
			field(c, "nodeCount", *want.NodeCount, total/groups)
		}
	}
}

var groupSizes = audit.Derive(func(p *audit.Pass) map[string]int64 {
	sizes := map[string]int64{}
	for _, g := range p.Inventory.InstanceGroups {
		sizes[g.Resource] = g.TargetSize
	}
	return sizes
})

func (c *comparison) settings(want, have audit.Settings) {
	stated := func(path, want, have string) {
		if have != "" && !strings.EqualFold(want, have) {
			defaulted(c, path, want, have)
		}
	}
	if want.AutoUpgrade != nil && !*want.AutoUpgrade && (have.AutoUpgrade == nil || !*have.AutoUpgrade) && !strings.HasPrefix(have.Version, want.Version) {
		stated("version", want.Version, have.Version)
	}
	stated("config.imageType", want.ImageType, have.ImageType)
	stated("config.diskType", want.DiskType, have.DiskType)
	if have.DiskSizeGB != 0 {
		defaulted(c, "config.diskSizeGb", want.DiskSizeGB, have.DiskSizeGB)
	}
	optional(c, "management.autoUpgrade", want.AutoUpgrade, have.AutoUpgrade)
	optional(c, "management.autoRepair", want.AutoRepair, have.AutoRepair)
	if want.Labels != nil && have.Labels != nil {
		c.labels("config.labels", want.Labels, have.Labels)
	}
	if want.ResourceLabels != nil && have.ResourceLabels != nil {
		c.labels("config.resourceLabels", want.ResourceLabels, have.ResourceLabels)
	}
}

type machinePaths struct{ machineType, accelerators, disks, platform string }

func (c *comparison) machine(paths machinePaths, want, have audit.Machine, known func(audit.Property) bool) {
	if !known(audit.PropertyMachineType) {
		return
	}
	if field(c, paths.machineType, want.MachineType, have.MachineType); want.MachineType != have.MachineType {
		return
	}
	// Outside N1, the hardware may come with the machine type, and either side may then leave it out.
	attached := strings.HasPrefix(want.MachineType, "n1-") || strings.HasPrefix(want.MachineType, "custom-")
	hardware := func(path, want, have string) {
		if attached || want != "" && have != "" {
			field(c, path, want, have)
		}
	}
	if known(audit.PropertyAccelerators) {
		hardware(paths.accelerators, gpus(want), gpus(have))
	}
	if known(audit.PropertyLocalSSD) {
		hardware(paths.disks, disks(want), disks(have))
	}
	if known(audit.PropertyCPUPlatform) {
		field(c, paths.platform, platform(want), platform(have))
	}
}

func gpus(m audit.Machine) string {
	var each []string
	for _, a := range m.Accelerators {
		each = append(each, fmt.Sprint(a.Count, " ", a.Type))
	}
	return set(each)
}

func disks(m audit.Machine) string {
	if m.SCSIDisks+m.NVMeDisks == 0 {
		return ""
	}
	return fmt.Sprintf("%d SCSI and %d NVMe", m.SCSIDisks, m.NVMeDisks)
}

func platform(m audit.Machine) string {
	if strings.EqualFold(m.MinCPUPlatform, "Any CPU Platform") || strings.EqualFold(m.MinCPUPlatform, "automatic") {
		return ""
	}
	return m.MinCPUPlatform
}

func (c *comparison) reservation(want, have *audit.Reservation) {
	const shape = "specificReservation.instanceProperties."
	known := func(property audit.Property) bool { return !(want.Unknown | have.Unknown).Has(property) }
	c.machine(machinePaths{shape + "machineType", shape + "guestAccelerators", shape + "localSsds", shape + "minCpuPlatform"}, want.Machine, have.Machine, known)
	if known(audit.PropertySize) && have.TPU == nil {
		field(c, "specificReservation.count", want.Count, have.Count)
	}
	if known(audit.PropertyAffinity) {
		field(c, "specificReservationRequired", want.Specific, have.Specific)
	}
	if known(audit.PropertyPlacement) {
		field(c, "resourcePolicies", want.PlacementPolicy, have.PlacementPolicy)
	}
	defaulted(c, "deleteAtTime", moment(want.DeleteAt), moment(have.DeleteAt))
	if known(audit.PropertySharing) {
		if field(c, "shareSettings.shareType", cmp.Or(want.Sharing.Type, "LOCAL"), cmp.Or(have.Sharing.Type, "LOCAL")); want.Sharing.Type == have.Sharing.Type {
			c.consumers(want.Sharing.Projects, have.Sharing.Projects)
		}
	}
}

func moment(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}

// consumers compares projects that are declared by id and read back by number.
func (c *comparison) consumers(want, have []string) {
	if len(have) == 0 {
		return // The API does not always give the list.
	}
	have = slices.Clone(have)
	for _, id := range want {
		if slices.Contains(have, id) || audit.IsProjectNumber(id) || !slices.ContainsFunc(have, audit.IsProjectNumber) {
			continue
		}
		c.Need(audit.Source{Kind: audit.Projects, Project: id}, "")
		i := slices.IndexFunc(c.Inventory.Projects, func(p audit.Project) bool { return p.ID == id })
		if i < 0 {
			c.Skip(c.name, "")
			return
		}
		if j := slices.Index(have, c.Inventory.Projects[i].Number); j >= 0 {
			have[j] = id
		}
	}
	field(c, "shareSettings.projectMap", set(want), set(have))
}
