package reservation

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/pooldrift/pooldrift/audit"
)

var pending = &audit.Rule{
	ID:       "reservation.pending",
	Severity: audit.Info,
	Doc:      "The reservation that a pool names has been delivered.",
	Reason: "This stands in place of reservation.missing when a future reservation of that project and zone will deliver the name. " +
		"One that is a draft, was declined or cancelled, has failed or is over delivers nothing.",
	Example: "A pool names h200, which an approved future reservation creates next month.",
	Fix:     "Wait for the start date, and keep the pool at size 0 until then.",
	Source:  "https://docs.cloud.google.com/compute/docs/instances/future-reservations-overview",
	Check: func(p *audit.Pass) {
		for c, future := range absent(p) {
			if future == nil {
				continue
			}
			start := "a date that is not set"
			if !future.Start.IsZero() {
				start = moment(future.Start)
			}
			f := c.finding(values{valuesField, "", c.consumer.Affinity.Values[0]},
				fmt.Sprintf("The pool names %s, which future reservation %s (%s) is to deliver on %s. Until then, nodes in that zone cannot start.", c, future.Name, future.Status, start),
				"Nothing, if the pool is not needed before "+start+".")
			f.Involves = []string{future.Resource}
			p.Report(f)
		}
	},
}

// absent yields each claim whose reservation does not exist, with the future reservation that will deliver it, or nil.
func absent(p *audit.Pass) iter.Seq2[*claim, *audit.FutureReservation] {
	return func(yield func(*claim, *audit.FutureReservation) bool) {
		for c := range decided(p) {
			if c.reservation != nil {
				continue
			}
			futures := futuresOf(p)[place{project: c.owner, zone: c.zone}]
			i := slices.IndexFunc(futures, func(f *audit.FutureReservation) bool { return delivers(f, c.ref.name) && coming(f, p.Inventory.Now) })
			source := audit.Source{Kind: audit.FutureReservations, Project: c.owner}
			p.Need(source, c.zone)
			switch {
			case p.Inventory.Failed(source, c.zone):
				c.skip(p)
			case i >= 0 && !yield(c, futures[i]), i < 0 && !yield(c, nil):
				return
			}
		}
	}
}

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

// delivers reports whether a reservation of that name comes, or came, from the future reservation.
func delivers(f *audit.FutureReservation, name string) bool {
	prefix := cmp.Or(f.NamePrefix, f.Name)
	return name == f.ReservationName || slices.Contains(f.Delivered, name) ||
		f.ReservationName == "" && (name == prefix || strings.HasPrefix(name, prefix+"-"))
}

func coming(f *audit.FutureReservation, now time.Time) bool {
	underWay := []string{"PENDING_APPROVAL", "PENDING_AMENDMENT_APPROVAL", "APPROVED", "COMMITTED", "PROCURING", "PROVISIONING"}
	return slices.Contains(underWay, f.Status) && !over(f, now)
}

func over(f *audit.FutureReservation, now time.Time) bool {
	return !f.End.IsZero() && f.End.Before(now)
}
