package inputs

import (
	"strings"
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestUnknown(t *testing.T) {
	for _, tc := range []struct {
		input      audit.UnknownInput
		field, fix string
	}{
		{audit.UnknownInput{Path: "taints[2].efect", Nearest: "effect"}, "taints.efect", "Rename it to effect"},
		{audit.UnknownInput{Path: "owner"}, "owner", "Check the name"},
	} {
		inv := &audit.Inventory{ModuleCalls: []*audit.ModuleCall{{Resource: "r", Module: "Ocean", Unknown: []audit.UnknownInput{tc.input}}}}
		got := audit.Evaluate(inv, Rules()).Findings
		if len(got) != 1 || got[0].Field != tc.field || !strings.HasPrefix(got[0].Fix, tc.fix) || !strings.Contains(got[0].Message, tc.input.Nearest) {
			t.Errorf("%s: findings = %+v", tc.input.Path, got)
		}
	}
}
