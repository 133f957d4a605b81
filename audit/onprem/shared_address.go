package onprem

import (
	"fmt"
	"slices"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var sharedAddress = &audit.Rule{
	ID:       "onprem.shared-address",
	Severity: audit.Error,
	Doc:      "Clusters of one admin cluster share no VIP, node address or pool address.",
	Reason: "Both clusters answer on a shared address, so traffic reaches either at random. " +
		"Two clusters give one finding, however much they share; it is on the one whose name sorts last, and never on the admin cluster. " +
		"Clusters of different admin clusters are not compared, since edge sites reuse addresses.",
	Example: "A cluster was copied from another, and kept its control plane VIP.",
	Fix:     "Give one of the two clusters addresses of its own. For a VIP or a VMware node address, that means recreating it.",
	Source:  vmwareDocs + "troubleshooting/on-prem-api",
	Check: func(p *audit.Pass) {
		for _, d := range domains(p) {
			for _, c := range d.users {
				if d.partial || !c.addressesKnown() {
					p.Skip(c.Resource, "")
				}
			}
			for pair, shared := range d.sharing() {
				advice.Report(p, sharedFinding(pair, shared))
			}
		}
	},
}

// A clusterPair is a cluster that should move, and the one that it shares addresses with.
type clusterPair struct{ mover, other *cluster }

// A sharedUse is the first address that a pair shares, as each of the two gives it, and how many entries they share.
type sharedUse struct {
	mover, other address
	count        int
}

// An addressUse is an address and the cluster that answers on it.
type addressUse struct {
	address
	by *cluster
}

// sharing pairs each address with at most one of another user cluster, so that time and output stay
// near-linear even if all clusters share everything. Every cluster that shares an address is in some pair.
func (d *domain) sharing() map[clusterPair]*sharedUse {
	found := map[clusterPair]*sharedUse{}
	record := func(mover, other addressUse) {
		pair := clusterPair{mover.by, other.by}
		if found[pair] == nil {
			found[pair] = &sharedUse{mover: mover.address, other: other.address}
		}
		found[pair].count++
	}

	var uses []*addressUse
	for _, c := range d.users {
		entries := newAddressSet(c.addressesOf(poolEntry))
		for _, a := range c.addressesOf(ownedRoles...) {
			if _, pooled := entries.find(a.span); !pooled || a.role == poolEntry {
				uses = append(uses, &addressUse{a, c})
			}
		}
	}
	slices.SortFunc(uses, func(a, b *addressUse) int { return compareAddresses(a.address, b.address) })

	adminOwns := d.adminAddresses(ownedRoles...)
	var furthest, runnerUp addressUse // runnerUp reaches furthest among the clusters other than furthest's.
	for _, use := range uses {
		// A pool that holds an address of the admin cluster is onprem.ip-overlap's.
		if a, taken := adminOwns.find(use.span); taken && use.role != poolEntry {
			record(*use, addressUse{a, d.admin})
		}
		rival := furthest
		if rival.by == use.by {
			rival = runnerUp
		}
		switch {
		case !rival.overlaps(use.span):
		case rival.by.Resource < use.by.Resource:
			record(*use, rival)
		default:
			record(rival, *use)
		}
		switch {
		case furthest.last.Less(use.last):
			furthest, runnerUp = *use, rival
		case furthest.by != use.by && runnerUp.last.Less(use.last):
			runnerUp = *use
		}
	}
	return found
}

func sharedFinding(pair clusterPair, shared *sharedUse) audit.Finding {
	return audit.Finding{
		Resource: pair.mover.Resource,
		Related:  pair.other.Resource,
		Field:    shared.mover.field,
		Expected: "clear of " + shared.other.String(),
		Actual:   shared.mover.text,
		Message: fmt.Sprintf("The %s%s of %s overlaps the %s of %s, on the network of one admin cluster. Traffic will reach either cluster at random.",
			shared.mover, andOthers(shared.count), shared.mover.holder(), shared.other, shared.other.holder()),
		Remedies: pair.remedies(shared),
		Involves: []string{shared.mover.resource, shared.other.resource},
	}
}

// remedies gives an edit for one shared address. Many mean that a cluster was copied, and needs addresses of its own throughout.
func (pair clusterPair) remedies(shared *sharedUse) []audit.Remedy {
	if shared.count == 1 {
		return changeAddresses(pair.mover, shared.mover)
	}
	return advice.SayAt(pair.mover.Resource, fmt.Sprintf("Give the cluster nodes, VIPs and address pools that %s does not use. If it exists, that may mean recreating it.", shared.other.holder()))
}
