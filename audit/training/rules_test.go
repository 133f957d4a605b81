package training

import (
	"slices"
	"strings"
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

const (
	nodes   = "nodes@vision-gke.iam.gserviceaccount.com"
	agent   = "service-11@gcp-sa-cloudbuild.iam.gserviceaccount.com"
	legacy  = "11@cloudbuild.gserviceaccount.com"
	builder = "serviceAccount:ai-builder@vision-infra.iam.gserviceaccount.com"
)

// A fixture is a healthy deployment, for a case to break. A part that it lacks does not exist.
type fixture struct {
	*audit.TrainingDeployment
	inv   *audit.Inventory
	parts map[audit.Kind]*audit.TrainingPart
}

func newFixture() fixture {
	d := &audit.TrainingDeployment{
		Resource: audit.TrainingName("vision-infra", "vision-production"), InfraProject: "vision-infra", ClusterProject: "vision-gke", ClusterProjectNumber: "22",
		Region: "europe-west4", Env: "production", Team: "vision", ClusterServiceAccounts: map[string]string{"nodes": nodes},
		WorkerPoolID: "projects/shared-builds/locations/europe-west2/workerPools/private", AccessLevelName: "accessPolicies/7/accessLevels/builders",
		Live: &audit.TrainingSite{FleetProject: "vision-gke", TriggerProject: "vision-infra", Bucket: "logs"},
	}
	inv := &audit.Inventory{Complete: true, Projects: []audit.Project{{ID: "vision-infra", Number: "11"}, {ID: "vision-gke", Number: "22"}}}
	inv.Training.Deployments = []*audit.TrainingDeployment{d}
	user := []string{"roles/cloudbuild.workerPoolUser"}
	return fixture{d, inv, map[audit.Kind]*audit.TrainingPart{
		audit.WorkerPools: {State: "RUNNING"}, audit.FleetScopes: {}, audit.Repositories: {}, audit.ServiceAccounts: {}, audit.Buckets: {Location: "EUROPE-WEST4"},
		audit.ProjectGrants:    {Grants: map[string][]string{"serviceAccount:" + agent: user, "serviceAccount:" + legacy: user}},
		audit.RepositoryGrants: {Grants: map[string][]string{"serviceAccount:" + nodes: {"roles/artifactregistry.reader"}}},
		audit.AccessLevels:     {Level: &audit.BasicLevel{Conditions: []audit.LevelCondition{{Members: []string{builder}}}}},
	}}
}

func without(kind audit.Kind) func(fixture) { return func(s fixture) { delete(s.parts, kind) } }

func denied(kind audit.Kind) func(fixture) {
	return func(s fixture) {
		source, _ := s.Source(kind)
		delete(s.parts, kind)
		s.inv.MarkRead(source, audit.Gap{Source: source, Transient: true})
	}
}

func granted(kind audit.Kind, email string, roles ...string) func(fixture) {
	return func(s fixture) { s.parts[kind].Grants["serviceAccount:"+email] = roles }
}

// A ruleCase is one change to a healthy fixture, and the rule's answer to it.
type ruleCase struct {
	name string
	edit func(fixture)
	// want holds "FIELD ACTUAL" for each finding, and says a part of the first one's message or fix.
	want    []string
	says    string
	skipped bool
}

func runCases(t *testing.T, rule *audit.Rule, cases []ruleCase) {
	t.Helper()
	for _, tc := range append(cases, ruleCase{name: "healthy", edit: func(fixture) {}}) {
		t.Run(tc.name, func(t *testing.T) {
			s := newFixture()
			tc.edit(s)
			names := []string{s.Resource}
			for kind := range newFixture().parts {
				source, _ := s.Source(kind)
				names = append(names, source.Name)
				if part := s.parts[kind]; part != nil {
					part.Source = source
					s.inv.Training.Parts = append(s.inv.Training.Parts, part)
				}
			}
			result := audit.Evaluate(s.inv, []*audit.Rule{rule})
			var got []string
			for _, f := range result.Findings {
				got = append(got, f.Field+" "+f.Actual)
				if f.Project != s.InfraProject && f.Project != audit.Unnamed {
					t.Errorf("project = %q, want the infra project", f.Project)
				}
			}
			if slices.Sort(got); !slices.Equal(got, tc.want) {
				t.Fatalf("findings = %q, want %q", got, tc.want)
			}
			if tc.says != "" && !strings.Contains(result.Findings[0].Message+result.Findings[0].Fix, tc.says) {
				t.Errorf("%+v does not say %q", result.Findings[0], tc.says)
			}
			if skipped := slices.ContainsFunc(names, func(name string) bool { return !result.Judged(audit.Finding{Rule: rule.ID, Resource: name}) }); skipped != tc.skipped {
				t.Errorf("skipped = %t, want %t", skipped, tc.skipped)
			}
		})
	}
}

func TestFilesNeedNoLiveState(t *testing.T) {
	s := newFixture()
	s.Live = nil
	if result := audit.Evaluate(s.inv, Rules()); len(result.Findings)+len(result.Needs) > 0 {
		t.Errorf("findings = %v, needs = %v, want none", result.Findings, result.Needs)
	}
}
