package hcleval

import (
	"cmp"
	"fmt"
	"maps"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// A Scope is the variables and locals of one Terraform module.
type Scope struct {
	// Variables holds the attributes of each variable block.
	Variables map[string]hclsyntax.Attributes
	Locals    hclsyntax.Attributes
	budget    Budget
}

// NewScope returns a scope that declares nothing.
func NewScope() *Scope {
	return &Scope{Variables: map[string]hclsyntax.Attributes{}, Locals: hclsyntax.Attributes{}}
}

// Add takes in a top-level block, whose expressions then share the scope's budget. A later block overrides an earlier one.
func (s *Scope) Add(b *hclsyntax.Block) {
	s.budget.Meter(b)
	switch {
	case b.Type == "locals":
		maps.Copy(s.Locals, b.Body.Attributes)
	case b.Type == "variable" && len(b.Labels) == 1:
		if s.Variables[b.Labels[0]] == nil {
			s.Variables[b.Labels[0]] = hclsyntax.Attributes{}
		}
		maps.Copy(s.Variables[b.Labels[0]], b.Body.Attributes)
	}
}

// An Evaluation is a scope with one set of values for its variables. It evaluates only what it is asked for.
type Evaluation struct {
	*Scope
	// Unset is set once a variable has turned out to have no value.
	Unset bool
	// Err is the first value that was past a limit or of the wrong type.
	Err error

	given map[string]Argument
	known map[reference]Argument
	depth int
}

// With starts an evaluation, with a fresh budget. A scope has one evaluation at a time.
func (s *Scope) With(given map[string]Argument) *Evaluation {
	s.budget = Budget{}
	return &Evaluation{Scope: s, given: given, known: map[reference]Argument{}}
}

// Fail keeps an error, unless there was an earlier one.
func (e *Evaluation) Fail(err error) { e.Err = cmp.Or(e.Err, err) }

// Evaluate returns an attribute's value. A part that fails, or refers to anything but variables, locals and the instance, is not known.
func (e *Evaluation) Evaluate(a *hclsyntax.Attribute, instance map[string]cty.Value) Argument {
	ctx := &hcl.EvalContext{Variables: map[string]cty.Value{}, Functions: map[string]function.Function{}}
	named := map[string]map[string]cty.Value{"var": {}, "local": {}}
	for _, traversal := range a.Expr.Variables() {
		r := referenceOf(traversal)
		if ctx.Variables[r.root] = cty.DynamicVal; named[r.root] != nil {
			named[r.root][r.name] = e.resolve(r).Value
		}
	}
	for root, values := range named {
		ctx.Variables[root] = cty.ObjectVal(values)
	}
	maps.Copy(ctx.Variables, instance)
	_ = hclsyntax.VisitAll(a.Expr, func(n hclsyntax.Node) hcl.Diagnostics {
		if call, ok := n.(*hclsyntax.FunctionCallExpr); ok {
			if ctx.Functions[call.Name], ok = Functions[call.Name]; !ok {
				ctx.Functions[call.Name] = unknownFunction
			}
		}
		return nil
	})
	value, _ := a.Expr.Value(ctx)
	if err := CheckValue(value, PlaceOf(a.NameRange), a.Name); err != nil {
		e.Fail(err)
		value = cty.DynamicVal
	}
	return Argument{value, originAmong(a.Expr, e.known)}
}

func (e *Evaluation) resolve(r reference) Argument {
	if a, ok := e.known[r]; ok {
		return a
	}
	e.known[r] = Argument{Value: cty.DynamicVal} // What a cycle sees.
	switch local := e.Locals[r.name]; {
	case r.root == "var" && e.Variables[r.name] != nil:
		e.known[r] = e.variable(r.name, e.Variables[r.name])
	case r.root != "local" || local == nil:
	case e.depth >= maxNesting:
		e.Fail(fmt.Errorf("%s: %s: past the limit of %d locals that each refer to the next; simplify them, or check the plan", PlaceOf(local.NameRange), r.name, maxNesting))
	default:
		e.depth++
		e.known[r] = e.Evaluate(local, nil)
		e.depth--
	}
	return e.known[r]
}

func (e *Evaluation) variable(name string, declaration hclsyntax.Attributes) Argument {
	a, given := e.given[name]
	if given && a.Value.IsNull() && Literal(declaration["nullable"]).Text() == "false" {
		given = false
	}
	switch fallback := declaration["default"]; {
	case Literal(declaration["sensitive"]).Bool(), Literal(declaration["ephemeral"]).Bool():
		return Argument{Value: cty.DynamicVal}
	case given:
	case fallback == nil:
		e.Unset = true
		return Argument{Value: cty.DynamicVal}
	default:
		a = e.Evaluate(fallback, nil)
	}
	if t := declaration["type"]; t != nil {
		if declared, problems := ParseType(t.Expr); !problems.HasErrors() {
			v, err := declared.Conform(a.Named(name))
			e.Fail(err)
			a.Value = v.value
		}
	}
	return a
}
