package training

import (
	"fmt"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var resources = &audit.Rule{
	ID:       "training.resources",
	Severity: audit.Error,
	Doc:      "The log bucket, the image repository and the builder account exist, the account is enabled, and the bucket is in the region.",
	Reason:   "A build needs all three, and the cluster pulls its image from the repository. A bucket elsewhere keeps build logs outside the region that was declared.",
	Example:  "A sweep for unused service accounts disables ai-builder.",
	Fix:      "Apply the module again, or enable the account. If the bucket has another name, set bucket in the config file.",
	Source:   moduleSource,
	Check: eachLive(func(d deployment) {
		present := func(kind audit.Kind, noun, effect, fix string) (string, *audit.TrainingPart) {
			resource, part, ok := d.part(kind)
			if name := audit.ParseName(resource).Last(); ok && part == nil {
				d.report(audit.Finding{
					Resource: resource, Field: "name", Expected: name, Actual: "missing",
					Message:  fmt.Sprintf("%s %s does not exist. %s", noun, name, effect),
					Remedies: advice.Say(fix + "Apply the training module again."),
				})
			}
			return resource, part
		}
		present(audit.Repositories, "Repository", "The training image can be neither pushed nor pulled in "+d.Region+".", "")

		resource, bucket := present(audit.Buckets, "Bucket", "Builds have nowhere to write their logs.", "If the bucket has another name, as with bucket_prefix, set bucket in the config file and stop there. ")
		if bucket != nil && bucket.Location != "" && !strings.EqualFold(bucket.Location, d.Region) {
			location := strings.ToLower(bucket.Location)
			d.report(audit.Finding{
				Resource: resource, Field: "location", Expected: d.Region, Actual: location,
				Message:  fmt.Sprintf("Bucket %s is in %s, but the deployment's region is %s. Build logs are kept outside it.", d.Live.Bucket, location, d.Region),
				Remedies: advice.Say("If region is wrong in the config file, correct it. Otherwise copy the logs that you need and apply the training module again, which replaces the bucket and deletes its logs."),
			})
		}

		resource, builder := present(audit.ServiceAccounts, "Service account", "No build can run.", "")
		if builder != nil && builder.Disabled {
			d.report(audit.Finding{
				Resource: resource, Field: "disabled", Expected: "false", Actual: "true",
				Message:  fmt.Sprintf("Service account %s is disabled. No build can run.", d.Builder()),
				Remedies: advice.Run("Check that it was not disabled on purpose.", "iam", "service-accounts", "enable", d.Builder(), "--project", d.InfraProject),
			})
		}
	}),
}
