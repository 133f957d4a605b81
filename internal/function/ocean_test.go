package function_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/config/settings"
	"github.com/pooldrift/pooldrift/internal/function"
	"github.com/pooldrift/pooldrift/internal/function/logs"
	"github.com/pooldrift/pooldrift/internal/testing/fakecloud"
)

const (
	spotToken   = "hush-4f1c9e"
	spotSecret  = "projects/host/secrets/spot/versions/latest"
	oceanEntry  = "{project: " + project + ", ocean_id: o-5e7a, account_id: act-77}"
	crossedSize = `{"nodeCountLimits": {"minCount": 9, "maxCount": 4}}`
	narrow      = `{"vmSizes": {"filters": {"minVCpu": 96, "series": ["Bs"]}}}`
)

func oceanConfig(t *testing.T, entries ...string) func(*settings.Settings) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "config.yaml")
	if err := os.WriteFile(path, []byte("ocean: ["+strings.Join(entries, ", ")+"]"), 0o600); err != nil {
		t.Fatal(err)
	}
	return func(s *settings.Settings) { s.ConfigFile = path }
}

func oceanRig(t *testing.T, entries ...string) (*rig, *fakecloud.Ocean) {
	t.Helper()
	t.Setenv("SPOTINST_TOKEN", spotToken)
	r := (&rig{T: t}).start([]func(*settings.Settings){oceanConfig(t, entries...)})
	t.Cleanup(func() {
		state, _ := os.ReadFile(filepath.Join(r.settings.State, "targets", project, "ocean.json"))
		if all := fmt.Sprintf("%s %s %s %s", r.log.String(), r.published(), state, r.Calls("")); strings.Contains(all, "hush") {
			t.Errorf("the token leaked:\n%s", all)
		}
	})
	return r, r.ServeOcean("o-5e7a", "act-77", spotToken)
}

// wantOceanHistory compares the topic with lines of the form "STATE RULE NAME".
func (r *rig) wantOceanHistory(want ...string) {
	r.Helper()
	var got []string
	for _, t := range r.transitions() {
		if t.Project != project {
			r.Errorf("%s is in project %q", t.Rule, t.Project)
		}
		got = append(got, fmt.Sprint(t.State, " ", t.Rule, " ", audit.ShortName(t.Resource)))
	}
	if diff := gocmp.Diff(want, got); diff != "" {
		r.Errorf("history (-want +got):\n%s", diff)
	}
}

func (r *rig) wantPublished(parts ...string) {
	r.Helper()
	r.wantIn("the topic", fmt.Sprintf("%s", r.published()), parts...)
}

func TestOceanGroupsInheritAndAreSwept(t *testing.T) {
	r, ocean := oceanRig(t, oceanEntry)
	ocean.SetTemplate(`{"strategy": {"spotPercentage": 100, "fallbackToOd": false}}`)
	ocean.PutGroup("web", `{"nodeCountLimits": {"minCount": 2}}`, 40)
	ocean.PutGroup("api", `{"nodeCountLimits": {"minCount": 2}, "strategy": {"spotPercentage": 0}}`, 40)
	r.sweep()
	r.wantPublished("//api.spotinst.io/oceans/o-5e7a/virtualNodeGroups/web", "inherits this")
	r.wantCalls("api.spotinst.io", 2)

	ocean.RemoveGroup("web")
	r.sweep()
	ocean.PutGroup("api", narrow, 0)
	r.sweep()
	ocean.PutGroup("api", narrow, 1)
	r.sweep()
	r.wantOceanHistory("opened ocean.spot-fallback o-5e7a/web", "resolved ocean.spot-fallback o-5e7a/web",
		"opened ocean.filters o-5e7a/api", "resolved ocean.filters o-5e7a/api")
}

