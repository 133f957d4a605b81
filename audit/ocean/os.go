package ocean

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

const (
	linux, windows = "Linux", "Windows"

	osType      = nodes + "osType"
	osSKU       = nodes + "osSKU"
	diskSize    = nodes + "osDiskSizeGB"
	linuxConfig = nodes + "linuxOSConfig"
)

var skus = map[string]string{linux: "Ubuntu AzureLinux CBLMariner", windows: "Windows2019 Windows2022"}

var osRule = &audit.Rule{
	ID:       "ocean.os",
	Severity: audit.Error,
	Doc:      "A virtual node group's OS SKU, disk size and Linux settings fit its OS type.",
	Reason: "A SKU belongs to one OS type, an OS disk has at least 32 GB on Linux and 128 GB on Windows, and only Linux takes sysctls. " +
		"A Linux disk of 30 or 31 GB is a warning: it is below the API's limit, but the provider's own example has 30.",
	Example: "A Windows group has a 64 GB OS disk.",
	Fix:     "Change the setting. The OS type itself changes only by recreating the group.",
	Source:  apiDocs,
	Check:   eachGroup(checkOS, osType, osSKU, diskSize, linuxConfig),
}

func checkOS(g *audit.OceanGroup, report func(fault)) {
	n := g.Nodes
	implied := osOf(n.OSSKU)
	if fitting, known := skus[n.OSType]; known && implied != "" && implied != n.OSType {
		// Either of the two may be the mistake, so the rest cannot be judged by the type.
		allowed := "one of " + strings.ReplaceAll(fitting, " ", ", ")
		report(fault{
			field: osSKU, expected: allowed, actual: n.OSSKU,
			says: fmt.Sprintf("has the OS type %s, but the %s SKU %s", n.OSType, implied, n.OSSKU), then: refused,
			edits: set(osSKU, advice.Choose(allowed)),
		})
		return
	}
	least, system := int64(32), "any OS"
	switch cmp.Or(n.OSType, implied) {
	case linux:
		system = linux
	case windows:
		least, system = 128, windows
	}
	if n.DiskSizeGB != nil && *n.DiskSizeGB < least {
		f := fault{
			field: diskSize, expected: fmt.Sprint("at least ", least), actual: fmt.Sprint(*n.DiskSizeGB),
			says: fmt.Sprintf("has a %d GB OS disk, but the least for %s is %d GB", *n.DiskSizeGB, system, least), then: refused,
			edits: set(diskSize, audit.Number(least)),
		}
		if system != windows && *n.DiskSizeGB >= 30 {
			f.severity, f.then = audit.Warning, "Spot may refuse to create or update it."
		}
		report(f)
	}
	if system == windows && n.MaxMapCount != nil {
		report(fault{
			field: linuxConfig, expected: "absent", actual: fmt.Sprint("vmMaxMapCount ", *n.MaxMapCount),
			says: "runs Windows, but sets the Linux sysctl vm.max_map_count", then: refused, edits: set(linuxConfig, nil),
		})
	}
}

// osOf returns the OS type of a SKU, or nothing for one that is not known.
func osOf(sku string) string {
	for system, names := range skus {
		if slices.Contains(strings.Fields(names), sku) {
			return system
		}
	}
	return ""
}
