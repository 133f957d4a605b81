package tfconfig

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/input/hcleval"
	"github.com/pooldrift/pooldrift/internal/input/tfmodule"
)

// A pendingCall is a call whose arguments have yet to be checked.
type pendingCall struct {
	module    *tfmodule.Module
	label     string
	at        input.Place
	arguments map[string]hcleval.Argument
	// environment is the file that is laid over those that Terraform loads by itself, or nil.
	environment *Source
}

func (d *directory) calls() ([]pendingCall, error) {
	var fed, direct []*Source
	for _, s := range d.environments {
		if d.takes(s) {
			fed = append(fed, s)
		} else {
			direct = append(direct, s)
		}
	}
	calls, err := d.blockCalls(fed)
	if err != nil {
		return nil, err
	}
	calls = append(calls, d.variableCalls(direct)...)
	for _, s := range d.files {
		// Terraform fails on any file that it loads, and what the file would have set is not known.
		if s.err != nil && (s.Named || s.telling && !s.Beside || len(calls) > 0 && (isVariables(s.Name) || s.used)) {
			return nil, s.err
		}
	}
	return calls, nil
}

// blockCalls evaluates the module blocks once for each environment, and without one if that leaves no variable unset.
func (d *directory) blockCalls(environments []*Source) (calls []pendingCall, err error) {
	asked := slices.ContainsFunc(d.files, func(s *Source) bool { return !s.Beside && d.takes(s) })
	blocks := slices.DeleteFunc(slices.Clone(d.blocks), func(b *moduleBlock) bool { return b.from.Beside })
	if len(blocks) == 0 && asked {
		blocks = d.blocks
	}
	if len(blocks) == 0 {
		return nil, nil
	}
	for _, environment := range append([]*Source{nil}, environments...) {
		e := d.With(overlay(d.automatic, environment))
		var more []pendingCall
		for _, b := range blocks {
			more, b.from.used = append(more, b.calls(e)...), true
		}
		if environment == nil && len(environments) > 0 && (e.Unset || !anyGiven(d.automatic) || environments[0].Named) {
			continue
		}
		if e.Err != nil {
			return nil, e.Err
		}
		for _, call := range more {
			call.environment = environment
			calls = append(calls, call)
		}
	}
	for _, s := range slices.Concat(d.files, environments) {
		s.used = s.used || Loaded(s.Name) || slices.Contains(environments, s)
	}
	return calls, nil
}

// variableCalls reads variable files as a module's own inputs.
// With environments, the automatic files count by themselves only if they lack nothing.
func (d *directory) variableCalls(environments []*Source) (calls []pendingCall) {
	shared := d.automatic
	if len(d.blocks) > 0 && slices.ContainsFunc(shared, d.takes) {
		shared = nil
	}
	base, laidOver := overlay(shared, nil), false
	baseModule := tfmodule.ByVariables(hcleval.ValuesOf(base))
	for _, s := range environments {
		m := tfmodule.ByVariables(hcleval.ValuesOf(s.variables))
		if m == nil {
			m = tfmodule.ByVariables(hcleval.ValuesOf(overlay(shared, s)))
		}
		// Named files that are no set of inputs by themselves add to the one before, as a second -var-file does.
		if last := len(calls) - 1; m == nil && s.Named && last >= 0 && calls[last].environment.Named && calls[last].module.HasHalfOf(s.variables) {
			maps.Copy(calls[last].arguments, s.variables)
			s.used = true
		}
		if m == nil || !s.telling && !m.HasHalfOf(s.variables) {
			continue
		}
		var under []*Source
		if baseModule == m || baseModule == nil && m.HasHalfOf(base) {
			under, laidOver = shared, true
		}
		calls = append(calls, callOf(m, s, under, s))
	}
	if baseModule == nil || !anyGiven(shared) {
		return calls
	}
	if laidOver && baseModule.Lacks(base) {
		return calls
	}
	return append([]pendingCall{callOf(baseModule, shared[0], shared, nil)}, calls...)
}

// callOf marks the files as used.
func callOf(m *tfmodule.Module, first *Source, shared []*Source, environment *Source) pendingCall {
	for _, s := range append([]*Source{first}, shared...) {
		s.used = true
	}
	label, _, _ := strings.Cut(filepath.Base(first.Name), ".")
	if absolute, err := filepath.Abs(first.Name); err == nil && environment == nil {
		label = filepath.Base(filepath.Dir(absolute))
	}
	return pendingCall{m, label, input.Place{File: first.Name, Line: 1}, overlay(shared, environment), environment}
}

// overlay merges as Terraform does: a later file replaces a variable whole. The environment may be nil.
func overlay(files []*Source, environment *Source) map[string]hcleval.Argument {
	all := map[string]hcleval.Argument{}
	for _, s := range files {
		maps.Copy(all, s.variables)
	}
	if environment != nil {
		maps.Copy(all, environment.variables)
	}
	return all
}

func anyGiven(files []*Source) bool {
	return slices.ContainsFunc(files, func(s *Source) bool { return !s.Beside })
}
