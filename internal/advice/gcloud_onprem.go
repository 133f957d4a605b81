package advice

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

// OnPremCommand returns the arguments that apply a verb, such as "describe", to an on-prem cluster or pool.
func OnPremCommand(platform audit.Platform, verb, resource string) []string {
	name := audit.ParseName(resource)
	path := strings.Split(name.Path, "/")
	command := []string{"container", string(platform), "clusters", verb, OrPlaceholder(name.Last(), "CLUSTER")}
	if len(path) == 4 {
		command = []string{"container", string(platform), "node-pools", verb, OrPlaceholder(name.Last(), "POOL"), "--cluster", OrPlaceholder(path[1], "CLUSTER")}
	} else if strings.Contains(path[0], "Admin") {
		command[2] = "admin-clusters"
	}
	return append(command, "--project", OrPlaceholder(name.Project, "PROJECT"), "--location", OrPlaceholder(name.Location, "LOCATION"))
}

// An onPremFlag sets one field. A flag that replaces a whole list has values, which spells the list after some edits, one value for each use of the flag.
type onPremFlag struct {
	name   string
	values func(edits []audit.Edit) []string
}

func onPremClusterWay(c *audit.OnPremCluster, change audit.Change, subject string) way {
	lb := &c.LoadBalancer
	admins := func(edits []audit.Edit) []string { return edited(c.AdminUsers, edits) }
	pools := func(edits []audit.Edit) []string { return addressPools(lb.AddressPools, edits) }
	var flags map[string]onPremFlag
	file := Gkectl
	switch {
	case c.Platform == audit.BareMetal && c.Admin:
		flags, file = map[string]onPremFlag{"bareMetalVersion": {name: "--version"}}, Bmctl
	case c.Platform == audit.BareMetal:
		flags, file = map[string]onPremFlag{
			"bareMetalVersion":      {name: "--version"},
			metalLB + poolEntries:   {"--metal-lb-address-pools", pools},
			bgpLB + poolEntries:     {"--bgp-address-pools", pools},
			controlPlaneNodes:       {"--control-plane-node-configs", nodeConfigs(c.Network.ControlPlaneIPs)},
			metalLB + balancerNodes: {"--metal-lb-load-balancer-node-configs", nodeConfigs(lb.NodeIPs)},
			bgpLB + balancerNodes:   {"--bgp-load-balancer-node-configs", nodeConfigs(lb.NodeIPs)},
			serviceRanges:           {"--island-mode-service-address-cidr-blocks", joined(c.Network.ServiceCIDRs)},

			"securityConfig.authorization.adminUsers.username": {"--admin-users", admins},
		}, Bmctl
	case c.Admin:
		file = gkectlAdmin
	default:
		flags = map[string]onPremFlag{
			"onPremVersion":           {name: "--version"},
			"controlPlaneNode.cpus":   {name: "--cpus"},
			"controlPlaneNode.memory": {name: "--memory"},
			metalLB + poolEntries:     {"--metal-lb-config-address-pools", pools},
			workerBlocks + ".ips.ip":  {"--static-ip-config-ip-blocks", func(edits []audit.Edit) []string { return ipBlocks(c.Network.WorkerBlocks, edits) }},

			"authorization.adminUsers.username": {"--admin-users", admins},
		}
	}
	return onPremWay(c.Platform, change, subject, flags, file)
}

func onPremPoolWay(pool *audit.OnPremPool, change audit.Change, subject string) way {
	if pool.Platform == audit.BareMetal {
		return onPremWay(pool.Platform, change, subject, map[string]onPremFlag{machines: {"--node-configs", nodeConfigs(pool.NodeIPs)}}, BmctlPool)
	}
	var taints []string
	for _, t := range pool.Taints {
		taints = append(taints, Taint(t))
	}
	return onPremWay(pool.Platform, change, subject, map[string]onPremFlag{
		"nodePoolAutoscaling.minReplicas": {name: "--min-replicas"},
		"nodePoolAutoscaling.maxReplicas": {name: "--max-replicas"},
		"config.replicas":                 {name: "--replicas"},
		"config.cpus":                     {name: "--cpus"},
		"config.memoryMb":                 {name: "--memory"},
		"config.bootDiskSizeGb":           {name: "--boot-disk-size"},
		"config.imageType":                {name: "--image-type"},
		"config.enableLoadBalancer":       {name: "--enable-load-balancer"},
		taintsField: {"--node-taints", func(edits []audit.Edit) []string {
			return []string{kubernetesEffects.Replace(joined(taints)(edits)[0])}
		}},
		"config.labels": {"--node-labels", func(edits []audit.Edit) []string {
			kept := edited(slices.Sorted(maps.Keys(pool.Labels)), edits)
			for i, key := range kept {
				kept[i] += "=" + pool.Labels[key]
			}
			return []string{strings.Join(kept, ",")}
		}},
	}, GkectlPool)
}

