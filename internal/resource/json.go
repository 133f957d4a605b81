package resource

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/pooldrift/pooldrift/audit"
)

// A Resource is an API resource that can join an inventory.
type Resource interface {
	AddTo(*audit.Inventory)
}

// Options are how resources are decoded: a repeated key or a stray byte in a description is no reason to refuse one.
var Options = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))

// Unmarshal decodes an API resource, ignoring the fields that v lacks.
func Unmarshal[T any](data []byte, v *T) error {
	return json.Unmarshal(data, v, Options)
}

// An Int is a whole number. Google's APIs write 64-bit ones as strings and the rest as numbers.
type Int int64

// UnmarshalJSON accepts both forms, and the "4.0" and "1.0E7" that Cloud Asset exports write.
func (n *Int) UnmarshalJSON(data []byte) error {
	text := string(bytes.Trim(data, `"`))
	if text == "null" {
		return nil
	}
	value, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		float, err := strconv.ParseFloat(text, 64)
		if value = int64(float); err != nil || math.Abs(float) > 1<<53 || float64(value) != float {
			return fmt.Errorf("%.40s is not a whole number", data)
		}
	}
	*n = Int(value)
	return nil
}

// An Enum is a word from a list. A value newer than the client library arrives as a number, and is kept as its digits.
type Enum string

// UnmarshalJSON accepts a word or a number.
func (e *Enum) UnmarshalJSON(data []byte) error {
	switch jsontext.Value(data).Kind() {
	case '"', '0':
		*e = Enum(bytes.Trim(data, `"`))
	case 'n':
	default:
		return fmt.Errorf("%.40s is not a word", data)
	}
	return nil
}

// specified returns the word, or nothing if it only says that no value was given.
func (e Enum) specified() string {
	if strings.HasSuffix(string(e), "UNSPECIFIED") {
		return ""
	}
	return string(e)
}

// newerThan reports whether the value is specified and is none of the given words, so that Google has added it since.
func (e Enum) newerThan(known ...Enum) bool { return e.specified() != "" && !slices.Contains(known, e) }

// lastSegment turns a link into a bare name, and leaves a bare name alone.
func lastSegment(link string) string { return link[strings.LastIndexByte(link, '/')+1:] }

// segment returns the i-th part of a path, or nothing.
func segment(path string, i int) string {
	for part := range strings.SplitSeq(path, "/") {
		if i == 0 {
			return part
		}
		i--
	}
	return ""
}

func sortedSet(s []string) []string {
	s = slices.Clone(s)
	slices.Sort(s)
	return slices.Compact(s)
}
