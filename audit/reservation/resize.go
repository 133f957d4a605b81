package reservation

import (
	"fmt"
	"slices"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

// frozen returns the future reservation, if there is one, that keeps a reservation from being changed: a calendar block, or any other until it ends.
func frozen(p *audit.Pass, r *audit.Reservation) *audit.FutureReservation {
	if f := deliveredBy(p, r); f != nil && (f.Calendar || !over(f, p.Inventory.Now)) {
		return f
	}
	return nil
}

func deliveredBy(p *audit.Pass, r *audit.Reservation) *audit.FutureReservation {
	futures := futuresOf(p)[place{project: r.Project, zone: r.Zone}]
	if i := slices.IndexFunc(futures, func(f *audit.FutureReservation) bool { return delivers(f, r.Name) }); i >= 0 {
		return futures[i]
	}
	return nil
}

// fromGoogle reports whether a reservation holds what cannot be reserved on demand.
func fromGoogle(r *audit.Reservation) bool {
	return r.Dense || r.TPU != nil || isTPU(r.MachineType) || onlyByFuture(r.MachineType)
}

// ungrowable says why Compute Engine would, or might, refuse to enlarge a reservation, or nothing.
func ungrowable(p *audit.Pass, r *audit.Reservation) string {
	switch f := frozen(p, r); {
	case f != nil:
		return fmt.Sprintf("The reservation comes from future reservation %s, so it cannot be enlarged.", f.Name)
	case fromGoogle(r):
		return "More of this capacity comes only from Google, through a future reservation."
	case slices.ContainsFunc(r.Commitments, func(name string) bool { c, _ := commitmentOf(p, r, name); return !c.ComputeOnly }):
		return "The reservation is attached to a commitment, so it cannot be resized."
	case p.Inventory.Failed(audit.Source{Kind: audit.FutureReservations, Project: r.Project}, r.Zone):
		return "Whether the reservation can be enlarged is not known, since future reservations could not be read."
	}
	return ""
}

// growth returns the remedy that adds machines to a reservation and keeps the pools of some claims able to upgrade, or that says why none can be added.
func growth(p *audit.Pass, r *audit.Reservation, by int64, filling []*claim) audit.Remedy {
	if refusal := ungrowable(p, r); refusal != "" {
		return audit.Remedy{Advice: refusal}
	}
	changes, spare := keepUpgradable(p, filling, func(*claim) int64 { return 0 })
	by += spare
	remedy := audit.Remedy{
		Advice:  fmt.Sprintf("Or enlarge the reservation to %d.", r.Count+by),
		Changes: append(advice.Update(r.Resource, advice.Set(sizeField, audit.Number(r.Count+by)))[0].Changes, changes...),
		Cost:    billedFromNow(by, r.Machine),
	}
	if changes != nil {
		remedy.Cost += " " + oneAtATime
	}
	return remedy
}

// settlingIn is how long a new reservation is given to be taken into use.
const settlingIn = 7 * day

// toKeep says why no part of a reservation should be given up, or nothing.
func toKeep(p *audit.Pass, r *audit.Reservation) string {
	switch f := deliveredBy(p, r); {
	case len(r.Commitments) > 0:
		return "It is attached to a commitment, which is billed whatever becomes of it."
	case f != nil:
		return fmt.Sprintf("It comes from future reservation %s, and is billed for that whole period.", f.Name)
	case !r.CreatedAt.IsZero() && p.Inventory.Now.Sub(r.CreatedAt) < settlingIn:
		return "It is new, so its users may be on their way."
	case r.Sharing.Shared():
		return "Other projects may count on it, so ask them before giving any up."
	case suitsOf(p)[r.Name] != nil:
		return "A pool or a ComputeClass names it, or may be meant for it."
	case takenAutomatically(p, r) != differs || !poolsKnown(p, r) || unknownPoolMayUse(p, r):
		return "A pool or a ComputeClass may count on it."
	case !r.DeleteAt.IsZero():
		return "It deletes itself on " + moment(r.DeleteAt) + "."
	case fromGoogle(r):
		return "This capacity comes only from Google, so ask them before giving any up."
	case !p.Inventory.Knows(audit.Source{Kind: audit.FutureReservations, Project: r.Project}, r.Zone):
		return "Without the project's future reservations, it is not known whether any can be given up."
	}
	return ""
}

// release returns the remedies for a reservation that is not used in full: to use it or, where that is safe, to give up what is unused.
func release(p *audit.Pass, r *audit.Reservation, use string) []audit.Remedy {
	if reason := toKeep(p, r); reason != "" {
		return advice.Say(use + " " + reason)
	}
	verb, change := "delete it", audit.Change{Resource: r.Resource, Action: audit.Delete}
	if r.InUse > 0 {
		verb, change = fmt.Sprintf("shrink it to the %d in use", r.InUse), audit.Change{Resource: r.Resource, Edits: []audit.Edit{advice.Set(sizeField, audit.Number(r.InUse))}}
	}
	return []audit.Remedy{{Advice: use}, {
		Advice:  "Or, if no Slurm cluster, plain VM or ComputeClass is going to need it, " + verb + ".",
		Changes: []audit.Change{change},
		Cost:    fmt.Sprintf("That gives up %s, which may not be had again.", units(r, r.Count-r.InUse)),
	}}
}
