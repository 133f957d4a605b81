package tfmodule

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/text"
)

// An Argument is a variable's value as a file gives it. What cannot be evaluated is cty.DynamicVal, at any depth.
type Argument struct {
	Value  cty.Value
	Origin Origin
}

// A Call is one set of a module's inputs.
type Call struct {
	// Label is the name of the module block or of the file. It can stand in for a name that is not known.
	Label string
	// Place is where the call starts.
	Place input.Place
	// Missing are the required variables that are not given, in the module's order.
	Missing []string

	values map[string]Value
	record *audit.ModuleCall
}

// Var returns a variable. One that the module's description lacks is a bug, and panics.
func (call *Call) Var(name string) Value {
	v, ok := call.values[name]
	if !ok {
		panic("undeclared module variable " + name)
	}
	return v
}

// Read checks the arguments' types, applies the defaults, notes what is not known, and adds the call's resources to c.
// It is how the reader of any format makes a call.
func (m *Module) Read(label string, at input.Place, arguments map[string]Argument, c *input.Contents) error {
	call := &Call{Label: label, Place: at, values: map[string]Value{}, record: &audit.ModuleCall{Module: m.Name}}
	declared, strangers := m.variables(), map[string]input.Place{}
	stranger := func(path, name string, at input.Place, among []string) {
		if m.Complete {
			nearest, _ := text.Nearest(name, among)
			call.record.Unknown, strangers[path] = append(call.record.Unknown, audit.UnknownInput{Path: path, Nearest: nearest}), at
		}
	}
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		if _, ok := declared[name]; !ok {
			stranger(name, name, arguments[name].Origin.Place, m.names)
		}
	}
	for _, name := range m.names {
		d, v := declared[name], Value{declared[name].fallback, null, Origin{Place: at}, name}
		if a, given := arguments[name]; given {
			v = Value{a.Value, a.Value, a.Origin, name}
			v.strangers(d.constraint, stranger)
			v.noteUnknown(c)
		} else if d.required {
			v.value, call.Missing = cty.DynamicVal, append(call.Missing, name)
		}
		var err error
		if call.values[name], err = d.conform(v); err != nil {
			return err
		}
	}
	resource, err := m.Add(call, c)
	if err != nil || resource == "" {
		return err
	}
	call.record.Resource, call.record.Missing = resource, call.Missing
	c.ModuleCalls = append(c.ModuleCalls, call.record)
	for path, at := range strangers {
		c.Locate(resource, audit.InputField(path), at)
	}
	return nil
}

// conform applies the defaults of optional attributes, and converts.
func (d variable) conform(v Value) (Value, error) {
	if d.defaults != nil && !v.Null() {
		v.value = d.defaults.Apply(v.value)
	}
	return v.As(d.constraint)
}

// strangers reports the attributes that a type lacks, which Terraform drops without a word.
func (v Value) strangers(t cty.Type, report func(path, name string, at input.Place, among []string)) {
	if t.IsObjectType() {
		for name, entry := range v.Entries() {
			if !t.HasAttribute(name) {
				report(entry.path, name, entry.Place(), slices.Sorted(maps.Keys(t.AttributeTypes())))
			}
		}
	}
	for part, want := range v.typedParts(t) {
		part.strangers(want, report)
	}
}

// noteUnknown notes each part that could not be evaluated.
func (v Value) noteUnknown(c *input.Contents) {
	if v.Opaque() {
		c.Note(v.Place(), "%s cannot be evaluated from the files, and is not judged", v.path)
	}
	for _, item := range v.Elements() {
		item.noteUnknown(c)
	}
	for _, entry := range v.Entries() {
		entry.noteUnknown(c)
	}
}
