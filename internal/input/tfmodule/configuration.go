package tfmodule

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/pooldrift/pooldrift/internal/input"
)

// A configuration is the .tf files of one directory, as far as module blocks depend on them.
type configuration struct {
	variables map[string]hclsyntax.Attributes
	locals    hclsyntax.Attributes
	// blocks are those that call one of the modules.
	blocks []*moduleBlock
	turns  *int
}

type moduleBlock struct {
	name      string
	from      *Source
	at        input.Place
	module    *Module
	arguments hclsyntax.Attributes
}

// metaArguments are Terraform's own, and not the module's.
var metaArguments = []string{"source", "version", "providers", "depends_on", "count", "for_each"}

// maxInstances bounds the count or for_each of a block.
const maxInstances = 1000

// configurationOf merges blocks of the same name, as Terraform does with override files, which must come last.
func configurationOf(files []*Source) *configuration {
	c := &configuration{variables: map[string]hclsyntax.Attributes{}, locals: hclsyntax.Attributes{}, turns: new(int)}
	byName := map[string]*moduleBlock{}
	for _, s := range files {
		for _, b := range s.blocks {
			meter(b, c.turns)
			switch {
			case b.Type == "locals":
				maps.Copy(c.locals, b.Body.Attributes)
			case b.Type == "variable" && len(b.Labels) == 1:
				if c.variables[b.Labels[0]] == nil {
					c.variables[b.Labels[0]] = hclsyntax.Attributes{}
				}
				maps.Copy(c.variables[b.Labels[0]], b.Body.Attributes)
			case b.Type == "module" && len(b.Labels) == 1:
				if name := b.Labels[0]; byName[name] == nil || !isOverride(s) {
					byName[name] = &moduleBlock{name: name, from: s, at: placeOf(b.TypeRange), arguments: hclsyntax.Attributes{}}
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

func (c *configuration) moduleOf(b *moduleBlock) *Module {
	source := literalOf(b.arguments["source"]).Text()
	if m := bySource(source); m != nil {
		return m
	}
	e, values := c.evaluation(nil), map[string]cty.Value{}
	for name, a := range b.arguments {
		if !slices.Contains(metaArguments, name) {
			values[name] = e.evaluate(a, nil).Value
		}
	}
	m := byVariables(values)
	if m == nil || strings.HasPrefix(source, "./") || strings.HasPrefix(source, "../") {
		return m
	}
	// Another remote module may share a few names. A fork or a private copy shares them all, but for one slip.
	if m.Complete && m.fit(values) >= max(len(values)-1, 3) {
		return m
	}
	return nil
}

// literalOf returns the value of an attribute that needs no context, and null for one that is absent.
func literalOf(a *hclsyntax.Attribute) Value {
	if a == nil {
		return Value{value: null}
	}
	v, _ := a.Expr.Value(nil)
	return Value{value: v}
}

// takes reports whether most variables of a file are the configuration's.
func (c *configuration) takes(s *Source) bool {
	n := 0
	for name := range s.variables {
		if c.variables[name] != nil {
			n++
		}
	}
	return len(c.blocks) > 0 && 2*n > len(s.variables)
}

// An evaluation is a configuration with one set of values for its variables. It evaluates only what module blocks refer to.
type evaluation struct {
	*configuration
	given map[string]Argument
	known map[reference]Argument
	depth int
	// unset is set once a variable has turned out to have no value.
	unset bool
	err   error
}

func (c *configuration) evaluation(given map[string]Argument) *evaluation {
	*c.turns = maxItems
	return &evaluation{configuration: c, given: given, known: map[reference]Argument{}}
}

// calls returns one call for each instance of a block. If their number is not known, one stands for all.
func (e *evaluation) calls(b *moduleBlock) (calls []pendingCall) {
	add := func(label string, instance map[string]cty.Value) {
		call := pendingCall{module: b.module, label: label, at: b.at, arguments: map[string]Argument{}}
		for _, name := range slices.Sorted(maps.Keys(b.arguments)) {
			if _, declared := b.module.variables()[name]; slices.Contains(metaArguments, name) {
				continue
			} else if declared {
				call.arguments[name] = e.evaluate(b.arguments[name], instance)
			} else {
				call.arguments[name] = Argument{cty.DynamicVal, Origin{Place: placeOf(b.arguments[name].NameRange)}}
			}
		}
		calls = append(calls, call)
	}
	count, each := cty.DynamicVal, cty.DynamicVal
	if a := b.arguments["count"]; a != nil {
		count = e.evaluate(a, nil).Value
	} else if a := b.arguments["for_each"]; a != nil {
		each = e.evaluate(a, nil).Value
	}
	n, counted := Value{value: count}.Int()
	listed := isMap(each) || isList(each) && each.IsWhollyKnown()
	switch {
	case n > maxInstances || listed && each.LengthInt() > maxInstances:
		e.fail(fmt.Errorf("%s: module %q is past the limit of %d instances; check its plan", b.at, b.name, maxInstances))
	case counted:
		for i := range n {
			add(fmt.Sprintf("%s-%d", b.name, i), map[string]cty.Value{"count": cty.ObjectVal(map[string]cty.Value{"index": cty.NumberIntVal(i)})})
		}
	case listed:
		for key, value := range each.Elements() {
			add(b.name+"-"+Value{value: key}.Text(), map[string]cty.Value{"each": cty.ObjectVal(map[string]cty.Value{"key": key, "value": value})})
		}
	default:
		add(b.name, nil)
	}
	return calls
}

func (e *evaluation) fail(err error) { e.err = cmp.Or(e.err, err) }

// evaluate returns an attribute's value. A part that fails, or refers to anything but variables, locals and the instance, is not known.
func (e *evaluation) evaluate(a *hclsyntax.Attribute, instance map[string]cty.Value) Argument {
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
			if ctx.Functions[call.Name], ok = functions[call.Name]; !ok {
				ctx.Functions[call.Name] = unknownFunction
			}
		}
		return nil
	})
	value, _ := a.Expr.Value(ctx)
	if err := checkValue(value, placeOf(a.NameRange), a.Name); err != nil {
		e.fail(err)
		value = cty.DynamicVal
	}
	return Argument{value, originAmong(a.Expr, e.known)}
}

func (e *evaluation) resolve(r reference) Argument {
	if a, ok := e.known[r]; ok {
		return a
	}
	e.known[r] = Argument{Value: cty.DynamicVal} // What a cycle sees.
	switch local := e.locals[r.name]; {
	case r.root == "var" && e.variables[r.name] != nil:
		e.known[r] = e.variable(r.name, e.variables[r.name])
	case r.root != "local" || local == nil:
	case e.depth >= maxNesting:
		e.fail(fmt.Errorf("%s: %s: past the limit of %d locals that each refer to the next; simplify them, or check the plan", placeOf(local.NameRange), r.name, maxNesting))
	default:
		e.depth++
		e.known[r] = e.evaluate(local, nil)
		e.depth--
	}
	return e.known[r]
}

func (e *evaluation) variable(name string, declaration hclsyntax.Attributes) Argument {
	a, given := e.given[name]
	if given && a.Value.IsNull() && literalOf(declaration["nullable"]).Text() == "false" {
		given = false
	}
	switch fallback := declaration["default"]; {
	case literalOf(declaration["sensitive"]).Bool(), literalOf(declaration["ephemeral"]).Bool():
		return Argument{Value: cty.DynamicVal}
	case given:
	case fallback == nil:
		e.unset = true
		return Argument{Value: cty.DynamicVal}
	default:
		a = e.evaluate(fallback, nil)
	}
	if t := declaration["type"]; t != nil {
		if constraint, defaults, problems := typeexpr.TypeConstraintWithDefaults(t.Expr); !problems.HasErrors() {
			v, err := variable{constraint: constraint, defaults: defaults}.conform(Value{a.Value, a.Value, a.Origin, name})
			e.fail(err)
			a.Value = v.value
		}
	}
	return a
}
