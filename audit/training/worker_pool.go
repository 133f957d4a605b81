package training

import (
	"fmt"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var workerPool = &audit.Rule{
	ID:       "training.worker-pool",
	Severity: audit.Error,
	Doc:      "The Cloud Build worker pool exists and is running.",
	Reason: "No image can be built on a pool that is missing or being deleted. One that is being updated counts as running, and one that is being created is not judged yet. " +
		"The pool is looked for in the region of its own id, which need not be the deployment's.",
	Example: "The platform team deletes the shared pool that workerpool_id names.",
	Fix:     "Create the pool again, or point workerpool_id at one that exists.",
	Source:  googleDocs + "build/docs/private-pools/create-manage-private-pools",
	Check: eachLive(func(d deployment) {
		resource, pool, ok := d.part(audit.WorkerPools)
		if !ok {
			return
		}
		state := "missing"
		if pool != nil {
			state = pool.State
		}
		switch state {
		case "RUNNING", "UPDATING":
		case "missing", "DELETING", "DELETED":
			d.report(audit.Finding{
				Resource: resource, Field: "state", Expected: "RUNNING", Actual: state,
				Message:  fmt.Sprintf("Worker pool %s is %s. The training image of %s cannot be built.", audit.ShortName(resource), strings.Replace(strings.ToLower(state), "deleting", "being deleted", 1), d.InfraProject),
				Remedies: advice.Say("Point workerpool_id at a pool that exists. Or have its owner create it again, with the network and machine type that it had. Builds in it are billed."),
			})
		default:
			d.pass.Skip(resource, "")
		}
	}),
}
