// Package reconcile keeps each target's stored findings equal to what the rules find, and delivers the difference.
package reconcile

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/batch"
	"github.com/pooldrift/pooldrift/internal/function/state"
	"github.com/pooldrift/pooldrift/internal/function/trigger"
	"github.com/pooldrift/pooldrift/internal/panics"
	"github.com/pooldrift/pooldrift/internal/source/scope"
	"github.com/pooldrift/pooldrift/internal/survey"
	"github.com/pooldrift/pooldrift/sinks"
)

// Scope is the set of audited projects, as [scope.Scope] describes it.
type Scope interface {
	survey.Scope
	Left(ctx context.Context, project string) (bool, error)
}

// A Reconciler does the work that events ask for. Any number of them, in any number of processes, may share a store.
type Reconciler struct {
	Scope    Scope
	Surveyor *survey.Surveyor
	// Families returns the families that a project has targets in.
	Families func(project string) []audit.Family
	// Policy, if it is set, adjusts a finding's severity and muting, and reports false to drop it.
	Policy func(f *audit.Finding, now time.Time) bool
	Store  state.Store
	// Sinks are keyed by a name under which each one's progress is stored.
	Sinks map[string]sinks.Sink
	// Queue hands work to whichever instance is free. If it is nil, the work is done here and now.
	Queue func(context.Context, []trigger.Work) error
	// Sample, if it is set, is given what each pass of a sweep read.
	Sample func(ctx context.Context, inv *audit.Inventory, swept time.Time) error
	Log    *slog.Logger

	passes batch.Queue[audit.Target, request, struct{}]

	mu sync.Mutex
	// forwarding holds the rechecks that this process has under way.
	forwarding map[recheckID]bool
}

// Do does the work. It returns nil once every transition is in every sink, and an error only where trying again can help.
func (r *Reconciler) Do(ctx context.Context, work trigger.Work) error {
	if work.Command == trigger.Sweep {
		return r.sweep(ctx, work.Swept)
	}
	project, err := r.Scope.Find(ctx, work.Project)
	switch {
	case errors.Is(err, scope.ErrHidden):
		r.Log.WarnContext(ctx, "event ignored", "project", work.Project, "cause", err.Error())
		return nil
	case err != nil:
		return err
	case project == "":
		r.Log.InfoContext(ctx, "event ignored", "project", work.Project, "cause", "the project is out of scope")
		return nil
	}
	work.Changes = bounded(work.Changes)
	families := r.Families(project)
	if work.Family != "" {
		families = slices.DeleteFunc(slices.Clone(families), func(f audit.Family) bool { return f != work.Family })
	}
	return each(families, len(families), func(family audit.Family) error {
		return r.enqueue(ctx, audit.Target{Project: project, Family: family}, request{Work: work})
	})
}

// A request is one piece of work for a target.
type request struct {
	trigger.Work
	// retire asks that all findings be closed, if the project has indeed left the scope.
	retire bool
}

// enqueue waits for a pass of the target that starts after now, and for the rechecks that it causes.
func (r *Reconciler) enqueue(ctx context.Context, target audit.Target, req request) error {
	_, err := r.passes.Do(ctx, target, req, func(ctx context.Context, requests []request, release func()) (struct{}, error) {
		rechecks, err := r.pass(ctx, target, requests)
		// A recheck can come back to this target, so the next pass must be free to start.
		release()
		return struct{}{}, errors.Join(err, r.forward(ctx, target, rechecks))
	})
	if err != nil {
		return fmt.Errorf("auditing %s: %w", target, err)
	}
	return nil
}

// each calls do for every item, at most limit at a time. One failure or panic stops no other.
func each[T any](items []T, limit int, do func(T) error) error {
	errs := make([]error, len(items))
	slots := make(chan struct{}, limit)
	var group sync.WaitGroup
	for i, item := range items {
		slots <- struct{}{}
		group.Go(func() {
			defer func() { <-slots }()
			errs[i] = panics.Catch(func() error { return do(item) })
		})
	}
	group.Wait()
	return errors.Join(errs...)
}
