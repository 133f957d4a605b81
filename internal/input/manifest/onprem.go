package manifest

import (
	"cmp"
	"net/url"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/resource"
)

// enrolment is where gkectl and bmctl files say under which name the API will know the cluster.
type enrolment struct {
	Connect struct {
		Project string `yaml:"projectID"`
	} `yaml:"gkeConnect"`
	API struct {
		Location string `yaml:"location"`
	} `yaml:"gkeOnPremAPI"`
}

func (e enrolment) resource(kind audit.Kind, name string) string {
	return audit.Name{Project: segment(e.Connect.Project), Location: segment(e.API.Location), Path: string(kind) + "/" + segment(name)}.Full(audit.OnPremService)
}

// segment makes one part of a resource name out of what a file says.
func segment(name string) string { return url.PathEscape(cmp.Or(name, audit.Unnamed)) }

func poolSource(kind audit.Kind, cluster string) audit.Source {
	return audit.Source{Kind: kind, Project: audit.ParseName(cluster).Project, Name: cluster}
}

type addressPools []struct {
	Name          string   `yaml:"name"`
	Addresses     []string `yaml:"addresses"`
	ManualAssign  bool     `yaml:"manualAssign"`
	AvoidBuggyIPs bool     `yaml:"avoidBuggyIPs"`
}

func (x addressPools) api() (pools []resource.AddressPool) {
	for _, pool := range x {
		pools = append(pools, resource.AddressPool(pool))
	}
	return pools
}

type vips struct {
	ControlPlane string `yaml:"controlPlaneVIP"`
	Ingress      string `yaml:"ingressVIP"`
}

func (x vips) api() resource.VIPs {
	return resource.VIPs{ControlPlaneVIP: x.ControlPlane, IngressVIP: x.Ingress}
}

type taints []audit.Taint

var apiEffects = map[string]string{"NoSchedule": "NO_SCHEDULE", "PreferNoSchedule": "PREFER_NO_SCHEDULE", "NoExecute": "NO_EXECUTE"}

// api leaves out the blank entry of a generated template.
func (x taints) api() (all []resource.Taint) {
	for _, t := range x {
		if t != (audit.Taint{}) {
			all = append(all, resource.Taint{Key: t.Key, Value: t.Value, Effect: resource.Enum(cmp.Or(apiEffects[t.Effect], t.Effect))})
		}
	}
	return all
}
