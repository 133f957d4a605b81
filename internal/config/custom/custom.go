// Package custom turns the rules that users write in CEL into audit rules.
package custom

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/text"
)

// A Definition is a rule as the config file states it. Name, Kind and When are required.
type Definition struct {
	Name, Kind, When, Message, Fix string
	Severity                       audit.Severity
}

// A KeyError is a fault in one value of a definition.
type KeyError struct {
	// Key is spelled as in the config file.
	Key   string
	cause error
}

func (e *KeyError) Error() string { return e.Key + ": " + e.cause.Error() }

// Compile checks a definition and returns the rule custom.NAME. Its error is a [*KeyError].
func Compile(d Definition) (*audit.Rule, error) {
	if !regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,62}$`).MatchString(d.Name) {
		return nil, &KeyError{"name", fmt.Errorf("%.70q is not 1 to 63 letters, digits, hyphens and underscores, such as no-spot-h100", d.Name)}
	}
	k, err := kindNamed(d.Kind)
	if err != nil {
		return nil, &KeyError{"kind", err}
	}
	if d.Severity = cmp.Or(d.Severity, audit.Warning); d.Severity.Rank() == 0 {
		return nil, &KeyError{"severity", fmt.Errorf("%.70q is not error, warning or info", d.Severity)}
	}
	if strings.TrimSpace(d.When) == "" {
		return nil, &KeyError{"when", errors.New("give the CEL expression that is true of a resource at fault")}
	}
	when, err := compileCondition(k, d.When)
	if err != nil {
		return nil, &KeyError{"when", err}
	}
	d.Message = cmp.Or(oneLine(d.Message), fmt.Sprintf("The %s meets the condition %s.", k.noun, oneLine(d.When)))
	d.Fix = cmp.Or(strings.TrimSpace(d.Fix), fmt.Sprintf("Change the %s, or the custom rule %s in the config file.", k.noun, d.Name))
	return &audit.Rule{
		ID:       "custom." + d.Name,
		Severity: d.Severity,
		Doc:      d.Message,
		Reason:   fmt.Sprintf("The config file reports each %s of which this is true: %s", k.noun, oneLine(d.When)),
		Fix:      d.Fix,
		Check:    (&check{d, k, when}).run,
	}, nil
}

func kindNamed(name string) (*kind, error) {
	names := kindNames()
	if slices.Contains(names, name) {
		if views[name] == nil {
			return nil, fmt.Errorf("%s is in the table of kinds, but has no fields for CEL", name)
		}
		k := views[name]()
		k.name = name
		return k, nil
	}
	if nearest, ok := text.Nearest(name, names); ok {
		return nil, fmt.Errorf("%.70q is not a kind; did you mean %s?", name, nearest)
	}
	return nil, fmt.Errorf("%.70q is not one of %s", name, strings.Join(names, ", "))
}

// oneLine undoes the line breaks of a YAML block.
func oneLine(s string) string { return strings.Join(strings.Fields(s), " ") }
