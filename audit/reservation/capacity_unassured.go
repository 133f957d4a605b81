package reservation

import (
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var unassured = &audit.Rule{
	ID:       "capacity.unassured",
	Severity: audit.Info,
	Doc:      "All of a ready reservation is assured.",
	Reason:   "Compute Engine promises only the assured count, which drops below the size while hosts are being repaired.",
	Example:  "A READY reservation of 36 machines has an assuredCount of 33.",
	Fix:      "Usually nothing. If it lasts, ask Google Cloud support.",
	Source:   matchingDocs,
	Check: func(p *audit.Pass) {
		for r := range settled(p) {
			if r.Status == "READY" && r.Assured != nil && *r.Assured < r.Count {
				advice.Report(p, about(r, values{"specificReservation.assuredCount", fmt.Sprint(r.Count), fmt.Sprint(*r.Assured)},
					fmt.Sprintf("The reservation is for %s, but only %d are assured. Nodes beyond that may fail to start.", units(r, r.Count), *r.Assured),
					advice.Say("Usually nothing: repaired hosts come back. If it lasts, ask Google Cloud support.")))
			}
		}
	},
}
