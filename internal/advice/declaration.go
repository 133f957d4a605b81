package advice

import (
	"fmt"
	"path"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

// A Declaration is where a resource is written, and in which format.
type Declaration struct {
	Dialect *Dialect
	// Label names the resource where a line alone would not, as a Terraform address does. It may be empty.
	Label string
	// Locate returns where a setting is written, or belongs. The zero setting stands for the resource. Locate is nil if no file is known.
	Locate func(Setting) Location
}

// A Location is a line of a file. Line is 0 if it is not known.
type Location struct {
	File string
	Line int
	// Variable is set if the line gives the setting's value to a variable or a local, which it names.
	Variable string
	// Shared is set if the line serves other resources too.
	Shared bool
}

func (d Declaration) locate(s Setting) Location {
	if d.Locate == nil {
		return Location{}
	}
	return d.Locate(s)
}

// where completes "In ...". Without a line the file may be a plan, which is not the one to edit.
func (d Declaration) where(at Location) string {
	switch {
	case at.Line > 0 && d.Label != "":
		return fmt.Sprintf("%s line %d (%s)", at.File, at.Line, d.Label)
	case at.Line > 0:
		return fmt.Sprintf("%s line %d", at.File, at.Line)
	case d.Label != "":
		return d.Label
	}
	return at.File
}

// pointTo puts the place of a field before advice, if a file declares it.
func (d Declaration) pointTo(field, advice string) string {
	if d.Dialect == nil {
		return advice
	}
	return "In " + d.where(d.locate(Setting{Unset(field), d.Dialect.Name(field)})) + ", " + strings.ToLower(advice[:1]) + advice[1:]
}

// refusal says why a change cannot be made in the file, or nothing.
func (d Declaration) refusal(c audit.Change) string {
	if _, lacking := d.Dialect.Spell(c.Edits); lacking != nil && c.Action != audit.Create {
		return fmt.Sprintf("This needs a change to the API's %s, for which %s has no setting. No edit there resolves it.", enumerate(lacking), d.where(Location{File: d.locate(Setting{}).File}))
	}
	return ""
}

// instruct says how to make a change in the file.
func (d Declaration) instruct(c audit.Change, subject string) string {
	switch name := audit.ParseName(c.Resource); c.Action {
	case audit.Create:
		settings, _ := Terraform(c.Resource).Spell(c.Edits)
		return fmt.Sprintf("Add a google_compute_reservation named %s in zone %s%s, and %s.", name.Last(), name.Location, ofProject(name), phrases(settings, true))
	case audit.Delete:
		return fmt.Sprintf("Remove %s from %s.", subject, d.where(d.locate(Setting{})))
	case audit.Recreate:
		if d.Dialect != Class { // GKE replaces a class's pools by itself.
			return d.edit(c.Edits, subject) + fmt.Sprintf(" This cannot change in place, so if %s exists, recreate it, with all its nodes.", subject)
		}
	case audit.Update:
	}
	return d.edit(c.Edits, subject)
}

func ofProject(name audit.Name) string {
	if name.Project == audit.Unnamed {
		return ""
	}
	return " of project " + name.Project
}

// edit orders the edits, with each run of them that share a line under that line.
func (d Declaration) edit(edits []audit.Edit, subject string) string {
	settings, _ := d.Dialect.Spell(edits)
	places := make([]Location, len(settings))
	var caution string
	for i, s := range settings {
		switch at := d.locate(s); {
		case at.Shared && d.Dialect != Class: // The rules look after a priority that names several reservations.
			caution = fmt.Sprintf(" Do that for %s alone, since %s line %d serves others too.", subject, at.File, at.Line)
			places[i] = d.locate(Setting{})
		case at.Variable != "" && s.Value == nil && s.Entry == "":
			places[i] = d.locate(Setting{})
		case at.Variable != "":
			places[i], settings[i].Name = at, at.Variable
		default:
			places[i] = at
		}
	}
	var clauses []string
	for lastFile := ""; len(settings) > 0; {
		at, n := places[0], 1
		for n < len(settings) && places[n].File == at.File && places[n].Line == at.Line {
			n++
		}
		where := d.where(at)
		if at.File == lastFile && at.Line > 0 {
			where = fmt.Sprint("line ", at.Line)
		}
		// A blueprint gives a module's inputs in YAML.
		hcl := d.Dialect.hcl && path.Ext(at.File) != ".yaml" && path.Ext(at.File) != ".yml"
		clauses, settings, places, lastFile = append(clauses, where+", "+phrases(settings[:n], hcl)), settings[n:], places[n:], at.File
	}
	if clauses == nil {
		return ""
	}
	return "In " + strings.Join(clauses, "; in ") + "." + caution
}
