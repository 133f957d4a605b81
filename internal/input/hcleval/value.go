// Package hcleval evaluates HCL offline and within limits, and keeps track of where each value is written.
// A value that cannot be worked out offline is unknown, not an error.
package hcleval

import (
	"cmp"
	"fmt"
	"iter"
	"math/big"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/pooldrift/pooldrift/internal/input"
)

// An Origin is where a value is written.
type Origin struct {
	input.Place
	// Parts holds those of its attributes and entries by name, and of its items by decimal index. One that is left out is at Place.
	Parts map[string]Origin
}

// Through returns the origin of a value that is passed on by a reference. Of several in a row, the first is the one that is set there.
func (o Origin) Through(reference string) Origin {
	o.Variable = cmp.Or(o.Variable, reference)
	return o
}

func (o Origin) part(key string) Origin {
	if part, ok := o.Parts[key]; ok {
		return part
	}
	return Origin{Place: input.Place{File: o.File, Line: o.Line}}
}

// A Value is a variable or a part of one, converted to its type and with its defaults applied.
// No method panics: a part of what is null is null, a part of what is not known is not known, and both read as zero.
type Value struct {
	value cty.Value
	// written is the value before defaults, and null where nothing is written.
	written cty.Value
	origin  Origin
	path    string
}

var null = cty.NullVal(cty.DynamicPseudoType)

// Place returns where the value is written or, for a default, the nearest thing around it.
func (v Value) Place() input.Place { return v.origin.Place }

// Path names the value as a user would, such as node_pools[0].name.
func (v Value) Path() string { return v.path }

// Errorf returns an error that starts with the value's file, line and path.
func (v Value) Errorf(format string, args ...any) error {
	return v.Place().Errorf("%s: %s", v.path, fmt.Sprintf(format, args...))
}

// Cty returns the value itself.
func (v Value) Cty() cty.Value { return v.value }

// Known reports whether the value and all its parts could be evaluated. A required variable that is missing is not known.
func (v Value) Known() bool { return v.value.IsWhollyKnown() }

// Opaque reports whether nothing is known of the value, not even which parts it has.
func (v Value) Opaque() bool { return !v.value.IsKnown() }

// Null reports whether the value is known to be null or absent.
func (v Value) Null() bool { return v.value.IsNull() }

// Set reports whether the user wrote something other than null, so that the value is not a default.
func (v Value) Set() bool { return !v.written.IsNull() }

// Attr returns an attribute of an object, or an entry of a map.
func (v Value) Attr(name string) Value {
	key := cty.StringVal(name)
	return Value{PartOf(v.value, key), PartOf(v.written, key), v.origin.part(name), v.path + "." + name}
}

// Elements returns the items of a list.
func (v Value) Elements() (items []Value) {
	if !IsList(v.value) {
		return nil
	}
	for i, item := range v.value.AsValueSlice() {
		index := strconv.Itoa(i)
		items = append(items, Value{item, PartOf(v.written, cty.NumberIntVal(int64(i))), v.origin.part(index), v.path + "[" + index + "]"})
	}
	return items
}

// Entries yields the entries of a map, or the attributes of an object, in the order of their keys.
func (v Value) Entries() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if !IsMap(v.value) {
			return
		}
		for key := range v.value.Elements() {
			if !yield(key.AsString(), v.Attr(key.AsString())) {
				return
			}
		}
	}
}

// Text returns a string, or a number or bool as Terraform would convert it.
func (v Value) Text() string {
	if s, ok := v.scalar(cty.String); ok {
		return s.AsString()
	}
	return ""
}

// Texts returns the items of a list that are known and not null. It is nil only if there is no list.
func (v Value) Texts() []string {
	if !IsList(v.value) {
		return nil
	}
	texts := []string{}
	for _, item := range v.Elements() {
		if s, ok := item.scalar(cty.String); ok {
			texts = append(texts, s.AsString())
		}
	}
	return texts
}

// Float returns a number, which may be written as a string, and whether there is one.
func (v Value) Float() (float64, bool) {
	n, ok := v.scalar(cty.Number)
	if !ok {
		return 0, false
	}
	f, _ := n.AsBigFloat().Float64()
	return f, true
}