func TestAFailedSpotReadHoldsFindingsOpen(t *testing.T) {
	for name, tc := range map[string]struct {
		fail func(*rig)
		says string
	}{
		"no token":        {func(r *rig) { r.Setenv("SPOTINST_TOKEN", "") }, "the variable SPOTINST_TOKEN holds no Spot API token"},
		"two lines":       {func(r *rig) { r.Setenv("SPOTINST_TOKEN", spotToken+"\nact-77") }, "holds no Spot API token"},
		"a revoked token": {func(r *rig) { r.Setenv("SPOTINST_TOKEN", "hush-old") }, "a token that may view account act-77"},
		"template denied": {func(r *rig) { r.Fail("np/cluster", fakecloud.Denied()) }, "getting the cluster: Spot answered 403"},
		"list denied":     {func(r *rig) { r.Fail("virtualNodeGroup?", fakecloud.Denied()) }, "listing the groups: Spot answered 403"},
		"sizes denied":    {func(r *rig) { r.Fail("vmSizes", fakecloud.Denied()) }, "in o-5e7a/api: counting the VM sizes"},
	} {
		t.Run(name, func(t *testing.T) {
			r, ocean := oceanRig(t, oceanEntry)
			ocean.PutGroup("api", narrow, 0)
			r.sweep()
			ocean.PutGroup("api", narrow, 3)
			tc.fail(r)
			r.sweep()
			r.wantOceanHistory("opened ocean.filters o-5e7a/api", "opened coverage.unreadable "+project)
			r.wantPublished(tc.says, "ocean/virtualNodeGroups")

			r.Heal()
			t.Setenv("SPOTINST_TOKEN", spotToken)
			r.sweep()
			if all := r.transitions(); len(all) != 4 || all[2].State != "resolved" || all[3].State != "resolved" {
				t.Errorf("once the read works: %+v", all)
			}
		})
	}
}

func TestAMissingOceanHoldsBackNoOther(t *testing.T) {
	r, ocean := oceanRig(t, strings.Replace(oceanEntry, "o-5e7a", "o-0", 1), oceanEntry)
	ocean.PutGroup("api", crossedSize, 3)
	r.sweep()
	ocean.RemoveGroup("api")
	r.sweep()
	r.wantOceanHistory("opened ocean.bounds o-5e7a/api", "opened coverage.unreadable "+project, "resolved ocean.bounds o-5e7a/api")
	r.wantPublished("Check that o-0 is an Ocean AKS cluster of account act-77")
}

func TestAThrottledSweepIsHandedBack(t *testing.T) {
	r, ocean := oceanRig(t, oceanEntry)
	ocean.PutGroup("api", crossedSize, 3)
	r.sweep()
	r.ResetCalls()
	ocean.Throttle(600)
	r.bounce(sweepEvent())
	r.bounce(sweepEvent())
	r.wantCalls("api.spotinst.io", 1)
	r.wantOceanHistory("opened ocean.bounds o-5e7a/api")
}

func TestSpotsTokenFromSecretManager(t *testing.T) {
	r, ocean := oceanRig(t, strings.Replace(oceanEntry, "}", ", token_secret: "+spotSecret+"}", 1))
	t.Setenv("SPOTINST_TOKEN", "")
	r.ServeSecret(spotSecret, spotToken+"\n")
	ocean.PutGroup("api", crossedSize, 3)
	r.sweep()
	r.Fail("secretmanager", fakecloud.Denied())
	r.sweep()
	r.wantOceanHistory("opened ocean.bounds o-5e7a/api", "opened coverage.unreadable "+project)
	r.wantPublished("secretmanager.versions.access")
}

func TestABadOceanEntryIsRefusedAtStart(t *testing.T) {
	r := parallelRig(t)
	with := func(more string) string { return strings.Replace(oceanEntry, "}", ", "+more+"}", 1) }
	for entry, want := range map[string]string{
		strings.Replace(oceanEntry, project, "elsewhere", 1): "ocean[0]: project elsewhere is not in the scope",
		oceanEntry + ", " + oceanEntry:                       "ocean[1]: o-5e7a is named twice",
		"{project: " + project + ", ocean_id: o-1}":          "config.yaml:1: ocean[0].account_id: this is required",
		strings.Replace(oceanEntry, "o-5e7a", "vng-1", 1):    "ocean_id: this takes the id of an Ocean cluster",
		with("token_env: " + spotToken):                      "not its value",
		with("token_secret: " + spotToken):                   "not the token itself",
		with("token_env: T, token_secret: " + spotSecret):    "not both",
	} {
		settings := r.settings
		oceanConfig(t, entry)(&settings)
		if _, err := function.NewAuditor(t.Context(), settings, &r.out, logs.New(&r.log)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hush") {
			t.Errorf("%s: error = %v, want %q", entry, err, want)
		}
	}
}
