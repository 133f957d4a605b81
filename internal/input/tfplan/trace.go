package tfplan

import (
	"slices"
	"strings"
)

// A trace follows an expression's references through variables, locals and outputs, to the resources that its value comes from.
type trace struct {
	config *configuration
	seen   map[string]bool

	sources    []*instance
	attributes []string
	// lost is set if some reference leads where the plan does not show: to a local whose source is missing, or to a resource that is not read.
	lost bool
}

// trace follows an expression of the resource at an address. The expression may be nil.
func (c *configuration) trace(at address, e *expression) *trace {
	t := &trace{config: c}
	if e != nil {
		var forEach *expression
		if block := c.resource(at); block != nil {
			forEach = block.ForEach
		}
		t.seen = map[string]bool{}
		t.follow(scope{at.modules, at.key, forEach}, e)
	}
	return t
}

// known reports whether the value depends on nothing that could be unknown in a plan.
func (t *trace) known() bool { return !t.lost && len(t.sources) == 0 }

// single returns the only resource that the value comes from and the attributes used, or nil.
func (t *trace) single() (*instance, []string) {
	if t.lost || len(t.sources) != 1 {
		return nil, nil
	}
	return t.sources[0], t.attributes
}

// A scope is where an expression stands: in a module instance, and in an instance of a block that may have for_each.
type scope struct {
	modules []step
	key     string
	forEach *expression
}

func (t *trace) follow(in scope, e *expression) {
	if e == nil || e.ExpressionData == nil {
		return
	}
	// Only beside an index is a reference to a whole block taken to mean its instance of the same index.
	if !slices.Contains(e.References, "each.key") && !slices.Contains(e.References, "count.index") {
		in.key = ""
	}
	for i, reference := range e.References {
		// Each reference is followed by the shorter ones that it starts with.
		if i > 0 && (strings.HasPrefix(e.References[i-1], reference+".") || strings.HasPrefix(e.References[i-1], reference+"[")) {
			continue
		}
		if id := within(in.modules, reference); !t.seen[id] || strings.HasPrefix(reference, "each.") && in.forEach != nil {
			t.seen[id] = true
			t.followReference(in, parseSteps(reference))
		}
	}
}

func (t *trace) followReference(in scope, steps []step) {
	if len(steps) < 2 {
		t.lost = true
		return
	}
	switch name := steps[1].name; steps[0].name {
	case "count", "path", "terraform":
	case "each":
		if name != "key" {
			t.follow(scope{modules: in.modules}, in.forEach)
		}
	case "var":
		if n := len(in.modules); n > 0 {
			call := t.config.call(in.modules)
			t.follow(scope{in.modules[:n-1], in.modules[n-1].key, call.ForEach}, call.Expressions[name])
		}
	case "local":
		value := t.config.sources.locate(&t.config.Config.Root, address{modules: in.modules, block: "local." + name}).value
		t.lost = t.lost || value == nil
		t.follow(scope{modules: in.modules}, value)
	case "module":
		inner := append(slices.Clip(in.modules), steps[1])
		if len(steps) < 3 || t.config.call(inner).Module.Outputs[steps[2].name].Expression == nil {
			t.lost = true
			return
		}
		t.follow(scope{modules: inner}, t.config.call(inner).Module.Outputs[steps[2].name].Expression)
	case "data":
		t.reach(in, "data."+name, steps[2:])
	default:
		t.reach(in, steps[0].name, steps[1:])
	}
}

// reach records the resource of a type that the steps, a name and perhaps an attribute, refer to.
func (t *trace) reach(in scope, resourceType string, steps []step) {
	if len(steps) == 0 {
		t.lost = true
		return
	}
	instances := t.config.instances[within(in.modules, resourceType+"."+steps[0].name)]
	r := instances[steps[0].key]
	if r == nil && steps[0].key == "" {
		r = instances[in.key]
	}
	if r == nil {
		t.lost = true
		return
	}
	if !slices.Contains(t.sources, r) {
		t.sources = append(t.sources, r)
	}
	if len(steps) > 1 {
		t.attributes = append(t.attributes, steps[1].name)
	}
}
