package input

import (
	"cmp"
	"sync"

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
	shared := sync.OnceValue(c.sharedLines)
	w := advice.NewWriter(judged, baseline, func(resource string) (advice.Declaration, bool) {
		origin, ok := c.Origins[resource]
		return advice.Declaration{Dialect: origin.Dialect, Label: origin.Label, Locate: func(s advice.Setting) advice.Location {
			at := c.placeOfSetting(resource, s)
			return advice.Location{File: at.File, Line: at.Line, Variable: at.Variable, Shared: shared()[usage{at.line(), origin.Dialect}]}
		}}, ok
	})
	return func(f *audit.Finding) {
		if f.Rule == "reservation.missing" && c.Deletes(f.Related) {
			f.Remedies = advice.Say("The plan deletes the reservation. Keep it in the configuration for as long as something names it.")
		}
		w.Write(f)
	}
}

// EntryOf is the field under which [Contents.Places] holds where one value of a field is written.
func EntryOf(field, value string) string { return field + "=" + value }

// placeOfSetting returns where a setting is written, or else the nearest thing around it.
func (c *Contents) placeOfSetting(resource string, s advice.Setting) Place {
	entry, settings := cmp.Or(s.Entry, s.Beside), c.Origins[resource].Settings
	for field := s.Field; field != "" && entry != ""; field = advice.Parent(field) {
		if at, ok := c.Places[Spot{resource, EntryOf(field, entry)}]; ok {
			return at
		}
	}
	if at, ok := settings[audit.InputField(s.Name)]; ok {
		return at
	}
	for name := audit.InputField(s.Name); name != ""; name = advice.Parent(name) {
		if at, ok := settings[name]; ok {
			return at.line()
		}
	}
	if at, ok := c.Places[Spot{resource, s.Field}]; ok && settings == nil {
		return at
	}
	return c.PlaceOf(audit.Finding{Resource: resource, Field: s.Field}).line()
}

func (p Place) line() Place { return Place{File: p.File, Line: p.Line} }

// A usage is a line, for the resources of one format.
type usage struct {
	Place
	dialect *advice.Dialect
}

// sharedLines marks the lines that set something of several resources. The identical pools of one call count as one.
func (c *Contents) sharedLines() map[usage]bool {
	type declaration struct {
		at    Place
		label string
	}
	first, shared := map[usage]declaration{}, map[usage]bool{}
	use := func(resource string, at Place) {
		origin := c.Origins[resource]
		u, by := usage{at.line(), origin.Dialect}, declaration{c.Places[Spot{Resource: resource}], origin.Label}
		if earlier, used := first[u]; !used {
			first[u] = by
		} else if earlier != by && at.Line > 0 {
			shared[u] = true
		}
	}
	for spot, at := range c.Places {
		use(spot.Resource, at)
	}
	for resource, origin := range c.Origins {
		for _, at := range origin.Settings {
			use(resource, at)
		}
	}
	return shared
}
