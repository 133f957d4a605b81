package blueprint

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/pooldrift/pooldrift/internal/input"
)

// Files are read apart and in any order, so blueprints and deployment files find each other through the merged
// places, under these two names, which no resource has. The field is the file's name and, for a deployment file, its text.
const (
	blueprintSpot  = "blueprint"
	deploymentSpot = "deployment file"
)

func offerBlueprint(c *input.Contents, file string) {
	c.Locate(blueprintSpot, file, input.Place{File: file})
}

func offerDeployment(c *input.Contents, f input.File) {
	c.Locate(deploymentSpot, f.Name+string(f.Data), input.Place{File: f.Name})
	c.Later(f.Name, func(all *input.Contents) error {
		for spot := range all.Places {
			if spot.Resource == blueprintSpot {
				return nil
			}
		}
		all.Note(input.Place{File: f.Name}, "a Cluster Toolkit deployment file holds nothing to judge by itself; add its blueprint to the inputs")
		return nil
	})
}

// deploymentsOf returns the vars of each deployment file that no other blueprint is closer to, or one empty set.
func deploymentsOf(all *input.Contents, file string) (vars []map[string]yamlValue, err error) {
	var blueprints []string
	var offered []input.File
	for spot, at := range all.Places {
		switch spot.Resource {
		case blueprintSpot:
			blueprints = append(blueprints, at.File)
		case deploymentSpot:
			offered = append(offered, input.File{Name: at.File, Data: []byte(spot.Field[len(at.File):])})
		}
	}
	slices.SortFunc(offered, func(a, b input.File) int { return cmp.Compare(a.Name, b.Name) })
	for _, f := range offered {
		if slices.ContainsFunc(blueprints, func(other string) bool { return closeness(other, f.Name) > closeness(file, f.Name) }) {
			continue
		}
		doc := new(yaml.Node)
		for decoder := yaml.NewDecoder(strings.NewReader(string(f.Data))); !Recognise(doc); {
			if err := decoder.Decode(doc); err != nil {
				return nil, fmt.Errorf("%s: reading the deployment file: %w", f.Name, err)
			}
		}
		deployment, err := parse(f.Name, doc)
		if err != nil {
			return nil, err
		}
		vars = append(vars, deployment.vars)
	}
	if vars == nil {
		vars = append(vars, nil)
	}
	return vars, nil
}

// closeness ranks a blueprint for a deployment file: by the directories they share, then by being what the file is named after.
func closeness(blueprint, deployment string) (score int) {
	directories := func(file string) []string {
		return strings.Split(filepath.ToSlash(filepath.Dir(file))+"/", "/")
	}
	// A directory outweighs the longest name that a file can have.
	const directory = 256
	a, b := directories(blueprint), directories(deployment)
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		score += directory
	}
	if stem := strings.TrimSuffix(filepath.Base(blueprint), filepath.Ext(blueprint)); strings.HasPrefix(filepath.Base(deployment), stem) {
		score += len(stem)
	}
	return score
}
