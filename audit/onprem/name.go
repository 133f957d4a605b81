package onprem

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

const (
	maxVMwareName        = 40
	maxBareMetalPoolName = 63
	membershipForm       = "projects/PROJECT/locations/LOCATION/memberships/NAME"
)

var (
	namePattern       = regexp.MustCompile(`^[a-z]([a-z0-9-]*[a-z0-9])?$`)
	uuidPattern       = regexp.MustCompile(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
	membershipPattern = regexp.MustCompile(`^(//gkehub\.googleapis\.com/)?projects/[^/\s]+/locations/[^/\s]+/memberships/[^/\s]+$`)
	reservedLabel     = regexp.MustCompile(`^([^/]*\.)?(kubernetes\.io|k8s\.io|googleapis\.com)(/|$)`)

	taintEffects = []string{"NO_SCHEDULE", "PREFER_NO_SCHEDULE", "NO_EXECUTE"}
)

var nameRule = &audit.Rule{
	ID:       "onprem.name",
	Severity: audit.Error,
	Doc:      "Names, labels, taints and the admin cluster's membership are well formed.",
	Reason: "On VMware the name of a user cluster or pool has at most 40 lower-case letters, digits and hyphens, starts with a letter and does not end in a hyphen, " +
		"and a pool's is not shaped like a UUID. A taint has one of the three Kubernetes effects, and no label is under kubernetes.io, k8s.io or googleapis.com. " +
		"On bare metal a pool's name has at most 63 characters. On both, the admin cluster is named by its full fleet membership. Anything else is refused.",
	Example: "A node pool is called GPU_workers.",
	Fix:     "Recreate the cluster or pool under a valid name. Labels and taints can be updated in place.",
	Source:  vmwareDocs + "how-to/user-cluster-configuration-file-latest",
	Check: func(p *audit.Pass) {
		for c := range userClustersOn(p, audit.VMware) {
			checkName(p, "Cluster", c.Resource, c.Unknown, vmwareNameFault(c.id()))
			checkMembership(p, c)
		}
		for c := range userClustersOn(p, audit.BareMetal) {
			checkMembership(p, c)
		}
		for np := range pools(p, audit.VMware) {
			need := vmwareNameFault(np.id())
			if uuidPattern.MatchString(np.id()) {
				need = "a shape other than a UUID's"
			}
			checkName(p, "Node pool", np.Resource, np.Unknown, need)
			checkTaints(p, np)
			checkLabels(p, np)
		}
		for np := range pools(p, audit.BareMetal) {
			checkName(p, "Node pool", np.Resource, np.Unknown, nameLengthFault(np.id(), maxBareMetalPoolName))
		}
	},
}

// vmwareNameFault returns what the name should have and lacks, or nothing.
func vmwareNameFault(name string) string {
	if !namePattern.MatchString(name) {
		return "only lower-case letters, digits and hyphens, with a letter first and no hyphen last"
	}
	return nameLengthFault(name, maxVMwareName)
}

func nameLengthFault(name string, limit int) string {
	if len(name) > limit {
		return fmt.Sprintf("at most %d characters", limit)
	}
	return ""
}

func checkName(p *audit.Pass, noun, resource string, unknown audit.OnPremProperty, need string) {
	switch name := idOf(resource, ""); {
	case name == "" || unknown.Has(audit.OnPremName):
		p.Skip(resource, "")
	case need != "":
		advice.Report(p, audit.Finding{
			Resource: resource,
			Field:    "name",
			Expected: need,
			Actual:   name,
			Message:  fmt.Sprintf("%s %q needs a name with %s. Creating it will fail.", noun, name, need),
			Remedies: advice.Recreate(resource, advice.Set("name", advice.Choose("one with "+need))),
		})
	}
}

func checkMembership(p *audit.Pass, c *cluster) {
	switch {
	case c.Unknown.Has(audit.OnPremAdminMembership):
		p.Skip(c.Resource, "")
	case c.AdminMembership != "" && !membershipPattern.MatchString(c.AdminMembership):
		remedies := advice.Recreate(c.Resource, advice.Set("adminClusterMembership", advice.Choose("the admin cluster's full membership name, which the command lists")))
		remedies[0].Command = []string{
			"container", string(c.Platform), "admin-clusters", "list", "--project", advice.OrPlaceholder(audit.ParseName(c.Resource).Project, "PROJECT"),
			"--location=-", "--format", "value(fleet.membership)",
		}
		advice.Report(p, audit.Finding{
			Resource: c.Resource,
			Field:    "adminClusterMembership",
			Expected: membershipForm,
			Actual:   c.AdminMembership,
			Message:  fmt.Sprintf("Cluster %s names its admin cluster as %q, but a membership has the form %s. Creating it will fail.", c.id(), c.AdminMembership, membershipForm),
			Remedies: remedies,
		})
	}
}

func checkTaints(p *audit.Pass, np *pool) {
	if np.Unknown.Has(audit.OnPremTaints) {
		p.Skip(np.Resource, "")
		return
	}
	const effects = "NO_SCHEDULE, PREFER_NO_SCHEDULE or NO_EXECUTE"
	wrong := slices.DeleteFunc(slices.Clone(np.Taints), func(t audit.Taint) bool { return slices.Contains(taintEffects, t.Effect) })
	var edits []audit.Edit // An update replaces the whole list, so one fix mends them all.
	for _, t := range wrong {
		edits = append(edits, advice.Replace("config.taints", advice.Taint(t), likelyTaint(t)))
	}
	remedies := advice.Update(np.Resource, edits...)
	for _, t := range wrong {
		advice.Report(p, audit.Finding{
			Resource: np.Resource,
			Field:    "config.taints.effect",
			Key:      t.Key,
			Expected: effects,
			Actual:   t.Effect,
			Message:  fmt.Sprintf("Taint %q of node pool %s has the effect %q, not %s. Creating or updating the pool will fail.", t.Key, np.id(), t.Effect, effects),
			Remedies: remedies,
		})
	}
}

// likelyTaint returns the taint with its effect spelled right, or else a choice.
func likelyTaint(t audit.Taint) audit.Value {
	for _, known := range taintEffects {
		if strings.EqualFold(strings.ReplaceAll(t.Effect, "_", ""), strings.ReplaceAll(known, "_", "")) {
			t.Effect = known
			return audit.Text(advice.Taint(t))
		}
	}
	return audit.Choice{Placeholder: "KEY=VALUE:EFFECT", Meaning: "the same taint with a valid effect"}
}

func checkLabels(p *audit.Pass, np *pool) {
	if np.Unknown.Has(audit.OnPremLabels) {
		p.Skip(np.Resource, "")
		return
	}
	var reserved []string
	var edits []audit.Edit
	for _, key := range slices.Sorted(maps.Keys(np.Labels)) {
		if reservedLabel.MatchString(key) {
			reserved, edits = append(reserved, key), append(edits, advice.Replace("config.labels", key, nil))
		}
	}
	remedies := advice.Update(np.Resource, edits...)
	for _, key := range reserved {
		advice.Report(p, audit.Finding{
			Resource: np.Resource,
			Field:    "config.labels",
			Key:      key,
			Expected: "a key outside kubernetes.io, k8s.io and googleapis.com",
			Actual:   key,
			Message: fmt.Sprintf("Node pool %s has the label %q, but the domain %s is reserved. Creating or updating the pool will fail.",
				np.id(), key, reservedLabel.FindStringSubmatch(key)[2]),
			Remedies: remedies,
		})
	}
}
