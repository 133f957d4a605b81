package ocean

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

var filtersRule = &audit.Rule{
	ID:       "ocean.filters",
	Severity: audit.Error,
	Doc:      "A virtual node group's filters agree with each other, and leave some VM size.",
	Reason: "It fires when a series is both listed and excluded, when GPUs are asked for with a maximum of none, " +
		"and, for a live group, when Spot says that no size is left. With no size, Ocean launches no node and pods stay pending.",
	Example: "A group lists GPU types and has a maximum of 0 GPUs.",
	Fix:     "Drop or widen one of the filters.",
	Source:  apiDocs,
	Check:   eachGroup(checkFilters, "vmSizes", audit.OceanAllowedSizes),
}

const noNodes = "Ocean can launch no node for it, so its pods will stay pending."

func checkFilters(g *audit.OceanGroup, report func(fault)) {
	f := g.Filters
	found := contradictions(f)
	for _, c := range found {
		report(c)
	}
	explained := found != nil || slices.ContainsFunc(filterSpans(f), span.broken) ||
		!isLive(g) && slices.ContainsFunc(filterChoices(f), func(c choice) bool { return len(c.strangers()) > 0 })
	if g.AllowedSizes != nil && *g.AllowedSizes == 0 && !explained {
		report(fault{
			field: "vmSizes.filters", expected: "at least 1 VM size", actual: "0",
			says: "has filters that, by Spot's count, leave no VM size", then: noNodes,
			fix: "Widen the filters until some size that Azure offers in the group's zones passes them",
		})
	}
}

func contradictions(f audit.OceanFilters) (found []fault) {
	excluded := map[string]string{}
	for _, series := range f.ExcludeSeries {
		excluded[plainSeries(series)] = series
	}
	for _, series := range f.Series {
		if entry, ok := excluded[plainSeries(series)]; ok {
			found = append(found, fault{
				field: filters + "excludeSeries", key: plainSeries(series), expected: "without " + series, actual: series,
				says: fmt.Sprintf("both lists and excludes the VM series %q", series), then: "Ocean cannot do both.",
				edits: replace(filters+"excludeSeries", entry, nil), instead: replace(filters+"series", series, nil),
			})
		}
	}
	onlyGPUs := len(f.VMTypes) > 0 && !slices.ContainsFunc(f.VMTypes, func(t string) bool { return t != "GPU" })
	// A minimum above the maximum of 0 is the same mistake, and is reported with the bounds.
	if f.MaxGPU != nil && *f.MaxGPU == 0 && (f.MinGPU == nil || *f.MinGPU == 0) && (len(f.GPUTypes) > 0 || onlyGPUs) {
		found = append(found, fault{
			field: filters + "maxGpu", expected: "above 0", actual: "0",
			says: "asks for VMs with GPUs, but allows at most 0 GPUs", then: noNodes,
			fix: "Stop filtering on GPUs, or allow them", edits: set(filters+"maxGpu", nil),
		})
	}
	return found
}

var seriesSeparators = strings.NewReplacer(" ", "", "_", "")

// plainSeries gives "D v3", "D_v3" and "Dv3" one spelling.
func plainSeries(series string) string { return strings.ToLower(seriesSeparators.Replace(series)) }
