package function_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pooldrift/pooldrift/internal/config"
	"github.com/pooldrift/pooldrift/internal/config/settings"
	"github.com/pooldrift/pooldrift/internal/function"
	"github.com/pooldrift/pooldrift/internal/function/logs"
	"github.com/pooldrift/pooldrift/internal/testing/fakecloud"
)

const trainingConfig = `
training:
  - infra_project: vision-prod
    cluster_project: vision-gke
    cluster_project_number: 520000000002
    region: europe-west4
    env: production
    team: vision
    cluster_service_accounts: {nodes: nodes@vision-gke.iam.gserviceaccount.com}
    workerpool_id: projects/shared-builds/locations/europe-west1/workerPools/private
    access_level_name: accessPolicies/77/accessLevels/builders
`

// trainingRig audits one healthy deployment, of whose projects only the infra project is in scope.
func trainingRig(t *testing.T) (*rig, *fakecloud.Training) {
	t.Helper()
	file := filepath.Join(t.TempDir(), "drift.yaml")
	c, err := config.Parse(file, []byte(trainingConfig))
	if err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(trainingConfig), 0o600); err != nil {
		t.Fatal(err)
	}
	r := parallelRig(t, func(s *settings.Settings) { s.ConfigFile = file })
	parts := fakecloud.TrainingFor(c.Training[0], projectNumber)
	r.Put(fakecloud.Project("vision-gke", "520000000002", "organizations/1"))
	r.PutTraining(parts)
	return r, parts
}

func trainingEvent(service, method, resource string) []byte {
	return fakecloud.LogEntry{Service: service + ".googleapis.com", Method: method, ResourceName: resource, Actor: "ops@example.com"}.Push()
}

func TestTrainingDriftIsBlamedAndResolves(t *testing.T) {
	type parts = *fakecloud.Training
	const builder = "ai-builder@vision-prod.iam.gserviceaccount.com"
	for _, c := range []struct {
		finding, service, method, resource string
		edit                               func(parts)
	}{
		{"worker-pool private", "cloudbuild", "google.devtools.cloudbuild.v1.CloudBuild.DeleteWorkerPool",
			"projects/shared-builds/locations/europe-west1/workerPools/private", func(p parts) { p.Pool = nil }},
		{"worker-pool-grant shared-builds", "cloudresourcemanager", "SetIamPolicy",
			"projects/shared-builds", func(p parts) { p.PoolProject.Bindings[0].Members = p.PoolProject.Bindings[0].Members[1:] }},
		{"fleet-scope vision-production", "gkehub", "google.cloud.gkehub.v1.GkeHub.DeleteScope",
			"projects/vision-gke/locations/global/scopes/vision-production", func(p parts) { p.Scope = nil }},
		{"access-level ", "accesscontextmanager", "google.identity.accesscontextmanager.v1.AccessContextManager.UpdateAccessLevel",
			"accessPolicies/77/accessLevels/builders", func(p parts) { p.Level.Basic.CombiningFunction = "" }},
		{"image-access private-images", "artifactregistry", "google.devtools.artifactregistry.v1.ArtifactRegistry.SetIamPolicy",
			"projects/vision-prod/locations/europe-west4/repositories/private-images", func(p parts) { p.RepositoryPolicy.Bindings = nil }},
		{"resources private-images", "artifactregistry", "google.devtools.artifactregistry.v1.ArtifactRegistry.DeleteRepository",
			"projects/vision-prod/locations/europe-west4/repositories/private-images", func(p parts) { p.Repository, p.RepositoryPolicy = nil, nil }},
		{"resources cb-ai-builder-logs-vision-prod", "storage", "storage.buckets.delete",
			"projects/_/buckets/cb-ai-builder-logs-vision-prod", func(p parts) { p.Bucket = nil }},
		{"resources " + builder, "iam", "google.iam.admin.v1.DisableServiceAccount",
			"projects/-/serviceAccounts/" + builder, func(p parts) { p.Builder.Disabled = true }},
	} {
		t.Run(c.method, func(t *testing.T) {
			r, broken := trainingRig(t)
			r.sweep()
			r.wantHistory()
			c.edit(broken)
			r.PutTraining(broken)
			r.deliver(trainingEvent(c.service, c.method, c.resource))

			parsed, _ := config.Parse("", []byte(trainingConfig))
			r.PutTraining(fakecloud.TrainingFor(parsed.Training[0], projectNumber))
			r.sweep()
			r.wantHistory("opened training."+c.finding+" by ops@example.com", "resolved training."+c.finding)
			if all := r.transitions(); len(all) > 0 && all[0].Project != project {
				t.Errorf("project = %q, want the infra project", all[0].Project)
			}
		})
	}
}

