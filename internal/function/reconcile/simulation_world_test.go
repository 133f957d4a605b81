package reconcile

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/audit/rules"
	"github.com/pooldrift/pooldrift/internal/source"
	"github.com/pooldrift/pooldrift/internal/source/scope"
	"github.com/pooldrift/pooldrift/internal/survey"
)

// The hub owns a reservation, which a pool in each project names. prod also has an on-prem cluster, and dev comes and goes.
const (
	hub, prod, dev = "capacity-hub", "ml-prod", "ml-dev"

	simRegion, simZone = "us-central1", "us-central1-b"
	simReservation     = "//compute.googleapis.com/projects/" + hub + "/zones/" + simZone + "/reservations/shared"
	simCluster         = "//gkeonprem.googleapis.com/projects/" + prod + "/locations/" + simRegion + "/vmwareClusters/edge"
)

var (
	simProjects  = []string{hub, prod, dev}
	simNumbers   = map[string]string{hub: "100", prod: "101", dev: "102"}
	simTargets   = []audit.Target{{Project: hub, Family: audit.GKE}, {Project: prod, Family: audit.GKE}, {Project: dev, Family: audit.GKE}, onPremTarget}
	onPremTarget = audit.Target{Project: prod, Family: audit.OnPrem}
	simRules     = rules.All()
	simShares    = []audit.Sharing{
		{Type: "SPECIFIC_PROJECTS", Projects: []string{"101", "102"}},
		{Type: "SPECIFIC_PROJECTS", Projects: []string{"101"}},
		{Type: "ORGANIZATION"},
		{Type: "LOCAL"},
	}
)

func simFamilies(project string) []audit.Family {
	if project == prod {
		return []audit.Family{audit.GKE, audit.OnPrem}
	}
	return []audit.Family{audit.GKE}
}

// A world is the cloud at one moment. It is also a scope that never fails.
type world struct {
	reservation machines
	share       int
	pools       [3]machines
	// In the on-prem cluster and its pool, odd stands for the state ERROR.
	cluster, clusterPool machines
	devLeft              bool
}

// machines is a reservation or a pool. An odd one has the other machine type.
type machines struct {
	gone, odd, fixed bool
	size             int64
}

func (m machines) machine() audit.Machine {
	if m.odd {
		return audit.Machine{MachineType: "n2-standard-16"}
	}
	return audit.Machine{MachineType: "n2-standard-8"}
}

func (m machines) health() audit.Health {
	if m.odd {
		return audit.Health{State: "ERROR"}
	}
	return audit.Health{State: "RUNNING"}
}

func (m *machines) change(rng *rand.Rand) {
	switch n := rng.IntN(5); {
	case m.gone || n == 0:
		m.gone = !m.gone
	case n <= 2:
		m.odd = !m.odd
	default:
		m.size = 1 + rng.Int64N(8)
	}
}

func newWorld(rng *rand.Rand) world {
	w := world{reservation: machines{size: 4 + rng.Int64N(6)}, share: 2 * rng.IntN(2)}
	for i := range w.pools {
		w.pools[i] = machines{fixed: rng.IntN(2) == 0, size: 1 + rng.Int64N(4)}
	}
	return w
}

// change makes one change, and returns the resource that its log entry names. Moving a project has no entry.
func (w *world) change(rng *rand.Rand, mayMove bool) string {
	switch n := rng.IntN(12); {
	case n < 3:
		w.pools[n].change(rng)
		return poolName(simProjects[n])
	case n < 5:
		w.pools[n-2].change(rng)
		return poolName(simProjects[n-2])
	case n == 5:
		w.share = rng.IntN(len(simShares))
	case n == 6:
		w.cluster.change(rng)
		return simCluster
	case n == 7:
		w.clusterPool.change(rng)
		return simCluster + "/vmwareNodePools/workers"
	case n < 10 && mayMove:
		w.devLeft = !w.devLeft
		return ""
	default:
		w.reservation.change(rng)
	}
	return simReservation
}

func poolName(project string) string {
	return "//container.googleapis.com/projects/" + project + "/locations/" + simRegion + "/clusters/train/nodePools/workers"
}

