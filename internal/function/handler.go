package function

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/pooldrift/pooldrift/internal/function/logs"
	"github.com/pooldrift/pooldrift/internal/function/trigger"
	"github.com/pooldrift/pooldrift/internal/source/scope"
	"github.com/pooldrift/pooldrift/internal/text"
)

// answerBudget ends a request before the function's timeout of 120 seconds would.
const answerBudget = 100 * time.Second

// Audit is the Audit function.
func (a *App) Audit(w http.ResponseWriter, r *http.Request) {
	ctx := logs.Traced(r)
	message, err := trigger.Open(r)
	var work trigger.Work
	if err == nil {
		work, err = trigger.Parse(message)
	}
	if err != nil {
		a.ignore(ctx, w, err)
		return
	}
	// A sweep with no topic to fan out through takes as long as its projects do, and each of its passes has a budget.
	if work.Command != trigger.Sweep || a.settings.WorkTopic != "" {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, answerBudget)
		defer cancel()
	}
	if work.Number != "" && work.Parent != "" {
		a.scope.Learn(scope.Project{ID: work.Project, Number: work.Number, Parent: work.Parent}, message.Time)
	}
	for _, work := range a.route(work) {
		err = errors.Join(err, a.reconciler.Do(ctx, work))
	}
	a.answer(ctx, w, err)
}

// ignore acknowledges an event that calls for no work. Pub/Sub would retry any other answer for days.
func (b *base) ignore(ctx context.Context, w http.ResponseWriter, cause error) {
	if errors.Is(cause, trigger.ErrInterrupted) {
		b.answer(ctx, w, cause)
		return
	}
	b.log.InfoContext(ctx, "event ignored", "cause", cause.Error())
	w.WriteHeader(http.StatusNoContent)
}

// answer acknowledges finished work, and asks for unfinished work to be delivered again.
func (b *base) answer(ctx context.Context, w http.ResponseWriter, err error) {
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
		return
	}
	b.log.ErrorContext(ctx, "event not finished, and will be retried", "cause", text.Clip(err.Error(), maxCause))
	http.Error(w, "not finished; the log has the cause", http.StatusServiceUnavailable)
}

// maxCause keeps a log line small when a whole sweep fails.
const maxCause = 8 << 10
