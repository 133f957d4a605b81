package notify

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/url"
	"strings"

	"github.com/pooldrift/pooldrift/internal/config"
	"github.com/pooldrift/pooldrift/internal/gcp"
	"github.com/pooldrift/pooldrift/sinks"
)

// connect returns a route's channel, and the identity under which its state is kept. For PagerDuty that
// is a digest of the routing key, as only the key that opened an incident can resolve it.
func connect(r config.Route, getenv func(string) string) (channel sinks.Channel, identity string, err error) {
	// A secret made with echo ends in a newline.
	value := func(variable string) string { return strings.TrimSpace(getenv(variable)) }
	for _, variable := range []string{r.URLEnv, r.KeyEnv, r.SecretEnv} {
		if variable != "" && value(variable) == "" {
			return nil, "", fmt.Errorf("the variable %s is not set", variable)
		}
	}
	address := value(r.URLEnv)
	if r.URLEnv != "" && !isPrivate(address) {
		return nil, "", fmt.Errorf("the variable %s must hold an https:// URL (http:// is taken only on loopback)", r.URLEnv)
	}
	identity = string(r.Channel) + "/route-" + url.QueryEscape(r.Name)
	switch r.Channel {
	case config.Slack:
		return sinks.NewSlack(address), identity, nil
	case config.GoogleChat:
		return sinks.NewGoogleChat(address), identity, nil
	case config.Webhook:
		return sinks.NewWebhook(address, value(r.SecretEnv)), identity, nil
	case config.PagerDuty:
		return sinks.NewPagerDuty(address, value(r.KeyEnv)), string(r.Channel) + "/" + digest(value(r.KeyEnv)), nil
	}
	return nil, "", fmt.Errorf("there is no channel %q", r.Channel)
}

// isPrivate reports whether the address is a URL whose traffic nobody on the network can read.
func isPrivate(address string) bool {
	u, err := url.Parse(address)
	return err == nil && (u.Scheme == "https" && u.Hostname() != "" || gcp.IsLoopback(u))
}

func digest(s string) string {
	sum := sha256.Sum256([]byte(s))
	return hex.EncodeToString(sum[:16])
}
