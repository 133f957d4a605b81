package audit_test

import (
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/audit/rules"
)

func inventory() *audit.Inventory {
	return &audit.Inventory{
		Pools: []*audit.Pool{{
			Resource: "//container.googleapis.com/projects/ml-prod/locations/us-central1/clusters/train/nodePools/cpu",
			Project:  "ml-prod", Location: "us-central1", Cluster: "train", Name: "cpu", Zones: []string{"us-central1-b"},
			Machine:  audit.Machine{MachineType: "n2-standard-16"},
			Affinity: audit.Affinity{Type: "SPECIFIC_RESERVATION", Key: "compute.googleapis.com/reservation-name", Values: []string{"batch"}},
		}},
		Reservations: []*audit.Reservation{{
			Resource: "//compute.googleapis.com/projects/ml-prod/zones/us-central1-b/reservations/batch",
			Project:  "ml-prod", Zone: "us-central1-b", Name: "batch", Status: "READY", Specific: true,
			Machine: audit.Machine{MachineType: "n2-standard-32"}, Count: 8, InUse: 6,
		}},
	}
}

func ExampleEvaluate() {
	for _, f := range audit.Evaluate(inventory(), rules.All()).Findings {
		fmt.Println(f.Severity, f.Rule, audit.ShortName(f.Resource))
		fmt.Println(f.Message)
	}
	// Output:
	// error reservation.machine-type ml-prod/us-central1/train/cpu
	// The pool runs n2-standard-16, but reservation batch in us-central1-b holds n2-standard-32. New nodes in that zone will fail to start.
}

// A rule of your own runs beside the built-in ones, or by itself.
func ExampleRule() {
	oneZone := &audit.Rule{
		ID:       "acme.one-zone",
		Severity: audit.Warning,
		Doc:      "A pool runs in more than one zone.",
		Check: func(p *audit.Pass) {
			for _, pool := range p.Inventory.Pools {
				if len(pool.Zones) == 0 || pool.Unknown.Has(audit.PropertyZones) {
					p.Skip(pool.Resource, "")
				} else if len(pool.Zones) == 1 {
					p.Report(audit.Finding{Resource: pool.Resource, Message: "The pool runs only in " + pool.Zones[0] + ".", Fix: "Add a zone."})
				}
			}
		},
	}
	for _, f := range audit.Evaluate(inventory(), []*audit.Rule{oneZone}).Findings {
		fmt.Println(f.Severity, f.Rule, f.Message)
	}
	// Output: warning acme.one-zone The pool runs only in us-central1-b.
}
