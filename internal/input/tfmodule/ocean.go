package tfmodule

import (
	"cmp"
	"regexp"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/input/hcleval"
	"github.com/pooldrift/pooldrift/internal/resource"
)

var oceanModule = &Module{
	Name:     "Ocean AKS virtual node group",
	Source:   regexp.MustCompile(`ocean-aks-np-k8s-vng`),
	Marks:    []string{"ocean_vng_name"},
	Quorum:   1,
	Complete: true,
	Add:      addOceanGroup,
	Variables: `
		ocean_vng_name       = string
		ocean_id             = string
		availability_zones   = optional(list(string))
		node_min_count       = optional(number)
		node_max_count       = optional(number)
		spot_percentage      = optional(number, 100)
		fallback_to_ondemand = optional(bool, true)
		labels               = optional(map(string))
		tags                 = optional(map(string))
		taints               = optional(list(object({ key = string, value = string, effect = string })))
		shutdown_hours       = optional(object({ is_enabled = bool, time_windows = list(string) }))

		autoscale_headrooms_num_of_units    = optional(number)
		autoscale_headrooms_cpu_per_unit    = optional(number)
		autoscale_headrooms_memory_per_unit = optional(number)
		autoscale_headrooms_gpu_per_unit    = optional(number)

		max_pods_per_node     = optional(number)
		enable_node_public_ip = optional(bool)
		os_disk_size_gb       = optional(number)
		os_disk_type          = optional(string)
		os_type               = optional(string)
		os_sku                = optional(string)
		kubernetes_version    = optional(string)
		pod_subnet_ids        = optional(list(string))
		vnet_subnet_ids       = optional(list(string))
		linux_os_config       = optional(object({ vm_max_map_count = optional(number) }))

		vmsizes_filters_min_vcpu               = optional(number)
		vmsizes_filters_max_vcpu               = optional(number)
		vmsizes_filters_min_memory_gib         = optional(number)
		vmsizes_filters_max_memory_gib         = optional(number)
		vmsizes_filters_min_gpu                = optional(number)
		vmsizes_filters_max_gpu                = optional(number)
		vmsizes_filters_min_nics               = optional(number)
		vmsizes_filters_min_disk               = optional(number)
		vmsizes_filters_architectures          = optional(list(string))
		vmsizes_filters_series                 = optional(list(string))
		vmsizes_filters_exclude_series         = optional(list(string))
		vmsizes_filters_vm_types               = optional(list(string))
		vmsizes_filters_gpu_types              = optional(list(string))
		vmsizes_filters_accelerated_networking = optional(string)
		vmsizes_filters_disk_performance       = optional(string)

		should_roll                  = optional(bool, false)
		conditioned_roll             = optional(bool, false)
		respect_pdb                  = optional(bool, true)
		respect_restrict_scale_down  = optional(bool, false)
		batch_size_percentage        = optional(number, 20)
		batch_min_healthy_percentage = optional(number, 50)
		comment                      = optional(string)
		vng_ids                      = optional(list(string))
		node_pool_names              = optional(list(string))
		node_names                   = optional(list(string))`,
}

func addOceanGroup(call *Call, c *input.Contents) (string, error) {
	v := call.Var
	api := resource.OceanGroup{OceanID: v("ocean_id").Text(), Name: cmp.Or(v("ocean_vng_name").Text(), "unnamed-"+call.Label)}
	o := &oceanInputs{call: call, contents: c, variables: map[string]string{}, group: audit.OceanGroupName(api.OceanID, api.Name)}
	api.Zones = o.at("availabilityZones", v("availability_zones")).Texts()
	api.Limits.Min, api.Limits.Max = o.whole("nodeCountLimits.minCount", v("node_min_count")), o.whole("nodeCountLimits.maxCount", v("node_max_count"))
	api.Strategy.SpotPercentage = o.whole("strategy.spotPercentage", v("spot_percentage"))
	api.Strategy.Fallback = o.flag("strategy.fallbackToOd", v("fallback_to_ondemand"))
	api.Labels, api.Tags = o.pairs("labels", v("labels")), o.pairs("tags", v("tags"))
	api.Nodes, api.VMSizes.Filters, api.Roll, api.AutoScale.Headrooms = o.nodes(), o.filters(), o.roll(), o.headrooms()
	for _, t := range o.at("taints", v("taints")).Elements() {
		api.Taints = append(api.Taints, resource.OceanTaint{Key: t.Attr("key").Text(), Value: t.Attr("value").Text(), Effect: t.Attr("effect").Text()})
	}
	if hours := v("shutdown_hours"); !hours.Null() {
		api.Scheduling.Shutdown = &resource.OceanShutdown{
			Enabled: o.at("scheduling.shutdownHours.isEnabled", hours.Attr("is_enabled")).Bool(),
			Windows: o.at("scheduling.shutdownHours.timeWindows", hours.Attr("time_windows")).Texts(),
		}
	}
	g := api.Group(audit.Unnamed, resource.OceanSettings{})
	g.Unknown = o.unknown
	c.OceanGroups = append(c.OceanGroups, g)
	c.Declare(g.Resource, call.Place, input.Origin{Dialect: advice.Variables(o.variables)})
	return g.Resource, o.err
}

// oceanInputs reads the values of one call for the fields of its group.
type oceanInputs struct {
	call     *Call
	contents *input.Contents
	// group is its full name, and unknown the fields whose values are not known.
	group   string
	unknown []string
	// variables holds the input for each field.
	variables map[string]string
	// err is the first value of a wrong type.
	err error
}

