package training

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestAccessLevel(t *testing.T) {
	type condition = audit.LevelCondition
	const other, and, or = "accessPolicies/7/accessLevels/admins", false, true
	listed, admins := condition{Members: []string{builder}}, condition{Members: []string{"user:ops@example.com"}}
	level := func(either bool, conditions ...condition) func(fixture) {
		return func(s fixture) {
			s.parts[audit.AccessLevels].Level = &audit.BasicLevel{Any: either, Conditions: conditions}
			s.inv.Training.Parts = []*audit.TrainingPart{{Source: s.LevelSource(other), Level: &audit.BasicLevel{Conditions: []condition{admins}}}}
		}
	}
	refused := []string{"basic.conditions refuses it"}
	runCases(t, accessLevel, []ruleCase{
		{name: "an added condition is ANDed", edit: level(and, admins, listed), want: refused, says: "combines its conditions with AND"},
		{name: "OR", edit: level(or, admins, listed)},
		{name: "not listed", edit: level(or, admins), want: refused, says: "does not admit"},
		{name: "anyone from some addresses", edit: level(and, condition{Circumstantial: true}, listed)},
		{name: "negated", edit: level(and, condition{Members: listed.Members, Negate: true}), want: refused},
		{name: "others are negated", edit: level(and, condition{Members: admins.Members, Negate: true})},
		{name: "a required level refuses", edit: level(and, listed, condition{Required: []string{other}}), want: refused},
		{name: "a required level is not known", edit: level(and, condition{Required: []string{other + "2"}}), skipped: true},
		{name: "missing", edit: without(audit.AccessLevels), want: []string{"basic.conditions missing"}},
		{name: "custom", edit: func(s fixture) { s.parts[audit.AccessLevels].Level = nil }, skipped: true},
		{name: "unknown", edit: denied(audit.AccessLevels), skipped: true},
	})
}
