package onprem

import (
	"fmt"
	"strconv"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var controlPlaneRule = &audit.Rule{
	ID:       "onprem.control-plane",
	Severity: audit.Error,
	Doc:      "A user cluster's control plane has the nodes, addresses and features that its version needs.",
	Reason: "On VMware a control plane has 1 or 3 nodes, and 3 on an advanced cluster, which every cluster is from 1.34. " +
		"Controlplane V2 is needed by advanced clusters and from 1.32; Dataplane V2 by Controlplane V2, by advanced networking and from 1.31. " +
		"F5 and Seesaw are gone from 1.32, and Seesaw never works with Controlplane V2. " +
		"The control plane IP block goes with Controlplane V2 only, and has a netmask, a gateway and one address for each node. " +
		"Otherwise the cluster cannot be created or upgraded. What only new clusters must have is not reported. " +
		"On bare metal an even number of control plane nodes is a warning: it survives no more failures than one node fewer.",
	Example: "A cluster has 3 control plane replicas and 2 addresses in its control plane IP block.",
	Fix:     "gkectl migrates a cluster to the newer features, and takes one control plane node to three when it makes the cluster advanced. Other changes to the nodes or their addresses need the cluster to be recreated.",
	Source:  vmwareDocs + "how-to/user-cluster-configuration-file-latest",
	Check: func(p *audit.Pass) {
		for c := range userClustersOn(p, audit.VMware) {
			cp := controlPlaneCheck{p, c}
			// The block is measured against the other two, so it is judged only once they are right.
			if replicas, v2 := cp.replicas(), cp.v2(); v2 {
				cp.block(replicas)
			}
			cp.dataplane()
			cp.balancer()
		}
		for c := range userClustersOn(p, audit.BareMetal) {
			controlPlaneCheck{p, c}.quorum()
		}
	},
}

type controlPlaneCheck struct {
	p *audit.Pass
	c *cluster
}

func (cp controlPlaneCheck) report(field, expected, actual, fault string, remedies []audit.Remedy) {
	advice.Report(cp.p, audit.Finding{
		Resource: cp.c.Resource,
		Field:    field,
		Expected: expected,
		Actual:   actual,
		Message:  fmt.Sprintf("Cluster %s %s. Creating or upgrading it will fail.", cp.c.id(), fault),
		Remedies: remedies,
	})
}

// knows skips the cluster if any of the properties is unknown.
func (cp controlPlaneCheck) knows(properties audit.OnPremProperty) bool {
	unknown := cp.c.Unknown.Has(properties)
	if unknown {
		cp.p.Skip(cp.c.Resource, "")
	}
	return !unknown
}

// from reports whether the cluster runs 1.minor or later, and skips it if that is unknown.
func (cp controlPlaneCheck) from(minor int) bool {
	r, known := cp.c.release()
	if !known {
		cp.p.Skip(cp.c.Resource, "")
	}
	return known && r.atLeast(minor)
}

func (cp controlPlaneCheck) advanced() bool { return cp.knows(audit.OnPremAdvanced) && cp.c.Advanced }

func (cp controlPlaneCheck) hasV2() bool {
	return cp.knows(audit.OnPremControlPlaneV2) && cp.c.ControlPlaneV2
}

// replicas returns the number of nodes, or 0 if that is wrong or unknown.
func (cp controlPlaneCheck) replicas() int64 {
	const field = "controlPlaneNode.replicas"
	n := cp.c.ControlPlane.Replicas
	switch {
	case n == 0 || cp.c.Unknown.Has(audit.OnPremReplicas):
		cp.p.Skip(cp.c.Resource, "")
	case n != 1 && n != 3:
		cp.report(field, "1 or 3", strconv.FormatInt(n, 10), fmt.Sprintf("has %d control plane nodes, but a control plane has 1 or 3", n), cp.c.modernize())
	case n == 1 && cp.from(34):
		cp.report(field, "3", "1", "runs "+cp.c.Version+" with 1 control plane node, but from 1.34 every cluster is advanced and needs 3", cp.c.modernize())
	case n == 1 && cp.advanced():
		cp.report(field, "3", "1", "has 1 control plane node, but an advanced cluster needs 3", cp.c.modernize())
	default:
		return n
	}
	return 0
}

// v2 reports whether it is known, and allowed, that the cluster has or lacks Controlplane V2.
func (cp controlPlaneCheck) v2() bool {
	const field = "enableControlPlaneV2"
	switch {
	case !cp.knows(audit.OnPremControlPlaneV2):
	case cp.c.ControlPlaneV2:
		return true
	case cp.from(32):
		cp.report(field, "true", "false", "runs "+cp.c.Version+" without Controlplane V2, which every cluster needs from 1.32", cp.c.modernize())
	case cp.advanced():
		cp.report(field, "true", "false", "lacks Controlplane V2, which an advanced cluster needs", cp.c.modernize())
	default:
		return true
	}
	return false
}

func (cp controlPlaneCheck) block(replicas int64) {
	field, b := controlPlaneBlockField(cp.c.OnPremCluster), cp.c.Network.ControlPlaneBlock
	switch {
	case !cp.knows(audit.OnPremControlPlaneIPs), b == nil && !cp.c.ControlPlaneV2:
		return
	case !cp.c.ControlPlaneV2:
		cp.report(field, "absent", "present", "has a control plane IP block, but not Controlplane V2, which alone uses one",
			advice.Recreate(cp.c.Resource, advice.Unset(field)))
		return
	case b == nil:
		cp.report(field, "present", "absent", "has Controlplane V2, but no control plane IP block, which it needs even if the workers use DHCP", cp.c.modernize())
		return
	}
	for part, value := range map[string]string{"netmask": b.Netmask, "gateway": b.Gateway} {
		if value == "" {
			cp.report(field+"."+part, "present", "absent", "has no "+part+" in its control plane IP block, but Controlplane V2 needs one", cp.c.modernize())
		}
	}
	switch n, ok := controlPlaneAddresses(&cp.c.Network); {
	case !ok || replicas == 0:
		cp.p.Skip(cp.c.Resource, "")
	case n != replicas:
		cp.report(field+".ips", strconv.FormatInt(replicas, 10), strconv.FormatInt(n, 10),
			fmt.Sprintf("needs one control plane address for each node, %d in all, but its block holds %d", replicas, n), cp.c.modernize())
	}
}

// controlPlaneAddresses counts the addresses of the control plane's blocks, unless one is malformed.
func controlPlaneAddresses(network *audit.Network) (n int64, ok bool) {
	var entries []string
	for _, b := range controlPlaneBlocks(network) {
		entries = append(entries, b.Ranges...)
		for _, host := range b.Hosts {
			entries = append(entries, host.IP)
		}
	}
	for _, entry := range entries {
		s, err := parseSpan(entry, asAddress|asCIDR|asRange)
		if err != nil {
			return 0, false
		}
		n += s.size()
	}
	return n, true
}

func (cp controlPlaneCheck) dataplane() {
	var need string
	switch {
	case !cp.knows(audit.OnPremDataplaneV2), cp.c.DataplaneV2:
		return
	case cp.c.AdvancedNetworking:
		need = "advanced networking needs"
	case cp.hasV2():
		need = "Controlplane V2 needs"
	case cp.from(31):
		need = "every cluster needs from 1.31"
	default:
		return
	}
	cp.report("dataplaneV2.dataplaneV2Enabled", "true", "false", "lacks Dataplane V2, which "+need, cp.c.modernize())
}

func (cp controlPlaneCheck) balancer() {
	const expected = "metalLbConfig or manualLbConfig"
	fix := advice.SayAt(cp.c.Resource, "Move the load balancer to MetalLB, with its address pools and a node pool to run on, or to a manual one. gkectl update cluster migrates a cluster that exists.")
	kind := cp.c.LoadBalancer.Kind
	name, retired := map[audit.BalancerKind]string{audit.F5: "the F5 integration", audit.Seesaw: "Seesaw"}[kind]
	switch {
	case !cp.knows(audit.OnPremLoadBalancer), !retired:
	case cp.from(32):
		cp.report("loadBalancer", expected, string(kind), "runs "+cp.c.Version+" with "+name+", which is gone from 1.32", fix)
	case kind == audit.Seesaw && cp.hasV2():
		cp.report("loadBalancer", expected, string(kind), "uses Seesaw, which does not work with Controlplane V2", fix)
	}
}

func (cp controlPlaneCheck) quorum() {
	n := len(cp.c.Network.ControlPlaneIPs)
	switch {
	case n == 0 || cp.c.Changing() || cp.c.Unknown.Has(audit.OnPremControlPlaneIPs):
		cp.p.Skip(cp.c.Resource, "")
	case n%2 == 0:
		advice.Report(cp.p, audit.Finding{
			Severity: audit.Warning,
			Resource: cp.c.Resource,
			Field:    controlPlaneMachines,
			Expected: "an odd number",
			Actual:   strconv.Itoa(n),
			Message:  fmt.Sprintf("Cluster %s has %d control plane nodes, not an odd number. It loses its quorum as soon as %d of them can no longer be reached.", cp.c.id(), n, n/2),
			Remedies: advice.Update(cp.c.Resource, advice.Append(controlPlaneMachines+".nodeIp", audit.Choice{Placeholder: "ADDRESS", Meaning: "the address of one more machine"})),
		})
	}
}
