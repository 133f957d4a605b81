package reservation

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

const (
	sizeField = "specificReservation.count"
	reserved  = "specificReservation.instanceProperties."
)

// A vacancy is the claims on one name of one project, in the zones where it does not exist.
type vacancy struct {
	claims []*claim
	// remedies is nil until [creation] is asked.
	remedies []audit.Remedy
}

var vacanciesOf = audit.Derive(func(p *audit.Pass) map[namesake]*vacancy {
	index := map[namesake]*vacancy{}
	for _, c := range fleetOf(p).claims {
		if c.reservation != nil {
			continue
		}
		if _, awaited := heldIn(p, c.owner, c.ref.name, []string{c.zone}); awaited == nil {
			key := namesake{name: c.ref.name, project: c.owner}
			if index[key] == nil {
				index[key] = new(vacancy)
			}
			index[key].claims = append(index[key].claims, c)
		}
	}
	return index
})

var baselineOf = audit.Derive(func(p *audit.Pass) map[string]bool {
	names := map[string]bool{}
	if declared := p.Inventory.Declared; declared != nil {
		for _, r := range declared.Reservations {
			names[r.Resource] = true
		}
	}
	return names
})

// creation returns the remedies that create the reservation that a claim lacks, for all that name it.
func creation(p *audit.Pass, c *claim) []audit.Remedy {
	v := vacanciesOf(p)[namesake{name: c.ref.name, project: c.owner}]
	switch {
	case baselineOf(p)[c.resource]:
		return advice.Say("Terraform state holds the reservation, so terraform apply creates it again. It is then billed, used or not.")
	case v == nil || c.consumer.provisioning != "":
		return remediesFor(p, c.consumer)
	case v.remedies == nil:
		v.remedies = v.fill(p)
	}
	return v.remedies
}

func (v *vacancy) fill(p *audit.Pass) []audit.Remedy {
	first := v.claims[0]
	var served []*claim
	counts, projects := map[string]int64{}, map[string]bool{}
	for _, c := range v.claims {
		switch who := c.consumer; {
		case c.ref.block != "":
			return advice.Say("Check the name and the project. A reservation with blocks comes only from Google, through a future reservation.")
		case shapeOf(who) != shapeOf(first.consumer):
			return advice.Say("Check the name and the project. What names this reservation differs in shape, so no one reservation could serve it all.")
		case who.provisioning != "":
			continue
		}
		served = append(served, c)
		counts[c.zone] += c.share(p)
		if c.consumer.Project != c.owner {
			projects[advice.OrPlaceholder(c.consumer.Project, "PROJECT")] = true
		}
	}
	if refusal := uncreatable(first.consumer, len(projects) > 0); refusal != "" {
		return advice.Say("Check the name and the project. " + refusal)
	}
	changes, spare := keepUpgradable(p, served, func(c *claim) int64 { return max(1-counts[c.zone], 0) })
	for zone := range counts {
		counts[zone] = max(counts[zone]+spare, 1)
	}
	remedy := create(first.consumer, first.owner, first.ref.name, counts, slices.Sorted(maps.Keys(projects)))
	if remedy.Changes = append(remedy.Changes, changes...); changes != nil {
		remedy.Cost += " " + oneAtATime
	}
	return []audit.Remedy{remedy}
}

// share returns the nodes that the claim needs in its zone. A total minimum is spread over the zones that lack the reservation.
func (c *claim) share(p *audit.Pass) int64 {
	least, _ := limits(p, c.consumer, c.zone)
	if !spread(c.consumer) {
		return least.n
	}
	var lacking int64
	for _, other := range c.consumer.claims {
		if other.reservation == nil {
			lacking++
		}
	}
	return (least.n + lacking - 1) / lacking
}

func shapeOf(who *consumer) matchKey { return matchKeyOf(place{}, who.Machine, 0, who.TPUTopology) }

// uncreatable says why a reservation that fits the consumer cannot simply be created, or nothing.
func uncreatable(who *consumer, shared bool) string {
	const unstated = audit.PropertyMachineType | audit.PropertyAccelerators | audit.PropertyLocalSSD
	switch {
	case isTPU(who.MachineType) || who.class != nil && isTPU(who.class.Family):
		return "TPU capacity cannot be reserved on demand: it comes from Google, through a future reservation."
	case onlyByFuture(who.MachineType):
		return who.MachineType + " machines cannot be reserved on demand: they come from Google, through a future reservation."
	case who.MachineType == "" || who.pool != nil && who.Unknown.Has(unstated), len(who.Accelerators) > 1, who.SCSIDisks > 0 && who.NVMeDisks > 0,
		shared && who.PlacementPolicy != "", who.pool != nil && who.pool.Compact && len(who.Zones) > 1:
		return "If it is yet to be created, give it the nodes' exact shape. It is billed from then on, used or not."
	}
	return ""
}

// create returns the remedy that makes reservations of the consumer's shape, with so many machines in each zone.
func create(who *consumer, owner, name string, counts map[string]int64, sharedWith []string) audit.Remedy {
	edits := []audit.Edit{advice.Set(reserved+"machineType", audit.Text(who.MachineType))}
	add := func(field string, value audit.Value) { edits = append(edits, advice.Set(field, value)) }
	if gpus := countGPUs(who.Accelerators); gpus > 0 && builtInGPUType(who.MachineType) == "" {
		add(reserved+"guestAccelerators.acceleratorType", audit.Text(who.Accelerators[0].Type))
		add(reserved+"guestAccelerators.acceleratorCount", audit.Number(gpus))
	}
	if bundled, _ := listedDisks(who.MachineType); !bundled && who.SCSIDisks+who.NVMeDisks > 0 {
		kind := "SCSI"
		if who.NVMeDisks > 0 {
			kind = "NVME"
		}
		add(reserved+"localSsds.interface", audit.Text(kind))
		add(reserved+"localSsds.count", audit.Number(who.SCSIDisks+who.NVMeDisks))
	}
	if platformKey(who.MinCPUPlatform) != "" {
		add(reserved+"minCpuPlatform", audit.Text(who.MinCPUPlatform))
	}
	if who.Affinity.Type == specific {
		if who.PlacementPolicy != "" {
			add("resourcePolicies.policy", audit.Text(who.PlacementPolicy))
		}
		add("specificReservationRequired", audit.Switch(true))
	}
	if len(sharedWith) > 0 {
		add("shareSettings.shareType", audit.Text("SPECIFIC_PROJECTS"))
		add("shareSettings.projectMap", audit.List(sharedWith))
	}
	remedy := audit.Remedy{Advice: "If the reservation is really missing, create it at the least size that will do."}
	var total int64
	for _, zone := range slices.Sorted(maps.Keys(counts)) {
		total += counts[zone]
		remedy.Changes = append(remedy.Changes, audit.Change{
			Resource: reservationName(owner, advice.OrPlaceholder(zone, "ZONE"), name), Action: audit.Create,
			Edits: slices.Insert(slices.Clone(edits), 1, advice.Set(sizeField, audit.Number(counts[zone]))),
		})
	}
	remedy.Cost = billedFromNow(total, who.Machine)
	return remedy
}

func billedFromNow(machines int64, m audit.Machine) string {
	what := counted(machines, strings.TrimSpace(m.MachineType+" machine"))
	if gpusEach := countGPUs(gpusOf(m)); gpusEach > 0 {
		what += fmt.Sprintf(" (%s)", counted(machines*gpusEach, "GPU"))
	}
	return "That adds " + what + " to the bill, used or not."
}
