// Package tfplan reads the plans and states of Terraform and OpenTofu.
//
// A file becomes a list of resources, in whose attributes every sensitive or
// unknown value has been replaced by a marker. Each kind then maps its resources
// to the inventory, through package wire.
package tfplan

import (
	"fmt"
	"slices"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/input"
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

// kinds holds the resource types that are read, and under "data." the data sources.
var kinds = map[string]*kind{
	"google_container_cluster":                  clusterKind,
	"data.google_container_cluster":             clusterDataKind,
	"google_container_node_pool":                nodePoolKind,
	"google_compute_reservation":                reservationKind,
	"google_compute_future_reservation":         futureReservationKind,
	"google_compute_region_commitment":          commitmentKind,
	"google_gkeonprem_vmware_cluster":           vmwareClusterKind(audit.VMwareClusters),
	"google_gkeonprem_vmware_admin_cluster":     vmwareClusterKind(audit.VMwareAdminClusters),
	"google_gkeonprem_vmware_node_pool":         vmwarePoolKind,
	"google_gkeonprem_bare_metal_cluster":       bareMetalClusterKind(audit.BareMetalClusters),
	"google_gkeonprem_bare_metal_admin_cluster": bareMetalClusterKind(audit.BareMetalAdminClusters),
	"google_gkeonprem_bare_metal_node_pool":     bareMetalPoolKind,
	"google_project":                            projectKind,
	"data.google_project":                       projectKind,

	"spotinst_ocean_aks_np_virtual_node_group": oceanGroupKind,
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
	rd.findDeleted()
	rd.markOnPremPoolsRead()
	return rd.Contents, nil
}
