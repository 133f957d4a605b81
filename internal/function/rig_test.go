package function_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"cloud.google.com/go/container/apiv1/containerpb"
	"cloud.google.com/go/pubsub/v2/apiv1/pubsubpb"
	"cloud.google.com/go/pubsub/v2/pstest"
	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/config/settings"
	"github.com/pooldrift/pooldrift/internal/function"
	"github.com/pooldrift/pooldrift/internal/function/logs"
	"github.com/pooldrift/pooldrift/internal/testing/fakecloud"
	"github.com/pooldrift/pooldrift/internal/testing/offline"
	"github.com/pooldrift/pooldrift/sinks"
)

func TestMain(m *testing.M) { offline.Main(m) }

const (
	project, projectNumber = "vision-prod", "520000000001"
	zone                   = "europe-west4-a"
	findingsTopic          = "projects/host/topics/findings"
	workTopic              = "projects/host/topics/work"
	findingsTable          = "host.drift.findings"
)

// A rig is the Audit function behind a real HTTP server, with its real clients on stand-ins.
type rig struct {
	*testing.T
	*fakecloud.Cloud
	settings settings.Settings
	pubsub   *pstest.Server
	server   *httptest.Server
	log, out buffer
}

type buffer struct {
	mu sync.Mutex
	b  bytes.Buffer
}

func (b *buffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.b.Write(p)
}

func (b *buffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.b.String()
}

func newRig(t *testing.T, adjust ...func(*settings.Settings)) *rig {
	t.Helper()
	r := &rig{T: t, pubsub: pstest.NewServerWithAddress("127.0.0.1:0")}
	t.Cleanup(func() { r.pubsub.Close() })
	t.Setenv("PUBSUB_EMULATOR_HOST", r.pubsub.Addr)
	for _, name := range []string{findingsTopic, workTopic} {
		if _, err := r.pubsub.GServer.CreateTopic(t.Context(), &pubsubpb.Topic{Name: name}); err != nil {
			t.Fatal(err)
		}
	}
	return r.start(adjust)
}

// parallelRig publishes over REST, as a deployment does. That needs no variable, so the test runs beside others.
func parallelRig(t *testing.T, adjust ...func(*settings.Settings)) *rig {
	t.Helper()
	t.Parallel()
	return (&rig{T: t}).start(adjust)
}

func scoped(scope string) func(*settings.Settings) {
	return func(s *settings.Settings) { s.Scope = scope }
}

func fanningOut(s *settings.Settings) { s.WorkTopic = workTopic }

func (r *rig) start(adjust []func(*settings.Settings)) *rig {
	r.Helper()
	r.Cloud = fakecloud.Start()
	r.Cleanup(r.Close)
	r.Put(fakecloud.Project(project, projectNumber, "organizations/1"))
	r.settings = settings.Settings{Scope: project, State: r.TempDir(), Topic: findingsTopic, Table: findingsTable, Endpoint: r.URL}
	for _, change := range adjust {
		change(&r.settings)
	}
	r.restart()
	return r
}

// restart replaces the function with a new instance, which shares only the state.
func (r *rig) restart() {
	r.Helper()
	a, err := function.NewAuditor(r.Context(), r.settings, &r.out, logs.New(&r.log))
	if err != nil {
		r.Fatal(err)
	}
	r.server = httptest.NewServer(http.HandlerFunc(a.Audit))
	r.Cleanup(r.server.Close)
}

func (r *rig) post(body []byte, header http.Header) int {
	r.Helper()
	request, err := http.NewRequestWithContext(r.Context(), http.MethodPost, r.server.URL, bytes.NewReader(body))
	if err != nil {
		r.Fatal(err)
	}
	if header != nil {
		request.Header = header
	}
	reply, err := r.server.Client().Do(request)
	if err != nil {
		r.Fatal(err)
	}
	defer reply.Body.Close()
	return reply.StatusCode
}

// deliver pushes an event, which must be acknowledged.
func (r *rig) deliver(body []byte) {
	r.Helper()
	if status := r.post(body, nil); status != http.StatusNoContent {
		r.Fatalf("answer = %d, want 204; log:\n%s", status, r.log.String())
	}
}

// bounce pushes an event, which must be handed back for a retry.
func (r *rig) bounce(body []byte) {
	r.Helper()
	if status := r.post(body, nil); status != http.StatusServiceUnavailable {
		r.Fatalf("answer = %d, want 503; log:\n%s", status, r.log.String())
	}
}

