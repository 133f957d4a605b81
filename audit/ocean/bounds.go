package ocean

import (
	"fmt"
	"math"
	"strconv"

	"github.com/pooldrift/pooldrift/audit"
)

var bounds = &audit.Rule{
	ID:       "ocean.bounds",
	Severity: audit.Error,
	Doc:      "A virtual node group's numbers are within Spot's limits, and no minimum is above its maximum.",
	Reason: "Spot refuses a value out of range, and no node can meet limits that cross. " +
		"This covers node counts, the Spot percentage, pods per node, the largest OS disk, vm.max_map_count, headroom and the numeric VM size filters.",
	Example: "A group has a minimum of 12 nodes and a maximum of 8.",
	Fix:     "Set the value within the range that the finding gives.",
	Source:  apiDocs,
	Check:   eachGroup(checkBounds, "nodeCountLimits", "strategy.spotPercentage", nodes+"maxPodsPerNode", diskSize, linuxConfig, "autoScale", "vmSizes"),
}

func checkBounds(g *audit.OceanGroup, report func(fault)) {
	for _, l := range []limit{
		within("strategy.spotPercentage", g.SpotPercentage, 0, 100),
		within(nodes+"maxPodsPerNode", g.Nodes.MaxPods, 0, 250),
		within(filters+"minNICs", g.Filters.MinNICs, 1, 16),
		within(filters+"minDisk", g.Filters.MinDisks, 1, 64),
		// The least size depends on the OS, and so does whether Linux settings are allowed at all.
		within(diskSize, g.Nodes.DiskSizeGB, -unlimited, 1023),
	} {
		l.check(report)
	}
	if g.Nodes.OSType != windows {
		within(linuxConfig+".sysctls.vmMaxMapCount", g.Nodes.MaxMapCount, 65530, 262144).check(report)
	}
	for _, h := range g.Headrooms {
		for name, n := range map[string]int64{"numOfUnits": h.Units, "cpuPerUnit": h.CPU, "memoryPerUnit": h.Memory, "gpuPerUnit": h.GPU} {
			within("autoScale.headrooms."+name, &n, 0, unlimited).check(report)
		}
	}
	span{within("nodeCountLimits.minCount", g.MinCount, 0, unlimited), within("nodeCountLimits.maxCount", g.MaxCount, 0, unlimited)}.check(report)
	for _, s := range filterSpans(g.Filters) {
		s.check(report)
	}
}

func filterSpans(f audit.OceanFilters) []span {
	return []span{
		{within(filters+"minVCpu", f.MinVCPU, 2, unlimited), within(filters+"maxVCpu", f.MaxVCPU, 2, unlimited)},
		{within(filters+"minMemoryGiB", f.MinMemoryGiB, 4, unlimited), within(filters+"maxMemoryGiB", f.MaxMemoryGiB, 0, unlimited)},
		{within(filters+"minGpu", f.MinGPU, 0, 8), within(filters+"maxGpu", f.MaxGPU, 0, 8)},
	}
}

const unlimited = math.MaxFloat64

// A limit is a number, if it is set, and its range.
type limit struct {
	field            string
	set              bool
	value, low, high float64
	// floor and ceiling are the other end of its span, which a mended value must not cross.
	floor, ceiling float64
}

func within[N int64 | float64](field string, value *N, low, high float64) limit {
	if value == nil {
		return limit{}
	}
	return limit{field, true, float64(*value), low, high, low, high}
}

func (l limit) broken() bool { return l.value < l.low || l.value > l.high }

func (l limit) mended() audit.Number {
	return audit.Number(min(max(l.value, l.low, l.floor), l.high, max(l.ceiling, l.low)))
}

func (l limit) check(report func(fault)) {
	if !l.broken() {
		return
	}
	allowed := "from " + number(l.low) + " to " + number(l.high)
	if l.high == unlimited {
		allowed = "at least " + number(l.low)
	} else if l.low == -unlimited {
		allowed = "at most " + number(l.high)
	}
	report(fault{
		field: l.field, expected: allowed, actual: number(l.value),
		says: fmt.Sprintf("has %s %s, which must be %s", leaf(l.field), number(l.value), allowed), then: refused,
		edits: set(l.field, l.mended()),
	})
}

// A span is a minimum and its maximum.
type span struct{ least, most limit }

func (s span) crossed() bool { return s.least.set && s.most.set && s.least.value > s.most.value }

func (s span) broken() bool { return s.least.broken() || s.most.broken() || s.crossed() }

func (s span) check(report func(fault)) {
	if s.least.broken() || s.most.broken() {
		if s.least.set && !s.least.broken() {
			s.most.floor = math.Ceil(s.least.value)
		}
		if s.most.set && !s.most.broken() {
			s.least.ceiling = s.most.value
		}
		s.least.check(report)
		s.most.check(report)
	} else if s.crossed() {
		least, most := number(s.least.value), number(s.most.value)
		report(fault{
			field: s.least.field, expected: "at most " + most, actual: least,
			says: fmt.Sprintf("has %s %s, above its %s of %s", leaf(s.least.field), least, leaf(s.most.field), most), then: "Ocean cannot meet both.",
			edits: set(s.least.field, audit.Number(s.most.value)), instead: set(s.most.field, audit.Number(math.Ceil(s.least.value))),
		})
	}
}

func number(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }
