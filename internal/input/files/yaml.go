package files

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v3"

	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/input/manifest"
	"github.com/pooldrift/pooldrift/internal/input/tfmodule"
)

// readYAML reads manifests and exports. An export's documents are let go one by one.
func readYAML(f input.File) (*part, error) {
	if len(f.Data) > maxYAMLSize {
		return nil, refuse(f.Data, errorAt(input.Place{File: f.Name}, "larger than the limit of %d MiB for YAML; export it as JSON, or split it", maxYAMLSize>>20))
	}
	var (
		e          = newExport(f.Name)
		stream     list
		others     []*yaml.Node
		blueprints []*yaml.Node
		manifests  bool
		budget     = 4*len(f.Data) + 1<<20
	)
	for decoder := yaml.NewDecoder(bytes.NewReader(f.Data)); ; {
		doc := new(yaml.Node)
		if err := decoder.Decode(doc); errors.Is(err, io.EOF) {
			break
		} else if err != nil && (manifests || blueprints != nil || e.recognised) {
			return nil, explainYAML(f.Name, err)
		} else if err != nil {
			return nil, refuse(f.Data, explainYAML(f.Name, err))
		}
		if len(doc.Content) == 0 || doc.Content[0].ShortTag() == "!!null" {
			continue
		}
		t := transcript{line: doc.Line, budget: budget}
		if !t.write(doc.Content[0], 0) {
			return nil, refuse(f.Data, errorAt(input.Place{File: f.Name, Line: doc.Line}, "aliases repeat or nest past the limit of four times the file's size and %d levels; write the values out", maxDepth))
		}
		budget -= len(t.json)
		if tfmodule.RecogniseBlueprint(doc) {
			blueprints = append(blueprints, doc)
			continue
		}
		if manifest.Recognise(doc) {
			manifests, others = true, append(others, doc)
			continue
		}
		before := len(e.Places)
		e.open(t.json, doc.Line)
		if err := e.stream(e.cursor(0), &stream); err != nil {
			return nil, err
		}
		if len(e.Places) == before {
			others = append(others, doc)
		}
	}
	if blueprints != nil {
		contents, err := tfmodule.ReadBlueprint(f, blueprints)
		return &part{Contents: contents}, err
	}
	// gcloud starts each item of a list with this line, and writes none when it describes one resource.
	if bytes.HasPrefix(f.Data, []byte("---")) || bytes.Contains(f.Data, []byte("\n---")) {
		e.close(&stream)
	}
	if !manifests {
		return e.result()
	}
	declared, err := manifest.Read(f, others)
	if err != nil {
		return nil, err
	}
	return &part{Contents: merge([]*part{&e.part, {Contents: declared}}), bare: e.bare}, nil
}

var yamlError = regexp.MustCompile(`^yaml: (?:line (\d+): )?(unknown anchor|anchor|[^\n]*)`)

// explainYAML gives a parser's error our form, without the anchor that it may quote: a password can start with "*".
func explainYAML(name string, err error) error {
	at, problem := input.Place{File: name}, "it cannot be parsed"
	if match := yamlError.FindStringSubmatch(err.Error()); match != nil {
		at.Line, _ = strconv.Atoi(match[1])
		problem = match[2]
	}
	return errorAt(at, "neither JSON nor valid YAML (%s); %s", problem, expected)
}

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
