package function_test

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/pooldrift/pooldrift/internal/testing/fakecloud"
)

func stateOfHeld(count int) string {
	return fmt.Sprintf(`{"version": 4, "terraform_version": "1.15.5", "serial": 1, "lineage": "l", "outputs": {"key": {"value": "s3cr3t"}}, "resources": [
		{"mode": "managed", "type": "google_compute_reservation", "name": "r", "instances": [{"attributes": {
			"name": "held", "project": %q, "zone": %q, "description": "s3cr3t", "specific_reservation_required": true,
			"specific_reservation": [{"count": %d, "instance_properties": [{"machine_type": "n2-standard-16"}]}]}}]}]}`, project, zone, count)
}

func TestALockedStateNeitherOpensNorResolves(t *testing.T) {
	r := parallelRig(t)
	folder := t.TempDir()
	state, lock := filepath.Join(folder, "terraform.tfstate"), filepath.Join(folder, ".terraform.tfstate.lock.info")
	must := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	must(os.WriteFile(state, []byte(stateOfHeld(4)), 0o600))
	must(os.WriteFile(lock, nil, 0o600))
	r.Put(held())
	r.configure(fmt.Sprintf("baselines: [%q]", state))
	r.sweep()
	r.wantHistory()

	must(os.Remove(lock))
	r.sweep()
	const opened = "opened declared.changed held"
	r.wantHistory(opened)

	must(os.WriteFile(lock, nil, 0o600))
	must(os.WriteFile(state, []byte(stateOfHeld(6)+"\n"), 0o600))
	r.sweep()
	r.wantHistory(opened)

	// A lock that was left behind is reported, once for each of the project's two targets.
	must(os.Chtimes(lock, time.Time{}, time.Now().Add(-25*time.Hour)))
	r.sweep()
	const lost = "opened coverage.unreadable vision-prod"
	r.wantHistory(opened, lost, lost)
	r.wantIn("the state", r.state(), "force-unlock")

	must(os.Remove(lock))
	r.sweep()
	if all := r.transitions(); len(all) != 6 {
		t.Errorf("three findings, opened and resolved, made %+v", all)
	}
	if strings.Contains(r.state()+r.log.String()+fmt.Sprintf("%s", r.published()), "s3cr3t") {
		t.Error("a secret of the state leaked")
	}
}

func TestAStateInABucketIsReadOnlyWhenItChanges(t *testing.T) {
	r := parallelRig(t)
	var generation, downloads atomic.Int64
	generation.Store(4)
	r.Handle("GET /storage.googleapis.com/storage/v1/b/tf/o/{object}", func(w http.ResponseWriter, request *http.Request) {
		switch {
		case request.PathValue("object") != "prod/default.tfstate":
			w.WriteHeader(http.StatusNotFound)
		case request.URL.Query().Get("alt") == "media":
			downloads.Add(1)
			_, _ = io.WriteString(w, stateOfHeld(int(generation.Load())))
		default:
			fmt.Fprintf(w, `{"generation": "%d", "size": "1"}`, generation.Load())
		}
	})
	r.Put(held())
	r.configure("baselines: [gs://tf/prod/default.tfstate]")
	r.sweep()
	r.sweep()
	r.wantCalls("default.tflock", 4)
	r.Fail("storage", fakecloud.Denied())
	generation.Store(6)
	r.deliver(poolEdited("ana@example.com").Push())
	r.Heal()
	r.sweep()
	r.wantHistory("opened declared.changed held", "opened coverage.unreadable vision-prod", "resolved coverage.unreadable vision-prod", "resolved declared.changed held")
	if downloads.Load() != 2 {
		t.Errorf("%d downloads of two generations", downloads.Load())
	}
}

func TestOceanGroupsAreComparedWithTheirState(t *testing.T) {
	r, ocean := oceanRig(t, oceanEntry)
	ocean.PutGroup("web", `{"nodeCountLimits": {"maxCount": 90}}`, 40)
	state := filepath.Join(t.TempDir(), "terraform.tfstate")
	err := os.WriteFile(state, []byte(`{"version": 4, "resources": [{"mode": "managed", "type": "spotinst_ocean_aks_np_virtual_node_group", "name": "g", "instances": [
		{"attributes": {"ocean_id": "o-5e7a", "name": "web", "max_count": 9}}, {"attributes": {"ocean_id": "o-5e7a", "name": "gone"}},
		{"attributes": {"ocean_id": "o-elsewhere", "name": "unread"}}]}]}`), 0o600)
	if err != nil {
		t.Fatal(err)
	}
	r.configure(fmt.Sprintf("{baselines: [%q], ocean: [%s]}", state, oceanEntry))
	r.sweep()
	r.wantOceanHistory("opened declared.missing o-5e7a/gone", "opened declared.changed o-5e7a/web")
}
