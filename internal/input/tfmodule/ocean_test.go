package tfmodule

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/audit/ocean"
)

const oceanNames = "ocean_vng_name = \"web\"\nocean_id = \"o-1\"\n"

func TestOceanFindingsPointAtTheirInput(t *testing.T) {
	for tfvars, want := range map[string][]string{
		"": nil,
		"node_min_count = 1\nfallback_to_ondemand = false":                         {"ocean.spot-fallback test.tfvars:4"},
		"node_min_count = 1\nfallback_to_ondemand = false\nspot_percentage = null": nil,
		"node_min_count = 1\nfallback_to_ondemand = unknown":                       nil,
		"node_max_count = \"2\"\nnode_min_count = 3":                               {"ocean.bounds test.tfvars:4"},
		"node_max_count = -1\nnode_min_count = 3":                                  nil,
		"linux_os_config = {\nvm_max_map_count = 9\n}":                             {"ocean.bounds test.tfvars:4"},
		"autoscale_headrooms_gpu_per_unit = -2":                                    {"ocean.bounds test.tfvars:3"},
		"labels = { \"kubernetes.io/arch\" = unknown }":                            {"ocean.labels test.tfvars:3"},
		"taints = [{ key = unknown, value = \"\", effect = \"NoSchedule\" }]":      nil,
		"node_pool_names = [\"a\"]\nvng_ids = [\"b\"]":                             {"ocean.roll test.tfvars:3"},
		"shutdown_hours = {\nis_enabled = true\ntime_windows = []\n}":              {"ocean.shutdown-hours test.tfvars:5"},
		"shutdown_hours = { is_enabled = true, time_windows = unknown }":           nil,
	} {
		c := readAs(t, oceanModule, oceanNames+tfvars)
		var got []string
		for _, f := range audit.Evaluate(&c.Inventory, ocean.Rules()).Findings {
			got = append(got, fmt.Sprint(f.Rule, " ", c.PlaceOf(f)))
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s\n(-want +got):\n%s", tfvars, diff)
		}
	}
}

func TestAFractionOfANodeIsAWrongType(t *testing.T) {
	if _, err := tryAs(oceanModule, oceanNames+"node_min_count = 1.5"); err == nil || !strings.HasPrefix(err.Error(), "test.tfvars:3: node_min_count: wrong type") {
		t.Errorf("error = %v", err)
	}
}

func TestEveryOceanVariableIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/ocean.md")
	if err != nil {
		t.Fatal(err)
	}
	for name := range oceanModule.variables() {
		if !strings.Contains(string(manual), "`"+name+"`") {
			t.Errorf("docs/ocean.md lacks %s", name)
		}
	}
}
