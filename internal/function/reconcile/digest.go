package reconcile

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/survey"
)

// reservationsDigest covers what a claimant's rules read of the target's reservations, without the usage that moves all day.
func reservationsDigest(inv *audit.Inventory) string {
	var parts []string
	for _, r := range inv.Reservations {
		if r.Project == inv.Target.Project {
			parts = append(parts, jsonOf(audit.Reservation{
				Resource: r.Resource, Status: r.Status, Specific: r.Specific, Sharing: r.Sharing, Machine: r.Machine, TPU: r.TPU, Count: r.Count,
			}))
		}
	}
	for _, f := range inv.FutureReservations {
		if f.Project == inv.Target.Project {
			parts = append(parts, jsonOf(f))
		}
	}
	return digest(parts)
}

// claimDigests covers, for each other project, what its rules read of the target's pools that name its reservations.
func claimDigests(inv *audit.Inventory) map[string]string {
	sizes := map[string]int64{}
	for _, g := range inv.InstanceGroups {
		sizes[g.Resource] = g.TargetSize
	}
	parts := map[string][]string{}
	for _, p := range inv.Pools {
		owner := survey.Owner(inv, p.Affinity)
		if p.Project != inv.Target.Project || p.Status == "STOPPING" || owner == p.Project || !audit.IsProjectID(owner) {
			continue
		}
		part := []byte(jsonOf(audit.Pool{Resource: p.Resource, Zones: p.Zones, Machine: p.Machine, Affinity: p.Affinity, Autoscaling: p.Autoscaling}))
		if p.Autoscaling == nil {
			for _, group := range p.InstanceGroups {
				part = fmt.Append(part, " ", sizes[group])
			}
		}
		parts[owner] = append(parts[owner], string(part))
	}
	digests := map[string]string{}
	for owner, pools := range parts {
		digests[owner] = digest(pools)
	}
	return digests
}

func jsonOf[T any](inventoried T) string {
	data, _ := json.Marshal(inventoried) // The inventory holds nothing that JSON cannot.
	return string(data)
}

func digest(parts []string) string {
	slices.Sort(parts)
	sum := sha256.Sum256([]byte(jsonOf(parts)))
	return hex.EncodeToString(sum[:12])
}
