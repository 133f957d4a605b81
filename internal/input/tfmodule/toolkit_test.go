package tfmodule

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/testing/inputtest"
)

const toolkitInputs = `project_id = "ml-prod"
cluster_id   = "projects/ml-prod/locations/us-central1/clusters/train"
machine_type = "n1-standard-8"
zones        = ["us-central1-a"]
reservation_affinity = {
  consume_reservation_type = "SPECIFIC_RESERVATION"
  specific_reservations    = [{ name = "res" }]
}
`

func TestToolkitFindings(t *testing.T) {
	with := func(line string) []string { return []string{"\n}\n", "\n}\n" + line} }
	for name, tc := range map[string]struct {
		edits []string
		want  string
	}{
		"healthy":              {nil, ""},
		"default machine type": {[]string{"machine_type", "# "}, "reservation.machine-type test.tfvars:1"},
		"missing":              {[]string{`"res"`, `"other"`}, "reservation.missing test.tfvars:7"},
		"a block":              {[]string{`"res"`, `"res/reservationBlocks/b1"`}, ""},
		"a path for a name":    {[]string{`"res"`, `"projects/ml-prod/reservations/res"`}, "affinity.invalid test.tfvars:7"},
		"none named":           {[]string{`[{ name = "res" }]`, "null"}, "affinity.invalid test.tfvars:5"},
		"another project's":    {[]string{"projects/ml-prod", "projects/ml-dev", `"ml-prod"`, `"ml-dev"`, `"res"`, `"res", project = "ml-prod"`}, "reservation.not-shared test.tfvars:7"},
		"unknown owner":        {[]string{`"res"`, `"other", project = unknown`}, ""},
		"unknown cluster":      {[]string{`"projects/ml-prod/locations/us-central1/clusters/train"`, "unknown", "n1-", "n2-"}, "reservation.machine-type test.tfvars:3"},
		"a zonal cluster":      {[]string{"zones", "# ", "us-central1/", "us-central1-b/"}, "reservation.missing test.tfvars:7"},
		"one unknown zone":     {[]string{`"us-central1-a"`, `"us-central1-b", unknown`}, ""},
		"GPUs":                 {with(`guest_accelerator = [{ type = "nvidia-tesla-t4", count = 1 }]`), "reservation.accelerators test.tfvars:9"},
		"GPUs of no type":      {with(`guest_accelerator = [{ count = 1 }]`), ""},
		"disks":                {with("local_ssd_count_nvme_block = 1"), "reservation.local-ssd test.tfvars:9"},
		"maintenance":          {with(`host_maintenance_interval = "AS_NEEDED"`), "reservation.maintenance test.tfvars:9"},
		"flex-start":           {with("enable_flex_start = true"), "affinity.provisioning test.tfvars:6"},
		"full":                 {with("static_node_count = 4"), ""},
		"limits in each zone":  {with("autoscaling_min_node_count = 5"), "capacity.minimum test.tfvars:1"},
		"full with surge":      {with("static_node_count = 4\nupgrade_settings = { max_surge = 1, max_unavailable = 0 }"), "capacity.upgrade-blocked test.tfvars:10"},
		"slices add up":        {with("static_node_count = 2\nnum_slices = 3"), "capacity.minimum test.tfvars:1"},
	} {
		t.Run(name, func(t *testing.T) {
			inputtest.ExpectPoolFindings(t, readAs(t, Toolkit, inputtest.Rewritten(t, toolkitInputs, tc.edits...)), tc.want)
		})
	}
}

func TestToolkitDefaults(t *testing.T) {
	c := readAs(t, Toolkit, `cluster_id = "projects/ml-prod/locations/us-central1/clusters/train"`)
	want := []*audit.Pool{{
		Resource: "//container.googleapis.com/projects/ml-prod/locations/us-central1/clusters/train/nodePools/c2-standard-60-test",
		Project:  "ml-prod", Location: "us-central1", Cluster: "train", Name: "c2-standard-60-test",
		Machine:     audit.Machine{MachineType: "c2-standard-60"},
		Affinity:    audit.Affinity{Type: "NO_RESERVATION"},
		Autoscaling: &audit.Autoscaling{Max: 1000, Total: true},
		Upgrade:     audit.Upgrade{Strategy: "SURGE", MaxUnavailable: 1},
		Settings:    audit.Settings{ImageType: "COS_CONTAINERD", DiskSizeGB: 100, AutoUpgrade: new(false), AutoRepair: new(true)},
		Unknown:     audit.PropertyZones,
	}}
	if diff := cmp.Diff(want, c.Pools); diff != "" {
		t.Error(diff)
	}
}

func TestToolkitTakesItsClustersZones(t *testing.T) {
	text := inputtest.Rewritten(t, toolkitInputs, "zones", "# ")
	c := readAs(t, Toolkit, text)
	c.SetZones("//container.googleapis.com/projects/ml-prod/locations/us-central1/clusters/train", []string{"us-central1-b"})
	inputtest.ExpectPoolFindings(t, c, "reservation.missing test.tfvars:7")

	inputtest.ExpectPoolFindings(t, readAs(t, Toolkit, text), "")
}
