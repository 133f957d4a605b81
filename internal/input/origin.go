package input

import (
	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

// An Origin is how a file declares a resource.
type Origin struct {
	Dialect *advice.Dialect
	// Label names the resource where its line alone would not. It may be empty.
	Label string
	// Settings holds where settings are written, by the format's own names, for a reader that does not locate them by the API's.
	Settings map[string]Place
}

// PlaceOf returns where a finding's field is written, or else the nearest thing around it, or else a resource that it involves.
func (c *Contents) PlaceOf(f audit.Finding) Place {
	for field := f.Field; field != ""; field = advice.Parent(field) {
		if at, ok := c.Places[Spot{f.Resource, field}]; ok {
			return at
		}
	}
	for _, resource := range append([]string{f.Resource, f.Related}, f.Involves...) {
		if at, ok := c.Places[Spot{Resource: resource}]; ok {
			return at
		}
	}
	return Place{}
}

// Rewriter returns a function that writes a finding's fix again, in the terms of the files that declare its resources.
// judged is the inventory that gave the findings, and baseline what Terraform states hold, or nil.
func (c *Contents) Rewriter(judged, baseline *audit.Inventory) func(*audit.Finding) {
	if len(c.Origins) == 0 && len(c.Deleted) == 0 {
		return func(*audit.Finding) {}
	}
	w := advice.NewWriter(judged, baseline, c.declaration)
	return func(f *audit.Finding) {
		if f.Rule == "reservation.missing" && c.Deletes(f.Related) {
			f.Remedies = advice.Say("The plan deletes the reservation. Keep it in the configuration for as long as something names it.")
		}
		w.Write(f)
	}
}

func (c *Contents) declaration(resource string) (advice.Declaration, bool) {
	origin, ok := c.Origins[resource]
	return advice.Declaration{Dialect: origin.Dialect, Label: origin.Label, Locate: func(name, field string) (string, int) {
		for ; name != ""; name = advice.Parent(name) {
			if at, ok := origin.Settings[name]; ok {
				return at.File, at.Line
			}
		}
		at := c.PlaceOf(audit.Finding{Resource: resource, Field: field})
		return at.File, at.Line
	}}, ok
}
