package files

import (
	"bytes"
	"errors"
	"io"
	"regexp"
	"strconv"

	"go.yaml.in/yaml/v3"

	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/input/blueprint"
	"github.com/pooldrift/pooldrift/internal/input/export"
	"github.com/pooldrift/pooldrift/internal/input/manifest"
	"github.com/pooldrift/pooldrift/internal/input/merge"
)

// yamlFormats are the formats whose documents are told by their content. A file is read as the first that it has a document of,
// and as an export besides.
var yamlFormats = []struct {
	recognise func(*yaml.Node) bool
	read      func(input.File, []*yaml.Node) (*input.Contents, error)
}{
	{blueprint.Recognise, blueprint.Read},
	{manifest.Recognise, manifest.Read},
}

// readYAML lets go of an export's documents one by one.
func readYAML(f input.File) (*input.Contents, error) {
	if len(f.Data) > maxYAMLSize {
		return nil, refuse(f.Data, input.Place{File: f.Name}.Errorf("larger than the limit of %d MiB for YAML; export it as JSON, or split it", maxYAMLSize>>20))
	}
	e, byFormat, recognised := export.OpenYAML(f), make([][]*yaml.Node, len(yamlFormats)), false
documents:
	for decoder := yaml.NewDecoder(bytes.NewReader(f.Data)); ; {
		doc := new(yaml.Node)
		if err := decoder.Decode(doc); errors.Is(err, io.EOF) {
			break
		} else if err != nil && (recognised || e.Recognised()) {
			return nil, explainYAML(f.Name, err)
		} else if err != nil {
			return nil, refuse(f.Data, explainYAML(f.Name, err))
		}
		if len(doc.Content) == 0 || doc.Content[0].ShortTag() == "!!null" {
			continue
		}
		if err := e.Expand(doc); err != nil {
			return nil, refuse(f.Data, err)
		}
		for i, format := range yamlFormats {
			if format.recognise(doc) {
				byFormat[i], recognised = append(byFormat[i], doc), true
				continue documents
			}
		}
		if err := e.ReadDocument(); err != nil {
			return nil, err
		}
	}
	// gcloud starts each item of a list with this line, and writes none when it describes one resource.
	if bytes.HasPrefix(f.Data, []byte("---")) || bytes.Contains(f.Data, []byte("\n---")) {
		e.CloseList()
	}
	for i, docs := range byFormat {
		if docs == nil {
			continue
		}
		declared, err := yamlFormats[i].read(f, docs)
		if err != nil {
			return nil, err
		}
		all := merge.Contents(e.Contents, declared)
		all.WithoutCluster = e.WithoutCluster
		return all, nil
	}
	return exported(e)
}

var yamlError = regexp.MustCompile(`^yaml: (?:line (\d+): )?(unknown anchor|anchor|[^\n]*)`)

// explainYAML gives a parser's error our form, without the anchor that it may quote: a password can start with "*".
func explainYAML(name string, err error) error {
	at, problem := input.Place{File: name}, "it cannot be parsed"
	if match := yamlError.FindStringSubmatch(err.Error()); match != nil {
		at.Line, _ = strconv.Atoi(match[1])
		problem = match[2]
	}
	return at.Errorf("neither JSON nor valid YAML (%s); %s", problem, expected)
}
