// Package tfstate keeps what Terraform states declare, for the declared.* rules.
package tfstate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/config"
	"github.com/pooldrift/pooldrift/internal/gcp"
	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/input/tfplan"
	"github.com/pooldrift/pooldrift/internal/panics"
	"github.com/pooldrift/pooldrift/internal/source"
	"github.com/pooldrift/pooldrift/internal/text"
)

const (
	maxSize = 256 << 20
	// staleLock is far longer than any apply. A lock that old was left behind, and would otherwise silence the rules for good.
	staleLock = 24 * time.Hour
)

// A Set is some states. It is safe for concurrent use.
type Set []*state

// New returns the states that the config names. It reads nothing yet.
func New(conn *gcp.Connection, c *config.Config) (s Set) {
	for _, location := range c.Baselines {
		s = append(s, &state{conn: conn, location: location, oceans: c.Ocean})
	}
	return s
}

// Read returns what the states declare of the source's project or, without one, of all.
// While one that concerns the project is locked, the reading has no declarations and no gap.
func (s Set) Read(ctx context.Context, src audit.Source) (reading source.Reading) {
	views := make([]view, len(s))
	var group errgroup.Group
	group.SetLimit(16)
	for i, state := range s {
		group.Go(func() error { views[i] = state.look(ctx); return nil })
	}
	_ = group.Wait() // Each view holds its own error.

	declared, locked := new(audit.Inventory), false
	for i, v := range views {
		if v.err != nil {
			reading.Gaps = append(reading.Gaps, audit.Gap{
				Source: src, Cause: v.err.Error(), Transient: v.transient,
				Fix: "Check that " + s[i].location + " is a Terraform state. In a bucket, it and its lock file need storage.objects.get.",
			})
			continue
		}
		part := within(v.declared, src.Project)
		declared.Add(part)
		if v.locked.IsZero() || len(part.Resources())+len(part.ClusterZones) == 0 && len(v.declared.Resources()) > 0 {
			continue
		}
		if locked = true; time.Since(v.locked) > staleLock {
			reading.Gaps = append(reading.Gaps, audit.Gap{
				Source: src, Cause: s[i].location + " has been locked for over a day", Fix: "If no apply is running, release the lock with terraform force-unlock.",
			})
		}
	}
	if !locked && reading.Gaps == nil {
		reading.Found.Declared, reading.Count = declared, len(declared.Resources())
	}
	return reading
}

// within returns a project's part of an inventory.
func within(all *audit.Inventory, project string) *audit.Inventory {
	elsewhere := func(resource string) bool {
		owner := audit.ParseName(resource).Project
		return project != "" && owner != "" && owner != project
	}
	part := new(audit.Inventory)
	part.Add(all)
	part.Remove(elsewhere)
	part.OceanGroups = slices.DeleteFunc(part.OceanGroups, func(g *audit.OceanGroup) bool { return project != "" && g.Project != project })
	maps.DeleteFunc(part.ClusterZones, func(cluster string, _ []string) bool { return elsewhere(cluster) })
	return part
}

// A state is one file, and what it declared when it was last parsed. Nothing else of it is kept.
type state struct {
	conn     *gcp.Connection
	location string
	oceans   []config.Ocean

	mu     sync.Mutex
	stamp  gcp.Stamp
	parsed view
}

// A view is a state at one moment.
type view struct {
	declared *audit.Inventory
	// locked is when the lock was taken, or zero.
	locked    time.Time
	err       error
	transient bool
}

// look tries the lock first: Terraform writes the state before it unlocks, so a state seen after no lock is whole.
func (s *state) look(ctx context.Context) view {
	lock, err := s.conn.StatFile(ctx, s.lockFile())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return s.failed(err)
	}
	v := s.current(ctx)
	if v.locked = lock.Modified; v.err != nil && err == nil {
		// A state that is being written, or written for the first time, may not be readable yet.
		v.declared, v.err = new(audit.Inventory), nil
	}
	return v
}

func (s *state) lockFile() string {
	if strings.HasPrefix(s.location, "gs://") {
		return strings.TrimSuffix(s.location, ".tfstate") + ".tflock"
	}
	folder, name := filepath.Split(s.location)
	return folder + "." + strings.TrimPrefix(name, ".") + ".lock.info"
}

func (s *state) current(ctx context.Context) view {
	stamp, err := s.conn.StatFile(ctx, s.location)
	if err != nil {
		return s.failed(err)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if stamp == s.stamp {
		return s.parsed
	}
	if stamp.Size > maxSize {
		return view{err: fmt.Errorf("%s is over the limit of %d MiB", s.location, maxSize>>20)}
	}
	data, err := s.conn.ReadFile(ctx, s.location, maxSize)
	if err != nil {
		return s.failed(err)
	}
	var declared *audit.Inventory
	if err = panics.Catch(func() (err error) {
		if declared, err = parse(s.location, data); err == nil {
			s.assign(declared.OceanGroups)
		}
		return err
	}); panics.Caused(err) {
		err = fmt.Errorf("%s: %w", s.location, err)
	}
	s.stamp, s.parsed = stamp, view{declared: declared, err: err}
	return s.parsed
}

// assign gives each Ocean group the project that the config gives its cluster, since a state has none for it.
func (s *state) assign(groups []*audit.OceanGroup) {
	for _, g := range groups {
		id, _ := audit.SplitOceanName(g.Resource)
		for _, o := range s.oceans {
			if o.ID == id {
				g.Project = o.Project
			}
		}
	}
}

func (s *state) failed(err error) view {
	remote := strings.HasPrefix(s.location, "gs://") && !errors.Is(err, fs.ErrNotExist)
	return view{err: err, transient: remote && gcp.IsTransient(err)}
}

func parse(name string, data []byte) (*audit.Inventory, error) {
	data, decodeErr := text.Decode(data)
	c, err := tfplan.Read(input.File{Name: name, Data: data})
	if err = cmp.Or(decodeErr, err); err != nil {
		return nil, err
	}
	// A cluster that the state only looks up is not managed by it.
	maps.DeleteFunc(c.ClusterZones, func(cluster string, _ []string) bool { return !c.Planned[cluster] })
	return &audit.Inventory{
		Pools: c.Pools, Reservations: c.Reservations, ClusterZones: c.ClusterZones,
		OnPremClusters: c.OnPremClusters, OnPremPools: c.OnPremPools, OceanGroups: c.OceanGroups,
	}, nil
}
