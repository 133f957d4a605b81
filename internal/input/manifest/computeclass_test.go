package manifest_test

import (
	"strings"
	"testing"
	"time"

	"github.com/pooldrift/pooldrift/audit"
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
	add("v6e", "us-east4-a", audit.Machine{}).TPU = &audit.TPU{Family: "ct6e", Workload: "BATCH"}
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
		"type":                 {shape: "machineType: g2-standard-24", entry: "name: l4"},
		"family":               {shape: "machineFamily: g2", entry: "name: l4"},
		"GPU alone":            {shape: "gpu: {type: nvidia-l4}", entry: "name: l4"},
		"TPU":                  {shape: "tpu: {type: tpu-v6e-slice, count: 4, topology: 4x4}", entry: "name: v6e"},
		"namesake elsewhere":   {shape: "machineFamily: n2", entry: "name: twin"},
		"one of several zones": {shape: "location: {zones: [us-east4-a, us-east4-b]}", entry: "name: l4"},
		"variable":             {shape: "spot: false", entry: "name: $RESERVATION"},
		"cluster not known":    {shape: "spot: false", entry: "{name: l4, project: hub}"},
		"project not known":    {"spot: false", "name: gone", []string{"dev", "prod"}, "coverage.unreadable c:11", "which project"},
		"wrong type":           {"machineType: g2-standard-48", "name: l4", nil, "machine-type c:7", "machineType g2-standard-24"},
		"wrong family":         {"machineFamily: n2", "name: l4", nil, "machine-type c:7", "ComputeClass serving runs n2"},
		"too few cores":        {"minCores: 32", "name: l4", nil, "machine-type c:7", "at least 32 cores"},
		"wrong GPU":            {"gpu: {type: nvidia-tesla-t4, count: 2}", "name: l4", nil, "accelerators c:7", "gpu ask for 2 nvidia-l4"},
		"wrong disks":          {"storage: {localSSDCount: 1}", "name: l4", nil, "local-ssd c:7", "storage.localSSDCount"},
		"wrong TPU":            {"tpu: {type: tpu-v5p-slice, count: 4}", "name: v6e", nil, "tpu c:7", "ct6e"},
		"single TPU host":      {"tpu: {type: tpu-v6e-slice, count: 4, topology: 2x2}", "name: v6e", nil, "tpu c:7", "tpu.topology"},
		"nowhere":              {"spot: false", "name: gone", nil, "missing c:11", "in any zone"},
		"not in a named zone":  {"spot: false", "{name: l4, zones: [us-east4-a, us-east4-b]}", nil, "missing c:11", "in us-east4-b"},
		"no such block":        {"spot: false", "{name: l4, reservationBlock: {name: b}}", nil, "block-missing c:11", "reservationBlock,"},
		"automatic":            {"spot: false", "name: open", nil, "not-specific c:9", "AnyBestEffort"},
		"not shared":           {"spot: false", "{name: l4, project: hub}", []string{"prod"}, "not-shared c:11", "prod"},
		"Spot":                 {"spot: true", "name: l4", nil, "affinity.provisioning c:9", "Spot"},
		"flex-start":           {"flexStart: {enabled: true}", "name: l4", nil, "affinity.provisioning c:9", "flex-start"},
		"names nothing":        {"spot: false", "", nil, "affinity.invalid c:7", "reservations.specific"},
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
