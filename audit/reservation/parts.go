package reservation

import (
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

// parts holds, for each reservation of several TPU families, a reservation for each family, since each is counted apart.
type parts map[*audit.Reservation][]*audit.Reservation

var partsOf = audit.Derive(func(p *audit.Pass) parts {
	index := parts{}
	for _, r := range p.Inventory.Reservations {
		for i := 0; r.TPU != nil && i < len(r.Families); i++ {
			part, chips := *r, r.Families[i]
			part.TPU, part.Count, part.InUse = &audit.TPU{Family: chips.Family, Workload: r.TPU.Workload}, chips.Count, chips.InUse
			index[r] = append(index[r], &part)
		}
	}
	return index
})

// all returns a reservation's parts. Most have one, which is the reservation itself.
func (index parts) all(r *audit.Reservation) []*audit.Reservation {
	if all := index[r]; all != nil {
		return all
	}
	return []*audit.Reservation{r}
}

// serving returns the part of a reservation that a machine type or family draws on, or else the first.
func (index parts) serving(r *audit.Reservation, machineType string) *audit.Reservation {
	all := index[r]
	if all == nil {
		return r
	}
	for _, part := range all {
		if part.TPU.Family == series(machineType) {
			return part
		}
	}
	return all[0]
}

// partKey tells the findings on a reservation's parts from each other. The first part has none, like a whole reservation.
func partKey(part *audit.Reservation) string {
	if part.TPU == nil || len(part.Families) == 0 || part.TPU.Family == part.Families[0].Family {
		return ""
	}
	return part.TPU.Family
}

// familyOf returns the consumer's machine type or, failing that, the family that a ComputeClass asks for. GKE ignores its letter case.
func familyOf(who *consumer) string {
	if who.MachineType == "" && who.class != nil {
		return strings.ToLower(who.class.Family)
	}
	return who.MachineType
}
