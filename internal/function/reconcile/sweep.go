package reconcile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/function/trigger"
	"github.com/pooldrift/pooldrift/internal/gcp"
)

// projectsAtOnce bounds the work that one process does side by side. Most of a pass is spent waiting.
const projectsAtOnce = 32

// sweep audits every project in scope, and retires the targets of those that have left it.
func (r *Reconciler) sweep(ctx context.Context, swept time.Time) error {
	start := time.Now()
	// The message's own time stays the same when it is delivered again.
	swept = cmp.Or(swept, start).UTC()
	// The state is listed first, so that a project created meanwhile is not taken for one that left.
	objects, storeErr := r.Store.List(ctx, targetFolder)
	projects, listErr := r.Scope.List(ctx)

	work, listed := make([]trigger.Work, len(projects)), map[string]bool{}
	for i, p := range projects {
		work[i], listed[p.ID] = trigger.Work{Command: trigger.Audit, Project: p.ID, Number: p.Number, Parent: p.Parent, Swept: swept}, true
	}
	var unlisted []audit.Target
	for _, object := range objects {
		switch target, ok := targetOf(object); {
		case !ok:
		case listed[target.Project] && slices.Contains(r.Families(target.Project), target.Family):
		case listErr == nil || listed[target.Project]:
			unlisted = append(unlisted, target)
		default:
			// Without a whole list nothing is known to have left, and what was audited before is audited again.
			work = append(work, trigger.Work{Command: trigger.Audit, Project: target.Project, Family: target.Family, Swept: swept})
		}
	}
	err := errors.Join(storeErr, r.dispatch(ctx, work), each(unlisted, projectsAtOnce, func(target audit.Target) error { return r.retire(ctx, target) }))
	switch {
	case listErr != nil && !gcp.IsTransient(listErr):
		r.Log.ErrorContext(ctx, "sweep incomplete", "projects", len(projects), "cause", listErr.Error())
	case listErr != nil || err != nil:
		return fmt.Errorf("sweeping: %w", errors.Join(listErr, err))
	default:
		r.Log.InfoContext(ctx, "sweep complete", "projects", len(projects), "duration_ms", time.Since(start).Milliseconds())
	}
	return err
}

// retire closes the findings of a target that a whole listing of the scope lacks.
func (r *Reconciler) retire(ctx context.Context, target audit.Target) error {
	s, err := load(ctx, r.Store, target)
	if err != nil || s.ReadAt.IsZero() && len(s.Findings)+len(s.Outbox)+len(s.Rechecks) == 0 {
		return err
	}
	return r.enqueue(ctx, target, request{retire: true})
}

// dispatch queues work or, without a queue, does it.
func (r *Reconciler) dispatch(ctx context.Context, work []trigger.Work) error {
	if r.Queue != nil {
		return r.Queue(ctx, work)
	}
	return each(work, projectsAtOnce, func(w trigger.Work) error { return r.Do(ctx, w) })
}
