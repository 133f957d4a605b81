package tfmodule

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/testing/inputtest"
)

const gkeInputs = `project_id = "ml-prod"
name   = "train"
region = "us-central1"
node_pools = [{
  name                        = "work"
  machine_type                = "n1-standard-8"
  node_locations              = "us-central1-a"
  consume_reservation_type    = "SPECIFIC_RESERVATION"
  reservation_affinity_key    = "compute.googleapis.com/reservation-name"
  reservation_affinity_values = "res"
  max_count                   = "4"
}]
`

func TestGKEFindings(t *testing.T) {
	with := func(line string) []string { return []string{"}]", line + "\n}]"} }
	noAffinity := []string{`"SPECIFIC_RESERVATION"`, "null", `"compute.googleapis.com/reservation-name"`, `""`, `"res"`, `""`}
	for name, tc := range map[string]struct {
		edits []string
		want  string
	}{
		"healthy":               {nil, ""},
		"machine type":          {[]string{"n1-standard-8", "n2-standard-8"}, "reservation.machine-type test.tfvars:6"},
		"default machine type":  {[]string{`"n1-standard-8"`, "null"}, "reservation.machine-type test.tfvars:4"},
		"unknown machine type":  {[]string{`"n1-standard-8"`, "unknown"}, ""},
		"second zone":           {[]string{"us-central1-a", "us-central1-a, us-central1-b"}, "reservation.missing test.tfvars:10"},
		"the cluster's zones":   {[]string{`"us-central1-a"`, `""`, "}]", "}]\nzones = [\"us-central1-b\"]"}, "reservation.missing test.tfvars:10"},
		"unknown zones":         {[]string{`"us-central1-a"`, "unknown", "}]", "}]\nzones = [\"us-central1-b\"]"}, ""},
		"two values":            {[]string{`"res"`, `"res,other"`}, "affinity.invalid test.tfvars:10"},
		"unknown values":        {[]string{`"res"`, "unknown"}, ""},
		"empty affinity":        {append(with("min_count = 0"), noAffinity...), ""},
		"queued":                {append(with(`queued_provisioning = "true"`), noAffinity...), ""},
		"queued with a name":    {with("queued_provisioning = true"), "affinity.invalid test.tfvars:12"},
		"spot":                  {with(`spot = "true"`), "affinity.provisioning test.tfvars:8"},
		"GPUs":                  {with("accelerator_count = 1\naccelerator_type = \"nvidia-tesla-t4\""), "reservation.accelerators test.tfvars:13"},
		"a GPU type alone":      {with(`accelerator_type = "nvidia-tesla-t4"`), ""},
		"disks":                 {with("local_nvme_ssd_count = 2\nlocal_ssd_count = 0"), "reservation.local-ssd test.tfvars:12"},
		"default surge":         {with("min_count = 4"), "capacity.upgrade-blocked test.tfvars:4"},
		"room to upgrade":       {with("min_count = 4\nmax_unavailable = 1"), ""},
		"fixed size":            {with("autoscaling = false\nnode_count = 5\nmax_unavailable = 1"), "capacity.minimum test.tfvars:4"},
		"total minimum":         {with("total_min_count = 5\ntotal_max_count = 6\nmax_unavailable = 1"), "capacity.minimum test.tfvars:4"},
		"unknown way of sizing": {with("autoscaling = unknown\nnode_count = 5"), ""},
	} {
		t.Run(name, func(t *testing.T) {
			inputtest.ExpectPoolFindings(t, readAs(t, gkeModule, inputtest.Rewritten(t, gkeInputs, tc.edits...)), tc.want)
		})
	}
}

func TestGKEDefaults(t *testing.T) {
	c := readAs(t, gkeModule, "project_id = \"ml-prod\"\nname = \"train\"\nregional = false\nzones = [\"us-east1-c\", \"us-east1-b\"]")
	want := []*audit.Pool{{
		Resource: "//container.googleapis.com/projects/ml-prod/locations/us-east1-c/clusters/train/nodePools/default-node-pool",
		Project:  "ml-prod", Location: "us-east1-c", Cluster: "train", Name: "default-node-pool", Zones: []string{"us-east1-b", "us-east1-c"},
		Machine:     audit.Machine{MachineType: "e2-medium"},
		Autoscaling: &audit.Autoscaling{Min: 1, Max: 100},
		Upgrade:     audit.Upgrade{Strategy: "SURGE", MaxSurge: 1},
		Settings:    audit.Settings{ImageType: "COS_CONTAINERD", DiskType: "pd-standard", DiskSizeGB: 100, AutoRepair: new(true)},
	}}
	if diff := cmp.Diff(want, c.Pools); diff != "" {
		t.Error(diff)
	}
}
