package tfplan

import (
	"fmt"
	"regexp"

	"github.com/go-json-experiment/json/jsontext"
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/resource"
)

type (
	// An expression is known only by its value, if that is constant, or else by what it refers to.
	expression  = tfjson.Expression
	expressions = map[string]*expression
)

// A configuration is what a plan says of the source that it was made from.
type configuration struct {
	Variables map[string]struct {
		Value any `json:"value"`
	} `json:"variables"`
	Config struct {
		Providers map[string]struct {
			Module      string      `json:"module_address"`
			Expressions expressions `json:"expressions"`
		} `json:"provider_config"`
		Root module `json:"root_module"`
	} `json:"configuration"`

	// sources supply what a plan leaves out: locals and dynamic blocks.
	sources *sources
	// instances holds the resources by their address without its last index.
	instances map[string]map[string]*instance
}

type module struct {
	Resources []*configuredResource `json:"resources"`
	Calls     map[string]moduleCall `json:"module_calls"`
	Outputs   map[string]struct {
		Expression *expression `json:"expression"`
	} `json:"outputs"`
	Variables map[string]struct {
		Default   any  `json:"default"`
		Sensitive bool `json:"sensitive"`
	} `json:"variables"`
}

type moduleCall struct {
	Source      string      `json:"source"`
	Expressions expressions `json:"expressions"`
	ForEach     *expression `json:"for_each_expression"`
	Module      *module     `json:"module"`
}

type configuredResource struct {
	Address  string         `json:"address"`
	Provider string         `json:"provider_config_key"`
	ForEach  *expression    `json:"for_each_expression"`
	Raw      jsontext.Value `json:"expressions"`
	decoded  expressions
}

func (c *configuration) index(resources []*instance) {
	c.instances = map[string]map[string]*instance{}
	for _, r := range resources {
		a := parseAddress(r.address)
		block := within(a.modules, a.block)
		if c.instances[block] == nil {
			c.instances[block] = map[string]*instance{}
		}
		c.instances[block][a.key] = r
	}
}

// call returns the last of a chain of module calls, or a call of the root module. Its module is empty if the plan lacks it.
func (c *configuration) call(modules []step) moduleCall {
	call := moduleCall{Module: &c.Config.Root}
	for _, m := range modules {
		if call = call.Module.Calls[m.name]; call.Module == nil {
			call.Module = new(module)
		}
	}
	return call
}

// resource returns the block at an address, or nil.
func (c *configuration) resource(a address) *configuredResource {
	for _, block := range c.call(a.modules).Module.Resources {
		if block != nil && block.Address == a.block {
			return block
		}
	}
	return nil
}

// explain settles what it can of a resource's unknown values.
func (c *configuration) explain(r *instance, a address, dynamic expressions) error {
	if block := c.resource(a); block != nil {
		if block.decoded == nil {
			block.decoded = expressions{}
			if len(block.Raw) > 0 {
				if err := resource.Unmarshal(block.Raw, &block.decoded); err != nil {
					return fmt.Errorf("the configuration of %s: %w", r.address, withoutValues(err))
				}
			}
		}
		r.configured, r.provider = block.decoded, c.providerSettings(block.Provider)
	}
	(&explainer{config: c, at: a, computed: r.kind.computed, dynamic: dynamic}).block(r.attrs, r.configured)
	return nil
}

// A plan cannot tell var.region from "${var.region}-a", so a setting counts only if it has the right form.
var providerForms = map[string]func(string) bool{
	"project": audit.IsProjectID,
	"region":  regexp.MustCompile(`^[a-z]+-[a-z]+\d+$`).MatchString,
	"zone":    regexp.MustCompile(`^[a-z]+-[a-z]+\d+-[a-z0-9]+$`).MatchString,
}

func (c *configuration) providerSettings(key string) map[string]string {
	provider := c.Config.Providers[key]
	modules := parseAddress(provider.Module + ".provider").modules
	settings := map[string]string{}
	for name, fits := range providerForms {
		if value, _ := c.constant(modules, provider.Expressions[name]).(string); fits(value) {
			settings[name] = value
		} else if provider.Expressions[name] != nil {
			settings[name] = audit.Unnamed
		}
	}
	return settings
}

// constant returns the value of an expression that is a constant, or a variable that is not sensitive. Otherwise it returns nil.
func (c *configuration) constant(modules []step, e *expression) any {
	switch {
	case e == nil || e.ExpressionData == nil || len(e.References) > 1:
		return nil
	case len(e.References) == 0:
		return e.ConstantValue
	}
	steps := parseSteps(e.References[0])
	if len(steps) != 2 || steps[0].name != "var" {
		return nil
	}
	call, name := c.call(modules), steps[1].name
	switch variable := call.Module.Variables[name]; {
	case variable.Sensitive:
		return nil
	case len(modules) == 0:
		return c.Variables[name].Value
	case call.Expressions[name] == nil:
		return variable.Default
	}
	return c.constant(modules[:len(modules)-1], call.Expressions[name])
}
