package tfplan

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/pooldrift/pooldrift/internal/resource"
)

// decode fills a struct of package resource from the attributes that have its fields' names in snake case. Hidden values are left out.
func decode[T any](o object, into *T) error {
	data, err := json.Marshal(reshape(map[string]any(o), reflect.TypeFor[T]()))
	if err != nil {
		return err
	}
	return withoutValues(resource.Unmarshal(data, into))
}

// reshape returns the part of a value that a type has room for, as the API would write it.
func reshape(value any, t reflect.Type) any {
	if _, ok := value.(*hidden); ok {
		return nil
	}
	switch t.Kind() {
	case reflect.Pointer:
		return reshape(value, t.Elem())
	case reflect.Slice:
		list, ok := value.([]any)
		if !ok {
			return value
		}
		var known []any
		for _, element := range list {
			if v := reshape(element, t.Elem()); v != nil {
				known = append(known, v)
			}
		}
		if known == nil {
			return nil
		}
		return known
	case reflect.Map:
		if findHidden(value, nil) != nil {
			return nil
		}
	case reflect.Struct:
		if fields, ok := first(value).(map[string]any); ok {
			return reshapeFields(fields, t)
		}
		return nil
	}
	return value
}

func reshapeFields(fields map[string]any, t reflect.Type) map[string]any {
	folded := make(map[string]any, len(fields))
	for key, value := range fields {
		folded[strings.ReplaceAll(key, "_", "")] = value
	}
	shaped := map[string]any{}
	for _, field := range reflect.VisibleFields(t) {
		name := field.Tag.Get("json")
		if value := reshape(folded[strings.ToLower(name)], field.Type); name != "" && value != nil {
			shaped[name] = value
		}
	}
	return shaped
}

// withoutValues rewords an error about a value's type, since the decoder's own words may quote the value.
func withoutValues(err error) error {
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		return fmt.Errorf("the value at %q is not of the type that Terraform writes there", wrong.JSONPointer)
	}
	return err
}
