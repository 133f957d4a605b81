package files

import (
	"bytes"
	"regexp"

	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/input/export"
	"github.com/pooldrift/pooldrift/internal/input/saved"
	"github.com/pooldrift/pooldrift/internal/input/tfconfig"
	"github.com/pooldrift/pooldrift/internal/input/tfplan"
)

const expected = "expected gcloud or API output in JSON or YAML with all its fields, a Cloud Asset export, " +
	"a Terraform plan or state in JSON, a known module's inputs, a blueprint, a ComputeClass, a gkectl or bmctl file, or a saved scan"

// objectFormats are the formats that are one JSON object, told by its keys. The first that matches reads the file.
// Other JSON is tried as an export, and then, like all other text, as YAML.
var objectFormats = []struct {
	recognise func(keys []string) bool
	read      func(input.File) (*input.Contents, error)
}{
	{saved.Recognise, saved.Read},
	{tfplan.Recognise, tfplan.Read},
}

// A part is what one file holds: contents or, for a Terraform file that has yet to be read with the others, a source.
type part struct {
	*input.Contents
	source *tfconfig.Source
}

// recognise reads a file as what its content shows it to be.
// Terraform's own files are only parsed here: they are read together, once all are found.
func recognise(f input.File, named bool) (*part, error) {
	err := notRecognised(input.Place{File: f.Name})
	if !tfconfig.IsHCL(f.Data) {
		var c *input.Contents
		if c, err = readData(f); !input.IsUnrelated(err) {
			return &part{Contents: c}, err
		}
	}
	if source := tfconfig.Parse(f, named); source != nil && (named || !sample.MatchString(f.Name)) {
		return &part{source: source}, nil
	}
	return nil, err
}

// sample matches the name of a file that is there to be copied and filled in.
var sample = regexp.MustCompile(`[._-](example|sample|template|tmpl|tftpl|tpl|dist|bak|orig)$|~$`)

// captured matches JSON that was saved together with gcloud's standard error.
var captured = regexp.MustCompile(`\AWARNING: (?s:.*?)\n[\[{]`)

// readData reads JSON or YAML.
func readData(f input.File) (*input.Contents, error) {
	content := bytes.TrimSpace(f.Data)
	switch {
	case len(content) == 0:
		return nil, input.UnrelatedError{Cause: input.Place{File: f.Name}.Errorf("the file is empty; %s", expected)}
	case bytes.HasPrefix(content, []byte("```")):
		return nil, input.UnrelatedError{Cause: input.Place{File: f.Name}.Errorf("starts with a Markdown code fence; remove the lines of backticks")}
	case captured.Match(content[:min(len(content), 4096)]):
		return nil, refuse(content[bytes.IndexAny(content, "[{"):], input.Place{File: f.Name, Line: 1}.Errorf("starts with a command's message; remove the lines before the JSON, or export it again without 2>&1"))
	case content[0] != '{' && content[0] != '[':
		return readYAML(f)
	}
	c, err := readJSON(f)
	if input.IsUnrelated(err) && mayBeManifest(content) {
		if c, err := readYAML(f); !input.IsUnrelated(err) {
			return c, err
		}
	}
	return c, err
}

// mayBeManifest spares other JSON, such as lock files, the far slower YAML parser.
func mayBeManifest(content []byte) bool {
	return bytes.Contains(content, []byte("apiVersion")) || bytes.Contains(content, []byte("blocks"))
}

func readJSON(f input.File) (*input.Contents, error) {
	e, keys, err := export.OpenJSON(f)
	for _, format := range objectFormats {
		if !format.recognise(keys) {
			continue
		}
		if err != nil {
			return nil, err
		}
		return format.read(f)
	}
	if err == nil {
		err = e.ReadJSON()
	}
	switch {
	case err == nil:
		return exported(e)
	case e.Recognised():
		return nil, err
	}
	return nil, refuse(f.Data, err)
}

// exported returns what a file that is in no other format holds as an export.
func exported(e *export.Reader) (*input.Contents, error) {
	if !e.Recognised() {
		return nil, notRecognised(e.Unexpected())
	}
	return e.Result()
}

func notRecognised(at input.Place) error {
	return input.UnrelatedError{Cause: at.Errorf("not recognised; %s", expected)}
}

// signs match the start of JSON, or a line of YAML, that only our formats have.
var signs = regexp.MustCompile(`\A\s*[\[{](?s:.*)"(compute#\w+"|(selfLink|addonsConfig|nodePools|specificReservation|adminClusterMembership|onPremVersion|bareMetalVersion|asset_type|assetType|projectNumber|terraform_version)"\s*:)` +
	`|(?m)^(- |  )?(addonsConfig:|blueprint_name:|deployment_groups:|selfLink: https://\w+\.googleapis|kind: (compute#|(ComputeClass|UserCluster|AdminCluster)\b)|apiVersion: baremetal\.cluster\.gke\.io)`)

// quoted matches a template, which is not YAML until it is rendered, and a page that only shows an example.
var quoted = regexp.MustCompile("\\{\\{|(?m)^\\s*```|<<-?\\s*['\"]?[A-Z]+")

// refuse returns the error of a file that cannot be parsed, as unrelated unless its start shows one of our formats.
func refuse(data []byte, err error) error {
	if start := data[:min(len(data), 64<<10)]; signs.Match(start) && !quoted.Match(start) {
		return err
	}
	return input.UnrelatedError{Cause: err}
}
