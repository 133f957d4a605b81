// Package blueprint reads Cluster Toolkit blueprints and their deployment files.
package blueprint

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"go.yaml.in/yaml/v3"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/input/hcleval"
	"github.com/pooldrift/pooldrift/internal/input/tfmodule"
)

// A blueprint is a Cluster Toolkit blueprint or, without modules, a deployment file.
type blueprint struct {
	vars    map[string]yamlValue
	modules []*module
}

type module struct {
	id, source string
	use        []string
	settings   map[string]yamlValue
	at         input.Place
}

var (
	clusterSource         = regexp.MustCompile(`(^|/)scheduler/gke-cluster/*([?&]|$)`)
	existingClusterSource = regexp.MustCompile(`(^|/)scheduler/pre-existing-gke-cluster/*([?&]|$)`)
	policySource          = regexp.MustCompile(`(^|/)compute/resource-policy/*([?&]|$)`)
	// supportSource matches the Toolkit's modules whose outputs have no bearing on reservations.
	supportSource = regexp.MustCompile(`(^|/)modules/(network|project|file-system|management|scripts)/`)
)

// Recognise reports whether a YAML document is a Cluster Toolkit blueprint or deployment file.
func Recognise(doc *yaml.Node) bool {
	keys := topKeys(doc)
	vars := slices.Index(keys, "vars")
	return isBlueprint(keys) || vars >= 0 && doc.Content[0].Content[2*vars+1].Kind == yaml.MappingNode &&
		!slices.ContainsFunc(keys, func(key string) bool { return key != "vars" && key != "terraform_backend_defaults" })
}

func isBlueprint(keys []string) bool {
	return slices.Contains(keys, "deployment_groups") && (slices.Contains(keys, "blueprint_name") || slices.Contains(keys, "vars"))
}

// Read reads the documents of a file that [Recognise] accepts. Like the Toolkit, it takes only the first.
// The pools are added by a Finish step, since a deployment file may be any of the other inputs.
func Read(f input.File, docs []*yaml.Node) (*input.Contents, error) {
	c := new(input.Contents)
	b, err := parse(f.Name, docs[0])
	if err != nil {
		return nil, err
	}
	if !isBlueprint(topKeys(docs[0])) {
		offerDeployment(c, f)
		return c, nil
	}
	offerBlueprint(c, f.Name)
	c.Later(f.Name, func(all *input.Contents) error {
		deployments, err := deploymentsOf(all, f.Name)
		if err != nil {
			return err
		}
		for _, overrides := range deployments {
			if err := b.deploy(overrides, all); err != nil {
				return err
			}
		}
		return nil
	})
	return c, nil
}

func parse(file string, doc *yaml.Node) (*blueprint, error) {
	var r yamlReader
	top := r.mapping(yamlValue{file, doc.Content[0], doc.Content[0].Line}, "the file")
	b := &blueprint{vars: r.mapping(top["vars"], "vars")}
	for _, group := range r.list(top["deployment_groups"], "deployment_groups") {
		for _, item := range r.list(r.mapping(group, "a deployment group")["modules"], "modules") {
			keys := r.mapping(item, "a module")
			m := &module{id: r.text(keys["id"], "id"), source: r.text(keys["source"], "source"), settings: r.mapping(keys["settings"], "settings"), at: item.place()}
			for _, used := range r.list(keys["use"], "use") {
				m.use = append(m.use, r.text(used, "use"))
			}
			b.modules = append(b.modules, m)
		}
	}
	return b, r.err
}

// deploy adds the pools that the blueprint makes under a deployment file's vars.
func (b *blueprint) deploy(overrides map[string]yamlValue, all *input.Contents) error {
	vars := map[string]yamlValue{}
	maps.Copy(vars, b.vars)
	maps.Copy(vars, overrides)
	s, own := newScope(vars), new(input.Contents)
	byID := map[string]*module{}
	for _, m := range b.modules {
		byID[m.id] = m
		if !tfmodule.Toolkit.Source.MatchString(m.source) {
			continue
		}
		arguments := s.poolArguments(m, byID)
		if s.err != nil {
			return s.err
		}
		if err := tfmodule.Toolkit.Read(m.id, m.at, arguments, own); err != nil {
			return err
		}
	}
	if empty := slices.Sorted(maps.Keys(s.empty)); empty != nil {
		own.Note(vars[empty[0]].place(), "no value is given for vars.%s, and what depends on that is not judged; fill in a deployment file and add it to the inputs",
			strings.Join(empty, ", vars."))
	}
	adopt(all, own)
	return nil
}

