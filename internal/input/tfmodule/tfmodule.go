// Package tfmodule reads the inputs of the Terraform modules that pooldrift knows, and maps them to the resources that those make.
package tfmodule

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/input/hcleval"
)

// modules are those whose inputs are read. Of two that fit a set of variables equally well, the first wins.
var modules = []*Module{onPremModule, oceanModule, trainingModule, Toolkit, gkeModule}

// A Module describes a Terraform module: how to tell its inputs, what they are, and what it makes of them.
type Module struct {
	// Name completes "the ... module" in messages.
	Name string
	// Source matches the source of a module block that calls it.
	// A block that no Source matches is told by its arguments, as a .tfvars file is.
	Source *regexp.Regexp

	// Marks are the variables that are peculiar to the module. A set of variables is the module's if it holds
	// one of them, or a misspelling of one, and at least Quorum of all its Variables, marks included.
	// Of several such modules, the one that has most of the set wins.
	Marks  []string
	Quorum int
	// Confirm, if set, must also agree. It sees the values as they are written, which may be null, unknown or of any type.
	Confirm func(values map[string]cty.Value) bool

	// Variables holds one HCL attribute a variable, in Terraform's type syntax. Write a set as a list, so that items keep their lines.
	//
	//	name  = string                 # required
	//	zones = optional(list(string)) # the default is null
	//	disk  = optional(object({ gb = optional(number, 30) }), {})
	//
	// As in Terraform, a variable that is set to null is null, whereas a null attribute takes its default.
	Variables string
	// Complete is set if the module has no other variables and attributes, so that any other name is input.unknown.
	Complete bool

	// Add adds the resources of one call, with [input.Contents.Declare] and [input.Contents.Locate].
	// It returns the full name of the main one, which findings about the call itself are reported on.
	// Values that are not known have their note already.
	Add func(call *Call, c *input.Contents) (resource string, err error)

	parse    sync.Once
	declared map[string]variable
	// names are in the order of Variables.
	names []string
}

// A variable is the declaration of one input.
type variable struct {
	hcleval.Type
	required bool
	fallback cty.Value
}

// variables parses the description on first use. One that is malformed is a bug, and panics.
func (m *Module) variables() map[string]variable {
	m.parse.Do(func() {
		must := func(problems hcl.Diagnostics) {
			if problems.HasErrors() {
				panic(fmt.Sprintf("variables of the %s module: %v", m.Name, problems))
			}
		}
		list, problems := hclsyntax.ParseExpression([]byte("{\n"+m.Variables+"\n}"), m.Name, hcl.InitialPos)
		must(problems)
		pairs, problems := hcl.ExprMap(list)
		must(problems)
		m.declared = map[string]variable{}
		for _, pair := range pairs {
			v, constraint := variable{required: true, fallback: cty.NullVal(cty.DynamicPseudoType)}, pair.Value
			if call, ok := constraint.(*hclsyntax.FunctionCallExpr); ok && call.Name == "optional" {
				v.required, constraint = false, call.Args[0]
				if len(call.Args) > 1 {
					v.fallback, problems = call.Args[1].Value(nil)
					must(problems)
				}
			}
			v.Type, problems = hcleval.ParseType(constraint)
			must(problems)
			name := hcl.ExprAsKeyword(pair.Key)
			m.declared[name], m.names = v, append(m.names, name)
		}
	})
	return m.declared
}

// Names lists the modules, for messages.
func Names() (names []string) {
	for _, m := range modules {
		names = append(names, m.Name)
	}
	return names
}

// VariableNames returns the module's variables, sorted.
func (m *Module) VariableNames() []string { return slices.Sorted(maps.Keys(m.variables())) }

// Has reports whether the module has a variable.
func (m *Module) Has(name string) bool {
	_, declared := m.variables()[name]
	return declared
}

// Lacks reports whether the arguments leave out a required variable.
func (m *Module) Lacks(arguments map[string]hcleval.Argument) bool {
	for name, v := range m.variables() {
		if _, given := arguments[name]; v.required && !given {
			return true
		}
	}
	return false
}
