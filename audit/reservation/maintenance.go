package reservation

import "github.com/pooldrift/pooldrift/audit"

var maintenance = &audit.Rule{
	ID:       "reservation.maintenance",
	Severity: audit.Error,
	Doc:      "A pool and its reservation have the same host maintenance interval.",
	Reason:   "Only the beta APIs report the interval, so this is judged in beta exports and in Terraform, where both sides state it.",
	Example:  "The pool asks for PERIODIC maintenance, and its reservation has RECURRENT.",
	Fix:      "Recreate the pool with the reservation's interval.",
	Source:   "https://github.com/AI-Hypercomputer/xpk/pull/484",
	Check:    interval.check,
}

// An interval that one side leaves out is not known to differ, so there is nothing that both sides must know.
var interval = property{0, func(_ *audit.Pass, who *consumer, r *audit.Reservation) (difference, verdict) {
	have, want := who.MaintenanceInterval, r.MaintenanceInterval
	if have == "" || want == "" || have == want {
		return same()
	}
	v := values{"config.hostMaintenancePolicy.maintenanceInterval", want, have}
	return difference{v, "has the maintenance interval", "has", func(*audit.Pool) string {
		if want != "PERIODIC" && want != "AS_NEEDED" {
			// A pool cannot ask for any other interval.
			return "Recreate the pool without --host-maintenance-interval; this cannot be changed in place."
		}
		return recreatePool("--host-maintenance-interval", want) + " The flag needs gcloud beta."
	}}, differs
}}
