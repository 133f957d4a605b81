package tfmodule

import (
	"slices"

	"github.com/agext/levenshtein"
	"github.com/zclconf/go-cty/cty"

	"github.com/pooldrift/pooldrift/internal/input/hcleval"
)

// BySource returns the module that a source names, or nil.
func BySource(source string) *Module {
	for _, m := range modules {
		if m.Source != nil && m.Source.MatchString(source) {
			return m
		}
	}
	return nil
}

// ByVariables returns the module that a set of variables is meant for, or nil.
func ByVariables(values map[string]cty.Value) (best *Module) {
	most := 0
	for _, m := range modules {
		if n := m.Fit(values); n > most && (m.Confirm == nil || m.Confirm(values)) {
			best, most = m, n
		}
	}
	return best
}

// Fit counts the variables that are the module's, or is 0 if the set is not.
func (m *Module) Fit(values map[string]cty.Value) (n int) {
	marked := false
	for name := range values {
		if _, ok := m.variables()[name]; ok {
			n, marked = n+1, marked || slices.Contains(m.Marks, name)
		} else if !marked {
			marked = misspells(name, m.Marks)
		}
	}
	if !marked || n < m.Quorum {
		return 0
	}
	return n
}

func misspells(name string, names []string) bool {
	const slips = 2
	return slices.ContainsFunc(names, func(other string) bool {
		return max(len(name)-len(other), len(other)-len(name)) <= slips && levenshtein.Distance(name, other, nil) <= slips
	})
}

// HasHalfOf tells an environment from a file that only lies beside it, such as a backend's settings.
func (m *Module) HasHalfOf(arguments map[string]hcleval.Argument) bool {
	n, declared := 0, m.variables()
	for name := range arguments {
		if _, ok := declared[name]; ok || misspells(name, m.names) {
			n++
		}
	}
	return n > 0 && 2*n >= len(arguments)
}

// AnyFits reports whether the names of a set of variables, whatever their values, could be some module's.
func AnyFits(values map[string]cty.Value) bool {
	return slices.ContainsFunc(modules, func(m *Module) bool { return m.Fit(values) > 0 })
}
