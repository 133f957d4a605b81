package audit

import (
	"cmp"
	"strings"
)

// A Target is the unit of work: one family of resources in one project.
type Target struct {
	Project string `json:"project"`
	Family  Family `json:"family"`
}

func (t Target) String() string { return t.Project + "/" + string(t.Family) }

// Sources returns what every audit of the target reads. Rules ask for the rest.
func (t Target) Sources() []Source {
	var kinds []Kind
	switch t.Family {
	case GKE:
		kinds = []Kind{Clusters, Reservations, FutureReservations}
	case OnPrem:
		kinds = []Kind{VMwareClusters, VMwareAdminClusters, BareMetalClusters, BareMetalAdminClusters}
	case Ocean:
		kinds = []Kind{OceanGroups}
	case Training:
		kinds = []Kind{TrainingDeployments}
	}
	sources := make([]Source, len(kinds))
	for i, kind := range kinds {
		sources[i] = Source{Kind: kind, Project: t.Project}
	}
	return sources
}

// A Kind is a type of resource, spelled as its collection is in a resource name.
type Kind string

// The kinds.
const (
	Projects               Kind = "projects"
	Clusters               Kind = "clusters"
	Reservations           Kind = "reservations"
	FutureReservations     Kind = "futureReservations"
	ReservationBlocks      Kind = "reservationBlocks"
	ReservationSubBlocks   Kind = "reservationSubBlocks"
	Commitments            Kind = "commitments"
	InstanceGroups         Kind = "instanceGroupManagers"
	MachineTypes           Kind = "machineTypes"
	VMwareClusters         Kind = "vmwareClusters"
	VMwareNodePools        Kind = "vmwareNodePools"
	VMwareAdminClusters    Kind = "vmwareAdminClusters"
	BareMetalClusters      Kind = "bareMetalClusters"
	BareMetalNodePools     Kind = "bareMetalNodePools"
	BareMetalAdminClusters Kind = "bareMetalAdminClusters"
	// Baselines stands for what Terraform states declare of a project.
	Baselines Kind = "baselines"
	// Files stands for an input file, which the source's Name gives. It is recorded only if it could not be read.
	Files Kind = "files"
	// Consumers stands for the clusters of all projects in scope that may consume a project's shared reservations.
	Consumers Kind = "consumers"
)

// A Source is what one API call, with all its pages, returns.
type Source struct {
	Kind    Kind   `json:"kind"`
	Project string `json:"project"`
	// Name narrows the source below the project. It is the full name of the
	// parent for blocks and on-prem pools, and of the resource for a machine type.
	Name string `json:"name,omitempty"`
}

// CompareSources orders sources by project, kind and name.
func CompareSources(a, b Source) int {
	return cmp.Or(cmp.Compare(a.Project, b.Project), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
}

// A Gap is a source, or one location of it, that could not be read.
type Gap struct {
	Source Source
	// Location is the zone or region left out of an otherwise good answer. Empty means all.
	Location string
	// Cause says what went wrong, and Fix what to grant or supply.
	Cause, Fix string
	// Transient marks a failure that may pass by itself. It is not reported as lost coverage.
	Transient bool
}

// hides reports whether the resource could be missing from the inventory because of the gap.
func (g Gap) hides(resource string) bool {
	if ocean, _ := SplitOceanName(resource); ocean != "" { // Its name holds no project.
		return g.Source.Kind == OceanGroups && g.covers(ocean)
	}
	name := ParseName(resource)
	return name.Project == g.Source.Project && g.covers(name.Location) &&
		strings.Contains(resource, g.Source.Name+"/"+string(g.Source.Kind)+"/")
}

// covers reports whether the gap touches a location. A region and its zones touch each other.
func (g Gap) covers(location string) bool {
	return g.Location == "" || location == "" || location == g.Location ||
		strings.HasPrefix(location, g.Location+"-") || strings.HasPrefix(g.Location, location+"-")
}
