package ocean

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var labels = &audit.Rule{
	ID:       "ocean.labels",
	Severity: audit.Error,
	Doc:      "A virtual node group sets no reserved label, only valid taints, and at most 20 tags.",
	Reason: "Spot refuses the labels that Kubernetes, AKS and Spot itself put on nodes, the taint by which AKS marks Spot VMs, and more than 20 tags. " +
		"The taint effect PreferNoExecute is a warning: Spot lists it, but Kubernetes has no such effect.",
	Example: "A group sets the label topology.kubernetes.io/zone.",
	Fix:     "Remove or rename the label, taint or tags.",
	Source:  providerDocs,
	Check:   eachGroup(checkLabels, "labels", "taints", "tags"),
}

const (
	mostTags = 20
	effects  = "NoSchedule, PreferNoSchedule or NoExecute"
)

// reserved holds the names that are taken under each prefix. Spot does not list its own, so all under spotinst.io count.
var reserved = map[string][]string{
	"kubernetes.io":          {"arch", "hostname", "os"},
	"node.kubernetes.io":     {"instance-type"},
	"topology.kubernetes.io": {"region", "zone"},
	"kubernetes.azure.com": {
		"accelerator", "agentpool", "cluster", "encrypted-set", "fips_enabled", "instance-sku", "mode", "node-image-version",
		"os-sku", "ppg", "role", "scalesetpriority", "storageprofile", "storagetier", "subnet", "vnet",
	},
}

// taintKey is Kubernetes's qualified name.
var taintKey = regexp.MustCompile(`^([a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?/)?[A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?$`)

func checkLabels(g *audit.OceanGroup, report func(fault)) {
	for key := range g.Labels {
		if prefix, name, _ := strings.Cut(key, "/"); prefix == "spotinst.io" || slices.Contains(reserved[prefix], name) {
			report(fault{
				field: "labels", key: key, expected: "no reserved label", actual: key,
				says: "sets the label " + key + ", which is reserved", then: refused, edits: replace("labels", key, nil),
			})
		}
	}
	for _, t := range g.Taints {
		checkTaint(t, g.Knows("taints"), report)
	}
	if n := len(g.Tags); n > mostTags {
		report(fault{
			field: "tags", expected: fmt.Sprint("at most ", mostTags), actual: fmt.Sprint(n),
			says: fmt.Sprintf("has %d tags, but the most is %d", n, mostTags), then: refused, fix: fmt.Sprintf("Remove %d of the tags", n-mostTags),
		})
	}
}

// checkTaint takes an empty key for a missing one only if all is known.
func checkTaint(t audit.OceanTaint, known bool, report func(fault)) {
	switch {
	case t.Key == "kubernetes.azure.com/scalesetpriority":
		report(fault{
			field: "taints.key", key: t.Key, expected: "no reserved key", actual: t.Key,
			says: "has the taint " + t.Key + ", which is reserved", then: refused, fix: "Remove the taint: AKS puts it on Spot VMs itself",
		})
	case !taintKey.MatchString(t.Key) && (known || t.Key != ""):
		report(fault{
			field: "taints.key", key: t.Key, expected: "a qualified name", actual: t.Key,
			says: fmt.Sprintf("has a taint with the key %q, which Kubernetes does not allow", t.Key), then: "Its nodes will fail to start.",
			fix: "Use a key of at most 63 letters, digits, hyphens, dots and underscores, after an optional DOMAIN/",
		})
	}
	f := fault{
		field: "taints.effect", key: t.Key, expected: effects, actual: t.Effect,
		says: fmt.Sprintf("has the taint %q with the effect %q, which Kubernetes does not have", t.Key, t.Effect), then: refused, edits: replace("taints.effect", t.Effect, advice.Choose(effects)),
	}
	switch t.Effect {
	case "", "NoSchedule", "PreferNoSchedule", "NoExecute":
		return
	case "PreferNoExecute":
		f.severity, f.then = audit.Warning, "Spot accepts it, but its nodes may fail to start."
	}
	report(f)
}
