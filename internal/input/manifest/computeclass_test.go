package manifest_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/audit/rules"
)

// reserved is a complete list of one project's reservations, and a pool in each of the other projects given.
func reserved(clusters ...string) (inv audit.Inventory) {
	add := func(name, zone string, m audit.Machine) *audit.Reservation {
		r := &audit.Reservation{
			Resource: "//compute.googleapis.com/projects/hub/zones/" + zone + "/reservations/" + name,
			Project:  "hub", Zone: zone, Name: name, Status: "READY", Specific: true, Machine: m, Count: 4, InUse: 4,
		}
		inv.Reservations = append(inv.Reservations, r)
		return r
	}
	add("l4", "us-east4-a", audit.Machine{MachineType: "g2-standard-24", NVMeDisks: 2})
	add("twin", "us-east4-a", audit.Machine{MachineType: "n2-standard-8"})
	add("twin", "asia-east1-a", audit.Machine{MachineType: "c3-standard-8"})
	tpus := add("v6e", "us-east4-a", audit.Machine{})
	tpus.TPU, tpus.Count, tpus.InUse = &audit.TPU{Family: "ct6e", Workload: "BATCH"}, 32, 32
	add("open", "us-east4-a", audit.Machine{MachineType: "n2-standard-8"}).Specific = false
	inv.Now = time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)
	inv.MarkRead(audit.Source{Kind: audit.Reservations, Project: "hub"})
	inv.MarkRead(audit.Source{Kind: audit.ReservationBlocks, Project: "hub", Name: inv.Reservations[0].Resource})
	for _, project := range clusters {
		inv.Pools = append(inv.Pools, &audit.Pool{Project: project})
	}
	return inv
}

func TestComputeClass(t *testing.T) {
	for name, tc := range map[string]struct {
		shape, entry string
		clusters     []string
		want, says   string
	}{
		"type":                  {shape: "machineType: g2-standard-24", entry: "name: l4"},
		"family":                {shape: "machineFamily: g2", entry: "name: l4"},
		"family in capitals":    {shape: "machineFamily: G2", entry: "name: l4"},
		"location policy":       {shape: "machineFamily: g2\n      location: {locationPolicy: ANY}", entry: "name: l4"},
		"GPU alone":             {"gpu: {type: nvidia-l4}", "name: l4", nil, "machine-type c:11", `set machineFamily to "g2"`},
		"large slice":           {"tpu: {type: tpu-v6e-slice, count: 4, topology: 8x8}", "name: v6e", nil, "capacity.minimum c:11", "needs at least 64"},
		"two that differ":       {"machineFamily: g2", "name: l4\n          - {name: twin, zones: [us-east4-a]}", nil, "machine-type c:7", "move reservation twin to a priority of its own"},
		"TPU":                   {shape: "tpu: {type: tpu-v6e-slice, count: 4, topology: 4x4}", entry: "name: v6e"},
		"namesake elsewhere":    {shape: "machineFamily: n2", entry: "name: twin"},
		"zones beside Specific": {"machineFamily: g2\n      location: {zones: [us-east4-a, us-east4-b]}", "name: l4", nil, "affinity.invalid c:8", `set reservations.specific.zones to ["us-east4-a"]`},
		"variable":              {shape: "machineFamily: g2", entry: "name: $RESERVATION"},
		"cluster not known":     {shape: "machineFamily: g2", entry: "{name: l4, project: hub}"},
		"project not known":     {"machineFamily: g2", "name: gone", []string{"dev", "prod"}, "coverage.unreadable c:11", "which project"},
		"wrong type":            {"machineType: g2-standard-48", "name: l4", nil, "machine-type c:7", `machineType to "g2-standard-24"`},
		"wrong family":          {"machineFamily: n2", "name: l4", nil, "machine-type c:7", "ComputeClass serving runs n2"},
		"too few cores":         {"minCores: 32", "name: l4", nil, "machine-type c:7", "at least 32 cores"},
		"wrong GPU":             {"gpu: {type: nvidia-tesla-t4, count: 2}\n      machineFamily: g2", "name: l4", nil, "accelerators c:7", `gpu.type to "nvidia-l4"`},
		"wrong disks":           {"storage: {localSSDCount: 1}\n      machineFamily: g2", "name: l4", nil, "local-ssd c:7", "storage.localSSDCount"},
		"wrong TPU":             {"tpu: {type: tpu-v5p-slice, count: 4}", "name: v6e", nil, "tpu c:7", "ct6e"},
		"single TPU host":       {"tpu: {type: tpu-v6e-slice, count: 4, topology: 2x2}", "name: v6e", nil, "tpu c:7", "tpu.topology"},
		"nowhere":               {"machineFamily: g2", "name: gone", nil, "missing c:11", "in any zone"},
		"not in a named zone":   {"machineFamily: g2", "{name: l4, zones: [us-east4-a, us-east4-b]}", nil, "missing c:11", "in us-east4-b"},
		"no such block":         {"machineFamily: g2", "{name: l4, reservationBlock: {name: b}}", nil, "block-missing c:11", "remove reservations.specific.reservationBlock"},
		"automatic":             {"machineFamily: n2", "name: open", nil, "not-specific c:9", "AnyBestEffort"},
		"not shared":            {"machineFamily: g2", "{name: l4, project: hub}", []string{"prod"}, "not-shared c:11", "prod"},
		"Spot":                  {"spot: true\n      machineFamily: g2", "name: l4", nil, "affinity.provisioning c:10", "Spot"},
		"flex-start":            {"flexStart: {enabled: true}\n      machineFamily: g2", "name: l4", nil, "affinity.provisioning c:10", "flex-start"},
		"names nothing":         {"machineFamily: g2", "", nil, "affinity.invalid c:7", "reservations.specific"},
	} {
		t.Run(name, func(t *testing.T) {
			text := fixture(t, "class.yaml", "machineType: g2-standard-24", tc.shape, "name: l4", tc.entry)
			all := must(load(t, reserved(tc.clusters...), map[string]string{"c": text}))
			if tc.want == "" {
				expect(t, all)
				return
			}
			if !strings.Contains(tc.want, ".") {
				tc.want = "reservation." + tc.want
			}
			f := expect(t, all, tc.want)[0]
			if said := f.Message + " " + f.Fix; !strings.Contains(said, tc.says) || strings.Contains(said, "pool") {
				t.Errorf("got %q, want %q and no word of pools", said, tc.says)
			}
		})
	}
}

