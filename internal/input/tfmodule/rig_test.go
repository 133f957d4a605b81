package tfmodule

import (
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/input/hcleval"
)

// tryAs reads variables as the inputs of a module, from a file named test.tfvars. The word unknown is a value that is not known.
func tryAs(m *Module, tfvars string) (*input.Contents, error) {
	file, problems := hclsyntax.ParseConfig([]byte(tfvars), "test.tfvars", hcl.InitialPos)
	if problems.HasErrors() {
		return nil, problems
	}
	arguments := map[string]hcleval.Argument{}
	for name, a := range file.Body.(*hclsyntax.Body).Attributes {
		value, problems := a.Expr.Value(&hcl.EvalContext{Variables: map[string]cty.Value{"unknown": cty.DynamicVal}})
		if problems.HasErrors() {
			return nil, problems
		}
		arguments[name] = hcleval.Argument{Value: value, Origin: hcleval.OriginOf(a.Expr)}
	}
	c := new(input.Contents)
	return c, m.Read("test", input.Place{File: "test.tfvars", Line: 1}, arguments, c)
}

// readAs is [tryAs] for inputs that must be accepted.
func readAs(t *testing.T, m *Module, tfvars string) *input.Contents {
	t.Helper()
	c, err := tryAs(m, tfvars)
	if err != nil {
		t.Fatal(err)
	}
	return c
}
