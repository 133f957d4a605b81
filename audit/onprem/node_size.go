package onprem

import (
	"fmt"
	"strconv"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

const (
	workerCPUs     = 4
	workerMemoryMB = 8192
	minBootDiskGB  = 40
	// memoryStepMB is what vSphere wants a machine's memory to be a multiple of.
	memoryStepMB = 4
)

var nodeSize = &audit.Rule{
	ID:       "onprem.node-size",
	Severity: audit.Error,
	Doc:      "VMware nodes have enough CPUs, memory and disk.",
	Reason: "A control plane node needs 3 vCPUs and 5 GiB; above 20 workers 6 GiB, above 75 workers 4 vCPUs and 8 GiB, and above 250 workers 16 GiB. " +
		"With automatic resizing the platform sizes the control plane, which is then not judged. Memory is a multiple of 4 MiB, and a boot disk has at least 40 GiB. " +
		"A worker below 4 vCPUs or 8 GiB is a warning, because Google's pages call that size both a minimum and a default.",
	Example: "A node pool has a 30 GiB boot disk.",
	Fix:     "Update the cluster or the pool to the size that the finding names. Its nodes are replaced.",
	Source:  vmwareDocs + "how-to/cpu-ram-storage",
	Check: func(p *audit.Pass) {
		for c := range userClustersOn(p, audit.VMware) {
			if c.Unknown.Has(audit.OnPremNodeSize) {
				p.Skip(c.Resource, "")
			} else if !c.AutoResize {
				checkControlPlaneSize(p, c)
			}
		}
		for np := range pools(p, audit.VMware) {
			if np.Unknown.Has(audit.OnPremNodeSize) {
				p.Skip(np.Resource, "")
			} else {
				checkWorkerSize(p, np)
			}
		}
	},
}

// controlPlaneFloor returns the least size of a control plane node that serves so many workers.
func controlPlaneFloor(workers int64) (cpus, memoryMB int64, when string) {
	switch {
	case workers > 250:
		return 4, 16 << 10, " above 250 workers"
	case workers > 75:
		return 4, 8 << 10, " above 75 workers"
	case workers > 20:
		return 3, 6 << 10, " above 20 workers"
	}
	return 3, 5 << 10, ""
}

func checkControlPlaneSize(p *audit.Pass, c *cluster) {
	// Workers that are not known can only raise the floor, so what is below it is wrong all the same.
	var workers int64
	complete := c.allPools
	for _, np := range c.pools {
		n, known := np.runningNodes()
		workers, complete = workers+n, complete && known
	}
	if !complete {
		p.Skip(c.Resource, "")
	}
	cpus, memoryMB, when := controlPlaneFloor(workers)
	nodes := sizedNodes{p, c.Resource, "Each control plane node of cluster " + c.id()}
	floor := sizeFloor{audit.Error, "the minimum" + when, "The control plane may fail to start or to keep up."}
	nodes.check(nodeDimension{"controlPlaneNode.cpus", "vCPUs", 1}, c.ControlPlane.CPUs, cpus, floor)
	nodes.check(nodeDimension{"controlPlaneNode.memory", "MiB of memory", memoryStepMB}, c.ControlPlane.MemoryMB, memoryMB, floor)
}

func checkWorkerSize(p *audit.Pass, np *pool) {
	nodes := sizedNodes{p, np.Resource, "Each node of pool " + np.id()}
	advised := sizeFloor{audit.Warning, "the advised minimum", "System pods will leave little room for workloads."}
	nodes.check(nodeDimension{"config.cpus", "vCPUs", 1}, np.CPUs, workerCPUs, advised)
	nodes.check(nodeDimension{"config.memoryMb", "MiB of memory", memoryStepMB}, np.MemoryMB, workerMemoryMB, advised)
	nodes.check(nodeDimension{"config.bootDiskSizeGb", "GiB of boot disk", 1}, np.BootDiskGB, minBootDiskGB,
		sizeFloor{audit.Error, "the minimum", "Nodes may fail to be created, or run out of disk."})
}

// sizedNodes are the nodes of a control plane or of a pool.
type sizedNodes struct {
	p                 *audit.Pass
	resource, subject string
}

// A nodeDimension is one measure of a node, which comes in multiples of step.
type nodeDimension struct {
	field, unit string
	step        int64
}

// A sizeFloor says what it means to fall below a size.
type sizeFloor struct {
	severity     audit.Severity
	name, effect string
}

func (n sizedNodes) check(d nodeDimension, actual, least int64, floor sizeFloor) {
	want := max(least, (actual+d.step-1)/d.step*d.step)
	if actual == 0 || actual == want { // A size that is not given takes a default, and all defaults are enough.
		return
	}
	severity, fault := floor.severity, fmt.Sprintf("but %s is %d. %s", floor.name, least, floor.effect)
	if actual%d.step != 0 {
		severity, fault = audit.Error, fmt.Sprintf("which is not a multiple of %d. Nodes of that size cannot be created.", d.step)
	}
	expected := strconv.FormatInt(want, 10)
	remedies := advice.Update(n.resource, advice.Set(d.field, audit.Number(want)))
	remedies[0].Cost = replacesNodes
	advice.Report(n.p, audit.Finding{
		Severity: severity,
		Resource: n.resource,
		Field:    d.field,
		Expected: expected,
		Actual:   strconv.FormatInt(actual, 10),
		Message:  fmt.Sprintf("%s has %d %s, %s", n.subject, actual, d.unit, fault),
		Remedies: remedies,
	})
}
