package custom

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"cel.dev/cel-go/cel"
	"cel.dev/cel-go/common/types"
	"cel.dev/cel-go/ext"
	"cel.dev/cel-go/interpreter"

	"github.com/pooldrift/pooldrift/internal/text"
)

const (
	// maxLength is in characters.
	maxLength = 4096
	// maxCost is for one resource, in CEL's units of about one operation each.
	maxCost = 20000
)

var (
	errNotKnown  = errors.New("the answer depends on a value that is not known")
	errTooCostly = errors.New("the expression exceeds the cost limit")
)

// A condition is a compiled expression. It is safe for concurrent use.
type condition struct {
	kind    *kind
	program cel.Program
}

func compileCondition(k *kind, source string) (*condition, error) {
	if n := utf8.RuneCountInString(source); n > maxLength {
		return nil, fmt.Errorf("the expression has %d characters, and the limit is %d; split it into several rules", n, maxLength)
	}
	env, err := k.environment()
	if err != nil {
		return nil, fmt.Errorf("setting up CEL: %w", err)
	}
	ast, issues := env.Compile(source)
	if issues.Err() != nil {
		// Later errors mostly follow from the first.
		first := issues.Errors()[0]
		message := text.Line(strings.TrimSuffix(first.Message, " (in container '')"))
		if first.Location.Line() < 1 {
			return nil, errors.New(message)
		}
		return nil, fmt.Errorf("line %d, column %d: %s%s", first.Location.Line(), first.Location.Column()+1, message, k.hint(message))
	}
	if t := ast.OutputType(); !t.IsExactType(cel.BoolType) {
		return nil, fmt.Errorf("the expression must be true or false, but its type is %s; compare it with something", t)
	}
	program, err := env.Program(ast, cel.CostLimit(maxCost), cel.EvalOptions(cel.OptPartialEval), cel.OptimizeRegex(interpreter.MatchesRegexOptimization))
	if err != nil {
		return nil, err
	}
	return &condition{k, program}, nil
}

func (k *kind) environment() (*cel.Env, error) {
	registry, err := types.NewRegistry()
	if err != nil {
		return nil, err
	}
	options := []cel.EnvOption{
		cel.CustomTypeAdapter(registry), cel.CustomTypeProvider(&schema{registry, k}),
		cel.Variable("now", cel.TimestampType),
		ext.Strings(), ext.Sets(), cel.CrossTypeNumericComparisons(true),
		cel.ASTValidators(cel.ValidateRegexLiterals(), cel.ValidateDurationLiterals(), cel.ValidateTimestampLiterals()),
	}
	for _, name := range k.variables() {
		options = append(options, cel.Variable(name, k.celType()))
	}
	return cel.NewEnv(options...)
}

// hint suggests what was meant by the name in one of the type checker's messages, unless the message does.
func (k *kind) hint(message string) string {
	if strings.Contains(message, "did you mean") {
		return ""
	}
	problem, rest, _ := strings.Cut(message, " '")
	name, _, _ := strings.Cut(rest, "'")
	fields := k.fieldNames()
	switch problem {
	case "undefined field":
		if nearest, ok := text.Nearest(name, fields); ok {
			return "; did you mean " + nearest + "?"
		}
		return "; the fields are " + strings.Join(fields, ", ")
	case "undeclared reference to":
		if slices.Contains(fields, name) {
			return "; did you mean " + k.name + "." + name + "?"
		}
		if nearest, ok := text.Nearest(name, k.variables()); ok {
			return "; did you mean " + nearest + "?"
		}
		return "; the variable is " + k.name + ", and text needs quotes"
	}
	return ""
}

// test reports whether the subject meets the condition, or returns errNotKnown, errTooCostly or CEL's error.
func (c *condition) test(s subject, now time.Time) (bool, error) {
	o := &object{kind: c.kind, subject: s}
	variables := map[string]any{"now": instant(now)}
	for _, name := range c.kind.variables() {
		variables[name] = o
	}
	result, _, err := c.program.Eval(variables)
	var cancelled interpreter.EvalCancelledError
	switch {
	case errors.As(err, &cancelled):
		return false, fmt.Errorf("%w of %d", errTooCostly, maxCost)
	case o.guessed, types.IsUnknown(result):
		return false, errNotKnown
	}
	return result == types.True, err
}
