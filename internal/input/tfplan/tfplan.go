// Package tfplan reads the plans and states of Terraform and OpenTofu.
//
// A file becomes a list of resources, in whose attributes every sensitive or
// unknown value has been replaced by a marker. Each kind then maps its resources
// to the inventory, through package resource.
package tfplan

import (
	"fmt"
	"slices"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/resource"
)

// A kind says how to read one resource type.
type kind struct {
	// name returns the resource's full name. It is nil for a kind that no finding is about.
	name func(*instance) string
	add  func(*reading, *instance) error
	// parts returns the full names of the resources that are declared inside this one. It may be nil.
	parts func(*reading, *instance) []string
	// computed lists the attributes and blocks that a plan shows as unknown when the configuration leaves them out.
	computed []string
}

// kinds holds the mapping of each kind that has a Terraform type, and dataKinds those of the data sources that are read.
var (
	kinds = map[audit.Kind]*kind{
		audit.Projects:               projectKind,
		audit.Clusters:               clusterKind,
		resource.NodePools:           nodePoolKind,
		audit.Reservations:           reservationKind,
		audit.FutureReservations:     futureReservationKind,
		audit.Commitments:            commitmentKind,
		audit.VMwareClusters:         vmwareClusterKind(audit.VMwareClusters),
		audit.VMwareAdminClusters:    vmwareClusterKind(audit.VMwareAdminClusters),
		audit.VMwareNodePools:        vmwarePoolKind,
		audit.BareMetalClusters:      bareMetalClusterKind(audit.BareMetalClusters),
		audit.BareMetalAdminClusters: bareMetalClusterKind(audit.BareMetalAdminClusters),
		audit.BareMetalNodePools:     bareMetalPoolKind,
		audit.OceanGroups:            oceanGroupKind,
	}
	dataKinds = map[audit.Kind]*kind{audit.Projects: projectKind, audit.Clusters: clusterDataKind}
)

// kind returns the mapping of a resource or data source, or nil for a type that is not read.
func (h header) kind() (*kind, error) {
	switch k := resource.ByTerraformType(h.Type); {
	case k == nil:
		return nil, nil
	case h.Mode == "data":
		return dataKinds[k.Name], nil
	case kinds[k.Name] == nil:
		return nil, fmt.Errorf("%s is in the table of kinds, but has no mapping from Terraform", h.Type)
	default:
		return kinds[k.Name], nil
	}
}

// Recognise reports whether a JSON object with these top-level keys is a plan or a state, or is easily taken for one.
func Recognise(keys []string) bool {
	has := func(some ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return slices.Contains(some, key) })
	}
	switch {
	case has("format_version"):
		// Of an empty state, `show -json` prints nothing else.
		return len(keys) == 1 || has("terraform_version", "planned_values", "resource_changes", "values")
	case has("backend"): // .terraform/terraform.tfstate only says where the state is.
		return false
	}
	return has("lineage") && has("serial") || has("terraform_version") && has("version") && has("resources") ||
		has("@module") && has("terraform", "tofu")
}

// Read returns what a plan or a state declares.
func Read(file input.File) (*input.Contents, error) {
	rd := &reading{Contents: &input.Contents{Inventory: audit.Inventory{ClusterZones: map[string][]string{}}}, sources: sourcesBeside(file.Name)}
	if err := rd.load(file.Data); err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name, err)
	}
	for _, r := range rd.resources {
		if err := r.kind.add(rd, r); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", file.Name, r.address, err)
		}
	}
	rd.inheritZones()
	rd.findDeleted()
	rd.markOnPremPoolsRead()
	return rd.Contents, nil
}
