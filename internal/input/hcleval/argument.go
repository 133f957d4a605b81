package hcleval

import (
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/pooldrift/pooldrift/internal/input"
)

// An Argument is a variable's value as a file gives it. What cannot be evaluated is cty.DynamicVal, at any depth.
type Argument struct {
	Value  cty.Value
	Origin Origin
}

// Named returns the argument as the value of a variable.
func (a Argument) Named(name string) Value { return Value{a.Value, a.Value, a.Origin, name} }

// Default returns the value that a variable takes when the call at a place leaves it out.
func Default(name string, value cty.Value, at input.Place) Value {
	return Value{value, null, Origin{Place: at}, name}
}

// Of returns a value that is written nowhere.
func Of(value cty.Value) Value { return Value{value: value} }

// Literal returns the value of an attribute that needs no context, and null for one that is absent.
func Literal(a *hclsyntax.Attribute) Value {
	if a == nil {
		return Value{value: null}
	}
	v, _ := a.Expr.Value(nil)
	return Value{value: v}
}

// ValuesOf drops the origins.
func ValuesOf(arguments map[string]Argument) map[string]cty.Value {
	values := make(map[string]cty.Value, len(arguments))
	for name, a := range arguments {
		values[name] = a.Value
	}
	return values
}
