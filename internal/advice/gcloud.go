package advice

import (
	"fmt"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/pooldrift/pooldrift/audit"
)

// resources are those whose other settings a command must repeat, by full name.
type resources struct {
	pools          map[string]*audit.Pool
	onPremClusters map[string]*audit.OnPremCluster
	onPremPools    map[string]*audit.OnPremPool
}

func resourcesOf(inv *audit.Inventory) *resources {
	return &resources{
		byName(inv.Pools, func(r *audit.Pool) string { return r.Resource }),
		byName(inv.OnPremClusters, func(r *audit.OnPremCluster) string { return r.Resource }),
		byName(inv.OnPremPools, func(r *audit.OnPremPool) string { return r.Resource }),
	}
}

func byName[R any](all []R, name func(R) string) map[string]R {
	index := make(map[string]R, len(all))
	for _, r := range all {
		index[name(r)] = r
	}
	return index
}

// A way is how to make a change to a live resource.
type way struct {
	// commands is nil if gcloud cannot make the change, and legend explains their placeholders.
	commands []string
	legend   string
	// prose says the same without a command.
	prose string
}

func (x *resources) wayTo(c audit.Change, subject string) way {
	switch {
	case x.pools[c.Resource] != nil:
		return poolWay(x.pools[c.Resource], c, subject)
	case x.onPremClusters[c.Resource] != nil:
		return onPremClusterWay(x.onPremClusters[c.Resource], c, subject)
	case x.onPremPools[c.Resource] != nil:
		return onPremPoolWay(x.onPremPools[c.Resource], c, subject)
	case strings.HasPrefix(c.Resource, "//compute.googleapis.com/"):
		return computeWay(c, subject)
	}
	return inWords(c, subject)
}

// inWords is the way to make a change that no tool of Google's makes.
func inWords(c audit.Change, subject string) way {
	settings, _ := api.Spell(c.Edits)
	prose := phrases(settings, false) + "."
	prose = strings.ToUpper(prose[:1]) + prose[1:]
	if c.Action == audit.Recreate {
		prose += fmt.Sprintf(" This cannot change in place, so recreate %s, with all its nodes.", subject)
	}
	return way{prose: prose}
}

// flagged is the way to make a change with one command, given its flags.
func flagged(c audit.Change, subject string, command []string, flags []Setting) way {
	var choices []string
	for _, e := range c.Edits {
		if choice, ok := e.Value.(audit.Choice); ok && !slices.Contains(choices, choice.Placeholder+" with "+choice.Meaning) {
			choices = append(choices, choice.Placeholder+" with "+choice.Meaning)
		}
	}
	w := way{commands: []string{gcloud(append(command, arguments(flags)...)...)}}
	if choices != nil {
		w.legend = "Replace " + enumerate(choices) + "."
	}
	w.prose = strings.TrimSpace(fmt.Sprintf("Update %s with %s. %s", subject, shellescape.QuoteCommand(arguments(flags)), w.legend))
	return w
}

// arguments spells settings whose names are flags.
func arguments(flags []Setting) (words []string) {
	for _, f := range flags {
		switch f.Value.(type) {
		case nil:
		case audit.Switch:
			words = append(words, f.Name)
		default:
			words = append(words, f.Name, word(f.Value))
		}
	}
	return words
}

// word spells a value for a command.
func word(v audit.Value) string {
	switch v := v.(type) {
	case audit.List:
		return strings.Join(v, ",")
	case audit.Choice:
		return v.Placeholder
	}
	return fmt.Sprint(v)
}

func gcloud(arguments ...string) string { return "gcloud " + shellescape.QuoteCommand(arguments) }

// OrPlaceholder returns a part of a resource's name or, if the input does not give it, a placeholder.
func OrPlaceholder(id, placeholder string) string {
	if id == "" || id == audit.Unnamed {
		return placeholder
	}
	return id
}

// valueOf returns the value that edits give a field, or nil.
func valueOf(edits []audit.Edit, field string) audit.Value {
	if i := slices.IndexFunc(edits, func(e audit.Edit) bool { return e.Field == field }); i >= 0 {
		return edits[i].Value
	}
	return nil
}
