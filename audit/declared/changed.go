package declared

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

var changed = &audit.Rule{
	ID:       "declared.changed",
	Severity: audit.Warning,
	Doc:      "A resource is as its Terraform state says.",
	Reason: "The next apply undoes the change, perhaps by replacing the resource. There is one finding for each field. " +
		"What the platform moves or fills in by itself is left out: autoscaled sizes, auto-upgraded versions, usage, defaults, and a project id read back as a number. " + held,
	Example: "A reservation of 4 in the state was resized to 6 in the console.",
	Fix:     "Apply to restore the declared value, or change the configuration to keep the live one.",
	Source:  driftDocs,
	Check: comparing(func(p *audit.Pass, s sides) {
		declared, live := p.Inventory.Declared, p.Inventory
		comparePairs(p, s, declared.Pools, live.Pools, func(r *audit.Pool) string { return r.Resource }, (*comparison).pool)
		comparePairs(p, s, declared.Reservations, live.Reservations, func(r *audit.Reservation) string { return r.Resource }, (*comparison).reservation)
		comparePairs(p, s, declared.OnPremClusters, live.OnPremClusters, func(r *audit.OnPremCluster) string { return r.Resource }, (*comparison).onPremCluster)
		comparePairs(p, s, declared.OnPremPools, live.OnPremPools, func(r *audit.OnPremPool) string { return r.Resource }, (*comparison).onPremPool)
		comparePairs(p, s, declared.OceanGroups, live.OceanGroups, func(r *audit.OceanGroup) string { return r.Resource }, (*comparison).oceanGroup)
	}),
}

func comparePairs[R any](p *audit.Pass, s sides, declared, live []R, name func(R) string, compare func(c *comparison, want, have R)) {
	wanted := make(map[string]R, len(declared))
	for _, r := range declared {
		wanted[name(r)] = r
	}
	for _, have := range live {
		want, isDeclared := wanted[name(have)]
		switch r, audited := s.live[name(have)]; {
		case !isDeclared || !audited || r.leaving:
		case r.changing:
			p.Skip(r.name, "")
		default:
			compare(&comparison{p, r}, want, have)
		}
	}
}

// A comparison reports how one live resource differs from its declaration.
type comparison struct {
	*audit.Pass
	resource
}

const unset = "unset"

// field compares a field on which both sides have the last word.
func field[T comparable](c *comparison, path string, want, have T) {
	if want != have {
		c.differs(path, "", fmt.Sprint(want), fmt.Sprint(have))
	}
}

// defaulted compares a field that the server fills in if the declaration leaves it out.
func defaulted[T comparable](c *comparison, path string, want, have T) {
	if want != *new(T) {
		field(c, path, want, have)
	}
}

// optional compares a field that either side may not state.
func optional[T comparable](c *comparison, path string, want, have *T) {
	if want != nil && have != nil {
		field(c, path, *want, *have)
	}
}

// labels compares each label, but for those that the platform adds.
func (c *comparison) labels(path string, want, have map[string]string) {
	for _, key := range slices.Concat(slices.Collect(maps.Keys(want)), slices.Collect(maps.Keys(have))) {
		domain, _, _ := strings.Cut(key, "/")
		system := strings.HasPrefix(key, "goog-") || slices.ContainsFunc([]string{"gke.io", "google.com", "kubernetes.io", "k8s.io", "spotinst.io"}, func(d string) bool { return strings.HasSuffix(domain, d) })
		if _, declared := want[key]; want[key] != have[key] && (declared || !system) {
			c.differs(path, key, want[key], have[key])
		}
	}
}

func (c *comparison) differs(path, key, want, have string) {
	want, have = cmp.Or(want, unset), cmp.Or(have, unset)
	c.Report(audit.Finding{
		Resource: c.name, Project: c.project, Field: path, Key: key, Expected: want, Actual: have,
		Message: fmt.Sprintf("The %s's %s is %s, but Terraform state has %s. The next apply will change it back.", c.noun, strings.TrimSpace(path+" "+key), have, want),
		Fix:     "To keep it, put the live value in the configuration. To restore it, run terraform apply, and read its plan first: some changes replace the resource or give up capacity.",
	})
}

// set spells a list whose order means nothing.
func set[T any](items []T) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = fmt.Sprint(item)
	}
	slices.Sort(words)
	return strings.Join(words, ", ")
}

func limits(a *audit.Autoscaling) string {
	switch {
	case a == nil:
		return "off"
	case a.Total:
		return fmt.Sprintf("%d to %d in all", a.Min, a.Max)
	}
	return fmt.Sprintf("%d to %d a zone", a.Min, a.Max)
}
