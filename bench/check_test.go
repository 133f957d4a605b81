package bench

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/testing/fleettest"
)

// BenchmarkCheckBesideConftest runs both programs in turn on the same files: pooldrift with every rule, and conftest with four.
func BenchmarkCheckBesideConftest(b *testing.B) {
	conftest, err := exec.LookPath("conftest")
	if err != nil {
		b.Skip("conftest is not on PATH; .ci/run installs it")
	}
	fleet := fleettest.Fleet{Pools: 10_000, MismatchEvery: 100}
	dir, out := fleet.Write(b), b.TempDir()
	clusters, reservations := filepath.Join(dir, "clusters.json"), filepath.Join(dir, "reservations.json")
	ours := program{output: filepath.Join(out, "pooldrift"), args: []string{
		binary(b, "../cmd/pooldrift"), "check", "--format", "json", "--fail-on", "never", clusters, reservations,
	}}
	theirs := program{output: filepath.Join(out, "conftest"), args: []string{
		conftest, "test", "--policy", "testdata/policy", "--combine", "--output", "json", "--no-fail", clusters, reservations,
	}}
	for b.Loop() {
		ours.run(b)
		theirs.run(b)
	}

	got, want := ourMismatches(b, ours.output), theirMismatches(b, theirs.output)
	if diff := cmp.Diff(want, got); diff != "" || len(got) != fleet.Pools/fleet.MismatchEvery {
		b.Fatalf("%d mismatches, want %d (-conftest +pooldrift):\n%s", len(got), fleet.Pools/fleet.MismatchEvery, diff)
	}
	b.ReportMetric(0, "ns/op")
	ours.report(b, "pooldrift")
	theirs.report(b, "conftest")
	b.ReportMetric(float64(theirs.wall)/float64(ours.wall), "times-as-fast")
	b.ReportMetric(float64(ours.bytes)/float64(theirs.bytes), "memory-share")
}

// A cost is the least time and the least memory that any of several runs took. Other work on the machine only adds to them.
type cost struct {
	wall  time.Duration
	bytes uint64
}

func (c *cost) record(run cost) {
	if c.wall == 0 {
		*c = run
	}
	c.wall, c.bytes = min(c.wall, run.wall), min(c.bytes, run.bytes)
}

func (c cost) report(b *testing.B, name string) {
	b.ReportMetric(c.wall.Seconds()*1000, name+"-ms")
	b.ReportMetric(float64(c.bytes)/(1<<20), name+"-MiB")
}

// A program is a command line, the file that takes its output, and its wall time and peak resident memory.
type program struct {
	args   []string
	output string
	cost
}

func (p *program) run(b *testing.B) {
	b.Helper()
	var run cost
	out, err := exec.CommandContext(b.Context(), binary(b, "./testdata/measure"), append([]string{p.output}, p.args...)...).CombinedOutput()
	if err == nil {
		_, err = fmt.Sscan(string(out), &run.wall, &run.bytes)
	}
	if err != nil {
		b.Fatalf("running %s: %v\n%s", p.args[0], err, out)
	}
	p.record(run)
}

// ourMismatches returns the findings of the rules that the policy has, worded as its messages are.
func ourMismatches(b *testing.B, path string) (found []string) {
	shared := []string{"reservation.missing", "reservation.not-specific", "reservation.machine-type", "reservation.accelerators"}
	for _, f := range readJSON[struct{ Findings []audit.Finding }](b, path).Findings {
		if slices.Contains(shared, f.Rule) {
			found = append(found, strings.Join([]string{f.Rule, f.Resource, f.Related}, " "))
		}
	}
	slices.Sort(found)
	return found
}

func theirMismatches(b *testing.B, path string) (found []string) {
	for _, result := range readJSON[[]struct{ Failures []struct{ Msg string } }](b, path) {
		for _, failure := range result.Failures {
			found = append(found, failure.Msg)
		}
	}
	slices.Sort(found)
	return found
}

func readJSON[T any](b *testing.B, path string) (v T) {
	b.Helper()
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &v)
	}
	if err != nil {
		b.Fatal(err)
	}
	return v
}
