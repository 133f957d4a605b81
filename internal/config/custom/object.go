package custom

import (
	"fmt"
	"reflect"

	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/common/types/ref"
	"cel.dev/cel-go/common/types/traits"
)

// A schema tells CEL's type checker about the fields of one kind.
type schema struct {
	*types.Registry
	kind *kind
}

func (s *schema) FindStructType(name string) (*types.Type, bool) {
	if t := s.kind.celType(); name == t.TypeName() {
		return types.NewTypeTypeWithParam(t), true
	}
	return s.Registry.FindStructType(name)
}

func (s *schema) FindStructFieldType(name, fieldName string) (*types.FieldType, bool) {
	if f, ok := s.kind.fields[fieldName]; ok && name == s.kind.celType().TypeName() {
		return &types.FieldType{Type: f.celType}, true
	}
	return s.Registry.FindStructFieldType(name, fieldName)
}

// An object is a resource as a CEL value, for one evaluation.
type object struct {
	kind    *kind
	subject subject
	// guessed is set once has() is asked about a field that is not known, because CEL takes only yes or no from it.
	guessed bool
}

// Get returns a field's value, which may be unknown.
func (o *object) Get(name ref.Val) ref.Val {
	f, ok := o.kind.fields[fmt.Sprint(name)]
	if !ok {
		return types.NewErr("no such field: %v", name)
	}
	return f.read(o.subject)
}

// IsSet answers has(), which is true of a field that is not empty, zero or false.
func (o *object) IsSet(name ref.Val) ref.Val {
	value := o.Get(name)
	if z, ok := value.(traits.Zeroer); ok {
		return types.Bool(!z.IsZeroValue())
	}
	o.guessed = o.guessed || types.IsUnknown(value)
	return value
}

func (o *object) Type() ref.Type              { return o.kind.celType() }
func (o *object) Value() any                  { return o }
func (o *object) Equal(other ref.Val) ref.Val { return types.Bool(other == ref.Val(o)) }

func (o *object) ConvertToType(t ref.Type) ref.Val {
	if t == types.TypeType {
		return o.kind.celType()
	}
	return types.NewErr("a %s is not a %s", o.kind.noun, t.TypeName())
}

func (o *object) ConvertToNative(t reflect.Type) (any, error) {
	return nil, fmt.Errorf("a %s is not a %s", o.kind.noun, t)
}
