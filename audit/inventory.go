package audit

import (
	"slices"
	"time"
)

// An Inventory is what is known of a set of resources at one time, and how completely.
type Inventory struct {
	// Target is what is being audited; resources of other projects are only context. If it is zero, everything is audited.
	Target Target
	// Now is when the inventory was taken. If it is zero, nothing is reported as expiring.
	Now time.Time

	Projects           []Project
	Pools              []*Pool
	ComputeClasses     []ComputeClass
	Reservations       []*Reservation
	FutureReservations []*FutureReservation
	Commitments        []Commitment
	InstanceGroups     []InstanceGroup
	MachineTypes       []MachineType
	// Blocks are the full names of reservation blocks and sub-blocks.
	Blocks []string
	// BlockDetails holds more of them, by full name, where it is known.
	BlockDetails map[string]Block
	// ClusterZones holds, by the full name of a GKE cluster, the zones of its pools that name none.
	ClusterZones map[string][]string

	OnPremClusters []*OnPremCluster
	OnPremPools    []*OnPremPool

	OceanGroups []*OceanGroup
	Training    TrainingInventory
	ModuleCalls []*ModuleCall
	// Declared is what the baselines hold of the audited projects, or nil. Its resources are not judged themselves.
	Declared *Inventory

	// Read holds each source that has been read, with its gaps. One without gaps is complete.
	Read map[Source][]Gap
	// Complete is set if a source that has not been read counts as complete: what the inventory lacks does not exist.
	Complete bool
}

// A Project ties a project's id to its number.
type Project struct{ ID, Number string }

// Audits reports whether findings about the project's resources belong to this inventory.
func (inv *Inventory) Audits(project string) bool {
	return inv.Target.Project == "" || inv.Target.Project == project
}

// Knows reports whether the inventory holds everything that the source has in
// a location, so that what is absent does not exist. An empty location means all.
func (inv *Inventory) Knows(s Source, location string) bool {
	if _, read := inv.Read[s]; !read {
		return inv.Complete
	}
	return !inv.Failed(s, location)
}

// Failed reports whether the source was read and had a gap in the location. One that nobody read has not failed.
func (inv *Inventory) Failed(s Source, location string) bool {
	return slices.ContainsFunc(inv.Read[s], func(g Gap) bool { return g.covers(location) })
}

// MarkRead records that a source has been read: completely, unless gaps are given.
func (inv *Inventory) MarkRead(s Source, gaps ...Gap) {
	if inv.Read == nil {
		inv.Read = map[Source][]Gap{}
	}
	inv.Read[s] = gaps
}

// SetZones records a GKE cluster's zones, unless none are given.
func (inv *Inventory) SetZones(cluster string, zones []string) {
	if len(zones) == 0 {
		return
	}
	if inv.ClusterZones == nil {
		inv.ClusterZones = map[string][]string{}
	}
	inv.ClusterZones[cluster] = zones
}

// SetBlock records the details of a block or sub-block.
func (inv *Inventory) SetBlock(name string, details Block) {
	if inv.BlockDetails == nil {
		inv.BlockDetails = map[string]Block{}
	}
	inv.BlockDetails[name] = details
}

// Add adds the resources and sources of another inventory.
func (inv *Inventory) Add(other *Inventory) {
	inv.Projects = append(inv.Projects, other.Projects...)
	inv.Pools = append(inv.Pools, other.Pools...)
	inv.ComputeClasses = append(inv.ComputeClasses, other.ComputeClasses...)
	inv.Reservations = append(inv.Reservations, other.Reservations...)
	inv.FutureReservations = append(inv.FutureReservations, other.FutureReservations...)
	inv.Commitments = append(inv.Commitments, other.Commitments...)
	inv.InstanceGroups = append(inv.InstanceGroups, other.InstanceGroups...)
	inv.MachineTypes = append(inv.MachineTypes, other.MachineTypes...)
	inv.Blocks = append(inv.Blocks, other.Blocks...)
	for name, details := range other.BlockDetails {
		inv.SetBlock(name, details)
	}
	inv.OnPremClusters = append(inv.OnPremClusters, other.OnPremClusters...)
	inv.OnPremPools = append(inv.OnPremPools, other.OnPremPools...)
	for cluster, zones := range other.ClusterZones {
		inv.SetZones(cluster, zones)
	}
	inv.OceanGroups = append(inv.OceanGroups, other.OceanGroups...)
	inv.Training.add(&other.Training)
	inv.ModuleCalls = append(inv.ModuleCalls, other.ModuleCalls...)
	if other.Declared != nil {
		if inv.Declared == nil {
			inv.Declared = new(Inventory)
		}
		inv.Declared.Add(other.Declared)
	}
	for s, gaps := range other.Read {
		inv.MarkRead(s, gaps...)
	}
}

// Remove takes out, in place, the resources that findings can be about and whose full name is to go.
func (inv *Inventory) Remove(goes func(resource string) bool) {
	inv.Pools = slices.DeleteFunc(inv.Pools, func(r *Pool) bool { return goes(r.Resource) })
	for i, class := range inv.ComputeClasses {
		// Add shares a class's priorities between inventories.
		inv.ComputeClasses[i].Priorities = slices.DeleteFunc(slices.Clone(class.Priorities), func(r Priority) bool { return goes(r.Resource) })
	}
	inv.ComputeClasses = slices.DeleteFunc(inv.ComputeClasses, func(class ComputeClass) bool { return len(class.Priorities) == 0 })
	inv.Reservations = slices.DeleteFunc(inv.Reservations, func(r *Reservation) bool { return goes(r.Resource) })
	inv.FutureReservations = slices.DeleteFunc(inv.FutureReservations, func(r *FutureReservation) bool { return goes(r.Resource) })
	inv.OnPremClusters = slices.DeleteFunc(inv.OnPremClusters, func(r *OnPremCluster) bool { return goes(r.Resource) })
	inv.OnPremPools = slices.DeleteFunc(inv.OnPremPools, func(r *OnPremPool) bool { return goes(r.Resource) })
	inv.OceanGroups = slices.DeleteFunc(inv.OceanGroups, func(r *OceanGroup) bool { return goes(r.Resource) })
	inv.Training.Deployments = slices.DeleteFunc(inv.Training.Deployments, func(r *TrainingDeployment) bool { return goes(r.Resource) })
}

// Resources returns the full names of the resources that findings can be about.
func (inv *Inventory) Resources() (names []string) {
	var scratch Inventory
	scratch.Add(inv)
	scratch.Remove(func(resource string) bool {
		names = append(names, resource)
		return false
	})
	return names
}

func (inv *Inventory) names() map[string]bool {
	names := map[string]bool{}
	for _, name := range inv.Resources() {
		names[name] = true
	}
	return names
}
