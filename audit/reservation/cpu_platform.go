package reservation

import (
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

var cpuPlatform = &audit.Rule{
	ID:       "reservation.cpu-platform",
	Severity: audit.Error,
	Doc:      "A pool and its reservation ask for the same minimum CPU platform.",
	Reason: "The two must be equal: a newer platform does not satisfy an older one. " +
		"Compute Engine's documentation counts an unset platform as different from any other, while GKE's autoscaler takes it for the machine type's lowest. " +
		"So unset against the lowest, or against a platform that may be the lowest, is a warning.",
	Example: "The pool asks for Intel Broadwell, and its reservation for Intel Skylake.",
	Fix:     "Recreate the pool with the reservation's platform.",
	Source:  matchingDocs,
	Check:   platform.check,
}

var platform = property{audit.PropertyMachineType | audit.PropertyCPUPlatform, func(_ *audit.Pass, who *consumer, r *audit.Reservation) (difference, verdict) {
	have, want := platformKey(who.MinCPUPlatform), platformKey(r.MinCPUPlatform)
	if !sameType(who, r) || have == want {
		return same()
	}
	d := difference{values{"config.minCpuPlatform", r.MinCPUPlatform, who.MinCPUPlatform}, "asks for", "asks for"}
	switch {
	case have == "":
		d.actual = anyPlatform
	case want == "":
		d.expected = anyPlatform
	default:
		return d, differs
	}
	if lowest := lowestPlatform(r.MachineType); lowest == "" || lowest == have+want {
		return d, doubtful
	}
	return d, differs
}, func(d *draft, r *audit.Reservation) {
	if d.MinCPUPlatform = r.MinCPUPlatform; platformKey(r.MinCPUPlatform) == "" {
		d.MinCPUPlatform = ""
	}
	d.setText("config.minCpuPlatform", d.MinCPUPlatform)
}}

const anyPlatform = "Any CPU Platform"

var platformNoise = strings.NewReplacer("intel", "", "amd", "", " ", "", "-", "", "_", "")

// platformKey folds the spellings of a platform into one, and those of no platform into nothing.
func platformKey(name string) string {
	if name == "" {
		return ""
	}
	key := platformNoise.Replace(strings.ToLower(name))
	if key == "anycpuplatform" || key == "automatic" {
		return ""
	}
	return key
}

// lowestPlatform returns the key of the oldest platform of a series that spans several, or nothing.
func lowestPlatform(machineType string) string {
	switch series(machineType) {
	case "n1", "custom":
		return "sandybridge"
	case "n2":
		if strings.HasSuffix(machineType, "-96") || strings.HasSuffix(machineType, "-128") {
			return "icelake"
		}
		return "cascadelake"
	case "n2d":
		return "rome"
	case "c4":
		if slices.ContainsFunc(strings.Split(machineType, "-"), func(part string) bool { return slices.Contains([]string{"lssd", "metal", "24", "144", "288"}, part) }) {
			return "graniterapids"
		}
		return "emeraldrapids"
	}
	return ""
}
