package custom

import (
	"maps"

	"github.com/pooldrift/pooldrift/audit"
)

// withMachine adds the fields that node pools and reservations share.
func withMachine[R any](of func(R) (*audit.Machine, audit.Property), fields map[string]field) map[string]field {
	type machine = *audit.Machine
	maps.Copy(fields, map[string]field{
		"machine_type":     ofMachine(of, audit.PropertyMachineType, func(m machine) string { return m.MachineType }),
		"min_cpu_platform": ofMachine(of, audit.PropertyCPUPlatform, func(m machine) string { return m.MinCPUPlatform }),
		"placement_policy": ofMachine(of, audit.PropertyPlacement, func(m machine) string { return m.PlacementPolicy }),
		"local_ssd_count":  ofMachine(of, audit.PropertyLocalSSD, func(m machine) int64 { return m.SCSIDisks + m.NVMeDisks }),
		"accelerator_types": ofMachine(of, audit.PropertyAccelerators, func(m machine) (names []string) {
			for _, a := range m.Accelerators {
				names = append(names, a.Type)
			}
			return names
		}),
		"accelerator_count": ofMachine(of, audit.PropertyAccelerators, func(m machine) (n int64) {
			for _, a := range m.Accelerators {
				n += a.Count
			}
			return n
		}),
	})
	return fields
}

func ofMachine[R any, V value](of func(R) (*audit.Machine, audit.Property), property audit.Property, get func(*audit.Machine) V) field {
	return maybe(func(r R) (V, bool) {
		m, unknown := of(r)
		return get(m), !unknown.Has(property)
	})
}
