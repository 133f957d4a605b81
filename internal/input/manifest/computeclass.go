package manifest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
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

// affinityType returns the API's word for a class's affinity, or the class's own if there is none.
func affinityType(affinity string) string {
	for api, own := range advice.ClassAffinities {
		if own == affinity {
			return api
		}
	}
	return affinity
}

// tpuMachines gives, for each TPU type, its machine types' name up to the number of chips.
var tpuMachines = map[string]string{
	"tpu-v3-device": "ct3-hightpu", "tpu-v3-slice": "ct3p-hightpu", "tpu-v4-podslice": "ct4p-hightpu",
	"tpu-v5-lite-device": "ct5l-hightpu", "tpu-v5-lite-podslice": "ct5lp-hightpu", "tpu-v5p-slice": "ct5p-hightpu",
	"tpu-v6e-slice": "ct6e-standard", "tpu7x": "tpu7x-standard",
}

// computeClass makes a demand of each reservation that a priority names, and one of each priority that takes any.
func (r *reader) computeClass(n *yaml.Node) error {
	var x computeClass
	if err := decode(r.file, n, "the ComputeClass", &x); err != nil {
		return err
	}
	class := &class{file: r.file, node: n, name: cmp.Or(x.Metadata.Name, audit.Unnamed)}
	for i, p := range x.Spec.Priorities {
		named := p.value.Reservations.Specific
		if len(named) == 0 && slices.Contains([]string{"Specific", "AnyBestEffort", "AnyThenFail"}, p.value.Reservations.Affinity) {
			named = append(named, located[specificReservation]{node: p.node})
		}
		for _, entry := range named {
			asked := p.value.asks(entry.value, x.Spec.Defaults.Location)
			asked.Position = i + 1
			if strings.Contains(fmt.Sprint(asked.Affinity, asked.Machine, asked.Zones, asked.Family), "$") {
				r.Note(placeOf(r.file, entry.node), "a priority of ComputeClass %s is not judged: it holds a variable that has not been filled in", class.name)
				continue
			}
			class.demands = append(class.demands, demand{asked, entry, p.node})
		}
	}
	r.Later(r.file, class.settle)
	return nil
}

// asks returns what the priority asks of one reservation, without a project or a resource name.
func (x *priority) asks(r specificReservation, defaults zoneList) audit.Priority {
	asked := audit.Priority{
		ClassPriority: audit.ClassPriority{Family: x.MachineFamily, MinCores: x.MinCores, AnyZone: len(r.Zones) == 0},
		Machine: audit.Machine{
			MachineType:     x.MachineType,
			NVMeDisks:       x.Storage.LocalSSDs,
			MinCPUPlatform:  x.MinCPUPlatform,
			PlacementPolicy: x.Placement.Policy,
		},
		Affinity:    audit.Affinity{Type: affinityType(x.Reservations.Affinity), Key: "compute.googleapis.com/reservation-name"},
		TPUTopology: x.TPU.Topology,
		Spot:        x.Spot,
		FlexStart:   x.FlexStart.Enabled,
	}
	if r.Name != "" {
		asked.Affinity.Values = []string{r.value()}
	}
	for _, zones := range [][]string{defaults.Zones, x.Location.Zones, r.Zones} {
		if len(zones) > 0 {
			asked.Zones = slices.Compact(slices.Sorted(slices.Values(zones)))
		}
	}
	if len(x.Location.Zones) > 0 {
		asked.ZonesFrom = "location.zones"
	} else if len(defaults.Zones) > 0 {
		asked.ZonesFrom = "priorityDefaults.location.zones"
	}
	if x.GPU != (audit.Accelerator{}) {
		asked.Accelerators = []audit.Accelerator{x.GPU}
	}
	if machines, ok := tpuMachines[x.TPU.Type]; ok && x.MachineType == "" {
		asked.Family, _, _ = strings.Cut(machines, "-")
		if x.TPU.Count > 0 {
			asked.MachineType = fmt.Sprintf("%s-%dt", machines, x.TPU.Count)
		}
	}
	return asked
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
