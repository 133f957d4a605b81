package resource

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pooldrift/pooldrift/audit"
)

func TestAnOceanGroupInheritsWhatItLeavesOut(t *testing.T) {
	var cluster OceanCluster
	var group OceanGroup
	if err := Unmarshal([]byte(`{"virtualNodeGroupTemplate": {"availabilityZones": ["1"], "taints": [{"key": "a"}], "nodeCountLimits": {"minCount": 3, "maxCount": 9},
		"nodePoolProperties": {"osType": "Linux", "osSKU": "Ubuntu", "linuxOSConfig": {"sysctls": {"vmMaxMapCount": 70000}}}}}`), &cluster); err != nil {
		t.Fatal(err)
	}
	if err := Unmarshal([]byte(`{"id": "vng-1", "oceanId": "o-1", "name": "win", "availabilityZones": null, "taints": [], "nodeCountLimits": {"minCount": 0},
		"nodePoolProperties": {"osType": "Windows"}, "autoScale": {"headrooms": [{"numOfUnits": 0}]}, "scheduling": {"shutdownHours": {}}}`), &group); err != nil {
		t.Fatal(err)
	}
	want := &audit.OceanGroup{
		Resource: "//api.spotinst.io/oceans/o-1/virtualNodeGroups/win", Project: "shop", ID: "vng-1",
		Zones: []string{"1"}, MinCount: new(int64(0)), MaxCount: new(int64(9)), Nodes: audit.OceanNodes{OSType: "Windows"},
		Inherited: []string{"availabilityZones", "nodeCountLimits.maxCount"},
	}
	if diff := cmp.Diff(want, group.Group("shop", cluster.Template)); diff != "" {
		t.Errorf("group (-want +got):\n%s", diff)
	}
}
