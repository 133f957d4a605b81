package training

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestWorkerPoolGrant(t *testing.T) {
	ungrantedIn := func(project string) func(fixture) {
		return func(s fixture) {
			s.WorkerPoolID, s.parts[audit.ProjectGrants].Grants = "projects/"+project+"/locations/us-east1/workerPools/p", nil
		}
	}
	runCases(t, workerPoolGrant, []ruleCase{
		{name: "can only view", edit: granted(audit.ProjectGrants, agent, "roles/cloudbuild.workerPoolViewer"), want: []string{"bindings none"}, says: "--member serviceAccount:" + agent},
		{name: "a wider role", edit: granted(audit.ProjectGrants, legacy, "roles/cloudbuild.builds.builder")},
		{name: "configured identity", edit: func(s fixture) { s.Live.BuildIdentities = []string{nodes} }, want: []string{"bindings none"}, says: nodes},
		{name: "same project", edit: ungrantedIn("vision-infra")},
		{name: "same project by number", edit: ungrantedIn("11")},
		{name: "other project by number", edit: ungrantedIn("33"), want: []string{"bindings none", "bindings none"}},
		{name: "no pool to use", edit: func(s fixture) { ungrantedIn("33")(s); delete(s.parts, audit.WorkerPools) }, skipped: true},
		{name: "unknown", edit: denied(audit.ProjectGrants), skipped: true},
	})
}
