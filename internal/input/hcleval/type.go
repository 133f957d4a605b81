package hcleval

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"
)

// A Type is a variable's type constraint, with the defaults of its optional attributes.
type Type struct {
	constraint cty.Type
	defaults   *typeexpr.Defaults
}

// ParseType reads a type in Terraform's syntax.
func ParseType(e hcl.Expression) (Type, hcl.Diagnostics) {
	constraint, defaults, problems := typeexpr.TypeConstraintWithDefaults(e)
	return Type{constraint, defaults}, problems
}

// Conform applies the defaults of optional attributes, and converts.
func (t Type) Conform(v Value) (Value, error) {
	if t.defaults != nil && !v.Null() {
		v.value = t.defaults.Apply(v.value)
	}
	return v.As(t.constraint)
}

// Undeclared reports each attribute of the value that the type lacks, with the names that it has there.
// Terraform drops such attributes without a word.
func (t Type) Undeclared(v Value, report func(attribute Value, name string, declared []string)) {
	if t.constraint.IsObjectType() {
		for name, entry := range v.Entries() {
			if !t.constraint.HasAttribute(name) {
				report(entry, name, slices.Sorted(maps.Keys(t.constraint.AttributeTypes())))
			}
		}
	}
	for part, want := range v.typedParts(t.constraint) {
		Type{constraint: want}.Undeclared(part, report)
	}
}
