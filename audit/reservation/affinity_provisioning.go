package reservation

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var affinityProvisioning = &audit.Rule{
	ID:       "affinity.provisioning",
	Severity: audit.Error,
	Doc:      "A pool's reservation affinity suits the way its nodes are provisioned.",
	Reason: "Spot, preemptible, flex-start and sole-tenant VMs never consume a reservation, so a pool of them can neither name one nor use " + automaticOnly + ". " +
		"Queued provisioning goes further: GKE demands NO_RESERVATION, and refuses even the default affinity. " +
		"Flex-start with an explicit ANY_RESERVATION is a warning: Google's Cluster Toolkit refuses it.",
	Example: "A Spot pool names a reservation.",
	Fix:     "Recreate the pool with NO_RESERVATION, or with ordinary VMs.",
	Source:  "https://docs.cloud.google.com/compute/docs/instances/reservations-consume",
	Check: func(p *audit.Pass) {
		for who := range consumers(p) {
			if who.Unknown.Has(audit.PropertyAffinity | audit.PropertyProvisioning) {
				p.Skip(who.Resource, "")
			} else if severity := provisioningFault(who); severity != "" {
				reportProvisioning(p, who, severity)
			}
		}
	},
}

// provisioningFault returns how bad it is that the consumer's VMs and its affinity disagree, or nothing if they agree.
func provisioningFault(who *consumer) audit.Severity {
	switch model, affinity := who.provisioning, who.Affinity.Type; {
	case model == "" || affinity == noReservation:
	case model == queuedProvisioning, affinity == specific, affinity == automaticOnly:
		return audit.Error
	case model == flexStart && affinity == automatic:
		return audit.Warning
	}
	return ""
}

func reportProvisioning(p *audit.Pass, who *consumer, severity audit.Severity) {
	affinity, outcome := cmp.Or(who.Affinity.Type, automatic), "New nodes will fail to start."
	if severity == audit.Warning {
		outcome = "GKE may refuse new nodes."
	}
	remedies := remediesFor(p, who)
	if affinity != automatic {
		remedies = slices.Concat(remedies, advice.Say("Or, if it is meant to use a reservation, give it ordinary VMs."))
	}
	advice.Report(p, reword(who, audit.Finding{
		Severity: severity, Resource: who.Resource, Field: typeField, Expected: noReservation, Actual: affinity, Remedies: remedies,
		Message: fmt.Sprintf("The pool uses %s, which cannot consume a reservation, but its affinity is %s, not %s. %s", who.provisioning, affinity, noReservation, outcome),
	}))
}
