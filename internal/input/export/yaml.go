package export

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"

	"github.com/pooldrift/pooldrift/internal/input"
)

// OpenYAML starts on a YAML file, whose documents the caller parses.
func OpenYAML(f input.File) *Reader {
	e := newReader(f.Name)
	e.budget = 4*len(f.Data) + 1<<20
	return e
}

// Expand writes out a document's aliases, for [Reader.ReadDocument]. It fails if they are past the limits,
// so a document that it accepts is safe for any reader.
func (e *Reader) Expand(doc *yaml.Node) error {
	t := transcript{line: doc.Line, budget: e.budget}
	if !t.write(doc.Content[0], 0) {
		return input.Place{File: e.name, Line: doc.Line}.Errorf("aliases repeat or nest past the limit of four times the file's size and %d levels; write the values out", maxDepth)
	}
	e.budget -= len(t.json)
	e.open(t.json, doc.Line)
	return nil
}

// ReadDocument reads the document that was expanded last.
func (e *Reader) ReadDocument() error { return e.stream(e.cursor(0), &e.documents) }

// CloseList takes the documents for the items of one list, which proves what a list in JSON does.
func (e *Reader) CloseList() { e.close(&e.documents) }

// A transcript is a YAML document as JSON with every value on its original line, so that one reader serves both.
type transcript struct {
	json   []byte
	line   int
	budget int
}

// write reports whether the node fitted the limits.
func (t *transcript) write(n *yaml.Node, depth int) bool {
	if depth > maxDepth || len(t.json) > t.budget {
		return false
	}
	for ; t.line < n.Line; t.line++ {
		t.json = append(t.json, '\n')
	}
	switch n.Kind {
	case yaml.AliasNode:
		return t.write(n.Alias, depth+1)
	case yaml.MappingNode:
		t.json = append(t.json, '{')
		ok := t.members(n, depth+1)
		t.end('}')
		return ok
	case yaml.SequenceNode:
		t.json = append(t.json, '[')
		for _, item := range n.Content {
			if !t.write(item, depth+1) {
				return false
			}
			t.json = append(t.json, ',')
		}
		t.end(']')
		return true
	}
	switch n.ShortTag() {
	case "!!null":
		t.json = append(t.json, "null"...)
	case "!!bool":
		t.json = strconv.AppendBool(t.json, strings.EqualFold(n.Value, "true"))
	default: // Numbers too: the API's own may be strings, and a version such as 1.30 keeps its digits.
		t.quote(n.Value)
	}
	return true
}

// members writes those of a mapping, or of the mappings that a merge key names. Later ones win, so merged ones go first.
func (t *transcript) members(n *yaml.Node, depth int) bool {
	if t.budget--; depth > maxDepth || len(t.json) > t.budget {
		return false
	}
	switch n.Kind {
	case yaml.AliasNode:
		return t.members(n.Alias, depth+1)
	case yaml.SequenceNode:
		for _, merged := range slices.Backward(n.Content) {
			if !t.members(merged, depth+1) {
				return false
			}
		}
		return true
	}
	for pair := range slices.Chunk(n.Content, 2) {
		if pair[0].ShortTag() == "!!merge" && !t.members(pair[1], depth+1) {
			return false
		}
	}
	for pair := range slices.Chunk(n.Content, 2) {
		if pair[0].ShortTag() == "!!merge" {
			continue
		}
		t.quote(pair[0].Value)
		t.json = append(t.json, ':')
		if !t.write(pair[1], depth) {
			return false
		}
		t.json = append(t.json, ',')
	}
	return true
}

func (t *transcript) quote(s string) {
	t.json, _ = jsontext.AppendQuote(t.json, s) // It fails only to say that it replaced invalid UTF-8.
}

func (t *transcript) end(bracket byte) {
	t.json = append(bytes.TrimSuffix(t.json, []byte{','}), bracket)
}
