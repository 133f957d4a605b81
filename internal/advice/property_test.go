package advice_test

import (
	"flag"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/load"
)

var scale = flag.Int("scale", 1, "multiply the number of generated fleets")

// A family is a generator of faulty fleets.
type family struct {
	generate func(seed uint64) *fleet
	seeds    uint64
	// rules must each have had a remedy followed, or the test would prove nothing of them.
	rules string
}

var families = map[string]family{
	"gke": {gkeFleet, 600, `affinity.invalid affinity.provisioning reservation.missing reservation.block-missing reservation.not-specific reservation.not-shared
		reservation.not-ready reservation.machine-type reservation.accelerators reservation.local-ssd reservation.cpu-platform reservation.placement reservation.tpu
		reservation.near-miss reservation.expiring reservation.idle reservation.underused capacity.minimum capacity.maximum capacity.crowded capacity.upgrade-blocked`},
	"vmware": {vmwareFleet, 300, `onprem.version onprem.version-skew onprem.image-type onprem.control-plane onprem.node-size onprem.worker-count onprem.autoscaling
		onprem.ip-range onprem.ip-shortage onprem.subnet onprem.ip-overlap onprem.cidr-size onprem.load-balancer onprem.host-config onprem.name onprem.admin-access`},
	"bare metal": {bareMetalFleet, 150, "onprem.version onprem.control-plane onprem.ip-range onprem.ip-overlap onprem.cidr-size onprem.load-balancer onprem.shared-address"},
	"ocean":      {oceanFleet, 40, "ocean.bounds ocean.os ocean.filters ocean.labels ocean.spot-fallback ocean.public-ip"},
}

func TestFollowingAFixResolvesItsFindingAndOpensNoOther(t *testing.T) {
	for name, family := range families {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir, followed, total := t.TempDir(), map[string]bool{}, 0
			for seed := range family.seeds * uint64(*scale) {
				before := family.generate(seed).judge(t, dir)
				expectAgreement(t, seed, before)
				for _, f := range before {
					for _, remedy := range f.Remedies {
						mended := family.generate(seed)
						if !mended.follow(t, remedy) {
							continue
						}
						followed[f.Rule], total = true, total+1
						if harm := harmOf(f, remedy, before, mended.judge(t, dir)); harm != "" {
							t.Errorf("seed %d: %s %s\n%s\n%+v\n%s", seed, f.Rule, audit.ShortName(f.Resource), f.Message, describe(remedy), harm)
						}
					}
				}
			}
			t.Logf("followed %d remedies in %d fleets", total, family.seeds*uint64(*scale))
			for rule := range strings.FieldsSeq(family.rules) {
				if !followed[rule] {
					t.Errorf("no remedy of %s was followed", rule)
				}
			}
		})
	}
}

func describe(remedy audit.Remedy) (text string) {
	for _, c := range remedy.Changes {
		text += fmt.Sprintf("%s: %v ", audit.ShortName(c.Resource), c.Edits)
	}
	return text
}

// harmOf says how following a finding's remedy went wrong, or nothing.
func harmOf(f load.Finding, remedy audit.Remedy, before, after []load.Finding) string {
	for _, now := range after {
		known := slices.ContainsFunc(before, func(was load.Finding) bool { return was.ID == now.ID && was.Severity.Rank() >= now.Severity.Rank() })
		switch {
		case now.ID == f.ID && now.Severity.Rank() >= f.Severity.Rank():
			return "It is still there: " + now.Message
		case !known && now.Severity != audit.Info && !wasHidden(now, remedy):
			return fmt.Sprintf("It opens %s on %s: %s", now.Rule, audit.ShortName(now.Resource), now.Message)
		}
	}
	return ""
}

// wasHidden reports whether a finding tells of something that was so before the remedy: an error that GKE reports, a degraded
// reservation, or an unused one that a pool nearly fits, which is not reported while some pool names a reservation in vain.
func wasHidden(f load.Finding, remedy audit.Remedy) bool {
	unnames := slices.ContainsFunc(remedy.Changes, func(c audit.Change) bool {
		return slices.ContainsFunc(c.Edits, func(e audit.Edit) bool { return e.Field == "config.reservationAffinity.values" && e.Value == nil })
	})
	return f.Rule == "pool.unhealthy" || f.Actual == "DEGRADED" || f.Rule == "reservation.near-miss" && unnames
}

// expectAgreement fails if the first remedies of two findings on one resource give one field different values.
func expectAgreement(t *testing.T, seed uint64, findings []load.Finding) {
	t.Helper()
	type target struct{ about, resource, field, entry string }
	wanted := map[target]audit.Value{}
	for _, f := range findings {
		if f.Fix == "" || strings.Contains(f.Fix, "\n") {
			t.Errorf("seed %d: %s has the fix %q", seed, f.Rule, f.Fix)
		}
		for _, remedy := range f.Remedies[:min(1, len(f.Remedies))] {
			for _, change := range remedy.Changes {
				for _, e := range change.Edits {
					at := target{f.Resource, change.Resource, e.Field, e.Entry}
					if other, seen := wanted[at]; seen && !e.Append && !reflect.DeepEqual(other, e.Value) {
						t.Errorf("seed %d: findings on %s set %s to both %v and %v", seed, audit.ShortName(f.Resource), e.Field, other, e.Value)
					}
					wanted[at] = e.Value
				}
			}
		}
	}
}
