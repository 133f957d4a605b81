package tfplan

import (
	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/resource"
)

var (
	reservationKind = &kind{
		name: reservationName, add: addReservation,
		computed: []string{"project", "share_settings", "share_type", "instance_properties", "min_cpu_platform", "maintenance_interval"},
	}
	futureReservationKind = &kind{name: computeName(audit.FutureReservations, "zone"), add: addFutureReservation, computed: []string{"project", "zone"}}
	commitmentKind        = &kind{name: computeName(audit.Commitments, "region"), add: addCommitment, computed: []string{"project", "region", "auto_renew"}}

	reservationName = computeName(audit.Reservations, "zone")
)

func computeName(collection audit.Kind, location string) func(*instance) string {
	return func(r *instance) string {
		return audit.Name{Project: r.project(), Location: r.inherited(location, location), Path: string(collection) + "/" + r.ownName()}.Full(resource.ComputeService)
	}
}

const reserved = "specific_reservation.instance_properties"

var reservationProperties = []property[audit.Property]{
	{audit.PropertyMachineType, reserved + ".machine_type"},
	{audit.PropertyAccelerators, reserved + ".guest_accelerators"},
	{audit.PropertyLocalSSD, reserved + ".local_ssds.interface"},
	{audit.PropertyCPUPlatform, reserved + ".min_cpu_platform"},
	{audit.PropertyMaintenance, reserved + ".maintenance_interval"},
	{audit.PropertyPlacement, "resource_policies"},
	{audit.PropertyAffinity, "specific_reservation_required"},
	{audit.PropertySize, "specific_reservation.count"},
	{audit.PropertySharing, "share_settings"},
}

func addReservation(rd *reading, r *instance) error {
	unknown := unknownOf(r, reservationProperties) | audit.PropertyUsage
	if r.attrs.block(reserved) == nil { // It is made from an instance template.
		unknown |= audit.PropertyAccelerators | audit.PropertyLocalSSD | audit.PropertyCPUPlatform | audit.PropertyMaintenance
	}
	if _, ok := r.attrs["resource_policies"]; !ok { // The provider cannot see them, but an imported reservation may have one.
		unknown |= audit.PropertyPlacement
	}

	var projects []string
	for _, entry := range r.attrs.blocks("share_settings.project_map") {
		if id := entry.text("id"); id != "" {
			projects = append(projects, id)
		}
	}
	delete(r.attrs.block("share_settings"), "project_map")
	// What Compute Engine reports by itself is only as fresh as the last refresh.
	delete(r.attrs, "status")
	delete(r.attrs, "resource_status")
	delete(r.attrs.block("specific_reservation"), "in_use_count")
	delete(r.attrs.block("specific_reservation"), "assured_count")

	var api resource.Reservation
	if err := decode(r.attrs, &api); err != nil {
		return err
	}
	api.ShareSettings.Projects = append(api.ShareSettings.Projects, projects...)
	reservation := api.Reservation(audit.ParseName(reservationName(r)))
	reservation.Unknown |= unknown
	rd.Reservations = append(rd.Reservations, reservation)
	rd.declare(reservation.Resource, r)
	return nil
}

// affinityValue returns what a pool's affinity will hold if it is made from these attributes of a reservation.
func affinityValue(reservation *instance, attributes []string, poolProject string) string {
	name := audit.ParseName(reservationName(reservation))
	switch {
	case len(attributes) == 1 && attributes[0] == "id" && name.Project != audit.Unnamed:
		return "projects/" + name.Project + "/zones/" + name.Location + "/" + name.Path
	case name.Project == poolProject:
		return name.Last()
	case name.Project == audit.Unnamed:
		return ""
	}
	return "projects/" + name.Project + "/" + name.Path
}

func addFutureReservation(rd *reading, r *instance) error {
	const properties = "specific_sku_properties.instance_properties"
	shapeKnown := r.attrs.find(properties+".guest_accelerators") == nil && r.attrs.find(properties+".local_ssds") == nil && r.attrs.find("specific_reservation_required") == nil
	delete(r.attrs.block("share_settings"), "project_map")
	var api resource.FutureReservation
	if err := decode(r.attrs, &api); err != nil {
		return err
	}
	api.SelfLink = r.kind.name(r)
	api.AddTo(&rd.Inventory)
	if !shapeKnown {
		rd.FutureReservations[len(rd.FutureReservations)-1].Shape = nil
	}
	rd.declare(api.SelfLink, r)
	return nil
}

func addCommitment(rd *reading, r *instance) error {
	var api resource.Commitment
	if err := decode(r.attrs, &api); err != nil {
		return err
	}
	api.SelfLink = r.kind.name(r)
	if !r.lacks("auto_renew") {
		api.AddTo(&rd.Inventory)
	}
	rd.declare(api.SelfLink, r)
	return nil
}
