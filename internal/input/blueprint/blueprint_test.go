package blueprint

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/testing/inputtest"
)

func blueprintFixture(t *testing.T, name string, edits ...string) input.File {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return input.File{Name: name, Data: []byte(inputtest.Rewritten(t, string(data), edits...))}
}

func blueprintDocument(t *testing.T, data []byte) *yaml.Node {
	t.Helper()
	doc := new(yaml.Node)
	if err := yaml.Unmarshal(data, doc); err != nil {
		t.Fatal(err)
	}
	return doc
}

func loadBlueprints(t *testing.T, files ...input.File) (*input.Contents, error) {
	t.Helper()
	all := &input.Contents{Places: map[input.Spot]input.Place{}}
	var steps []input.Step
	for _, f := range files {
		c, err := Read(f, []*yaml.Node{blueprintDocument(t, f.Data)})
		if err != nil {
			return nil, err
		}
		maps.Copy(all.Places, c.Places)
		steps = append(steps, c.Finish...)
	}
	all.Finish = steps
	return all, all.Settle()
}

func TestBlueprintFindings(t *testing.T) {
	setting := func(line string) []string { return []string{"      zones:", "      " + line + "\n      zones:"} }
	for name, tc := range map[string]struct {
		blueprint, deployment []string
		want, note            string
	}{
		"healthy":                {},
		"a var of its name":      {blueprint: []string{"n1-", "n2-"}, want: "reservation.machine-type lab.yaml:9"},
		"the deployment wins":    {deployment: []string{": res", ": res\n  machine_type: e2-small"}, want: "reservation.machine-type lab-deployment.yaml:7"},
		"a setting wins":         {blueprint: setting("machine_type: e2-small"), want: "reservation.machine-type lab.yaml:29"},
		"a merge key":            {blueprint: setting("<<: {machine_type: e2-small}"), want: "reservation.machine-type lab.yaml:29"},
		"inside text":            {blueprint: []string{"$(vars.reservation)", `$(vars.reservation)$(vars.nodes == 1 ? "-2":")")`}, want: "reservation.missing lab.yaml:34"},
		"a function":             {blueprint: setting(`machine_type: $(lower("E2-small"))`), want: "reservation.machine-type lab.yaml:29"},
		"nested vars":            {deployment: []string{": res", ": res\n  region: us-east1"}, want: "reservation.missing lab-deployment.yaml:6"},
		"arithmetic":             {deployment: []string{": res", ": res\n  nodes: 3"}, want: "capacity.minimum lab.yaml:25"},
		"a part of a var":        {blueprint: setting("machine_type: $(vars.shape.types[0])"), deployment: []string{": res", ": res\n  shape: {types: [e2-small]}"}, want: "reservation.machine-type lab.yaml:29"},
		"a zonal cluster":        {blueprint: []string{"zones:", "#", "name_suffix: east", "cluster_availability_type: ZONAL", ")-a", ")-b"}, want: "reservation.missing lab-deployment.yaml:6"},
		"an empty var":           {deployment: []string{": res", ":"}, note: "lab-deployment.yaml:6: no value is given for vars.reservation"},
		"placeholders":           {deployment: []string{": res", ": RESERVATION_NAME\n  nodes: NODE_COUNT\n  zone: <zone>"}, note: "vars.nodes, vars.reservation, vars.zone"},
		"a module output":        {blueprint: setting("machine_type: $(net.machine)"), note: "lab.yaml:29: machine_type cannot be evaluated"},
		"a var that none has":    {blueprint: setting("machine_type: x$(vars.other)"), note: "lab.yaml:29: machine_type cannot be evaluated"},
		"a policy by way of use": {blueprint: []string{"network/vpc", "compute/resource-policy", "[cluster]", "[cluster, net]"}, note: "placement_policy cannot be evaluated"},
	} {
		t.Run(name, func(t *testing.T) {
			c, err := loadBlueprints(t, blueprintFixture(t, "lab.yaml", tc.blueprint...), blueprintFixture(t, "lab-deployment.yaml", tc.deployment...))
			if err != nil {
				t.Fatal(err)
			}
			inputtest.ExpectPoolFindings(t, c, tc.want)
			if notes := strings.Join(c.Notes, "\n"); !strings.Contains(notes, tc.note) || tc.note == "" && notes != "" {
				t.Errorf("notes %q, want %q", notes, tc.note)
			}
		})
	}
}

func TestBlueprintsFindTheirDeployments(t *testing.T) {
	file := func(name, fixture string, edits ...string) input.File {
		return input.File{Name: name, Data: blueprintFixture(t, fixture, edits...).Data}
	}
	c, err := loadBlueprints(t,
		file("a/prod.yaml", "lab-deployment.yaml"), file("a/lab.yaml", "lab.yaml"), file("a/env/dev.yaml", "lab-deployment.yaml", "ml-prod", "ml-dev"),
		file("b/lab.yaml", "lab.yaml", "east", "west"),
		file("b/big.yaml", "lab.yaml", "east", "big"), file("b/big-deployment.yaml", "lab-deployment.yaml", "ml-prod", "ml-big"))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, pool := range c.Pools {
		got = append(got, pool.Project+"/"+pool.Cluster)
		if pool.Location != "us-central1" || pool.Name != "n1-standard-8-workpool" || !c.Planned[pool.Resource] {
			t.Errorf("pool %s", pool.Resource)
		}
	}
	if want := []string{"ml-dev/lab-east", "ml-prod/lab-east", "-/lab-west", "ml-big/lab-big"}; !slices.Equal(got, want) {
		t.Errorf("clusters %q, want %q", got, want)
	}
}

func TestDeploymentFileAlone(t *testing.T) {
	c, err := loadBlueprints(t, blueprintFixture(t, "lab-deployment.yaml"))
	if err != nil || len(c.Pools) != 0 || len(c.Notes) != 1 || !strings.Contains(c.Notes[0], "add its blueprint") {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestBadBlueprints(t *testing.T) {
	var doubling strings.Builder
	for i := range 30 {
		fmt.Fprintf(&doubling, "\n  v%d: [$(vars.v%d), $(vars.v%[2]d)]", i+1, i)
	}
	for want, edits := range map[string][]string{
		"lab.yaml:30: static_node_count: the expression": {"* 2)", "* 2"},
		"lab.yaml:30: static_node_count: wrong type":     {"$(vars.nodes * 2)", "many"},
		"lab.yaml:7: vars.zone: it refers to itself":     {"vars.region", "vars.zone"},
		"lab.yaml:27: use: wrong type":                   {"[cluster]", "{a: b}"},
		"lab.yaml:11: nodes: it is given twice":          {"scripts:", "nodes:"},
		"past the limit":                                 {"nodes: 1", "nodes: $(vars.v30)\n  v0: x" + doubling.String()},
	} {
		if _, err := loadBlueprints(t, blueprintFixture(t, "lab.yaml", edits...)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want %q", err, want)
		}
	}
}

func TestRecogniseBlueprint(t *testing.T) {
	for text, want := range map[string]bool{
		"{blueprint_name: a, deployment_groups: []}": true,
		"{vars: {a: b}}":                              true,
		"{version: 3, vars: {a: b}, tasks: {}}":       false,
		"{deployment_groups: [blue, green], app: ab}": false,
		"{vars: [a]}":                                 false,
		"[vars]":                                      false,
	} {
		if got := Recognise(blueprintDocument(t, []byte(text))); got != want {
			t.Errorf("Recognise(%s) = %t", text, got)
		}
	}
}
