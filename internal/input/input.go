// Package input holds what the readers of files have in common: a file, and what was found in it.
package input

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/panics"
	"github.com/pooldrift/pooldrift/internal/resource"
)

// A File is one input, as UTF-8 without a byte order mark.
type File struct {
	// Name is the path as the user gave it, or [Stdin].
	Name string
	Data []byte
}

// Stdin is the name of standard input.
const Stdin = "(standard input)"

// A Place is a line of a file. Line is 0 where the format has none that would help.
type Place struct {
	File string
	Line int
	// Variable is set if the place was reached through a reference, such as local.machine, which it holds.
	Variable string
}

func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// Errorf returns an error that starts with the place.
func (p Place) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s: %s", p, fmt.Sprintf(format, args...))
}

// A Spot is a resource's full name and, optionally, a field of it as findings spell that.
type Spot struct{ Resource, Field string }

// Contents are what one or more files hold.
type Contents struct {
	// Inventory marks a source as read only if the files prove that what they lack of it does not exist.
	audit.Inventory
	Places map[Spot]Place
	// Origins holds, for each resource that files declare, how its fixes are written.
	Origins map[string]Origin
	// Planned marks the resources that files declare rather than observe. They win over observed ones, and are laid over live state.
	// Unchanged marks those of them that a plan leaves as they are, which do neither.
	Planned, Unchanged map[string]bool
	// Applied is set for a Terraform state, which declares what a plan beside it is about to change.
	Applied bool
	// WithoutCluster marks the pools that were exported by themselves, and so without what they inherit from their cluster.
	WithoutCluster map[*audit.Pool]bool
	// Deleted are the resources that a plan deletes and does not create again. A cluster takes its pools with it.
	Deleted []string
	// Context marks the projects whose resources are here only because others name them. Their findings are not reported.
	Context map[string]bool
	// Notes say what was not judged, and why. Each starts with its place.
	Notes []string
	// Variants are the same files with other inputs for some resource, as of another environment. Each is judged by itself.
	Variants []*Contents
	// Finish holds the steps that need other files. They run in order, once all files are merged, and may add to the whole.
	Finish []Step
}

// A Step is part of the reading of a file.
type Step struct {
	File string
	Run  func(all *Contents) error
}

// Later adds a step that needs other files.
func (c *Contents) Later(file string, run func(all *Contents) error) {
	c.Finish = append(c.Finish, Step{file, run})
}

// Settle runs the steps that were left until all files are merged, and gives pools the zones of their clusters.
func (c *Contents) Settle() error {
	for _, step := range c.Finish {
		if err := panics.Catch(func() error { return step.Run(c) }); panics.Caused(err) {
			c.Unreadable(step.File, err)
		} else if err != nil {
			return err
		}
	}
	c.Finish = nil
	resource.InheritZones(&c.Inventory)
	return nil
}

// Locate records where a resource, or one of its fields, is written.
func (c *Contents) Locate(resource, field string, at Place) {
	if c.Places == nil {
		c.Places = map[Spot]Place{}
	}
	c.Places[Spot{resource, field}] = at
}

// Declare records a resource that a file declares, where, and in which format.
func (c *Contents) Declare(resource string, at Place, origin Origin) {
	if c.Planned == nil {
		c.Planned = map[string]bool{}
	}
	if c.Origins == nil {
		c.Origins = map[string]Origin{}
	}
	c.Planned[resource], c.Origins[resource] = true, origin
	c.Locate(resource, "", at)
}

// Changes reports whether the files create, change or delete a resource.
func (c *Contents) Changes(resource string) bool {
	return c.Planned[resource] && !c.Unchanged[resource] || c.Deletes(resource)
}

// Deletes reports whether a plan deletes a resource, or one that it is part of.
func (c *Contents) Deletes(resource string) bool {
	return slices.ContainsFunc(c.Deleted, func(gone string) bool { return strings.HasPrefix(resource+"/", gone+"/") })
}

// Note records something that was not judged.
func (c *Contents) Note(at Place, format string, args ...any) {
	c.Notes = append(c.Notes, at.String()+": "+fmt.Sprintf(format, args...))
}

// AddReading records one more reading of a source. One that failed as a whole, or is a page
// that others follow, gives way to one that reached the end. A location that any left out stays out.
func (c *Contents) AddReading(source audit.Source, gaps []audit.Gap) {
	whole := func(g audit.Gap) bool { return g.Location == "" }
	earlier, read := c.Read[source]
	both := slices.Concat(earlier, gaps)
	if read && (!slices.ContainsFunc(earlier, whole) || !slices.ContainsFunc(gaps, whole)) {
		both = slices.DeleteFunc(both, whole)
	}
	c.MarkRead(source, both...)
}
