package reconcile

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/function/state"
	"github.com/pooldrift/pooldrift/internal/function/trigger"
	"github.com/pooldrift/pooldrift/internal/source"
	"github.com/pooldrift/pooldrift/internal/source/scope"
	"github.com/pooldrift/pooldrift/internal/survey"
	"github.com/pooldrift/pooldrift/sinks"
)

var (
	errCrashed = errors.New("the process has crashed")
	errFault   = errors.New("service unavailable")
	simSinks   = []string{"bigquery", "pubsub"}
)

// A process is one life of an instance: a real Reconciler, whose every call outward is slow and may fail or be its last.
type process struct {
	*simulation
	reconciler *Reconciler
	slot       int
	dead       atomic.Bool
}

func (s *simulation) start(slot int) *process {
	p := &process{simulation: s, slot: slot}
	p.reconciler = &Reconciler{
		Scope: processScope{p}, Store: processStore{s.store, p}, Families: simFamilies, Log: slog.New(slog.DiscardHandler),
		Surveyor: &survey.Surveyor{Read: p.read, Scope: processScope{p}, Rules: simRules, Patience: time.Minute},
		Sinks:    map[string]sinks.Sink{},
	}
	for _, name := range simSinks {
		p.reconciler.Sinks[name] = processSink{p, name}
	}
	if s.queued {
		p.reconciler.Queue = p.queue
	}
	return p
}

// step makes one call: a delay, the effect, and another delay. A fault or a crash comes before the effect or after it.
func (p *process) step(ctx context.Context, kind, subject string, effect func() error) error {
	dice := p.dice(p.slot, kind, subject)
	there, back := time.Duration(dice.Int64N(int64(50*time.Millisecond))), time.Duration(dice.Int64N(int64(200*time.Millisecond)))
	if dice.IntN(15) == 0 {
		back *= 40
	}
	fails, crashes, lands := p.stormy() && dice.Float64() < p.faults, p.stormy() && dice.Float64() < p.crashes, dice.IntN(2) == 0

	time.Sleep(there)
	if n := int(p.steps.Add(1)); n == p.crashAt/2 {
		crashes, lands = true, p.crashAt%2 == 1
	}
	var err error
	switch {
	case p.dead.Load():
		return errCrashed
	case ctx.Err() != nil:
		return ctx.Err()
	case lands || !fails && !crashes:
		p.mu.Lock()
		err = effect()
		p.mu.Unlock()
	}
	if crashes {
		p.dead.Store(true)
		p.met("crash in " + kind)
		return errCrashed
	}
	time.Sleep(back)
	if fails {
		p.met("fault in " + kind)
		return errFault
	}
	return err
}

// sees returns the world as it was when a survey began. The calls of one survey share a context.
func (p *process) sees(ctx context.Context) world {
	p.mu.Lock()
	defer p.mu.Unlock()
	if _, ok := p.snapshots[ctx]; !ok {
		p.snapshots[ctx] = p.now()
	}
	return p.worlds[p.snapshots[ctx]]
}

func (p *process) read(ctx context.Context, s audit.Source) source.Reading {
	w, gap := p.sees(ctx), audit.Gap{Source: s, Cause: "unavailable", Transient: true}
	subject := s.Project + string(s.Kind) + s.Name
	if err := p.step(ctx, "read", subject, func() error { return nil }); err == nil {
		dice := p.dice(p.slot, "gap", subject)
		if !p.stormy() || !p.lossy || dice.Float64() >= p.faults {
			return w.read(ctx, s)
		}
		// Everything is in one zone, so a list that leaves it out is empty.
		gap.Transient, gap.Cause = false, "denied"
		if dice.IntN(2) == 0 && s.Kind != audit.Projects {
			gap.Location, gap.Cause = simZone, "partial"
		}
		p.met(gap.Cause + " read")
	}
	p.readFailed()
	return source.Reading{Gaps: []audit.Gap{gap}}
}

func (p *process) queue(ctx context.Context, work []trigger.Work) error {
	return p.step(ctx, "queue", "", func() error {
		for _, w := range work {
			p.publish(w, p.now())
		}
		return nil
	})
}

type processScope struct{ *process }

// ask answers from the survey's snapshot if the call is part of one, and else from the present.
func (p processScope) ask(ctx context.Context, subject string, answer func(world)) error {
	if deadline, _ := ctx.Deadline(); time.Until(deadline) == readBudget {
		p.sees(ctx)
	}
	err := p.step(ctx, "scope", subject, func() error {
		version, ok := p.snapshots[ctx]
		if !ok {
			version = p.now()
		}
		answer(p.worlds[version])
		return nil
	})
	if err != nil {
		p.readFailed()
	}
	return err
}

func (p processScope) Find(ctx context.Context, project string) (id string, _ error) {
	if err := p.ask(ctx, project, func(w world) { id, _ = w.Find(ctx, project) }); err != nil {
		return "", err
	}
	return id, nil
}

func (p processScope) List(ctx context.Context) (projects []scope.Project, _ error) {
	if err := p.ask(ctx, "", func(w world) { projects, _ = w.List(ctx) }); err != nil {
		return projects[:len(projects)/2], err
	}
	return projects, nil
}

func (p processScope) Left(ctx context.Context, project string) (left bool, _ error) {
	err := p.ask(ctx, "left "+project, func(w world) { left, _ = w.Left(ctx, project) })
	return left && err == nil, err
}

type processStore struct {
	state.Store
	p *process
}

// longestBackoff outlasts any wait of state.Retry, whose jitter has no seed.
const longestBackoff = 2 * time.Second

func (s processStore) Load(ctx context.Context, name string) (data []byte, generation state.Generation, _ error) {
	s.p.mu.Lock()
	conflict := s.p.conflicts[ctx]
	s.p.mu.Unlock()
	time.Sleep(time.Until(conflict.Add(longestBackoff)))
	err := s.p.step(ctx, "load", name, func() (err error) {
		s.p.loads[ctx] = moment{s.p.now(), time.Now()}
		data, generation, err = s.Store.Load(ctx, name)
		return err
	})
	return data, generation, err
}

func (s processStore) Save(ctx context.Context, name string, data []byte, loaded state.Generation) (generation state.Generation, _ error) {
	err := s.p.step(ctx, "save", name, func() (err error) {
		if generation, err = s.Store.Save(ctx, name, data, loaded); err == nil {
			s.p.committed(name, data, s.p.loads[ctx])
		}
		return err
	})
	if errors.Is(err, errFault) && s.p.dice(s.p.slot, "resent", name).IntN(2) == 0 {
		// A client that resends a write which had landed is told of a conflict.
		err = state.ErrConflict
	}
	if errors.Is(err, state.ErrConflict) {
		s.p.mu.Lock()
		s.p.conflicts[ctx] = time.Now()
		s.p.mu.Unlock()
	}
	return generation, err
}

type processSink struct {
	*process
	name string
}

func (s processSink) Send(ctx context.Context, transitions []sinks.Transition) error {
	return s.step(ctx, "send to "+s.name, transitions[0].ID, func() error {
		var err error
		if down := s.outages[s.name]; s.stormy() && time.Now().After(down) && time.Since(down) < time.Minute {
			transitions, err = transitions[:len(transitions)/2], errFault
		}
		for _, t := range transitions {
			s.received(s.name, t)
		}
		return err
	})
}
