package onprem

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"slices"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var subnetLayout = &audit.Rule{
	ID:       "onprem.subnet",
	Severity: audit.Error,
	Doc:      "The gateway and the addresses of a VMware IP block lie in one subnet.",
	Reason: "A block's netmask must be contiguous, its addresses must share the gateway's subnet, and no node may take the gateway's address. " +
		"Otherwise nodes come up without a route, or cut the others off. Blocks with the same gateway and netmask are judged as one.",
	Example: "A block of 10.20.0.x addresses has netmask 255.255.255.0 and gateway 10.20.1.1.",
	Fix:     "Correct the block. An update can only add addresses, so a cluster that exists must be recreated.",
	Source:  vmwareDocs + "how-to/ip-block-file",
	Check: func(p *audit.Pass) {
		for _, c := range clusters(p) {
			if c.Platform != audit.VMware {
				continue
			}
			if c.Unknown.Has(audit.OnPremNodeIPs | audit.OnPremControlPlaneIPs) {
				p.Skip(c.Resource, "")
			}
			nodes := newAddressSet(c.addressesOf(nodeRoles...))
			for _, s := range c.subnets() {
				if !s.known {
					p.Skip(c.Resource, "")
				} else if f, faulty := s.fault(); faulty {
					advice.Report(p, f)
				} else if node, taken := nodes.find(s.gateway.span); taken {
					advice.Report(p, s.finding(node, "clear of "+s.gateway.String(), "takes the address of "+s.gateway.String()+". The node will cut the subnet off."))
				}
			}
		}
	},
}

// A subnet is the IP blocks of a cluster that have the same gateway and netmask.
type subnet struct {
	gateway, netmask address
	hosts            []address
	// known is set if the gateway and the netmask are given, and everything is well formed.
	known bool
	// several is set if its first block is one of several in a list.
	several bool
}

func (c *cluster) subnets() (subnets []*subnet) {
	byRoute := map[[2]string]*subnet{}
	add := func(r role, field string, blocks ...audit.IPBlock) {
		for _, block := range blocks {
			route := [2]string{block.Gateway, block.Netmask}
			s := byRoute[route]
			if s == nil {
				s = &subnet{known: block.Gateway != "" && block.Netmask != "", several: len(blocks) > 1}
				byRoute[route], subnets = s, append(subnets, s)
			}
			w := addressWalk{resource: c.Resource}
			w.addBlocks(r, field, block)
			for _, a := range w.addresses {
				s.known = s.known && a.err == nil
				switch a.role {
				case gateway:
					s.gateway = cmp.Or(s.gateway, a)
				case netmask:
					s.netmask = cmp.Or(s.netmask, a)
				default:
					s.hosts = append(s.hosts, a)
				}
			}
		}
	}
	add(workerNode, workerBlocksField, c.Network.WorkerBlocks...)
	add(controlPlaneNode, controlPlaneBlockField(c.OnPremCluster), controlPlaneBlocks(&c.Network)...)
	add(balancerNode, "loadBalancer."+string(audit.Seesaw)+".ipBlocks", c.LoadBalancer.SeesawBlocks...)
	for _, s := range subnets {
		slices.SortFunc(s.hosts, compareAddresses)
	}
	return subnets
}

// around returns the prefix that the netmask puts a in. It is invalid if the netmask is.
func (s *subnet) around(a address) netip.Prefix {
	ones, bits := net.IPMask(s.netmask.first.AsSlice()).Size()
	if bits != a.first.BitLen() {
		return netip.Prefix{}
	}
	return netip.PrefixFrom(a.first, ones).Masked()
}

// prefix returns the subnet's addresses, unless they are unknown or its blocks contradict themselves.
func (s *subnet) prefix() (netip.Prefix, bool) {
	if !s.known {
		return netip.Prefix{}, false
	}
	_, faulty := s.fault()
	return s.around(s.gateway), !faulty
}

func (s *subnet) outside(prefix netip.Prefix) []address {
	inside := spanOf(prefix)
	return slices.DeleteFunc(slices.Clone(s.hosts), func(a address) bool { return inside.contains(a.span) })
}

// fault blames the gateway if the hosts agree on another subnet, and otherwise the hosts that stray from the gateway's.
func (s *subnet) fault() (audit.Finding, bool) {
	prefix := s.around(s.gateway)
	if !prefix.IsValid() {
		return s.finding(s.netmask, "a contiguous netmask", "is not a contiguous mask for "+s.gateway.String()+". Nodes cannot set up their network."), true
	}
	strays := s.outside(prefix)
	if len(strays) == 0 {
		return audit.Finding{}, false
	}
	if theirs := s.around(strays[0]); theirs.IsValid() && len(s.outside(theirs)) == 0 {
		return s.finding(s.gateway, "in "+theirs.String(), fmt.Sprintf("is outside %s, the subnet of its nodes. They will have no route out.", theirs)), true
	}
	return s.finding(strays[0], "in "+prefix.String(),
		fmt.Sprintf("is outside %s, the subnet of %s. A node with this address%s will have no route out.", prefix, s.gateway, andOthers(len(strays))), strays[1:]...), true
}

// finding blames an address. Its fix also moves the others, which share its fault.
func (s *subnet) finding(a address, expected, fault string, others ...address) audit.Finding {
	var edits []audit.Edit
	for _, wrong := range append([]address{a}, others...) {
		edit := wrong.edit(wrong.substitute())
		if edit.Entry == "" && s.several && len(s.hosts) > 0 {
			edit.Beside = s.hosts[0].text
		}
		edits = append(edits, edit)
	}
	return audit.Finding{
		Resource: a.resource,
		Field:    a.field,
		Key:      s.gateway.text,
		Expected: expected,
		Actual:   a.text,
		Message:  fmt.Sprintf("The %s of cluster %s %s", a, idOf(a.resource, audit.Unnamed), fault),
		Remedies: advice.Recreate(a.resource, edits...),
	}
}
