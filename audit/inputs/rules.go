// Package inputs holds the rules for the inputs of Terraform modules, where they describe no resource.
package inputs

import (
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

// Rules returns the package's rules, in the order of the manual.
func Rules() []*audit.Rule { return []*audit.Rule{unknown} }

var unknown = &audit.Rule{
	ID:       "input.unknown",
	Severity: audit.Warning,
	Doc:      "A module's inputs name only variables and attributes that the module has.",
	Reason: "Terraform only warns of an unknown variable in a .tfvars file, and drops an unknown attribute of an object without a word, " +
		"so a misspelt setting leaves the default in force. The rule covers the GKE on-prem, Ocean and training modules, whose variables are all known.",
	Example: "A node pool sets boot_disk_gb, and keeps the default boot_disk_size_gb of 30.",
	Fix:     "Rename it to the name that the finding suggests. If a newer version of the module has the input, keep it and mute the finding.",
	Source:  "https://developer.hashicorp.com/terraform/language/values/variables",
	Check: func(p *audit.Pass) {
		for _, call := range p.Inventory.ModuleCalls {
			for _, u := range call.Unknown {
				f := audit.Finding{
					Resource: call.Resource,
					Field:    audit.InputField(u.Path),
					Expected: u.Nearest,
					Actual:   u.Path,
					Message:  fmt.Sprintf("The %s module has no input %q, so its value has no effect.", call.Module, u.Path),
					Remedies: advice.SayAt(call.Resource, "Check the name against the variables of your version of the module. Keep it if a newer version has it."),
				}
				if u.Nearest != "" {
					f.Message += fmt.Sprintf(" The nearest name is %s.", u.Nearest)
					f.Remedies = advice.SayAt(call.Resource, fmt.Sprintf("Rename it to %s, unless your version of the module is newer and has this name.", u.Nearest))
				}
				advice.Report(p, f)
			}
		}
	},
}
