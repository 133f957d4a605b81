package resource

import (
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

// An Authorization says who administers an on-prem cluster.
type Authorization struct {
	AdminUsers []User `json:"adminUsers"`
}

// A User is an entry of an [Authorization].
type User struct {
	Username string `json:"username"`
}

// Authorize returns the block for a list of users, or nil without a list.
func Authorize(usernames []string) *Authorization {
	if usernames == nil {
		return nil
	}
	return &Authorization{convert(usernames, func(name string) User { return User{name} })}
}

// admins is nil only if the whole block is absent, since the API leaves an empty list out of it.
func (x *Authorization) admins() []string {
	if x == nil {
		return nil
	}
	return append([]string{}, convert(x.AdminUsers, func(u User) string { return u.Username })...)
}

// VIPs are the virtual addresses of an on-prem cluster.
type VIPs struct {
	ControlPlaneVIP string `json:"controlPlaneVip"`
	IngressVIP      string `json:"ingressVip"`
	AddonsVIP       string `json:"addonsVip"`
}

func (x VIPs) balancer() audit.LoadBalancer {
	return audit.LoadBalancer{ControlPlaneVIP: x.ControlPlaneVIP, IngressVIP: x.IngressVIP, AddonsVIP: x.AddonsVIP}
}

// An AddressPool holds the addresses of Services.
type AddressPool struct {
	Name          string   `json:"pool"`
	Addresses     []string `json:"addresses"`
	ManualAssign  bool     `json:"manualAssign"`
	AvoidBuggyIPs bool     `json:"avoidBuggyIps"`
}

func addressPools(pools []AddressPool) []audit.AddressPool {
	return convert(pools, func(pool AddressPool) audit.AddressPool { return audit.AddressPool(pool) })
}

// A Taint keeps pods off an on-prem pool's nodes.
type Taint struct {
	Key    string `json:"key"`
	Value  string `json:"value"`
	Effect Enum   `json:"effect"`
}

func taints(all []Taint) []audit.Taint {
	return convert(all, func(t Taint) audit.Taint { return audit.Taint{Key: t.Key, Value: t.Value, Effect: string(t.Effect)} })
}

// ProxyCredentials is the fact that a proxy's URI holds credentials. The URI itself is never kept.
type ProxyCredentials bool

// CredentialsIn does not parse the URI: one with an unescaped password is malformed, and leaks it all the same.
func CredentialsIn(uri string) ProxyCredentials { return ProxyCredentials(strings.Contains(uri, "@")) }

// UnmarshalText decodes a URI.
func (c *ProxyCredentials) UnmarshalText(uri []byte) error {
	*c = CredentialsIn(string(uri))
	return nil
}

// convert maps a list. An empty one becomes nil.
func convert[From, To any](items []From, one func(From) To) (all []To) {
	for _, item := range items {
		all = append(all, one(item))
	}
	return all
}
