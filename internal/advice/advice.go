// Package advice writes a finding's remedies as its fix, in the language of the source that each resource came from.
//
// A fix is one line. If it has commands they come last, after "Run: ", so that a fix that is pasted whole runs only if it is nothing but a command.
package advice

import "github.com/pooldrift/pooldrift/audit"

var liveWriter = audit.Derive(func(p *audit.Pass) *Writer { return NewWriter(p.Inventory, p.Inventory.Declared, nil) })

// Report reports a finding, with its remedies written for live resources. Whoever read them from files writes them again.
func Report(p *audit.Pass, f audit.Finding) {
	liveWriter(p).Write(&f)
	p.Report(f)
}

// Say returns the remedies of a finding that no edit resolves.
func Say(advice string) []audit.Remedy { return []audit.Remedy{{Advice: advice}} }

// SayAt is [Say] for advice that is followed where the resource is declared, which the fix then names.
func SayAt(resource, advice string) []audit.Remedy {
	return []audit.Remedy{{Advice: advice, Changes: []audit.Change{{Resource: resource}}}}
}

// Run returns the remedies of a finding that a gcloud command resolves, or helps with. The advice may be empty.
func Run(advice string, arguments ...string) []audit.Remedy {
	return []audit.Remedy{{Advice: advice, Command: arguments}}
}

// Update returns the remedies of a finding that edits to one resource resolve, at no cost.
func Update(resource string, edits ...audit.Edit) []audit.Remedy {
	return []audit.Remedy{{Changes: []audit.Change{{Resource: resource, Edits: edits}}}}
}

// Recreate is [Update] for fields that cannot change in place.
func Recreate(resource string, edits ...audit.Edit) []audit.Remedy {
	return []audit.Remedy{{Changes: []audit.Change{{Resource: resource, Action: audit.Recreate, Edits: edits}}}}
}

// Set gives a field a value.
func Set(field string, value audit.Value) audit.Edit { return audit.Edit{Field: field, Value: value} }

// Unset removes a field.
func Unset(field string) audit.Edit { return audit.Edit{Field: field} }

// Append adds a value to a list.
func Append(field string, value audit.Value) audit.Edit {
	return audit.Edit{Field: field, Append: true, Value: value}
}

// Replace swaps one entry of a list for a value or, if that is nil, removes it.
func Replace(field, entry string, value audit.Value) audit.Edit {
	return audit.Edit{Field: field, Entry: entry, Value: value}
}

// Choose describes a value that the user must pick, for a field that no command sets.
func Choose(meaning string) audit.Choice { return audit.Choice{Placeholder: "VALUE", Meaning: meaning} }
