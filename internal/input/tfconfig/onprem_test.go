package tfconfig_test

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/audit/inputs"
	"github.com/pooldrift/pooldrift/audit/onprem"
	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/input/files"
)

// store is a healthy set of the on-prem module's inputs. What a case appends is on line 26.
const store = `project_id               = "retail"
location                 = "europe-west1"
cluster_name             = "store"
admin_cluster_membership = "projects/retail/locations/global/memberships/hq"
admin_users              = ["ops@example.com"]
vcenter_config           = { resource_pool = "tills", folder = "stores" }
network_config = {
  vcenter_network       = "stores"
  netmask               = "255.255.252.0"
  gateway               = "10.20.0.1"
  dns_servers           = ["10.1.0.2"]
  ntp_servers           = ["time.example.com"]
  control_plane_ips     = ["10.20.0.4", "10.20.0.5", "10.20.0.6"]
  worker_node_ip_ranges = ["10.20.1.10-10.20.1.30"]
}
load_balancer_config = {
  control_plane_vip = "10.20.0.9"
  ingress_vip       = "10.20.0.100"
  address_pools     = { front = { addresses = ["10.20.0.100-10.20.0.120"] } }
}
node_pools_config = {
  tills = {
    cpus = 4, memory_mb = 8192, replicas = 3, min_replicas = 3, boot_disk_size_gb = 40
  }
}
`

const storeRange = `"10.20.1.10-10.20.1.30"`

func storeWith(oldNew ...string) string { return strings.NewReplacer(oldNew...).Replace(store) }

func judgeOnPrem(c *input.Contents) []audit.Finding {
	return audit.Evaluate(&c.Inventory, slices.Concat(onprem.Rules(), inputs.Rules())).Findings
}

// A treeCase is a check of some files, and its outcome.
type treeCase struct {
	name string
	tree map[string]string
	// paths are "." if empty. The file "-" of the tree is standard input.
	paths string
	// want holds "PLACE RULE ACTUAL" for each finding, and notes a part of each note.
	want, notes []string
	skipped     int
	err         string
}

