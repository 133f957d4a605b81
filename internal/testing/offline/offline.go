// Package offline keeps tests away from Google's hosts and the metadata address.
package offline

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"sync/atomic"
	"testing"
)

// Main runs a package's tests where no credentials can be found, and fails if one of them asks the metadata server.
func Main(m *testing.M) {
	var asked atomic.Bool
	tripwire := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		asked.Store(true)
		w.WriteHeader(http.StatusNotFound)
	}))
	for name, value := range map[string]string{
		"GOOGLE_APPLICATION_CREDENTIALS":    "/nonexistent/credentials.json",
		"GCE_METADATA_HOST":                 tripwire.Listener.Addr().String(),
		"GOOGLE_API_USE_CLIENT_CERTIFICATE": "false",
		"PUBSUB_EMULATOR_HOST":              "",
		"STORAGE_EMULATOR_HOST":             "",
	} {
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
	status := m.Run()
	tripwire.Close()
	if asked.Load() {
		fmt.Fprintln(os.Stderr, "FAIL: a test asked the metadata server")
		status = 1
	}
	os.Exit(status)
}
