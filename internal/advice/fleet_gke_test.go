package advice_test

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

const (
	home, hub = "vision", "gpu-bank"
	region    = "europe-west4"
	cluster   = "//container.googleapis.com/projects/" + home + "/locations/" + region + "/clusters/lab"
)

var zones = []string{region + "-a", region + "-b", region + "-c"}

// A shape is a machine that Google offers.
type shape struct {
	machineType, gpu  string
	gpus, nvme, scsi  int
	platform, policy  string
	builtIn, chipsToo bool
}

var shapes = []shape{
	{machineType: "n2-standard-8"},
	{machineType: "n2-standard-8", nvme: 2},
	{machineType: "n2-standard-8", nvme: 4, platform: "Intel Ice Lake"},
	{machineType: "n2-standard-16", scsi: 2},
	{machineType: "n2-standard-16", policy: "near"},
	{machineType: "n1-standard-8", gpu: "nvidia-tesla-t4", gpus: 1},
	{machineType: "n1-standard-8", gpu: "nvidia-tesla-t4", gpus: 2},
	{machineType: "n1-standard-8", gpu: "nvidia-tesla-v100", gpus: 1, platform: "Intel Skylake"},
	{machineType: "g2-standard-8", gpu: "nvidia-l4", gpus: 1, builtIn: true},
	{machineType: "g2-standard-12", gpu: "nvidia-l4", gpus: 1, builtIn: true},
	{machineType: "a3-highgpu-8g", gpu: "nvidia-h100-80gb", gpus: 8, nvme: 16, builtIn: true},
	{machineType: "a3-megagpu-8g", gpu: "nvidia-h100-mega-80gb", gpus: 8, nvme: 16, builtIn: true},
	{machineType: "a4-highgpu-8g", gpu: "nvidia-b200", gpus: 8, nvme: 32, builtIn: true},
	{machineType: "ct6e-standard-4t", chipsToo: true},
	{machineType: "tpu7x-standard-4t", chipsToo: true},
}

// listed returns the shape as one side writes it, which may leave out what is built in.
func (s shape) listed(f *fleet) shape {
	if s.builtIn && f.oneIn(3) {
		s.gpus, s.nvme = 0, 0
	}
	return s
}

// gkeFleet makes a few reservations and pools that mostly belong together, and gives each a chance of each fault.
// One more consumer may be a ComputeClass or a module's inputs.
func gkeFleet(seed uint64) *fleet {
	f := newFleet(seed)
	names, usual := []string{"train-bank", "serving"}[:1+f.random.IntN(2)], map[string]shape{}
	owner := pick(f, home, home, home, hub)
	for _, name := range names {
		usual[name] = pick(f, shapes...)
		for _, zone := range zones[:pick(f, 0, 1, 1, 1, 2, 2, 3)] {
			f.reservation(owner, zone, name, f.mostly(usual[name]))
		}
	}
	var pools list
	for i := range 1 + f.random.IntN(3) {
		name := pick(f, names...)
		w := f.wish(owner, name, f.mostly(usual[name]))
		switch id := fmt.Sprint("pool-", i); {
		case i > 0 || f.oneIn(2):
			pools = append(pools, f.pool(id, w))
		case f.oneIn(2):
			f.class(w)
		case f.oneIn(2):
			f.gkeModule(id, w)
		default:
			f.toolkit(id, w)
		}
	}
	pools = append(pools, object{"name": "system", "status": "RUNNING", "locations": entries(zones[0]), "config": object{"machineType": "e2-medium"}})
	f.export(cluster, object{"name": "lab", "selfLink": link(cluster), "status": "RUNNING", "locations": entries(zones...), "nodePools": pools})
	return f
}

func (f *fleet) mostly(usual shape) shape {
	if f.oneIn(4) {
		usual = pick(f, shapes...)
	}
	return usual.listed(f)
}

