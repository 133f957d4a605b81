package load_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pooldrift/pooldrift/audit/rules"
	"github.com/pooldrift/pooldrift/load"
)

// fleet copies the sample fleet, with other files added or, if empty, taken out.
func fleet(t *testing.T, others map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	err := os.CopyFS(dir, os.DirFS("testdata/fleet"))
	for name, content := range others {
		if path := filepath.Join(dir, name); content == "" {
			err = errors.Join(err, os.Remove(path))
		} else {
			err = errors.Join(err, os.WriteFile(path, []byte(content), 0o600))
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestWhatIsNotJudgedIsSaid(t *testing.T) {
	const nullScan = `{"pooldrift_scan": 1, "inventory": {"OceanGroups": [null]}}`
	for name, tc := range map[string]struct {
		others   map[string]string
		complete bool
		want     []string
	}{
		"no reservations":                 {map[string]string{"reservations.json": ""}, false, []string{"coverage.unreadable ."}},
		"no reservations, and complete":   {map[string]string{"reservations.json": ""}, true, []string{"reservation.missing pool.tfvars"}},
		"a broken file beside the rest":   {map[string]string{"scan.json": nullScan}, false, []string{"reservation.machine-type pool.tfvars", "coverage.unreadable scan.json"}},
		"a broken file proves no absence": {map[string]string{"reservations.json": `[{"selfLink": `}, true, []string{"coverage.unreadable reservations.json", "coverage.unreadable ."}},
	} {
		sets, err := load.Files(fleet(t, tc.others))
		if err != nil {
			t.Fatal(err)
		}
		sets[0].Inventory.Complete = tc.complete
		var got []string
		findings, _ := sets[0].Evaluate(rules.All())
		for _, f := range findings {
			got = append(got, f.Rule+" "+filepath.Base(f.File))
		}
		if diff := cmp.Diff(tc.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestEachEnvironmentIsASet(t *testing.T) {
	const group = "ocean_vng_name = \"web\"\nocean_id = \"o-1a2b3c4d\"\nspot_percentage = "
	sets, err := load.Files(fleet(t, map[string]string{"dev.tfvars": group + "10", "prod.tfvars": group + "20"}))
	if err != nil {
		t.Fatal(err)
	}
	var got []int64
	for _, set := range sets {
		got = append(got, *set.Inventory.OceanGroups[0].SpotPercentage)
	}
	if slices.Sort(got); !slices.Equal(got, []int64{10, 20}) {
		t.Errorf("the sets have %v", got)
	}
}

func TestNothingToLoadIsAnError(t *testing.T) {
	for _, paths := range [][]string{nil, {"absent.json"}, {t.TempDir()}} {
		if _, err := load.Files(paths...); err == nil {
			t.Errorf("%q gave no error", paths)
		}
	}
}
