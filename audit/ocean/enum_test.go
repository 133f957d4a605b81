package ocean

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestEnum(t *testing.T) {
	runCases(t, enum, []ruleCase{
		{name: "known words", group: group{
			Zones: []string{"0", "3"}, Nodes: audit.OceanNodes{DiskType: "Managed", OSType: linux, OSSKU: "AzureLinux"},
			Filters: audit.OceanFilters{Architectures: []string{"ARM64", "x86_64"}, VMTypes: []string{"GPU"}, GPUTypes: []string{"nvidia-a10"}, DiskPerformance: "Premium", AcceleratedNetworking: "Disabled"},
		}},
		{name: "disk and OS", group: group{Nodes: audit.OceanNodes{DiskType: "SSD", OSType: "Ubuntu", OSSKU: "Ubuntu"}}, want: []string{"error osDiskType=SSD", "error osType=Ubuntu"}},
		{name: "each stranger of a list", group: group{Filters: audit.OceanFilters{GPUTypes: []string{"t4", "nvidia-tesla-t4", "l4"}}}, want: []string{"error gpuTypes=l4", "error gpuTypes=t4"}, says: "nvidia-tesla-t4"},
		{name: "other filters", group: group{Filters: audit.OceanFilters{Architectures: []string{"aarch64"}, VMTypes: []string{"burst"}, DiskPerformance: "Ultra", AcceleratedNetworking: "true"}},
			want: []string{"error acceleratedNetworking=true", "error architectures=aarch64", "error diskPerformance=Ultra", "error vmTypes=burst"}},
		{name: "what Azure may have added", group: group{Zones: []string{"4"}, Nodes: audit.OceanNodes{OSType: windows, OSSKU: "Windows2025"}}, want: []string{"warning availabilityZones=4", "warning osSKU=Windows2025"}},
		{name: "unknown", group: group{Unknown: []string{filters + "gpuTypes"}}, held: true},
		{name: "a word that Spot itself reports", group: group{ID: "vng-1", Filters: audit.OceanFilters{GPUTypes: []string{"nvidia-next"}}}, held: true},
	})
}
