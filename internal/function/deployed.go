package function

import (
	"context"
	"log/slog"
	"net/http"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/pooldrift/pooldrift/internal/config"
	"github.com/pooldrift/pooldrift/internal/config/settings"
	"github.com/pooldrift/pooldrift/internal/function/logs"
	"github.com/pooldrift/pooldrift/internal/function/notify"
	"github.com/pooldrift/pooldrift/internal/gcp"
)

const auditName, notifyName = "Audit", "Notify"

// DeployedAudit returns the Audit function for the Functions Framework.
func DeployedAudit() http.HandlerFunc {
	return deployed(auditName, func(ctx context.Context, s settings.Settings, log *slog.Logger) (http.HandlerFunc, error) {
		a, err := NewAuditor(ctx, s, os.Stdout, log)
		return a.Audit, err
	})
}

// DeployedNotify returns the Notify function for the Functions Framework.
func DeployedNotify() http.HandlerFunc {
	return deployed(notifyName, func(ctx context.Context, s settings.Settings, log *slog.Logger) (http.HandlerFunc, error) {
		n, err := NewNotifier(ctx, s, log)
		return n.Notify, err
	})
}

// deployed returns a handler that starts the function on its first request.
func deployed(name string, start func(context.Context, settings.Settings, *slog.Logger) (http.HandlerFunc, error)) http.HandlerFunc {
	log := logs.New(os.Stderr)
	if os.Getenv("FUNCTION_TARGET") == name {
		if err := checkDeployment(name, settings.FromEnvironment(), log); err != nil {
			// Ending the process fails the deployment, so the previous revision keeps serving.
			log.Error("cannot start", "cause", err.Error())
			os.Exit(2)
		}
	}
	var mu sync.Mutex
	var handler http.HandlerFunc
	// A failure is not remembered, since the metadata server may simply not have been ready.
	ready := func() (http.HandlerFunc, error) {
		mu.Lock()
		defer mu.Unlock()
		if handler == nil {
			started, err := start(context.Background(), settings.FromEnvironment(), log)
			if err != nil {
				return nil, err
			}
			handler = started
		}
		return handler, nil
	}
	return func(w http.ResponseWriter, r *http.Request) {
		if handle, err := ready(); err == nil {
			handle(w, r)
		} else {
			log.ErrorContext(logs.Traced(r), "cannot start", "cause", err.Error())
			http.Error(w, "cannot start; the log has the cause", http.StatusInternalServerError)
		}
	}
}

// checkBudget keeps a slow bucket from holding up an instance's start.
const checkBudget = 10 * time.Second

// checkDeployment finds the faults that no retry cures: in the settings, the config file and the routes' variables.
func checkDeployment(name string, s settings.Settings, log *slog.Logger) error {
	check := s.CheckWithoutScope
	if name == auditName {
		check = s.Check
	}
	if err := check(); err != nil || s.ConfigFile == "" {
		return err
	}
	conn, err := gcp.Connect(s.Endpoint)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), checkBudget)
	defer cancel()
	data, err := conn.ReadFile(ctx, s.ConfigFile, config.MaxSize)
	if err != nil && strings.HasPrefix(s.ConfigFile, "gs://") {
		// A new grant takes minutes to spread.
		log.Warn("config not checked; the first request reads it again", "cause", err.Error())
		return nil
	} else if err != nil {
		return err
	}
	c, err := config.Parse(s.ConfigFile, data)
	if err == nil && name == notifyName {
		_, err = notify.New(c.Routes, os.Getenv, nil, log)
	}
	return err
}