func (f *fleet) reservation(owner, zone, name string, s shape) {
	resource := "//compute.googleapis.com/projects/" + owner + "/zones/" + zone + "/reservations/" + name
	count := pick(f, 2, 4, 4, 8)
	r := f.export(resource, object{"selfLink": link(resource), "status": pick(f, append(slices.Repeat([]string{"READY"}, 14), "INVALID", "DEGRADED")...), "specificReservationRequired": !f.oneIn(4)})
	if owner != home {
		r["shareSettings"] = pick(f, sharedWith(home), sharedWith(home), sharedWith("speech"), object{"shareType": "LOCAL"})
	}
	used := pick(f, 0, 0, 1, count/2, count, count)
	if s.chipsToo {
		chips := func(n int) list {
			return list{object{"accelerator": object{"acceleratorType": strings.Split(s.machineType, "-")[0], "acceleratorCount": 4 * n}}}
		}
		r["specificReservationRequired"], r["aggregateReservation"] = true, object{"reservedResources": chips(count), "inUseResources": chips(used), "workloadType": pick(f, "UNSPECIFIED", "UNSPECIFIED", "SERVING")}
		return
	}
	properties := object{"machineType": s.machineType, "minCpuPlatform": s.platform}
	if s.gpus > 0 {
		properties["guestAccelerators"] = list{object{"acceleratorType": s.gpu, "acceleratorCount": s.gpus}}
	}
	properties["localSsds"] = slices.Concat(slices.Repeat(list{object{"interface": "NVME"}}, s.nvme), slices.Repeat(list{object{"interface": "SCSI"}}, s.scsi))
	r["specificReservation"] = object{"count": count, "inUseCount": used, "instanceProperties": properties}
	if s.policy != "" {
		r["resourcePolicies"] = object{"placement": s.policy}
	}
	block := resource + "/reservationBlocks/b1"
	f.export(block, object{"selfLink": link(block), "count": count / 2})
	f.export(block+"/reservationSubBlocks/s1", object{"selfLink": link(block + "/reservationSubBlocks/s1"), "count": 1})
	switch soon := time.Now().Add(72 * time.Hour).Format(time.RFC3339); f.random.IntN(24) {
	case 0:
		r["deleteAtTime"] = soon
	case 1:
		commitment := "//compute.googleapis.com/projects/" + owner + "/regions/" + region + "/commitments/for-" + name + "-" + zone
		r["commitment"] = f.export(commitment, object{"selfLink": link(commitment), "endTimestamp": soon, "plan": "TWELVE_MONTH"})["selfLink"]
	case 2:
		put(r, "resourceStatus.healthInfo.healthStatus", "DEGRADED")
		put(r, "resourceStatus.reservationMaintenance.upcomingGroupMaintenance.windowStartTime", soon)
	}
}

func sharedWith(project string) object {
	return object{"shareType": "SPECIFIC_PROJECTS", "projectMap": object{project: object{}}}
}

// A wish is what a consumer asks for, in any format.
type wish struct {
	shape
	affinity, key, project, name, block string
	zones                               []string
	least, most                         int
	total, fixed, spot, compact         bool
	strategy, topology                  string
	unavailable                         int
}

const specific, nameKey = "SPECIFIC_RESERVATION", "compute.googleapis.com/reservation-name"

func (f *fleet) wish(owner, name string, s shape) wish {
	w := wish{
		shape: s, affinity: specific, key: nameKey, name: name, zones: pick(f, zones[:1], zones[:1], zones[:1], zones[:2], zones[:2], zones[1:2], zones),
		least: pick(f, 0, 1, 1, 2, 3, 5), total: f.oneIn(4), fixed: f.oneIn(5), spot: f.oneIn(20), compact: f.oneIn(12),
		strategy: pick(f, "SURGE", "SURGE", "SURGE", "BLUE_GREEN"), unavailable: pick(f, 0, 0, 1),
	}
	if w.most = max(w.least+pick(f, 0, 1, 2, 20), 1); owner != home && !f.oneIn(5) {
		w.project = owner
	}
	if s.chipsToo && f.oneIn(3) {
		w.topology, w.compact, w.zones, w.least, w.most, w.total, w.fixed = "2x4", true, w.zones[:1], 0, 2, false, false
	}
	switch f.random.IntN(16) {
	case 0:
		w.name = strings.Replace(w.name, "i", "", 1)
	case 1:
		w.key = "reservation"
	case 2:
		w.affinity = "ANY_RESERVATION"
	case 3, 4:
		w.affinity, w.key, w.name = pick(f, "ANY_RESERVATION", "NO_RESERVATION"), "", ""
	case 5, 6:
		w.affinity, w.key, w.name = "ANY_RESERVATION_THEN_FAIL", "", ""
	case 7, 8:
		w.block = pick(f, "/reservationBlocks/b1", "/reservationBlocks/b2", "/reservationBlocks/b1/reservationSubBlocks/s1", "/reservationBlocks/b1/reservationSubBlocks/s2")
	}
	return w
}

