package advice

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/pooldrift/pooldrift/audit"
)

// PoolCommand returns the arguments that apply a verb, such as "describe", to a GKE node pool.
func PoolCommand(verb string, pool *audit.Pool) []string {
	return []string{"container", "node-pools", verb, pool.Name, "--cluster", pool.Cluster, "--location", pool.Location, "--project", pool.Project}
}

var poolFlags = map[string]string{
	"locations":             "--node-locations",
	"config.machineType":    "--machine-type",
	"config.minCpuPlatform": "--min-cpu-platform",
	"config.accelerators":   "--accelerator",

	"config.localSsdCount":                                 "--local-ssd-count",
	"config.ephemeralStorageLocalSsdConfig.localSsdCount":  "--ephemeral-storage-local-ssd",
	"config.ephemeralStorageLocalSsdConfig.dataCacheCount": "--data-cache-count",
	"config.localNvmeSsdBlockConfig.localSsdCount":         "--local-nvme-ssd-block",

	affinityType:   "--reservation-affinity",
	affinityValues: "--reservation",

	"placementPolicy.type":        "--placement-type",
	"placementPolicy.policyName":  "--placement-policy",
	"placementPolicy.tpuTopology": "--tpu-topology",

	"nodeCount":                      "--num-nodes",
	"autoscaling.enabled":            "--enable-autoscaling",
	"autoscaling.minNodeCount":       "--min-nodes",
	"autoscaling.maxNodeCount":       "--max-nodes",
	"autoscaling.totalMinNodeCount":  "--total-min-nodes",
	"autoscaling.totalMaxNodeCount":  "--total-max-nodes",
	"upgradeSettings.strategy":       "--enable-surge-upgrade",
	"upgradeSettings.maxSurge":       "--max-surge-upgrade",
	"upgradeSettings.maxUnavailable": "--max-unavailable-upgrade",
}

var affinityWords = map[string]string{"SPECIFIC_RESERVATION": "specific", "ANY_RESERVATION": "any", "NO_RESERVATION": "none"}

// updateOrder lists what one update can change, since gcloud takes only one of these at a time. What makes room comes before what replaces nodes.
var updateOrder = []string{"upgradeSettings", "autoscaling", "nodeCount", "locations", "config.machineType", "config.accelerators"}

func poolWay(pool *audit.Pool, c audit.Change, subject string) way {
	flags, lacking := spellPool(pool, c.Edits)
	if c.Action == audit.Recreate {
		return way{prose: recreatePool(subject, flags, lacking)}
	}
	w := flagged(c, subject, nil, flags)
	w.commands = nil
	for _, part := range updateOrder {
		command := PoolCommand("update", pool)
		if part == "nodeCount" {
			command = []string{"container", "clusters", "resize", pool.Cluster, "--node-pool", pool.Name, "--location", pool.Location, "--project", pool.Project}
		}
		if own := slices.DeleteFunc(slices.Clone(flags), func(f Setting) bool { return !strings.HasPrefix(f.Field, part) }); len(own) > 0 {
			w.commands = append(w.commands, gcloud(append(command, arguments(own)...)...))
		}
	}
	return w
}

// spellPool returns the flags for some edits, and those of the edits that have none.
func spellPool(pool *audit.Pool, edits []audit.Edit) (flags, lacking []Setting) {
	for _, edit := range edits {
		for _, e := range asFlags(pool, edits, edit) {
			switch name := poolFlags[e.Field]; {
			case name == "":
				lacking = append(lacking, Setting{e, e.Field})
			case !slices.ContainsFunc(flags, func(f Setting) bool { return f.Name == name }):
				flags = append(flags, Setting{e, name})
			}
		}
	}
	return flags, lacking
}

// asFlags gives an edit the form that its flag takes, with the other flags that must come with it.
func asFlags(pool *audit.Pool, all []audit.Edit, e audit.Edit) []audit.Edit {
	switch {
	case e.Field == affinityKey:
		return nil
	case e.Field == affinityType:
		e.Value = audit.Text(affinityWords[word(e.Value)])
	case e.Field == affinityValues && e.Value != nil:
		return []audit.Edit{Set(affinityType, audit.Text("specific")), e}
	case strings.HasPrefix(e.Field, "config.accelerators."):
		return []audit.Edit{Set("config.accelerators", accelerator(pool, all))}
	case strings.HasSuffix(e.Field, "Config.localSsdCount") && e.Value != nil && poolFlags[e.Field] != "":
		e.Value = audit.Text("count=" + word(e.Value))
	case strings.HasPrefix(e.Field, "autoscaling."):
		return []audit.Edit{Set("autoscaling.enabled", audit.Switch(true)), e}
	case e.Field == "upgradeSettings.strategy":
		e.Value = audit.Switch(true)
	case e.Field == "upgradeSettings.maxUnavailable":
		return []audit.Edit{Set("upgradeSettings.maxSurge", audit.Number(pool.Upgrade.MaxSurge)), e}
	}
	return []audit.Edit{e}
}

// accelerator spells the pool's whole accelerator entry after some edits, since the flag replaces it.
func accelerator(pool *audit.Pool, edits []audit.Edit) audit.Text {
	var was audit.Accelerator
	if len(pool.Accelerators) > 0 {
		was = pool.Accelerators[0]
	}
	var kind, count audit.Value = audit.Text(was.Type), audit.Number(was.Count)
	options := *cmp.Or(pool.GPUOptions, new(audit.GPUOptions))
	for _, e := range edits {
		switch leaf(e.Field) {
		case "acceleratorType":
			kind = e.Value
		case "acceleratorCount":
			count = e.Value
		case "gpuPartitionSize":
			options.PartitionSize = ""
		}
	}
	entry := fmt.Sprintf("type=%s,count=%s", word(kind), word(count))
	add := func(key, value string) {
		if value != "" && value != "0" {
			entry += "," + key + "=" + value
		}
	}
	add("gpu-driver-version", strings.ToLower(strings.TrimPrefix(options.Driver, "INSTALLATION_")))
	add("gpu-partition-size", options.PartitionSize)
	add("gpu-sharing-strategy", strings.ToLower(strings.ReplaceAll(options.Sharing, "_", "-")))
	add("max-shared-clients-per-gpu", fmt.Sprint(options.ClientsPerGPU))
	return audit.Text(entry)
}

// recreatePool gives flags and no command, since a command could not repeat the settings that pooldrift does not read.
func recreatePool(subject string, flags, lacking []Setting) string {
	var parts, without []string
	var fixed []Setting
	for _, f := range flags {
		switch choice, open := f.Value.(audit.Choice); {
		case f.Value == nil:
			without = append(without, f.Name)
		case open:
			parts = append(parts, fmt.Sprintf("with %s as %s", choice.Meaning, f.Name))
		default:
			fixed = append(fixed, f)
		}
	}
	if fixed != nil {
		parts = slices.Insert(parts, 0, "with "+shellescape.QuoteCommand(arguments(fixed)))
	}
	if without != nil {
		parts = append(parts, "without "+strings.Join(without, " or "))
	}
	prose := strings.TrimSpace("Recreate "+subject+" "+enumerate(parts)) + ", and keep its other settings."
	if lacking != nil {
		prose += " Through the API, " + phrases(lacking, false) + "."
	}
	return prose + " This cannot be changed in place, so all its nodes are replaced."
}
