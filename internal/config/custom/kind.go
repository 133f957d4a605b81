package custom

import (
	"maps"
	"slices"
	"time"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/resource"
)

// A kind is a type of resource as expressions see it. Users' rules spell out its names, so none may change.
type kind struct {
	name, noun string
	// alias is a shorter name for the variable, if there is one.
	alias    string
	subjects func(*audit.Pass) []subject
	fields   map[string]field
}

// views holds what expressions see of each CEL name in the table of kinds.
var views = map[string]func() *kind{"node_pool": nodePool, "reservation": reservation, "onprem_cluster": onPremCluster, "onprem_node_pool": onPremNodePool}

// kindNames returns the names that a definition may give as its kind.
func kindNames() (names []string) {
	for _, k := range resource.Kinds {
		if k.CEL != "" && !slices.Contains(names, k.CEL) {
			names = append(names, k.CEL)
		}
	}
	return names
}

// comesFrom reports whether a kind of source yields the kind's resources, or their parents.
func (k *kind) comesFrom(source audit.Kind) bool {
	return slices.ContainsFunc(resource.Kinds, func(r *resource.Kind) bool {
		return r.CEL == k.name && (r.Name == source || slices.Contains(r.Parents, source))
	})
}

func (k *kind) variables() []string {
	if k.alias == "" {
		return []string{k.name, "resource"}
	}
	return []string{k.name, k.alias, "resource"}
}

func (k *kind) fieldNames() []string { return slices.Sorted(maps.Keys(k.fields)) }
func (k *kind) celType() *types.Type { return types.NewObjectType("pooldrift." + k.name) }

// A subject is a resource to judge.
type subject struct {
	resource string
	deleting bool
	// item is the inventory's value, of the type that the kind's fields read.
	item any
}

// A field is one named value of a resource.
type field struct {
	celType *types.Type
	read    func(subject) ref.Val
}

// A value is a Go type that a field can have.
type value interface {
	string | bool | int64 | time.Time | []string | map[string]string
}

// maybe defines a field whose function says whether the value is known.
func maybe[R any, V value](get func(R) (v V, known bool)) field {
	return field{celTypeOf[V](), func(s subject) ref.Val {
		if v, known := get(s.item.(R)); known {
			return types.DefaultTypeAdapter.NativeToValue(v)
		}
		return unknown()
	}}
}

// always defines a field that every input gives.
func always[R any, V value](get func(R) V) field {
	return maybe(func(r R) (V, bool) { return get(r), true })
}

// given defines a field that is not known while it is empty or 0.
func given[R any, V string | int64](get func(R) V) field {
	return maybe(func(r R) (V, bool) {
		var none V
		v := get(r)
		return v, v != none
	})
}

// named defines a field that is a part of the resource's name.
func named[R any](get func(R) string) field {
	return maybe(func(r R) (string, bool) {
		part := get(r)
		return part, part != "" && part != audit.Unnamed
	})
}

// pointed defines a field that is not known while it is nil.
func pointed[R any, V value](get func(R) *V) field {
	return maybe(func(r R) (v V, known bool) {
		if p := get(r); p != nil {
			return *p, true
		}
		return v, false
	})
}

func celTypeOf[V value]() *types.Type {
	switch any(*new(V)).(type) {
	case bool:
		return types.BoolType
	case int64:
		return types.IntType
	case time.Time:
		return types.TimestampType
	case []string:
		return types.NewListType(types.StringType)
	case map[string]string:
		return types.NewMapType(types.StringType, types.StringType)
	}
	return types.StringType
}

func unknown() ref.Val { return types.NewUnknown(0, nil) }

func instant(t time.Time) ref.Val {
	if t.IsZero() {
		return unknown()
	}
	return types.Timestamp{Time: t}
}
