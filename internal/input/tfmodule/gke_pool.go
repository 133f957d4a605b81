package tfmodule

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/input/hcleval"
	"github.com/pooldrift/pooldrift/internal/resource"
)

const affinityField = "config.reservationAffinity"

// A poolDraft is the request that a module would send to GKE for one pool. Its methods read
// an input, and keep track of what is not known, where it is written, and the first wrong type.
type poolDraft struct {
	resource.NodePool
	declared resource.PoolDeclaration
	// places holds where findings' fields are written, and origin.Settings where the inputs are, by their path after prefix.
	places map[string]input.Place
	origin input.Origin
	prefix string
	err    error
}

// read returns an input that decides a property, and that findings call field. Null and empty text count as absent.
func (d *poolDraft) read(v hcleval.Value, t cty.Type, property audit.Property, field string) (_ hcleval.Value, given bool) {
	if !v.Known() {
		d.declared.Unknown |= property
	}
	if v.Null() || v.Cty().RawEquals(cty.StringVal("")) {
		return v, false
	}
	if v.Set() {
		d.origin.Settings[audit.InputField(strings.TrimPrefix(v.Path(), d.prefix))] = v.Place()
	}
	if field != "" && v.Set() {
		d.places[field] = v.Place()
	}
	v, err := v.As(t)
	d.err = cmp.Or(d.err, err)
	return v, true
}

func (d *poolDraft) text(v hcleval.Value, fallback string, property audit.Property, field string) string {
	if v, given := d.read(v, cty.String, property, field); given {
		return v.Text()
	}
	return fallback
}

func (d *poolDraft) count(v hcleval.Value, fallback resource.Int, property audit.Property, field string) resource.Int {
	v, given := d.read(v, cty.Number, property, field)
	if !given {
		return fallback
	}
	n, whole := v.Int()
	if v.Known() && (!whole || n < 0 || n >= 1<<31) {
		d.err = cmp.Or(d.err, v.Errorf("wrong type: a whole number from 0 to 2147483647 is required"))
	}
	return resource.Int(n)
}

func (d *poolDraft) flag(v hcleval.Value, fallback bool, property audit.Property) bool {
	if v, given := d.read(v, cty.Bool, property, ""); given {
		return v.Bool()
	}
	return fallback
}

// setting is flag for what only custom rules read, where nil means not known.
func (d *poolDraft) setting(v hcleval.Value, fallback bool) *bool {
	if !v.Known() {
		return nil
	}
	return new(d.flag(v, fallback, 0))
}

// disks reads one of the several counts of local SSDs, which findings all call by one name.
func (d *poolDraft) disks(v hcleval.Value) resource.Int {
	n := d.count(v, 0, audit.PropertyLocalSSD, "")
	if n > 0 {
		d.places["config.localSsdCount"] = v.Place()
	}
	return n
}

// addGPUs adds GPUs. Without a type they are those of the machine type, which cannot be named from here.
func (d *poolDraft) addGPUs(kind string, n resource.Int) {
	if kind == "" && n > 0 {
		d.declared.Unknown |= audit.PropertyAccelerators
		return
	}
	d.Config.Accelerators = append(d.Config.Accelerators, resource.Accelerator{AcceleratorType: kind, AcceleratorCount: n})
}

// add declares the pool in a cluster whose parts may be empty, and returns it.
func (d *poolDraft) add(c *input.Contents, cluster audit.Name, name string, at input.Place) *audit.Pool {
	cluster = audit.Name{Project: nameSegment(cluster.Project), Location: nameSegment(cluster.Location), Path: "clusters/" + nameSegment(cluster.Last())}
	pool := d.Pool(audit.Name{Project: cluster.Project, Location: cluster.Location, Path: cluster.Path + "/nodePools/" + nameSegment(name)}, &d.declared)
	c.Pools = append(c.Pools, pool)
	c.Declare(pool.Resource, at, d.origin)
	for field, at := range d.places {
		c.Locate(pool.Resource, field, at)
	}
	return pool
}

func newPoolDraft(dialect *advice.Dialect, prefix string) *poolDraft {
	d := &poolDraft{places: map[string]input.Place{}, origin: input.Origin{Dialect: dialect, Settings: map[string]input.Place{}}, prefix: prefix}
	d.UpgradeSettings = zeroOf(d.UpgradeSettings)
	return d
}

// zeroOf allocates a struct whose type has no name.
func zeroOf[T any](*T) *T { return new(T) }

func nameSegment(s string) string { return url.PathEscape(cmp.Or(s, audit.Unnamed)) }

// noteNoProject says why a pool that names a reservation is not compared with it.
func noteNoProject(c *input.Contents, pool *audit.Pool, project hcleval.Value) {
	if pool.Project == audit.Unnamed && project.Known() && len(pool.Affinity.Values) > 0 {
		c.Note(project.Place(), "project_id is not given, so the reservation of pool %s is not judged", pool.Name)
	}
}

// hasAny reports whether an object or a map has one of the keys.
func hasAny(v cty.Value, keys ...string) bool {
	for _, key := range keys {
		if hcleval.IsMap(v) && !hcleval.PartOf(v, cty.StringVal(key)).IsNull() {
			return true
		}
	}
	return false
}
