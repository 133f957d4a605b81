package onprem

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestNodeSize(t *testing.T) {
	serving := func(workers, cpus, memoryMB int64) func(fixture) {
		return func(s fixture) {
			s.pool.Replicas, s.cluster.ControlPlane.CPUs, s.cluster.ControlPlane.MemoryMB = &workers, cpus, memoryMB
		}
	}
	runCases(t, nodeSize, []ruleCase{
		{name: "smallest control plane", edit: serving(20, 3, 5120)},
		{name: "too few CPUs", edit: serving(3, 2, 8192), want: []string{"store controlPlaneNode.cpus 2"}, says: "clusters update store --project retail --location europe-west1 --cpus 3"},
		{name: "21 workers", edit: serving(21, 3, 5120), want: []string{"store controlPlaneNode.memory 5120"}, says: "above 20 workers is 6144"},
		{name: "76 workers", edit: serving(76, 3, 6144), want: []string{"store controlPlaneNode.cpus 3", "store controlPlaneNode.memory 6144"}},
		{name: "250 workers", edit: serving(250, 4, 8192)},
		{name: "251 workers", edit: serving(251, 4, 8192), want: []string{"store controlPlaneNode.memory 8192"}, says: "--memory 16384"},
		{name: "room to grow is not counted", edit: func(s fixture) { s.pool.Autoscaling = &audit.Autoscaling{Min: 3, Max: 300} }},
		{name: "odd memory", edit: serving(3, 4, 9001), want: []string{"store controlPlaneNode.memory 9001"}, says: "--memory 9004"},
		{name: "small disk", edit: func(s fixture) { s.pool.BootDiskGB = 39 }, want: []string{"tills config.bootDiskSizeGb 39"}, says: "--boot-disk-size 40"},
		{name: "sizes left to the defaults", edit: func(s fixture) { s.pool.CPUs, s.pool.MemoryMB, s.pool.BootDiskGB = 0, 0, 0 }},
		{name: "pools not read", edit: func(s fixture) { s.Read, s.OnPremPools = nil, nil }, skipped: []string{"store"}},
		{name: "unknown", edit: func(s fixture) { s.pool.BootDiskGB, s.pool.Unknown = 10, audit.OnPremNodeSize }, skipped: []string{"tills"}},
		{name: "admin cluster", edit: func(s fixture) { s.cluster.Admin, s.cluster.ControlPlane.CPUs = true, 2 }},
		{name: "the platform sizes the control plane", edit: func(s fixture) { serving(76, 2, 4096)(s); s.cluster.AutoResize = true }},
	})
}

func TestSmallWorkersWarnUnlessTheirMemoryIsOdd(t *testing.T) {
	for _, tc := range []struct {
		cpus, memoryMB int64
		want           audit.Severity
	}{{2, 8192, audit.Warning}, {4, 4096, audit.Warning}, {4, 4097, audit.Error}} {
		s := newFixture(audit.VMware)
		s.pool.CPUs, s.pool.MemoryMB = tc.cpus, tc.memoryMB
		if got := audit.Evaluate(s.Inventory, Rules()).Findings; len(got) != 1 || got[0].Severity != tc.want {
			t.Errorf("%+v: findings = %+v", tc, got)
		}
	}
}
