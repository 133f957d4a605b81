package tfplan

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/input/hcleval"
	"github.com/pooldrift/pooldrift/internal/text"
)

// sources finds blocks in the .tf files beside a plan. They only add detail, so a file that cannot be read is passed over.
type sources struct {
	file input.Place
	// modules holds the blocks of each directory that has been read, by their address in the module.
	modules map[string]map[string]sourceBlock
}

type sourceBlock struct {
	place input.Place
	// settings holds where its attributes and inner blocks are, by their dotted paths.
	settings map[string]input.Place
	// dynamic holds the for_each of the dynamic blocks in it, at any depth.
	dynamic expressions
	// value is set for a local, which counts as a block of its own.
	value *expression
}

func sourcesBeside(file string) *sources {
	return &sources{file: input.Place{File: file}, modules: map[string]map[string]sourceBlock{}}
}

// locate returns a resource's block or, for one in a module that is not local, the call of that module, or else the plan's file.
func (s *sources) locate(m *module, a address) sourceBlock {
	nearest := sourceBlock{place: s.file}
	if s.file.File == input.Stdin {
		return nearest
	}
	dir := filepath.Dir(s.file.File)
	for _, step := range a.modules {
		block, ok := s.blocksIn(dir)["module."+step.name]
		if !ok {
			return nearest
		}
		nearest.place = block.place
		call := m.Calls[step.name]
		if call.Module == nil || !strings.HasPrefix(call.Source, "./") && !strings.HasPrefix(call.Source, "../") {
			return nearest
		}
		m, dir = call.Module, filepath.Join(dir, call.Source)
	}
	if block, ok := s.blocksIn(dir)[a.block]; ok {
		return block
	}
	return nearest
}

func (s *sources) blocksIn(dir string) map[string]sourceBlock {
	if blocks, ok := s.modules[dir]; ok {
		return blocks
	}
	blocks := map[string]sourceBlock{}
	s.modules[dir] = blocks
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		name := entry.Name()
		if ext := filepath.Ext(name); ext != ".tf" && ext != ".tofu" || strings.HasSuffix(strings.TrimSuffix(name, ext), "override") {
			continue
		}
		path := filepath.Join(dir, name)
		for _, block := range parseBlocks(path) {
			if block.Type == "locals" && block.Body != nil {
				for name, attribute := range block.Body.Attributes {
					blocks["local."+name] = sourceBlock{value: referencesOf(attribute.Expr)}
				}
			}
			labels := block.Labels
			if block.Type != "resource" {
				labels = slices.Concat([]string{block.Type}, labels)
			}
			found := sourceBlock{place: input.Place{File: path, Line: block.TypeRange.Start.Line}, dynamic: expressions{}, settings: map[string]input.Place{}}
			collectDynamic(block, found.dynamic)
			collectSettings(block, "", found.settings)
			blocks[strings.Join(labels, ".")] = found
		}
	}
	return blocks
}

func parseBlocks(path string) hclsyntax.Blocks {
	data, err := os.ReadFile(path)
	if err == nil {
		data, err = text.Decode(data)
	}
	if err != nil {
		return nil
	}
	file, _ := hclsyntax.ParseConfig(data, path, hcl.InitialPos)
	return file.Body.(*hclsyntax.Body).Blocks
}

func collectDynamic(block *hclsyntax.Block, into expressions) {
	if block.Body == nil {
		return
	}
	if forEach := block.Body.Attributes["for_each"]; block.Type == "dynamic" && len(block.Labels) == 1 && forEach != nil {
		e := referencesOf(forEach.Expr)
		if other := into[block.Labels[0]]; other != nil {
			e.References = append(e.References, other.References...)
		}
		into[block.Labels[0]] = e
	}
	for _, inner := range block.Body.Blocks {
		collectDynamic(inner, into)
	}
}

// collectSettings looks through dynamic blocks. Of several blocks of one type, the first wins.
func collectSettings(block *hclsyntax.Block, prefix string, into map[string]input.Place) {
	if block.Body == nil {
		return
	}
	for _, inner := range slices.Backward(block.Body.Blocks) {
		path := prefix + inner.Type
		switch {
		case inner.Type == "content":
			collectSettings(inner, prefix, into)
			continue
		case inner.Type == "dynamic" && len(inner.Labels) == 1:
			path = prefix + inner.Labels[0]
		}
		into[path] = hcleval.PlaceOf(inner.TypeRange)
		collectSettings(inner, path+".", into)
	}
	for name, attribute := range block.Body.Attributes {
		into[prefix+name] = hcleval.PlaceOf(attribute.NameRange)
	}
}

// referencesOf returns an expression as a plan would show it.
func referencesOf(e hcl.Expression) *expression {
	var references []string
	for _, traversal := range e.Variables() {
		references = append(references, string(hclwrite.TokensForTraversal(traversal).Bytes()))
	}
	return &expression{ExpressionData: &tfjson.ExpressionData{References: references}}
}
