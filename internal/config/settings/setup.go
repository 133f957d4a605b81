package settings

import (
	"context"
	"fmt"

	"github.com/pooldrift/pooldrift/internal/config"
	"github.com/pooldrift/pooldrift/internal/gcp"
)

// A Setup is what every command and function starts from: the settings, the config, and the way to Google.
type Setup struct {
	Settings
	Config *config.Config
	Conn   *gcp.Connection
}

// Load reads the config file. It needs credentials only if that is in a bucket.
func (s Settings) Load(ctx context.Context) (setup *Setup, err error) {
	setup = &Setup{Settings: s}
	if setup.Conn, err = gcp.Connect(s.Endpoint); err != nil {
		return nil, fmt.Errorf("POOLDRIFT_API_ENDPOINT (--api-endpoint): %w", err)
	}
	if setup.Config, err = loadConfig(ctx, setup.Conn, s.ConfigFile); err != nil {
		return nil, fmt.Errorf("POOLDRIFT_CONFIG (--config): %w", err)
	}
	setup.Config.Baselines = append(setup.Config.Baselines, s.Baselines...)
	return setup, nil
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
