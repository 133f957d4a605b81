package reservation

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/pooldrift/pooldrift/audit"
)

// futuresOf indexes future reservations by project and zone, soonest first.
var futuresOf = audit.Derive(func(p *audit.Pass) map[place][]*audit.FutureReservation {
	index := map[place][]*audit.FutureReservation{}
	for _, f := range slices.SortedFunc(slices.Values(p.Inventory.FutureReservations), func(a, b *audit.FutureReservation) int {
		return cmp.Or(a.Start.Compare(b.Start), cmp.Compare(a.Resource, b.Resource))
	}) {
		at, anywhere := place{project: f.Project, zone: f.Zone}, place{project: f.Project}
		index[at], index[anywhere] = append(index[at], f), append(index[anywhere], f)
	}
	return index
})

// A delivery says whether a consumer has a reservation, or will get one. future is set if it will get one.
type delivery struct {
	future  *audit.FutureReservation
	verdict verdict
}

// firstComing returns the soonest future reservation of a project and zone that is under way and that serves, as judged by a function.
func firstComing(p *audit.Pass, project, zone string, serves func(*audit.FutureReservation) verdict) delivery {
	if p.Inventory.Failed(audit.Source{Kind: audit.FutureReservations, Project: project}, zone) {
		return delivery{verdict: unknown}
	}
	found := delivery{verdict: differs}
	for _, f := range futuresOf(p)[place{project: project, zone: zone}] {
		v := max(coming(f, p.Inventory.Now), serves(f))
		if v == matches {
			return delivery{f, matches}
		}
		found.verdict = min(found.verdict, v)
	}
	return found
}

// deliveryOf returns the future reservation that will deliver a name. The verdict is differs if none will.
func deliveryOf(p *audit.Pass, owner, zone, name string) (*audit.FutureReservation, verdict) {
	d := firstComing(p, owner, zone, func(f *audit.FutureReservation) verdict {
		if delivers(f, name) {
			return matches
		}
		return differs
	})
	return d.future, d.verdict
}

// automaticFuture looks for a future reservation that a consumer which names none could use.
func automaticFuture(p *audit.Pass, who *consumer, zone string) delivery {
	return firstComing(p, who.Project, zone, func(f *audit.FutureReservation) verdict {
		switch {
		case f.Shape == nil:
			return unknown
		case f.Shape.Specific || f.Shape.TPU != nil || len(who.Zones) > 0 && !slices.Contains(who.Zones, f.Zone):
			return differs
		}
		switch found, known := differences(p, who, f.Shape); {
		case len(found) > 0:
			return differs
		case !known && who.pool != nil:
			return unknown
		}
		return matches
	})
}

// automaticDelivery says whether a consumer that names no reservation has one in a zone, or will get one.
func automaticDelivery(p *audit.Pass, who *consumer, zone string) delivery {
	found := unknown
	if who.class != nil {
		found = classUseOf(p).found[who]
	} else if m := automaticUseOf(p).byPoolZone[poolZone{who, zone}]; m != nil {
		found = m.found
	}
	if found != differs {
		return delivery{verdict: found}
	}
	return automaticFuture(p, who, zone)
}

// delivers reports whether a reservation of that name comes, or came, from the future reservation.
func delivers(f *audit.FutureReservation, name string) bool {
	prefix := cmp.Or(f.NamePrefix, f.Name)
	return name == f.ReservationName || slices.Contains(f.Delivered, name) ||
		f.ReservationName == "" && (name == prefix || strings.HasPrefix(name, prefix+"-"))
}

// coming says whether a future reservation is under way. That is unknown for a status that Compute Engine has added since.
func coming(f *audit.FutureReservation, now time.Time) verdict {
	switch f.Status {
	case "PENDING_APPROVAL", "PENDING_AMENDMENT_APPROVAL", "APPROVED", "COMMITTED", "PROCURING", "PROVISIONING":
		if !over(f, now) {
			return matches
		}
	case "", "PROCUREMENT_STATUS_UNSPECIFIED", "DRAFTING", "DECLINED", "CANCELLED", "FAILED", "FAILED_PARTIALLY_FULFILLED", "FULFILLED":
	default:
		return unknown
	}
	return differs
}

func over(f *audit.FutureReservation, now time.Time) bool {
	return !f.End.IsZero() && f.End.Before(now)
}
