package files

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/testing/fleettest"
)

const (
	zone        = "https://www.googleapis.com/compute/v1/projects/shop/zones/z-1-a"
	reservation = `{"selfLink": "` + zone + `/reservations/r", "status": "READY"}`
	clusterLink = "https://container.googleapis.com/v1/projects/shop/zones/z-1-a/clusters/c"
	cluster     = `{"name": "c", "selfLink": "` + clusterLink + `", "locations": ["z-1-a"], "nodePools": [{"name": "p"}]}`
	barePool    = `{"name": "p", "selfLink": "` + clusterLink + `/nodePools/p"}`
	project     = `{"projectId": "shop", "projectNumber": "42"}`
	vmware      = `{"name": "projects/42/locations/l/vmwareClusters/v", "status": {"conditions": []}}`
	vmwarePool  = `{"name": "projects/42/locations/l/vmwareClusters/v/vmwareNodePools/w"}`
)

func load(content string) (*input.Contents, error) {
	c, _, err := Load([]string{"-"}, strings.NewReader(content))
	return c, err
}

// summary lists the resources, each with its line, and the sources that were read, with their gaps.
func summary(c *input.Contents) string {
	var words []string
	for spot, at := range c.Places {
		words = append(words, fmt.Sprintf("%s:%d", audit.ShortName(spot.Resource), at.Line))
	}
	for s, gaps := range c.Read {
		read := []string{fmt.Sprintf("read(%s,%s)", s.Kind, cmp.Or(audit.ShortName(s.Name), s.Project))}
		for _, g := range gaps {
			read = append(read, cmp.Or(g.Location, "all"))
		}
		words = append(words, strings.Join(read, "!"))
	}
	for name, n := range map[string]int{"projects": len(c.Projects), "groups": len(c.InstanceGroups), "blocks": len(c.Blocks), "commitments": len(c.Commitments), "types": len(c.MachineTypes)} {
		if n > 0 {
			words = append(words, fmt.Sprint(name, "=", n))
		}
	}
	slices.Sort(words)
	return strings.Join(words, " ")
}

func fixture(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestExports(t *testing.T) {
	const r, p, read = "shop/z-1-a/r:1", "shop/z-1-a/c/p:1", "read(reservations,shop)"
	link := func(path string) string { return `{"selfLink": "` + zone + path + `"}` }
	for _, tc := range []struct{ name, content, want string }{
		{"gcloud JSON", fixture(t, "clusters.json"), "shop/europe-west4/batch/system:23 shop/europe-west4/batch/workers:9"},
		{"gcloud YAML", fixture(t, "reservations.yaml"), read + " shop/europe-west4-a/steady:2 shop/europe-west4-b/spare:14"},
		{"asset export", fixture(t, "assets.jsonl"), "projects=1 shop/europe-west4-a/steady:2 shop/europe-west4/batch/workers:3"},
		{"list", "[" + reservation + "]", read + " " + r},
		{"single object", reservation, r},
		{"described in YAML", "selfLink: " + zone + "/reservations/r\n", r},
		{"YAML list with a merge key", "- &a {selfLink: '" + zone + "/reservations/r'}\n- {<<: *a, selfLink: '" + zone + "/reservations/s'}", read + " " + r + " shop/z-1-a/s:2"},
		{"number with an exponent", `{"selfLink": "` + zone + `/reservations/r", "specificReservation": {"count": 1.0E7}}`, r},
		{"JSON Lines", reservation + "\n" + cluster, "shop/z-1-a/c/p:2 " + r},
		{"lists one after another", "[]\n[" + cluster + "][[" + reservation + "]]", read + " shop/z-1-a/c/p:2 shop/z-1-a/r:2"},
		{
			"mixed list whose fields clash", "[" + strings.Join([]string{reservation, vmware, cluster, vmwarePool, link("/disks/d"), project}, ",") + "]",
			"projects=1 " + read + " read(vmwareNodePools,shop/l/v) shop/l/v/w:1 shop/l/v:1 " + p + " " + r,
		},
		{"on-prem pool alone", vmwarePool, "42/l/v/w:1"},
		{"other on-prem kinds", `{"bareMetalAdminClusters": [{"name": "projects/shop/locations/l/bareMetalAdminClusters/a"}], "unreachable": ["projects/shop/locations/m"]}`, "read(bareMetalAdminClusters,shop)!m shop/l/a:1"},
		{
			"other Compute kinds", link("/instanceGroupManagers/g") + link("/machineTypes/m") + link("/commitments/c") + link("/futureReservations/f") +
				link("/reservations/r/reservationBlocks/b") + `{"resource": ` + link("/reservations/r/reservationBlocks/b/reservationSubBlocks/s") + "}",
			"blocks=2 commitments=1 groups=1 shop/z-1-a/f:1 types=1",
		},
		{"projects of version 3", `{"projects": [{"name": "projects/42", "projectId": "shop"}]}`, "projects=1"},
		{"missing zones", `{"clusters": [` + cluster + `], "missingZones": ["z-1-b"]}`, "read(clusters,shop)!z-1-b " + p},
		{"first page", `{"items": [` + reservation + `], "nextPageToken": "x"}`, read + "!all " + r},
		{"all pages", `{"items": [` + reservation + `], "nextPageToken": "x"} {"items": [` + reservation + `]}`, read + " " + r},
		{"empty first page", `{"kind": "compute#reservationList", "selfLink": "` + zone + `/reservations", "nextPageToken": "x"}`, read + "!all"},
		{
			"aggregated", `{"items": {"zones/z-1-a": {"reservations": [` + reservation + `]}, "zones/z-1-b": {"warning": {"code": "NO_RESULTS_ON_PAGE"}},
			"zones/z-1-c": {"warning": {"code": "UNREACHABLE"}}}, "unreachables": ["zones/z-1-d"]}`, read + "!z-1-c!z-1-d " + r,
		},
		{"PowerShell's wrapper", `{"value": [` + reservation + `], "Count": 1}`, read + " " + r},
		{
			"asset after a resource of its kind", "[" + vmware + `, {"assetType": "gkeonprem.googleapis.com/VmwareCluster",
			"name": "//gkeonprem.googleapis.com/projects/42/locations/l/vmwareClusters/u", "resource": {"data": {}}}]`, "42/l/u:2 42/l/v:1",
		},
		{"asset of another service", `{"assetType": "dataproc.googleapis.com/Cluster", "name": "//dataproc.googleapis.com/projects/shop/regions/r-1/clusters/c"}`, ""},
		{"empty list", "[]\n", ""},
		{"empty response", "{}", ""},
		{"response with an empty list", `{"clusters": [ ]}`, ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			c, err := load(tc.content)
			if err != nil {
				t.Fatal(err)
			}
			if got := summary(c); got != tc.want {
				t.Errorf("got  %s\nwant %s", got, tc.want)
			}
		})
	}
}

