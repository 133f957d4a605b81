package tfmodule

import (
	"strings"
	"testing"
)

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
		{Toolkit, `static_node_count = 1.5`, "static_node_count: wrong type"},
		{Toolkit, `zones = "us-central1-a"`, "zones: wrong type"},
		{Toolkit, `num_slices = 1001`, "num_slices: more than the limit of 1000"},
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
		"github.com/GoogleCloudPlatform/cluster-toolkit//modules/compute/gke-node-pool?ref=v1.60.0":           Toolkit,
		"./modules/embedded/modules/compute/gke-node-pool":                                                    Toolkit,
		"terraform-google-modules/kubernetes-engine/google//modules/gke-node-pool":                            nil,
	} {
		if got := BySource(source); got != want {
			t.Errorf("%s is taken for another module", source)
		}
	}
}
