package onprem

import (
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var versionFormat = &audit.Rule{
	ID:       "onprem.version",
	Severity: audit.Error,
	Doc:      "A cluster or node pool gives its version in full.",
	Reason: "On VMware a version has the form X.Y.Z-gke.N; on bare metal the -gke.N may be missing. " +
		"Anything else names no release, so creating or upgrading with it fails. " +
		"A node pool may give no version, and then follows its cluster.",
	Example: "A VMware cluster asks for version 1.32 instead of 1.32.100-gke.106.",
	Fix:     "Use one of the versions that `gcloud container vmware clusters query-version-config --location LOCATION`, or its bare-metal twin, lists.",
	Source:  vmwareDocs + "how-to/user-cluster-configuration-file-latest",
	Check: func(p *audit.Pass) {
		for _, c := range clusters(p) {
			if c.Version == "" || c.Unknown.Has(audit.OnPremVersion) {
				p.Skip(c.Resource, "")
			} else if _, ok := c.release(); !ok {
				advice.Report(p, malformedVersion("Cluster", c.Resource, c.Version, c.Platform, setVersion(c)))
			}
		}
		for np := range pools(p, audit.VMware) {
			if np.Unknown.Has(audit.OnPremVersion) {
				p.Skip(np.Resource, "")
			} else if _, ok := np.release(); !ok && np.Version != "" {
				advice.Report(p, malformedVersion("Node pool", np.Resource, np.Version, np.Platform, advice.Update(np.Resource, advice.Set("onPremVersion", clusterVersion(np)))))
			}
		}
	},
}

func malformedVersion(noun, resource, version string, platform audit.Platform, remedies []audit.Remedy) audit.Finding {
	field, form := "onPremVersion", "X.Y.Z-gke.N"
	if platform == audit.BareMetal {
		field, form = "bareMetalVersion", "X.Y.Z or X.Y.Z-gke.N"
	}
	return audit.Finding{
		Resource: resource,
		Field:    field,
		Expected: form,
		Actual:   version,
		Message: fmt.Sprintf("%s %s has version %q, but a version has the form %s. Creating or upgrading it will fail.",
			noun, idOf(resource, audit.Unnamed), version, form),
		Remedies: remedies,
	}
}

var fullVersion = audit.Choice{Placeholder: "VERSION", Meaning: "the full version"}

func setVersion(c *cluster) []audit.Remedy {
	if c.Platform == audit.BareMetal {
		return advice.Update(c.Resource, advice.Set("bareMetalVersion", fullVersion))
	}
	return advice.Update(c.Resource, advice.Set("onPremVersion", fullVersion))
}

// clusterVersion returns a version that the pool may always run, or else a choice.
func clusterVersion(np *pool) audit.Value {
	if np.cluster != nil {
		if _, ok := np.cluster.release(); ok {
			return audit.Text(np.cluster.Version)
		}
	}
	return fullVersion
}