func TestAFailedTrainingReadIsNoVerdict(t *testing.T) {
	for advice, c := range map[string]struct {
		call  string
		fault fakecloud.Fault
	}{
		"cloudbuild.workerpools.get on project shared-builds":            {"cloudbuild.", fakecloud.Denied()},
		"resourcemanager.projects.getIamPolicy on project shared-builds": {"shared-builds:getIamPolicy", fakecloud.NotFound("policy")},
		"resourcemanager.projects.get on project vision-gke":             {"v3/projects/vision-gke", fakecloud.Denied()},
		"gkehub.scopes.get": {"gkehub.", fakecloud.Denied()},
		"enable gkehub.googleapis.com --project 520000000002":       {"gkehub.", fakecloud.Disabled("520000000002")},
		"accesscontextmanager.accessLevels.get on access policy 77": {"accessLevels", fakecloud.Denied()},
		"storage.buckets.get":                        {"storage.", fakecloud.Denied()},
		"artifactregistry.repositories.get on":       {"private-images?", fakecloud.Denied()},
		"artifactregistry.repositories.getIamPolicy": {"private-images:", fakecloud.Denied()},
		"iam.serviceAccounts.get":                    {"iam.googleapis", fakecloud.Denied()},
	} {
		t.Run(advice, func(t *testing.T) {
			r, _ := trainingRig(t)
			r.Fail(c.call, c.fault)
			r.sweep()
			r.wantHistory(lostSight)
			r.wantIn("the advice", r.advice(), advice)
			r.Heal()
			r.restart()
			r.sweep()
			r.wantHistory(lostSight, regainsSight)
		})
	}
}

func TestAThrottledTrainingReadIsRetriedAndResolvesNothing(t *testing.T) {
	r, parts := trainingRig(t)
	pool, event := parts.Pool, trainingEvent("cloudbuild", "CreateWorkerPool", parts.PoolName)
	parts.Pool = nil
	r.PutTraining(parts)
	r.sweep()
	parts.Pool = pool
	r.PutTraining(parts)
	r.Fail("cloudbuild.", fakecloud.RateLimited())
	r.bounce(event)
	r.wantHistory("opened training.worker-pool private")
	r.Heal()
	r.deliver(event)
	r.wantHistory("opened training.worker-pool private", "resolved training.worker-pool private by ops@example.com")
}

func TestATrainingEventThatConcernsNobodyMakesNoCall(t *testing.T) {
	configured, _ := trainingRig(t)
	bare := (&rig{T: t}).start([]func(*settings.Settings){scoped("organizations/1")})
	for _, r := range []*rig{configured, bare} {
		r.deliver(trainingEvent("cloudresourcemanager", "SetIamPolicy", "projects/"+project))
		r.deliver(trainingEvent("storage", "storage.buckets.delete", "projects/_/buckets/cb-ai-builder-logs"))
		r.deliver(trainingEvent("cloudbuild", "DeleteWorkerPool", "projects/other-builds/locations/europe-west1/workerPools/private"))
		r.deliver(trainingEvent("accesscontextmanager", "DeleteAccessLevel", "accessPolicies/77/accessLevels/build"))
		r.wantCalls("", 0)
	}
}

func TestAnInfraProjectOutsideTheScopeIsRefused(t *testing.T) {
	r, _ := trainingRig(t)
	r.settings.Scope = "vision-gke"
	if _, err := function.NewAuditor(t.Context(), r.settings, io.Discard, logs.New(io.Discard)); err == nil || !strings.Contains(err.Error(), "vision-prod is not in scope") {
		t.Errorf("error = %v, want one that names the project", err)
	}
}
