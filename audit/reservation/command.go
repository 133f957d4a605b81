package reservation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/pooldrift/pooldrift/audit"
)

// updatePool returns the gcloud command that changes a pool in place.
func updatePool(pool *audit.Pool, flags ...string) string {
	return poolCommand("update", pool, flags...)
}

func poolCommand(verb string, pool *audit.Pool, flags ...string) string {
	return gcloud([]string{"container", "node-pools", verb, pool.Name, "--cluster", pool.Cluster, "--location", pool.Location, "--project", pool.Project}, flags)
}

// changeReservation returns the gcloud command that applies a verb, such as "update", to a reservation.
func changeReservation(verb string, r *audit.Reservation, flags ...string) string {
	return gcloud(append(strings.Fields("compute reservations "+verb), r.Name, "--zone", r.Zone, "--project", r.Project), flags)
}

// createReservation returns the command that creates a reservation which fits the consumer.
func createReservation(who *consumer, owner, zone, name string, count int64) string {
	if chipsPerNode(who.MachineType) > 0 {
		return fmt.Sprintf("Request a %s reservation named %s in %s of project %s; TPU capacity comes through a future reservation.", series(who.MachineType), name, zone, owner)
	}
	flags := []string{"--machine-type", cmp.Or(who.MachineType, "MACHINE_TYPE"), "--vm-count", fmt.Sprint(max(count, 1))}
	flags = append(flags, acceleratorFlags(who.Accelerators)...)
	flags = append(flags, slices.Repeat([]string{"--local-ssd", "interface=scsi,size=375"}, int(min(max(who.SCSIDisks, 0), maxDisks)))...)
	flags = append(flags, slices.Repeat([]string{"--local-ssd", "interface=nvme,size=375"}, int(min(max(who.NVMeDisks, 0), maxDisks)))...)
	if platformKey(who.MinCPUPlatform) != "" {
		flags = append(flags, "--min-cpu-platform", who.MinCPUPlatform)
	}
	if who.PlacementPolicy != "" {
		flags = append(flags, "--resource-policies", "policy="+who.PlacementPolicy)
	}
	if who.Affinity.Type == specific {
		flags = append(flags, "--require-specific-reservation")
	}
	if owner != who.Project {
		flags = append(flags, "--share-setting", "projects", "--share-with", orPlaceholder(who.Project, "PROJECT"))
	}
	return gcloud([]string{"compute", "reservations", "create", name, "--zone", orPlaceholder(zone, "ZONE"), "--project", orPlaceholder(owner, "PROJECT")}, flags)
}

func orPlaceholder(id, placeholder string) string {
	if id == "" || id == audit.Unnamed {
		return placeholder
	}
	return id
}

// maxDisks is above what any VM can have. It keeps a mistyped count from becoming a command without end.
const maxDisks = 64

// resize returns the fix that gives a reservation another size. Only one of machines can be resized by its owner.
func resize(r *audit.Reservation, count int64) string {
	if r.TPU != nil {
		return fmt.Sprintf("Ask Google to make the reservation %s, or change the sizes of the pools that use it.", units(r, count))
	}
	return changeReservation("update", r, "--vm-count", fmt.Sprint(count))
}

// recreateNaming is the fix that makes a pool name a reservation. gcloud takes the name only with the affinity.
func recreateNaming(value string) string {
	return recreatePool("--reservation-affinity", "specific", "--reservation", value)
}

// recreatePool is the fix for what GKE cannot change in place.
func recreatePool(flags ...string) string {
	return "Recreate the pool with " + shellescape.QuoteCommand(flags) + "; this cannot be changed in place."
}

func gcloud(command, flags []string) string {
	return "gcloud " + shellescape.QuoteCommand(append(command, flags...))
}

var quote = shellescape.Quote
