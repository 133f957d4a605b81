// Package pooldrift is the entry point for Cloud Run functions. It registers Audit, which
// turns an audit-log event into drift findings, and Notify, which turns those into alerts.
package pooldrift

import (
	"github.com/GoogleCloudPlatform/functions-framework-go/functions"

	"github.com/pooldrift/pooldrift/internal/function"
)

// The framework's CloudEvent receiver can hang for good after a cancelled request, so these are HTTP functions.
func init() {
	functions.HTTP("Audit", function.DeployedAudit())
	functions.HTTP("Notify", function.DeployedNotify())
}