func (w wish) values() []string {
	switch {
	case w.name == "":
		return nil
	case w.project != "":
		return []string{"projects/" + w.project + "/reservations/" + w.name + w.block}
	}
	return []string{w.name + w.block}
}

func (w wish) placement() string { return map[bool]string{true: "COMPACT"}[w.compact] }

// fill sets those of some fields that are not zero.
func fill(in object, fields object) object {
	for path, value := range fields {
		if items, isList := value.(list); isList && len(items) > 0 || !isList && value != "" && value != 0 && value != false {
			put(in, path, value)
		}
	}
	return in
}

func (f *fleet) pool(name string, w wish) object {
	pool := fill(object{"name": name, "status": pick(f, append(slices.Repeat([]string{"RUNNING"}, 30), "ERROR")...)}, object{
		"locations": entries(w.zones...), "config.machineType": w.machineType, "config.minCpuPlatform": w.platform, "config.spot": w.spot, "config.localSsdCount": w.scsi,
		pick(f, "config.ephemeralStorageLocalSsdConfig.localSsdCount", "config.localNvmeSsdBlockConfig.localSsdCount", "config.ephemeralStorageLocalSsdConfig.dataCacheCount"): w.nvme,
		"config.reservationAffinity.consumeReservationType": w.affinity, "config.reservationAffinity.key": w.key, "config.reservationAffinity.values": entries(w.values()...),
		"placementPolicy.type": w.placement(), "placementPolicy.policyName": w.policy, "placementPolicy.tpuTopology": w.topology,
		"upgradeSettings.strategy": w.strategy, "upgradeSettings.maxSurge": 1, "upgradeSettings.maxUnavailable": w.unavailable,
	})
	if w.gpus > 0 {
		put(pool, "config.accelerators", list{fill(object{"acceleratorType": w.gpu, "acceleratorCount": w.gpus}, object{
			"gpuDriverInstallationConfig.gpuDriverVersion": pick(f, "", "LATEST", "INSTALLATION_DISABLED"), "gpuPartitionSize": pick(f, "", "", "1g.5gb"),
			"gpuSharingConfig": pick[any](f, "", object{"gpuSharingStrategy": pick(f, "TIME_SHARING", "MPS"), "maxSharedClientsPerGpu": 4}),
		})})
	}
	switch {
	case w.fixed:
		f.fixSize(pool, w.least)
	case w.total:
		pool["autoscaling"] = object{"enabled": true, "totalMinNodeCount": w.least, "totalMaxNodeCount": w.most}
	default:
		pool["autoscaling"] = object{"enabled": true, "minNodeCount": w.least, "maxNodeCount": w.most}
	}
	f.documents[cluster+"/nodePools/"+name] = document{root: pool}
	return pool
}

// fixSize gives a pool an instance group in each of its zones.
func (f *fleet) fixSize(pool object, size any) {
	var urls list
	for _, zone := range pool["locations"].(list) {
		url := link(fmt.Sprintf("//compute.googleapis.com/projects/%s/zones/%s/instanceGroupManagers/%s", home, zone, pool["name"]))
		if urls = append(urls, url); f.documents[url].root == nil {
			f.export(url, object{"selfLink": url, "targetSize": size, "currentActions": object{"creating": pick[any](f, 0, size)}})
		}
	}
	pool["instanceGroupUrls"] = urls
}

