package tfconfig

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/input/hcleval"
	"github.com/pooldrift/pooldrift/internal/input/tfmodule"
)

// A configuration is the .tf files of one directory, as far as module blocks depend on them.
type configuration struct {
	*hcleval.Scope
	// blocks are those that call one of the modules.
	blocks []*moduleBlock
}

type moduleBlock struct {
	name      string
	from      *Source
	at        input.Place
	module    *tfmodule.Module
	arguments hclsyntax.Attributes
}

// metaArguments are Terraform's own, and not the module's.
var metaArguments = []string{"source", "version", "providers", "depends_on", "count", "for_each"}

// maxInstances bounds the count or for_each of a block.
const maxInstances = 1000

// configurationOf merges blocks of the same name, as Terraform does with override files, which must come last.
func configurationOf(files []*Source) *configuration {
	c := &configuration{Scope: hcleval.NewScope()}
	byName := map[string]*moduleBlock{}
	for _, s := range files {
		for _, b := range s.blocks {
			c.Add(b)
			if b.Type == "module" && len(b.Labels) == 1 {
				if name := b.Labels[0]; byName[name] == nil || !isOverride(s) {
					byName[name] = &moduleBlock{name: name, from: s, at: hcleval.PlaceOf(b.TypeRange), arguments: hclsyntax.Attributes{}}
					c.blocks = append(c.blocks, byName[name])
				}
				maps.Copy(byName[b.Labels[0]].arguments, b.Body.Attributes)
			}
		}
	}
	c.blocks = slices.DeleteFunc(c.blocks, func(b *moduleBlock) bool {
		b.module = c.moduleOf(b)
		return b.module == nil
	})
	return c
}

func isOverride(s *Source) bool {
	return strings.HasSuffix(s.Name, "_override.tf") || strings.HasSuffix("/"+s.Name, "/override.tf")
}

func (c *configuration) moduleOf(b *moduleBlock) *tfmodule.Module {
	source := hcleval.Literal(b.arguments["source"]).Text()
	if m := tfmodule.BySource(source); m != nil {
		return m
	}
	e, values := c.With(nil), map[string]cty.Value{}
	for name, a := range b.arguments {
		if !slices.Contains(metaArguments, name) {
			values[name] = e.Evaluate(a, nil).Value
		}
	}
	m := tfmodule.ByVariables(values)
	if m == nil || strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../") {
		return m
	}
	// Another remote module may share a few names. A fork or a private copy shares them all, but for one slip.
	if m.Complete && m.Fit(values) >= max(len(values)-1, 3) {
		return m
	}
	return nil
}

// takes reports whether most variables of a file are the configuration's.
func (c *configuration) takes(s *Source) bool {
	n := 0
	for name := range s.variables {
		if c.Variables[name] != nil {
			n++
		}
	}
	return len(c.blocks) > 0 && 2*n > len(s.variables)
}

// calls returns one call for each instance of a block. If their number is not known, one stands for all.
func (b *moduleBlock) calls(e *hcleval.Evaluation) (calls []pendingCall) {
	add := func(label string, instance map[string]cty.Value) {
		call := pendingCall{module: b.module, label: label, at: b.at, arguments: map[string]hcleval.Argument{}}
		for _, name := range slices.Sorted(maps.Keys(b.arguments)) {
			if slices.Contains(metaArguments, name) {
				continue
			} else if b.module.Has(name) {
				call.arguments[name] = e.Evaluate(b.arguments[name], instance)
			} else {
				call.arguments[name] = hcleval.Argument{Value: cty.DynamicVal, Origin: hcleval.Origin{Place: hcleval.PlaceOf(b.arguments[name].NameRange)}}
			}
		}
		calls = append(calls, call)
	}
	count, each := cty.DynamicVal, cty.DynamicVal
	if a := b.arguments["count"]; a != nil {
		count = e.Evaluate(a, nil).Value
	} else if a := b.arguments["for_each"]; a != nil {
		each = e.Evaluate(a, nil).Value
	}
	n, counted := hcleval.Of(count).Int()
	listed := hcleval.IsMap(each) || hcleval.IsList(each) && each.IsWhollyKnown()
	switch {
	case n > maxInstances || listed && each.LengthInt() > maxInstances:
		e.Fail(fmt.Errorf("%s: module %q is past the limit of %d instances; check its plan", b.at, b.name, maxInstances))
	case counted:
		for i := range n {
			add(fmt.Sprintf("%s-%d", b.name, i), map[string]cty.Value{"count": cty.ObjectVal(map[string]cty.Value{"index": cty.NumberIntVal(i)})})
		}
	case listed:
		for key, value := range each.Elements() {
			add(b.name+"-"+hcleval.Of(key).Text(), map[string]cty.Value{"each": cty.ObjectVal(map[string]cty.Value{"key": key, "value": value})})
		}
	default:
		add(b.name, nil)
	}
	return calls
}