func (tc treeCase) run(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range slices.Sorted(maps.Keys(tc.tree)) {
		if err := cmp.Or(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(tc.tree[name]), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	c, skipped, err := files.Load(strings.Fields(cmp.Or(tc.paths, ".")), strings.NewReader(tc.tree["-"]))
	if err != nil || tc.err != "" {
		if err == nil || tc.err == "" || !strings.Contains(err.Error(), tc.err) {
			t.Fatalf("error = %v, want %q", err, tc.err)
		}
		return
	}
	var got []string
	for _, f := range judgeOnPrem(c) {
		got = append(got, fmt.Sprintf("%s %s %s", c.PlaceOf(f), f.Rule, f.Actual))
	}
	if slices.Sort(got); !slices.Equal(got, tc.want) || skipped != tc.skipped || !slices.EqualFunc(c.Notes, tc.notes, strings.Contains) {
		t.Errorf("findings = %q, notes = %q, skipped = %d\nwant %q, %q, %d", got, c.Notes, skipped, tc.want, tc.notes, tc.skipped)
	}
}

func TestOnPremInputs(t *testing.T) {
	for name, tc := range map[string]struct{ tfvars, want, err string }{
		"healthy":               {tfvars: store},
		"default disk":          {tfvars: storeWith(", boot_disk_size_gb = 40", ""), want: "22 onprem.node-size 30"},
		"null takes a default":  {tfvars: storeWith("= 40", "= null"), want: "23 onprem.node-size 30"},
		"number as text":        {tfvars: storeWith("= 40", `= "39"`), want: "23 onprem.node-size 39"},
		"no disk":               {tfvars: storeWith("= 40", "= 0"), want: "23 onprem.module-input 0"},
		"range cut short":       {tfvars: storeWith(storeRange, `"10.20.1.10-10.20.2.11"`), want: "14 onprem.module-input 10.20.1.10-10.20.2.11"},
		"range refused":         {tfvars: storeWith(storeRange, `"10.20.1.250-10.20.2.5"`), want: "14 onprem.module-input 10.20.1.250-10.20.2.5"},
		"range of one":          {tfvars: storeWith(storeRange, storeRange+`, "10.20.2.1-10.20.2.1"`), want: "14 onprem.module-input 10.20.2.1-10.20.2.1"},
		"range with spaces":     {tfvars: storeWith("10-10.20.1", "10 - 10.20.1"), want: "14 onprem.module-input 10.20.1.10 - 10.20.1.30"},
		"range backwards":       {tfvars: storeWith(storeRange, `"10.20.2.1-10.20.1.200"`), want: "14 onprem.ip-range 10.20.2.1-10.20.1.200"},
		"too few addresses":     {tfvars: storeWith("1.30", "1.12"), want: "14 onprem.ip-shortage 3"},
		"platform":              {tfvars: store + `platform = "macos"`, want: "26 onprem.module-input macos"},
		"timeout":               {tfvars: store + `timeout_update = "1d"`, want: "26 onprem.module-input 1d"},
		"version":               {tfvars: store + `gke_onprem_version = "1.31"`, want: "26 onprem.version 1.31"},
		"null version":          {tfvars: store + `gke_onprem_version = null`, want: "26 onprem.module-input null"},
		"null section":          {tfvars: store + `control_plane_node = null`, want: "26 onprem.module-input null"},
		"block without V2":      {tfvars: store + `enable_control_plane_v2 = false`, want: "13 onprem.control-plane present"},
		"gateway user":          {tfvars: store + `connect_gateway_users = ["ops"]`, want: "26 onprem.admin-access ops"},
		"missing pools":         {tfvars: store[:strings.Index(store, "node_pools_config")], want: "1 onprem.module-input absent"},
		"missing network":       {tfvars: store[:strings.Index(store, "network_config")] + store[strings.Index(store, "load_"):], want: "1 onprem.module-input absent"},
		"unknown variable":      {tfvars: store + `plattform = "linux"`, want: "26 input.unknown plattform"},
		"unknown attribute":     {tfvars: storeWith("cpus", "max_replica = 9, cpus"), want: "23 input.unknown node_pools_config.tills.max_replica"},
		"wrong type":            {tfvars: storeWith("cpus = 4", `cpus = "four"`), err: "a.tfvars:23: node_pools_config.tills.cpus: wrong type: a number is required"},
		"fraction":              {tfvars: storeWith("cpus = 4", "cpus = 4.5"), err: "a.tfvars:23: node_pools_config.tills.cpus: wrong type: a whole number"},
		"missing attribute":     {tfvars: storeWith(`, folder = "stores"`, ""), err: `a.tfvars:6: vcenter_config: wrong type: attribute "folder" is required`},
		"text without quotes":   {tfvars: storeWith(`"store"`, "store"), err: "a.tfvars:3: cluster_name: variables not allowed"},
		"syntax":                {tfvars: storeWith(`"10.20.0.4",`, `"10.20.0.4"`), err: "a.tfvars:13: syntax error in or after network_config"},
		"deep":                  {tfvars: store + "x = " + strings.Repeat("[", 400_000), err: "a.tfvars:26: past the limit of 100 levels"},
		"a chain of operators":  {tfvars: store + "x = " + strings.Repeat("!", 30_000) + "true", err: "20000 operators"},
		"an enormous number":    {tfvars: store + "platform = 1e99999999", err: "a.tfvars:26: platform: past the limit"},
		"large":                 {tfvars: store + strings.Repeat("#\n", 1<<20), err: "limit of 1 MiB"},
		"another module's file": {tfvars: "cluster_name = \"a\"\nlocation = \"b\"\nnode_pools_config = {}", err: "not recognised"},
	} {
		c := treeCase{tree: map[string]string{"a.tfvars": tc.tfvars}, paths: "a.tfvars", err: tc.err}
		if tc.want != "" {
			c.want = []string{"a.tfvars:" + tc.want}
		}
		t.Run(name, c.run)
	}
}
