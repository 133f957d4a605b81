package reservation

import (
	"cmp"
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
)

var affinityProvisioning = &audit.Rule{
	ID:       "affinity.provisioning",
	Severity: audit.Error,
	Doc:      "A pool's reservation affinity suits the way its nodes are provisioned.",
	Reason: "Spot, preemptible, flex-start and sole-tenant VMs never consume a reservation, so a pool of them cannot name one. " +
		"Queued provisioning goes further: GKE demands NO_RESERVATION, and refuses even the default affinity.",
	Example: "A Spot pool names a reservation.",
	Fix:     "Recreate the pool with --reservation-affinity none, or with ordinary VMs.",
	Source:  "https://docs.cloud.google.com/compute/docs/instances/reservations-consume",
	Check: func(p *audit.Pass) {
		for who := range consumers(p) {
			model, affinity := who.provisioning, cmp.Or(who.Affinity.Type, automatic)
			switch {
			case who.Unknown.Has(audit.PropertyAffinity | audit.PropertyProvisioning):
				p.Skip(who.Resource, "")
			case model == queuedProvisioning && affinity != noReservation, model != "" && affinity == specific:
				p.Report(reword(who, audit.Finding{
					Resource: who.Resource, Field: typeField, Expected: noReservation, Actual: affinity,
					Message: fmt.Sprintf("The pool uses %s, which cannot consume a reservation and needs %s, but its affinity is %s. New nodes will fail to start.", model, noReservation, affinity),
					Fix:     recreatePool("--reservation-affinity", "none"),
				}))
			}
		}
	},
}
