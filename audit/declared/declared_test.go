package declared

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

const (
	cluster = "//container.googleapis.com/projects/lab/locations/us-east1/clusters/main"
	shop    = "//gkeonprem.googleapis.com/projects/lab/locations/us-east1/vmwareClusters/shop"
	group   = "//compute.googleapis.com/projects/lab/zones/us-east1-b/instanceGroupManagers/g"
)

// A fixture is one resource of each kind.
type fixture struct {
	*audit.Inventory
	pool    *audit.Pool
	r       *audit.Reservation
	cluster *audit.OnPremCluster
	workers *audit.OnPremPool
	group   *audit.OceanGroup
}

func newFixture() fixture {
	e := fixture{
		pool: &audit.Pool{
			Resource: cluster + "/nodePools/gpu", Project: "lab", Location: "us-east1", Zones: []string{"us-east1-b"}, InstanceGroups: []string{group},
			Machine: audit.Machine{MachineType: "g2-standard-8"}, Autoscaling: &audit.Autoscaling{Max: 4},
			Settings: audit.Settings{Version: "1.33.1", AutoUpgrade: new(true), Labels: map[string]string{"team": "asr"}},
		},
		r: &audit.Reservation{
			Resource: "//compute.googleapis.com/projects/lab/zones/us-east1-b/reservations/l4", Project: "lab", Zone: "us-east1-b", Count: 4,
			Sharing: audit.Sharing{Type: "SPECIFIC_PROJECTS", Projects: []string{"speech"}},
		},
		cluster: &audit.OnPremCluster{Resource: shop, Platform: audit.VMware, Version: "1.32.0-gke.1"},
		workers: &audit.OnPremPool{Resource: shop + "/vmwareNodePools/tills", Cluster: shop, Platform: audit.VMware, CPUs: 4, Replicas: new(int64(3))},
		group:   &audit.OceanGroup{Resource: audit.OceanGroupName("o-1", "batch"), Project: "lab", MaxCount: new(int64(9))},
	}
	e.Inventory = &audit.Inventory{
		Complete: true, Projects: []audit.Project{{ID: "speech", Number: "62"}}, InstanceGroups: []audit.InstanceGroup{{Resource: group, TargetSize: 3}},
		Pools: []*audit.Pool{e.pool}, Reservations: []*audit.Reservation{e.r}, OceanGroups: []*audit.OceanGroup{e.group},
		OnPremClusters: []*audit.OnPremCluster{e.cluster}, OnPremPools: []*audit.OnPremPool{e.workers},
	}
	return e
}

func TestDeclaredAgainstLive(t *testing.T) {
	byHand := func(live fixture, of string, auto bool) {
		live.Pools = append(live.Pools, &audit.Pool{Resource: of + "/nodePools/extra", Project: "lab", AutoProvisioned: auto})
	}
	for _, tc := range []struct {
		name string
		edit func(declared, live fixture)
		// want is each finding as "RULE NAME FIELD EXPECTED>ACTUAL".
		want string
	}{
		{"equal", func(_, _ fixture) {}, ""},
		{"two fields", func(_, live fixture) { live.r.Count, live.pool.Autoscaling.Max = 6, 5 }, "changed gpu autoscaling.maxNodeCount 4>5; changed l4 specificReservation.count 4>6"},
		{"what the platform moves", func(_, live fixture) {
			live.r.InUse, live.r.Sharing.Projects, live.r.MinCPUPlatform = 2, []string{"62"}, "Any CPU Platform"
			live.pool.Settings.Version, live.pool.Settings.ImageType, live.pool.Settings.Labels["cloud.google.com/gke-x"] = "1.34.0", "COS_CONTAINERD", "x"
			live.pool.Accelerators, live.workers.BootDiskGB, live.group.MinCount = []audit.Accelerator{{Type: "nvidia-l4", Count: 1}}, 40, new(int64(0))
		}, ""},
		{"one machine type, one finding", func(_, live fixture) { live.pool.Machine = audit.Machine{MachineType: "n1-standard-8", NVMeDisks: 1} }, "changed gpu config.machineType g2-standard-8>n1-standard-8"},
		{"a pinned version", func(declared, live fixture) {
			declared.pool.Settings.AutoUpgrade, live.pool.Settings.AutoUpgrade, live.pool.Settings.Version = new(false), new(false), "1.34.0"
		}, "changed gpu version 1.33.1>1.34.0"},
		{"a label", func(_, live fixture) { live.pool.Settings.Labels["temp"] = "yes" }, "changed gpu config.labels unset>yes"},
		{"a fixed size", func(declared, live fixture) {
			declared.pool.Autoscaling, live.pool.Autoscaling, declared.pool.NodeCount = nil, nil, new(int64(2))
		}, "changed gpu nodeCount 2>3"},
		{"another consumer", func(_, live fixture) { live.r.Sharing.Projects = []string{"62", "63"} }, "changed l4 shareSettings.projectMap speech>63, speech"},
		{"a consumer that cannot be looked up", func(_, live fixture) { live.r.Sharing.Projects, live.Projects = []string{"62"}, nil }, ""},
		{"not known", func(declared, live fixture) { live.r.Count, declared.r.Unknown = 6, audit.PropertySize }, ""},
		{"on-prem", func(_, live fixture) { live.cluster.Version, live.workers.Replicas = "1.33.0-gke.1", new(int64(4)) }, "changed shop onPremVersion 1.32.0-gke.1>1.33.0-gke.1; changed tills config.replicas 3>4"},
		{"on-prem, while reconciling", func(_, live fixture) { live.cluster.Version, live.cluster.Reconciling = "1.33.0-gke.1", true }, ""},
		{"Ocean", func(_, live fixture) { live.group.MaxCount = new(int64(90)) }, "changed batch nodeCountLimits.maxCount 9>90"},

		{"gone", func(_, live fixture) { live.Pools, live.OnPremPools, live.OceanGroups = nil, nil, nil }, "missing batch  present>absent; missing gpu  present>absent; missing tills  present>absent"},
		{"a cluster answers for its pools", func(_, live fixture) { live.OnPremClusters, live.OnPremPools = nil, nil }, "missing shop  present>absent"},
		{"not confirmed absent", func(_, live fixture) {
			live.Pools, live.Complete = nil, false
			live.MarkRead(audit.Source{Kind: audit.Baselines})
		}, ""},

		{"made by hand", func(_, live fixture) { byHand(live, cluster, false) }, "unmanaged extra  in a baseline>in none"},
		{"a reservation made by hand", func(declared, _ fixture) { declared.Reservations = nil }, "unmanaged l4  in a baseline>in none"},
		{"auto-provisioned", func(_, live fixture) { byHand(live, cluster, true) }, ""},
		{"in a cluster that is not managed", func(_, live fixture) { byHand(live, cluster+"2", false) }, ""},
	} {
		declared, live := newFixture(), newFixture()
		live.Declared = declared.Inventory
		tc.edit(declared, live)
		var got []string
		for _, f := range audit.Evaluate(live.Inventory, Rules()).Findings {
			got = append(got, fmt.Sprintf("%s %s %s %s>%s", strings.TrimPrefix(f.Rule, "declared."), f.Resource[strings.LastIndexByte(f.Resource, '/')+1:], f.Field, f.Expected, f.Actual))
		}
		if slices.Sort(got); strings.Join(got, "; ") != tc.want {
			t.Errorf("%s: got %q, want %q", tc.name, got, tc.want)
		}
	}
}
