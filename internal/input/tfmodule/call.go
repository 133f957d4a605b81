package tfmodule

import (
	"maps"
	"slices"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/input/hcleval"
	"github.com/pooldrift/pooldrift/internal/text"
)

// A Call is one set of a module's inputs.
type Call struct {
	// Label is the name of the module block or of the file. It can stand in for a name that is not known.
	Label string
	// Place is where the call starts.
	Place input.Place
	// Missing are the required variables that are not given, in the module's order.
	Missing []string

	values map[string]hcleval.Value
	record *audit.ModuleCall
}

// Var returns a variable. One that the module's description lacks is a bug, and panics.
func (call *Call) Var(name string) hcleval.Value {
	v, ok := call.values[name]
	if !ok {
		panic("undeclared module variable " + name)
	}
	return v
}

// Read checks the arguments' types, applies the defaults, notes what is not known, and adds the call's resources to c.
// It is how the reader of any format makes a call.
func (m *Module) Read(label string, at input.Place, arguments map[string]hcleval.Argument, c *input.Contents) error {
	call := &Call{Label: label, Place: at, values: map[string]hcleval.Value{}, record: &audit.ModuleCall{Module: m.Name}}
	declared, undeclared := m.variables(), map[string]input.Place{}
	report := func(v hcleval.Value, name string, among []string) {
		if m.Complete {
			nearest, _ := text.Nearest(name, among)
			call.record.Unknown = append(call.record.Unknown, audit.UnknownInput{Path: v.Path(), Nearest: nearest})
			undeclared[v.Path()] = v.Place()
		}
	}
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		if _, ok := declared[name]; !ok {
			report(arguments[name].Named(name), name, m.names)
		}
	}
	for _, name := range m.names {
		d, v := declared[name], hcleval.Default(name, declared[name].fallback, at)
		if a, given := arguments[name]; given {
			v = a.Named(name)
			d.Undeclared(v, report)
			v.NoteUnknown(c)
		} else if d.required {
			v, call.Missing = v.Unknown(), append(call.Missing, name)
		}
		var err error
		if call.values[name], err = d.Conform(v); err != nil {
			return err
		}
	}
	resource, err := m.Add(call, c)
	if err != nil || resource == "" {
		return err
	}
	call.record.Resource, call.record.Missing = resource, call.Missing
	c.ModuleCalls = append(c.ModuleCalls, call.record)
	for path, at := range undeclared {
		c.Locate(resource, audit.InputField(path), at)
	}
	return nil
}