func TestYAMLValues(t *testing.T) {
	c, err := load(fixture(t, "reservations.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	if steady, spare := c.Reservations[0], c.Reservations[1]; steady.Count != 4 || !steady.Specific || spare.Count != 2 || spare.Specific || spare.DeleteAt.Year() != 2031 {
		t.Errorf("got %+v and %+v", steady, spare)
	}
}

func TestSavedAnotherWay(t *testing.T) {
	for _, name := range []string{"clusters.json", "reservations.yaml", "assets.jsonl"} {
		clean := fixture(t, name)
		want, err := load(clean)
		if err != nil {
			t.Fatal(err)
		}
		windows := strings.ReplaceAll(clean, "\n", "\r\n")
		little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
		big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(clean)
		for way, content := range map[string]string{"CRLF": windows, "BOM": "\ufeff" + windows, "UTF-16LE": little, "UTF-16BE": big, "no final newline": strings.TrimSpace(clean), "blank lines": clean + "\n \n"} {
			got, err := load(content)
			if diff := gocmp.Diff(want, got); err != nil || diff != "" {
				t.Errorf("%s with %s: %v\n%s", name, way, err, diff)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	bomb := []byte("a0: &a0 [x, x, x, x, x, x, x, x]\n")
	for i := 1; i < 20; i++ {
		bomb = fmt.Appendf(bomb, "a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 8))
	}
	for _, tc := range []struct {
		name, content, want string
		// broken marks a file that is lost coverage, and not skipped, when only its directory was named.
		broken bool
	}{
		{"empty", " \n", "f: the file is empty", false},
		{"unrelated", `{"password": "s3cret"}`, "f:1: not recognised", false},
		{"prose", "s3cret\n", "f:1: not recognised", false},
		{"with standard error", "WARNING: some zones did not respond.\n[{\"selfLink\": \"\"}]", "without 2>&1", true},
		{"pasted from a chat", "```json\n[]\n```", "Markdown code fence", false},
		{"kubeconfig", "clusters: []\nusers: []\n", "f: not recognised", false},
		{"JSON with comments", "{\n// s3cret\n}", "f:2: not valid JSON at column 1", false},
		{"template", "kind: ComputeClass\n{{ if }}: [\n", "neither JSON nor valid YAML", false},
		{"unknown alias", "password: *s3cret\n", "unknown anchor", false},
		{"deep", strings.Repeat("[", 1_000_000), "f:1: nested deeper than the limit of 10000", false},
		{"aliases", string(bomb), "aliases repeat", false},
		{"alias in itself", "a: &a [*a]", "aliases repeat", false},
		{"binary plan", "PK\x03\x04\x00", "terraform show -json ", false},
		{"binary", "\x1f\x8b\x08\x00", "f: this is not text", false},
		{"cut", fixture(t, "clusters.json")[:200], "f:11: the JSON is cut short", true},
		{"cut after an item", "[" + reservation + ",\n" + reservation, "f:2: the JSON is cut short", true},
		{"cut state", `{"terraform_version": "1.9.0", "outputs": {"s3cret`, "f:1: the JSON is cut short", true},
		{"cut YAML", fixture(t, "reservations.yaml") + "---\nkind: compute#reservation\nname: x", "f:25: expected a resource with its selfLink", true},
		{"bad YAML", fixture(t, "reservations.yaml") + "zone: 's3cret", "f:24: neither JSON nor valid YAML", true},
		{"text after the list", "[" + reservation + "]\ns3cret", "f:2: not valid JSON", true},
		{"wrong type", "[" + reservation + `, {"selfLink": "` + zone + "/reservations/s\",\n" + `"specificReservation": {"count": "s3cret"}}]`, "f:2: specificReservation.count: expected a whole number", true},
		{"wrong type in a pool", "selfLink: " + clusterLink + "\nnodePools:\n- config:\n    spot: s3cret", "f:4: nodePools.0.config.spot: expected true or false", true},
		{"asset without data", `{"assetType": "compute.googleapis.com/Reservation", "name": "//compute.googleapis.com/projects/shop/zones/z/reservations/r"}`, "--content-type=resource", true},
	} {
		t.Run(tc.name, func(t *testing.T) {
			dir := write(t, map[string]string{"f": tc.content, "good": cluster})
			_, _, err := Load([]string{filepath.Join(dir, "f")}, nil)
			if err == nil || !strings.Contains(err.Error(), tc.want) || strings.Contains(err.Error(), "s3cret") {
				t.Errorf("got %v, want %q and no secret", err, tc.want)
			}
			if c, skipped, err := Load([]string{dir}, nil); err != nil || c.HasUnreadable() != tc.broken || (skipped == 1) == tc.broken || len(c.Pools) != 1 {
				t.Errorf("in a directory: skipped %d, error %v, contents %+v", skipped, err, c)
			}
		})
	}
}

func TestTooLarge(t *testing.T) {
	path := filepath.Join(write(t, map[string]string{"f": "[" + strings.Repeat(" ", 5000)}), "f")
	if err := os.Truncate(path, maxSize+1); err != nil {
		t.Fatal(err)
	}
	if _, _, err := Load([]string{path}, nil); err == nil || !strings.Contains(err.Error(), "limit of 1 GiB") {
		t.Errorf("got %v", err)
	}
}

func write(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range files {
		path := filepath.Join(dir, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestDirectory(t *testing.T) {
	dir := write(t, map[string]string{"a/b/clusters": cluster, "pools": barePool, "docs/README.md": "# Hello", "old.backup": reservation, ".terraform/r.json": reservation})
	c, skipped, err := Load([]string{dir, filepath.Join(dir, "pools")}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if skipped != 2 || len(c.Reservations) != 0 || len(c.Pools) != 1 || len(c.Pools[0].Zones) != 1 {
		t.Fatalf("skipped %d, with %d reservations and pools %+v", skipped, len(c.Reservations), c.Pools)
	}
	if at := c.Places[input.Spot{Resource: c.Pools[0].Resource}]; at.File != filepath.Join(dir, "a/b/clusters") {
		t.Errorf("the pool is at %v", at)
	}
	for path, want := range map[string]string{"docs": "nothing to check", "absent": "absent: cannot be read"} {
		if _, _, err := Load([]string{filepath.Join(dir, path)}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}

func TestPlanWinsOverItsState(t *testing.T) {
	const kind, values = `"mode": "managed", "type": "google_compute_reservation", "name": "r"`, `{"name": "r", "project": "shop", "zone": "z-1-a", "specific_reservation": [{"count": %d}]}`
	before, after := fmt.Sprintf(values, 2), fmt.Sprintf(values, 5)
	c, _, err := Load([]string{write(t, map[string]string{
		"plan.json": `{"format_version": "1.2", "terraform_version": "1.9.0", "planned_values": {}, "resource_changes": [{"address": "google_compute_reservation.r", ` + kind +
			`, "change": {"actions": ["update"], "before": ` + before + `, "after": ` + after + `}}]}`,
		"terraform.tfstate": `{"version": 4, "serial": 1, "lineage": "l", "resources": [{` + kind + `, "instances": [{"attributes": ` + before + `}]}]}`,
	})}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if len(c.Reservations) != 1 || c.Reservations[0].Count != 5 {
		t.Errorf("got %+v", c.Reservations)
	}
}

func TestFleet(t *testing.T) {
	c, _, err := Load([]string{fleettest.Fleet{Pools: 125}.Write(t)}, nil)
	if err != nil {
		t.Fatal(err)
	}
	if len(c.Pools) != 125 || len(c.Reservations) != 125 || len(c.Read) != 2 {
		t.Errorf("got %d pools and %d reservations, and read %v", len(c.Pools), len(c.Reservations), c.Read)
	}
}

func BenchmarkLoad(b *testing.B) {
	fleet := fleettest.Fleet{Pools: 10_000, MismatchEvery: 100}
	dir := fleet.Write(b)
	b.SetBytes(int64(len(fleet.Clusters()) + len(fleet.Reservations())))
	b.ReportAllocs()
	for b.Loop() {
		if _, _, err := Load([]string{dir}, nil); err != nil {
			b.Fatal(err)
		}
	}
}
