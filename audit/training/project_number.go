package training

import (
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var projectNumber = &audit.Rule{
	ID:       "training.project-number",
	Severity: audit.Error,
	Doc:      "cluster_project_number is the number of cluster_project.",
	Reason:   "The module names the team's workloads by both. If they disagree, its grants reach no workload, and training jobs cannot read their data.",
	Example:  "A production deployment that was copied from staging still has the staging project's number.",
	Fix:      "Set cluster_project_number to the project's number, and apply.",
	Source:   googleDocs + "kubernetes-engine/docs/concepts/workload-identity",
	Check: eachLive(func(d deployment) {
		switch number := d.number(d.ClusterProject); number {
		case "":
			d.pass.Skip(d.Resource, "")
		case d.ClusterProjectNumber:
		default:
			d.report(audit.Finding{
				Resource: d.Resource, Field: "cluster_project_number", Expected: number, Actual: d.ClusterProjectNumber,
				Message: fmt.Sprintf("cluster_project_number is %s, but project %s has number %s. The grants for namespace %s reach none of its workloads.",
					d.ClusterProjectNumber, d.ClusterProject, number, d.ScopeID()),
				Remedies: advice.Say(fmt.Sprintf("Set cluster_project_number to %q in the module's inputs and in the config file, and apply.", number)),
			})
		}
	}),
}
