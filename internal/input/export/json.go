package export

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/resource"
	"github.com/pooldrift/pooldrift/internal/text"
)

// maxDepth is also the limit of the JSON and YAML parsers.
const maxDepth = 10_000

// A document is JSON text in which an offset can be turned into a line.
type document struct {
	name string
	data []byte
	// offset is the last one asked about, and line its line. Most questions move forward a little.
	offset, line int
}

// open starts on text whose first line has the given number.
func (d *document) open(data []byte, line int) { d.data, d.offset, d.line = data, 0, line }

func (d *document) place(offset int) input.Place {
	offset = min(offset, len(d.data))
	if offset >= d.offset {
		d.line += bytes.Count(d.data[d.offset:offset], []byte{'\n'})
	} else {
		d.line -= bytes.Count(d.data[offset:d.offset], []byte{'\n'})
	}
	d.offset = offset
	return input.Place{File: d.name, Line: d.line}
}

// A cursor reads a document from an offset on, without copying it.
type cursor struct {
	*jsontext.Decoder
	data []byte
	base int
}

func (d *document) cursor(offset int) cursor {
	return cursor{jsontext.NewDecoder(bytes.NewBuffer(d.data[offset:]), resource.Options), d.data, offset}
}

// next returns the offset of the next value.
func (c cursor) next() int {
	return len(c.data) - len(bytes.TrimLeft(c.data[c.base+int(c.InputOffset()):], " \t\r\n,:"))
}

// leave reads on until the cursor is back at a depth.
func (c cursor) leave(depth int) (err error) {
	for err == nil && c.StackDepth() > depth {
		_, err = c.ReadToken()
	}
	return err
}

// An object is a JSON object whose members have been found but not decoded.
type object struct {
	offset  int
	members []member
}

type member struct {
	key    string
	offset int
	value  jsontext.Value
}

// object reads the next value, which is an object. With an error, it returns the members so far.
func (c cursor) object() (object, error) {
	o := object{offset: c.next()}
	if _, err := c.ReadToken(); err != nil {
		return o, err
	}
	for {
		key, err := c.ReadToken()
		if err != nil || key.Kind() == '}' {
			return o, err
		}
		m := member{key: key.String(), offset: c.next()}
		value, err := c.ReadValue()
		m.value = c.data[m.offset : m.offset+len(value)]
		o.members = append(o.members, m)
		if err != nil {
			return o, err
		}
	}
}

func (o object) keys() []string {
	keys := make([]string, len(o.members))
	for i, m := range o.members {
		keys[i] = m.key
	}
	return keys
}

func (o object) get(key string) member {
	for _, m := range o.members {
		if m.key == key {
			return m
		}
	}
	return member{}
}

// text returns a member that is a string, or nothing.
func (o object) text(key string) string { return valueOf[string](o.get(key)) }

// valueOf decodes a member as far as it fits, for hints whose absence is handled.
func valueOf[T any](m member) (v T) {
	if m.value != nil {
		_ = resource.Unmarshal(m.value, &v)
	}
	return v
}

// inside returns the members of a member, which has been parsed once already. What is not an object has none.
func (d *document) inside(m member) (o object) {
	if m.value.Kind() == '{' {
		o, _ = d.cursor(m.offset).object()
	}
	return o
}

// explain rewords a decoder's error, which may quote a secret and gives no line.
func (d *document) explain(c cursor, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		end := len(bytes.TrimRight(d.data, " \t\r\n"))
		return d.place(end).Errorf("the JSON is cut short: expected the rest of a value; export or copy the file again")
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset := min(c.base+int(syntax.ByteOffset), len(d.data))
		if c.StackDepth() >= maxDepth || strings.Count(string(syntax.JSONPointer), "/") >= maxDepth {
			return d.place(offset).Errorf("nested deeper than the limit of %d levels", maxDepth)
		}
		column := offset - bytes.LastIndexByte(d.data[:offset], '\n')
		return d.place(offset).Errorf("not valid JSON at column %d: expected only quoted keys and values, with commas between them and no comments or other text", column)
	}
	if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
		field := strings.ReplaceAll(strings.TrimPrefix(string(semantic.JSONPointer), "/"), "/", ".")
		return d.place(c.base+int(semantic.ByteOffset)).Errorf("%s: expected %s", text.Line(text.Clip(field, 200)), describe(semantic.GoType))
	}
	return d.place(c.next()).Errorf("not valid JSON")
}

func describe(t reflect.Type) string {
	switch {
	case t == nil:
		return "another kind of value"
	case t.Kind() == reflect.Struct, t.Kind() == reflect.Map:
		return "an object"
	case t.Kind() == reflect.Slice:
		return "a list"
	case t == reflect.TypeFor[bool]():
		return "true or false"
	case t.Kind() == reflect.Int64:
		return "a whole number"
	}
	return "a string"
}
