package tfconfig

import (
	"strings"
	"testing"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/input/tfmodule"
)

func TestAModulesMappingThatPanicsNamesItsFileAndStopsNoOther(t *testing.T) {
	buggy := &tfmodule.Module{Name: "buggy", Add: func(_ *tfmodule.Call, c *input.Contents) (string, error) {
		c.Pools = append(c.Pools, &audit.Pool{Name: "half made"})
		panic("a bug")
	}}
	all, _, err := readCalls([]pendingCall{
		{module: buggy, at: input.Place{File: "bad.tf", Line: 3}},
		{module: tfmodule.Toolkit, label: "good", at: input.Place{File: "good.tf", Line: 1}},
	}, 0)
	if err != nil {
		t.Fatal(err)
	}
	found := audit.Evaluate(&all[0].Inventory, nil).Findings
	if len(found) != 1 || !strings.Contains(found[0].Message, "bad.tf: internal error: a bug") || len(all[0].Pools) != 0 || len(all[1].Pools) != 1 {
		t.Errorf("findings %+v, with %d and %d pools", found, len(all[0].Pools), len(all[1].Pools))
	}
}
