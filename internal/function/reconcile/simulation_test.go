package reconcile

import (
	"context"
	"encoding/json"
	"flag"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pooldrift/pooldrift/internal/function/state"
)

var (
	schedules = flag.Uint64("schedules", 0, "how many schedules to simulate, with a tenth as many for each mutation (0: a quick few)")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first schedule")
)

const quickSchedules = 40

func TestSimulation(t *testing.T) {
	t.Parallel()
	count, seen := *schedules, map[string]bool{}
	if count == 0 {
		count = quickSchedules
	}
	var steps, transitions int
	for seed := *firstSeed; seed < *firstSeed+count; seed++ {
		s := scheduleOf(seed).run(t)
		if len(s.violations) > 0 {
			t.Fatalf("replay with -seed %d -schedules 1\n%s", seed, strings.Join(s.story, "\n"))
		}
		maps.Copy(seen, s.seen)
		steps, transitions = steps+int(s.steps.Load()), transitions+len(s.made)
	}
	t.Logf("%d schedules, %d calls, %d transitions", count, steps, transitions)
	if count < quickSchedules {
		return
	}
	// A world in which nothing goes wrong would pass too.
	for _, want := range []string{
		"denied read", "partial read", "fault in read", "fault in scope", "fault in load", "fault in save", "fault in send to pubsub", "crash in save",
		"opened coverage.unreadable", "changed capacity.minimum", "resolved reservation.machine-type",
		"resolved reservation.missing", "resolved reservation.not-shared", "resolved onprem.unhealthy",
	} {
		if !seen[want] {
			t.Errorf("no schedule had %q", want)
		}
	}
}

func TestCrashAtEveryStep(t *testing.T) {
	t.Parallel()
	seen, stride := map[string]bool{}, 1
	if *schedules == 0 {
		stride = 11
	}
	for _, queued := range []bool{false, true} {
		sch := schedule{seed: 2, changes: 1, queued: queued}
		steps := int(sch.run(t).steps.Load())
		for sch.crashAt = 2; sch.crashAt/2 <= steps; sch.crashAt += stride {
			s := sch.run(t)
			if len(s.violations) > 0 {
				t.Fatalf("%+v\n%s", sch, strings.Join(s.story, "\n"))
			}
			maps.Copy(seen, s.seen)
		}
	}
	for _, step := range []string{"scope", "load", "read", "save", "send to pubsub", "send to bigquery", "queue"} {
		if stride == 1 && !seen["crash in "+step] {
			t.Errorf("nothing crashed in %s", step)
		}
	}
}

func TestSeedReplays(t *testing.T) {
	t.Parallel()
	for seed := range uint64(5) {
		first, second := scheduleOf(seed).run(t), scheduleOf(seed).run(t)
		if diff := cmp.Diff(first.story, second.story); diff != "" {
			t.Errorf("seed %d: (-first +second)\n%s", seed, diff)
		}
	}
}

func TestSimulationCatchesMutations(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct {
		name, symptom string
		mutate        func(state.Store) state.Store
	}{
		{"no write when no finding changed", "a stale read overwrote", func(s state.Store) state.Store { return lazyStore{s, map[state.Generation]string{}} }},
		{"outbox not stored", "never got", func(s state.Store) state.Store { return forgetfulStore{s} }},
	} {
		t.Run(tc.name, func(t *testing.T) {
			t.Parallel()
			var caught, tried uint64
			for ; tried < *schedules/10 || caught == 0 && tried < 1000; tried++ {
				sch := scheduleOf(*firstSeed + tried)
				sch.mutate = tc.mutate
				if slices.ContainsFunc(sch.run(t).violations, func(v string) bool { return strings.Contains(v, tc.symptom) }) {
					caught++
				}
			}
			t.Logf("caught by %d of %d schedules", caught, tried)
			if caught == 0 {
				t.Errorf("no schedule ended in %q", tc.symptom)
			}
		})
	}
}

// A lazyStore drops a write that changes no finding and nothing that is waiting to be sent.
type lazyStore struct {
	state.Store
	gists map[state.Generation]string
}

func (s lazyStore) Save(ctx context.Context, name string, data []byte, loaded state.Generation) (state.Generation, error) {
	var gist struct{ Findings, Outbox, Rechecks json.RawMessage }
	if err := json.Unmarshal(data, &gist); err != nil || jsonOf(gist) == s.gists[loaded] {
		return loaded, err
	}
	generation, err := s.Store.Save(ctx, name, data, loaded)
	if err == nil {
		s.gists[generation] = jsonOf(gist)
	}
	return generation, err
}

// A forgetfulStore leaves the outbox out, so that transitions live only in the pass that made them.
type forgetfulStore struct{ state.Store }

func (s forgetfulStore) Save(ctx context.Context, name string, data []byte, loaded state.Generation) (state.Generation, error) {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(data, &fields); err != nil {
		return 0, err
	}
	delete(fields, "outbox")
	return s.Store.Save(ctx, name, []byte(jsonOf(fields)), loaded)
}
