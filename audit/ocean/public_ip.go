package ocean

import "github.com/pooldrift/pooldrift/audit"

const nodePublicIP = nodes + "enableNodePublicIP"

var publicIP = &audit.Rule{
	ID:       "ocean.public-ip",
	Severity: audit.Info,
	Doc:      "A virtual node group's nodes have public addresses only where the cluster's routing allows them.",
	Reason: "AKS refuses node pools with public addresses in a cluster whose outbound type is userDefinedRouting. " +
		"A group does not show the outbound type, so every group with public addresses is noted.",
	Example: "A group enables node public IPs in a cluster that sends its traffic through a firewall.",
	Fix:     "Switch node public IPs off. If the cluster has another outbound type, mute the finding.",
	Source:  faq,
	Check: eachGroup(func(g *audit.OceanGroup, report func(fault)) {
		if on := g.Nodes.PublicIP; on != nil && *on {
			report(fault{
				field: nodePublicIP, expected: "false", actual: "true",
				says: "gives its nodes public addresses", then: "If the AKS cluster has user-defined routing, they will fail to start with UDRWithNodePublicIPNotAllowed.",
				fix: "Mute this, unless az aks show --query networkProfile.outboundType gives userDefinedRouting", edits: set(nodePublicIP, audit.Switch(false)),
			})
		}
	}, nodePublicIP),
}
