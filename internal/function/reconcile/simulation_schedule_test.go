package reconcile

import (
	"context"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/function/state"
	"github.com/pooldrift/pooldrift/internal/function/trigger"
)

// A schedule says what a simulation goes through. Every choice that it leaves open follows from the seed.
type schedule struct {
	seed    uint64
	changes int
	// faults and crashes are the chance of each in any call.
	faults, crashes float64
	// crashAt/2 is the number of a call to crash in: after its effect if crashAt is odd, and else before.
	crashAt int
	// queued gives the instances a work topic.
	queued bool
	// lossy adds what only a sweep makes good: dropped events, denied and partial reads, changes undone at once, and a project that moves.
	lossy bool
	// mutate wraps the store, to take a safeguard out.
	mutate func(state.Store) state.Store
}

func scheduleOf(seed uint64) schedule {
	return schedule{
		seed: seed, changes: 8, queued: seed%2 == 0, lossy: seed%3 != 0,
		faults: []float64{0, 0.02, 0.02, 0.05, 0.15}[seed%5], crashes: []float64{0, 0, 0.003, 0.003, 0.01, 0.01, 0.03}[seed%7],
	}
}

// A simulation is three instances that share a store, two sinks and a changing cloud, on a fake clock.
type simulation struct {
	schedule
	store    state.Store
	outages  map[string]time.Time
	calm     atomic.Bool
	steps    atomic.Int64
	inFlight sync.WaitGroup

	mu sync.Mutex
	history
	processes [3]*process
	snapshots map[context.Context]int
	loads     map[context.Context]moment
	conflicts map[context.Context]time.Time
}

// run plays the schedule to its end, and returns the record of it.
func (sch schedule) run(t *testing.T) *simulation {
	var s *simulation
	synctest.Test(t, func(*testing.T) {
		s = &simulation{
			schedule: sch, store: state.NewMemory(), history: newHistory(), outages: map[string]time.Time{},
			snapshots: map[context.Context]int{}, loads: map[context.Context]moment{}, conflicts: map[context.Context]time.Time{},
		}
		if sch.mutate != nil {
			s.store = sch.mutate(s.store)
		}
		s.storm(rand.New(rand.NewPCG(sch.seed, 0)))
		s.settle()
		s.publish(trigger.Work{Command: trigger.Sweep}, s.now())
		s.inFlight.Wait()
		s.mu.Lock()
		defer s.mu.Unlock()
		s.checkOpen("after the last sweep")
		s.checkHistories()
	})
	return s
}

func (s *simulation) stormy() bool { return !s.calm.Load() }

// settle ends the faults and waits until all work is done. Unless the schedule is lossy, events and rechecks must then have sufficed.
func (s *simulation) settle() {
	s.calm.Store(true)
	s.inFlight.Wait()
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.lossy {
		s.checkOpen("without a sweep")
	}
}

// storm changes the cloud, mostly in bursts, and often back again.
func (s *simulation) storm(rng *rand.Rand) {
	for _, name := range simSinks {
		if s.faults > 0 && rng.IntN(2) == 0 {
			s.outages[name] = time.Now().Add(time.Duration(rng.Int64N(int64(time.Minute))))
		}
	}
	s.worlds = []world{newWorld(rng)}
	s.publish(trigger.Work{Command: trigger.Sweep}, 0)
	resource, undoable, touched := "", false, map[string]bool{}
	for range s.changes {
		time.Sleep(time.Duration(rng.Int64N(int64([]time.Duration{2 * time.Second, 4 * time.Second, time.Minute}[rng.IntN(3)]))))
		w := s.worlds[s.now()]
		if undoable = !undoable || rng.IntN(2) == 0; undoable {
			resource = w.change(rng, s.lossy)
		} else {
			w = s.worlds[s.now()-1]
		}
		if touched[resource] && !s.lossy {
			// A change that only another project's pass saw before it was undone causes no recheck, and so needs a sweep.
			s.settle()
			s.calm.Store(false)
			clear(touched)
		}
		touched[resource] = true
		s.mu.Lock()
		s.worlds = append(s.worlds, w)
		s.note("world %d: %+v", s.now(), w)
		if resource != "" && (!s.lossy || rng.IntN(6) > 0) {
			s.publish(event(resource, s.now()), s.now())
		}
		if s.lossy && (resource == "" || rng.IntN(10) == 0) {
			s.publish(trigger.Work{Command: trigger.Sweep}, s.now())
		}
		s.mu.Unlock()
	}
	time.Sleep(10 * time.Second)
}

func event(resource string, version int) trigger.Work {
	work := trigger.Work{
		Command: trigger.Audit, Project: audit.ParseName(resource).Project, Family: audit.GKE, Logged: time.Now(),
		Changes: []trigger.Change{{Resource: resource, Actor: "dana@example.com", Method: "Update", Operation: fmt.Sprint("operation-", version)}},
	}
	if strings.HasPrefix(resource, simCluster) {
		work.Family = audit.OnPrem
	}
	return work
}

// dice depend on who rolls them and when, not on the order in which goroutines happen to run.
func (s *simulation) dice(slot int, kind, subject string) *rand.Rand {
	h := fnv.New64a()
	h.Write([]byte(kind + subject))
	return rand.New(rand.NewPCG(s.seed<<32^h.Sum64(), uint64(time.Now().UnixNano())<<2|uint64(slot)))
}

// publish delivers work as Pub/Sub does: late, out of order, perhaps twice, and again until it is acknowledged.
func (s *simulation) publish(work trigger.Work, version int) {
	subject := work.Command + work.Project + string(work.Family) + work.Claimant
	for twin := range 1 + s.dice(0, "twins", subject).IntN(5)/4 {
		dice := s.dice(twin, "deliver", subject)
		s.inFlight.Go(func() {
			wait := []time.Duration{time.Second, time.Second, time.Second, time.Minute}[dice.IntN(4)]
			for range 100 {
				time.Sleep(time.Duration(dice.Int64N(int64(wait))))
				p := s.instance(dice.IntN(len(s.processes)))
				err := p.reconciler.Do(context.Background(), work)
				if err == nil && !p.dead.Load() {
					s.acknowledged(work, version)
					return
				}
				if s.lossy && s.stormy() && dice.IntN(4) == 0 {
					return
				}
				wait = 40 * time.Second
			}
			s.mu.Lock()
			defer s.mu.Unlock()
			s.violate("%+v is never acknowledged", work)
		})
	}
}

// instance returns the process in a slot, or a new one if that has crashed.
func (s *simulation) instance(slot int) *process {
	s.mu.Lock()
	defer s.mu.Unlock()
	if p := s.processes[slot]; p == nil || p.dead.Load() {
		s.processes[slot] = s.start(slot)
	}
	return s.processes[slot]
}

// acknowledged notes that the work's targets have been judged by a world no older than the version.
func (s *simulation) acknowledged(work trigger.Work, version int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if slices.ContainsFunc(s.worlds[version:], func(w world) bool { return !w.holds(work.Project) }) {
		return
	}
	for _, target := range simTargets {
		if target.Project == work.Project && (work.Family == "" || work.Family == target.Family) {
			s.judgedBy[target] = max(s.judgedBy[target], version)
		}
	}
}

func (s *simulation) met(hazard string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.seen[hazard] = true
	s.note("%s", hazard)
}

func (s *simulation) readFailed() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lastFailedRead = time.Now()
}
