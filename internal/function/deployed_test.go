package function_test

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/pooldrift/pooldrift/internal/function"
	"github.com/pooldrift/pooldrift/internal/function/logs"
)

func TestABadConfigFailsTheDeployment(t *testing.T) {
	r := parallelRig(t)
	for object, content := range map[string]string{"typo": "route: []", "routed": "routes: [{channel: slack, url_env: NEVER_SET}]"} {
		r.Handle("GET /storage.googleapis.com/storage/v1/b/conf/o/"+object, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, content) })
	}
	r.Handle("GET /storage.googleapis.com/storage/v1/b/conf/o/denied", func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusForbidden) })
	for _, test := range []struct{ function, config, want string }{
		{function.AuditName, "", "<nil>"},
		{function.AuditName, "gs://conf/typo", `gs://conf/typo:1: unknown key "route"`},
		{function.AuditName, "gs://conf/routed", "<nil>"},
		{function.NotifyName, "gs://conf/routed", "NEVER_SET is not set"},
		{function.NotifyName, "gs://conf/denied", "<nil>"},
		{function.NotifyName, "absent.yaml", "absent.yaml"},
	} {
		r.settings.ConfigFile = test.config
		if err := function.CheckDeployment(test.function, r.settings, logs.New(io.Discard)); !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("%s with %q: error %v, want %s", test.function, test.config, err, test.want)
		}
	}
}
