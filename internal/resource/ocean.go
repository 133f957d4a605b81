package resource

import (
	"cmp"
	"reflect"

	"github.com/pooldrift/pooldrift/audit"
)

// An OceanCluster is a Spot Ocean AKS cluster.
type OceanCluster struct {
	Template OceanSettings `json:"virtualNodeGroupTemplate"`
}

// An OceanGroup is a virtual node group.
type OceanGroup struct {
	ID      string `json:"id"`
	OceanID string `json:"oceanId"`
	Name    string `json:"name"`
	OceanSettings
	// Roll is the body of a roll request, which Terraform keeps with the group and Spot does not.
	Roll *OceanRoll `json:"roll"`
}

// An OceanRoll says how nodes are replaced after a change.
type OceanRoll struct {
	BatchSizePercentage       *Int     `json:"batchSizePercentage"`
	BatchMinHealthyPercentage *Int     `json:"batchMinHealthyPercentage"`
	Comment                   string   `json:"comment"`
	GroupIDs                  []string `json:"vngIds"`
	NodePoolNames             []string `json:"nodePoolNames"`
	NodeNames                 []string `json:"nodeNames"`
}

// OceanSettings are what a group and its cluster's template have in common.
type OceanSettings struct {
	Zones     []string          `json:"availabilityZones"`
	Labels    map[string]string `json:"labels"`
	Tags      map[string]string `json:"tags"`
	Taints    []OceanTaint      `json:"taints"`
	AutoScale struct {
		Headrooms []OceanHeadroom `json:"headrooms"`
	} `json:"autoScale"`
	Limits struct {
		Min *Int `json:"minCount"`
		Max *Int `json:"maxCount"`
	} `json:"nodeCountLimits"`
	Strategy struct {
		SpotPercentage *Int  `json:"spotPercentage"`
		Fallback       *bool `json:"fallbackToOd"`
	} `json:"strategy"`
	Nodes   OceanNodes `json:"nodePoolProperties"`
	VMSizes struct {
		Filters OceanFilters `json:"filters"`
	} `json:"vmSizes"`
	Scheduling struct {
		Shutdown *OceanShutdown `json:"shutdownHours"`
	} `json:"scheduling"`
}

// An OceanTaint is a taint of a group's nodes.
type OceanTaint struct {
	Key    string `json:"key"`
	Value  string `json:"value"`
	Effect string `json:"effect"`
}

// An OceanHeadroom is spare capacity.
type OceanHeadroom struct {
	Units  Int `json:"numOfUnits"`
	CPU    Int `json:"cpuPerUnit"`
	Memory Int `json:"memoryPerUnit"`
	GPU    Int `json:"gpuPerUnit"`
}

// OceanShutdown says when a group is scaled to nothing.
type OceanShutdown struct {
	Enabled bool     `json:"isEnabled"`
	Windows []string `json:"timeWindows"`
}

// OceanNodes are the properties of a group's AKS node pools.
type OceanNodes struct {
	MaxPods           *Int     `json:"maxPodsPerNode"`
	PublicIP          *bool    `json:"enableNodePublicIP"`
	DiskSizeGB        *Int     `json:"osDiskSizeGB"`
	DiskType          string   `json:"osDiskType"`
	OSType            string   `json:"osType"`
	OSSKU             string   `json:"osSKU"`
	KubernetesVersion string   `json:"kubernetesVersion"`
	PodSubnets        []string `json:"podSubnetIDs"`
	VNetSubnets       []string `json:"vnetSubnetIDs"`
	Linux             struct {
		Sysctls struct {
			MaxMapCount *Int `json:"vmMaxMapCount"`
		} `json:"sysctls"`
	} `json:"linuxOSConfig"`
}

// OceanFilters narrow the VM sizes that a group may use.
type OceanFilters struct {
	MinVCPU               *Int     `json:"minVCpu"`
	MaxVCPU               *Int     `json:"maxVCpu"`
	MinMemoryGiB          *float64 `json:"minMemoryGiB"`
	MaxMemoryGiB          *float64 `json:"maxMemoryGiB"`
	MinGPU                *float64 `json:"minGpu"`
	MaxGPU                *float64 `json:"maxGpu"`
	MinNICs               *Int     `json:"minNICs"`
	MinDisks              *Int     `json:"minDisk"`
	Architectures         []string `json:"architectures"`
	Series                []string `json:"series"`
	ExcludeSeries         []string `json:"excludeSeries"`
	VMTypes               []string `json:"vmTypes"`
	GPUTypes              []string `json:"gpuTypes"`
	AcceleratedNetworking string   `json:"acceleratedNetworking"`
	DiskPerformance       string   `json:"diskPerformance"`
}

// Group makes the inventory's group, whatever its source, with the template's value for each setting that it leaves out.
func (api OceanGroup) Group(project string, template OceanSettings) *audit.OceanGroup {
	if system := api.Nodes.OSType; system != "" && system != template.Nodes.OSType {
		// Spot does not say whether these pass to a group of another OS, and assuming so would raise false alarms.
		template.Nodes.OSSKU, template.Nodes.Linux.Sysctls.MaxMapCount = "", nil
	}
	inherited := inherit(reflect.ValueOf(&api.OceanSettings).Elem(), reflect.ValueOf(template), "")
	n, f := api.Nodes, api.VMSizes.Filters
	g := &audit.OceanGroup{
		Resource: audit.OceanGroupName(api.OceanID, cmp.Or(api.Name, api.ID)), Project: project, ID: api.ID, Inherited: inherited,
		Zones: api.Zones, Labels: api.Labels, Tags: api.Tags,
		MinCount: (*int64)(api.Limits.Min), MaxCount: (*int64)(api.Limits.Max),
		SpotPercentage: (*int64)(api.Strategy.SpotPercentage), FallbackToOnDemand: api.Strategy.Fallback,
		Nodes: audit.OceanNodes{
			MaxPods: (*int64)(n.MaxPods), PublicIP: n.PublicIP, DiskSizeGB: (*int64)(n.DiskSizeGB), DiskType: n.DiskType,
			OSType: n.OSType, OSSKU: n.OSSKU, KubernetesVersion: n.KubernetesVersion,
			PodSubnets: n.PodSubnets, VNetSubnets: n.VNetSubnets, MaxMapCount: (*int64)(n.Linux.Sysctls.MaxMapCount),
		},
		Filters: audit.OceanFilters{
			MinVCPU: (*int64)(f.MinVCPU), MaxVCPU: (*int64)(f.MaxVCPU), MinMemoryGiB: f.MinMemoryGiB, MaxMemoryGiB: f.MaxMemoryGiB,
			MinGPU: f.MinGPU, MaxGPU: f.MaxGPU, MinNICs: (*int64)(f.MinNICs), MinDisks: (*int64)(f.MinDisks),
			Architectures: f.Architectures, Series: f.Series, ExcludeSeries: f.ExcludeSeries, VMTypes: f.VMTypes, GPUTypes: f.GPUTypes,
			AcceleratedNetworking: f.AcceleratedNetworking, DiskPerformance: f.DiskPerformance,
		},
	}
	for _, t := range api.Taints {
		g.Taints = append(g.Taints, audit.OceanTaint(t))
	}
	// The Terraform module writes a headroom and shutdown hours even where it was given none.
	for _, h := range api.AutoScale.Headrooms {
		if h.Units|h.CPU|h.Memory|h.GPU != 0 {
			g.Headrooms = append(g.Headrooms, audit.OceanHeadroom{Units: int64(h.Units), CPU: int64(h.CPU), Memory: int64(h.Memory), GPU: int64(h.GPU)})
		}
	}
	if s := api.Scheduling.Shutdown; s != nil && (s.Enabled || len(s.Windows) > 0) {
		g.Shutdown = (*audit.OceanShutdown)(s)
	}
	if r := api.Roll; r != nil {
		g.Roll = &audit.OceanRoll{
			BatchSizePercentage: (*int64)(r.BatchSizePercentage), BatchMinHealthyPercentage: (*int64)(r.BatchMinHealthyPercentage),
			Comment: r.Comment, GroupIDs: r.GroupIDs, NodePoolNames: r.NodePoolNames, NodeNames: r.NodeNames,
		}
	}
	return g
}

// inherit fills the unset fields of a struct, at any depth, from another, and returns their paths. An empty list counts as set.
func inherit(own, template reflect.Value, prefix string) (paths []string) {
	for field, value := range own.Fields() {
		path, fallback := prefix+field.Tag.Get("json"), template.FieldByIndex(field.Index)
		if value.Kind() == reflect.Struct {
			paths = append(paths, inherit(value, fallback, path+".")...)
		} else if value.IsZero() && !fallback.IsZero() {
			value.Set(fallback)
			paths = append(paths, path)
		}
	}
	return paths
}

var oceanGroups = judgedList(
	func(inv *audit.Inventory) *[]*audit.OceanGroup { return &inv.OceanGroups },
	func(r *audit.OceanGroup) string { return r.Resource }, nil)
