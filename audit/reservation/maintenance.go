package reservation

import "github.com/pooldrift/pooldrift/audit"

var maintenance = &audit.Rule{
	ID:       "reservation.maintenance",
	Severity: audit.Error,
	Doc:      "A pool and its reservation have the same host maintenance interval.",
	Reason:   "Only the beta APIs report the interval, so this is judged in beta exports and in Terraform, where both sides state it.",
	Example:  "The pool asks for PERIODIC maintenance, and its reservation has RECURRENT.",
	Fix:      "Recreate the pool with the reservation's interval.",
	Source:   "https://github.com/AI-Hypercomputer/xpk/blob/main/src/xpk/core/reservation.py",
	Check:    interval.check,
}

// An interval that one side leaves out is not known to differ, so there is nothing that both sides must know.
var interval = property{0, func(_ *audit.Pass, who *consumer, r *audit.Reservation) (difference, verdict) {
	have, want := who.MaintenanceInterval, r.MaintenanceInterval
	if have == "" || want == "" || have == want {
		return same()
	}
	if (who.Unknown | r.Unknown).Has(audit.PropertyMaintenance) {
		return difference{}, unknown
	}
	v := values{intervalField, want, have}
	return difference{v, "has the maintenance interval", "has"}, differs
}, func(d *draft, r *audit.Reservation) {
	// A pool cannot ask for any other interval.
	if d.MaintenanceInterval = r.MaintenanceInterval; r.MaintenanceInterval != "PERIODIC" && r.MaintenanceInterval != "AS_NEEDED" {
		d.MaintenanceInterval = ""
	}
	d.setText(intervalField, d.MaintenanceInterval)
}}

const intervalField = "config.hostMaintenancePolicy.maintenanceInterval"
