package function

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/pooldrift/pooldrift/internal/function/trigger"
	"github.com/pooldrift/pooldrift/internal/text"
)

// answerBudget ends a request before the function's timeout of 120 seconds would.
const answerBudget = 100 * time.Second

// ignore acknowledges an event that calls for no work. Pub/Sub would retry any other answer for days.
func (in *Instance) ignore(ctx context.Context, w http.ResponseWriter, cause error) {
	if errors.Is(cause, trigger.ErrInterrupted) {
		in.answer(ctx, w, cause)
		return
	}
	in.log.InfoContext(ctx, "event ignored", "cause", cause.Error())
	w.WriteHeader(http.StatusNoContent)
}

// answer acknowledges finished work, and asks for unfinished work to be delivered again.
func (in *Instance) answer(ctx context.Context, w http.ResponseWriter, err error) {
	if err == nil {
		w.WriteHeader(http.StatusNoContent)
		return
	}
	in.log.ErrorContext(ctx, "event not finished, and will be retried", "cause", text.Clip(err.Error(), maxCause))
	http.Error(w, "not finished; the log has the cause", http.StatusServiceUnavailable)
}

// maxCause keeps a log line small when a whole sweep fails.
const maxCause = 8 << 10