func (w world) read(_ context.Context, s audit.Source) (r source.Reading) {
	found := &r.Found
	pool := w.pools[slices.Index(simProjects, s.Project)]
	group := "//compute.googleapis.com/projects/" + s.Project + "/zones/" + simZone + "/instanceGroupManagers/workers"
	switch {
	case s.Kind == audit.Projects:
		found.Projects = []audit.Project{{ID: s.Project, Number: simNumbers[s.Project]}}
	case s.Kind == audit.Clusters && !pool.gone:
		p := &audit.Pool{
			Resource: poolName(s.Project), Project: s.Project, Location: simRegion, Cluster: "train", Name: "workers",
			Zones: []string{simZone}, Status: "RUNNING", Machine: pool.machine(), InstanceGroups: []string{group},
			Affinity: audit.Affinity{Type: "SPECIFIC_RESERVATION", Key: "compute.googleapis.com/reservation-name", Values: []string{"projects/" + hub + "/reservations/shared"}},
			Upgrade:  audit.Upgrade{Strategy: "SURGE", MaxUnavailable: 1},
		}
		if !pool.fixed {
			p.Autoscaling = &audit.Autoscaling{Min: pool.size, Max: pool.size + 1}
		}
		found.Pools = []*audit.Pool{p}
	case s.Kind == audit.InstanceGroups && !pool.gone:
		found.InstanceGroups = []audit.InstanceGroup{{Resource: group, TargetSize: pool.size}}
	case s.Kind == audit.Reservations && s.Project == hub && !w.reservation.gone:
		found.Reservations = []*audit.Reservation{{
			Resource: simReservation, Project: hub, Zone: simZone, Name: "shared", Status: "READY", Specific: true,
			Sharing: simShares[w.share], Machine: w.reservation.machine(), Count: w.reservation.size,
		}}
	case s.Kind == audit.VMwareClusters && !w.cluster.gone:
		found.OnPremClusters = []*audit.OnPremCluster{{Resource: simCluster, Platform: audit.VMware, Health: w.cluster.health(), Unknown: ^audit.OnPremProperty(0)}}
	case s.Kind == audit.VMwareNodePools && !w.cluster.gone && !w.clusterPool.gone:
		found.OnPremPools = []*audit.OnPremPool{{
			Resource: simCluster + "/vmwareNodePools/workers", Cluster: simCluster, Platform: audit.VMware, Health: w.clusterPool.health(), Replicas: new(int64(3)),
		}}
	default:
		return r
	}
	r.Count = 1
	return r
}

func (w world) holds(project string) bool { return project != dev || !w.devLeft }

func (w world) Find(_ context.Context, project string) (string, error) {
	for id, number := range simNumbers {
		if (project == id || project == number) && w.holds(id) {
			return id, nil
		}
	}
	return "", nil
}

func (w world) Left(_ context.Context, project string) (bool, error) { return !w.holds(project), nil }

func (w world) List(context.Context) (projects []scope.Project, _ error) {
	for _, id := range simProjects {
		if w.holds(id) {
			projects = append(projects, scope.Project{ID: id, Number: simNumbers[id]})
		}
	}
	return projects, nil
}

// An evaluation is what a survey finds when it has no past and meets no fault.
type evaluation struct {
	// verdicts are keyed by the finding's id.
	verdicts map[string]string
	judged   func(audit.Finding) bool
}

func (w world) evaluate(target audit.Target) *evaluation {
	surveyor := survey.Surveyor{Read: w.read, Scope: w, Rules: simRules}
	outcome := surveyor.Survey(context.Background(), target, survey.Memory{})
	e := &evaluation{map[string]string{}, outcome.Judged}
	for _, f := range outcome.Findings {
		e.verdicts[f.ID] = verdict(f)
	}
	return e
}

// verdict is the part of a finding that a consumer is kept up to date on.
func verdict(f audit.Finding) string {
	return fmt.Sprintf("%s %s %s %s expected=%q actual=%q", f.Severity, f.Rule, audit.ShortName(f.Resource), f.Field, f.Expected, f.Actual)
}
