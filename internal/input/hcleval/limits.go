package hcleval

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/pooldrift/pooldrift/internal/input"
)

// The limits keep HCL's parser and evaluator, which both recurse, within the stack and within seconds.
const (
	maxFileSize  = 1 << 20
	maxNesting   = 100
	maxOperators = 20_000
	// maxItems bounds the parts of a value, and the turns of all for expressions of one reading.
	maxItems = 200_000
	// maxExponent is binary. Writing out a larger number takes long.
	maxExponent = 1024
)

// CheckText refuses a file that is past a limit. HCL's scanner does not recurse, and reads JSON as well.
func CheckText(f input.File) error {
	if len(f.Data) > maxFileSize {
		return fmt.Errorf("%s: larger than the limit of %d MiB for a Terraform file; split it, or check its plan", f.Name, maxFileSize>>20)
	}
	tokens, _ := hclsyntax.LexConfig(f.Data, f.Name, hcl.InitialPos)
	depth, operators := 0, 0
	for _, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen, hclsyntax.TokenTemplateInterp:
			depth++
		case hclsyntax.TokenTemplateControl:
			depth, operators = depth+1, operators+1
		case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen, hclsyntax.TokenTemplateSeqEnd:
			depth = max(0, depth-1)
		case hclsyntax.TokenBang, hclsyntax.TokenMinus, hclsyntax.TokenPlus, hclsyntax.TokenStar, hclsyntax.TokenSlash, hclsyntax.TokenPercent,
			hclsyntax.TokenQuestion, hclsyntax.TokenAnd, hclsyntax.TokenOr, hclsyntax.TokenEqualOp, hclsyntax.TokenNotEqual,
			hclsyntax.TokenLessThan, hclsyntax.TokenLessThanEq, hclsyntax.TokenGreaterThan, hclsyntax.TokenGreaterThanEq:
			operators++
		}
		if depth > maxNesting || operators > maxOperators {
			return fmt.Errorf("%s: past the limit of %d levels of nesting and %d operators in a Terraform file; simplify it, or check its plan",
				PlaceOf(token.Range), maxNesting, maxOperators)
		}
	}
	return nil
}

// CheckValue refuses a value that is past a limit. Locals that repeat each other can make one from a short file.
func CheckValue(v cty.Value, at input.Place, name string) error {
	if room := maxItems; !withinLimits(v, 0, &room) {
		return fmt.Errorf("%s: %s: past the limit of %d items, %d levels and numbers of 300 digits in a value; simplify it, or check its plan", at, name, maxItems, maxNesting)
	}
	return nil
}

func withinLimits(v cty.Value, depth int, room *int) bool {
	*room--
	switch {
	case !v.IsKnown() || v.IsNull():
	case v.Type() == cty.String:
		*room -= len(v.AsString()) / 16
	case v.Type() == cty.Number:
		if exponent := v.AsBigFloat().MantExp(nil); max(exponent, -exponent) > maxExponent {
			return false
		}
	case v.CanIterateElements():
		for _, part := range v.Elements() {
			if depth >= maxNesting || !withinLimits(part, depth+1, room) {
				return false
			}
		}
	}
	return *room >= 0
}

// A Budget counts the turns of for expressions. Once it is used up, they give values that are not known.
type Budget struct{ turns int }

// Meter makes the for expressions under a node draw on the budget.
func (b *Budget) Meter(node hclsyntax.Node) {
	_ = hclsyntax.VisitAll(node, func(n hclsyntax.Node) hcl.Diagnostics {
		if loop, ok := n.(*hclsyntax.ForExpr); ok {
			loop.CollExpr = metered{&hclsyntax.ParenthesesExpr{Expression: loop.CollExpr, SrcRange: loop.CollExpr.Range()}, b}
		}
		return nil
	})
}

// metered is the collection of a for expression. The parentheses keep it visible to HCL's walkers.
type metered struct {
	*hclsyntax.ParenthesesExpr
	budget *Budget
}

func (m metered) Value(ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
	if m.budget.turns > maxItems {
		return cty.DynamicVal, nil
	}
	v, problems := m.Expression.Value(ctx)
	if IsList(v) || IsMap(v) {
		m.budget.turns += v.LengthInt()
	}
	return v, problems
}
