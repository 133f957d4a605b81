package training

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var forceDestroy = &audit.Rule{
	ID:       "training.force-destroy",
	Severity: audit.Warning,
	Doc:      "In production, Terraform may not delete the build log bucket while it holds logs.",
	Reason: "With bucket_force_destroy, a destroy or a change that replaces the bucket deletes every build log without asking. " +
		"Production is an env of production, prod or prd.",
	Example: `env = "production" with bucket_force_destroy = true.`,
	Fix:     "Set bucket_force_destroy to false, and apply.",
	Source:  "https://github.com/hashicorp/terraform-provider-google/blob/main/website/docs/r/storage_bucket.html.markdown",
	Check: each(func(d deployment) {
		switch {
		case !d.BucketForceDestroy:
		case d.Env == "":
			d.pass.Skip(d.Resource, "")
		case slices.Contains([]string{"production", "prod", "prd"}, strings.ToLower(d.Env)):
			d.report(audit.Finding{
				Resource: d.Resource, Field: "bucket_force_destroy", Expected: "false", Actual: "true",
				Message:  fmt.Sprintf("bucket_force_destroy is true where env is %s. Destroying or replacing the bucket deletes all build logs with it.", d.Env),
				Remedies: advice.Update(d.Resource, advice.Set("bucket_force_destroy", audit.Switch(false))),
			})
		}
	}),
}
