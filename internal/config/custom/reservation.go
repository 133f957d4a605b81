package custom

import (
	"cmp"
	"time"

	"github.com/pooldrift/pooldrift/audit"
)

func reservation() *kind {
	type res = *audit.Reservation
	never := time.Date(9999, time.January, 1, 0, 0, 0, 0, time.UTC)
	return &kind{
		noun: "reservation",
		subjects: func(p *audit.Pass) (all []subject) {
			for _, r := range p.Inventory.Reservations {
				all = append(all, subject{r.Resource, r.Status == "DELETING", r})
			}
			return all
		},
		fields: withMachine(func(r res) (*audit.Machine, audit.Property) { return &r.Machine, r.Unknown }, map[string]field{
			"name":    named(func(r res) string { return r.Name }),
			"project": named(func(r res) string { return r.Project }),
			"zone":    named(func(r res) string { return r.Zone }),
			"status":  given(func(r res) string { return r.Status }),

			"specific": ofReservation(audit.PropertyAffinity, func(r res) bool { return r.Specific }),
			"count":    ofReservation(audit.PropertySize, func(r res) int64 { return r.Count }),
			"in_use":   ofReservation(audit.PropertyUsage, func(r res) int64 { return r.InUse }),
			"assured":  pointed(func(r res) *int64 { return r.Assured }),
			"tpu":      always(func(r res) bool { return r.TPU != nil }),

			"shared":      ofReservation(audit.PropertySharing, func(r res) bool { return r.Sharing.Shared() }),
			"share_type":  ofReservation(audit.PropertySharing, func(r res) string { return cmp.Or(r.Sharing.Type, "LOCAL") }),
			"shared_with": ofReservation(audit.PropertySharing, func(r res) []string { return r.Sharing.Projects }),

			// A reservation without a status is one that a file declares, which need not say what these two read.
			"committed": maybe(func(r res) (bool, bool) { return len(r.Commitments) > 0, r.Status != "" }),
			"delete_at": maybe(func(r res) (time.Time, bool) {
				if r.DeleteAt.IsZero() {
					return never, r.Status != ""
				}
				return r.DeleteAt, true
			}),
		}),
	}
}

func ofReservation[V value](property audit.Property, get func(*audit.Reservation) V) field {
	return maybe(func(r *audit.Reservation) (V, bool) { return get(r), !r.Unknown.Has(property) })
}
