package tfplan

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
	"github.com/pooldrift/pooldrift/internal/resource"
)

const oceanBlock = `"mode": "managed", "type": "spotinst_ocean_aks_np_virtual_node_group", "name": "web"`

func TestOceanState(t *testing.T) {
	c := literal(t, `{"version": 4, "terraform_version": "1.9.0", "resources": [{`+oceanBlock+`, "instances": [{"attributes": {
		"id": "vng-1", "name": "web", "ocean_id": "o-1", "min_count": 0, "max_count": -1, "spot_percentage": -1, "fallback_to_ondemand": false, "os_sku": "",
		"labels": {"team_name": "shop"}, "taints": [{"key": "a", "value": "b", "effect": "NoSchedule"}], "linux_os_config": [{"sysctls": [{"vm_max_map_count": 0}]}],
		"headrooms": [{"cpu_per_unit": -1, "num_of_units": -1}, {"cpu_per_unit": 500, "gpu_per_unit": -1, "num_of_units": 2}],
		"filters": [{"min_vcpu": -1, "max_gpu": 0.5, "min_gpu": -1, "series": [], "architectures": ["arm64"]}],
		"scheduling": [{"shutdown_hours": [{"is_enabled": true, "time_windows": ["Sat:00:00-Sun:00:00"]}]}],
		"update_policy": [{"roll_config": [{"batch_size_percentage": 25, "batch_min_healthy_percentage": 0, "vng_ids": ["vng-1"]}]}]}}]}]}`)
	equal(t, "groups", c.OceanGroups, []*audit.OceanGroup{{
		Resource: audit.OceanGroupName("o-1", "web"), Project: audit.Unnamed, ID: "vng-1", MinCount: new(int64(0)), FallbackToOnDemand: new(false),
		Labels: map[string]string{"team_name": "shop"}, Taints: []audit.OceanTaint{{Key: "a", Value: "b", Effect: "NoSchedule"}},
		Headrooms: []audit.OceanHeadroom{{Units: 2, CPU: 500}}, Filters: audit.OceanFilters{MaxGPU: new(0.5), Architectures: []string{"arm64"}},
		Shutdown: &audit.OceanShutdown{Enabled: true, Windows: []string{"Sat:00:00-Sun:00:00"}},
		Roll:     &audit.OceanRoll{BatchSizePercentage: new(int64(25)), GroupIDs: []string{"vng-1"}},
	}})
}

func TestOceanPlan(t *testing.T) {
	c := literal(t, `{"format_version": "1.2", "resource_changes": [{`+oceanBlock+`, "address": "spotinst_ocean_aks_np_virtual_node_group.web", "change": {"actions": ["create"],
		"after": {"name": "web", "os_disk_size_gb": 0, "tags": {"key": "hush"}}, "after_unknown": {"id": true, "ocean_id": true, "max_count": true}, "after_sensitive": {"tags": {"key": true}}}}]}`)
	equal(t, "groups", c.OceanGroups, []*audit.OceanGroup{{
		Resource: audit.OceanGroupName("", "web"), Project: audit.Unnamed, Nodes: audit.OceanNodes{DiskSizeGB: new(int64(0))}, Unknown: []string{"tags", "nodeCountLimits.maxCount"},
	}})
	if notes := fmt.Sprint(c.Notes); !strings.Contains(notes, "max_count (not known until apply); tags (sensitive)") {
		t.Errorf("notes = %s", notes)
	}
}

func TestEveryOceanPathIsOneOfTheAPI(t *testing.T) {
	for _, f := range advice.OceanAttributes {
		at := reflect.TypeFor[resource.OceanGroup]()
		for name := range strings.SplitSeq(f.Field, ".") {
			if at.Kind() == reflect.Pointer {
				at = at.Elem()
			}
			fields := map[string]reflect.Type{}
			for _, field := range reflect.VisibleFields(at) {
				fields[field.Tag.Get("json")] = field.Type
			}
			if at = fields[name]; at == nil {
				t.Fatalf("%s: there is no %s", f.Field, name)
			}
		}
	}
}
