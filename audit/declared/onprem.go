package declared

import (
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
)

func (c *comparison) onPremCluster(want, have *audit.OnPremCluster) {
	// Each is left out where either side does not know it, or the declaration leaves it to the server.
	stated := func(property audit.OnPremProperty, vmware, bareMetal string, value func(*audit.OnPremCluster) string) {
		if have.Platform == audit.BareMetal {
			vmware = bareMetal
		}
		if vmware != "" && !(want.Unknown | have.Unknown).Has(property) && value(want) != "0" {
			defaulted(c, vmware, value(want), value(have))
		}
	}
	type cluster = *audit.OnPremCluster
	const island, vips = "networkConfig.islandModeCidr.", "loadBalancer.vipConfig."
	pools := "loadBalancer." + string(have.LoadBalancer.Kind) + ".addressPools"
	stated(audit.OnPremVersion, "onPremVersion", "bareMetalVersion", func(x cluster) string { return x.Version })
	if !have.AutoResize {
		stated(audit.OnPremNodeSize, "controlPlaneNode.cpus", "", func(x cluster) string { return fmt.Sprint(x.ControlPlane.CPUs) })
		stated(audit.OnPremNodeSize, "controlPlaneNode.memory", "", func(x cluster) string { return fmt.Sprint(x.ControlPlane.MemoryMB) })
	}
	stated(audit.OnPremReplicas, "controlPlaneNode.replicas", "", func(x cluster) string { return fmt.Sprint(x.ControlPlane.Replicas) })
	stated(audit.OnPremControlPlaneV2, "enableControlPlaneV2", "", func(x cluster) string { return fmt.Sprint(x.ControlPlaneV2) })
	stated(audit.OnPremPodCIDRs, "networkConfig.podAddressCidrBlocks", island+"podAddressCidrBlocks", func(x cluster) string { return set(x.Network.PodCIDRs) })
	stated(audit.OnPremServiceCIDRs, "networkConfig.serviceAddressCidrBlocks", island+"serviceAddressCidrBlocks", func(x cluster) string { return set(x.Network.ServiceCIDRs) })
	stated(audit.OnPremHostConfig, "networkConfig.hostConfig.dnsServers", "", func(x cluster) string { return set(x.Network.DNSServers) })
	stated(audit.OnPremHostConfig, "networkConfig.hostConfig.ntpServers", "", func(x cluster) string { return set(x.Network.NTPServers) })
	stated(audit.OnPremNodeIPs, "networkConfig.staticIpConfig.ipBlocks", "", func(x cluster) string { return blocks(x.Network.WorkerBlocks...) })
	stated(audit.OnPremControlPlaneIPs, "networkConfig.controlPlaneV2Config.controlPlaneIpBlock", "controlPlane.controlPlaneNodePoolConfig.nodePoolConfig.nodeConfigs", controlPlaneIPs)
	stated(audit.OnPremMaxPods, "", "nodeConfig.maxPodsPerNode", func(x cluster) string { return fmt.Sprint(x.Network.MaxPodsPerNode) })
	stated(audit.OnPremVIPs, vips+"controlPlaneVip", vips+"controlPlaneVip", func(x cluster) string { return x.LoadBalancer.ControlPlaneVIP })
	stated(audit.OnPremVIPs, vips+"ingressVip", vips+"ingressVip", func(x cluster) string { return x.LoadBalancer.IngressVIP })
	stated(audit.OnPremLoadBalancer, "loadBalancer", "loadBalancer", func(x cluster) string { return string(x.LoadBalancer.Kind) })
	stated(audit.OnPremAddressPools, pools, pools, addressPools)
	stated(audit.OnPremUsers, "authorization.adminUsers", "securityConfig.authorization.adminUsers", func(x cluster) string { return set(x.AdminUsers) })
}

// blocks leaves out host names, which are the server's to choose.
func blocks(all ...audit.IPBlock) string {
	var each []string
	for _, b := range all {
		var ips []string
		for _, host := range b.Hosts {
			ips = append(ips, host.IP)
		}
		each = append(each, fmt.Sprintf("%s (netmask %s, gateway %s)", set(ips), b.Netmask, b.Gateway))
	}
	return set(each)
}

func controlPlaneIPs(c *audit.OnPremCluster) string {
	if b := c.Network.ControlPlaneBlock; b != nil {
		return blocks(*b)
	}
	return set(c.Network.ControlPlaneIPs)
}

func addressPools(c *audit.OnPremCluster) string {
	var each []string
	for _, pool := range c.LoadBalancer.AddressPools {
		each = append(each, pool.Name+" ("+set(pool.Addresses)+")")
	}
	return set(each)
}

func (c *comparison) onPremPool(want, have *audit.OnPremPool) {
	known := func(property audit.OnPremProperty) bool { return !(want.Unknown | have.Unknown).Has(property) }
	if have.Unknown.Has(audit.OnPremTaints) && len(have.Taints) > 0 {
		c.Skip(c.name, "") // An effect is newer than pooldrift.
	}
	config := "config."
	if have.Platform == audit.BareMetal {
		config = "nodePoolConfig."
	}
	if known(audit.OnPremNodeIPs) {
		field(c, config+"nodeConfigs", set(want.NodeIPs), set(have.NodeIPs))
	}
	// A pool's version is left out: it follows the cluster's.
	if known(audit.OnPremImage) {
		defaulted(c, "config.imageType", want.ImageType, have.ImageType)
	}
	if known(audit.OnPremNodeSize) {
		defaulted(c, "config.cpus", want.CPUs, have.CPUs)
		defaulted(c, "config.memoryMb", want.MemoryMB, have.MemoryMB)
		defaulted(c, "config.bootDiskSizeGb", want.BootDiskGB, have.BootDiskGB)
	}
	if known(audit.OnPremLoadBalancer) {
		field(c, "config.enableLoadBalancer", want.LoadBalancer, have.LoadBalancer)
	}
	if known(audit.OnPremAutoscaling) {
		field(c, "nodePoolAutoscaling", limits(want.Autoscaling), limits(have.Autoscaling))
	}
	if known(audit.OnPremReplicas|audit.OnPremAutoscaling) && want.Autoscaling == nil && have.Autoscaling == nil {
		optional(c, "config.replicas", want.Replicas, have.Replicas)
	}
	if known(audit.OnPremTaints) {
		field(c, config+"taints", taints(want.Taints), taints(have.Taints))
	}
	if known(audit.OnPremLabels) {
		c.labels(config+"labels", want.Labels, have.Labels)
	}
}

func taints(all []audit.Taint) string {
	var each []string
	for _, t := range all {
		each = append(each, t.Key+"="+t.Value+":"+t.Effect)
	}
	return set(each)
}
