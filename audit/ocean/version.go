package ocean

import (
	"fmt"
	"regexp"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

const kubernetesVersion = nodes + "kubernetesVersion"

var fullVersion = regexp.MustCompile(`^v?\d+\.\d+\.\d+`)

var version = &audit.Rule{
	ID:       "ocean.version",
	Severity: audit.Warning,
	Doc:      "A virtual node group that pins a Kubernetes version gives the patch number too.",
	Reason:   "Spot's own examples give only a minor version, but its FAQ records scale-ups that failed on one with a parsing error.",
	Example:  "A group has the Kubernetes version 1.31.",
	Fix:      "Give the whole version, or none, which follows the control plane.",
	Source:   faq,
	Check: eachGroup(func(g *audit.OceanGroup, report func(fault)) {
		if v := g.Nodes.KubernetesVersion; v != "" && !fullVersion.MatchString(v) {
			report(fault{
				field: kubernetesVersion, expected: "MAJOR.MINOR.PATCH", actual: v,
				says: fmt.Sprintf("has the Kubernetes version %q, which is not a whole one", v), then: "Scaling up may fail.",
				edits: set(kubernetesVersion, advice.Choose("the version with its patch number")),
			})
		}
	}, kubernetesVersion),
}
