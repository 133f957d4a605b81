package tfconfig

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"

	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/input/hcleval"
	"github.com/pooldrift/pooldrift/internal/input/tfmodule"
)

// A Source is a Terraform file: variables, or a configuration.
type Source struct {
	Name string
	// Named is set for a file that the user gave, and Beside for one that is read only because Terraform loads it with such a file.
	Named, Beside bool

	// Either of blocks and variables is set, unless err is.
	blocks    hclsyntax.Blocks
	variables map[string]hcleval.Argument
	err       error
	// telling is set if the file by itself shows that it is meant for one of the modules.
	telling bool
	// used is set once the file has had a part in a call.
	used bool
}

var (
	hclStart      = regexp.MustCompile(`\A(\s|#.*|//.*|/\*(?s:.*?)\*/)*[A-Za-z_][\w-]*([ \t]*=|([ \t]+"[^"\n]*")*[ \t]*\{)`)
	hclAssignment = regexp.MustCompile(`(?m)^[ \t]*([\w-]+)[ \t]*=`)
	hclVariable   = regexp.MustCompile(`(?m)^([\w-]+)[ \t]*=`)
	hclSource     = regexp.MustCompile(`(?m)^[ \t]*source[ \t]*=[ \t]*"([^"\n]*)`)
	jsonMember    = regexp.MustCompile(`"([\w-]+)"\s*:`)
)

// glance is how much of a file is looked at to tell what it is, short of parsing it.
const glance = 64 << 10

// IsHCL reports whether a text starts as a file in Terraform's own syntax does.
func IsHCL(data []byte) bool { return hclStart.Match(data[:min(len(data), glance)]) }

// Loaded reports whether Terraform reads a file of this name without being told to.
func Loaded(name string) bool { return isConfiguration(name) || autoRank(name) > 0 }

func isConfiguration(name string) bool { return filepath.Ext(name) == ".tf" }

func isVariables(name string) bool {
	return filepath.Ext(strings.TrimSuffix(name, ".json")) == ".tfvars"
}

// autoRank orders the variable files that Terraform loads by itself, and is 0 for any other file.
func autoRank(name string) int {
	switch name = filepath.Base(name); {
	case name == "terraform.tfvars":
		return 1
	case name == "terraform.tfvars.json":
		return 2
	case strings.HasSuffix(strings.TrimSuffix(name, ".json"), ".auto.tfvars"):
		return 3
	}
	return 0
}

// Parse returns nil for a file that is not Terraform's by its name, nor a module's inputs by its content.
// What is wrong with any other is kept for [Read], which knows whether it matters.
func Parse(f input.File, named bool) *Source {
	isJSON := bytes.HasPrefix(bytes.TrimSpace(f.Data), []byte("{")) || strings.HasSuffix(f.Name, ".json") && len(bytes.TrimSpace(f.Data)) > 0 && !IsHCL(f.Data)
	certain := isConfiguration(f.Name) || isVariables(f.Name) || named && IsHCL(f.Data)
	s := &Source{Name: f.Name, Named: named, telling: seemsMeant(f.Data[:min(len(f.Data), glance)], isJSON)}
	if !certain && (!s.telling || bytes.HasPrefix(bytes.TrimSpace(f.Data), []byte("[")) || !isJSON && !IsHCL(f.Data)) {
		return nil
	}
	if s.err = s.parse(f, isJSON); s.err != nil {
		s.blocks, s.variables = nil, nil
		return s
	}
	if s.telling = tfmodule.ByVariables(hcleval.ValuesOf(s.variables)) != nil; !certain && !s.telling && s.blocks == nil {
		return nil
	}
	return s
}

// seemsMeant looks for a module's source or variables in a text that may not parse.
func seemsMeant(data []byte, isJSON bool) bool {
	for _, match := range hclSource.FindAllSubmatch(data, -1) {
		if tfmodule.BySource(string(match[1])) != nil {
			return true
		}
	}
	pattern, names := hclAssignment, map[string]cty.Value{}
	if isJSON {
		pattern = jsonMember
	}
	for _, match := range pattern.FindAllSubmatch(data, -1) {
		names[string(match[1])] = cty.DynamicVal
	}
	return tfmodule.AnyFits(names)
}

func (s *Source) parse(f input.File, isJSON bool) error {
	if err := hcleval.CheckText(f); err != nil {
		return err
	}
	var file *hcl.File
	var problems hcl.Diagnostics
	if isJSON {
		file, problems = hcljson.Parse(f.Data, f.Name)
	} else {
		file, problems = hclsyntax.ParseConfig(f.Data, f.Name, hcl.InitialPos)
	}
	if problems.HasErrors() {
		return syntaxError(f, problems[0], isJSON)
	}
	if body, ok := file.Body.(*hclsyntax.Body); ok && len(body.Blocks) > 0 && (len(body.Attributes) == 0 || isConfiguration(f.Name)) {
		s.blocks = body.Blocks
		return nil
	}
	attributes, problems := file.Body.JustAttributes()
	if problems.HasErrors() {
		return syntaxError(f, problems[0], isJSON)
	}
	if body, ok := file.Body.(*hclsyntax.Body); ok {
		new(hcleval.Budget).Meter(body)
	}
	s.variables = map[string]hcleval.Argument{}
	for _, name := range slices.Sorted(maps.Keys(attributes)) {
		a := attributes[name]
		value, problems := a.Expr.Value(nil)
		if problems.HasErrors() {
			at := hcleval.PlaceOf(*cmp.Or(problems[0].Subject, &a.Range))
			return fmt.Errorf("%s: %s: %s; a variables file holds only literal values, with text in double quotes", at, name, strings.ToLower(problems[0].Summary))
		}
		if err := hcleval.CheckValue(value, hcleval.PlaceOf(a.Range), name); err != nil {
			return err
		}
		s.variables[name] = hcleval.Argument{Value: value, Origin: hcleval.OriginOf(a.Expr)}
	}
	return nil
}

// syntaxError names the last variable that starts before the fault.
func syntaxError(f input.File, problem *hcl.Diagnostic, isJSON bool) error {
	subject := *cmp.Or(problem.Subject, &hcl.Range{Filename: f.Name})
	pattern, detail, within := hclVariable, " "+problem.Detail, ""
	if isJSON { // Its details quote the text, which may be a secret.
		pattern, detail = jsonMember, ""
	} else if isConfiguration(f.Name) {
		pattern = hclAssignment
	}
	for _, match := range pattern.FindAllSubmatchIndex(f.Data, -1) {
		if match[0] <= subject.Start.Byte {
			within = " in or after " + string(f.Data[match[2]:match[3]])
		}
	}
	return fmt.Errorf("%s: syntax error%s: %s.%s", hcleval.PlaceOf(subject), within, problem.Summary, detail)
}
