package resource

import (
	"cmp"
	"slices"

	"github.com/pooldrift/pooldrift/audit"
)

// A Cluster is a GKE cluster with its node pools.
type Cluster struct {
	SelfLink  string     `json:"selfLink"`
	Status    Enum       `json:"status"`
	Locations []string   `json:"locations"`
	Autopilot Switch     `json:"autopilot"`
	NodePools []NodePool `json:"nodePools"`
}

// A Switch is a feature's block, of which only its being on matters.
type Switch struct {
	Enabled bool `json:"enabled"`
}

// A NodePool is a GKE node pool.
type NodePool struct {
	Name              string     `json:"name"`
	SelfLink          string     `json:"selfLink"`
	Status            Enum       `json:"status"`
	StatusMessage     string     `json:"statusMessage"`
	Locations         []string   `json:"locations"`
	InstanceGroupURLs []string   `json:"instanceGroupUrls"`
	Config            NodeConfig `json:"config"`
	Conditions        []struct {
		Code          Enum   `json:"code"`
		CanonicalCode Enum   `json:"canonicalCode"`
		Message       string `json:"message"`
	} `json:"conditions"`
	Autoscaling struct {
		Enabled           bool `json:"enabled"`
		Autoprovisioned   bool `json:"autoprovisioned"`
		MinNodeCount      Int  `json:"minNodeCount"`
		MaxNodeCount      Int  `json:"maxNodeCount"`
		TotalMinNodeCount Int  `json:"totalMinNodeCount"`
		TotalMaxNodeCount Int  `json:"totalMaxNodeCount"`
	} `json:"autoscaling"`
	UpgradeSettings *struct {
		Strategy       Enum `json:"strategy"`
		MaxSurge       Int  `json:"maxSurge"`
		MaxUnavailable Int  `json:"maxUnavailable"`
	} `json:"upgradeSettings"`
	PlacementPolicy struct {
		Type        Enum   `json:"type"`
		PolicyName  string `json:"policyName"`
		TPUTopology string `json:"tpuTopology"`
	} `json:"placementPolicy"`
	QueuedProvisioning Switch `json:"queuedProvisioning"`
	Version            string `json:"version"`
	Management         *struct {
		AutoUpgrade bool `json:"autoUpgrade"`
		AutoRepair  bool `json:"autoRepair"`
	} `json:"management"`
}

// NodeConfig describes a pool's VMs.
type NodeConfig struct {
	MachineType         string        `json:"machineType"`
	Accelerators        []Accelerator `json:"accelerators"`
	MinCPUPlatform      string        `json:"minCpuPlatform"`
	Spot                bool          `json:"spot"`
	Preemptible         bool          `json:"preemptible"`
	FlexStart           bool          `json:"flexStart"`
	NodeGroup           string        `json:"nodeGroup"`
	ReservationAffinity struct {
		ConsumeReservationType Enum     `json:"consumeReservationType"`
		Key                    string   `json:"key"`
		Values                 []string `json:"values"`
	} `json:"reservationAffinity"`
	SoleTenantConfig struct {
		NodeAffinities []struct{} `json:"nodeAffinities"`
	} `json:"soleTenantConfig"`
	HostMaintenancePolicy struct {
		MaintenanceInterval Enum `json:"maintenanceInterval"`
	} `json:"hostMaintenancePolicy"`

	ImageType      string            `json:"imageType"`
	DiskType       string            `json:"diskType"`
	DiskSizeGB     Int               `json:"diskSizeGb"`
	Labels         map[string]string `json:"labels"`
	ResourceLabels map[string]string `json:"resourceLabels"`

	LocalSSDCount                  Int       `json:"localSsdCount"`
	EphemeralStorageLocalSSDConfig LocalSSDs `json:"ephemeralStorageLocalSsdConfig"`
	EphemeralStorageConfig         LocalSSDs `json:"ephemeralStorageConfig"`
	LocalNVMeSSDBlockConfig        LocalSSDs `json:"localNvmeSsdBlockConfig"`
	LinuxNodeConfig                struct {
		SwapConfig struct {
			DedicatedLocalSSDProfile struct {
				DiskCount Int `json:"diskCount"`
			} `json:"dedicatedLocalSsdProfile"`
		} `json:"swapConfig"`
	} `json:"linuxNodeConfig"`
}

// LocalSSDs counts the NVMe disks that a pool puts to one use.
type LocalSSDs struct {
	LocalSSDCount  Int `json:"localSsdCount"`
	DataCacheCount Int `json:"dataCacheCount"`
}

// AddTo adds the cluster's pools to the inventory.
func (c *Cluster) AddTo(inv *audit.Inventory) {
	cluster := audit.ParseName(c.SelfLink)
	inv.SetZones(cluster.Full("container.googleapis.com"), sortedSet(c.Locations))
	for i := range c.NodePools {
		name := cluster
		name.Path += "/nodePools/" + c.NodePools[i].Name
		pool := c.NodePools[i].Pool(name)
		if len(pool.Zones) == 0 {
			pool.Zones = sortedSet(c.Locations)
		}
		if c.Status == "STOPPING" {
			pool.Status = "STOPPING"
		}
		pool.AutoProvisioned = pool.AutoProvisioned || c.Autopilot.Enabled
		inv.Pools = append(inv.Pools, pool)
	}
}

