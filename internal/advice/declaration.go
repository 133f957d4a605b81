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
	// Locate returns where a setting is written, or belongs, given its name in the format and in the API.
	// The line is 0 if it is not known. Locate is nil if no file is.
	Locate func(name, field string) (file string, line int)
}

func (d Declaration) locate(name, field string) (file string, line int) {
	if d.Locate == nil {
		return "", 0
	}
	return d.Locate(name, field)
}

// where completes "In ...". Without a line the file may be a plan, which is not the one to edit.
func (d Declaration) where(file string, line int) string {
	switch {
	case line > 0 && d.Label != "":
		return fmt.Sprintf("%s line %d (%s)", file, line, d.Label)
	case line > 0:
		return fmt.Sprintf("%s line %d", file, line)
	case d.Label != "":
		return d.Label
	}
	return file
}

// pointTo puts the place of a field before advice, if a file declares it.
func (d Declaration) pointTo(field, advice string) string {
	if d.Dialect == nil {
		return advice
	}
	return "In " + d.where(d.locate(d.Dialect.Name(field), field)) + ", " + strings.ToLower(advice[:1]) + advice[1:]
}

// instruct says how to make a change in the file.
func (d Declaration) instruct(c audit.Change, subject string) string {
	switch name := audit.ParseName(c.Resource); c.Action {
	case audit.Create:
		settings, _ := Terraform(c.Resource).Spell(c.Edits)
		return fmt.Sprintf("Add a google_compute_reservation named %s in zone %s%s, and %s.", name.Last(), name.Location, ofProject(name), phrases(settings, true))
	case audit.Delete:
		return fmt.Sprintf("Remove %s from %s.", subject, d.where(d.locate("", "")))
	case audit.Recreate:
		if d.Dialect != Class { // GKE replaces a class's pools by itself.
			return d.edit(c.Edits) + fmt.Sprintf(" This cannot change in place, so if %s exists, recreate it, with all its nodes.", subject)
		}
	case audit.Update:
	}
	return d.edit(c.Edits)
}

func ofProject(name audit.Name) string {
	if name.Project == audit.Unnamed {
		return ""
	}
	return " of project " + name.Project
}

// edit orders the edits, with each run of them that share a line under that line.
func (d Declaration) edit(edits []audit.Edit) string {
	settings, lacking := d.Dialect.Spell(edits)
	var clauses []string
	for lastFile := ""; len(settings) > 0; {
		file, line := d.locate(settings[0].Name, settings[0].Field)
		n := 1
		for ; n < len(settings); n++ {
			if f, l := d.locate(settings[n].Name, settings[n].Field); f != file || l != line {
				break
			}
		}
		where := d.where(file, line)
		if file == lastFile && line > 0 {
			where = fmt.Sprint("line ", line)
		}
		// A blueprint gives a module's inputs in YAML.
		hcl := d.Dialect.hcl && path.Ext(file) != ".yaml" && path.Ext(file) != ".yml"
		clauses, settings, lastFile = append(clauses, where+", "+phrases(settings[:n], hcl)), settings[n:], file
	}
	var sentences []string
	if clauses != nil {
		sentences = append(sentences, "In "+strings.Join(clauses, "; in ")+".")
	}
	if lacking != nil {
		sentences = append(sentences, fmt.Sprintf("The API's %s must change, and %s has no setting for that.", enumerate(lacking), d.where(d.locate("", ""))))
	}
	return strings.Join(sentences, " ")
}
