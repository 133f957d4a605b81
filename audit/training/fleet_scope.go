package training

import (
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var fleetScope = &audit.Rule{
	ID:       "training.fleet-scope",
	Severity: audit.Error,
	Doc:      "The fleet has a scope named TEAM-ENV.",
	Reason: "The module grants its roles to the namespace TEAM-ENV, which comes with the fleet scope of that name. " +
		"The scope is looked for in the config's fleet_project, or else in cluster_project.",
	Example: `team = "vision" and env = "production", but the scope is called vision-prod.`,
	Fix:     "Create the scope, or correct team, env or fleet_project.",
	Source:  googleDocs + "kubernetes-engine/fleet-management/docs/setup-teams",
	Check: eachLive(func(d deployment) {
		if resource, scope, ok := d.part(audit.FleetScopes); ok && scope == nil {
			d.report(audit.Finding{
				Resource: resource, Field: "name", Expected: d.ScopeID(), Actual: "missing",
				Message: fmt.Sprintf("The fleet of %s has no scope %s, so the team has no namespace for its grants in %s. If the fleet is in another project, set fleet_project.",
					d.Live.FleetProject, d.ScopeID(), d.InfraProject),
				Remedies: advice.Run("If team, env and fleet_project are right, create the scope.", "container", "fleet", "scopes", "create", d.ScopeID(), "--project", d.Live.FleetProject),
			})
		}
	}),
}
