package export

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/resource"
)

// A list is one answer of gcloud or an API: what it drew on, and what it says it left out.
type list struct {
	// sources tells for each whether the list, if whole, proves that it has nothing else.
	sources map[audit.Source]bool
	gaps    []audit.Gap
}

func (l *list) hold(s audit.Source, proves bool) {
	if l.sources == nil {
		l.sources = map[audit.Source]bool{}
	}
	l.sources[s] = proves
}

// lacks records locations that were not reached, such as "zones/us-east4-a". An empty one stands for all.
func (l *list) lacks(file string, locations ...string) {
	for _, location := range locations {
		location = cmp.Or(audit.ParseName(location).Location, location)
		l.gaps = append(l.gaps, audit.Gap{
			Location: location[strings.LastIndexByte(location, '/')+1:],
			Cause:    "the list in " + file + " says that it left that out", Fix: "Export the list again.",
		})
	}
}

// close records what a list proves. Gaps are recorded for every kind, since they hold even if the files are said to be complete.
func (e *Reader) close(l *list) {
	for source, proves := range l.sources {
		if !proves && len(l.gaps) == 0 {
			continue
		}
		gaps := slices.Clone(l.gaps)
		for i := range gaps {
			gaps[i].Source = source
		}
		e.AddReading(source, gaps)
	}
}

// elements reads a JSON array into a list, and returns its length.
func (e *Reader) elements(c cursor, l *list) (n int, err error) {
	e.nesting++
	defer func() { e.nesting-- }()
	_, err = c.ReadToken()
	for ; err == nil && c.PeekKind() != ']' && c.PeekKind() != 0; n++ {
		if err := e.value(c, l); err != nil {
			return n, err
		}
	}
	if err == nil {
		_, err = c.ReadToken()
	}
	if err != nil {
		return n, e.explain(c, err)
	}
	return n, nil
}

// holdsResources reports whether a list response keeps its resources under a key. Windows PowerShell wraps a list in "value".
func holdsResources(key string) bool {
	return slices.Contains([]string{"items", "assets", "projects", "value"}, key) ||
		slices.ContainsFunc(resource.Kinds, func(k *resource.Kind) bool { return k.Export.Blank != nil && string(k.Name) == key })
}

// isResponse reports whether an object may be a list response. A resource with a list inside has a name, and inside a list "{}" says nothing.
func isResponse(o object, outermost bool) bool {
	if o.get("name").value != nil || len(o.members) == 0 && !outermost {
		return false
	}
	return isEmptyResponse(o) || slices.ContainsFunc(o.members, func(m member) bool {
		return holdsResources(m.key) && (m.value.Kind() == '[' || m.key == "items")
	})
}

// isEmptyResponse reports whether an object is a list response even if it holds no resource.
func isEmptyResponse(o object) bool {
	if name := o.text("kind"); strings.HasPrefix(name, "compute#") {
		return strings.HasSuffix(name, "List") && slices.ContainsFunc(resource.Kinds, func(k *resource.Kind) bool {
			return k.Export.Blank != nil && strings.HasPrefix(name, "compute#"+strings.TrimSuffix(string(k.Name), "s"))
		})
	}
	return !slices.ContainsFunc(o.members, func(m member) bool {
		if holdsResources(m.key) {
			return m.value.Kind() != '[' || len(strings.Trim(string(m.value[:min(len(m.value), 64)]), "[] \t\r\n")) > 0
		}
		return !slices.Contains([]string{"nextPageToken", "missingZones", "unreachable", "unreachables", "readTime"}, m.key)
	})
}

// response reads an API's answer to a list or aggregated list call.
func (e *Reader) response(o object) error {
	e.recognised = e.recognised || isEmptyResponse(o)
	var l list
	if err := e.scope(o, "", &l); err != nil {
		return err
	}
	for _, key := range []string{"missingZones", "unreachable", "unreachables"} {
		l.lacks(e.name, valueOf[[]string](o.get(key))...)
	}
	if o.text("nextPageToken") != "" {
		l.gaps = append(l.gaps, audit.Gap{Cause: e.name + " holds a page of the list, but not the last", Fix: "Supply every page, or export the list with gcloud."})
	}
	// Without a resource, only its own link says what an incomplete list was of.
	if name := audit.ParseName(o.text("selfLink")); l.sources == nil && l.gaps != nil && name.Project != "" {
		l.hold(audit.Source{Kind: audit.Kind(name.Last()), Project: name.Project}, false)
		l.gaps = l.gaps[:1]
		l.gaps[0].Location = ""
	}
	e.close(&l)
	return nil
}

// scope reads the resources of a response, or of one location in an aggregated response.
func (e *Reader) scope(o object, location string, l *list) error {
	if code := e.inside(o.get("warning")).text("code"); code == "UNREACHABLE" || code == "PARTIAL_SUCCESS" {
		if location != "" || o.get("unreachables").value == nil {
			l.lacks(e.name, location)
		}
	}
	for _, m := range o.members {
		switch {
		case m.value.Kind() == '[' && holdsResources(m.key):
			if _, err := e.elements(e.cursor(m.offset), l); err != nil {
				return err
			}
		case m.key == "items" && location == "":
			for _, scoped := range e.inside(m).members {
				if err := e.scope(e.inside(scoped), cmp.Or(scoped.key, audit.Unnamed), l); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
