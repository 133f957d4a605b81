package onprem

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var (
	freeAddress = audit.Choice{Placeholder: "ADDRESS", Meaning: "a free address"}
	freeRange   = audit.Choice{Placeholder: "FIRST-LAST", Meaning: "a free range of the nodes' network"}
)

// freeAddresses is a choice of some addresses, which a command joins with semicolons.
func freeAddresses(n int64) audit.Choice {
	if n == 1 {
		return freeAddress
	}
	return audit.Choice{Placeholder: "ADDRESS;...", Meaning: fmt.Sprintf("%d free addresses", n)}
}

// listRoles are those of the addresses that are entries of a list.
var listRoles = []role{podRange, serviceRange, workerNode, controlPlaneNode, poolEntry, dnsServer, ntpServer, peeredNode}

// edit gives the address another value.
func (a address) edit(to audit.Value) audit.Edit {
	if slices.Contains(listRoles, a.role) || strings.Contains(a.field, ".nodeConfigs.") || a.role == bgpPeer {
		return advice.Replace(a.field, a.text, to)
	}
	return advice.Set(a.field, to)
}

// substitute describes what can take the address's place.
func (a address) substitute() audit.Value {
	switch {
	case a.role == podRange || a.role == serviceRange:
		return audit.Choice{Placeholder: "CIDR", Meaning: "a CIDR that nothing else uses"}
	case a.role == poolEntry, errors.Is(a.err, errBackwards):
		return freeRange
	case a.role == ingressVIP:
		return advice.Choose("an address from one of the address pools")
	case a.role == netmask:
		return advice.Choose("the subnet's netmask")
	case a.role == gateway:
		return advice.Choose("the subnet's gateway")
	case a.role == peeredNode:
		return advice.Choose("the address of a control plane node")
	case !slices.Contains(ownedRoles, a.role):
		return advice.Choose("that machine's address")
	case a.size() > 1:
		return freeAddresses(a.size())
	}
	return freeAddress
}

// changeable reports whether the address can be changed in a cluster that exists. c is nil if it is not known.
func (a address) changeable(c *cluster) bool {
	switch {
	case strings.Contains(a.field, "nodeConfigs.") || a.role == bgpPeer || a.role == peeredNode:
		return true
	case a.role != poolEntry:
		return false
	case a.err != nil: // No cluster was ever given it.
		return true
	}
	// From 1.32, and on advanced clusters, an address pool on VMware can only grow.
	r, known := c.release()
	return c.Platform != audit.VMware || !c.Advanced && (!known || !r.atLeast(32))
}

// changeAddresses returns the remedies that give other values to some addresses of one field of the cluster, or of one of its pools.
func changeAddresses(c *cluster, all ...address) []audit.Remedy {
	slices.SortFunc(all, func(a, b address) int { return strings.Compare(a.text, b.text) })
	var edits []audit.Edit
	var vips []address
	if all[0].role == poolEntry {
		vips = c.addressesOf(ingressVIP)
	}
	for _, a := range slices.CompactFunc(slices.Clone(all), func(a, b address) bool { return a.text == b.text }) {
		if mended, ok := a.mended(); ok {
			edits = append(edits, a.edit(audit.Text(mended)))
		} else {
			edits = append(edits, a.edit(a.substitute()))
		}
	}
	// The ingress VIP must stay in a pool.
	for _, vip := range vips {
		holds := func(a address) bool {
			if mended, ok := a.mended(); ok {
				s, _ := parseSpan(mended, a.allowed)
				return s.contains(vip.span)
			}
			return a.contains(vip.span) && !slices.Contains(all, a)
		}
		if !slices.ContainsFunc(c.addresses, func(a address) bool { return a.role == poolEntry && holds(a) }) {
			edits = append(edits, advice.Append(all[0].field, audit.Text(alone(vip))))
		}
	}
	return all[0].change(c, edits)
}

func (a address) change(c *cluster, edits []audit.Edit) []audit.Remedy {
	if a.changeable(c) {
		return advice.Update(a.resource, edits...)
	}
	return advice.Recreate(a.resource, edits...)
}

// mended returns a malformed entry as it was surely meant: a range the right way round, or a lone address as a CIDR.
func (a address) mended() (string, bool) {
	if errors.Is(a.err, errBackwards) {
		from, to, _ := strings.Cut(a.text, "-")
		from, to = strings.TrimSpace(from), strings.TrimSpace(to)
		// If they differ before the last part, that is as likely the mistake.
		return to + "-" + from, from[:strings.LastIndexAny(from, ".:")] == to[:strings.LastIndexAny(to, ".:")]
	}
	if s, err := parseSpan(a.text, asAddress); a.err != nil && err == nil && a.role == poolEntry {
		return alone(address{span: s}), true
	}
	return "", false
}

// alone spells one address as an address pool takes it.
func alone(a address) string { return fmt.Sprintf("%s/%d", a.first, a.first.BitLen()) }

// clearPools returns the remedies that keep entries of address pools off other addresses, the admin cluster's among them.
// A lone entry with one address in its way is cut around that, so that Services keep the addresses that they have.
func clearPools(c *cluster, entries []address, admin addressSet) []audit.Remedy {
	entries = slices.Compact(slices.Clone(entries))
	a := entries[0]
	others := slices.DeleteFunc(c.addressesOf(overlapRoles...), func(other address) bool { return other == a || other.role == ingressVIP || !a.overlaps(other.span) })
	if _, foreign := admin.find(a.span); foreign || len(entries) > 1 || len(others) != 1 || others[0].role == gateway || others[0].size() > 1 || a.size() == 1 ||
		slices.ContainsFunc(c.addressesOf(ingressVIP), func(vip address) bool { return vip.span == others[0].span }) {
		return changeAddresses(c, entries...)
	}
	var edits []audit.Edit
	for _, rest := range []span{{a.first, others[0].first.Prev()}, {others[0].last.Next(), a.last}} {
		switch text := audit.Text(fmt.Sprint(rest.first, "-", rest.last)); {
		case !rest.first.IsValid() || rest.last.Less(rest.first):
		case edits == nil:
			edits = append(edits, a.edit(text))
		default:
			edits = append(edits, advice.Append(a.field, text))
		}
	}
	return a.change(c, edits)
}
