package function

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"time"

	"github.com/pooldrift/pooldrift/internal/config/settings"
	"github.com/pooldrift/pooldrift/internal/function/logs"
	"github.com/pooldrift/pooldrift/internal/function/notify"
	"github.com/pooldrift/pooldrift/internal/function/trigger"
)

// A Notifier is the Notify function.
type Notifier struct {
	*Instance
	notifier *notify.Notifier
}

// NewNotifier makes the Notify function alone, which needs no scope.
func NewNotifier(ctx context.Context, s settings.Settings, log *slog.Logger) (*Notifier, error) {
	if err := s.CheckWithoutScope(); err != nil {
		return nil, err
	}
	in, err := newInstance(ctx, s, log)
	if err != nil {
		return nil, err
	}
	return in.Notifier()
}

// Notifier makes the Notify function on the same config and state. It fails if a route's variable is not set.
func (in *Instance) Notifier() (*Notifier, error) {
	notifier, err := notify.New(in.Config.Routes, os.Getenv, in.Store, in.log)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", in.ConfigFile, err)
	}
	return &Notifier{in, notifier}, nil
}

// Tick releases held alerts at each interval until ctx ends. A deployment has Cloud Scheduler for that.
func (n *Notifier) Tick(ctx context.Context, interval time.Duration) {
	for ticks := time.Tick(interval); len(n.Config.Routes) > 0; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			if err := n.notifier.Do(ctx, notify.Work{}); err != nil && ctx.Err() == nil {
				n.log.ErrorContext(ctx, "tick failed", "cause", err.Error())
			}
		}
	}
}

// Notify is the Notify function.
func (n *Notifier) Notify(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(logs.Traced(r), answerBudget)
	defer cancel()
	message, err := trigger.Open(r)
	var work notify.Work
	if err == nil {
		work, err = notify.Parse(message.Data)
	}
	if err != nil {
		n.ignore(ctx, w, err)
		return
	}
	n.answer(ctx, w, n.notifier.Do(ctx, work))
}
