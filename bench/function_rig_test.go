package bench

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	// The programs in testdata need this in go.sum, and `go mod tidy` does not look there.
	_ "github.com/GoogleCloudPlatform/functions-framework-go/funcframework"
	"golang.org/x/sync/errgroup"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/testing/fakecloud"
	"github.com/pooldrift/pooldrift/sinks"
)

const (
	findingsTopic = "projects/host/topics/findings"
	workTopic     = "projects/host/topics/work"
	// roundTrip is how long the stand-in takes over a call, where a benchmark counts in round trips.
	roundTrip = 200 * time.Millisecond
)

// A deployment is a stand-in cloud and the settings that its instances share.
type deployment struct {
	*fakecloud.Cloud
	b   *testing.B
	env []string
}

func deploy(b *testing.B, scope string, env ...string) *deployment {
	b.Helper()
	// The state is kept in memory: a deployment has a bucket, so the time that a disk takes to sync says nothing of it.
	state, err := os.MkdirTemp("/dev/shm", "pooldrift")
	if err != nil {
		b.Skip("the function is measured on Linux only: ", err)
	}
	b.Cleanup(func() { os.RemoveAll(state) })
	cloud := fakecloud.Start()
	b.Cleanup(cloud.Close)
	cloud.Put(fakecloud.Project(liveProject, "520000000001", "organizations/9"))
	return &deployment{cloud, b, slices.Concat(os.Environ(), []string{
		"FUNCTION_TARGET=Audit", "POOLDRIFT_API_ENDPOINT=" + cloud.URL,
		"POOLDRIFT_SCOPE=" + scope, "POOLDRIFT_STATE=" + state, "POOLDRIFT_TOPIC=" + findingsTopic,
	}, env)}
}

// An instance is a process that serves a function.
type instance struct {
	*exec.Cmd
	started  time.Time
	url, log string
	client   *http.Client
	b        *testing.B
}

// start runs testdata/function or testdata/empty, and returns once it listens.
func (d *deployment) start(program string) *instance {
	b := d.b
	b.Helper()
	free, err := new(net.ListenConfig).Listen(b.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		b.Fatal(err)
	}
	address := free.Addr().(*net.TCPAddr)
	free.Close()
	log, err := os.Create(filepath.Join(b.TempDir(), "log"))
	if err != nil {
		b.Fatal(err)
	}
	defer log.Close()
	i := &instance{
		Cmd: exec.CommandContext(b.Context(), binary(b, "./testdata/"+program)), url: "http://" + address.String(), log: log.Name(),
		client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}}, b: b,
	}
	i.Env, i.Stderr, i.started = append(slices.Clip(d.env), "PORT="+strconv.Itoa(address.Port)), log, time.Now()
	if err := i.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(i.stop)
	for ; time.Since(i.started) < time.Minute; time.Sleep(time.Millisecond) {
		if conn, err := new(net.Dialer).DialContext(b.Context(), "tcp", address.String()); err == nil {
			conn.Close()
			return i
		}
	}
	b.Fatalf("%s does not listen; its log ends:\n%s", program, i.logEnd())
	return nil
}

func (i *instance) stop() {
	_ = i.Process.Kill() // It may have been stopped already.
	_ = i.Wait()
}

func (i *instance) logEnd() []byte {
	log, _ := os.ReadFile(i.log) // It only adds to a failure's message.
	return log[max(0, len(log)-3000):]
}

// deliver pushes n events, so many at a time. Each is made when its turn comes, and must be acknowledged.
func (i *instance) deliver(n, atOnce int, event func(int) []byte) {
	i.b.Helper()
	var group errgroup.Group
	group.SetLimit(atOnce)
	for k := range n {
		group.Go(func() error {
			reply, err := i.client.Post(i.url, "application/json", bytes.NewReader(event(k))) //nolint:noctx // The process ends with the benchmark.
			if err != nil {
				return err
			}
			defer reply.Body.Close()
			if reply.StatusCode != http.StatusNoContent {
				return fmt.Errorf("event %d was answered with %s", k, reply.Status)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		i.b.Fatalf("%v; the log ends:\n%s", err, i.logEnd())
	}
}

// peakMiB returns the most memory that has been resident. The figure that wait4 gives would include the parent's.
func (i *instance) peakMiB() float64 {
	i.b.Helper()
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", i.Process.Pid))
	if err != nil {
		i.b.Fatal(err)
	}
	kiB, err := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	if err != nil {
		i.b.Fatal(err)
	}
	return kiB / 1024
}

// wantMismatches checks how often a wrong machine type was announced and resolved, and that nothing else raised an alarm.
func (d *deployment) wantMismatches(opened, resolved int) {
	d.b.Helper()
	got := map[string]int{}
	for _, m := range d.Messages(findingsTopic) {
		var t sinks.Transition
		if err := json.Unmarshal(m.Data, &t); err != nil {
			d.b.Fatal(err)
		}
		if t.Rule == "reservation.machine-type" {
			got[string(t.State)]++
		} else if t.Severity != audit.Info {
			d.b.Fatalf("a false alarm: %s", m.Data)
		}
	}
	if got["opened"] != opened || got["resolved"] != resolved {
		d.b.Fatalf("transitions = %v, want %d opened and %d resolved", got, opened, resolved)
	}
}

func poolEdit(age time.Duration) func(int) []byte {
	return func(int) []byte {
		return fakecloud.LogEntry{
			Service: "container.googleapis.com", Method: "google.container.v1.ClusterManager.UpdateNodePool", Actor: "ana@example.com",
			ResourceName: "projects/" + liveProject + "/locations/europe-west4/clusters/cluster-0/nodePools/pool-0", Time: time.Now().Add(-age),
		}.Push()
	}
}

func sweepOrder(int) []byte { return fakecloud.Push([]byte(`{"pooldrift":"sweep"}`)) }

func middle(samples []float64) float64 { return slices.Sorted(slices.Values(samples))[len(samples)/2] }