// poolArguments returns what the Toolkit passes to a pool: its settings, else the outputs of the modules it uses, else the vars of the same name.
func (s *scope) poolArguments(m *module, earlier map[string]*module) map[string]hcleval.Argument {
	for _, other := range earlier {
		if _, done := s.clusters[other.id]; !done && (clusterSource.MatchString(other.source) || existingClusterSource.MatchString(other.source)) {
			s.clusters[other.id] = s.cluster(other)
		}
	}
	outputs := map[string]cty.Value{}
	for _, id := range slices.Backward(m.use) { // The first wins.
		used := cmp.Or(earlier[id], new(module))
		switch cluster, isCluster := s.clusters[id]; {
		case isCluster:
			outputs["cluster_id"] = cluster.id
			if zones := cluster.zones; !zones.IsNull() && s.vars["zones"].node == nil {
				outputs["zones"] = zones
			}
		case policySource.MatchString(used.source):
			outputs["placement_policy"] = cty.DynamicVal
		case !supportSource.MatchString(used.source):
			outputs["placement_policy"], outputs["reservation_affinity"] = cty.DynamicVal, cty.DynamicVal
		}
	}
	arguments := map[string]hcleval.Argument{}
	for _, name := range tfmodule.Toolkit.VariableNames() {
		if output, ok := outputs[name]; ok && m.settings[name].node == nil {
			arguments[name] = hcleval.Argument{Value: output, Origin: hcleval.Origin{Place: m.at}}
		} else if a, ok := s.setting(m, name); ok {
			arguments[name] = a
		}
	}
	return arguments
}

// setting returns a module's setting, or else the var of that name.
func (s *scope) setting(m *module, name string) (a hcleval.Argument, given bool) {
	if v, ok := m.settings[name]; ok {
		return s.evaluate(v, name), true
	}
	if _, ok := s.vars[name]; ok {
		return s.variable(name), true
	}
	return hcleval.Argument{Value: cty.NullVal(cty.DynamicPseudoType)}, false
}

// A cluster is what pools take from a cluster module. The parts of its id that are not known are [audit.Unnamed].
type cluster struct{ id, zones cty.Value }

func (s *scope) cluster(m *module) cluster {
	get := func(name string) hcleval.Value {
		a, _ := s.setting(m, name)
		return a.Named(name)
	}
	var name, location string
	zones := cty.NullVal(cty.DynamicPseudoType)
	if existingClusterSource.MatchString(m.source) {
		name, location = get("cluster_name").Text(), get("region").Text()
	} else {
		name = clusterNameOf(get("prefix_with_deployment_name"), get("deployment_name"), get("name_suffix"))
		// The zones of the system pool are the cluster's, to which a zonal cluster adds its own.
		zones = get("system_node_pool_zones").Cty()
		switch kind := get("cluster_availability_type"); {
		case kind.Text() == "ZONAL":
			location = get("zone").Text()
			if zones.IsNull() {
				zones = cty.EmptyTupleVal
			}
			if hcleval.IsList(zones) {
				zones = cty.TupleVal(append(zones.AsValueSlice(), get("zone").Cty()))
			}
		case kind.Known():
			location = get("region").Text()
		}
	}
	part := func(s string) string { return cmp.Or(s, audit.Unnamed) }
	return cluster{cty.StringVal(fmt.Sprintf("projects/%s/locations/%s/clusters/%s", part(get("project_id").Text()), part(location), part(name))), zones}
}

// clusterNameOf returns the name that gke-cluster gives, or nothing if it is not known.
func clusterNameOf(prefixed, deployment, suffix hcleval.Value) string {
	switch {
	case !prefixed.Known() || !suffix.Known():
		return ""
	case !prefixed.Null() && !prefixed.Bool():
		return suffix.Text()
	case deployment.Text() == "" || suffix.Text() == "":
		return deployment.Text()
	}
	return deployment.Text() + "-" + suffix.Text()
}

// adopt adds pools to contents that are merged already, in place of any other copies of them.
func adopt(all, own *input.Contents) {
	all.Pools = slices.DeleteFunc(all.Pools, func(p *audit.Pool) bool { return own.Planned[p.Resource] })
	maps.DeleteFunc(all.Places, func(spot input.Spot, _ input.Place) bool { return own.Planned[spot.Resource] })
	added := map[string]bool{}
	for _, pool := range slices.Backward(own.Pools) {
		if !added[pool.Resource] {
			added[pool.Resource], all.Pools = true, append(all.Pools, pool)
			all.Declare(pool.Resource, input.Place{}, own.Origins[pool.Resource])
			delete(all.Unchanged, pool.Resource)
			delete(all.Context, pool.Project)
		}
	}
	maps.Copy(all.Places, own.Places)
	for _, note := range own.Notes {
		// Pools that share a var share its note.
		if !slices.Contains(all.Notes, note) {
			all.Notes = append(all.Notes, note)
		}
	}
}
