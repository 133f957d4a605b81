package reservation

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pooldrift/pooldrift/audit"
)

// Programs written against the release give a class's priority as a pool with Class set.
func TestAPriorityGivenAsAPoolHasTheSameFindings(t *testing.T) {
	priority := audit.Priority{
		Resource: audit.PriorityName(home, "trainers", "bank"), Project: home, Affinity: naming("bank"),
		ClassPriority: audit.ClassPriority{Family: "c3", AnyZone: true},
	}
	asClass, asPool := newWorld(), newWorld()
	asClass.ComputeClasses = []audit.ComputeClass{{Name: "trainers", Priorities: []audit.Priority{priority}}}
	asPool.Pools = append(asPool.Pools, &audit.Pool{
		Resource: priority.Resource, Project: home, Name: "trainers", Affinity: priority.Affinity, Class: &priority.ClassPriority,
		Unknown: audit.PropertyMachineType | audit.PropertyAccelerators | audit.PropertyLocalSSD | audit.PropertyCPUPlatform | audit.PropertyPlacement,
	})
	want, got := audit.Evaluate(asClass.Inventory, Rules()).Findings, audit.Evaluate(asPool.Inventory, Rules()).Findings
	if len(want) != 1 || want[0].Rule != machineType.ID || audit.ShortName(want[0].Resource) != "ComputeClass trainers" {
		t.Fatalf("findings = %+v", want)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-class +pool:\n%s", diff)
	}
}
