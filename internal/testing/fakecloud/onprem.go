package fakecloud

import (
	"fmt"
	"net/http"

	"google.golang.org/api/gkeonprem/v1"
)

func (c *Cloud) routeOnPrem() {
	const location = "GET /gkeonprem.googleapis.com/v1/projects/{project}/locations/{location}/"
	list := func(r *http.Request, collection, parent string) object {
		return with(c.paged(r, collection, c.list(r, collection, parent)), "unreachable", c.missing(r))
	}
	for _, platform := range []string{"vmware", "bareMetal"} {
		clusters, pools := platform+"Clusters", platform+"NodePools"
		for _, collection := range []string{clusters, platform + "AdminClusters"} {
			c.route(location+collection, func(r *http.Request) any { return list(r, collection, "") })
		}
		c.route(location+clusters+"/{cluster}/"+pools, func(r *http.Request) any {
			return list(r, pools, clusters+"/"+r.PathValue("cluster"))
		})
	}
}

// VmwareCluster returns a running user cluster in 10.20.0.0/24, with MetalLB
// and 8 worker addresses. It is healthy once it has one or two of [VmwarePool].
// Each has an admin cluster of its own, so several may use the same addresses.
func VmwareCluster(project, location, name string) *gkeonprem.VmwareCluster {
	block := func(role string, first, count int) *gkeonprem.VmwareIpBlock {
		b := &gkeonprem.VmwareIpBlock{Netmask: "255.255.255.0", Gateway: "10.20.0.1"}
		for i := range count {
			b.Ips = append(b.Ips, &gkeonprem.VmwareHostIp{Ip: fmt.Sprint("10.20.0.", first+i), Hostname: fmt.Sprintf("%s-%s-%d", name, role, i+1)})
		}
		return b
	}
	return &gkeonprem.VmwareCluster{
		Name:                   fmt.Sprintf("projects/%s/locations/%s/vmwareClusters/%s", project, location, name),
		AdminClusterMembership: fmt.Sprintf("projects/%s/locations/global/memberships/%s-admin", project, name),
		OnPremVersion:          "1.32.300-gke.85",
		State:                  "RUNNING",
		EnableControlPlaneV2:   true,
		DataplaneV2:            &gkeonprem.VmwareDataplaneV2Config{DataplaneV2Enabled: true},
		ControlPlaneNode:       &gkeonprem.VmwareControlPlaneNodeConfig{Cpus: 4, Memory: 8192, Replicas: 3},
		Authorization:          &gkeonprem.Authorization{AdminUsers: []*gkeonprem.ClusterUser{{Username: "platform@example.com"}}},
		NetworkConfig: &gkeonprem.VmwareNetworkConfig{
			PodAddressCidrBlocks:     []string{"192.168.0.0/16"},
			ServiceAddressCidrBlocks: []string{"10.96.0.0/20"},
			HostConfig:               &gkeonprem.VmwareHostConfig{DnsServers: []string{"10.10.0.53"}, NtpServers: []string{"ntp.example.com"}},
			ControlPlaneV2Config:     &gkeonprem.VmwareControlPlaneV2Config{ControlPlaneIpBlock: block("control", 11, 3)},
			StaticIpConfig:           &gkeonprem.VmwareStaticIpConfig{IpBlocks: []*gkeonprem.VmwareIpBlock{block("worker", 21, 8)}},
		},
		LoadBalancer: &gkeonprem.VmwareLoadBalancerConfig{
			VipConfig: &gkeonprem.VmwareVipConfig{ControlPlaneVip: "10.20.0.10", IngressVip: "10.20.0.100"},
			MetalLbConfig: &gkeonprem.VmwareMetalLbConfig{
				AddressPools: []*gkeonprem.VmwareAddressPool{{Pool: "services", Addresses: []string{"10.20.0.100-10.20.0.119"}}},
			},
		},
	}
}

// VmwarePool returns a running pool of three workers, at its cluster's version, that may host the load balancer.
func VmwarePool(of *gkeonprem.VmwareCluster, name string) *gkeonprem.VmwareNodePool {
	return &gkeonprem.VmwareNodePool{
		Name:          of.Name + "/vmwareNodePools/" + name,
		OnPremVersion: of.OnPremVersion,
		State:         "RUNNING",
		Config: &gkeonprem.VmwareNodeConfig{
			Cpus: 4, MemoryMb: 8192, BootDiskSizeGb: 40, Replicas: 3, ImageType: "ubuntu_cgv2", EnableLoadBalancer: true,
		},
	}
}
