package blueprint

import (
	"cmp"
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"

	"github.com/pooldrift/pooldrift/internal/input"
)

// A yamlValue is a node and the line of its key. The node is nil if the key is absent.
type yamlValue struct {
	file string
	node *yaml.Node
	line int
}

func (v yamlValue) place() input.Place { return input.Place{File: v.file, Line: v.line} }

func (v yamlValue) child(n *yaml.Node, line int) yamlValue {
	return yamlValue{v.file, cmp.Or(n.Alias, n), line}
}

// A yamlReader takes documents apart, and keeps the first error. Their aliases must be known to be finite.
type yamlReader struct{ err error }

func (r *yamlReader) fail(v yamlValue, name, format string, args ...any) {
	r.err = cmp.Or(r.err, v.place().Errorf("%s: %s", name, fmt.Sprintf(format, args...)))
}

// is reports whether the value is there and of a kind. One of another kind is an error.
func (r *yamlReader) is(v yamlValue, kind yaml.Kind, name, noun string) bool {
	if v.node == nil || v.node.ShortTag() == "!!null" {
		return false
	}
	if v.node.Kind != kind {
		r.fail(v, name, "wrong type: %s is required", noun)
	}
	return v.node.Kind == kind
}

func (r *yamlReader) text(v yamlValue, name string) string {
	if !r.is(v, yaml.ScalarNode, name, "text") {
		return ""
	}
	return v.node.Value
}

func (r *yamlReader) list(v yamlValue, name string) (items []yamlValue) {
	if r.is(v, yaml.SequenceNode, name, "a list") {
		for _, n := range v.node.Content {
			items = append(items, v.child(n, n.Line))
		}
	}
	return items
}

// mapping returns the entries, with those of merge keys.
func (r *yamlReader) mapping(v yamlValue, name string) map[string]yamlValue {
	entries := map[string]yamlValue{}
	if !r.is(v, yaml.MappingNode, name, "a mapping") {
		return entries
	}
	var merged []yamlValue
	for pair := range slices.Chunk(v.node.Content, 2) {
		key, value := pair[0].Value, v.child(pair[1], pair[0].Line)
		switch _, repeated := entries[key]; {
		case pair[0].ShortTag() == "!!merge" && value.node.Kind == yaml.SequenceNode:
			merged = append(merged, r.list(value, name)...)
		case pair[0].ShortTag() == "!!merge":
			merged = append(merged, value)
		case repeated:
			r.fail(value, key, "it is given twice; remove one")
		default:
			entries[key] = value
		}
	}
	for _, more := range merged {
		for key, value := range r.mapping(more, name) {
			entries[key] = cmp.Or(entries[key], value)
		}
	}
	return entries
}

func topKeys(doc *yaml.Node) (keys []string) {
	if len(doc.Content) == 1 && doc.Content[0].Kind == yaml.MappingNode {
		for pair := range slices.Chunk(doc.Content[0].Content, 2) {
			keys = append(keys, pair[0].Value)
		}
	}
	return keys
}