func (f *fleet) gkeModule(name string, w wish) {
	pool := fill(object{"name": name, "autoscaling": !w.fixed, "node_count": w.least, "min_count": w.least, "max_count": w.most}, object{
		"machine_type": w.machineType, "node_locations": strings.Join(w.zones, ","), "min_cpu_platform": w.platform, "spot": w.spot,
		"local_ssd_count": w.scsi, "local_nvme_ssd_count": w.nvme, "accelerator_count": w.gpus, "accelerator_type": w.gpu,
		"consume_reservation_type": w.affinity, "reservation_affinity_key": w.key, "reservation_affinity_values": strings.Join(w.values(), ","),
		"placement_policy": w.placement(), "policy_name": w.policy, "tpu_topology": w.topology, "strategy": w.strategy, "max_unavailable": w.unavailable,
	})
	if w.total {
		pool["total_min_count"], pool["total_max_count"] = w.least, w.most
	}
	f.files["gke.tfvars.json"] = object{"project_id": home, "name": "lab", "region": region, "node_pools": list{pool}}
	f.documents[cluster+"/nodePools/"+name] = document{pool, advice.GKEModule}
}

func (f *fleet) toolkit(name string, w wish) {
	inputs := fill(object{"name": name, "project_id": home, "cluster_id": strings.TrimPrefix(cluster, "//container.googleapis.com/")}, object{
		"machine_type": w.machineType, "zones": entries(w.zones...), "spot": w.spot, "local_ssd_count_ephemeral_storage": w.nvme,
		"reservation_affinity.consume_reservation_type": w.affinity, "placement_policy.type": w.placement(), "placement_policy.tpu_topology": w.topology,
		"upgrade_settings": object{"strategy": w.strategy, "max_unavailable": w.unavailable},
	})
	if w.gpus > 0 {
		inputs["guest_accelerator"] = list{object{"type": w.gpu, "count": w.gpus}}
	}
	if w.name != "" {
		put(inputs, "reservation_affinity.specific_reservations", list{fill(object{"name": w.name + w.block}, object{"project": w.project})})
	}
	switch {
	case w.fixed:
		inputs["static_node_count"] = w.least
	case w.total:
		inputs["autoscaling_total_min_nodes"], inputs["autoscaling_total_max_nodes"] = w.least, w.most
	default:
		inputs["autoscaling_min_node_count"], inputs["autoscaling_max_node_count"] = w.least, w.most
	}
	f.files["toolkit.tfvars.json"], f.documents[cluster+"/nodePools/"+name] = inputs, document{inputs, advice.Toolkit}
}

func (f *fleet) class(w wish) {
	priority := fill(object{}, object{"spot": w.spot, "minCpuPlatform": w.platform, "storage.localSSDCount": w.nvme, "reservations.affinity": advice.ClassAffinities[w.affinity]})
	switch family, _, _ := strings.Cut(w.machineType, "-"); {
	case w.chipsToo:
		priority["tpu"] = fill(object{"type": map[string]string{"ct6e": "tpu-v6e-slice", "tpu7x": "tpu7x"}[family], "count": 4}, object{"topology": w.topology})
	case f.oneIn(2):
		priority["machineType"] = w.machineType
	default:
		fill(priority, object{"machineFamily": pick(f, family, family, strings.ToUpper(family), ""), "minCores": pick(f, 0, 0, 12)})
	}
	if w.gpus > 0 {
		priority["gpu"] = object{"type": w.gpu, "count": w.gpus}
	}
	key := "~any"
	if w.name != "" {
		key = w.name
		parts := append(strings.Split(w.block, "/"), "", "", "", "")
		entry := fill(object{"name": w.name}, object{"project": w.project, "reservationBlock.name": parts[2], "reservationBlock.reservationSubBlock.name": parts[4]})
		put(priority, "reservations.specific", list{entry})
		switch f.random.IntN(5) {
		case 0, 1:
			entry["zones"] = entries(w.zones...)
		case 2:
			put(priority, "location.zones", entries(w.zones...))
		}
	}
	f.files["class.yaml"] = object{"apiVersion": "cloud.google.com/v1", "kind": "ComputeClass", "metadata": object{"name": "jobs"}, "spec": object{"priorities": list{priority}}}
	f.documents[audit.PriorityName(home, "jobs", key)] = document{priority, advice.Class}
}
