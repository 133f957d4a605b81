package manifest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/pooldrift/pooldrift/audit"
)

type computeClass struct {
	Metadata metadata `yaml:"metadata"`
	Spec     struct {
		Defaults struct {
			Location zoneList `yaml:"location"`
		} `yaml:"priorityDefaults"`
		Priorities []located[priority] `yaml:"priorities"`
	} `yaml:"spec"`
}

type zoneList struct {
	Zones []string `yaml:"zones"`
}

type priority struct {
	MachineType    string            `yaml:"machineType"`
	MachineFamily  string            `yaml:"machineFamily"`
	MinCores       int64             `yaml:"minCores"`
	MinCPUPlatform string            `yaml:"minCpuPlatform"`
	GPU            audit.Accelerator `yaml:"gpu"`
	TPU            struct {
		Type     string `yaml:"type"`
		Count    int64  `yaml:"count"`
		Topology string `yaml:"topology"`
	} `yaml:"tpu"`
	Storage struct {
		LocalSSDs int64 `yaml:"localSSDCount"`
	} `yaml:"storage"`
	Placement struct {
		Policy string `yaml:"policyName"`
	} `yaml:"placement"`
	Spot      bool `yaml:"spot"`
	FlexStart struct {
		Enabled bool `yaml:"enabled"`
	} `yaml:"flexStart"`
	Location     zoneList `yaml:"location"`
	Reservations struct {
		Affinity string                         `yaml:"affinity"`
		Specific []located[specificReservation] `yaml:"specific"`
	} `yaml:"reservations"`
}

type specificReservation struct {
	Name    string   `yaml:"name"`
	Project string   `yaml:"project"`
	Zones   []string `yaml:"zones"`
	Block   struct {
		Name     string   `yaml:"name"`
		SubBlock metadata `yaml:"reservationSubBlock"`
	} `yaml:"reservationBlock"`
}

var (
	affinityTypes = map[string]string{"Specific": "SPECIFIC_RESERVATION", "AnyBestEffort": "ANY_RESERVATION", "AnyThenFail": "ANY_RESERVATION_THEN_FAIL", "None": "NO_RESERVATION"}
	// tpuMachines gives, for each TPU type, its machine types' name up to the number of chips.
	tpuMachines = map[string]string{
		"tpu-v3-device": "ct3-hightpu", "tpu-v3-slice": "ct3p-hightpu", "tpu-v4-podslice": "ct4p-hightpu",
		"tpu-v5-lite-device": "ct5l-hightpu", "tpu-v5-lite-podslice": "ct5lp-hightpu", "tpu-v5p-slice": "ct5p-hightpu",
		"tpu-v6e-slice": "ct6e-standard", "tpu7x": "tpu7x-standard",
	}
)

// computeClass makes a demand of each reservation that a priority names.
func (r *reader) computeClass(n *yaml.Node) error {
	var x computeClass
	if err := decode(r.file, n, "the ComputeClass", &x); err != nil {
		return err
	}
	class := &class{file: r.file}
	for _, p := range x.Spec.Priorities {
		named := p.value.Reservations.Specific
		if len(named) == 0 && p.value.Reservations.Affinity == "Specific" {
			named = append(named, located[specificReservation]{node: p.node})
		}
		for _, entry := range named {
			pool := p.value.pool(entry.value, x.Spec.Defaults.Location)
			pool.Name = cmp.Or(x.Metadata.Name, audit.Unnamed)
			if strings.Contains(fmt.Sprint(pool.Affinity, pool.Machine, pool.Zones, pool.Class.Family), "$") {
				r.Note(placeOf(r.file, entry.node), "a priority of ComputeClass %s is not judged: it holds a variable that has not been filled in", pool.Name)
				continue
			}
			class.demands = append(class.demands, demand{pool, entry, p.node})
		}
	}
	r.Later(r.file, class.settle)
	return nil
}

// pool returns what the priority asks of one reservation, without a project or a resource name.
func (x *priority) pool(r specificReservation, defaults zoneList) *audit.Pool {
	pool := &audit.Pool{
		Location: audit.Unnamed,
		Cluster:  audit.Unnamed,
		Class:    &audit.ClassPriority{Family: x.MachineFamily, MinCores: x.MinCores, AnyZone: len(r.Zones) == 0},
		Machine: audit.Machine{
			MachineType:     x.MachineType,
			NVMeDisks:       x.Storage.LocalSSDs,
			MinCPUPlatform:  x.MinCPUPlatform,
			PlacementPolicy: x.Placement.Policy,
		},
		Affinity:        audit.Affinity{Type: cmp.Or(affinityTypes[x.Reservations.Affinity], x.Reservations.Affinity), Key: "compute.googleapis.com/reservation-name"},
		TPUTopology:     x.TPU.Topology,
		Spot:            x.Spot,
		FlexStart:       x.FlexStart.Enabled,
		AutoProvisioned: true,
		Unknown:         audit.PropertySize | audit.PropertyUpgrade | audit.PropertyMaintenance,
	}
	if r.Name != "" {
		pool.Affinity.Values = []string{r.value()}
	}
	for _, zones := range [][]string{defaults.Zones, x.Location.Zones, r.Zones} {
		if len(zones) > 0 {
			pool.Zones = slices.Compact(slices.Sorted(slices.Values(zones)))
		}
	}
	if x.GPU != (audit.Accelerator{}) {
		pool.Accelerators = []audit.Accelerator{x.GPU}
	}
	if machines, ok := tpuMachines[x.TPU.Type]; ok && x.MachineType == "" {
		pool.Class.Family, _, _ = strings.Cut(machines, "-")
		if x.TPU.Count > 0 {
			pool.MachineType = fmt.Sprintf("%s-%dt", machines, x.TPU.Count)
		}
	}
	// GKE decides what the priority leaves out, by the reservation and the pods.
	for property, stated := range map[audit.Property]bool{
		audit.PropertyMachineType:  pool.MachineType != "",
		audit.PropertyAccelerators: pool.Accelerators != nil,
		audit.PropertyLocalSSD:     pool.NVMeDisks > 0,
		audit.PropertyCPUPlatform:  pool.MinCPUPlatform != "",
		audit.PropertyPlacement:    pool.PlacementPolicy != "" || pool.TPUTopology != "",
	} {
		if !stated {
			pool.Unknown |= property
		}
	}
	return pool
}

// value spells the reservation as a pool's affinity does.
func (r specificReservation) value() string {
	value := r.Name
	if r.Project != "" {
		value = "projects/" + r.Project + "/reservations/" + value
	}
	if r.Block.Name != "" {
		value += "/reservationBlocks/" + r.Block.Name
	}
	if r.Block.SubBlock.Name != "" {
		value += "/reservationSubBlocks/" + r.Block.SubBlock.Name
	}
	return value
}
