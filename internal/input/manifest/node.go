package manifest

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/pooldrift/pooldrift/internal/advice"
	"github.com/pooldrift/pooldrift/internal/input"
)

// A located value keeps the node that it was decoded from.
type located[T any] struct {
	value T
	node  *yaml.Node
}

// UnmarshalYAML decodes the value.
func (l *located[T]) UnmarshalYAML(n *yaml.Node) error {
	l.node = n
	return n.Decode(&l.value)
}

// content looks through a document or an alias.
func content(n *yaml.Node) *yaml.Node {
	switch {
	case n == nil:
	case n.Kind == yaml.DocumentNode && len(n.Content) == 1:
		return n.Content[0]
	case n.Kind == yaml.AliasNode:
		return n.Alias
	}
	return n
}

// entry returns the key and the value at a dotted path, or nil. A path ends at a list.
func entry(n *yaml.Node, path string) (key, value *yaml.Node) {
	name, rest, deeper := strings.Cut(path, ".")
	if n = content(n); n == nil || n.Kind != yaml.MappingNode {
		return nil, nil
	}
	for i := 0; i+1 < len(n.Content); i += 2 {
		switch {
		case n.Content[i].Value != name:
		case deeper && content(n.Content[i+1]).Kind != yaml.SequenceNode:
			return entry(n.Content[i+1], rest)
		default:
			return n.Content[i], content(n.Content[i+1])
		}
	}
	return nil, nil
}

func find(n *yaml.Node, path string) *yaml.Node {
	_, value := entry(n, path)
	return value
}

// word returns the scalar at a path, or nothing.
func word(n *yaml.Node, path string) string {
	if value := find(n, path); value != nil {
		return value.Value
	}
	return ""
}

func placeOf(file string, n *yaml.Node) input.Place {
	return input.Place{File: file, Line: content(n).Line}
}

// A spelling pairs a field as findings name it with its path in a file. Of several for one field, the last that the file has wins.
type spelling struct{ field, path string }

// locate records where those of the fields that the node has are written.
func locate(c *input.Contents, resource, file string, n *yaml.Node, fields []spelling) {
	for _, s := range fields {
		if key, value := entry(n, s.path); key != nil {
			if c.Locate(resource, s.field, placeOf(file, key)); value.Kind == yaml.SequenceNode {
				locateEntries(c, resource, s.field, file, value)
			}
		}
	}
}

// locateEntries records where each value under a node is written. Of equal ones the last wins, since that is the one to change.
func locateEntries(c *input.Contents, resource, field, file string, n *yaml.Node) {
	if n.Kind == yaml.ScalarNode {
		c.Locate(resource, input.EntryOf(field, n.Value), placeOf(file, n))
	}
	for _, inner := range n.Content {
		locateEntries(c, resource, field, file, inner)
	}
}

// declare records a resource that a node declares, and where each field that its format names is written.
func declare(c *input.Contents, resource, file string, n *yaml.Node, dialect *advice.Dialect) {
	c.Declare(resource, placeOf(file, n), input.Origin{Dialect: dialect})
	for field, path := range dialect.Names() {
		locate(c, resource, file, n, []spelling{{field, path}})
	}
}

var (
	wrongType = regexp.MustCompile(`(?s)^line (\d+): cannot unmarshal (\S+) .*into (?:\w+\.)?(\[\]|[iI]nt|bool|string)?`)
	atLine    = regexp.MustCompile(`(?s)^line (\d+): (.*)`)
	nouns     = map[string]string{
		"!!seq": "a list", "!!map": "a mapping", "!!int": "a number", "!!float": "a number", "!!bool": "true or false",
		"[]": "a list", "": "a mapping", "int": "a whole number", "bool": "true or false", "string": "text",
	}
)

// decode is [yaml.Node.Decode] with an error that gives the place and leaves out the value, which may be a secret.
func decode[T any](file string, n *yaml.Node, format string, v *T) error {
	err := n.Decode(v)
	if err == nil {
		return nil
	}
	if faults, ok := errors.AsType[*yaml.TypeError](err); ok {
		if m := wrongType.FindStringSubmatch(faults.Errors[0]); m != nil {
			found, ok := nouns[m[2]]
			if !ok {
				found = "text"
			}
			return fmt.Errorf("%s:%s: %s has %s where %s is expected", file, m[1], format, found, nouns[strings.ToLower(m[3])])
		}
		if m := atLine.FindStringSubmatch(faults.Errors[0]); m != nil {
			return fmt.Errorf("%s:%s: in %s, %s", file, m[1], format, m[2])
		}
	}
	return fmt.Errorf("%s: %s has a tag, merge or alias that cannot be resolved; write the value out", placeOf(file, n), format)
}
