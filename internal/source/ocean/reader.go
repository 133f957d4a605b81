package ocean

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"reflect"

	"google.golang.org/api/secretmanager/v1"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/config"
	"github.com/pooldrift/pooldrift/internal/gcp"
	"github.com/pooldrift/pooldrift/internal/panics"
	"github.com/pooldrift/pooldrift/internal/resource"
	"github.com/pooldrift/pooldrift/internal/source"
)

// A Reader reads the groups of the Ocean clusters that the config names.
type Reader struct {
	Client  *Client
	Secrets *secretmanager.Service
	Oceans  []config.Ocean
}

// NewReader makes the clients. If endpoint is set, it stands in for Spot too.
func NewReader(ctx context.Context, conn *gcp.Connection, endpoint string, oceans []config.Ocean) (*Reader, error) {
	secrets, err := gcp.Client(ctx, conn, secretmanager.NewService)
	return &Reader{Client: NewClient(endpoint), Secrets: secrets, Oceans: oceans}, err
}

// Read reads the groups of the source's project. Calls go one at a time, so that each heeds the limit that the last one reported.
func (r *Reader) Read(ctx context.Context, s audit.Source) (reading source.Reading) {
	for _, o := range r.Oceans {
		if o.Project != s.Project {
			continue
		}
		groups, gaps := r.ocean(ctx, o)
		reading.Found.OceanGroups = append(reading.Found.OceanGroups, groups...)
		reading.Gaps = append(reading.Gaps, gaps...)
	}
	for i := range reading.Gaps {
		reading.Gaps[i].Source = s
	}
	reading.Count = len(reading.Found.OceanGroups)
	return reading
}

func (r *Reader) ocean(ctx context.Context, o config.Ocean) (groups []*audit.OceanGroup, gaps []audit.Gap) {
	token, gap := r.token(ctx, o)
	if gap != nil {
		gap.Location = o.ID
		return nil, []audit.Gap{*gap}
	}
	s := session{r.Client, o.Account, token}
	groups, err := s.groups(ctx, o)
	if err != nil {
		return nil, []audit.Gap{gapOf(o, o.ID, err)}
	}
	var failed error
	for _, g := range groups {
		if reflect.ValueOf(g.Filters).IsZero() {
			continue
		}
		// Only a 400 is about one group. Any other failure would meet the next call too.
		if failed == nil || hasStatus(failed, http.StatusBadRequest) {
			g.AllowedSizes, failed = s.sizes(ctx, g.ID)
		}
		if failed != nil {
			_, name := audit.SplitOceanName(g.Resource)
			g.Unknown, gaps = append(g.Unknown, audit.OceanAllowedSizes), append(gaps, gapOf(o, o.ID+"/"+name, failed))
		}
	}
	return groups, gaps
}

// groups fails without the template too: what a group inherits would otherwise seem unset.
func (s session) groups(ctx context.Context, o config.Ocean) (groups []*audit.OceanGroup, err error) {
	clusters, err := get[resource.OceanCluster](ctx, s, "cluster", o.ID, url.Values{})
	if err == nil && len(clusters) == 0 {
		err = &apiError{http.StatusOK, "but with no cluster"}
	}
	if err != nil {
		return nil, fmt.Errorf("getting the cluster: %w", err)
	}
	listed, err := get[resource.OceanGroup](ctx, s, "virtualNodeGroup", "", url.Values{"oceanId": {o.ID}})
	if err != nil {
		return nil, fmt.Errorf("listing the groups: %w", err)
	}
	for _, g := range listed {
		g.OceanID = o.ID
		groups = append(groups, g.Group(o.Project, clusters[0].Template))
	}
	return groups, nil
}

func (s session) sizes(ctx context.Context, group string) (*int64, error) {
	type allowed struct {
		Count *resource.Int `json:"numOfAllowedVmSizes"`
	}
	items, err := get[allowed](ctx, s, "virtualNodeGroup/vmSizes", "", url.Values{"virtualNodeGroupId": {group}})
	if err == nil && (len(items) == 0 || items[0].Count == nil) {
		err = &apiError{http.StatusOK, "but with no count"}
	}
	if err != nil {
		return nil, fmt.Errorf("counting the VM sizes that the filters leave: %w", err)
	}
	return (*int64)(items[0].Count), nil
}

func gapOf(o config.Ocean, location string, err error) audit.Gap {
	gap := audit.Gap{Location: location, Cause: err.Error(), Transient: transient(err)}
	switch {
	case panics.Caused(err):
		gap.Fix, gap.Transient = panics.Advice, false
	case errors.Is(err, errThrottled), hasStatus(err, http.StatusTooManyRequests):
		gap.Fix = "Sweep less often, or slow the organisation's other callers of Spot's API: they share one limit."
	case gap.Transient:
		gap.Fix = "Check that " + host + " can be reached."
	case hasStatus(err, http.StatusUnauthorized), hasStatus(err, http.StatusForbidden):
		gap.Fix = fmt.Sprintf("Put a token that may view account %s in %s.", o.Account, keeper(o))
	default:
		gap.Fix = fmt.Sprintf("Check that %s is an Ocean AKS cluster of account %s, or remove it from the config.", o.ID, o.Account)
	}
	return gap
}

// transient reports whether a failure may pass by itself.
func transient(err error) bool {
	refusal, answered := errors.AsType[*apiError](err)
	return !answered || refusal.transient()
}

func hasStatus(err error, status int) bool {
	refusal, answered := errors.AsType[*apiError](err)
	return answered && refusal.status == status
}
