// Package function wires together what is deployed: Audit, which turns events into findings, and Notify, which turns those into alerts.
package function

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/pooldrift/pooldrift/internal/config/settings"
	"github.com/pooldrift/pooldrift/internal/function/state"
)

// An Instance is what both functions have in one process.
type Instance struct {
	*settings.Setup
	Store state.Store
	log   *slog.Logger
}

func newInstance(ctx context.Context, s settings.Settings, log *slog.Logger) (in *Instance, err error) {
	in = &Instance{log: log}
	if in.Setup, err = s.Load(ctx); err != nil {
		return nil, err
	}
	if in.Store, err = in.openStore(ctx); err != nil {
		return nil, fmt.Errorf("POOLDRIFT_STATE (--state): %w", err)
	}
	return in, nil
}

func (in *Instance) openStore(ctx context.Context) (state.Store, error) {
	if bucket, prefix, ok := in.StateBucket(); ok {
		client, err := in.Conn.Storage(ctx)
		if err != nil {
			return nil, err
		}
		return state.NewBucket(client, bucket, prefix), nil
	}
	directory, err := in.StateDirectory()
	if err != nil {
		return nil, err
	}
	return state.NewDirectory(directory)
}
