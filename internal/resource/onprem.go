package resource

import (
	"cmp"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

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

// cluster starts the mapping. Only its name tells an admin cluster from a user cluster.
func (x *onPremCluster) cluster(name string, platform audit.Platform, user, admin audit.Kind) *audit.OnPremCluster {
	collection, _, _ := strings.Cut(audit.ParseName(name).Path, "/")
	kind := user
	if strings.EqualFold(collection, string(admin)) {
		kind = admin
	}
	return &audit.OnPremCluster{
		Resource:        onPremName(name, kind),
		Platform:        platform,
		Admin:           kind == admin,
		LocalName:       x.LocalName,
		Membership:      x.Fleet.Membership,
		AdminMembership: x.AdminClusterMembership,
		Health:          x.health(),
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
	for _, r := range x.ValidationCheck.Status.Result {
		if r.State == "STATE_FAILURE" || r.State == "STATE_FATAL" {
			h.FailedChecks = append(h.FailedChecks, audit.ValidationCheck{Category: r.Category, Description: r.Description, Reason: r.Reason, Details: r.Details})
		}
	}
	return h
}

type onPremAuthorization struct {
	AdminUsers []struct {
		Username string `json:"username"`
	} `json:"adminUsers"`
}

// admins is nil only if the whole block is absent, since the API leaves an empty list out of it.
func (x *onPremAuthorization) admins() []string {
	if x == nil {
		return nil
	}
	names := make([]string, len(x.AdminUsers))
	for i, user := range x.AdminUsers {
		names[i] = user.Username
	}
	return names
}

type onPremVIPs struct {
	ControlPlaneVIP string `json:"controlPlaneVip"`
	IngressVIP      string `json:"ingressVip"`
	AddonsVIP       string `json:"addonsVip"`
}

func (x onPremVIPs) balancer() audit.LoadBalancer {
	return audit.LoadBalancer{ControlPlaneVIP: x.ControlPlaneVIP, IngressVIP: x.IngressVIP, AddonsVIP: x.AddonsVIP}
}

type onPremAddressPools []struct {
	Name          string   `json:"pool"`
	Addresses     []string `json:"addresses"`
	ManualAssign  bool     `json:"manualAssign"`
	AvoidBuggyIPs bool     `json:"avoidBuggyIps"`
}

func (x onPremAddressPools) pools() (pools []audit.AddressPool) {
	for _, pool := range x {
		pools = append(pools, audit.AddressPool(pool))
	}
	return pools
}

type onPremTaints []struct {
	Key    string `json:"key"`
	Value  string `json:"value"`
	Effect Enum   `json:"effect"`
}

func (x onPremTaints) taints() (taints []audit.Taint) {
	for _, t := range x {
		taints = append(taints, audit.Taint{Key: t.Key, Value: t.Value, Effect: string(t.Effect)})
	}
	return taints
}

// proxyCredentials decodes a proxy's URI to the fact that it holds credentials, so that they are never stored.
type proxyCredentials bool

// UnmarshalText does not parse the URI: one with an unescaped password is malformed, and leaks it all the same.
func (c *proxyCredentials) UnmarshalText(uri []byte) error {
	*c = proxyCredentials(strings.Contains(string(uri), "@"))
	return nil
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
