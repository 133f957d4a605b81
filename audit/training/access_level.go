package training

import (
	"fmt"
	"path"
	"slices"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var accessLevel = &audit.Rule{
	ID:       "training.access-level",
	Severity: audit.Error,
	Doc:      "The access level admits the builder, all its conditions considered.",
	Reason: "Inside a service perimeter, the builder's calls are refused unless the level admits it. Being listed is not enough: conditions are combined with AND unless the level says OR. " +
		"Negation and required levels are followed. The rule fires only if no request of the builder's could pass, whatever its address or device. A custom level is not judged.",
	Example: "The module adds a condition for the builder to a level that already has one for the administrators, and the level combines them with AND.",
	Fix:     "List the builder in every condition that has members, or combine the conditions with OR.",
	Source:  googleDocs + "access-context-manager/docs/access-level-attributes",
	Check: eachLive(func(d deployment) {
		resource, part, ok := d.part(audit.AccessLevels)
		if !ok {
			return
		}
		a := admission{deployment: d, member: "serviceAccount:" + d.Builder(), answers: map[string]answer{}}
		name := path.Base(resource)
		f := audit.Finding{Resource: resource, Field: "basic.conditions", Expected: "admits " + d.Builder(), Actual: "refuses it"}
		switch {
		case part == nil:
			f.Actual = "missing"
			f.Message = fmt.Sprintf("Access level %s does not exist, so it does not admit %s.", d.AccessLevelName, d.Builder())
			f.Remedies = advice.Say("Create the level and apply the module again, or correct access_level_name.")
		case a.level(d.AccessLevelName) != no:
			if a.unread {
				d.pass.Skip(resource, "")
			}
			return
		case !part.Level.Any && slices.ContainsFunc(part.Level.Conditions, func(c audit.LevelCondition) bool { return slices.Contains(c.Members, a.member) && a.condition(c) != no }):
			f.Message = fmt.Sprintf("Access level %s lists %s, but combines its conditions with AND, and another of them shuts it out. Builds inside the perimeter are refused.", name, d.Builder())
			f.Remedies = advice.Say(fmt.Sprintf("Make every condition of %s admit %s. If each is meant to be enough by itself, set combining_function to OR.", name, a.member))
		default:
			f.Message = fmt.Sprintf("Access level %s does not admit %s. Builds inside the perimeter are refused.", name, d.Builder())
			f.Remedies = advice.Say(fmt.Sprintf("Make the conditions of %s admit %s: one of them if they are combined with OR, and all with AND.", name, a.member))
		}
		d.report(f)
	}),
}

// An answer is a truth value of three: AND is the least of its operands, OR the greatest, and NOT the negative.
type answer int

const (
	no answer = iota - 1
	maybe
	yes
)

// An admission works out whether levels admit one member.
type admission struct {
	deployment
	member  string
	answers map[string]answer
	// unread is set once an answer is maybe because a level is custom or could not be read.
	unread bool
}

func (a *admission) level(name string) answer {
	if known, ok := a.answers[name]; ok {
		return known
	}
	a.answers[name] = maybe // This ends a cycle.
	var part *audit.TrainingPart
	if levelName.MatchString(name) {
		part, _ = a.read(a.LevelSource(name))
	}
	if part == nil || part.Level == nil || len(part.Level.Conditions) == 0 {
		a.unread = true
		return maybe
	}
	var each []answer
	for _, c := range part.Level.Conditions {
		each = append(each, a.condition(c))
	}
	a.answers[name] = slices.Min(each)
	if part.Level.Any {
		a.answers[name] = slices.Max(each)
	}
	return a.answers[name]
}

func (a *admission) condition(c audit.LevelCondition) answer {
	result := yes
	if c.Circumstantial {
		result = maybe
	}
	if len(c.Members) > 0 && !slices.Contains(c.Members, a.member) {
		result = no
	}
	for _, name := range c.Required {
		if result != no {
			result = min(result, a.level(name))
		}
	}
	if c.Negate {
		return -result
	}
	return result
}
