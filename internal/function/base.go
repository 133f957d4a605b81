package function

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/pooldrift/pooldrift/internal/config"
	"github.com/pooldrift/pooldrift/internal/function/state"
	"github.com/pooldrift/pooldrift/internal/gcp"
	"github.com/pooldrift/pooldrift/internal/source/tfstate"
)

// A site is the settings, the config and the way to Google, which every command and function starts from.
type site struct {
	settings  Settings
	conn      *gcp.Connection
	config    *config.Config
	baselines tfstate.Set
}

func newSite(ctx context.Context, settings Settings) (s site, err error) {
	s.settings = settings
	if s.conn, err = gcp.Connect(settings.Endpoint); err != nil {
		return s, fmt.Errorf("POOLDRIFT_API_ENDPOINT (--api-endpoint): %w", err)
	}
	if s.config, err = loadConfig(ctx, s.conn, settings.Config); err != nil {
		return s, fmt.Errorf("POOLDRIFT_CONFIG (--config): %w", err)
	}
	s.config.Baselines = append(s.config.Baselines, settings.Baselines...)
	s.baselines = tfstate.New(s.conn, s.config)
	return s, nil
}

// A base is what both functions stand on.
type base struct {
	site
	log   *slog.Logger
	store state.Store
}

func newBase(ctx context.Context, settings Settings, log *slog.Logger) (b *base, err error) {
	b = &base{log: log}
	if b.site, err = newSite(ctx, settings); err != nil {
		return nil, err
	}
	if b.store, err = b.openStore(ctx); err != nil {
		return nil, fmt.Errorf("POOLDRIFT_STATE (--state): %w", err)
	}
	return b, nil
}

func loadConfig(ctx context.Context, conn *gcp.Connection, location string) (*config.Config, error) {
	if location == "" {
		return new(config.Config), nil
	}
	data, err := conn.ReadFile(ctx, location, config.MaxSize)
	if err != nil {
		return nil, err
	}
	return config.Parse(location, data)
}

func (b *base) openStore(ctx context.Context) (state.Store, error) {
	if bucket := bucketForm.FindStringSubmatch(b.settings.State); bucket != nil {
		client, err := b.conn.Storage(ctx)
		if err != nil {
			return nil, err
		}
		return state.NewBucket(client, bucket[1], bucket[2]), nil
	}
	directory, err := b.settings.stateDirectory()
	if err != nil {
		return nil, err
	}
	return state.NewDirectory(directory)
}
