package trigger

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestRoute(t *testing.T) {
	var deployments []*audit.TrainingDeployment
	for _, project := range []string{"vision", "speech"} {
		deployments = append(deployments, &audit.TrainingDeployment{
			InfraProject: project, Region: "us-east1", Team: project, Env: "dev", WorkerPoolID: "projects/builds/locations/us-east1/workerPools/p",
			AccessLevelName: "accessPolicies/7/accessLevels/" + project, Live: &audit.TrainingSite{FleetProject: "fleet", TriggerProject: project, Bucket: project},
		})
	}
	// A star marks work that names the caller.
	for _, c := range []struct{ service, method, resource, labels, want string }{
		{"cloudbuild", "DeleteWorkerPool", "projects/builds/locations/us-east1/workerPools/p", "", "vision* speech*"},
		{"cloudbuild", "CreateWorkerPool", "projects/builds/locations/us-east1", "", "vision speech"},
		{"cloudbuild", "DeleteWorkerPool", "projects/builds/locations/us-east1/workerPools/p2", "", ""},
		{"gkehub", "DeleteScope", "projects/42/locations/global/scopes/speech-dev", `"project_id":"fleet"`, "speech*"},
		{"gkehub", "DeleteScope", "projects/42/locations/global/scopes/speech-dev", "", "speech"},
		{"iam", "DeleteServiceAccount", "projects/-/serviceAccounts/1084", `"email_id":"ai-builder@vision.iam.gserviceaccount.com"`, "vision*"},
		{"accesscontextmanager", "ReplaceAccessLevels", "accessPolicies/7", "", "vision* speech*"},
		{"cloudresourcemanager", "SetIamPolicy", "folders/7", "", ""},
	} {
		work, err := Parse(Message{Data: fmt.Appendf(nil,
			`{"resource":{"labels":{%s}},"protoPayload":{"serviceName":"%s.googleapis.com","methodName":%q,"resourceName":%q}}`, c.labels, c.service, c.method, c.resource)})
		var got []string
		for _, routed := range Route(deployments, work) {
			got = append(got, routed.Project+strings.Repeat("*", len(routed.Changes)))
		}
		if err != nil || strings.Join(got, " ") != c.want {
			t.Errorf("%s of %s goes to %q (%v), want %q", c.method, c.resource, got, err, c.want)
		}
	}
}
