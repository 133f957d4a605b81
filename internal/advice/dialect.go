package advice

import (
	"fmt"
	"iter"
	"maps"
	"strconv"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

// A Dialect is how one format spells the API's fields.
type Dialect struct {
	// names holds the format's name by the API's. derive, if it is set, names the other fields.
	names  map[string]string
	derive func(field string) string
	// respell, if it is set, replaces an edit to something that the format holds in another form.
	respell func(audit.Edit) []audit.Edit
	// hcl marks Terraform's formats, and kubernetes those that spell a taint as Kubernetes does.
	hcl, kubernetes bool
}

// api spells fields as they are.
var api = &Dialect{derive: func(field string) string { return field }}

// with returns the dialect with other names for some fields.
func (d *Dialect) with(names map[string]string) *Dialect {
	other := *d
	other.names = maps.Clone(d.names)
	maps.Copy(other.names, names)
	return &other
}

// Name returns the format's name for a field, or nothing if it has none.
func (d *Dialect) Name(field string) string {
	if name, ok := d.names[field]; ok || d.derive == nil {
		return name
	}
	return d.derive(field)
}

func (d *Dialect) nearestName(field string) string {
	for ; field != ""; field = Parent(field) {
		if name := d.Name(field); name != "" {
			return name
		}
	}
	return ""
}

// Names yields the fields that the format lists, each with its name there.
func (d *Dialect) Names() iter.Seq2[string, string] { return maps.All(d.names) }

// A Setting is an edit in a format's terms.
type Setting struct {
	audit.Edit
	Name string
}

// Spell returns edits in the format's terms, and the fields for which it has no name.
func (d *Dialect) Spell(edits []audit.Edit) (settings []Setting, lacking []string) {
	for _, edit := range edits {
		respelled := []audit.Edit{edit}
		if d.respell != nil {
			respelled = d.respell(edit)
		}
		for _, e := range respelled {
			if taint, ok := e.Value.(audit.Text); ok && d.kubernetes && e.Field == taintsField {
				e.Entry, e.Value = kubernetesEffects.Replace(e.Entry), audit.Text(kubernetesEffects.Replace(string(taint)))
			}
			if name := d.Name(e.Field); name != "" {
				settings = append(settings, Setting{e, name})
			} else if e.Value != nil { // What the format cannot say is not there to remove.
				lacking = append(lacking, e.Field)
			}
		}
	}
	return settings, lacking
}

const taintsField = "config.taints"

var kubernetesEffects = strings.NewReplacer("PREFER_NO_SCHEDULE", "PreferNoSchedule", "NO_SCHEDULE", "NoSchedule", "NO_EXECUTE", "NoExecute")

// phrase is the order to make the edit, in HCL's syntax or in words that fit YAML and JSON.
func (s Setting) phrase(hcl bool) string {
	if beside := s.Beside; beside != "" {
		s.Beside = ""
		return s.phrase(hcl) + " in the block that holds " + beside
	}
	_, open := s.Value.(audit.Choice)
	switch value, entry := literal(s.Value, hcl), literal(audit.Text(s.Entry), hcl); {
	case s.Append:
		return fmt.Sprintf("add %s to %s", value, s.Name)
	case s.Entry != "" && s.Value == nil:
		return fmt.Sprintf("remove %s from %s", entry, s.Name)
	case s.Entry != "":
		return fmt.Sprintf("replace %s in %s with %s", entry, s.Name, value)
	case s.Value == nil:
		return "remove " + s.Name
	case hcl && !open:
		return fmt.Sprintf("set %s = %s", s.Name, value)
	default:
		return fmt.Sprintf("set %s to %s", s.Name, value)
	}
}

var hclTemplates = strings.NewReplacer("${", "$${", "%{", "%%{")

func literal(v audit.Value, hcl bool) string {
	switch v := v.(type) {
	case audit.Text:
		if hcl {
			return hclTemplates.Replace(strconv.Quote(string(v)))
		}
		return strconv.Quote(string(v))
	case audit.List:
		items := make([]string, len(v))
		for i, item := range v {
			items[i] = literal(audit.Text(item), hcl)
		}
		return "[" + strings.Join(items, ", ") + "]"
	case audit.Choice:
		return v.Meaning
	}
	return fmt.Sprint(v)
}

// phrases joins the orders to make some edits.
func phrases(settings []Setting, hcl bool) string {
	each := make([]string, len(settings))
	for i, s := range settings {
		each[i] = s.phrase(hcl)
	}
	return enumerate(each)
}

func enumerate(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}
