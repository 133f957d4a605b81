package custom

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/resource"
)

// inventory holds one resource of each kind, which between them break every documented example.
func inventory(t testing.TB) *audit.Inventory {
	t.Helper()
	var pool resource.NodePool
	if err := resource.Unmarshal([]byte(`{
		"selfLink": "projects/ml/locations/us-central1/clusters/train/nodePools/gpu", "status": "RUNNING", "version": "1.33.4-gke.1",
		"locations": ["us-central1-a", "us-central1-b"], "management": {"autoRepair": true},
		"autoscaling": {"enabled": true, "minNodeCount": 1, "maxNodeCount": 60},
		"config": {"machineType": "a3-highgpu-8g", "spot": true, "labels": {"env": "prod"}, "imageType": "cos_containerd", "diskSizeGb": 200,
			"diskType": "pd-ssd", "accelerators": [{"acceleratorType": "nvidia-h100-80gb", "acceleratorCount": "8"}]}}`), &pool); err != nil {
		t.Fatal(err)
	}
	const cluster = "//gkeonprem.googleapis.com/projects/ml/locations/us-west1/vmwareClusters/edge"
	now := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	inv := &audit.Inventory{
		Now: now,
		Reservations: []*audit.Reservation{{
			Resource: "//compute.googleapis.com/projects/ml/zones/us-central1-a/reservations/h100",
			Project:  "ml", Zone: "us-central1-a", Name: "h100", Status: "READY", Count: 8, InUse: 3, DeleteAt: now.AddDate(0, 1, 0),
		}},
		OnPremClusters: []*audit.OnPremCluster{{Resource: cluster, Platform: audit.VMware, Version: "1.31.0-gke.1", ControlPlane: audit.ControlPlaneSize{Replicas: 1}}},
		OnPremPools:    []*audit.OnPremPool{{Resource: cluster + "/vmwareNodePools/web", Cluster: cluster, Platform: audit.VMware, MemoryMB: 8192, Replicas: new(int64(3))}},
	}
	pool.AddTo(inv)
	return inv
}

func compile(t testing.TB, kind, when string) []*audit.Rule {
	t.Helper()
	rule, err := Compile(Definition{Name: "r", Kind: kind, When: when, Severity: audit.Error})
	if err != nil {
		t.Fatalf("%s: %v", when, err)
	}
	return []*audit.Rule{rule}
}

