package onprem

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var unhealthy = &audit.Rule{
	ID:       "onprem.unhealthy",
	Severity: audit.Error,
	Doc:      "No cluster or node pool is in an error state or has failed a validation check.",
	Reason: "Google reports the state ERROR or DEGRADED, or a preflight check has failed and the cluster is not set to skip it. " +
		"This covers what cannot be worked out from the configuration, such as too few vSphere hosts for anti-affinity. " +
		"The pools of a cluster in ERROR are not reported as well, and a finding stays open while a retry is under way.",
	Example: "Anti-affinity is on, the vSphere cluster has two hosts, and the preflight check fails.",
	Fix:     "Remove the cause that Google's message names, then repeat the operation that failed.",
	Source:  vmwareDocs + "troubleshooting/on-prem-api",
	Check: func(p *audit.Pass) {
		for _, c := range clusters(p) {
			noun := "Cluster"
			if c.Admin {
				noun = "Admin cluster"
			}
			checkHealth(p, noun, c.Resource, c.Platform, c.Health)
		}
		for _, np := range judged(p).pools {
			if np.cluster != nil && np.cluster.State == "ERROR" {
				p.Skip(np.Resource, "")
				continue
			}
			checkHealth(p, "Node pool", np.Resource, np.Platform, np.Health)
		}
	},
}

func checkHealth(p *audit.Pass, noun, resource string, platform audit.Platform, h audit.Health) {
	// The field is the same either way, so that a failed check that ends in ERROR stays one finding.
	f := audit.Finding{Resource: resource, Field: "state", Expected: "RUNNING", Actual: h.State}
	fault, effect := "is in state "+h.State+", not RUNNING", "It will not recover until someone acts."
	switch {
	case h.State == "ERROR", h.State == "DEGRADED":
	case len(h.FailedChecks) > 0 && !h.ChecksWaived && !h.ChecksUnknown:
		f.Expected, f.Actual = "no failed validation check", "a failed validation check"
		fault, effect = "has failed a validation check", "Creating or updating it is blocked until the check passes."
	case h.State != "RUNNING" || h.Changing() || h.ChecksUnknown:
		p.Skip(resource, "")
		return
	default:
		return
	}
	if causes := healthCauses(h); len(causes) > 0 {
		fault += ": " + strings.Join(causes, "; ")
	}
	f.Message = fmt.Sprintf("%s %s %s. %s", noun, idOf(resource, audit.Unnamed), fault, effect)
	f.Remedies = advice.Run("Read the full status, remove the cause, and repeat the operation that failed.", advice.OnPremCommand(platform, "describe", resource)...)
	advice.Report(p, f)
}

// healthCauses returns the first few of Google's own explanations, in an order that does not depend on the API's.
func healthCauses(h audit.Health) []string {
	const limit = 3
	var checks, conditions []string
	for _, check := range h.FailedChecks {
		parts := slices.DeleteFunc([]string{cmp.Or(check.Description, check.Category), cmp.Or(check.Reason, check.Details)}, func(s string) bool { return s == "" })
		checks = append(checks, strings.Join(parts, ": "))
	}
	for _, condition := range h.Conditions {
		conditions = append(conditions, cmp.Or(condition.Message, condition.Code))
	}
	slices.Sort(checks)
	slices.Sort(conditions)
	var causes []string
	for _, cause := range slices.Concat([]string{h.ErrorMessage}, checks, conditions) {
		if cause = strings.TrimRight(cause, ". \n"); cause != "" && !slices.Contains(causes, cause) {
			causes = append(causes, cause)
		}
	}
	if more := len(causes) - limit; more > 0 {
		return append(causes[:limit], fmt.Sprintf("and %d more", more))
	}
	return causes
}
