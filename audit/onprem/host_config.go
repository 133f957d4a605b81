package onprem

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

const maxDNSServers = 3

var hostConfig = &audit.Rule{
	ID:       "onprem.host-config",
	Severity: audit.Error,
	Doc:      "A VMware user cluster with static addresses names one to three DNS servers, and an NTP server.",
	Reason: "Nodes with static addresses, which include every Controlplane V2 control plane, learn nothing from DHCP. " +
		"Without these servers they resolve no names and their clocks drift. A node uses three DNS servers at most. " +
		"On bare metal the rule is that the proxy's URI holds no user name or password.",
	Example: "A Controlplane V2 cluster has its workers on DHCP, and names no NTP server.",
	Fix:     "Set the servers in the cluster's host configuration. gcloud cannot update it, so a cluster that exists must be recreated.",
	Source:  vmwareDocs + "how-to/user-cluster-configuration-file-latest",
	Check: func(p *audit.Pass) {
		for c := range userClustersOn(p, audit.VMware) {
			n := &c.Network
			static := c.ControlPlaneV2 && !c.Unknown.Has(audit.OnPremControlPlaneV2) || !n.DHCP && len(n.WorkerBlocks) > 0
			if c.Unknown.Has(audit.OnPremHostConfig) || !static && c.Unknown.Has(audit.OnPremControlPlaneV2|audit.OnPremNodeIPs) {
				p.Skip(c.Resource, "")
				continue
			}
			switch dns := serversGiven(n.DNSServers); {
			case dns > maxDNSServers:
				advice.Report(p, wrongServers(c, "dnsServers", dnsServer, dns, "1 to 3", "Creating or updating the cluster will fail."))
			case dns == 0 && static:
				advice.Report(p, wrongServers(c, "dnsServers", dnsServer, dns, "1 to 3", "Its nodes with static addresses will resolve no names."))
			}
			if static && serversGiven(n.NTPServers) == 0 {
				advice.Report(p, wrongServers(c, "ntpServers", ntpServer, 0, "1 or more", "The clocks of its nodes with static addresses will drift, and certificate checks will fail."))
			}
		}
		for c := range userClustersOn(p, audit.BareMetal) {
			if c.Unknown.Has(audit.OnPremProxy) {
				p.Skip(c.Resource, "")
			} else if c.ProxyCredentials {
				advice.Report(p, audit.Finding{
					Resource: c.Resource, Field: "proxy.uri", Expected: "no credentials", Actual: "credentials",
					Message:  fmt.Sprintf("The proxy URI of cluster %s holds credentials, which the API does not allow. Creating or updating the cluster will fail.", c.id()),
					Remedies: advice.SayAt(c.Resource, "Take the user name and password out of the proxy's URI, and change the password."),
				})
			}
		}
	},
}

func serversGiven(servers []string) int {
	return len(slices.DeleteFunc(slices.Clone(servers), func(server string) bool { return server == "" }))
}

func wrongServers(c *cluster, field string, r role, count int, expected, outcome string) audit.Finding {
	return audit.Finding{
		Resource: c.Resource,
		Field:    "networkConfig.hostConfig." + field,
		Expected: expected,
		Actual:   strconv.Itoa(count),
		Message:  fmt.Sprintf("Cluster %s names %d %ss, but needs %s. %s", c.id(), count, r, expected, outcome),
		Remedies: advice.Recreate(c.Resource, advice.Set("networkConfig.hostConfig."+field, advice.Choose(fmt.Sprintf("a list of %s %ss", expected, r)))),
	}
}
