package resource

import (
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/pooldrift/pooldrift/audit"
)

func added[R Resource](t *testing.T, r R, reply string) *audit.Inventory {
	t.Helper()
	if err := json.Unmarshal([]byte(reply), r); err != nil {
		t.Fatal(err)
	}
	inv := new(audit.Inventory)
	r.AddTo(inv)
	return inv
}

func TestAValueThatGoogleAddsIsUnknown(t *testing.T) {
	for fields, want := range map[string]audit.Property{
		`"config": {"reservationAffinity": {"consumeReservationType": "NEW"}}`: audit.PropertyAffinity,
		`"config": {"hostMaintenancePolicy": {"maintenanceInterval": "NEW"}}`:  audit.PropertyMaintenance,
		`"placementPolicy": {"type": "NEW"}`:                                   audit.PropertyPlacement,
		`"upgradeSettings": {"strategy": "NEW"}`:                               audit.PropertyUpgrade,
	} {
		reply := `{"selfLink": "https://container.googleapis.com/v1/projects/p/locations/l/clusters/c/nodePools/n", ` + fields + `}`
		if got := added(t, new(NodePool), reply).Pools[0].Unknown; !got.Has(want) {
			t.Errorf("%s: unknown = %b, want %b", fields, got, want)
		}
	}
	for fields, want := range map[string]audit.Property{
		`"specificReservation": {"instanceProperties": {"localSsds": [{"interface": "NEW"}]}}`: audit.PropertyLocalSSD,
		`"specificReservation": {"instanceProperties": {"maintenanceInterval": "NEW"}}`:        audit.PropertyMaintenance,
		`"resourceStatus": {"healthInfo": {"healthStatus": "NEW"}}`:                            audit.PropertyHealth,
	} {
		reply := `{"selfLink": "https://www.googleapis.com/compute/v1/projects/p/zones/z/reservations/r", ` + fields + `}`
		if got := added(t, new(Reservation), reply).Reservations[0].Unknown; !got.Has(want) {
			t.Errorf("%s: unknown = %b, want %b", fields, got, want)
		}
	}
}

func TestValidationChecksThatBlockNothing(t *testing.T) {
	for option, want := range map[string][2]bool{"SKIP_VALIDATION_CHECK_BLOCKING": {true, false}, "OPTIONS_UNSPECIFIED": {}, "NEW": {false, true}} {
		reply := `{"name": "projects/p/locations/l/vmwareClusters/c", "validationCheck": {"option": "` + option + `"}}`
		if c := added(t, new(VMwareCluster), reply).OnPremClusters[0]; [2]bool{c.ChecksWaived, c.ChecksUnknown} != want {
			t.Errorf("%s: waived = %t, unknown = %t", option, c.ChecksWaived, c.ChecksUnknown)
		}
	}
}

func TestACommitmentIsComputeOnlyIfItSaysSo(t *testing.T) {
	for resources, want := range map[string]bool{`{"type": "VCPU"}, {"type": "MEMORY"}`: true, `{"type": "VCPU"}, {"type": "ACCELERATOR"}`: false, "": false} {
		reply := `{"selfLink": "https://www.googleapis.com/compute/v1/projects/p/regions/r/commitments/c", "resources": [` + resources + `]}`
		if got := added(t, new(Commitment), reply).Commitments[0].ComputeOnly; got != want {
			t.Errorf("[%s]: ComputeOnly = %t", resources, got)
		}
	}
}
