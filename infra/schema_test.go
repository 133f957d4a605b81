package infra

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/pooldrift/pooldrift/internal/function/samples"
	"github.com/pooldrift/pooldrift/sinks"
)

type column struct {
	Name, Type, Mode, Description string
	Fields                        []column
}

func TestSchemasMatchTheGoTypes(t *testing.T) {
	for file, row := range map[string]reflect.Type{"findings.schema.json": reflect.TypeFor[sinks.Transition](), "capacity.schema.json": reflect.TypeFor[samples.Row]()} {
		var columns []column
		data, err := os.ReadFile(file)
		if err == nil {
			err = json.Unmarshal(data, &columns)
		}
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(columnsOf(row), bare(t, columns)); diff != "" {
			t.Errorf("%s (-%s +schema):\n%s", file, row, diff)
		}
	}
}

// bare keeps of each column what a Go type says, and requires a description.
func bare(t *testing.T, columns []column) (kept []column) {
	for _, c := range columns {
		if c.Description == "" {
			t.Errorf("%s has no description", c.Name)
		}
		if c.Mode != "REPEATED" {
			c.Mode = ""
		}
		kept = append(kept, column{Name: c.Name, Type: c.Type, Mode: c.Mode, Fields: bare(t, c.Fields)})
	}
	return kept
}

func columnsOf(row reflect.Type) (columns []column) {
	types := map[reflect.Kind]string{reflect.String: "STRING", reflect.Bool: "BOOLEAN", reflect.Int: "INTEGER", reflect.Int64: "INTEGER"}
	for _, field := range reflect.VisibleFields(row) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		c, value := column{Name: name}, field.Type
		if value.Kind() == reflect.Slice {
			c.Mode = "REPEATED"
		}
		if value.Kind() == reflect.Slice || value.Kind() == reflect.Pointer {
			value = value.Elem()
		}
		switch c.Type = types[value.Kind()]; {
		case value == reflect.TypeFor[time.Time]():
			c.Type = "TIMESTAMP"
		case value.Kind() == reflect.Struct:
			c.Type, c.Fields = "RECORD", columnsOf(value)
		}
		columns = append(columns, c)
	}
	return columns
}
