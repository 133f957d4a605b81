package onprem

import (
	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

// modernize returns the remedies that give a VMware cluster the control plane, its addresses and the dataplane that its version needs.
// Each depends on the one before, so they are mended together.
func (c *cluster) modernize() []audit.Remedy {
	r, versioned := c.release()
	known := func(property audit.OnPremProperty) bool { return !c.Unknown.Has(property) }
	advanced := c.Advanced && known(audit.OnPremAdvanced) || versioned && r.atLeast(34)
	var edits []audit.Edit
	var migrates bool

	nodes := c.ControlPlane.Replicas
	if known(audit.OnPremReplicas) && nodes != 0 && nodes != 3 && (nodes != 1 || advanced) {
		migrates, nodes = nodes == 1, 3
		edits = append(edits, advice.Set("controlPlaneNode.replicas", audit.Number(nodes)))
	}
	v2 := c.ControlPlaneV2 && known(audit.OnPremControlPlaneV2)
	if !v2 && known(audit.OnPremControlPlaneV2) && (advanced || versioned && r.atLeast(32)) {
		v2, migrates = true, true
		edits = append(edits, advice.Set("enableControlPlaneV2", audit.Switch(true)))
	}
	if v2 && known(audit.OnPremControlPlaneIPs) {
		edits = append(edits, c.blockEdits(nodes)...)
	}
	if !c.DataplaneV2 && known(audit.OnPremDataplaneV2) && (v2 || c.AdvancedNetworking || versioned && r.atLeast(31)) {
		migrates = migrates || edits == nil
		edits = append(edits, advice.Set("dataplaneV2.dataplaneV2Enabled", audit.Switch(true)))
	}
	if !migrates {
		return advice.Recreate(c.Resource, edits...)
	}
	remedies := advice.Update(c.Resource, edits...)
	remedies[0].Advice = "A cluster that exists can be migrated in place, with gkectl update or gkectl upgrade."
	return remedies
}

// blockEdits returns the edits that give the control plane's IP block its parts, and an address for each of some nodes. 0 nodes is an unknown number.
func (c *cluster) blockEdits(nodes int64) (edits []audit.Edit) {
	field, block := controlPlaneBlockField(c.OnPremCluster), c.Network.ControlPlaneBlock
	if block == nil || block.Netmask == "" {
		edits = append(edits, advice.Set(field+".netmask", address{role: netmask}.substitute()))
	}
	if block == nil || block.Gateway == "" {
		edits = append(edits, advice.Set(field+".gateway", address{role: gateway}.substitute()))
	}
	have, counted := controlPlaneAddresses(&c.Network)
	if !counted || nodes == 0 {
		return edits
	}
	for addresses := c.addressesOf(controlPlaneNode); have > nodes; addresses = addresses[:len(addresses)-1] {
		last := addresses[len(addresses)-1]
		edits, have = append(edits, last.edit(nil)), have-last.size()
	}
	if have < nodes {
		edits = append(edits, advice.Append(field+".ips.ip", freeAddresses(nodes-have)))
	}
	return edits
}
