package review

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"cloud.google.com/go/compute/apiv1/computepb"
	"cloud.google.com/go/container/apiv1/containerpb"
	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"google.golang.org/api/gkeonprem/v1"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/audit/rules"
	"github.com/pooldrift/pooldrift/internal/config/settings"
	"github.com/pooldrift/pooldrift/internal/input/files"
	"github.com/pooldrift/pooldrift/internal/input/saved"
	"github.com/pooldrift/pooldrift/internal/testing/fakecloud"
	"github.com/pooldrift/pooldrift/internal/testing/offline"
)

func TestMain(m *testing.M) { offline.Main(m) }

// Each archive holds one faulty resource in every format that can describe it, and in beside.json what it is judged with.
// The stand-in cloud serves that and export.json.
func TestOneFaultIsOneFindingWhateverItsSource(t *testing.T) {
	for _, tc := range []struct {
		archive, rule  string
		faulty, beside fakecloud.Resource
	}{
		{"pool", "reservation.machine-type", new(containerpb.Cluster), new(computepb.Reservation)},
		{"vmware", "onprem.node-size", new(gkeonprem.VmwareCluster), new(gkeonprem.VmwareNodePool)},
		{"bare-metal", "onprem.ip-overlap", new(gkeonprem.BareMetalCluster), new(gkeonprem.BareMetalNodePool)},
	} {
		t.Run(tc.archive, func(t *testing.T) {
			archive, err := txtar.ParseFile("testdata/" + tc.archive + ".txtar")
			must(t, err)
			formats := map[string][]byte{}
			for _, f := range archive.Files {
				formats[f.Name] = f.Data
			}
			beside := formats["beside.json"]
			delete(formats, "beside.json")

			live := scanOf(t, decodeOne(t, formats["export.json"], tc.faulty), decodeOne(t, beside, tc.beside))
			want := loud(live)
			if len(want) != 1 || want[0].Rule != tc.rule {
				t.Fatalf("live state gives %+v, want one %s", want, tc.rule)
			}
			var scan bytes.Buffer
			must(t, saved.Write(&scan, live.Inventory, live.Projects))
			formats["saved-scan.json"] = scan.Bytes()

			for name, data := range formats {
				path := filepath.Join(t.TempDir(), name)
				must(t, os.WriteFile(path, data, 0o600))
				c, _, err := files.Load([]string{"-", path}, bytes.NewReader(beside))
				must(t, err)
				if diff := cmp.Diff(want, loud(Files(c, false, rules.All()))); diff != "" {
					t.Errorf("-live +%s:\n%s", name, diff)
				}
			}
		})
	}
}

// loud returns the errors and warnings.
func loud(v *Verdict) []audit.Finding {
	return slices.DeleteFunc(slices.Clone(v.Findings), func(f audit.Finding) bool { return f.Severity == audit.Info })
}

// decodeOne fills a resource from a JSON list of one.
func decodeOne(t *testing.T, list []byte, into fakecloud.Resource) fakecloud.Resource {
	t.Helper()
	var items []json.RawMessage
	must(t, json.Unmarshal(list, &items))
	if message, ok := into.(proto.Message); ok {
		must(t, protojson.Unmarshal(items[0], message))
	} else {
		must(t, json.Unmarshal(items[0], into))
	}
	return into
}

func scanOf(t *testing.T, resources ...fakecloud.Resource) *Verdict {
	t.Helper()
	cloud := fakecloud.Start()
	t.Cleanup(cloud.Close)
	cloud.Put(resources...)
	reviewer, err := NewReviewer(t.Context(), settings.Settings{Scope: "ml-prod", Endpoint: cloud.URL})
	must(t, err)
	v, err := reviewer.Scan(t.Context())
	must(t, err)
	return v
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
