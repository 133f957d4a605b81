// Package manifest reads the YAML files that people write by hand: ComputeClasses, and the cluster files of gkectl and bmctl.
package manifest

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/pooldrift/pooldrift/internal/input"
)

// Recognise reports whether a document is in one of the package's formats, or is a Kubernetes list with an item that is.
func Recognise(doc *yaml.Node) bool {
	for _, object := range objects(doc) {
		if formatOf(object) != nil {
			return true
		}
	}
	return false
}

// Read returns what the documents of a file hold. It passes over those that it does not recognise.
func Read(f input.File, docs []*yaml.Node) (*input.Contents, error) {
	r := &reader{file: f.Name, Contents: new(input.Contents)}
	for _, doc := range docs {
		for _, object := range objects(doc) {
			if read := formatOf(object); read != nil {
				if err := read(r, object); err != nil {
					return nil, err
				}
			}
		}
	}
	r.addBareMetalPools()
	return r.Contents, nil
}

// A reader gathers the contents of one file.
type reader struct {
	*input.Contents
	file string
	// bareMetalPools wait for their cluster, which may come later in the file.
	bareMetalPools []located[bmctlPool]
}

// objects returns the items of a Kubernetes list, or else the document itself.
func objects(doc *yaml.Node) []*yaml.Node {
	if items := find(doc, "items"); items != nil && strings.HasSuffix(word(doc, "kind"), "List") {
		return items.Content
	}
	return []*yaml.Node{doc}
}

// formatOf returns the function that reads an object, or nil.
func formatOf(object *yaml.Node) func(*reader, *yaml.Node) error {
	group, _, _ := strings.Cut(word(object, "apiVersion"), "/")
	switch kind := word(object, "kind"); {
	case kind == "ComputeClass" && group == "cloud.google.com":
		return (*reader).computeClass
	case kind == "UserCluster" && group == "v1":
		return (*reader).userCluster
	case kind == "Cluster" && group == bmctlGroup:
		return (*reader).bareMetalCluster
	case kind == "NodePool" && group == bmctlGroup:
		return (*reader).bareMetalPool
	case kind == "" && isBlockFile(object):
		return (*reader).loneBlockFile
	}
	return nil
}
