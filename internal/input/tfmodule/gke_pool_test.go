package tfmodule

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/audit/rules"
	"github.com/pooldrift/pooldrift/internal/input"
)

// expectPoolFindings judges the pools beside one specific reservation, res, of four n1-standard-8 in ml-prod/us-central1-a.
// It compares the findings above info, each as "rule file:line", joined by commas.
func expectPoolFindings(t *testing.T, c *input.Contents, want string) {
	t.Helper()
	for _, finish := range c.Finish {
		if err := finish(c); err != nil {
			t.Fatal(err)
		}
	}
	c.Reservations = append(c.Reservations, &audit.Reservation{
		Resource: "//compute.googleapis.com/projects/ml-prod/zones/us-central1-a/reservations/res",
		Project:  "ml-prod", Zone: "us-central1-a", Name: "res", Status: "READY", Specific: true, Count: 4, InUse: 2,
		Machine: audit.Machine{MachineType: "n1-standard-8", MaintenanceInterval: "PERIODIC"},
	})
	c.MarkRead(audit.Source{Kind: audit.Reservations, Project: "ml-prod"})
	c.Now = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	var got []string
	for _, f := range audit.Evaluate(&c.Inventory, rules.All()).Findings {
		if at := c.PlaceOf(f); f.Severity != audit.Info {
			got = append(got, fmt.Sprintf("%s %s:%d", f.Rule, filepath.Base(at.File), at.Line))
		}
	}
	if diff := cmp.Diff(want, strings.Join(got, ", ")); diff != "" {
		t.Errorf("findings (-want +got):\n%s", diff)
	}
}

// rewritten replaces pairs of old and new text.
func rewritten(t *testing.T, s string, edits ...string) string {
	t.Helper()
	for i := 0; i < len(edits); i += 2 {
		if !strings.Contains(s, edits[i]) {
			t.Fatalf("the input lacks %q", edits[i])
		}
		s = strings.Replace(s, edits[i], edits[i+1], 1)
	}
	return s
}

func TestPoolInputsOfTheWrongType(t *testing.T) {
	for _, tc := range []struct {
		module     *Module
		text, want string
	}{
		{gkeModule, `node_pools = "gpu"`, "test.tfvars:1: node_pools: wrong type"},
		{gkeModule, `node_pools = ["gpu"]`, "test.tfvars:1: node_pools[0]: wrong type"},
		{gkeModule, "node_pools = [{\nmax_count = \"many\"\n}]", "test.tfvars:2: node_pools[0].max_count: wrong type"},
		{gkeModule, `node_pools = [{ spot = "yes" }]`, "node_pools[0].spot: wrong type"},
		{gkeModule, `node_pools = [{ node_locations = ["a"] }]`, "node_pools[0].node_locations: wrong type"},
		{toolkitModule, `static_node_count = 1.5`, "static_node_count: wrong type"},
		{toolkitModule, `zones = "us-central1-a"`, "zones: wrong type"},
		{toolkitModule, `num_slices = 1001`, "num_slices: more than the limit of 1000"},
	} {
		if _, err := tryAs(tc.module, tc.text); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%s: error %v, want %q", tc.text, err, tc.want)
		}
	}
}

func TestPoolModuleSources(t *testing.T) {
	for source, want := range map[string]*Module{
		"terraform-google-modules/kubernetes-engine/google":                                                   gkeModule,
		"terraform-google-modules/kubernetes-engine/google//modules/beta-private-cluster":                     gkeModule,
		"git::https://github.com/terraform-google-modules/terraform-google-kubernetes-engine.git?ref=v36.0.0": gkeModule,
		"terraform-google-modules/kubernetes-engine/google//modules/workload-identity":                        nil,
		"terraform-google-modules/kubernetes-engine/google//modules/beta-autopilot-private-cluster":           nil,
		"github.com/GoogleCloudPlatform/cluster-toolkit//modules/compute/gke-node-pool?ref=v1.60.0":           toolkitModule,
		"./modules/embedded/modules/compute/gke-node-pool":                                                    toolkitModule,
		"terraform-google-modules/kubernetes-engine/google//modules/gke-node-pool":                            nil,
	} {
		if got := bySource(source); got != want {
			t.Errorf("%s is taken for another module", source)
		}
	}
}
