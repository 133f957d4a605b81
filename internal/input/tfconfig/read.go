// Package tfconfig reads Terraform's own files, .tf and .tfvars, and finds in them the calls of the modules that pooldrift knows.
package tfconfig

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/input/hcleval"
	"github.com/pooldrift/pooldrift/internal/input/tfmodule"
	"github.com/pooldrift/pooldrift/internal/panics"
)

// Read returns what each call in the files holds, and how many of the files concern no module.
// Calls for one resource, as of two environments, cannot be judged together: they make variants, of which one is returned.
func Read(sources []*Source, variant int) (all []*input.Contents, variants, skipped int, err error) {
	var calls []pendingCall
	lost := new(input.Contents)
	for _, d := range directoriesOf(sources) {
		err := d.err
		if err == nil {
			err = panics.Catch(func() error {
				more, err := d.calls()
				calls = append(calls, more...)
				return err
			})
		}
		if panics.Caused(err) {
			lost.Unreadable(d.path, err)
			for _, s := range d.files {
				s.used = true
			}
		} else if err != nil {
			return nil, 0, 0, err
		}
	}
	for _, s := range sources {
		switch {
		case s.used, s.Beside:
		case !s.Named:
			skipped++
		default:
			return nil, 0, 0, fmt.Errorf("%s: not recognised as the inputs of a module that pooldrift knows (%s); for any other Terraform, check its plan: terraform show -json",
				s.Name, strings.Join(tfmodule.Names(), ", "))
		}
	}
	all, variants, err = readCalls(calls, variant)
	return append(all, lost), variants, skipped, err
}

// maxVariants bounds the passes over all inputs that calls for one resource can cause.
const maxVariants = 32

// readCalls keeps one of several calls that make one resource: the last for variant 0, the one before it for 1, and so on.
func readCalls(calls []pendingCall, variant int) (all []*input.Contents, variants int, err error) {
	type identity struct{ module, resource string }
	rivals := map[identity][]int{}
	all, variants = make([]*input.Contents, len(calls)), 1
	for i, call := range slices.Backward(calls) {
		all[i] = new(input.Contents)
		if err := panics.Catch(func() error { return call.module.Read(call.label, call.at, call.arguments, all[i]) }); panics.Caused(err) {
			all[i] = new(input.Contents) // Half a resource would be misjudged.
			all[i].Unreadable(call.start().File, err)
		} else if err != nil {
			return nil, 0, err
		}
		if len(all[i].ModuleCalls) > 0 {
			id := identity{call.module.Name, all[i].ModuleCalls[0].Resource}
			rivals[id] = append(rivals[id], i)
		}
	}
	for _, indexes := range rivals {
		last, kept := calls[indexes[0]], indexes[min(variant, len(indexes)-1)]
		for n, i := range indexes {
			if i != kept {
				all[i] = new(input.Contents)
			}
			switch {
			case maps.EqualFunc(hcleval.ValuesOf(calls[i].arguments), hcleval.ValuesOf(last.arguments), cty.Value.RawEquals):
			case n < maxVariants:
				variants = max(variants, n+1)
			default:
				all[i].Note(calls[i].start(), "these inputs are not judged, because %d others describe the same resource; check them by themselves", maxVariants)
			}
		}
	}
	return all, variants, nil
}

func (call pendingCall) start() input.Place {
	if call.environment != nil {
		return input.Place{File: call.environment.Name}
	}
	return call.at
}
