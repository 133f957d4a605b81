package blueprint

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"go.yaml.in/yaml/v3"

	"github.com/pooldrift/pooldrift/internal/input/hcleval"
)

// maxText bounds the work of interpolating. No input of a pool is that long, so longer text is left unknown.
const maxText = 16 << 10

// placeholder matches what the Toolkit's examples write for the user to replace, such as PROJECT_ID and <zone>.
var placeholder = regexp.MustCompile(`^(|<.*>|([A-Z0-9]+_)*(ID|NAME|REGION|ZONE|COUNT|TYPE|TOPOLOGY|SLICES|NODES|SIZE|GB))(/|$)`)

// A scope evaluates the values of one deployment. Only those that are asked for can be at fault.
type scope struct {
	yamlReader
	vars map[string]yamlValue
	// values holds the vars that were asked for, and nil for those still being evaluated.
	values map[string]*hcleval.Argument
	// empty marks those of them that have no value.
	empty    map[string]bool
	clusters map[string]cluster
	budget   hcleval.Budget
}

func newScope(vars map[string]yamlValue) *scope {
	return &scope{vars: vars, values: map[string]*hcleval.Argument{}, empty: map[string]bool{}, clusters: map[string]cluster{}}
}

// variable evaluates a var that exists.
func (s *scope) variable(name string) hcleval.Argument {
	v := s.vars[name]
	a := hcleval.Argument{Value: cty.DynamicVal, Origin: hcleval.Origin{Place: v.place()}}
	switch earlier, asked := s.values[name]; {
	case earlier != nil:
		return *earlier
	case asked:
		s.fail(v, "vars."+name, "it refers to itself")
	case v.node.Kind == yaml.ScalarNode && (v.node.ShortTag() == "!!null" || placeholder.MatchString(v.node.Value)):
		s.empty[name] = true
	default:
		s.values[name] = nil
		a = s.evaluate(v, "vars."+name)
	}
	a.Origin = a.Origin.Through("vars." + name)
	s.values[name] = &a
	return a
}

func (s *scope) evaluate(v yamlValue, name string) hcleval.Argument {
	a := hcleval.Argument{Value: cty.DynamicVal, Origin: hcleval.Origin{Place: v.place(), Parts: map[string]hcleval.Origin{}}}
	switch {
	case s.err != nil:
	case v.node.Kind == yaml.SequenceNode:
		var items []cty.Value
		for i, item := range s.list(v, name) {
			part := s.evaluate(item, name)
			items, a.Origin.Parts[strconv.Itoa(i)] = append(items, part.Value), part.Origin
		}
		a.Value = cty.TupleVal(items)
	case v.node.Kind == yaml.MappingNode:
		entries, attributes := s.mapping(v, name), map[string]cty.Value{}
		for _, key := range slices.Sorted(maps.Keys(entries)) {
			part := s.evaluate(entries[key], name+"."+key)
			attributes[key], a.Origin.Parts[key] = part.Value, part.Origin
		}
		a.Value = cty.ObjectVal(attributes)
	case len(v.node.Value) > maxText:
	case v.node.ShortTag() == "!!str":
		a = s.interpolate(v, name)
	default:
		a.Value = yamlScalar(v.node)
	}
	if err := hcleval.CheckValue(a.Value, v.place(), name); err != nil {
		s.err, a.Value = cmp.Or(s.err, err), cty.DynamicVal
	}
	return a
}

func yamlScalar(n *yaml.Node) cty.Value {
	var number float64
	switch tag := n.ShortTag(); {
	case tag == "!!null":
		return cty.NullVal(cty.DynamicPseudoType)
	case tag == "!!bool":
		return cty.BoolVal(strings.EqualFold(n.Value, "true"))
	case (tag == "!!int" || tag == "!!float") && n.Decode(&number) == nil && !math.IsNaN(number):
		return cty.NumberFloatVal(number)
	}
	return cty.StringVal(n.Value)
}

// interpolate evaluates text with $(...) in it. Text that is one expression keeps that expression's type.
func (s *scope) interpolate(v yamlValue, name string) hcleval.Argument {
	unknown, whole := hcleval.Argument{Value: cty.DynamicVal, Origin: hcleval.Origin{Place: v.place()}}, strings.TrimSpace(v.node.Value)
	if strings.HasPrefix(whole, "((") && strings.HasSuffix(whole, "))") {
		return unknown // This is Terraform's to evaluate.
	}
	var text strings.Builder
	known := true
	for rest := v.node.Value; text.Len() <= maxText; {
		before, after, found := strings.Cut(rest, "$(")
		if literal, escaped := strings.CutSuffix(before, `\`); found && escaped {
			text.WriteString(literal + "$(")
			rest = after
			continue
		}
		text.WriteString(before)
		if !found {
			break
		}
		source := parenthesised("(" + after)
		e, problems := hclsyntax.ParseExpression([]byte(source), v.file, hcl.InitialPos)
		if problems.HasErrors() {
			s.fail(v, name, "the expression in $(...) cannot be parsed: %s", problems[0].Summary)
			return unknown
		}
		a := s.expression(e, v)
		if "$"+source == whole {
			return a
		}
		part, err := convert.Convert(a.Value, cty.String)
		if known = known && err == nil && part.IsKnown() && !part.IsNull(); known {
			text.WriteString(part.AsString())
		}
		rest = after[len(source)-1:]
	}
	if !known || text.Len() > maxText {
		return unknown
	}
	return hcleval.Argument{Value: cty.StringVal(text.String()), Origin: unknown.Origin}
}

// parenthesised cuts text after the bracket that closes its first one, if there is one.
func parenthesised(text string) string {
	// What follows the expression is not HCL, and may well upset the scanner.
	tokens, _ := hclsyntax.LexExpression([]byte(text), "", hcl.InitialPos)
	depth := 0
	for _, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenOParen:
			depth++
		case hclsyntax.TokenCParen:
			if depth--; depth == 0 {
				return text[:token.Range.End.Byte]
			}
		}
	}
	return text
}

// expression evaluates what stands in $(...). A var that no file has may come from the command line, and so is not known.
func (s *scope) expression(e hclsyntax.Expression, v yamlValue) hcleval.Argument {
	origin, vars, roots := hcleval.Origin{Place: v.place()}, map[string]cty.Value{}, map[string]cty.Value{}
	for _, reference := range e.Variables() {
		root := reference.RootName()
		roots[root] = cty.DynamicVal
		if cluster, ok := s.clusters[root]; ok {
			roots[root] = cty.ObjectVal(map[string]cty.Value{"cluster_id": cluster.id})
		}
		if root != "vars" || len(reference) < 2 {
			continue
		}
		step, _ := reference[1].(hcl.TraverseAttr)
		vars[step.Name] = cty.DynamicVal
		if _, ok := s.vars[step.Name]; ok {
			a := s.variable(step.Name)
			vars[step.Name] = a.Value
			// A var that is passed on as it is gets corrected where it is set.
			if p, ok := e.(*hclsyntax.ParenthesesExpr); ok && len(reference) == 2 && p.Expression.Range() == reference.SourceRange() {
				origin = a.Origin
			}
		}
	}
	if len(vars) > 0 {
		roots["vars"] = cty.ObjectVal(vars)
	}
	s.budget.Meter(e)
	value, problems := e.Value(&hcl.EvalContext{Variables: roots, Functions: hcleval.Functions})
	if problems.HasErrors() {
		value = cty.DynamicVal
	}
	return hcleval.Argument{Value: value, Origin: origin}
}
