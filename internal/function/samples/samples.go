// Package samples records the size and use of each reservation, once a sweep.
package samples

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"log/slog"
	"maps"
	"slices"
	"time"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/audit/reservation"
	"github.com/pooldrift/pooldrift/internal/gcp/table"
	"github.com/pooldrift/pooldrift/internal/source/scope"
)

// A Row is a reservation at one sweep. infra/capacity.schema.json describes the columns.
type Row struct {
	SchemaVersion       int       `json:"schema_version"`
	Time                time.Time `json:"time"`
	Project             string    `json:"project"`
	Zone                string    `json:"zone"`
	Name                string    `json:"name"`
	Reservation         string    `json:"reservation"`
	Status              string    `json:"status"`
	MachineType         string    `json:"machine_type"`
	Unit                string    `json:"unit"`
	Size                int64     `json:"size"`
	InUse               int64     `json:"in_use"`
	Assured             *int64    `json:"assured,omitempty"`
	AcceleratorType     string    `json:"accelerator_type"`
	AcceleratorsPerUnit *int64    `json:"accelerators_per_unit,omitempty"`
	Pools               []string  `json:"pools,omitempty"`
	UseByProject        []Use     `json:"use_by_project,omitempty"`
	ExpiresAt           time.Time `json:"expires_at,omitzero"`
}

// A Use is one project's part of a reservation's use. The project is empty for use that the API does not attribute.
type Use struct {
	Project string `json:"project"`
	InUse   int64  `json:"in_use"`
}

// InsertID is the same for a row that is sent twice, and within BigQuery's 128 characters.
func (r Row) InsertID() string {
	sum := sha256.Sum256([]byte(r.Reservation + r.Time.Format(time.RFC3339Nano)))
	return hex.EncodeToString(sum[:16])
}

// Reads finds nothing. Evaluated beside the rules, it has a survey read what the rows need.
var Reads = &audit.Rule{ID: "capacity samples", Check: func(p *audit.Pass) { reservation.Usages(p) }}

// A Recorder appends rows to a table.
type Recorder struct {
	Table     table.Table[Row]
	Directory *scope.Directory
	Log       *slog.Logger
}

// Record appends a row for each of the inventory's reservations, under the time of the sweep.
func (r *Recorder) Record(ctx context.Context, inv *audit.Inventory, swept time.Time) error {
	var rows []Row
	for _, u := range reservation.UsagesIn(inv) {
		row := Row{
			SchemaVersion: 1, Time: swept.UTC().Truncate(time.Microsecond), Project: u.Project, Zone: u.Zone, Name: u.Name, Reservation: u.Resource,
			Status: u.Status, MachineType: u.MachineType, Unit: "machine", Size: u.Count, InUse: u.InUse, Assured: u.Assured,
			Pools: u.Pools, UseByProject: r.uses(ctx, u.Reservation), ExpiresAt: u.Expires.Truncate(time.Microsecond),
		}
		if u.TPU != nil {
			row.MachineType, row.Unit = u.TPU.Family, "chip"
		}
		if u.Each != nil {
			row.AcceleratorType, row.AcceleratorsPerUnit = u.Each.Type, &u.Each.Count
		}
		rows = append(rows, row)
	}
	rejected, err := r.Table.Insert(ctx, rows)
	for _, cause := range rejected {
		r.Log.ErrorContext(ctx, "capacity row refused", "target", inv.Target.String(), "cause", cause)
	}
	return err
}

// uses splits a reservation's use by project, so that the parts add up to the whole.
func (r *Recorder) uses(ctx context.Context, reserved *audit.Reservation) (uses []Use) {
	rest := Use{InUse: reserved.InUse}
	for _, project := range slices.Sorted(maps.Keys(reserved.UseByProject)) {
		use := Use{project, min(reserved.UseByProject[project], rest.InUse)}
		if use.InUse <= 0 {
			continue
		}
		if audit.IsProjectNumber(project) {
			// A consumer outside the scope cannot be looked up, and stays a number.
			found, _ := r.Directory.Project(ctx, project)
			use.Project = cmp.Or(found.ID, project)
		}
		uses, rest.InUse = append(uses, use), rest.InUse-use.InUse
	}
	if !reserved.Sharing.Shared() && uses == nil {
		rest.Project = reserved.Project
	}
	if rest.InUse > 0 {
		uses = append(uses, rest)
	}
	return uses
}
