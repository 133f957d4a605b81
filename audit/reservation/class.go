package reservation

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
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
func asProvisioned(priority *consumer, reservation *audit.Reservation) (*consumer, *audit.Reservation) {
	who, r := *priority, *reservation
	if who.MachineType == "" {
		if who.MachineType = chooseType(who.class, &r); who.MachineType != "" {
			who.Unknown &^= audit.PropertyMachineType
		}
	}
	who.PlacementPolicy = cmp.Or(who.PlacementPolicy, r.PlacementPolicy)
	r.Accelerators = gpusOf(r.Machine)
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
