package resource

import (
	"cmp"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

// An OnPremDeclaration is what a file that asks for an on-prem cluster or pool knows of it beside the API's fields.
// It is zero for one as the API reports it.
type OnPremDeclaration struct {
	Unknown audit.OnPremProperty
	// New is set for one that is yet to be made, which takes the default for each size that is left out.
	New bool
}

// size returns a node's size as it is given, or else its default where that applies.
func (d OnPremDeclaration) size(given Int, fallback int64) int64 {
	if given == 0 && d.New && !d.Unknown.Has(audit.OnPremNodeSize) {
		return fallback
	}
	return int64(given)
}

// onPremName returns the full name of a cluster or pool, with its collections in the API's own spelling.
// What the name does not give is [audit.Unnamed].
func onPremName(name string, collections ...audit.Kind) string {
	n := audit.ParseName(name)
	segments := strings.Split(n.Path, "/")
	if n.Path == "" {
		segments = append(make([]string, 2*len(collections)-1), lastSegment(name))
	}
	var path []string
	for i, collection := range collections {
		id := ""
		if 2*i+1 < len(segments) {
			id = segments[2*i+1]
		}
		path = append(path, string(collection), cmp.Or(id, audit.Unnamed))
	}
	return audit.Name{
		Project:  cmp.Or(n.Project, audit.Unnamed),
		Location: cmp.Or(n.Location, audit.Unnamed),
		Path:     strings.Join(path, "/"),
	}.Full(audit.OnPremService)
}

// onPremCluster holds what clusters of both platforms have in common.
type onPremCluster struct {
	onPremHealth
	LocalName              string `json:"localName"`
	AdminClusterMembership string `json:"adminClusterMembership"`
	Fleet                  struct {
		Membership string `json:"membership"`
	} `json:"fleet"`
}

// clusterKind tells an admin cluster from a user cluster, which only its name does.
func clusterKind(name string, user, admin audit.Kind) audit.Kind {
	if collection, _, _ := strings.Cut(audit.ParseName(name).Path, "/"); strings.EqualFold(collection, string(admin)) {
		return admin
	}
	return user
}

// common starts the mapping.
func (x *onPremCluster) common(name string, platform audit.Platform, user, admin audit.Kind, d OnPremDeclaration) *audit.OnPremCluster {
	kind := clusterKind(name, user, admin)
	return &audit.OnPremCluster{
		Resource:        onPremName(name, kind),
		Platform:        platform,
		Admin:           kind == admin,
		LocalName:       x.LocalName,
		Membership:      x.Fleet.Membership,
		AdminMembership: x.AdminClusterMembership,
		Health:          x.health(),
		Unknown:         d.Unknown,
	}
}

type onPremHealth struct {
	State       Enum `json:"state"`
	Reconciling bool `json:"reconciling"`
	Status      struct {
		ErrorMessage string `json:"errorMessage"`
		Conditions   []struct {
			Type    string `json:"type"`
			State   Enum   `json:"state"`
			Reason  string `json:"reason"`
			Message string `json:"message"`
		} `json:"conditions"`
	} `json:"status"`
	ValidationCheck struct {
		Option Enum `json:"option"`
		Status struct {
			Result []struct {
				State       Enum   `json:"state"`
				Category    string `json:"category"`
				Description string `json:"description"`
				Reason      string `json:"reason"`
				Details     string `json:"details"`
			} `json:"result"`
		} `json:"status"`
	} `json:"validationCheck"`
}

func (x *onPremHealth) health() audit.Health {
	h := audit.Health{State: string(x.State), Reconciling: x.Reconciling, ErrorMessage: x.Status.ErrorMessage}
	for _, c := range x.Status.Conditions {
		if c.State == "STATE_FALSE" {
			h.Conditions = append(h.Conditions, audit.Condition{Code: cmp.Or(c.Reason, c.Type), Message: c.Message})
		}
	}
	option := x.ValidationCheck.Option
	h.ChecksWaived = option == "SKIP_VALIDATION_CHECK_BLOCKING" || option == "SKIP_VALIDATION_ALL"
	h.ChecksUnknown = !h.ChecksWaived && option.newerThan()
	for _, r := range x.ValidationCheck.Status.Result {
		h.ChecksUnknown = h.ChecksUnknown || r.State.newerThan("STATE_UNKNOWN", "STATE_FAILURE", "STATE_SKIPPED", "STATE_FATAL", "STATE_WARNING")
		if r.State == "STATE_FAILURE" || r.State == "STATE_FATAL" {
			h.FailedChecks = append(h.FailedChecks, audit.ValidationCheck{Category: r.Category, Description: r.Description, Reason: r.Reason, Details: r.Details})
		}
	}
	return h
}

var onPremClusters = judgedList(
	func(inv *audit.Inventory) *[]*audit.OnPremCluster { return &inv.OnPremClusters },
	func(r *audit.OnPremCluster) string { return r.Resource },
	func(r *audit.OnPremCluster, ids ProjectIDs) {
		r.Resource = ids.In(r.Resource)
	})

var onPremPools = judgedList(
	func(inv *audit.Inventory) *[]*audit.OnPremPool { return &inv.OnPremPools },
	func(r *audit.OnPremPool) string { return r.Resource },
	func(r *audit.OnPremPool, ids ProjectIDs) {
		r.Resource, r.Cluster = ids.In(r.Resource), ids.In(r.Cluster)
	})
