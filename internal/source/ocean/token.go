package ocean

import (
	"context"
	"encoding/base64"
	"fmt"
	"os"
	"strings"

	"google.golang.org/api/secretmanager/v1"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/config"
	"github.com/pooldrift/pooldrift/internal/gcp"
)

// token reads the cluster's token afresh, so that a rotated one is used at once. Without one, it returns the gap that leaves.
func (r *Reader) token(ctx context.Context, o config.Ocean) (string, *audit.Gap) {
	token := os.Getenv(o.TokenEnv)
	if o.TokenSecret != "" {
		var err error
		if token, err = r.secret(ctx, o.TokenSecret); err != nil {
			return "", &audit.Gap{
				Cause:     fmt.Sprintf("reading Spot's token from %s: %s", o.TokenSecret, gcp.Cause(err)),
				Fix:       "Enable secretmanager.googleapis.com, check that the version exists and is enabled, and grant secretmanager.versions.access on the secret.",
				Transient: gcp.IsTransient(err),
			}
		}
	}
	// A secret that was made with echo ends in a line break.
	token = strings.TrimSpace(token)
	if token == "" || strings.ContainsFunc(token, func(c rune) bool { return c <= ' ' || c > '~' }) {
		return "", &audit.Gap{Cause: keeper(o) + " holds no Spot API token", Fix: "Put a Spot API token, and nothing else, in " + keeper(o) + "."}
	}
	return token, nil
}

func (r *Reader) secret(ctx context.Context, version string) (string, error) {
	answer, err := gcp.Call(ctx, func(ctx context.Context) (*secretmanager.AccessSecretVersionResponse, error) {
		return r.Secrets.Projects.Secrets.Versions.Access(version).Context(ctx).Do()
	})
	if err != nil || answer.Payload == nil {
		return "", err
	}
	data, err := base64.StdEncoding.DecodeString(answer.Payload.Data)
	return string(data), err
}

// keeper names where the cluster's token is kept.
func keeper(o config.Ocean) string {
	if o.TokenSecret != "" {
		return "the secret " + o.TokenSecret
	}
	return "the variable " + o.TokenEnv
}
