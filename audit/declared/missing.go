package declared

import (
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
)

var missing = &audit.Rule{
	ID:       "declared.missing",
	Severity: audit.Error,
	Doc:      "What Terraform state holds exists.",
	Reason:   "It was deleted by hand, or deleted itself, and stays gone until someone applies. An on-prem cluster's pools are not reported beside the cluster. " + held,
	Example:  "A reservation in the state reached its auto-delete time.",
	Fix:      "Apply to create it again, or remove it from the configuration.",
	Source:   driftDocs,
	Check: comparing(func(p *audit.Pass, s sides) {
		for name, r := range s.declared {
			if _, exists := s.live[name]; exists {
				continue
			}
			if _, clusterExists := s.live[r.parent]; r.list.Name != "" && !clusterExists {
				// Its pools cannot be listed, so the cluster answers for them.
				if _, clusterDeclared := s.declared[r.parent]; clusterDeclared {
					if !p.Inventory.Knows(s.declared[r.parent].list, r.location) {
						p.Skip(name, "")
					}
					continue
				}
				r.list = onPrem(r.parent, "", "", audit.Health{}).list
			}
			if !p.Need(r.list, r.location) {
				p.Skip(name, "")
				continue
			}
			p.Report(audit.Finding{
				Resource: name, Project: r.project, Expected: "present", Actual: "absent",
				Message: fmt.Sprintf("Terraform state holds the %s %s, but it does not exist. What depends on it fails until it is made again.", r.noun, audit.ShortName(name)),
				Fix:     "If it is meant to be gone, remove it from the configuration. Otherwise run terraform apply, which creates it again, and it is then billed.",
			})
		}
	}),
}

const held = "Nothing opens or resolves while the state's lock file exists."