// Int is [Value.Float] for a whole number that fits.
func (v Value) Int() (int64, bool) {
	if n, ok := v.scalar(cty.Number); ok {
		if i, accuracy := n.AsBigFloat().Int64(); accuracy == big.Exact {
			return i, true
		}
	}
	return 0, false
}

// Bool reports whether the value is true, or "true".
func (v Value) Bool() bool {
	b, ok := v.scalar(cty.Bool)
	return ok && b.True()
}

// As converts a value that its module types loosely. The error names the file, line and path of the part that does not fit.
func (v Value) As(t cty.Type) (Value, error) {
	// The parts go first: that finds the one at fault, and spares cty comparing every item's type with every other's.
	var items []cty.Value
	entries := map[string]cty.Value{}
	for part, want := range v.typedParts(t) {
		converted, err := part.As(want)
		if err != nil {
			return v, err
		}
		items, entries[strings.TrimPrefix(part.path, v.path+".")] = append(items, converted.value), converted.value
	}
	whole := v.value
	switch {
	case items == nil, t.HasDynamicTypes():
	case t.IsListType() && cty.CanListVal(items):
		whole = cty.ListVal(items)
	case t.IsMapType() && cty.CanMapVal(entries):
		whole = cty.MapVal(entries)
	case t.IsObjectType():
		whole = cty.ObjectVal(entries)
	}
	converted, err := convert.Convert(whole, t)
	if err != nil {
		return v, v.Errorf("wrong type: %v", err)
	}
	v.value = converted
	return v, nil
}

// typedParts yields the parts of a value that t gives a type, with that type.
func (v Value) typedParts(t cty.Type) iter.Seq2[Value, cty.Type] {
	return func(yield func(Value, cty.Type) bool) {
		if t.IsListType() || t.IsSetType() {
			for _, item := range v.Elements() {
				if !yield(item, t.ElementType()) {
					return
				}
			}
			return
		}
		for key, entry := range v.Entries() {
			if t.IsMapType() && !yield(entry, t.ElementType()) || t.IsObjectType() && t.HasAttribute(key) && !yield(entry, t.AttributeType(key)) {
				return
			}
		}
	}
}

func (v Value) scalar(t cty.Type) (cty.Value, bool) {
	converted, err := convert.Convert(v.value, t)
	return converted, err == nil && converted.IsKnown() && !converted.IsNull()
}

func IsList(v cty.Value) bool {
	t := v.Type()
	return v.IsKnown() && !v.IsNull() && (t.IsListType() || t.IsTupleType() || t.IsSetType())
}

func IsMap(v cty.Value) bool {
	return v.IsKnown() && !v.IsNull() && (v.Type().IsMapType() || v.Type().IsObjectType())
}

// PartOf indexes by a string or a number.
func PartOf(v, key cty.Value) cty.Value {
	switch t := v.Type(); {
	case !v.IsKnown():
		return cty.DynamicVal
	case v.IsNull():
		return null
	case t.IsObjectType() && key.Type() == cty.String && t.HasAttribute(key.AsString()):
		return v.GetAttr(key.AsString())
	case t.IsSetType() && key.Type() == cty.Number: // Its items have no index, but they are written.
		return cty.DynamicVal
	case (t.IsMapType() || t.IsListType() || t.IsTupleType()) && v.HasIndex(key).True():
		return v.Index(key)
	}
	return null
}

// Unknown returns a value at the same place of which nothing is known.
func (v Value) Unknown() Value {
	v.value = cty.DynamicVal
	return v
}

// NoteUnknown notes each part that could not be evaluated.
func (v Value) NoteUnknown(c *input.Contents) {
	if v.Opaque() {
		c.Note(v.Place(), "%s cannot be evaluated from the files, and is not judged", v.path)
	}
	for _, item := range v.Elements() {
		item.NoteUnknown(c)
	}
	for _, entry := range v.Entries() {
		entry.NoteUnknown(c)
	}
}
