package hcleval

import (
	"maps"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"github.com/pooldrift/pooldrift/internal/input"
)

func PlaceOf(r hcl.Range) input.Place { return input.Place{File: r.Filename, Line: r.Start.Line} }

// OriginOf returns where a literal and its parts are written.
func OriginOf(e hcl.Expression) Origin { return originAmong(e, nil) }

// originAmong also follows references to the given variables and locals, so that a finding points to the line to edit.
func originAmong(e hcl.Expression, known map[reference]Argument) Origin {
	o := Origin{Place: PlaceOf(e.Range()), Parts: map[string]Origin{}}
	switch e := e.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		if a, ok := known[referenceOf(e.Traversal)]; ok && a.Value.IsKnown() {
			o = a.Origin
			for _, step := range e.Traversal[2:] {
				o = o.part(stepName(step))
			}
			o = o.Through(string(hclwrite.TokensForTraversal(e.Traversal).Bytes()))
		}
		return o
	case *hclsyntax.FunctionCallExpr:
		if e.Name == "merge" {
			for _, argument := range e.Args {
				maps.Copy(o.Parts, originAmong(argument, known).Parts)
			}
		}
		return o
	}
	items, _ := hcl.ExprList(e)
	for i, item := range items {
		o.Parts[strconv.Itoa(i)] = originAmong(item, known)
	}
	pairs, _ := hcl.ExprMap(e)
	for _, pair := range pairs {
		if key, _ := pair.Key.Value(nil); key.IsKnown() && !key.IsNull() && key.Type() == cty.String {
			o.Parts[key.AsString()] = originAmong(pair.Value, known)
		}
	}
	return o
}

// A reference is the start of a traversal, such as var.region.
type reference struct{ root, name string }

func referenceOf(t hcl.Traversal) reference {
	if len(t) < 2 {
		return reference{root: t.RootName()}
	}
	return reference{t.RootName(), stepName(t[1])}
}

func stepName(step hcl.Traverser) string {
	switch step := step.(type) {
	case hcl.TraverseAttr:
		return step.Name
	case hcl.TraverseIndex:
		return Value{value: step.Key}.Text()
	}
	return ""
}
