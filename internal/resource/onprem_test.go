package resource

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pooldrift/pooldrift/audit"
)

func TestOnPremResources(t *testing.T) {
	const at = "//gkeonprem.googleapis.com/projects/42/locations/l/"
	for _, tc := range []struct {
		name, json string
		into       interface{ AddTo(*audit.Inventory) }
		cluster    *audit.OnPremCluster
		pool       *audit.OnPremPool
	}{
		{
			name: "VMware user cluster", into: new(VMwareCluster),
			json: `{"name": "projects/42/locations/l/vmwareClusters/c", "onPremVersion": "1.33.0-gke.7", "state": "DEGRADED", "authorization": {},
				"adminClusterMembership": "m", "dataplaneV2": {"dataplaneV2Enabled": true}, "controlPlaneNode": {"cpus": "6", "replicas": "3"},
				"validationCheck": {"status": {"result": [{"state": "STATE_FATAL", "reason": "hosts"}, {"state": "STATE_WARNING"}]}},
				"networkConfig": {"staticIpConfig": {"ipBlocks": [{"gateway": "g", "ips": [{"ip": "i", "hostname": "h"}]}]}, "controlPlaneV2Config": {"controlPlaneIpBlock": {}}},
				"loadBalancer": {"vipConfig": {"ingressVip": "v"}, "metalLbConfig": {"addressPools": [{"pool": "p", "addresses": ["a"], "avoidBuggyIps": true}]}}}`,
			cluster: &audit.OnPremCluster{
				Resource: at + "vmwareClusters/c", Platform: audit.VMware, Version: "1.33.0-gke.7", AdminUsers: []string{}, AdminMembership: "m",
				Health:      audit.Health{State: "DEGRADED", FailedChecks: []audit.ValidationCheck{{Reason: "hosts"}}},
				DataplaneV2: true, ControlPlane: audit.ControlPlaneSize{CPUs: 6, Replicas: 3},
				Network:      audit.Network{WorkerBlocks: []audit.IPBlock{{Gateway: "g", Hosts: []audit.Host{{IP: "i", Hostname: "h"}}}}},
				LoadBalancer: audit.LoadBalancer{Kind: audit.MetalLB, IngressVIP: "v", AddressPools: []audit.AddressPool{{Name: "p", Addresses: []string{"a"}, AvoidBuggyIPs: true}}},
			},
		},
		{
			name: "VMware admin cluster", into: new(VMwareCluster),
			json: `{"name": "projects/42/locations/l/vmwareAdminClusters/c", "authorization": {}, "fleet": {"membership": "m"}, "proxy": {"url": "http://proxy.example.com"},
				"networkConfig": {"haControlPlaneConfig": {"controlPlaneIpBlock": {"netmask": "n"}}}}`,
			cluster: &audit.OnPremCluster{
				Resource: at + "vmwareAdminClusters/c", Platform: audit.VMware, Admin: true, Membership: "m",
				Network: audit.Network{ControlPlaneBlock: &audit.IPBlock{Netmask: "n"}},
				Unknown: audit.OnPremDataplaneV2 | audit.OnPremLoadBalancer | audit.OnPremVIPs | audit.OnPremAddressPools,
			},
		},
		{
			name: "bare metal cluster", into: new(BareMetalCluster),
			json: `{"name": "projects/42/locations/l/BaremetalClusters/c", "proxy": {"uri": "http://u:p#w@proxy.example.com"}, "nodeConfig": {"maxPodsPerNode": "64"},
				"controlPlane": {"controlPlaneNodePoolConfig": {"nodePoolConfig": {"nodeConfigs": [{"nodeIp": "n"}]}}},
				"loadBalancer": {"bgpLbConfig": {"bgpPeerConfigs": [{"ipAddress": "r", "controlPlaneNodes": ["n"]}]}}}`,
			cluster: &audit.OnPremCluster{
				Resource: at + "bareMetalClusters/c", Platform: audit.BareMetal, ProxyCredentials: true,
				Network:      audit.Network{ControlPlaneIPs: []string{"n"}, MaxPodsPerNode: 64},
				LoadBalancer: audit.LoadBalancer{Kind: audit.BGP, BGPPeers: []audit.BGPPeer{{IP: "r", ControlPlaneNodes: []string{"n"}}}},
				Unknown:      audit.OnPremPodCIDRs | audit.OnPremServiceCIDRs,
			},
		},
		{
			name: "VMware pool", into: new(VMwareNodePool),
			json: `{"name": "projects/42/locations/l/vmwareClusters/c/vmwareNodePools/p", "nodePoolAutoscaling": {"maxReplicas": 4},
				"config": {"imageType": "cos", "replicas": "2", "bootDiskSizeGb": "50", "taints": [{"key": "k", "effect": "NO_EXECUTE"}]}}`,
			pool: &audit.OnPremPool{
				Resource: at + "vmwareClusters/c/vmwareNodePools/p", Cluster: at + "vmwareClusters/c", Platform: audit.VMware,
				ImageType: "cos", Replicas: new(int64(2)), BootDiskGB: 50, Taints: []audit.Taint{{Key: "k", Effect: "NO_EXECUTE"}},
				Autoscaling: &audit.Autoscaling{Max: 4, Total: true},
			},
		},
		{
			name: "bare metal pool with a bare name", into: new(BareMetalNodePool),
			json: `{"name": "p", "nodePoolConfig": {"nodeConfigs": [{"nodeIp": "n"}]}}`,
			pool: &audit.OnPremPool{
				Resource: "//gkeonprem.googleapis.com/projects/-/locations/-/bareMetalClusters/-/bareMetalNodePools/p",
				Cluster:  "//gkeonprem.googleapis.com/projects/-/locations/-/bareMetalClusters/-", Platform: audit.BareMetal, NodeIPs: []string{"n"},
			},
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if err := Unmarshal([]byte(tc.json), &tc.into); err != nil {
				t.Fatal(err)
			}
			var got, want audit.Inventory
			tc.into.AddTo(&got)
			if tc.cluster != nil {
				want.OnPremClusters = append(want.OnPremClusters, tc.cluster)
			} else {
				want.OnPremPools = append(want.OnPremPools, tc.pool)
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
		})
	}
}
