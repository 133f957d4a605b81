package tfplan

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/audit/rules"
	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/resource"
)

func fixture(t testing.TB, name string) input.File {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return input.File{Name: "testdata/" + name, Data: data}
}

// read reads a file, beside others that hold clusters with these zones.
func read(t testing.TB, file input.File, zones map[string][]string) *input.Contents {
	t.Helper()
	c, err := Read(file)
	if err != nil {
		t.Fatal(err)
	}
	all := *c
	all.ClusterZones = zones
	if err := all.Settle(); err != nil {
		t.Fatal(err)
	}
	return &all
}

func literal(t *testing.T, text string) *input.Contents {
	t.Helper()
	return read(t, input.File{Name: input.Stdin, Data: []byte(text)}, nil)
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func short(resources []string) (names []string) {
	for _, resource := range resources {
		names = append(names, strings.TrimPrefix(audit.ShortName(resource), "ml-prod/"))
	}
	slices.Sort(names)
	return names
}

func pool(t *testing.T, c *input.Contents, name string) *audit.Pool {
	t.Helper()
	i := slices.IndexFunc(c.Pools, func(p *audit.Pool) bool { return p.Name == name })
	if i < 0 {
		t.Fatalf("no pool %s", name)
	}
	return c.Pools[i]
}

func TestErrorsFound(t *testing.T) {
	fleet := []string{"reservation.accelerators bare", "reservation.local-ssd ssd"}
	onPrem := []string{"onprem.ip-overlap rack", "onprem.ip-shortage shop", "onprem.version admin"}
	for name, want := range map[string][]string{
		"fleet/terraform-plan.json":   fleet,
		"fleet/tofu-plan.json":        fleet,
		"fleet/state.json":            fleet,
		"fleet/show.json":             fleet,
		"fleet/change.json":           {"reservation.local-ssd ssd"},
		"unknown/terraform-plan.json": {"reservation.machine-type b"},
		"onprem/terraform-plan.json":  onPrem,
		"onprem/state.json":           onPrem,
		"onprem/show.json":            onPrem,
	} {
		t.Run(name, func(t *testing.T) {
			file := fixture(t, name)
			var top map[string]any
			if err := json.Unmarshal(file.Data, &top); err != nil || !Recognise(slices.Collect(maps.Keys(top))) {
				t.Errorf("not recognised: %v", err)
			}
			c := read(t, file, nil)
			c.Now = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
			var got []string
			for _, f := range audit.Evaluate(&c.Inventory, rules.All()).Findings {
				if f.Severity == audit.Error {
					got = append(got, f.Rule+" "+audit.ParseName(f.Resource).Last())
				}
			}
			slices.Sort(got)
			equal(t, "errors", got, want)

			held, err := json.Marshal([]any{c.Pools, c.Reservations, c.OnPremClusters, c.OnPremPools, c.Notes})
			if err != nil || strings.Contains(string(held), "hush") {
				t.Errorf("a secret was kept, or %v:\n%s", err, held)
			}
			for source := range c.Read {
				if source.Kind != audit.VMwareNodePools && source.Kind != audit.BareMetalNodePools {
					t.Errorf("%v is marked as read", source)
				}
			}
		})
	}
}

func TestEveryFormatGivesTheSameResources(t *testing.T) {
	for _, name := range []string{"terraform-plan.json", "tofu-plan.json", "state.json", "show.json"} {
		t.Run(name, func(t *testing.T) {
			c := read(t, fixture(t, "fleet/"+name), nil)
			equal(t, "declared", short(slices.Collect(maps.Keys(c.Planned))), []string{
				"us-central1-a/inline", "us-central1-a/inline/ssd", "us-central1-a/spare-0", "us-central1-a/spare-1", "us-central1-a/spare-2", "us-central1-a/t4",
				"us-central1-b/plain", "us-central1-b/plain/default-pool", "us-central1/train", "us-central1/train/bare", "us-central1/train/good",
			})
			equal(t, "pools", len(c.Pools), 4)
			equal(t, "projects", c.Projects, []audit.Project{{ID: "ml-prod", Number: "1234"}})
			equal(t, "pool", pool(t, c, "good"), &audit.Pool{
				Resource: "//container.googleapis.com/projects/ml-prod/locations/us-central1/clusters/train/nodePools/good",
				Project:  "ml-prod", Location: "us-central1", Cluster: "train", Name: "good", Zones: []string{"us-central1-a"},
				Machine:     audit.Machine{MachineType: "n1-standard-8", Accelerators: []audit.Accelerator{{Type: "nvidia-tesla-t4", Count: 1}}},
				GPUOptions:  &audit.GPUOptions{},
				Affinity:    audit.Affinity{Type: "SPECIFIC_RESERVATION", Key: "compute.googleapis.com/reservation-name", Values: []string{"t4"}},
				Autoscaling: &audit.Autoscaling{Min: 2, Max: 2}, Upgrade: audit.Upgrade{Strategy: "SURGE", MaxSurge: 1},
				Settings: audit.Settings{DiskSizeGB: 200, Labels: map[string]string{"team_name": "vision"}, AutoUpgrade: new(false), AutoRepair: new(true)},
			})
			plain := pool(t, c, defaultPool)
			equal(t, "default pool", fmt.Sprint(plain.Zones, *plain.NodeCount, plain.Unknown), fmt.Sprint([]string{"us-central1-b", "us-central1-c"}, 2, audit.PropertyMachineType))
			equal(t, "reservation", c.Reservations[0], &audit.Reservation{
				Resource: "//compute.googleapis.com/projects/ml-prod/zones/us-central1-a/reservations/spare-0", Project: "ml-prod", Zone: "us-central1-a", Name: "spare-0",
				Sharing: audit.Sharing{Type: "SPECIFIC_PROJECTS", Projects: []string{"ml-dev"}}, Machine: audit.Machine{MachineType: "n2-standard-4", NVMeDisks: 1},
				Count: 1, Unknown: audit.PropertyUsage | audit.PropertyPlacement,
			})
			if len(c.Notes) != 1 || !strings.HasSuffix(c.Notes[0], "not judged: node_config.machine_type (sensitive)") {
				t.Errorf("notes: %q", c.Notes)
			}
		})
	}
}

func TestChanges(t *testing.T) {
	c := read(t, fixture(t, "fleet/change.json"), nil)
	equal(t, "deleted", short(c.Deleted), []string{"us-central1-a/spare-0", "us-central1-a/spare-2", "us-central1/train/bare"})
	unchanged := short(slices.Collect(maps.Keys(c.Unchanged)))
	for name, want := range map[string]bool{"us-central1/train/good": true, "us-central1-a/t4": false, "us-central1-a/spare-1": false} {
		equal(t, name+" unchanged", slices.Contains(unchanged, name), want)
	}
}

func TestWhatIsADeletion(t *testing.T) {
	const old = `{"name":"r","project":"p","zone":"us-central1-a"`
	for change, want := range map[string]int{
		`"change":{"actions":["delete"],"before":` + old + `}}`:                                                      1,
		`"change":{"actions":["forget"],"before":` + old + `}}`:                                                      0,
		`"change":{"actions":["delete"],"before":` + old + `,"deletion_policy":"ABANDON"}}`:                          0,
		`"change":{"actions":["delete"],"before":` + old + `},"before_sensitive":{"name":true}}`:                     0,
		`"deposed":"00000001","change":{"actions":["delete"],"before":` + old + `}}`:                                 0,
		`"change":{"actions":["create","delete"],"before":` + old + `},"after":` + old + `}}`:                        0,
		`"change":{"actions":["delete","create"],"before":` + old + `},"after":{},"after_unknown":{"name":true}}`:    0,
		`"change":{"actions":["delete","create"],"before":` + old + `},"after":{"name":"s","zone":"us-central1-a"}}`: 1,
	} {
		c := literal(t, `{"format_version":"1.2","resource_changes":[{"address":"google_compute_reservation.r","type":"google_compute_reservation",`+change+`}]}`)
		equal(t, change, len(c.Deleted), want)
	}
}

func TestUnknownValues(t *testing.T) {
	c := read(t, fixture(t, "unknown/terraform-plan.json"),
		map[string][]string{"//container.googleapis.com/projects/ml-prod/locations/us-central1/clusters/train": {"us-central1-f"}})
	late := pool(t, c, "unnamed-late")
	equal(t, "unknown", late.Unknown, audit.PropertyMachineType|audit.PropertyAccelerators|audit.PropertyLocalSSD|audit.PropertyAffinity|audit.PropertySize)
	equal(t, "unknown zones", late.Zones, nil)
	equal(t, "followed", pool(t, c, "b").Affinity.Values, []string{"unnamed-suffixed-b"})
	equal(t, "zones from another file", pool(t, c, "regional").Zones, []string{"us-central1-f"})
	equal(t, "default machine type", pool(t, c, "regional").MachineType, "e2-medium")
	equal(t, "notes", c.Notes, []string{"testdata/unknown/main.tf:42: google_container_node_pool.late: not judged: node_config.machine_type, " +
		"node_config.guest_accelerator, node_config.local_ssd_count, node_config.reservation_affinity, node_count, node_locations (not known until apply)"})
}

func TestLeftOutIsUnknownWithoutAConfiguration(t *testing.T) {
	file := fixture(t, "fleet/terraform-plan.json")
	c := literal(t, strings.Replace(string(file.Data), `"configuration"`, `"dropped"`, 1))
	if !pool(t, c, "bare").Unknown.Has(audit.PropertyAccelerators) {
		t.Error("the accelerators are taken to be known")
	}
}

func TestAPoolOfAnUnknownClusterIsNotPutInTheProvidersZone(t *testing.T) {
	c := literal(t, `{"format_version":"1.2","resource_changes":[{"address":"google_container_node_pool.a","type":"google_container_node_pool",
		"change":{"actions":["create"],"after":{"name":"a"},"after_unknown":{"cluster":true,"location":true,"project":true}}}],
		"configuration":{"provider_config":{"google":{"expressions":{"project":{"constant_value":"ml-prod"},"zone":{"constant_value":"us-central1-a"}}}},
		"root_module":{"resources":[{"address":"google_container_node_pool.a","provider_config_key":"google","expressions":{"cluster":{"references":["local.id"]}}}]}}}`)
	equal(t, "name", audit.ShortName(pool(t, c, "a").Resource), "ml-prod/-/-/a")
	equal(t, "zones", pool(t, c, "a").Zones, nil)
}

func TestPlaces(t *testing.T) {
	const good = "//container.googleapis.com/projects/ml-prod/locations/us-central1/clusters/train/nodePools/good"
	plan := fixture(t, "fleet/terraform-plan.json")
	for want, file := range map[string]input.File{
		"testdata/fleet/modules/pool/main.tf:7": plan,
		"testdata/fleet/modules/team/main.tf:5": {Name: plan.Name, Data: []byte(strings.Replace(string(plan.Data), `"../pool"`, `"example/pool/google"`, 1))},
		"elsewhere/plan.json":                   {Name: "elsewhere/plan.json", Data: plan.Data},
		"testdata/fleet/state.json":             fixture(t, "fleet/state.json"),
	} {
		equal(t, "place", read(t, file, nil).PlaceOf(audit.Finding{Resource: good}).String(), want)
	}
}

func TestOnPremPoolsAreCompleteOnlyInAWholePlan(t *testing.T) {
	whole := string(fixture(t, "onprem/terraform-plan.json").Data)
	c := literal(t, whole)
	equal(t, "sources", len(c.Read), 2)
	equal(t, "notes", c.Notes, nil)
	equal(t, "sources with -target", len(literal(t, strings.Replace(whole, `"complete":true`, `"complete":false`, 1)).Read), 0)
}

func TestFutureReservationsAndCommitments(t *testing.T) {
	c := literal(t, `{"version":4,"resources":[
		{"type":"google_compute_future_reservation","name":"f","instances":[{"attributes":{"name":"f","project":"p","zone":"us-central1-a",
			"name_prefix":"h100","specific_sku_properties":[{"total_count":"8"}],"status":[{"procurement_status":"APPROVED"}]}}]},
		{"type":"google_compute_region_commitment","name":"c","instances":[{"attributes":{"name":"c","project":"p","region":"us-central1","auto_renew":true}}]}]}`)
	equal(t, "future", c.FutureReservations, []*audit.FutureReservation{{
		Resource: "//compute.googleapis.com/projects/p/zones/us-central1-a/futureReservations/f",
		Project:  "p", Zone: "us-central1-a", Name: "f", Status: "APPROVED", NamePrefix: "h100", Count: 8,
		Shape: &audit.Reservation{
			Resource: "//compute.googleapis.com/projects/p/zones/us-central1-a/futureReservations/f",
			Project:  "p", Zone: "us-central1-a", Name: "f", Unknown: audit.PropertyMachineType,
		},
	}})
	equal(t, "commitments", c.Commitments, []audit.Commitment{{Resource: "//compute.googleapis.com/projects/p/regions/us-central1/commitments/c", AutoRenew: true}})
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"version\":4,\"outputs\":{\"a\":\"hush":           "line 2",
		`{"version":3,"serial":1}`:                             "version 3",
		`{"format_version":"2.0"}`:                             `"2.0"`,
		`{"encryption_version":"v0","serial":1}`:               "tofu show -json",
		`{"@level":"info","@module":"terraform.ui"}` + "\n{}":  "terraform show -json tfplan",
		`{"format_version":"1.2","resource_changes":["hush"]}`: "/resource_changes/0",
		`{"version":4,"resources":[{"type":"google_compute_reservation","name":"r","instances":[{"attributes":{"specific_reservation":[{"count":"hush"}]}}]}]}`: "google_compute_reservation.r",
	} {
		_, err := Read(input.File{Name: "f.json", Data: []byte(text)})
		if got := fmt.Sprint(err); !strings.HasPrefix(got, "f.json: ") || !strings.Contains(got, want) || strings.Contains(got, "hush") {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestLookalikesAreNotRecognised(t *testing.T) {
	for _, keys := range []string{"terraform_version platform provider_selections", "version serial lineage backend", "format_version provider_schemas", "version resources"} {
		equal(t, keys, Recognise(strings.Fields(keys)), false)
	}
}

func BenchmarkLargeState(b *testing.B) {
	other := `{"type":"google_storage_bucket","name":"b","instances":[{"attributes":{"policy":"` + strings.Repeat("x", 1000) + `"}}]},`
	file := fixture(b, "fleet/state.json")
	file.Data = []byte(strings.Replace(string(file.Data), `"resources":[`, `"resources":[`+strings.Repeat(other, 20_000), 1))
	b.SetBytes(int64(len(file.Data)))
	for b.Loop() {
		read(b, file, nil)
	}
}

func TestEveryTerraformTypeInTheTableHasAMapping(t *testing.T) {
	for _, k := range resource.Kinds {
		if mapping, err := (header{Mode: "managed", Type: k.Terraform}).kind(); (mapping != nil) != (k.Terraform != "") || err != nil {
			t.Errorf("%s: %v", k.Name, err)
		}
	}
}

func TestZonesThatAPlanDoesNotKnowAreNotTakenFromAnExport(t *testing.T) {
	const plan = `{"format_version": "1.2", "planned_values": {}, "resource_changes": [
		{"address": "google_container_cluster.c", "mode": "managed", "type": "google_container_cluster", "change": {"actions": ["update"],
			"after": {"name": "c", "project": "lab", "location": "us-east1"}, "after_sensitive": {"node_locations": true}}},
		{"address": "google_container_node_pool.p", "mode": "managed", "type": "google_container_node_pool", "change": {"actions": ["create"],
			"after": {"name": "p", "project": "lab", "location": "us-east1", "cluster": "c"}}}]}`
	exported := map[string][]string{"//container.googleapis.com/projects/lab/locations/us-east1/clusters/c": {"us-east1-b"}}
	if pools := read(t, input.File{Name: input.Stdin, Data: []byte(plan)}, exported).Pools; len(pools) != 1 || pools[0].Zones != nil {
		t.Errorf("pools = %+v", pools)
	}
}
