package training

import (
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
)

// imageReaders are the predefined roles with artifactregistry.repositories.downloadArtifacts.
var imageReaders = []string{
	"artifactregistry.reader", "artifactregistry.viewer", "artifactregistry.writer", "artifactregistry.editor", "artifactregistry.repoAdmin", "artifactregistry.admin",
	"artifactregistry.createOnPushWriter", "artifactregistry.createOnPushRepoAdmin", "viewer", "editor", "owner",
}

var imageAccess = &audit.Rule{
	ID:       "training.image-access",
	Severity: audit.Error,
	Doc:      "Each cluster service account keeps its read grant on the image repository.",
	Reason: "Nodes that cannot pull the training image leave their pods in ImagePullBackOff. Any role on the repository that can download counts, and so does a custom role. " +
		"The finding says that the module's grant is gone: one on the project or to a group is not seen.",
	Example: "A clean-up of the repository's IAM policy removes the node service account.",
	Fix:     "Apply the module again, or grant roles/artifactregistry.reader on the repository.",
	Source:  googleDocs + "artifact-registry/docs/access-control",
	Check: eachLive(func(d deployment) {
		if len(d.ClusterServiceAccounts) == 0 {
			return
		}
		resource, repository, _ := d.part(audit.Repositories)
		var policy *audit.TrainingPart
		if repository != nil {
			_, policy, _ = d.part(audit.RepositoryGrants)
		}
		if policy == nil {
			d.pass.Skip(resource, "")
			return
		}
		for _, email := range d.ClusterServiceAccounts {
			if !holds(policy, email, imageReaders) {
				const role = "roles/artifactregistry.reader"
				name := audit.ParseName(resource).Last()
				d.report(audit.Finding{
					Resource: resource, Field: "bindings", Key: email, Expected: role + " for " + email, Actual: "none",
					Message:  fmt.Sprintf("Repository %s lacks the declared read grant for %s. Its nodes cannot pull the training image, unless they have access some other way.", name, email),
					Remedies: grant(email, role, "artifacts", "repositories", "add-iam-policy-binding", name, "--project", d.InfraProject, "--location", d.Region),
				})
			}
		}
	}),
}
