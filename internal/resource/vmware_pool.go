package resource

import (
	"slices"

	"github.com/pooldrift/pooldrift/audit"
)

// A VMwareNodePool is a node pool of a user cluster on VMware.
type VMwareNodePool struct {
	Name string `json:"name"`
	onPremHealth
	OnPremVersion       string       `json:"onPremVersion"`
	Config              *VMwareNodes `json:"config"`
	NodePoolAutoscaling struct {
		MinReplicas Int `json:"minReplicas"`
		MaxReplicas Int `json:"maxReplicas"`
		// Requested is set where limits of 0 are sent as they are, and so do not mean a fixed size.
		Requested bool `json:"-"`
	} `json:"nodePoolAutoscaling"`
}

// VMwareNodes describes a pool's VMs.
type VMwareNodes struct {
	ImageType          string            `json:"imageType"`
	Image              string            `json:"image"`
	CPUs               Int               `json:"cpus"`
	MemoryMB           Int               `json:"memoryMb"`
	BootDiskSizeGB     Int               `json:"bootDiskSizeGb"`
	Replicas           *Int              `json:"replicas"`
	EnableLoadBalancer bool              `json:"enableLoadBalancer"`
	Taints             []Taint           `json:"taints"`
	Labels             map[string]string `json:"labels"`
}

// AddTo adds the pool to the inventory.
func (x *VMwareNodePool) AddTo(inv *audit.Inventory) {
	inv.OnPremPools = append(inv.OnPremPools, x.Pool(OnPremDeclaration{}))
}

// Pool makes the inventory's pool, whatever its source.
func (x *VMwareNodePool) Pool(d OnPremDeclaration) *audit.OnPremPool {
	p := &audit.OnPremPool{
		Resource: onPremName(x.Name, audit.VMwareClusters, audit.VMwareNodePools),
		Platform: audit.VMware,
		Health:   x.health(),
		Unknown:  d.Unknown,
		Version:  x.OnPremVersion,
	}
	p.Cluster = onPremName(p.Resource, audit.VMwareClusters)
	if a := x.NodePoolAutoscaling; a.Requested || a.MinReplicas != 0 || a.MaxReplicas != 0 {
		p.Autoscaling = &audit.Autoscaling{Min: int64(a.MinReplicas), Max: int64(a.MaxReplicas), Total: true}
	}
	if c := x.Config; c != nil {
		p.ImageType, p.Image = c.ImageType, c.Image
		p.CPUs, p.MemoryMB, p.BootDiskGB = d.size(c.CPUs, defaultCPUs), d.size(c.MemoryMB, defaultMemoryMB), d.size(c.BootDiskSizeGB, defaultBootDiskGB)
		p.Replicas, p.LoadBalancer = (*int64)(c.Replicas), c.EnableLoadBalancer
		p.Taints, p.Labels = taints(c.Taints), c.Labels
		if x.State != "" && slices.ContainsFunc(c.Taints, func(t Taint) bool { return t.Effect.newerThan("NO_SCHEDULE", "PREFER_NO_SCHEDULE", "NO_EXECUTE") }) {
			p.Unknown |= audit.OnPremTaints
		}
	} else {
		p.Unknown |= audit.OnPremImage | audit.OnPremNodeSize | audit.OnPremReplicas | audit.OnPremLoadBalancer | audit.OnPremTaints | audit.OnPremLabels
	}
	return p
}
