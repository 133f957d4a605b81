package reservation

import (
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

// classUse says which automatic reservations the priorities that name none could consume.
type classUse struct {
	taken map[*audit.Reservation]bool
	// found is differs for a priority that could consume none.
	found map[*consumer]verdict
}

var classUseOf = audit.Derive(func(p *audit.Pass) classUse {
	use := classUse{map[*audit.Reservation]bool{}, map[*consumer]verdict{}}
	for _, who := range consumersOf(p) {
		if who.class == nil || !takesAutomatic(who) || who.provisioning != "" {
			continue
		}
		use.found[who] = differs
		for _, r := range p.Inventory.Reservations {
			if r.Specific || r.TPU != nil || unusable(r) || len(who.Zones) > 0 && !slices.Contains(who.Zones, r.Zone) || needsShare(p, r, who.Project) {
				continue
			}
			if found, _ := differences(p, who, r); len(found) == 0 {
				use.taken[r], use.found[who] = true, matches
			}
		}
	}
	return use
})

var classAffinities = strings.NewReplacer(specific, "Specific", automaticOnly, "AnyThenFail", automatic, "AnyBestEffort", noReservation, "None")

// reword puts a finding on a ComputeClass in the class's terms. One on a real pool comes back as it is.
func reword(who *consumer, f audit.Finding) audit.Finding {
	if who.class == nil {
		return f
	}
	if rest, ok := strings.CutPrefix(f.Message, "The pool "); ok {
		f.Message = "A priority of ComputeClass " + who.Name + " " + rest
	} else {
		f.Message = "In ComputeClass " + who.Name + ", t" + strings.TrimPrefix(f.Message, "T")
	}
	f.Message = strings.Replace(classAffinities.Replace(f.Message), willFail, "The priority will get no nodes from it.", 1)
	return f
}