// AddTo adds a pool that came without its cluster.
func (p *NodePool) AddTo(inv *audit.Inventory) {
	inv.Pools = append(inv.Pools, p.Pool(audit.ParseName(p.SelfLink)))
}

// Pool maps the node pool, under a name whose path is "clusters/C/nodePools/N".
func (p *NodePool) Pool(name audit.Name) *audit.Pool {
	config, affinity := &p.Config, &p.Config.ReservationAffinity
	pool := &audit.Pool{
		Resource: name.Full("container.googleapis.com"),
		Project:  name.Project, Location: name.Location, Cluster: segment(name.Path, 1), Name: name.Last(),
		Zones:  sortedSet(p.Locations),
		Status: string(p.Status), StatusMessage: p.StatusMessage,
		Machine: audit.Machine{
			MachineType:         config.MachineType,
			Accelerators:        accelerators(config.Accelerators),
			SCSIDisks:           int64(config.LocalSSDCount),
			NVMeDisks:           config.nvmeDisks(),
			MinCPUPlatform:      config.MinCPUPlatform,
			PlacementPolicy:     lastSegment(p.PlacementPolicy.PolicyName),
			MaintenanceInterval: config.HostMaintenancePolicy.MaintenanceInterval.specified(),
		},
		Affinity:    audit.Affinity{Type: affinity.ConsumeReservationType.specified(), Key: affinity.Key, Values: affinity.Values},
		Compact:     p.PlacementPolicy.Type == "COMPACT",
		TPUTopology: p.PlacementPolicy.TPUTopology,
		Spot:        config.Spot, Preemptible: config.Preemptible, FlexStart: config.FlexStart,
		SoleTenant: config.soleTenant(), Queued: p.QueuedProvisioning.Enabled,
		AutoProvisioned: p.Autoscaling.Autoprovisioned,
		Settings:        p.settings(),
	}
	if config.MachineType == "" {
		pool.Unknown |= audit.PropertyMachineType
	}
	for _, c := range p.Conditions {
		if c.Code == "" || c.Code == "UNKNOWN" {
			c.Code = c.CanonicalCode
		}
		pool.Conditions = append(pool.Conditions, audit.Condition{Code: string(c.Code), Message: c.Message})
	}
	for _, link := range p.InstanceGroupURLs {
		pool.InstanceGroups = append(pool.InstanceGroups, computeName(link))
	}
	switch a := p.Autoscaling; {
	case a.Enabled && (a.TotalMinNodeCount > 0 || a.TotalMaxNodeCount > 0):
		pool.Autoscaling = &audit.Autoscaling{Min: int64(a.TotalMinNodeCount), Max: int64(a.TotalMaxNodeCount), Total: true}
	case a.Enabled:
		pool.Autoscaling = &audit.Autoscaling{Min: int64(a.MinNodeCount), Max: int64(a.MaxNodeCount)}
	}
	if u := p.UpgradeSettings; u != nil {
		pool.Upgrade = audit.Upgrade{Strategy: cmp.Or(u.Strategy.specified(), "SURGE"), MaxSurge: int64(u.MaxSurge), MaxUnavailable: int64(u.MaxUnavailable)}
	} else {
		pool.Unknown |= audit.PropertyUpgrade
	}
	return pool
}

func (p *NodePool) settings() audit.Settings {
	labels := func(given map[string]string) map[string]string {
		// Only a pool that comes from the API has a status, and the API leaves out an empty map.
		if given == nil && p.Status != "" {
			return map[string]string{}
		}
		return given
	}
	s := audit.Settings{
		Version: p.Version, ImageType: p.Config.ImageType, DiskType: p.Config.DiskType, DiskSizeGB: int64(p.Config.DiskSizeGB),
		Labels: labels(p.Config.Labels), ResourceLabels: labels(p.Config.ResourceLabels),
	}
	if m := p.Management; m != nil {
		s.AutoUpgrade, s.AutoRepair = &m.AutoUpgrade, &m.AutoRepair
	}
	return s
}

func (c *NodeConfig) nvmeDisks() int64 {
	// The beta field is the older name of the same setting, and the beta API can return both.
	ephemeral := max(c.EphemeralStorageLocalSSDConfig.LocalSSDCount, c.EphemeralStorageConfig.LocalSSDCount)
	return int64(ephemeral + c.EphemeralStorageLocalSSDConfig.DataCacheCount + c.LocalNVMeSSDBlockConfig.LocalSSDCount +
		c.LinuxNodeConfig.SwapConfig.DedicatedLocalSSDProfile.DiskCount)
}

func (c *NodeConfig) soleTenant() bool {
	return c.NodeGroup != "" || len(c.SoleTenantConfig.NodeAffinities) > 0
}

func sortedSet(s []string) []string {
	s = slices.Clone(s)
	slices.Sort(s)
	return slices.Compact(s)
}
