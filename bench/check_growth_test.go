package bench

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/pooldrift/pooldrift/internal/cli/report"
	"github.com/pooldrift/pooldrift/internal/cli/review"
	"github.com/pooldrift/pooldrift/internal/config"
	"github.com/pooldrift/pooldrift/internal/input/files"
	"github.com/pooldrift/pooldrift/internal/testing/fleettest"
)

// BenchmarkCheckGrowth compares a fleet with one ten times as large. It runs in process, since a program's start would flatter the ratio.
func BenchmarkCheckGrowth(b *testing.B) {
	pools := func(f fleettest.Fleet) func(testing.TB, int) string {
		return func(tb testing.TB, n int) string {
			f.Pools, f.MismatchEvery = n, 100
			return f.Write(tb)
		}
	}
	for _, shape := range []struct {
		name  string
		small int
		write func(testing.TB, int) string
		// faults is how many findings the large fleet gives at least.
		faults int
	}{
		{"ordinary", 1000, pools(fleettest.Fleet{}), 100},
		{"one-reservation", 1000, pools(fleettest.Fleet{OneReservation: true}), 75},
		{"any-in-one-zone", 1000, pools(fleettest.Fleet{Any: true}), 0},
		{"on-prem", 100, writeOnPrem, 100},
	} {
		b.Run(shape.name, func(b *testing.B) {
			smallDir, largeDir := shape.write(b, shape.small), shape.write(b, 10*shape.small)
			if r := check(b, largeDir); r.Checked[0].N != 10*shape.small || len(r.Findings) < shape.faults {
				b.Fatalf("checked %v with %d findings, want %d with at least %d", r.Checked, len(r.Findings), 10*shape.small, shape.faults)
			}
			var small, large cost
			for b.Loop() {
				for range 3 {
					// Ten small checks in a row last as long as a large one, and so meet as much of the machine's noise.
					small.record(timeChecks(b, smallDir, 10))
					large.record(timeChecks(b, largeDir, 1))
				}
			}
			b.ReportMetric(0, "ns/op")
			small.report(b, "small")
			large.report(b, "large")
			b.ReportMetric(float64(large.wall)/float64(small.wall), "time-growth")
			b.ReportMetric(float64(large.bytes)/float64(small.bytes), "memory-growth")
		})
	}
}

// timeChecks returns the mean time and allocated bytes of n checks. Those bound the heap's peak, and do not depend on when the collector runs.
func timeChecks(b *testing.B, dir string, n int) cost {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	start := time.Now()
	for range n {
		check(b, dir)
	}
	wall := time.Since(start)
	runtime.ReadMemStats(&after)
	return cost{wall / time.Duration(n), (after.TotalAlloc - before.TotalAlloc) / uint64(n)}
}

// check does what `pooldrift check --format json` does.
func check(b *testing.B, dir string) *report.Report {
	contents, _, err := files.Load([]string{dir}, nil)
	if err != nil {
		b.Fatal(err)
	}
	var defaults config.Config
	r := review.Files(contents, false, defaults.Rules()).Report(&defaults, contents)
	if err := report.Write(io.Discard, "json", r); err != nil {
		b.Fatal(err)
	}
	return r
}

// writeOnPrem saves n VMware clusters of one admin cluster, each with a pool, and returns their directory.
// Each has a subnet of its own, but every tenth has taken the control plane VIP of the one before.
func writeOnPrem(tb testing.TB, n int) string {
	subnet := func(i int) string { return fmt.Sprintf("10.%d.%d", 20+i/256, i%256) }
	var clusters, pools []string
	for i := range n {
		name, vip := fmt.Sprint("projects/retail/locations/us-west1/vmwareClusters/store-", i), subnet(i)+".9"
		if i%10 == 9 {
			vip = subnet(i-1) + ".9"
		}
		clusters = append(clusters, strings.NewReplacer("NAME", name, "NET", subnet(i), "VIP", vip).Replace(vmwareCluster))
		pools = append(pools, strings.ReplaceAll(vmwarePool, "NAME", name))
	}
	dir := tb.TempDir()
	for name, list := range map[string][]string{"clusters.json": clusters, "pools.json": pools} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("["+strings.Join(list, ",\n")+"]"), 0o600); err != nil {
			tb.Fatal(err)
		}
	}
	return dir
}

const vmwareCluster = `{"name": "NAME", "adminClusterMembership": "projects/retail/locations/global/memberships/hq", "state": "RUNNING",
"onPremVersion": "1.33.0-gke.799", "enableControlPlaneV2": true, "enableAdvancedCluster": true, "dataplaneV2": {"dataplaneV2Enabled": true},
"authorization": {"adminUsers": [{"username": "admin@example.com"}]}, "controlPlaneNode": {"cpus": "4", "memory": "8192", "replicas": "3"},
"networkConfig": {"podAddressCidrBlocks": ["192.168.0.0/16"], "serviceAddressCidrBlocks": ["172.26.0.0/20"],
  "hostConfig": {"dnsServers": ["10.0.0.2"], "ntpServers": ["10.0.0.3"]},
  "controlPlaneV2Config": {"controlPlaneIpBlock": {"netmask": "255.255.255.0", "gateway": "NET.1", "ips": [{"ip": "NET.4"}, {"ip": "NET.5"}, {"ip": "NET.6"}]}},
  "staticIpConfig": {"ipBlocks": [{"netmask": "255.255.255.0", "gateway": "NET.1", "ips": [{"ip": "NET.20"}, {"ip": "NET.21"}, {"ip": "NET.32/28"}]}]}},
"loadBalancer": {"vipConfig": {"controlPlaneVip": "VIP", "ingressVip": "NET.100"},
  "metalLbConfig": {"addressPools": [{"pool": "services", "addresses": ["NET.100-NET.120"]}]}}}`

const vmwarePool = `{"name": "NAME/vmwareNodePools/tills", "state": "RUNNING", "onPremVersion": "1.33.0-gke.799",
"config": {"imageType": "ubuntu_cgv2", "cpus": "4", "memoryMb": "8192", "bootDiskSizeGb": "40", "replicas": "3", "enableLoadBalancer": true}}`
