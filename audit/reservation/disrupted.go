package reservation

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var disrupted = &audit.Rule{
	ID:       "reservation.disrupted",
	Severity: audit.Info,
	Doc:      "Reserved capacity is healthy, and was delivered in full.",
	Reason: "Group maintenance stops a block's VMs together, and an unhealthy block holds fewer machines. " +
		"The finding names the unhealthy blocks and sub-blocks that have been read, which are those of the reservations and blocks that pools name. " +
		"A future reservation that failed or was only partly delivered is a warning until its period is over.",
	Example: "Group maintenance of a reservation of B200 machines starts on Tuesday.",
	Fix:     "Checkpoint the workloads before the maintenance, and keep new pools off unhealthy blocks.",
	Source:  capacityDocs,
	Check: func(p *audit.Pass) {
		degraded := degradedBlocks(p)
		for r := range reservations(p) {
			if !r.MaintenanceAt.IsZero() {
				advice.Report(p, about(r, values{"resourceStatus.reservationMaintenance", "", r.MaintenanceAt.Format(time.RFC3339)},
					fmt.Sprintf("Group maintenance of the reservation starts on %s. Its VMs will be stopped.", moment(r.MaintenanceAt)),
					advice.Run("Checkpoint the workloads before then, and check the schedule.", advice.ReservationCommand("describe", r.Resource)...)))
			}
			if r.Unknown.Has(audit.PropertyHealth) {
				p.Skip(r.Resource, "")
			}
			if blocks := degraded[r.Resource]; r.Degraded || r.DegradedBlocks > 0 || blocks != nil {
				where := counted(max(r.DegradedBlocks, 1), "block")
				if blocks != nil {
					where = abridge(blocks)
				}
				advice.Report(p, about(r, values{"resourceStatus.healthInfo", "HEALTHY", "DEGRADED"},
					fmt.Sprintf("The reservation is DEGRADED, not HEALTHY, in %s. Nodes there may fail to start.", where),
					advice.Run("Keep new pools off the unhealthy blocks.", advice.ReservationCommand("blocks list", r.Resource)...)))
			}
		}
		for _, f := range p.Inventory.FutureReservations {
			if coming(f, p.Inventory.Now) == unknown {
				p.Skip(f.Resource, "")
			}
			if failed := f.Status == "FAILED" || f.Status == "FAILED_PARTIALLY_FULFILLED"; failed && !over(f, p.Inventory.Now) {
				advice.Report(p, audit.Finding{
					Severity: audit.Warning, Resource: f.Resource, Field: "status.procurementStatus", Expected: "FULFILLED", Actual: f.Status,
					Message:  fmt.Sprintf("The future reservation is %s: %d of %d were delivered. Pools that count on it will be short of nodes.", f.Status, f.Fulfilled, f.Count),
					Remedies: advice.Say("Ask Google Cloud support about the rest."),
				})
			}
		}
	},
}

// degradedBlocks describes each reservation's unhealthy blocks and sub-blocks. It skips the reservations in which the health of one is not known.
func degradedBlocks(p *audit.Pass) map[string][]string {
	reservationOf := func(block string) string {
		reservation, _, _ := strings.Cut(block, "/"+string(audit.ReservationBlocks)+"/")
		return reservation
	}
	for s, gaps := range p.Inventory.Read {
		if len(gaps) > 0 && (s.Kind == audit.ReservationBlocks || s.Kind == audit.ReservationSubBlocks) {
			p.Skip(reservationOf(s.Name), "")
		}
	}
	degraded := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(p.Inventory.BlockDetails)) {
		switch r := reservationOf(name); p.Inventory.BlockDetails[name].Health {
		case "", "HEALTHY":
		case "DEGRADED":
			degraded[r] = append(degraded[r], describeBlock(name))
		default:
			p.Skip(r, "")
		}
	}
	return degraded
}
