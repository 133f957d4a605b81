package infra

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/function/trigger"
	"github.com/pooldrift/pooldrift/internal/source/live"
	"github.com/pooldrift/pooldrift/internal/source/training"
)

var update = flag.Bool("update", false, "rewrite audited.json")

// audited is audited.json, from which Terraform makes the log filter, the Eventarc triggers and the custom roles.
type audited struct {
	APIs             []string  `json:"apis"`
	ReadPermissions  []string  `json:"read_permissions"`
	ScopePermissions []string  `json:"scope_permissions"`
	Services         []service `json:"services"`
	// These are used only if the config file names a training deployment.
	TrainingPermissions []string  `json:"training_permissions"`
	TrainingServices    []service `json:"training_services"`
}

type service struct {
	Name string `json:"name"`
	// MethodPattern is for the log filter. It has no backslash or quote, so it needs no escaping there.
	MethodPattern string `json:"method_pattern"`
	// Methods are whole names, for Eventarc.
	Methods []string `json:"methods"`
}

// spellings give what comes before a method's name in a log entry. The first that matches is taken.
var spellings = []struct {
	service, methods string
	prefixes         []string
}{
	{"container.googleapis.com", "^(UpdateClusterInternal|RepairNodePool)$", []string{"google.container.internal.ClusterManagerInternal."}},
	{"container.googleapis.com", "", []string{"google.container.v1.ClusterManager.", "google.container.v1beta1.ClusterManager."}},
	{"compute.googleapis.com", "GroupMaintenance$", []string{"compute."}},
	{"compute.googleapis.com", "", []string{"v1.compute.", "beta.compute."}},
	{"gkeonprem.googleapis.com", "", []string{"google.cloud.gkeonprem.v1.GkeOnPrem."}},
	{"cloudbuild.googleapis.com", "", []string{"google.devtools.cloudbuild.v1.CloudBuild."}},
	{"cloudresourcemanager.googleapis.com", "", []string{"", "google.cloud.resourcemanager.v3.Projects."}},
	{"gkehub.googleapis.com", "", []string{"google.cloud.gkehub.v1.GkeHub.", "google.cloud.gkehub.v1beta.GkeHub."}},
	// These are logged on the organisation, which no Eventarc trigger hears.
	{"accesscontextmanager.googleapis.com", "", nil},
	{"artifactregistry.googleapis.com", "", []string{"google.devtools.artifactregistry.v1.ArtifactRegistry.", "google.devtools.artifactregistry.v1beta2.ArtifactRegistry."}},
	{"storage.googleapis.com", "", []string{"storage."}},
	{"iam.googleapis.com", "", []string{"google.iam.admin.v1."}},
}

func wholeNames(t *testing.T, service, method string) []string {
	t.Helper()
	names := []string{}
	for _, s := range spellings {
		if s.service == service && regexp.MustCompile(s.methods).MatchString(method) {
			for _, prefix := range s.prefixes {
				names = append(names, prefix+method)
			}
			return names
		}
	}
	t.Fatalf("add to spellings how %s logs %s", service, method)
	return nil
}

func fromCode(t *testing.T) audited {
	t.Helper()
	a := audited{
		ReadPermissions:     slices.Compact(live.Permissions()),
		ScopePermissions:    []string{"resourcemanager.folders.get", "resourcemanager.folders.list", "resourcemanager.projects.list"},
		TrainingPermissions: training.Permissions(),
	}
	for _, permission := range a.ReadPermissions {
		api, _, _ := strings.Cut(permission, ".")
		if api == "resourcemanager" {
			api = "cloudresourcemanager"
		}
		a.APIs = append(a.APIs, api+".googleapis.com")
	}
	a.APIs = slices.Compact(a.APIs)
	for _, watched := range trigger.Services {
		s := service{Name: watched.Name, Methods: []string{}, MethodPattern: "(?i)(^|[.])(" + strings.ReplaceAll(strings.Join(watched.Methods, "|"), ".", "[.]") + ")$"}
		for _, method := range watched.Methods {
			s.Methods = append(s.Methods, wholeNames(t, s.Name, method)...)
		}
		if watched.Family == audit.Training {
			a.TrainingServices = append(a.TrainingServices, s)
		} else {
			a.Services = append(a.Services, s)
		}
	}
	return a
}

func TestAuditedIsCurrent(t *testing.T) {
	want, err := json.MarshalIndent(fromCode(t), "", "  ")
	if err != nil {
		t.Fatal(err)
	}
	want = append(want, '\n')
	if *update {
		if err := os.WriteFile("audited.json", want, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile("audited.json")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), string(got)); diff != "" {
		t.Errorf("audited.json is out of date; run make generate (-code +file):\n%s", diff)
	}
}

func TestTheFilterAdmitsWhatAuditHandles(t *testing.T) {
	handled := func(service, method string) bool {
		_, err := trigger.Parse(trigger.Message{Data: fmt.Appendf(nil,
			`{"protoPayload":{"serviceName":%q,"methodName":%q,"resourceName":"projects/ml-prod"}}`, service, method)})
		return err == nil
	}
	a := fromCode(t)
	services := slices.Concat(a.Services, a.TrainingServices)
	for _, s := range services {
		for _, method := range s.Methods {
			if !handled(s.Name, method) {
				t.Errorf("Audit ignores the Eventarc trigger for %s", method)
			}
			for _, other := range services {
				filter := regexp.MustCompile(other.MethodPattern)
				for _, name := range []string{method, strings.ToLower(method), "alpha." + method, method + "s", method[:len(method)-1], strings.ReplaceAll(method, ".", "_")} {
					if admitted := filter.MatchString(name); admitted != handled(other.Name, name) {
						t.Errorf("%s of %s: admitted by the filter: %t, handled: %t", name, other.Name, admitted, !admitted)
					}
				}
			}
		}
	}
}

func TestTheRoleOnlyReads(t *testing.T) {
	a := fromCode(t)
	for _, permission := range slices.Concat(a.ReadPermissions, a.ScopePermissions, a.TrainingPermissions) {
		if !strings.HasSuffix(permission, ".get") && !strings.HasSuffix(permission, ".list") && !strings.HasSuffix(permission, ".getIamPolicy") {
			t.Errorf("%s is not a read", permission)
		}
	}
}