func TestRefusals(t *testing.T) {
	when := func(s string) Definition { return Definition{Name: "r", Kind: "node_pool", When: s} }
	for want, d := range map[string]Definition{
		`name: "" is not`:    {},
		`name: "a b" is not`: {Name: "a b"},
		`kind: "nodepool" is not a kind; did you mean node_pool?`: {Name: "r", Kind: "nodepool"},
		`kind: "" is not one of node_pool, reservation`:           {Name: "r"},
		`severity: "high"`: {Name: "r", Kind: "node_pool", Severity: "high"},
		"when: give":       when(" \n"),
		"when: line 1, column 5: undefined field 'machine_typ'; did you mean machine_type?":      when(`pool.machine_typ == ""`),
		"when: line 2, column 7: undefined field 'zzz'; the fields are accelerator_count,":       when("true &&\n  pool.zzz"),
		"when: line 1, column 1: undeclared reference to 'spot'; did you mean node_pool.spot?":   when("spot"),
		"when: line 1, column 1: undeclared reference to 'nodePool' (did you mean 'node_pool'?)": when("nodePool.spot"),
		"when: line 1, column 1: undeclared reference to 'reservation'; the variable is node_po": when("reservation.shared"),
		"when: line 1, column 11: found no matching overload":                                    when(`pool.spot == "yes"`),
		"when: line 1, column 13: Syntax error":                                                  when("pool.spot &&"),
		"when: line 1, column 19: invalid matches argument":                                      when(`pool.name.matches("(")`),
		"when: the expression must be true or false, but its type is string":                     when("pool.name"),
		"when: the expression has 4100 characters":                                               when(strings.Repeat("!", 4096) + "true"),
	} {
		if _, err := Compile(d); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestVerdicts(t *testing.T) {
	type inv = *audit.Inventory
	const found, fine, unjudged = "found", "fine", "unjudged"
	bare := func(i inv) {
		p := i.Pools[0]
		p.Settings, p.Zones, p.Unknown, i.Now = audit.Settings{}, nil, audit.PropertyMachineType, time.Time{}
	}
	for _, c := range []struct {
		kind, when string
		edit       func(inv)
		want       string
	}{
		{"node_pool", `node_pool.spot && pool.cluster == "train" && resource.name == "gpu"`, nil, found},
		{"node_pool", `pool.image_type == "COS_CONTAINERD" && pool.disk_size_gb == 200 && pool.disk_type == "pd-ssd" && pool.version > "1"`, nil, found},
		{"node_pool", `pool.auto_upgrade || !pool.auto_repair || size(pool.resource_labels) > 0`, nil, fine},
		{"node_pool", `has(pool.labels.env) && has(pool.spot) && !has(pool.reservations) && !has(pool.labels.team)`, nil, found},
		{"node_pool", `pool.min_nodes == 2 && pool.max_nodes == 120`, nil, found},
		{"node_pool", `pool.max_nodes == 60`, func(i inv) { i.Pools[0].Autoscaling.Total = true }, found},
		{"node_pool", `pool.max_nodes == 0`, func(i inv) { i.Pools[0].Autoscaling = nil }, unjudged},
		{"node_pool", `pool.max_nodes == 6`, func(i inv) { i.Pools[0].Autoscaling, i.Pools[0].NodeCount = nil, new(int64(3)) }, found},
		{"node_pool", `pool.max_nodes == 0`, bare, unjudged},
		{"node_pool", `pool.machine_type != "n2"`, bare, unjudged},
		{"node_pool", `!pool.machine_type.matches("^n2")`, bare, unjudged},
		{"node_pool", `!(pool.machine_type.lowerAscii() in ["n2"])`, bare, unjudged},
		{"node_pool", `!("n2" in [pool.machine_type])`, bare, unjudged},
		{"node_pool", `pool.zones.all(z, z == "")`, bare, unjudged},
		{"node_pool", `!("env" in pool.labels)`, bare, unjudged},
		{"node_pool", `!has(pool.labels.env)`, bare, unjudged},
		{"node_pool", `pool.labels["env"] != ""`, bare, unjudged},
		{"node_pool", `!has(pool.version)`, bare, unjudged},
		{"node_pool", `pool.auto_repair ? false : true`, bare, unjudged},
		{"node_pool", `[pool].exists(p, !p.auto_repair)`, bare, unjudged},
		{"node_pool", `now.getFullYear() < 2000`, bare, unjudged},
		{"node_pool", `pool.auto_repair || pool.spot`, bare, found},
		{"node_pool", `pool.auto_repair && !pool.spot`, bare, fine},
		{"node_pool", `pool.project != "ml"`, func(i inv) { i.Pools[0].Project = audit.Unnamed }, unjudged},
		{"node_pool", `true`, func(i inv) { i.Pools[0].Status = "STOPPING" }, unjudged},
		{"node_pool", `1 / 0 == 1`, func(i inv) { i.Target.Project = "other" }, fine},
		{"reservation", `reservation.in_use == 3`, func(i inv) { i.Reservations[0].Unknown = audit.PropertyUsage }, unjudged},
		{"reservation", `reservation.delete_at < now`, func(i inv) { i.Reservations[0].DeleteAt = time.Time{} }, fine},
		{"reservation", `true`, func(i inv) { i.Reservations[0].Status = "DELETING" }, unjudged},
		{"onprem_cluster", `!cluster.dataplane_v2`, func(i inv) { i.OnPremClusters[0].Unknown = audit.OnPremDataplaneV2 }, unjudged},
		{"onprem_node_pool", `pool.max_nodes == 3 && pool.cluster == "edge" && !("a" in pool.labels)`, nil, found},
		{"onprem_node_pool", `true`, func(i inv) { i.OnPremClusters[0].State = "STOPPING" }, unjudged},
	} {
		i := inventory(t)
		open := audit.Evaluate(i, compile(t, c.kind, "true")).Findings[0]
		if c.edit != nil {
			c.edit(i)
		}
		result, got := audit.Evaluate(i, compile(t, c.kind, c.when)), fine
		switch {
		case len(result.Findings) == 1 && result.Findings[0].ID == open.ID:
			got = found
		case len(result.Findings) > 0:
			got = result.Findings[0].Message
		case !result.Judged(open):
			got = unjudged
		}
		if got != c.want {
			t.Errorf("%s: %s, want %s", c.when, got, c.want)
		}
	}
}

func TestFailureIsOneWarning(t *testing.T) {
	costly := "true"
	for i := range 8 {
		costly = fmt.Sprintf("[0,1,2,3,4,5,6,7,8,9].all(v%d, %s)", i, costly)
	}
	for when, cause := range map[string]string{
		`pool.labels["team"] != "ml"`: "no such key: team",
		costly:                        "the expression exceeds the cost limit of 20000",
	} {
		inv, rules := inventory(t), compile(t, "node_pool", when)
		second := *inv.Pools[0]
		second.Resource += "2"
		inv.Pools = slices.Insert(inv.Pools, 0, &second)
		result := audit.Evaluate(inv, rules)
		want := "Custom rule r could not judge node pool ml/us-central1/train/gpu and 1 more: " + cause + "."
		if f := result.Findings; len(f) != 1 || f[0].Message != want || f[0].Severity != audit.Warning || f[0].Rule != "custom.r" || f[0].Project != "ml" {
			t.Fatalf("got %+v, want one warning: %s", f, want)
		}
		if result.Judged(audit.Finding{Rule: "custom.r", Resource: second.Resource}) {
			t.Errorf("%s: the pool counts as judged", cause)
		}

		warning, source := result.Findings[0], audit.Source{Kind: audit.Clusters, Project: "ml"}
		inv.Pools = nil
		if !audit.Evaluate(inv, rules).Judged(warning) {
			t.Errorf("%s: the warning outlives the pools", cause)
		}
		inv.MarkRead(source, audit.Gap{Source: source, Transient: true})
		if audit.Evaluate(inv, rules).Judged(warning) {
			t.Errorf("%s: a failed read resolves the warning", cause)
		}
	}
}

func BenchmarkCompile(b *testing.B) {
	for b.Loop() {
		compile(b, "node_pool", `pool.spot && pool.machine_type.startsWith("a3-")`)
	}
}

func BenchmarkThousandPools(b *testing.B) {
	inv, rules := inventory(b), compile(b, "node_pool", `pool.spot && pool.machine_type.startsWith("a4-")`)
	inv.Pools = slices.Repeat(inv.Pools, 1000)
	for b.Loop() {
		audit.Evaluate(inv, rules)
	}
}
