package advice

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/text"
)

// A Writer writes the fixes of one inventory's findings.
type Writer struct {
	live     func() *resources
	managed  func() map[string]bool
	declared func(resource string) (Declaration, bool)
	// written holds the fixes of remedies that several findings share.
	written map[sharedFix]string
}

type sharedFix struct {
	first           *audit.Remedy
	resource, field string
}

// NewWriter returns a writer for an inventory. baseline is what Terraform states hold, and declared says which file declares a resource. Both may be nil.
func NewWriter(inv, baseline *audit.Inventory, declared func(resource string) (Declaration, bool)) *Writer {
	return &Writer{
		live: sync.OnceValue(func() *resources { return resourcesOf(inv) }),
		managed: sync.OnceValue(func() map[string]bool {
			names := map[string]bool{}
			for _, name := range cmp.Or(baseline, new(audit.Inventory)).Resources() {
				names[name] = true
			}
			return names
		}),
		declared: declared, written: map[sharedFix]string{},
	}
}

// Write sets a finding's fix from its remedies, if it has any. If a file declares the resource, the message gets that file's names.
func (w *Writer) Write(f *audit.Finding) {
	if len(f.Remedies) == 0 {
		return
	}
	key := sharedFix{&f.Remedies[0], f.Resource, f.Field}
	if _, done := w.written[key]; !done {
		w.written[key] = w.fix(f)
	}
	f.Fix = w.written[key]
	if d, ok := w.inFile(f.Resource); ok {
		f.Message = d.Dialect.rename(f)
	}
}

func (w *Writer) inFile(resource string) (Declaration, bool) {
	if w.declared == nil {
		return Declaration{}, false
	}
	return w.declared(resource)
}

func (w *Writer) fix(f *audit.Finding) string {
	var sentences, commands []string
	run := "Run: "
	for i, remedy := range f.Remedies {
		if refusal := w.refusal(f, remedy); refusal != "" {
			sentences = append(sentences, refusal)
			continue
		}
		lead, last := remedy.Advice, i == len(f.Remedies)-1
		var steps []string
		for _, change := range remedy.Changes {
			d, declared := w.declaration(f, change)
			if len(change.Edits) == 0 && change.Action == audit.Update {
				lead = d.pointTo(f.Field, lead)
				continue
			}
			subject := subjectOf(f, change.Resource)
			if declared {
				steps = append(steps, d.instruct(change, subject))
				continue
			}
			way := w.live().wayTo(change, subject)
			if last && way.commands != nil {
				steps, commands = append(steps, way.legend), append(commands, way.commands...)
				continue
			}
			steps = append(steps, way.prose)
			if last {
				run = "Also run: "
			}
		}
		sentences = slices.Concat(sentences, []string{lead}, steps, []string{remedy.Cost})
		if last && remedy.Command != nil {
			commands, run = append(commands, gcloud(remedy.Command...)), "Run: "
		}
	}
	prose := text.NoCommand(strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " "))
	switch {
	case commands == nil:
		return prose
	case prose == "":
		return strings.Join(commands, " && ")
	}
	return prose + " " + run + strings.Join(commands, " && ")
}

// refusal says why a remedy cannot be followed in the files, or nothing. Half of one would only do harm.
func (w *Writer) refusal(f *audit.Finding, remedy audit.Remedy) string {
	for _, change := range remedy.Changes {
		if d, declared := w.declaration(f, change); declared && d.refusal(change) != "" {
			return d.refusal(change)
		}
	}
	return ""
}

// declaration returns where a change is made, unless that is on the live resource.
func (w *Writer) declaration(f *audit.Finding, c audit.Change) (Declaration, bool) {
	resource := c.Resource
	if c.Action == audit.Create {
		resource = f.Resource // What Terraform's resources need belongs in Terraform too.
	}
	d, ok := w.inFile(resource)
	switch {
	case ok:
	case audit.ClassOf(resource) != "":
		d = Declaration{Dialect: Class, Label: "the priority"}
	case w.managed()[resource]:
		// The next apply would undo a command.
		d = Declaration{Dialect: Terraform(resource), Label: "the Terraform configuration of " + subjectOf(f, resource)}
	default:
		return d, false
	}
	return d, c.Action != audit.Create || d.Dialect.hcl
}

// subjectOf names a resource in a fix: as "the pool" if the finding is about it, and otherwise as "pool NAME".
func subjectOf(f *audit.Finding, resource string) string {
	if resource == f.Resource {
		return "the " + nounOf(resource)
	}
	return nounOf(resource) + " " + audit.ParseName(resource).Last()
}

func nounOf(resource string) string {
	parts := strings.Split(resource, "/")
	switch collection := parts[max(0, len(parts)-2)]; {
	case strings.HasSuffix(collection, "odePools"):
		return "pool"
	case strings.HasSuffix(collection, "Clusters"):
		return "cluster"
	case collection == "virtualNodeGroups":
		return "group"
	default:
		return strings.TrimSuffix(collection, "s")
	}
}

// rename puts the file's names for the API's in a finding's message. One on an on-prem resource gains the name if it has none.
func (d *Dialect) rename(f *audit.Finding) string {
	message, fields := f.Message, []string{f.Field}
	for _, remedy := range f.Remedies {
		for _, change := range remedy.Changes {
			for _, edit := range change.Edits[:min(1, len(change.Edits))] {
				fields = append(fields, edit.Field)
			}
		}
	}
	for _, field := range fields {
		if name := d.Name(field); name != "" && leaf(field) != strings.ToLower(leaf(field)) {
			message = regexp.MustCompile(` `+regexp.QuoteMeta(leaf(field))+`\b`).ReplaceAllLiteralString(message, " "+leaf(name))
		}
	}
	if name := d.nearestName(f.Field); name != "" && strings.Contains(f.Resource, audit.OnPremService) {
		if d.kubernetes {
			message = kubernetesEffects.Replace(message)
		}
		if leaf(name) == strings.ToLower(leaf(name)) && !strings.Contains(name, "_") || !strings.Contains(message, leaf(name)) {
			message += fmt.Sprintf(" The setting is %s.", name)
		}
	}
	return message
}

func leaf(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }

// Parent returns the path of what holds a field, which is empty at the top.
func Parent(path string) string { return path[:max(0, strings.LastIndexByte(path, '.'))] }
