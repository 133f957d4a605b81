package reservation

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

// claimedZones returns the zones in which the pool needs the reservation. A ComputeClass that
// does not say goes where the reservation is; if it is nowhere, the one zone returned is empty.
func claimedZones(p *audit.Pass, who *consumer, owner, name string) []string {
	if who.class == nil || !who.class.AnyZone {
		return who.Zones
	}
	var zones []string
	fits := map[string]bool{}
	for _, r := range namesakes(p)[namesake{name: name, project: owner}] {
		if len(who.Zones) == 0 || slices.Contains(who.Zones, r.Zone) {
			zones = append(zones, r.Zone)
			if found, _ := differences(p, who, r); len(found) == 0 {
				fits[region(r.Zone)] = true
			}
		}
	}
	switch {
	case len(fits) > 0:
		// A cluster is in one region, so a namesake of another shape elsewhere is some other cluster's.
		return slices.DeleteFunc(zones, func(zone string) bool { return !fits[region(zone)] })
	case len(zones) > 0:
		return zones
	case len(who.Zones) > 0:
		return who.Zones
	}
	return []string{""}
}

// asProvisioned returns the pool that GKE would make of a ComputeClass's priority for the reservation, which decides what the priority leaves open.
// The reservation comes back with its built-in GPUs, since a priority may choose its machines by those alone.
func asProvisioned(p *audit.Pass, priority *consumer, reservation *audit.Reservation) (*consumer, *audit.Reservation) {
	who, r := *priority, *reservation
	if who.MachineType == "" {
		if who.MachineType = chooseType(who.class, &r); who.MachineType != "" {
			who.Unknown &^= audit.PropertyMachineType
		}
	}
	who.PlacementPolicy = cmp.Or(who.PlacementPolicy, r.PlacementPolicy)
	if gpu := builtInGPUType(r.MachineType); gpu != "" && len(r.Accelerators) == 0 {
		count, _ := builtInGPUs(p, reservation)
		r.Accelerators = []audit.Accelerator{{Type: gpu, Count: count}}
	}
	if len(who.Accelerators) == 1 && len(r.Accelerators) == 1 {
		asked, held := who.Accelerators[0], r.Accelerators[0]
		who.Accelerators = []audit.Accelerator{{Type: cmp.Or(asked.Type, held.Type), Count: cmp.Or(asked.Count, held.Count)}}
	}
	return &who, &r
}

// chooseType returns the reservation's machine type if the priority allows it, and otherwise what the priority asks for.
func chooseType(class *audit.ClassPriority, r *audit.Reservation) string {
	family := strings.Replace(series(r.MachineType), "custom", "n1", 1)
	if r.TPU != nil || class.Family != "" && class.Family != family {
		return class.Family
	}
	if parts := strings.Split(r.MachineType, "-"); len(parts) > 2 && parts[0] != "custom" {
		if cores, err := strconv.ParseInt(parts[2], 10, 64); err == nil && cores < class.MinCores {
			return fmt.Sprintf("at least %d cores", class.MinCores)
		}
	}
	return r.MachineType
}

var gpuTypes = map[string]string{
	"a2-highgpu": "nvidia-tesla-a100", "a2-megagpu": "nvidia-tesla-a100", "a2-ultragpu": "nvidia-a100-80gb",
	"a3-highgpu": "nvidia-h100-80gb", "a3-edgegpu": "nvidia-h100-80gb", "a3-megagpu": "nvidia-h100-mega-80gb", "a3-ultragpu": "nvidia-h200-141gb",
	"a4-highgpu": "nvidia-b200", "a4x-highgpu": "nvidia-gb200", "a4x-maxgpu": "nvidia-gb300",
	"g2-standard": "nvidia-l4", "g4-standard": "nvidia-rtx-pro-6000",
}

func builtInGPUType(machineType string) string {
	family, rest, _ := strings.Cut(machineType, "-")
	return gpuTypes[family+"-"+series(rest)]
}

func (c *claim) missingFromClass(p *audit.Pass) audit.Finding {
	owner := "project " + c.owner
	if c.owner == audit.Unnamed {
		owner = "the cluster's project"
	}
	message := fmt.Sprintf("The pool names reservation %s, but %s has none of that name in %s.", c.ref.name, owner, cmp.Or(c.zone, "any zone"))
	fix := "Correct the name or project in reservations.specific, or create the reservation. " + createReservation(c.consumer, c.owner, c.zone, c.ref.name, 1)
	var zones []string
	for _, r := range namesakes(p)[namesake{name: c.ref.name, project: c.owner}] {
		zones = append(zones, r.Zone)
	}
	if len(zones) > 0 {
		message += fmt.Sprintf(" There is one in %s.", strings.Join(zones, ", "))
		fix = fmt.Sprintf("Keep the priority's zones to %s.", strings.Join(zones, ", "))
	}
	return c.finding(values{valuesField, "", c.consumer.Affinity.Values[0]}, message+" "+willFail, fix)
}

var classAffinities = strings.NewReplacer(specific, "Specific", automaticOnly, "AnyThenFail", automatic, "AnyBestEffort", noReservation, "None")

// reword puts a finding on a ComputeClass in the class's terms. One on a real pool comes back as it is.
func reword(who *consumer, f audit.Finding) audit.Finding {
	if who.class == nil {
		return f
	}
	if rest, ok := strings.CutPrefix(f.Message, "The pool "); ok {
		f.Message = "A priority of ComputeClass " + who.Name + " " + rest
	} else {
		f.Message = "In ComputeClass " + who.Name + ", t" + strings.TrimPrefix(f.Message, "T")
	}
	f.Message = strings.Replace(classAffinities.Replace(f.Message), willFail, "The priority will get no nodes from it.", 1)
	f.Fix = cmp.Or(classFix(f), f.Fix)
	return f
}

// classFix returns the edit to the manifest, or nothing where the fix does not concern the pool.
func classFix(f audit.Finding) string {
	const orAnother = ", or name a reservation that fits."
	switch f.Field {
	case "config.machineType":
		if isTPU(f.Expected) {
			return "Make the priority's tpu ask for " + f.Expected + " machines" + orAnother
		}
		return "Make the priority ask for machineType " + f.Expected + orAnother
	case "config.accelerators":
		return "Make the priority's gpu ask for " + f.Expected + orAnother
	case "config.localSsdCount":
		return "Make the priority's storage.localSSDCount match the reservation's NVMe disks" + orAnother
	case "config.minCpuPlatform":
		if f.Expected == anyPlatform {
			return "Take minCpuPlatform out of the priority" + orAnother
		}
		return "Set the priority's minCpuPlatform to " + f.Expected + orAnother
	case "placementPolicy.policyName":
		return "Set the priority's placement.policyName to " + f.Expected + orAnother
	case "placementPolicy.tpuTopology":
		return "Give the priority a tpu.topology of " + f.Expected + orAnother
	case typeField:
		switch f.Expected {
		case noReservation:
			return "Take reservations out of the priority, or move spot or flexStart to a priority of its own."
		case automatic:
			return "Set reservations.affinity to AnyBestEffort and take out reservations.specific, or recreate the reservation with --require-specific-reservation."
		}
		return "Set reservations.affinity to Specific, or take out reservations.specific."
	case valuesField:
		if f.Related == "" {
			return "List each reservation under reservations.specific by its bare name, with its project and block in fields of their own."
		}
	}
	return ""
}
