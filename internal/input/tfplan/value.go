package tfplan

import (
	"slices"
	"strings"
)

// An object holds the attributes of a resource or of a block: JSON's values, and [*hidden] in place of those that cannot be used.
// A block is a list of objects, even if there can only be one. Paths are dotted, without indexes.
type object map[string]any

// A cause is why a value is hidden, in the words of a note.
type cause string

const (
	pending   cause = "not known until apply"
	sensitive cause = "sensitive"
	// unsure is for a value that may merely have been left out, which is not worth a note.
	unsure cause = ""
)

// A hidden value is one that the file does not give, or that must not be shown.
type hidden struct {
	why cause
	// source is the one resource that the value is made from, if there is such, and attributes are those of it that are used.
	source     *instance
	attributes []string
}

// hide replaces the parts of a value that a mask of the same shape marks as true.
func hide(value, mask any, why cause) any {
	switch mask := mask.(type) {
	case bool:
		if mask {
			return &hidden{why: why}
		}
	case map[string]any:
		if fields, ok := value.(map[string]any); ok {
			for key, m := range mask {
				if v := hide(fields[key], m, why); v != nil {
					fields[key] = v
				}
			}
		}
	case []any:
		if list, ok := value.([]any); ok {
			for i := range min(len(list), len(mask)) {
				list[i] = hide(list[i], mask[i], why)
			}
		}
	}
	return value
}

// get returns the value at a path, through the first of each list of blocks. What is inside a hidden value is hidden.
func (o object) get(path string) any {
	var value any = map[string]any(o)
	for key := range strings.SplitSeq(path, ".") {
		switch v := first(value).(type) {
		case map[string]any:
			value = v[key]
		case *hidden:
			return v
		default:
			return nil
		}
	}
	return value
}

// first returns the first element of a list, and any other value as it is.
func first(value any) any {
	list, ok := value.([]any)
	switch {
	case !ok:
		return value
	case len(list) == 0:
		return nil
	}
	return list[0]
}

func (o object) text(path string) string {
	s, _ := o.get(path).(string)
	return s
}

// block returns the first block at a path, or nil.
func (o object) block(path string) object {
	fields, _ := first(o.get(path)).(map[string]any)
	return fields
}

// blocks returns the known blocks at a path.
func (o object) blocks(path string) []object {
	var blocks []object
	for _, fields := range elements[map[string]any](o.get(path)) {
		blocks = append(blocks, fields)
	}
	return blocks
}

// elements returns the known elements of a list.
func elements[T any](value any) []T {
	list, _ := value.([]any)
	var known []T
	for _, element := range list {
		if v, ok := element.(T); ok {
			known = append(known, v)
		}
	}
	return known
}

// rename gives an attribute the name that the API has for it.
func (o object) rename(from, to string) {
	if value, ok := o[from]; ok {
		o[to] = value
		delete(o, from)
	}
}

// find returns a hidden value on the way to a path or anywhere below it, or nil.
func (o object) find(path string) *hidden {
	return findHidden(map[string]any(o), strings.Split(path, "."))
}

func findHidden(value any, path []string) *hidden {
	var inside []any
	switch v := value.(type) {
	case *hidden:
		return v
	case []any:
		inside = v
	case map[string]any:
		if len(path) > 0 {
			return findHidden(v[path[0]], path[1:])
		}
		for _, field := range v {
			inside = append(inside, field)
		}
	}
	// The greatest cause is taken, so that the order of a map plays no part.
	var found *hidden
	for _, v := range inside {
		if h := findHidden(v, path); h != nil && (found == nil || h.why > found.why) {
			found = h
		}
	}
	return found
}

// lacks reports whether a value at any of the paths is hidden, and remembers those for the resource's note.
func (r *instance) lacks(paths ...string) (lacks bool) {
	for _, path := range paths {
		h := r.attrs.find(path)
		if h == nil {
			continue
		}
		lacks = true
		// A block that is hidden as a whole is named once.
		for i := strings.LastIndexByte(path, '.'); i > 0 && r.attrs.get(path[:i]) == any(h); i = strings.LastIndexByte(path, '.') {
			path = path[:i]
		}
		if r.unjudged == nil {
			r.unjudged = map[cause][]string{}
		}
		if !slices.Contains(r.unjudged[h.why], path) {
			r.unjudged[h.why] = append(r.unjudged[h.why], path)
		}
	}
	return lacks
}

// A property is a bit of an Unknown field, with the paths that it is read from.
type property[Bits ~uint16 | ~uint32] struct {
	bit   Bits
	paths string
}

// unknownOf returns the properties of which the resource lacks some part.
func unknownOf[Bits ~uint16 | ~uint32](r *instance, properties []property[Bits]) (bits Bits) {
	for _, p := range properties {
		if r.lacks(strings.Fields(p.paths)...) {
			bits |= p.bit
		}
	}
	return bits
}
