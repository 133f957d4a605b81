package reservation

import (
	"iter"
	"slices"

	"github.com/pooldrift/pooldrift/audit"
)

// A consumer asks reservations for machines. It is a node pool, or a priority of a ComputeClass.
type consumer struct {
	// Name is the pool's or the class's.
	Resource, Project, Name string
	Zones                   []string
	audit.Machine
	Affinity    audit.Affinity
	TPUTopology string
	Unknown     audit.Property
	// provisioning names what keeps its VMs out of every reservation. It is empty for ordinary VMs.
	provisioning string

	// claims is filled by [fleetOf].
	claims []*claim

	// One of these is nil.
	pool  *audit.Pool
	class *audit.ClassPriority
}

// The models of provisioning that do not suit ANY_RESERVATION either.
const (
	queuedProvisioning = "queued provisioning"
	flexStart          = "flex-start VMs"
)

// neverStated is what no priority states: GKE decides it for each pool that it makes.
const neverStated = audit.PropertySize | audit.PropertyUpgrade | audit.PropertyMaintenance

// consumersOf holds the consumers that are not being deleted, also those that are only context.
var consumersOf = audit.Derive(func(p *audit.Pass) []*consumer {
	all := make([]*consumer, 0, len(p.Inventory.Pools))
	for _, pool := range p.Inventory.Pools {
		if pool.Status != "STOPPING" {
			all = append(all, poolConsumer(pool))
		}
	}
	for _, class := range p.Inventory.ComputeClasses {
		for i := range class.Priorities {
			all = append(all, priorityConsumer(class.Name, &class.Priorities[i]))
		}
	}
	return all
})

// consumers yields the consumers to judge: those of the audited projects.
func consumers(p *audit.Pass) iter.Seq[*consumer] {
	return func(yield func(*consumer) bool) {
		for _, c := range consumersOf(p) {
			if p.Inventory.Audits(c.Project) && !yield(c) {
				return
			}
		}
	}
}

// pools yields those of them that are node pools.
func pools(p *audit.Pass) iter.Seq[*consumer] {
	return func(yield func(*consumer) bool) {
		for c := range consumers(p) {
			if c.pool != nil && !yield(c) {
				return
			}
		}
	}
}

func poolConsumer(pool *audit.Pool) *consumer {
	c := &consumer{
		Resource: pool.Resource, Project: pool.Project, Name: pool.Name, Zones: pool.Zones, Machine: pool.Machine,
		Affinity: pool.Affinity, TPUTopology: pool.TPUTopology, Unknown: pool.Unknown, provisioning: provisioningOf(pool), pool: pool,
	}
	if pool.Class != nil {
		c.pool, c.class, c.Unknown = nil, pool.Class, c.Unknown|neverStated
	}
	return c
}

func priorityConsumer(class string, priority *audit.Priority) *consumer {
	c := &consumer{
		Resource: priority.Resource, Project: priority.Project, Name: class, Zones: priority.Zones, Machine: priority.Machine,
		Affinity: priority.Affinity, TPUTopology: priority.TPUTopology, Unknown: neverStated, class: &priority.ClassPriority,
		provisioning: provisioningOf(&audit.Pool{Spot: priority.Spot, FlexStart: priority.FlexStart}),
	}
	// GKE decides what the priority leaves out, by the reservation and the pods.
	for property, stated := range map[audit.Property]bool{
		audit.PropertyMachineType:  c.MachineType != "",
		audit.PropertyAccelerators: len(c.Accelerators) > 0,
		audit.PropertyLocalSSD:     c.NVMeDisks+c.SCSIDisks > 0,
		audit.PropertyCPUPlatform:  c.MinCPUPlatform != "",
		audit.PropertyPlacement:    c.PlacementPolicy != "" || c.TPUTopology != "",
	} {
		if !stated {
			c.Unknown |= property
		}
	}
	return c
}

func provisioningOf(pool *audit.Pool) string {
	switch {
	case pool.Queued:
		return queuedProvisioning
	case pool.FlexStart:
		return flexStart
	case pool.Spot:
		return "Spot VMs"
	case pool.Preemptible:
		return "preemptible VMs"
	case pool.SoleTenant:
		return "sole-tenant nodes"
	}
	return ""
}

func consumersIn(claims []*claim) (all []*consumer) {
	seen := map[*consumer]bool{}
	for _, c := range claims {
		if !seen[c.consumer] {
			seen[c.consumer], all = true, append(all, c.consumer)
		}
	}
	return all
}

// resourcesOf returns the consumers' full names, sorted.
func resourcesOf(all []*consumer) (names []string) {
	for _, who := range all {
		names = append(names, who.Resource)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