// begin pushes an event to the present instance. The function that it returns waits for the answer, which is 0 if there was none.
func (r *rig) begin(body []byte) func() int {
	server, status := r.server, make(chan int, 1)
	go func() {
		defer close(status)
		if reply, err := server.Client().Post(server.URL, "application/json", bytes.NewReader(body)); err == nil { //nolint:noctx // Closing the server ends it.
			reply.Body.Close()
			status <- reply.StatusCode
		}
	}()
	return func() int { return <-status }
}

func sweepEvent() []byte { return fakecloud.Push([]byte(`{"pooldrift":"sweep"}`)) }

// sweep runs a sweep and, if there is a work topic, all that comes of it.
func (r *rig) sweep() {
	r.Helper()
	r.settle(sweepEvent())
}

// settle delivers an event and then plays the work topic's subscription, until the topic is quiet.
func (r *rig) settle(body []byte) {
	r.Helper()
	first := len(r.Messages(workTopic))
	r.deliver(body)
	for i := first; i < len(r.Messages(workTopic)); i++ {
		if i > first+40 {
			r.Fatal("the work topic does not fall quiet")
		}
		r.deliver(r.Messages(workTopic)[i].Push())
	}
}

// published returns the data of every message on the findings topic.
func (r *rig) published() (all [][]byte) {
	for _, m := range r.Messages(findingsTopic) {
		all = append(all, m.Data)
	}
	if r.pubsub != nil {
		for _, m := range r.pubsub.Messages() {
			if m.Topic == findingsTopic {
				all = append(all, m.Data)
			}
		}
	}
	return all
}

func (r *rig) stateFile() string {
	return filepath.Join(r.settings.State, "targets", project, "gke.json")
}

// state returns the stored state of the project's GKE target.
func (r *rig) state() string {
	r.Helper()
	data, err := os.ReadFile(r.stateFile())
	if err != nil {
		r.Fatal(err)
	}
	return string(data)
}

func (r *rig) wantIn(what, text string, parts ...string) {
	r.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			r.Errorf("%s lacks %q:\n%.3000s", what, part, text)
		}
	}
}

func (r *rig) wantCalls(substring string, want int) {
	r.Helper()
	if calls := r.Calls(substring); len(calls) != want {
		r.Errorf("calls with %q = %q, want %d", substring, calls, want)
	}
}

// transitions returns what is on the topic, without what was sent twice.
func (r *rig) transitions() (all []sinks.Transition) {
	r.Helper()
	for _, data := range r.published() {
		var t sinks.Transition
		if err := json.Unmarshal(data, &t); err != nil {
			r.Fatal(err)
		}
		all = append(all, t)
	}
	slices.SortStableFunc(all, func(a, b sinks.Transition) int { return cmp.Compare(a.Sequence, b.Sequence) })
	return slices.CompactFunc(all, func(a, b sinks.Transition) bool { return a.TransitionID == b.TransitionID })
}

// wantHistory compares the errors and warnings on the topic with lines of the form "STATE RULE NAME[ by ACTOR]".
func (r *rig) wantHistory(want ...string) {
	r.Helper()
	var got []string
	for _, t := range r.transitions() {
		if t.Severity == audit.Info {
			continue
		}
		name := audit.ParseName(t.Resource)
		line := fmt.Sprint(t.State, " ", t.Rule, " ", cmp.Or(name.Last(), name.Project))
		if t.Actor != "" {
			line += " by " + t.Actor
		}
		got = append(got, line)
	}
	if diff := gocmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		r.Errorf("history (-want +got):\n%s", diff)
	}
}

// fleet is a cluster whose one pool names the reservation "held", which fits if machineType is n2-standard-16.
func fleet(machineType string) *containerpb.Cluster {
	return fakecloud.Cluster(project, "europe-west4", "main", fakecloud.Pool("batch", machineType, "held", zone))
}

func held() fakecloud.Resource {
	return fakecloud.Reservation(project, zone, "held", "n2-standard-16", 6)
}

func poolEdited(actor string) fakecloud.LogEntry {
	return fakecloud.LogEntry{
		Service: "container.googleapis.com", Method: "google.container.v1.ClusterManager.UpdateNodePool", Actor: actor,
		ResourceName: "projects/" + project + "/locations/europe-west4/clusters/main/nodePools/batch",
	}
}
