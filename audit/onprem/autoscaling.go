package onprem

import (
	"fmt"
	"strconv"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var autoscalingRule = &audit.Rule{
	ID:       "onprem.autoscaling",
	Severity: audit.Error,
	Doc:      "A VMware node pool's autoscaling limits agree with each other and with its size.",
	Reason: "The minimum is at least 1 and at most the maximum, and the pool's size lies between them or equals either. " +
		"Windows pools cannot be autoscaled. Otherwise creating or updating the pool is refused.",
	Example: "A pool has 6 replicas and scales between 1 and 4.",
	Fix:     "Update the pool's limits. Give a Windows pool a fixed size.",
	Source:  vmwareDocs + "how-to/user-cluster-configuration-file-latest",
	Check: func(p *audit.Pass) {
		for np := range pools(p, audit.VMware) {
			switch f, broken := brokenLimits(np); {
			case np.Unknown.Has(audit.OnPremAutoscaling):
				p.Skip(np.Resource, "")
			case np.Autoscaling == nil:
			case autoscalesWindows(np):
				advice.Report(p, audit.Finding{
					Resource: np.Resource,
					Field:    "nodePoolAutoscaling",
					Expected: "absent",
					Actual:   fmt.Sprintf("%d to %d", np.Autoscaling.Min, np.Autoscaling.Max),
					Message: fmt.Sprintf("Node pool %s scales from %d to %d nodes, but a Windows pool cannot be autoscaled. Creating or updating it will fail.",
						np.id(), np.Autoscaling.Min, np.Autoscaling.Max),
					Remedies: np.resize(new(np.mendedSize()), nil),
				})
			case broken:
				f.Remedies = np.mendLimits()
				advice.Report(p, f)
			case np.Unknown.Has(audit.OnPremReplicas | audit.OnPremImage):
				p.Skip(np.Resource, "")
			}
		}
	},
}

// autoscalesWindows leaves a version without Windows to the rule on image types, whose fix cures both.
func autoscalesWindows(np *pool) bool {
	r, known := np.release()
	gone := known && r.atLeast(imageTypes["windows"].goneIn)
	return np.ImageType == "windows" && !np.Unknown.Has(audit.OnPremImage) && !gone
}

// brokenLimits returns the first fault of the pool's limits.
func brokenLimits(np *pool) (audit.Finding, bool) {
	a := np.Autoscaling
	if a == nil {
		return audit.Finding{}, false
	}
	sized := np.Replicas != nil && !np.Unknown.Has(audit.OnPremReplicas)
	var field, expected, fault string
	var actual int64
	switch {
	case a.Min < 1:
		field, expected, actual = "nodePoolAutoscaling.minReplicas", "at least 1", a.Min
		fault = fmt.Sprintf("has an autoscaling minimum of %d, but the least allowed is 1", a.Min)
	case a.Min > a.Max:
		field, expected, actual = "nodePoolAutoscaling.maxReplicas", fmt.Sprintf("at least %d", a.Min), a.Max
		fault = fmt.Sprintf("has an autoscaling maximum of %d, below its minimum of %d", a.Max, a.Min)
	case sized && (*np.Replicas < a.Min || *np.Replicas > a.Max):
		field, expected, actual = "config.replicas", fmt.Sprintf("%d to %d", a.Min, a.Max), *np.Replicas
		fault = fmt.Sprintf("has a size of %d, outside its autoscaling limits of %d to %d", actual, a.Min, a.Max)
	default:
		return audit.Finding{}, false
	}
	return audit.Finding{
		Resource: np.Resource,
		Field:    field,
		Expected: expected,
		Actual:   strconv.FormatInt(actual, 10),
		Message:  fmt.Sprintf("Node pool %s %s. Creating or updating it will fail.", np.id(), fault),
	}, true
}

// mendedMinimum returns the least that an autoscaled pool may run: its own minimum, or what its cluster lacks of three workers.
func (np *pool) mendedMinimum() int64 {
	var others int64
	if np.cluster == nil || !np.cluster.allPools {
		others = minWorkers
	} else {
		for _, other := range np.cluster.pools {
			if other != np && (np.repelsPods() || !other.repelsPods()) {
				others += max(other.leastNodes(), 0)
			}
		}
	}
	return max(np.Autoscaling.Min, minWorkers-others, 1)
}

// mendedSize never takes nodes away.
func (np *pool) mendedSize() int64 {
	if np.Replicas == nil || np.Unknown.Has(audit.OnPremReplicas) {
		return np.mendedMinimum()
	}
	return max(*np.Replicas, np.mendedMinimum())
}

// mendLimits returns the remedies that cure all faults of the pool's limits.
func (np *pool) mendLimits() []audit.Remedy {
	size, limits := new(np.mendedSize()), &audit.Autoscaling{Min: np.mendedMinimum()}
	if limits.Max = max(np.Autoscaling.Max, *size); np.Replicas == nil || np.Unknown.Has(audit.OnPremReplicas) {
		size = nil
	}
	return np.resize(size, limits)
}