// Taint spells a taint as an entry that an edit can name.
func Taint(t audit.Taint) string { return t.Key + "=" + t.Value + ":" + t.Effect }

// onPremWay uses gcloud if it has a flag for every edit, and otherwise the tool on the premises.
func onPremWay(platform audit.Platform, c audit.Change, subject string, table map[string]onPremFlag, file *Dialect) way {
	if c.Action == audit.Recreate {
		return inWords(c, subject)
	}
	var flags []Setting
	var caution string
	for _, e := range c.Edits {
		switch flag := table[e.Field]; {
		case flag.name == "":
			return byConfigurationFile(platform, c, subject, file)
		case flag.values == nil:
			flags = append(flags, Setting{e, flag.name})
		case !slices.ContainsFunc(flags, func(f Setting) bool { return f.Name == flag.name }):
			for _, value := range flag.values(slices.DeleteFunc(slices.Clone(c.Edits), func(other audit.Edit) bool { return other.Field != e.Field })) {
				flags = append(flags, Setting{Set(e.Field, audit.Text(value)), flag.name})
			}
			if strings.HasSuffix(e.Field, machines) {
				caution = " Add each machine's own labels, if it has any, since the flags replace the list."
			}
		}
	}
	w := flagged(c, subject, OnPremCommand(platform, "update", c.Resource), flags)
	w.legend = strings.TrimSpace(w.legend + caution)
	return w
}

func byConfigurationFile(platform audit.Platform, c audit.Change, subject string, file *Dialect) way {
	settings, lacking := file.Spell(c.Edits)
	if lacking != nil || settings == nil {
		settings, _ = api.Spell(c.Edits)
	}
	tool, entry := "gkectl", ""
	if platform == audit.BareMetal {
		tool = "bmctl"
	}
	if nounOf(c.Resource) == "pool" {
		entry = " for " + subject
	}
	return way{prose: fmt.Sprintf("In the cluster's configuration file, %s%s, and apply that with %s.", phrases(settings, false), entry, tool)}
}

// edited returns a list after some edits to it.
func edited(list []string, edits []audit.Edit) []string {
	replaced := map[string]audit.Value{}
	var after, appended []string
	for _, e := range edits {
		if e.Append {
			appended = append(appended, word(e.Value))
		} else {
			replaced[e.Entry] = e.Value
		}
	}
	for _, entry := range list {
		if value, changed := replaced[entry]; !changed {
			after = append(after, entry)
		} else if value != nil {
			after = append(after, word(value))
		}
	}
	return append(after, appended...)
}

// withoutAppends is for the lists after the first of several, to which nothing is added.
func withoutAppends(edits []audit.Edit) []audit.Edit {
	return slices.DeleteFunc(slices.Clone(edits), func(e audit.Edit) bool { return e.Append })
}

func joined(list []string) func([]audit.Edit) []string {
	return func(edits []audit.Edit) []string { return []string{strings.Join(edited(list, edits), ",")} }
}

func nodeConfigs(ips []string) func([]audit.Edit) []string {
	return func(edits []audit.Edit) []string {
		configs := edited(ips, edits)
		for i, ip := range configs {
			configs[i] = "node-ip=" + ip
		}
		return configs
	}
}

func addressPools(pools []audit.AddressPool, edits []audit.Edit) (values []string) {
	if len(pools) == 0 {
		pools = []audit.AddressPool{{Name: "ingress"}}
	}
	for _, pool := range pools {
		value := "pool=" + pool.Name
		if pool.AvoidBuggyIPs {
			value += ",avoid-buggy-ips=true"
		}
		if pool.ManualAssign {
			value += ",manual-assign=true"
		}
		values, edits = append(values, value+",addresses="+strings.Join(edited(pool.Addresses, edits), ";")), withoutAppends(edits)
	}
	return values
}

func ipBlocks(blocks []audit.IPBlock, edits []audit.Edit) (values []string) {
	for _, block := range blocks {
		hosts := slices.Clone(block.Ranges)
		for _, host := range block.Hosts {
			hosts = append(hosts, strings.TrimSpace(host.IP+" "+host.Hostname))
		}
		values = append(values, fmt.Sprintf("gateway=%s,netmask=%s,ips=%s", block.Gateway, block.Netmask, strings.Join(edited(hosts, edits), ";")))
		edits = withoutAppends(edits)
	}
	return values
}
