package reservation

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

var missing = &audit.Rule{
	ID:       "reservation.missing",
	Severity: audit.Error,
	Doc:      "The reservation that a pool names exists in every one of the pool's zones.",
	Reason: "A bare name means the cluster's own project. A reservation that no VM is using can be deleted, or can delete itself, while a pool still names it. " +
		"It is only a warning if the pool's maximum or fixed size is 0, since such a pool may be waiting for its reservation. " +
		"A pool on " + automaticOnly + " is reported where its project has no reservation that it could consume.",
	Example: "A pool in us-central1-a and us-central1-b names h100, which exists only in us-central1-a.",
	Fix:     "Create the reservation in that zone, take the zone out of the pool, or recreate the pool with the owner's project in the name.",
	Source:  consumingDocs,
	Check: func(p *audit.Pass) {
		for c, future := range absent(p) {
			if future == nil {
				reportMissing(p, c.consumer, c.zone, c.missing(p))
			}
		}
		for who := range consumers(p) {
			if who.Affinity.Type == automaticOnly {
				checkAutomatic(p, who)
			}
		}
	},
}

func reportMissing(p *audit.Pass, who *consumer, zone string, f audit.Finding) {
	_, most := limits(p, who, zone)
	if most.failed {
		p.Skip(f.Resource, f.Related)
		return
	}
	if most.n == 0 && most.exact() {
		f.Severity = audit.Warning
	}
	p.Report(f)
}

func checkAutomatic(p *audit.Pass, who *consumer) {
	for _, zone := range who.Zones {
		switch found, namesNone := automaticUseOf(p).byPoolZone[poolZone{who, zone}]; {
		case !namesNone || found.found == matches:
		case found.found == unknown, who.Unknown.Has(audit.PropertyMachineType), !p.Need(audit.Source{Kind: audit.Reservations, Project: who.Project}, zone):
			p.Skip(who.Resource, "")
		default:
			_, most := limits(p, who, zone)
			reportMissing(p, who, zone, reword(who, audit.Finding{
				Resource: who.Resource, Field: typeField, Actual: automaticOnly, Key: zone,
				Message: fmt.Sprintf("The pool uses %s, but project %s has no automatic reservation in %s that fits its %s nodes. "+
					"Unless another project shares one, new nodes in that zone will fail to start.", automaticOnly, who.Project, zone, who.MachineType),
				Fix: createReservation(who, who.Project, zone, who.Name, most.n),
			}))
		}
	}
}

// A namesake is a reservation's bare name, within either one project or, for those that are shared, one zone.
type namesake struct{ name, project, zone string }

var namesakes = audit.Derive(func(p *audit.Pass) map[namesake][]*audit.Reservation {
	index := map[namesake][]*audit.Reservation{}
	for _, r := range slices.SortedFunc(slices.Values(p.Inventory.Reservations), func(a, b *audit.Reservation) int { return strings.Compare(a.Resource, b.Resource) }) {
		own, shared := namesake{name: r.Name, project: r.Project}, namesake{name: r.Name, zone: r.Zone}
		index[own] = append(index[own], r)
		if r.Sharing.Shared() {
			index[shared] = append(index[shared], r)
		}
	}
	return index
})

func (c *claim) missing(p *audit.Pass) audit.Finding {
	if c.consumer.class != nil {
		return c.missingFromClass(p)
	}
	message := fmt.Sprintf("The pool names reservation %s, but project %s has none of that name in %s.", c.ref.name, c.owner, c.zone)
	_, most := limits(p, c.consumer, c.zone)
	fix := createReservation(c.consumer, c.owner, c.zone, c.ref.name, most.n)

	var zones []string
	foreign := namesakes(p)[namesake{name: c.ref.name, zone: c.zone}]
	for _, r := range namesakes(p)[namesake{name: c.ref.name, project: c.owner}] {
		zones = append(zones, r.Zone)
	}
	switch {
	case fleetOf(p).reservations[reservationName(c.consumer.Project, c.zone, c.ref.name)] != nil:
		ref := c.ref
		ref.project = ""
		message += fmt.Sprintf(" The pool's own project, %s, has one.", c.consumer.Project)
		fix = recreateNaming(ref.String())
	case len(zones) > 0:
		message += fmt.Sprintf(" There is one in %s.", strings.Join(zones, ", "))
		if usable := slices.DeleteFunc(slices.Clone(c.consumer.Zones), func(z string) bool { return !slices.Contains(zones, z) }); len(usable) > 0 {
			fix = updatePool(c.consumer.pool, "--node-locations", strings.Join(usable, ","))
		}
	case len(foreign) > 0:
		ref := c.ref
		ref.project = foreign[0].Project
		message += fmt.Sprintf(" Project %s shares one, which must be named with its project.", foreign[0].Project)
		fix = recreateNaming(ref.String())
	case c.ref.project == "":
		message += " If another project shares it, the name must be projects/OWNER/reservations/" + c.ref.name + "."
	}
	return c.finding(values{valuesField, "", c.consumer.Affinity.Values[0]}, message+" "+willFail, fix)
}
