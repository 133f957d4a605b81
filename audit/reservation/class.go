package reservation

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

// claimedZones returns the zones in which the pool needs the reservation. A ComputeClass that
// does not say goes where the reservation is; if it is nowhere, the one zone returned is empty.
func claimedZones(p *audit.Pass, who *consumer, owner, name string) []string {
	if who.class == nil || !who.class.AnyZone {
		return who.Zones
	}
	var zones []string
	fits := map[string]bool{}
	for _, r := range namesakes(p)[namesake{name: name, project: owner}] {
		if len(who.Zones) == 0 || slices.Contains(who.Zones, r.Zone) {
			zones = append(zones, r.Zone)
			if found, _ := differences(p, who, r); len(found) == 0 {
				fits[region(r.Zone)] = true
			}
		}
	}
	switch {
	case len(fits) > 0:
		// A cluster is in one region, so a namesake of another shape elsewhere is some other cluster's.
		return slices.DeleteFunc(zones, func(zone string) bool { return !fits[region(zone)] })
	case len(zones) > 0:
		return zones
	case len(who.Zones) > 0:
		return who.Zones
	}
	return []string{""}
}

// asProvisioned returns the pool that GKE would make of a ComputeClass's priority for the reservation, which decides what the priority leaves open.
// The reservation comes back with its built-in GPUs, since a priority may choose its machines by those alone.
func asProvisioned(p *audit.Pass, priority *consumer, reservation *audit.Reservation) (*consumer, *audit.Reservation) {
	who, r := *priority, *reservation
	if who.MachineType == "" {
		if who.MachineType = chooseType(who.class, &r); who.MachineType != "" {
			who.Unknown &^= audit.PropertyMachineType
		}
	}
	who.PlacementPolicy = cmp.Or(who.PlacementPolicy, r.PlacementPolicy)
	r.Accelerators = heldGPUs(p, reservation)
	if len(who.Accelerators) == 1 && len(r.Accelerators) == 1 {
		asked, held := who.Accelerators[0], r.Accelerators[0]
		who.Accelerators = []audit.Accelerator{{Type: cmp.Or(asked.Type, held.Type), Count: cmp.Or(asked.Count, held.Count)}}
	}
	return &who, &r
}

// chooseType returns the reservation's machine type if the priority allows it, and otherwise what the priority asks for.
func chooseType(class *audit.ClassPriority, r *audit.Reservation) string {
	switch family := strings.ToLower(class.Family); {
	case r.TPU != nil, family != "" && family != machineFamily(r.MachineType):
		return family
	case tooFewCores(r.MachineType, class.MinCores):
		return fmt.Sprintf("at least %d cores", class.MinCores)
	}
	return r.MachineType
}

func machineFamily(machineType string) string {
	return strings.Replace(series(machineType), "custom", "n1", 1)
}

func tooFewCores(machineType string, least int64) bool {
	parts := strings.Split(machineType, "-")
	if len(parts) < 3 || parts[0] == "custom" {
		return false
	}
	cores, err := strconv.ParseInt(parts[2], 10, 64)
	return err == nil && cores < least
}

// lacksMachine reports whether a priority leaves GKE no way to choose the machines of a reservation that it names.
func lacksMachine(who *consumer, r *audit.Reservation) bool {
	return who.class != nil && familyOf(who) == "" && r.MachineType != "" && !isTPU(r.MachineType)
}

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

// hardware is the properties in which the reservations of one entry of a class must be alike.
var hardware = []*property{&machine, &gpus, &disks, &platform}

// likeness compares two reservations in a property, as if a pool had the first one's shape.
func likeness(p *audit.Pass, prop property, a, b *audit.Reservation) (difference, verdict) {
	if a.TPU != nil {
		return same()
	}
	return prop.compare(p, &consumer{Machine: a.Machine, Unknown: a.Unknown}, b)
}

func alike(p *audit.Pass, a, b *audit.Reservation) bool {
	return !slices.ContainsFunc(hardware, func(prop *property) bool { _, v := likeness(p, *prop, a, b); return v == differs })
}

// reportUnlike reports a claim whose reservation differs in a property from the first that its priority fits, in the zones of one entry.
func (c *claim) reportUnlike(p *audit.Pass, prop property) bool {
	who := c.consumer
	if who.class.AnyZone || !slices.ContainsFunc(hardware, func(h *property) bool { return h.reads == prop.reads }) {
		return false
	}
	fits := func(other *claim) bool {
		if other.reservation == nil {
			return false
		}
		found, _ := differences(p, who, other.reservation)
		return len(found) == 0
	}
	if !fits(c) {
		return false
	}
	first := who.claims[slices.IndexFunc(who.claims, fits)]
	d, v := likeness(p, prop, first.reservation, c.reservation)
	if v == differs {
		advice.Report(p, c.finding(d.values,
			fmt.Sprintf("The pool names reservations that must have one shape, but %s %s %s and the one in %s %s. %s", c, d.reservationVerb, d.expected, first.zone, d.actual, willFail),
			remediesFor(p, who)))
	}
	return v == differs
}

// classUse says which automatic reservations the priorities that name none could consume.
type classUse struct {
	taken map[*audit.Reservation]bool
	// found is differs for a priority that could consume none.
	found map[*consumer]verdict
}

var classUseOf = audit.Derive(func(p *audit.Pass) classUse {
	use := classUse{map[*audit.Reservation]bool{}, map[*consumer]verdict{}}
	for _, who := range consumersOf(p) {
		if who.class == nil || !takesAutomatic(who) || who.provisioning != "" {
			continue
		}
		use.found[who] = differs
		for _, r := range p.Inventory.Reservations {
			if r.Specific || r.TPU != nil || unusable(r) || len(who.Zones) > 0 && !slices.Contains(who.Zones, r.Zone) || needsShare(p, r, who.Project) {
				continue
			}
			if found, _ := differences(p, who, r); len(found) == 0 {
				use.taken[r], use.found[who] = true, matches
			}
		}
	}
	return use
})

var classAffinities = strings.NewReplacer(specific, "Specific", automaticOnly, "AnyThenFail", automatic, "AnyBestEffort", noReservation, "None")

// reword puts a finding on a ComputeClass in the class's terms. One on a real pool comes back as it is.
func reword(who *consumer, f audit.Finding) audit.Finding {
	if who.class == nil {
		return f
	}
	if rest, ok := strings.CutPrefix(f.Message, "The pool "); ok {
		f.Message = "A priority of ComputeClass " + who.Name + " " + rest
	} else {
		f.Message = "In ComputeClass " + who.Name + ", t" + strings.TrimPrefix(f.Message, "T")
	}
	f.Message = strings.Replace(classAffinities.Replace(f.Message), willFail, "The priority will get no nodes from it.", 1)
	return f
}
