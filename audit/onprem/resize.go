package onprem

import (
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

// resize returns the remedies that give a VMware pool a size and limits, with the static addresses that its cluster then lacks.
// size is nil to leave that out, and limits for a pool that does not scale.
func (np *pool) resize(size *int64, limits *audit.Autoscaling) []audit.Remedy {
	var edits []audit.Edit
	var remedy audit.Remedy
	if size != nil && (np.Replicas == nil || *np.Replicas != *size) {
		edits = append(edits, advice.Set("config.replicas", audit.Number(*size)))
		remedy.Cost = fmt.Sprintf("The pool then runs %d nodes on vSphere.", *size)
	}
	if limits != nil {
		// gcloud takes the two together.
		edits = append(edits, advice.Set("nodePoolAutoscaling.minReplicas", audit.Number(limits.Min)), advice.Set("nodePoolAutoscaling.maxReplicas", audit.Number(limits.Max)))
	} else if np.Autoscaling != nil {
		edits = append(edits, advice.Unset("nodePoolAutoscaling"))
	}
	if c := np.cluster; c != nil {
		resized := *np.OnPremPool
		resized.Replicas, resized.Autoscaling = size, limits
		have, counted := c.workerAddresses()
		demand, known := c.workerDemand()
		if lacking := demand.peak - demandOf(np.OnPremPool).peak + demandOf(&resized).peak + 1 - have; counted && known && lacking > 0 {
			remedy.Changes = addWorkerAddresses(c, lacking)[0].Changes
		}
	}
	remedy.Changes = append(remedy.Changes, audit.Change{Resource: np.Resource, Edits: edits})
	return []audit.Remedy{remedy}
}
