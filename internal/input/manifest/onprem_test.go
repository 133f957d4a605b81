package manifest_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestOnPremFiles(t *testing.T) {
	type files = map[string]string
	ips, few := fixture(t, "shop-ips.yaml"), fixture(t, "shop-ips.yaml", "/30", "/31")
	shop := func(edits ...string) files {
		return files{"c": fixture(t, "shop.yaml", edits...), "shop-ips.yaml?": ips}
	}
	depot := func(edits ...string) files { return files{"c": fixture(t, "depot.yaml", edits...)} }
	plain := fixture(t, "shop.yaml")
	clash := fixture(t, "depot.yaml", "10.50.0.22", "10.50.0.101")
	domains := fixture(t, "shop.yaml", "hostConfig", "unused", "controlPlaneIPBlock", "old", "replicas: 3", "replicas: 3\n  topologyDomains: [hall]")
	marked := ips + "      - {ip: 10.40.8.11, isControlPlane: true}\n      - {ip: 10.40.8.12, isControlPlane: true}\n      - {ip: 10.40.8.13, isControlPlane: true}\n"
	cut := strings.LastIndex(clash, "---")
	for name, tc := range map[string]struct {
		files      files
		want, says string
	}{
		"gkectl with defaults":     {files: shop()},
		"lone block file":          {files: files{"ips": ips}},
		"DHCP needs no blocks":     {files: files{"c": fixture(t, "shop.yaml", "static", "dhcp")}},
		"blocks by path":           {files{"c": plain, "shop-ips.yaml?": few, "b/shop-ips.yaml": ips}, "onprem.ip-shortage shop-ips.yaml:2", "needs 5"},
		"blocks by name":           {files{"a/c": fixture(t, "shop.yaml", "shop-ips", `C:\work\shop-ips`), "b/shop-ips.yaml": few}, "onprem.ip-shortage shop-ips.yaml:2", "has 3"},
		"blocks not found":         {files{"c": plain}, "coverage.unreadable c:1", "shop-ips.yaml is neither"},
		"blocks ambiguous":         {files{"c": plain, "a/shop-ips.yaml": few, "b/shop-ips.yaml": ips}, "coverage.unreadable c:1", "2 inputs"},
		"servers in block file":    {files: files{"c": fixture(t, "shop.yaml", "hostConfig", "unused"), "shop-ips.yaml?": ips + "hostconfig: {dns: 10.40.0.2, tod: 10.40.0.3}"}},
		"one master by default":    {shop("replicas: 3", "cpus: 4"), "onprem.control-plane c:32", "needs 3"},
		"small disk":               {shop("replicas: 4", "replicas: 4\n    bootDiskSizeGB: 30"), "onprem.node-size c:37", "30"},
		"all pools are there":      {shop("replicas: 4", "replicas: 2"), "onprem.worker-count c:34", "shop"},
		"bad taint":                {shop("PreferNoSchedule", "Never"), "onprem.name c:38", "Never"},
		"topology domains":         {files: files{"c": domains, "shop-ips.yaml?": marked}},
		"domains with DHCP":        {files: files{"c": strings.Replace(domains, "static", "dhcp", 1), "shop-ips.yaml?": marked}},
		"domains, none marked":     {files{"c": domains, "shop-ips.yaml?": ips}, "onprem.control-plane shop-ips.yaml:2", "no control plane IP block"},
		"manual control plane VIP": {files: shop("VIP: 10.40.8.10\n", "VIP: 10.41.0.10\n", "replicas: 3", "replicas: 3\n  controlPlaneLoadBalancer: {mode: manual}")},
		"default pod range":        {files: shop("podCIDR", "unused")},
		"default pod range taken":  {shop("podCIDR", "unused", "[10.40.0.2]", "[192.168.0.2]"), "onprem.ip-overlap c:7", "192.168.0.0/16"},
		"auto resize":              {files: shop("replicas: 3", "replicas: 3\n  cpus: 2\n  autoResize: {enabled: true}")},
		"flat mode":                {files: depot("    pods:", "    flatIPv4: true\n    pods:", "10.128.0.0/16", "10.50.0.0/16")},
		"load balancer as a pool":  {files: depot("sorters", "depot-lb", "    addressPools:", "    nodePoolSpec: {nodes: [address: 10.50.0.21]}\n    addressPools:")},
		"bmctl, dual stack":        {files: depot()},
		"ingress outside pools":    {depot("VIP: 10.50.0.100", "VIP: 10.50.0.99"), "onprem.load-balancer c:31", "10.50.0.99"},
		"proxy password":           {depot("http://", "http://me:secret@"), "onprem.host-config c:36", "credentials"},
		"pool in the file":         {files{"c": clash}, "onprem.ip-overlap c:32", "10.50.0.101"},
		"pool in another file":     {files{"c": clash[:cut], "a": clash[cut:]}, "onprem.ip-overlap c:32", "10.50.0.101"},
		"control plane as a pool":  {files: depot("sorters", "depot", "10.50.0.21\n    - address: 10.50.0.22", "10.50.0.11")},
	} {
		t.Run(name, func(t *testing.T) {
			all := must(load(t, audit.Inventory{}, tc.files))
			if tc.want == "" {
				expect(t, all)
			} else if f := expect(t, all, tc.want)[0]; !strings.Contains(f.Message, tc.says) || strings.Contains(fmt.Sprint(f), "secret") {
				t.Errorf("got %+v, want a message with %q", f, tc.says)
			}
		})
	}
}