func TestIDsSurviveAnInsertedPriorityAndAnotherWrongValue(t *testing.T) {
	id := func(want string, edits ...string) string {
		return expect(t, must(load(t, reserved(), map[string]string{"c": fixture(t, "class.yaml", edits...)})), want)[0].ID
	}
	before := id("reservation.machine-type c:7", "-24", "-48")
	after := id("reservation.machine-type c:8", "-24", "-96", "priorities:", "priorities:\n    - reservations: {affinity: Specific, specific: [name: v6e]}")
	if before != after {
		t.Errorf("the id moved from %s to %s", before, after)
	}
}

func TestTheReservationsOfOneEntryHaveOneShape(t *testing.T) {
	inv := reserved()
	other := *inv.Reservations[0]
	other.Resource, other.Zone, other.MachineType = strings.Replace(other.Resource, "-a/", "-b/", 1), "us-east4-b", "g2-standard-48"
	inv.Reservations = append(inv.Reservations, &other)
	text := fixture(t, "class.yaml", "machineType: g2-standard-24", "machineFamily: g2", "name: l4", "{name: l4, zones: [us-east4-a, us-east4-b]}")
	if f := expect(t, must(load(t, inv, map[string]string{"c": text})), "reservation.machine-type c:7")[0]; !strings.Contains(f.Fix, "zones to [") {
		t.Errorf("fix = %q", f.Fix)
	}
}

func TestAClassThatTakesAnyReservationKeepsItFromBeingIdle(t *testing.T) {
	for affinity, want := range map[string]bool{"AnyBestEffort": false, "None": true} {
		inv := reserved("hub")
		inv.Reservations[4].InUse, inv.Complete = 0, true
		text := fixture(t, "class.yaml", "g2-standard-24", "n2-standard-8", "Specific\n        specific:\n          - name: l4", affinity)
		all := must(load(t, inv, map[string]string{"c": text}))
		all.Pools = nil
		if idle := slices.ContainsFunc(audit.Evaluate(&all.Inventory, rules.All()).Findings, func(f audit.Finding) bool { return f.Rule == "reservation.idle" }); idle != want {
			t.Errorf("%s: idle = %t", affinity, idle)
		}
	}
}
