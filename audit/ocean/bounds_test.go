package ocean

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestBounds(t *testing.T) {
	runCases(t, bounds, []ruleCase{
		{name: "nothing set"},
		{name: "crossed counts", group: group{MinCount: n(5), MaxCount: n(4)}, want: []string{"error minCount=5"}, says: "Set nodeCountLimits.maxCount to 5"},
		{name: "equal counts above the default maximum", group: group{MinCount: n(2000), MaxCount: n(2000)}},
		{name: "a negative maximum is not also crossed", group: group{MinCount: n(1), MaxCount: n(-2)}, want: []string{"error maxCount=-2"}},
		{name: "at the limits", group: group{
			SpotPercentage: n(0), Nodes: audit.OceanNodes{MaxPods: n(250), DiskSizeGB: n(1023), MaxMapCount: n(65530)},
			Filters: audit.OceanFilters{MinVCPU: n(2), MinMemoryGiB: new(4.0), MinGPU: new(0.25), MaxGPU: new(8.0), MinNICs: n(16), MinDisks: n(64)},
		}},
		{name: "past the limits", group: group{
			SpotPercentage: n(101), Nodes: audit.OceanNodes{MaxPods: n(251), DiskSizeGB: n(1024), MaxMapCount: n(65529)}, Headrooms: []audit.OceanHeadroom{{CPU: -5}},
			Filters: audit.OceanFilters{MinVCPU: n(1), MinMemoryGiB: new(3.5), MaxGPU: new(9.0), MinNICs: n(17), MinDisks: n(0)},
		}, want: []string{
			"error cpuPerUnit=-5", "error maxGpu=9", "error maxPodsPerNode=251", "error minDisk=0", "error minMemoryGiB=3.5", "error minNICs=17",
			"error minVCpu=1", "error osDiskSizeGB=1024", "error spotPercentage=101", "error vmMaxMapCount=65529",
		}},
		{name: "crossed filters", group: group{Filters: audit.OceanFilters{MinGPU: new(1.0), MaxGPU: new(0.5)}}, want: []string{"error minGpu=1"}},
		{name: "inherited", group: group{SpotPercentage: n(200), Inherited: []string{"strategy.spotPercentage"}}, want: []string{"error spotPercentage=200"}, says: "Template of Ocean cluster o-1"},
		{name: "maximum unknown", group: group{MinCount: n(5), Unknown: []string{"nodeCountLimits.maxCount"}}, held: true},
	})
}