func (o *oceanInputs) nodes() resource.OceanNodes {
	const in = "nodePoolProperties."
	v := o.call.Var
	nodes := resource.OceanNodes{
		MaxPods:           o.whole(in+"maxPodsPerNode", v("max_pods_per_node")),
		PublicIP:          o.flag(in+"enableNodePublicIP", v("enable_node_public_ip")),
		DiskSizeGB:        o.whole(in+"osDiskSizeGB", v("os_disk_size_gb")),
		DiskType:          o.at(in+"osDiskType", v("os_disk_type")).Text(),
		OSType:            o.at(in+"osType", v("os_type")).Text(),
		OSSKU:             o.at(in+"osSKU", v("os_sku")).Text(),
		KubernetesVersion: o.at(in+"kubernetesVersion", v("kubernetes_version")).Text(),
		PodSubnets:        o.at(in+"podSubnetIDs", v("pod_subnet_ids")).Texts(),
		VNetSubnets:       o.at(in+"vnetSubnetIDs", v("vnet_subnet_ids")).Texts(),
	}
	nodes.Linux.Sysctls.MaxMapCount = o.whole(in+"linuxOSConfig", v("linux_os_config").Attr("vm_max_map_count"))
	o.variables[in+"linuxOSConfig.sysctls.vmMaxMapCount"] = o.variables[in+"linuxOSConfig"]
	return nodes
}

func (o *oceanInputs) filters() resource.OceanFilters {
	const in = "vmSizes.filters."
	v := func(name string) hcleval.Value { return o.call.Var("vmsizes_filters_" + name) }
	return resource.OceanFilters{
		MinVCPU:               o.whole(in+"minVCpu", v("min_vcpu")),
		MaxVCPU:               o.whole(in+"maxVCpu", v("max_vcpu")),
		MinMemoryGiB:          o.number(in+"minMemoryGiB", v("min_memory_gib")),
		MaxMemoryGiB:          o.number(in+"maxMemoryGiB", v("max_memory_gib")),
		MinGPU:                o.number(in+"minGpu", v("min_gpu")),
		MaxGPU:                o.number(in+"maxGpu", v("max_gpu")),
		MinNICs:               o.whole(in+"minNICs", v("min_nics")),
		MinDisks:              o.whole(in+"minDisk", v("min_disk")),
		Architectures:         o.at(in+"architectures", v("architectures")).Texts(),
		Series:                o.at(in+"series", v("series")).Texts(),
		ExcludeSeries:         o.at(in+"excludeSeries", v("exclude_series")).Texts(),
		VMTypes:               o.at(in+"vmTypes", v("vm_types")).Texts(),
		GPUTypes:              o.at(in+"gpuTypes", v("gpu_types")).Texts(),
		AcceleratedNetworking: o.at(in+"acceleratedNetworking", v("accelerated_networking")).Text(),
		DiskPerformance:       o.at(in+"diskPerformance", v("disk_performance")).Text(),
	}
}

func (o *oceanInputs) roll() *resource.OceanRoll {
	v := o.call.Var
	return &resource.OceanRoll{
		BatchSizePercentage:       o.whole("roll.batchSizePercentage", v("batch_size_percentage")),
		BatchMinHealthyPercentage: o.whole("roll.batchMinHealthyPercentage", v("batch_min_healthy_percentage")),
		Comment:                   o.at("roll.comment", v("comment")).Text(),
		GroupIDs:                  o.at("roll.vngIds", v("vng_ids")).Texts(),
		NodePoolNames:             o.at("roll.nodePoolNames", v("node_pool_names")).Texts(),
		NodeNames:                 o.at("roll.nodeNames", v("node_names")).Texts(),
	}
}

func (o *oceanInputs) headrooms() []resource.OceanHeadroom {
	amount := func(field, name string) resource.Int {
		return *cmp.Or(o.whole("autoScale.headrooms."+field, o.call.Var("autoscale_headrooms_"+name)), new(resource.Int))
	}
	return []resource.OceanHeadroom{{
		Units: amount("numOfUnits", "num_of_units"), CPU: amount("cpuPerUnit", "cpu_per_unit"),
		Memory: amount("memoryPerUnit", "memory_per_unit"), GPU: amount("gpuPerUnit", "gpu_per_unit"),
	}}
}

// at records where a field's value is written, and whether it is known.
func (o *oceanInputs) at(field string, v hcleval.Value) hcleval.Value {
	o.variables[field] = v.Path()
	if v.Set() {
		o.contents.Locate(o.group, field, v.Place())
	}
	if !v.Known() {
		o.unknown = append(o.unknown, field)
	}
	return v
}

// number takes -1 for unset, as the provider does.
func (o *oceanInputs) number(field string, v hcleval.Value) *float64 {
	if n, ok := o.at(field, v).Float(); ok && n != -1 {
		return &n
	}
	return nil
}

func (o *oceanInputs) whole(field string, v hcleval.Value) *resource.Int {
	if o.number(field, v) == nil {
		return nil
	}
	n, ok := v.Int()
	if !ok && o.err == nil {
		o.err = v.Errorf("wrong type: a whole number is required")
	}
	return new(resource.Int(n))
}

func (o *oceanInputs) flag(field string, v hcleval.Value) *bool {
	if o.at(field, v).Null() || !v.Known() {
		return nil
	}
	return new(v.Bool())
}

func (o *oceanInputs) pairs(field string, v hcleval.Value) map[string]string {
	if o.at(field, v).Null() || v.Opaque() {
		return nil
	}
	pairs := map[string]string{}
	for key, entry := range v.Entries() {
		if !entry.Null() {
			pairs[key] = entry.Text()
		}
	}
	return pairs
}
