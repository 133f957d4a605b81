package reservation

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

// A draft is a consumer as a remedy would leave it, with the edits that make it so.
type draft struct {
	consumer
	p *audit.Pass
	// was is the consumer as it is.
	was   *consumer
	edits []audit.Edit
	// others are the changes to its reservations, and to the pools beside it.
	others        []audit.Change
	advice, costs []string
	// open is set once an edit leaves the nodes' shape to the user.
	open bool
	// shrinks is set if it only fits with fewer nodes.
	shrinks bool
	// instead is advice that takes the place of all edits, where they would not work or would do harm.
	instead string
}

func newDraft(p *audit.Pass, who *consumer) *draft {
	d := &draft{consumer: *who, p: p, was: who}
	if who.class != nil {
		d.class = new(*who.class)
	}
	return d
}

// edit adds an edit, in place of an earlier one to its field.
func (d *draft) edit(e audit.Edit) {
	d.edits = append(slices.DeleteFunc(d.edits, func(other audit.Edit) bool { return other.Field == e.Field }), e)
}

func (d *draft) set(field string, value audit.Value) { d.edit(advice.Set(field, value)) }

// setText removes a field if the value is empty.
func (d *draft) setText(field, value string) {
	if value == "" {
		d.set(field, nil)
	} else {
		d.set(field, audit.Text(value))
	}
}

func (d *draft) choose(field, meaning string) {
	d.set(field, advice.Choose(meaning))
	d.open = true
}

func (d *draft) edited(prefix string) bool {
	return slices.ContainsFunc(d.edits, func(e audit.Edit) bool { return strings.HasPrefix(e.Field, prefix) })
}

// cost says what a pool spends or loses. A priority has no nodes of its own to lose.
func (d *draft) cost(format string, args ...any) {
	if d.pool != nil {
		d.costs = append(d.costs, fmt.Sprintf(format, args...))
	}
}

// name makes the draft name a reservation.
func (d *draft) name(ref reference) {
	if d.Affinity.Type != specific {
		d.set(typeField, audit.Text(specific))
	}
	if d.Affinity.Key != nameKey {
		d.set(keyField, audit.Text(nameKey))
	}
	switch values, value := d.Affinity.Values, ref.String(); {
	case len(values) != 1 || values[0] == "":
		d.set(valuesField, audit.List{value})
	case values[0] != value:
		d.edit(advice.Replace(valuesField, values[0], audit.Text(value)))
	}
	d.Affinity = audit.Affinity{Type: specific, Key: nameKey, Values: []string{ref.String()}}
}

// nameNone gives the draft an affinity of a type that names no reservation.
func (d *draft) nameNone(affinity string) {
	if d.Affinity.Type != affinity {
		d.set(typeField, audit.Text(affinity))
	}
	if d.Affinity.Key != "" {
		d.set(keyField, nil)
	}
	if len(d.Affinity.Values) > 0 {
		d.set(valuesField, nil)
	}
	d.Affinity = audit.Affinity{Type: affinity}
}

// keepTo moves the draft to some zones.
func (d *draft) keepTo(zones []string) {
	if !slices.Equal(zones, d.Zones) {
		d.set("locations", audit.List(zones))
		d.Zones = zones
	}
}

// refit gives the draft the shape that a reservation holds.
func (d *draft) refit(r *audit.Reservation) {
	for _, prop := range shape {
		if _, v := prop.compare(d.p, &d.consumer, r); v == differs || v == doubtful {
			prop.fit(d, r)
		}
	}
	if lacksMachine(&d.consumer, r) {
		machine.fit(d, r)
	}
}

// fits reports whether nothing is known to keep the draft from a reservation's shape.
func (d *draft) fits(r *audit.Reservation) bool {
	return !slices.ContainsFunc(shape, func(prop property) bool {
		_, v := prop.compare(d.p, &d.consumer, r)
		return v == differs || v == doubtful
	})
}

const impossible = "No node can have the GPUs or disks that the reservation holds. Name another reservation, or have this one replaced."

// inPlace lists what GKE can change without recreating the pool.
var inPlace = []string{"locations", "config.machineType", "config.accelerators.", "autoscaling.", "nodeCount", "upgradeSettings."}

func (d *draft) action() audit.Action {
	fixed := slices.ContainsFunc(d.edits, func(e audit.Edit) bool {
		return !slices.ContainsFunc(inPlace, func(prefix string) bool { return strings.HasPrefix(e.Field, prefix) })
	})
	// gcloud updates a machine type or GPUs but not both at once, and neither is valid without the other.
	if fixed || d.open || d.edited("config.machineType") && d.edited("config.accelerators") {
		return audit.Recreate
	}
	return audit.Update
}

func (d *draft) remedies() []audit.Remedy {
	if d.instead != "" {
		return advice.Say(d.instead)
	}
	changes := d.others
	if len(d.edits) > 0 {
		changes = append(changes, audit.Change{Resource: d.Resource, Action: d.action(), Edits: d.edits})
	}
	if d.action() == audit.Update {
		if d.edited("config.") {
			d.cost("This replaces the pool's nodes.")
		}
		if series(d.MachineType) != series(d.was.MachineType) {
			d.cost("Check first that its boot disk type and its workloads suit %s machines.", series(d.MachineType))
		}
		if left := slices.DeleteFunc(slices.Clone(d.was.Zones), func(zone string) bool { return slices.Contains(d.Zones, zone) }); len(left) > 0 {
			d.cost("This takes the pool out of %s, and deletes any nodes that it has there.", strings.Join(left, ", "))
		}
	}
	if changes == nil && d.advice == nil {
		return nil
	}
	return []audit.Remedy{{Advice: strings.Join(d.advice, " "), Changes: changes, Cost: strings.Join(d.costs, " ")}}
}
