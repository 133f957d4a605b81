package advice

import (
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

// ClassAffinities gives a ComputeClass's word for each of the API's affinity types.
var ClassAffinities = map[string]string{
	"SPECIFIC_RESERVATION": "Specific", "ANY_RESERVATION": "AnyBestEffort", "ANY_RESERVATION_THEN_FAIL": "AnyThenFail", "NO_RESERVATION": "None",
}

// Class is a priority of a ComputeClass. The fields that only a class has go by their own names.
var Class = &Dialect{
	names: map[string]string{
		"config.machineType":                   "machineType",
		"config.minCpuPlatform":                "minCpuPlatform",
		"config.accelerators":                  "gpu",
		"config.accelerators.acceleratorType":  "gpu.type",
		"config.accelerators.acceleratorCount": "gpu.count",

		"config.ephemeralStorageLocalSsdConfig.localSsdCount": "storage.localSSDCount",

		affinityType:                 "reservations.affinity",
		affinityValues:               "reservations.specific",
		affinityValues + ".name":     "reservations.specific.name",
		affinityValues + ".project":  "reservations.specific.project",
		affinityValues + ".block":    "reservations.specific.reservationBlock",
		affinityValues + ".subBlock": "reservations.specific.reservationBlock.reservationSubBlock",
		"locations":                  "reservations.specific.zones",

		"placementPolicy.policyName":  "placement.policyName",
		"placementPolicy.tpuTopology": "tpu.topology",

		"machineFamily": "machineFamily", "minCores": "minCores", "tpu": "tpu",
		"location.zones": "location.zones", "priorityDefaults.location.zones": "priorityDefaults.location.zones",
	},
	respell: func(e audit.Edit) []audit.Edit {
		switch {
		case e.Field == affinityKey:
			return nil
		case e.Field == affinityType:
			e.Value = audit.Text(ClassAffinities[word(e.Value)])
		case namesReservation(e):
			return classReservation(e.Entry, word(e.Value))
		}
		return []audit.Edit{e}
	},
}

// classReservation returns the edits that turn one affinity value into another. A class holds each part of it apart.
func classReservation(from, to string) (edits []audit.Edit) {
	type parts struct{ project, name, block, subBlock string }
	split := func(value string) (p parts) {
		p.project, value = splitReservation(value)
		value, p.subBlock, _ = strings.Cut(value, "/reservationSubBlocks/")
		p.name, p.block, _ = strings.Cut(value, "/reservationBlocks/")
		return p
	}
	was, now := split(from), split(to)
	if was.name != now.name || was == now {
		edits = append(edits, Set(affinityValues+".name", audit.Text(now.name)))
	}
	if was.project != now.project {
		edits = append(edits, setOrUnset(affinityValues+".project", now.project))
	}
	switch {
	case now.block == "" && was.block != "":
		edits = append(edits, Unset(affinityValues+".block"))
	case now.subBlock == "" && was.subBlock != "":
		edits = append(edits, Unset(affinityValues+".subBlock"))
	}
	return edits
}
