package doctor

import (
	"context"
	"log/slog"
	"os"

	"github.com/pooldrift/pooldrift/internal/config"
	"github.com/pooldrift/pooldrift/internal/function/notify"
	"github.com/pooldrift/pooldrift/internal/function/state"
)

// probeRoute checks a route's variables and, if send is set, posts a test alert through it.
func probeRoute(route config.Route, send bool) probe {
	return func(ctx context.Context) Result {
		subject := "route " + route.Name
		notifier, err := notify.New([]config.Route{route}, os.Getenv, state.NewMemory(), slog.New(slog.DiscardHandler))
		switch {
		case err != nil:
			return Result{Broken, subject, err.Error(), "Set the variable here as it is set for Notify."}
		case !send:
			return Result{Subject: subject, Detail: "its variables are set; --test-alerts posts through it"}
		}
		if err := notifier.Test(ctx, route); err != nil {
			return Result{Broken, subject, err.Error(), "Check the address or key with the service that issued it."}
		}
		return Result{Subject: subject, Detail: "took a test alert"}
	}
}
