package ocean

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var enum = &audit.Rule{
	ID:       "ocean.enum",
	Severity: audit.Error,
	Doc:      "A virtual node group's disk type, OS, zones and named filters are ones that Spot knows.",
	Reason: "Terraform passes any word on, and Spot refuses it only at apply. Architectures may be in either case. " +
		"An unknown OS SKU or zone is a warning, since Azure adds new ones. A word that Spot itself reports is taken for a new one, and is not judged.",
	Example: "A group filters on the GPU type nvidia-t4, which Spot calls nvidia-tesla-t4.",
	Fix:     "Use one of the values that the finding lists.",
	Source:  providerDocs,
	Check: func(p *audit.Pass) {
		eachGroup(func(g *audit.OceanGroup, report func(fault)) {
			for _, c := range slices.Concat(nodeChoices(g), filterChoices(g.Filters)) {
				if !isLive(g) {
					c.check(report)
				} else if len(c.strangers()) > 0 {
					p.Skip(g.Resource, "")
				}
			}
		}, "availabilityZones", nodes+"osDiskType", osType, osSKU, "vmSizes")(p)
	},
}

// A choice is a field's values, and the words that they are to be taken from.
type choice struct {
	field  string
	values []string
	words  string
	// open marks words that Azure may have added to.
	open, anyCase, list bool
}

func nodeChoices(g *audit.OceanGroup) []choice {
	return []choice{
		{field: "availabilityZones", values: g.Zones, words: "0 1 2 3", list: true, open: true},
		{field: nodes + "osDiskType", values: []string{g.Nodes.DiskType}, words: "Managed Ephemeral"},
		{field: osType, values: []string{g.Nodes.OSType}, words: linux + " " + windows},
		{field: osSKU, values: []string{g.Nodes.OSSKU}, words: skus[linux] + " " + skus[windows], open: true},
	}
}

func filterChoices(f audit.OceanFilters) []choice {
	return []choice{
		{field: filters + "architectures", values: f.Architectures, words: "x86_64 intel64 amd64 arm64", list: true, anyCase: true},
		{field: filters + "acceleratedNetworking", values: []string{f.AcceleratedNetworking}, words: "Enabled Disabled"},
		{field: filters + "diskPerformance", values: []string{f.DiskPerformance}, words: "Standard Premium"},
		{field: filters + "vmTypes", values: f.VMTypes, list: true, words: "generalPurpose memoryOptimized computeOptimized highPerformanceCompute storageOptimized GPU"},
		{field: filters + "gpuTypes", values: f.GPUTypes, list: true, words: "amd-radeon-instinct-mi25 nvidia-a10 nvidia-tesla-a100 nvidia-tesla-h100 nvidia-tesla-k80 " +
			"nvidia-tesla-m60 nvidia-tesla-p100 nvidia-tesla-p40 nvidia-tesla-t4 nvidia-tesla-v100"},
	}
}

// strangers returns the values that are not among the words.
func (c choice) strangers() []string {
	return slices.DeleteFunc(slices.Clone(c.values), func(value string) bool {
		if c.anyCase {
			value = strings.ToLower(value)
		}
		return value == "" || slices.Contains(strings.Fields(c.words), value)
	})
}

func (c choice) check(report func(fault)) {
	for _, value := range c.strangers() {
		allowed := "one of " + strings.ReplaceAll(c.words, " ", ", ")
		f := fault{
			field: c.field, key: value, expected: allowed, actual: value,
			says: fmt.Sprintf("has %q in %s, which Spot does not list", value, leaf(c.field)), then: refused,
			edits: set(c.field, advice.Choose(allowed)),
		}
		if c.list {
			f.edits[0].Entry = value
		}
		if c.open {
			f.severity, f.then = audit.Warning, "Unless it is a new one, nodes will fail to start."
		}
		report(f)
	}
}
