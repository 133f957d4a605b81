package tfplan

import (
	"regexp"
	"strings"
)

// A step is a name in an address or a reference, with its index in brackets if it has one.
type step struct{ name, key string }

var stepPattern = regexp.MustCompile(`([^.\[]+)(\[(?:"(?:\\.|[^"\\])*"|[^\]]*)\])?`)

func parseSteps(s string) []step {
	var steps []step
	for _, match := range stepPattern.FindAllStringSubmatch(s, -1) {
		steps = append(steps, step{match[1], match[2]})
	}
	return steps
}

// An address is that of a resource instance, taken apart.
type address struct {
	// modules are the calls that lead to the resource.
	modules []step
	// block is TYPE.NAME or data.TYPE.NAME, and key the instance's index.
	block, key string
}

func parseAddress(s string) address {
	var a address
	steps := parseSteps(s)
	for ; len(steps) > 2 && steps[0].name == "module"; steps = steps[2:] {
		a.modules = append(a.modules, steps[1])
	}
	var names []string
	for _, s := range steps {
		names, a.key = append(names, s.name), s.key
	}
	a.block = strings.Join(names, ".")
	return a
}

// within returns the address of something in a module instance.
func within(modules []step, local string) string {
	var prefix strings.Builder
	for _, m := range modules {
		prefix.WriteString("module." + m.name + m.key + ".")
	}
	return prefix.String() + local
}
