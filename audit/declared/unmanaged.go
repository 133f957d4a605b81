package declared

import (
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
)

var unmanaged = &audit.Rule{
	ID:       "declared.unmanaged",
	Severity: audit.Info,
	Doc:      "Pools of a cluster that Terraform manages, and reservations beside them, are in its state.",
	Reason: "What was made by hand is not reviewed, and is lost when the rest is rebuilt. " +
		"A reservation is reported only in a project of which some baseline holds something. Auto-provisioned and Autopilot pools never are. " + held,
	Example: "Someone added a node pool in the console.",
	Fix:     "Import it, or add the state that holds it to the baselines.",
	Source:  "https://developer.hashicorp.com/terraform/language/import",
	Check: comparing(func(p *audit.Pass, s sides) {
		managed := map[string]bool{}
		for name, r := range s.declared {
			managed[name], managed[r.parent], managed[r.project] = true, true, true
		}
		for cluster := range p.Inventory.Declared.ClusterZones {
			managed[cluster], managed[audit.ParseName(cluster).Project] = true, true
		}
		for name, r := range s.live {
			if _, declared := s.declared[name]; declared || r.automatic || r.leaving {
				continue
			}
			if r.parent != "" && managed[r.parent] || r.list.Kind == audit.Reservations && managed[r.project] {
				p.Report(audit.Finding{
					Resource: name, Project: r.project, Expected: "in a baseline", Actual: "in none",
					Message: fmt.Sprintf("No Terraform state holds the %s %s. Changes to it are not reviewed or undone.", r.noun, audit.ShortName(name)),
					Fix:     "If another state holds it, add that to the baselines. Otherwise add it to the configuration with an import block.",
				})
			}
		}
	}),
}
