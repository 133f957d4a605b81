package function_test

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pooldrift/pooldrift/internal/config/settings"
	"github.com/pooldrift/pooldrift/internal/function"
	"github.com/pooldrift/pooldrift/internal/function/logs"
	"github.com/pooldrift/pooldrift/internal/testing/fakecloud"
)

// configure starts a new instance with a config file.
func (r *rig) configure(config string) {
	r.Helper()
	r.settings.ConfigFile = filepath.Join(r.TempDir(), "drift.yaml")
	if err := os.WriteFile(r.settings.ConfigFile, []byte(config), 0o600); err != nil {
		r.Fatal(err)
	}
	r.restart()
}

func muteUntil(date string) string {
	return "mutes: [{resource: '*/batch', reason: migration, owner: sre, until: " + date + "}]\n"
}

// hook serves the address in $HOOK, and returns what has been posted to it.
func (r *rig) hook(status int) *buffer {
	posts := new(buffer)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		_, _ = io.Copy(posts, request.Body)
		w.WriteHeader(status)
	}))
	r.Cleanup(server.Close)
	r.Setenv("HOOK", server.URL+"/s3cr3t")
	return posts
}

const hookRoute = "routes: [{channel: webhook, url_env: HOOK, min_severity: warning}]\n"

func TestAMutedFindingIsRecordedAndAlertsWhenItsMuteEnds(t *testing.T) {
	r := newRig(t)
	posts := r.hook(http.StatusOK)
	relay := func() {
		n, err := function.NewNotifier(t.Context(), settings.Settings{State: r.settings.State, ConfigFile: r.settings.ConfigFile}, logs.New(&r.log))
		if err != nil {
			t.Fatal(err)
		}
		for _, data := range append(r.published(), []byte("junk")) {
			answer := httptest.NewRecorder()
			n.Notify(answer, httptest.NewRequest(http.MethodPost, "/", strings.NewReader(string(fakecloud.Push(data)))))
			if answer.Code != http.StatusNoContent {
				t.Fatalf("answer = %d; log:\n%s", answer.Code, r.log.String())
			}
		}
	}
	r.Put(fleet("n2-standard-4"), held())
	r.configure(hookRoute + muteUntil("2999-01-01"))
	r.sweep()
	if relay(); posts.String() != "" {
		t.Errorf("posted while muted: %s", posts)
	}
	// The finding cannot be judged, but its mute still ends.
	r.Fail("/clusters", fakecloud.Denied())
	r.configure(hookRoute + muteUntil("2001-01-01") + "severities: {coverage.unreadable: off}")
	r.sweep()
	relay()
	r.wantHistory("opened reservation.machine-type batch", "changed reservation.machine-type batch")
	if n := strings.Count(posts.String(), `"transition_id"`); n != 1 {
		t.Errorf("%d posts: %s", n, posts)
	}
}

func TestSwitchingARuleOffResolvesItAndCustomRulesRun(t *testing.T) {
	r := parallelRig(t)
	r.Put(fleet("n2-standard-4"), held())
	r.sweep()
	r.configure(`
severities: {reservation.machine-type: off}
custom: [{name: small, kind: node_pool, when: "node_pool.machine_type.endsWith('-4')", message: Too small.}]`)
	r.deliver(poolEdited("ana@example.com").Push())
	r.wantHistory("opened reservation.machine-type batch", "opened custom.small batch by ana@example.com", "resolved reservation.machine-type batch")
}

func TestDoctorSendsATestAlert(t *testing.T) {
	r := newRig(t)
	r.configure(hookRoute)
	r.wantIn("the diagnosis", r.diagnose(), "route webhook-HOOK", "HOOK")
	if posts := r.hook(http.StatusOK); r.diagnose() != "" || posts.String() == "" {
		t.Errorf("a working route took %q", posts)
	}
	r.hook(http.StatusNotFound)
	if broken := r.diagnose(); !strings.Contains(broken, "404") || strings.Contains(broken, "s3cr3t") {
		t.Errorf("broken: %s", broken)
	}
}

func TestAConfigInABucketIsReadAndItsFaultNamed(t *testing.T) {
	r := parallelRig(t)
	r.Handle("GET /storage.googleapis.com/storage/v1/b/conf/o/drift.yaml", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "\nroute: []") })
	r.settings.ConfigFile = "gs://conf/drift.yaml"
	if _, err := function.NewAuditor(t.Context(), r.settings, io.Discard, logs.New(io.Discard)); err == nil || !strings.Contains(err.Error(), `gs://conf/drift.yaml:2: unknown key "route"`) {
		t.Errorf("function.NewAuditor() = %v", err)
	}
}

func TestTicksReleaseWhatWasHeld(t *testing.T) {
	r := newRig(t)
	posts := r.hook(http.StatusOK)
	r.Put(fleet("n2-standard-4"), held())
	r.configure("routes: [{channel: webhook, url_env: HOOK, for: 50ms}]")
	r.sweep()
	n, err := function.NewNotifier(t.Context(), r.settings, logs.New(&r.log))
	if err != nil {
		t.Fatal(err)
	}
	n.Notify(httptest.NewRecorder(), httptest.NewRequest(http.MethodPost, "/", strings.NewReader(string(fakecloud.Push(r.published()[0])))))
	// The state is written once more after the post, which must be over before its folder is removed.
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	ticking := make(chan struct{})
	go func() { n.Tick(ctx, 10*time.Millisecond); close(ticking) }()
	for posts.String() == "" && ctx.Err() == nil {
		time.Sleep(5 * time.Millisecond)
	}
	stop()
	<-ticking
	last := httptest.NewRecorder()
	n.Notify(last, httptest.NewRequest(http.MethodPost, "/", bytes.NewReader(fakecloud.Push([]byte(`{"pooldrift":"tick"}`)))))
	if last.Code != http.StatusNoContent || strings.Count(posts.String(), "reservation.machine-type") != 1 {
		t.Errorf("answer %d; posts: %s", last.Code, posts)
	}
}
