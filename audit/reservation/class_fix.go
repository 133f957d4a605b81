package reservation

import (
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
)

// fitClassMachine makes a priority allow the reservation's machine type, in the way that it chooses its machines now.
func (d *draft) fitClassMachine(r *audit.Reservation) {
	switch family := machineFamily(r.MachineType); {
	case isTPU(r.MachineType):
		d.dropClassMachine()
		d.choose("tpu", "the type, count and topology of "+r.MachineType+" machines")
	case isTPU(familyOf(&d.consumer)):
		d.set("tpu", nil)
		d.set("config.machineType", audit.Text(r.MachineType))
		d.MachineType, d.TPUTopology, d.class.Family = r.MachineType, "", ""
	case d.MachineType != "":
		d.set("config.machineType", audit.Text(r.MachineType))
	default:
		if familyOf(&d.consumer) != family {
			d.set("machineFamily", audit.Text(family))
		}
		if d.class.Family = family; tooFewCores(r.MachineType, d.class.MinCores) {
			d.set("minCores", nil)
			d.class.MinCores = 0
		}
	}
}

// dropClassMachine takes out what a priority says of machines that are no TPUs.
func (d *draft) dropClassMachine() {
	switch {
	case isTPU(familyOf(&d.consumer)):
	case d.MachineType != "":
		d.set("config.machineType", nil)
	case d.class.Family != "":
		d.set("machineFamily", nil)
	}
}

// takeZonesFromReservation moves a priority's location.zones to the entry of its reservation, beside which GKE refuses them.
func (d *draft) takeZonesFromReservation() {
	if d.class == nil || d.class.ZonesFrom == "" {
		return
	}
	if d.set(d.class.ZonesFrom, nil); d.class.AnyZone {
		d.set("locations", audit.List(d.Zones))
	}
	if d.class.ZonesFrom != "location.zones" {
		d.advice = append(d.advice, "First give the default zones to each priority that names no reservation.")
	}
}

// sharedEdits spells a priority's edits to anything but the entry of its reservation.
func (d *draft) sharedEdits() (spelt string) {
	for _, e := range d.edits {
		if d.class != nil && e.Field != "locations" && e.Field != valuesField {
			spelt += fmt.Sprint(e)
		}
	}
	return spelt
}

// A priorityKey is one priority of a class, which is as many consumers as it names reservations.
type priorityKey struct {
	project, class string
	position       int
}

// dividedOf holds the priorities whose reservations do not all need the same edits.
var dividedOf = audit.Derive(func(p *audit.Pass) map[priorityKey]bool {
	first, divided := map[priorityKey]*consumer{}, map[priorityKey]bool{}
	for _, who := range consumersOf(p) {
		if who.class == nil || who.class.Position == 0 {
			continue
		}
		if key := (priorityKey{who.Project, who.Name, who.class.Position}); first[key] == nil {
			first[key] = who
		} else if mendOf(p, first[key]).shared != mendOf(p, who).shared {
			divided[key] = true
		}
	}
	return divided
})

// pullsApart reports whether fitting a priority to one reservation would spoil it for another.
func pullsApart(p *audit.Pass, who *consumer) bool {
	return who.class != nil && mendOf(p, who).shared != "" && dividedOf(p)[priorityKey{who.Project, who.Name, who.class.Position}]
}
