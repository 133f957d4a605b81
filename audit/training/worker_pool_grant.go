package training

import (
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
)

// poolUsers are the predefined roles with cloudbuild.workerpools.use.
var poolUsers = []string{"cloudbuild.workerPoolUser", "cloudbuild.builds.builder", "cloudbuild.editor", "cloudbuild.admin", "editor", "owner"}

var workerPoolGrant = &audit.Rule{
	ID:       "training.worker-pool-grant",
	Severity: audit.Warning,
	Doc:      "Each build identity may use a worker pool that is in another project.",
	Reason: "A build from another project is refused unless its identity has cloudbuild.workerpools.use in the pool's project. " +
		"The identities are the config's build_identities, or else the Cloud Build service agent and service account of the trigger project. " +
		"It is a warning, because a grant on a folder or to a group is not seen, and which identity a build uses depends on how it is started.",
	Example: "An authoritative IAM binding in the pool's project drops the Cloud Build service agent.",
	Fix:     "Grant roles/cloudbuild.workerPoolUser on the pool's project, or set build_identities to the accounts that start the builds.",
	Source:  googleDocs + "build/docs/private-pools/run-builds-in-private-pool",
	Check: eachLive(func(d deployment) {
		project, elsewhere := d.Source(audit.ProjectGrants)
		if elsewhere && !checkPoolGrants(d, project) {
			d.pass.Skip(project.Name, "")
		}
	}),
}

// checkPoolGrants reports false if it could not judge.
func checkPoolGrants(d deployment, project audit.Source) bool {
	s, _ := d.Source(audit.WorkerPools)
	if pool, _ := d.read(s); pool == nil {
		return false
	}
	identities := d.Live.BuildIdentities
	if identities == nil || audit.IsProjectNumber(project.Project) {
		number := d.number(d.Live.TriggerProject)
		if number == "" || number == project.Project {
			return number != ""
		}
		if identities == nil {
			identities = []string{"service-" + number + "@gcp-sa-cloudbuild.iam.gserviceaccount.com", number + "@cloudbuild.gserviceaccount.com"}
		}
	}
	policy, _ := d.read(project)
	if policy == nil {
		return false
	}
	for _, email := range identities {
		if !holds(policy, email, poolUsers) {
			const role = "roles/cloudbuild.workerPoolUser"
			d.report(audit.Finding{
				Resource: project.Name, Field: "bindings", Key: email, Expected: role + " for " + email, Actual: "none",
				Message: fmt.Sprintf("Project %s does not grant %s the use of worker pool %s. Builds from %s are refused, unless it has that through a folder or a group.",
					project.Project, email, audit.ParseName(s.Name).Last(), d.Live.TriggerProject),
				Remedies: grant(email, role, "projects", "add-iam-policy-binding", project.Project),
			})
		}
	}
	return true
}
