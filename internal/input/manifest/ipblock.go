package manifest

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/resource"
	"github.com/pooldrift/pooldrift/internal/text"
)

const (
	// maxBlockFile is far above the addresses of the largest cluster, which has 500 nodes.
	maxBlockFile = 16 << 20
	// blockFileField marks, in Places and under the file's own name, an input that is an IP block file.
	blockFileField    = "ipBlockFile"
	workerBlocks      = "networkConfig.staticIpConfig.ipBlocks"
	controlPlaneBlock = "networkConfig.controlPlaneV2Config.controlPlaneIpBlock"
)

type blockFile struct {
	Blocks []located[ipBlock] `yaml:"blocks"`
	// HostConfig is the old place of the servers. The cluster file's wins.
	HostConfig struct {
		DNS      string   `yaml:"dns"`
		OtherDNS []string `yaml:"otherdns"`
		NTP      string   `yaml:"tod"`
		OtherNTP []string `yaml:"othertod"`
	} `yaml:"hostconfig"`
}

type ipBlock struct {
	Netmask string `yaml:"netmask"`
	Gateway string `yaml:"gateway"`
	IPs     []struct {
		Host         resource.Host `yaml:",inline"`
		ControlPlane bool          `yaml:"isControlPlane"`
	} `yaml:"ips"`
	// ControlPlane marks all its addresses.
	ControlPlane bool `yaml:"isControlPlane"`
}

// split returns the addresses that are marked for the control plane, and the rest. It leaves out the blank entries of a generated template.
func (x ipBlock) split() (controlPlane, rest resource.IPBlock) {
	controlPlane = resource.IPBlock{Netmask: x.Netmask, Gateway: x.Gateway}
	rest = controlPlane
	for _, entry := range x.IPs {
		switch {
		case entry.Host.IP == "":
		case entry.ControlPlane || x.ControlPlane:
			controlPlane.IPs = append(controlPlane.IPs, entry.Host)
		default:
			rest.IPs = append(rest.IPs, entry.Host)
		}
	}
	return controlPlane, rest
}

func isBlockFile(n *yaml.Node) bool {
	blocks := find(n, "blocks")
	return blocks != nil && slices.ContainsFunc(blocks.Content, func(b *yaml.Node) bool { return find(b, "ips") != nil || find(b, "netmask") != nil })
}

// loneBlockFile only makes the file known: its addresses mean something once a cluster names it.
func (r *reader) loneBlockFile(n *yaml.Node) error {
	r.Locate(r.file, blockFileField, placeOf(r.file, n))
	return decode(r.file, n, "the IP block file", new(blockFile))
}

// A blockRequest is a cluster's need for the IP block file at a path, as written in the file from.
type blockRequest struct {
	cluster    *audit.OnPremCluster
	from, path string
	// domains is set if the cluster names topology domains.
	domains bool
}

// mayHoldControlPlane reports whether the cluster file looks like one with topology domains, which the admin cluster turns on.
// Such a file leaves the control plane's addresses to the IP block file, and the DNS and NTP servers to the admin cluster's infrastructure file.
func (q blockRequest) mayHoldControlPlane() bool {
	n := &q.cluster.Network
	return n.ControlPlaneBlock == nil && (q.domains || q.path != "" && len(n.DNSServers)+len(n.NTPServers) == 0)
}

func (q blockRequest) fulfil(all *input.Contents) error {
	c := q.cluster
	name, cause := q.search(all)
	if name == "" {
		if !c.Network.DHCP {
			c.Unknown |= audit.OnPremNodeIPs
		}
		if q.mayHoldControlPlane() {
			c.Unknown |= audit.OnPremControlPlaneIPs
		}
		if len(c.Network.DNSServers)+len(c.Network.NTPServers) == 0 {
			c.Unknown |= audit.OnPremHostConfig
		}
		// The gap is filed under the cluster's pools, the one source that every rule on it needs.
		all.MarkRead(poolSource(audit.VMwareNodePools, c.Resource), audit.Gap{
			Source: poolSource("ipBlocks", c.Resource),
			Cause:  cause,
			Fix:    "Put the IP block file where network.ipMode.ipBlockFilePath says, or give it as another input.",
		})
		return nil
	}
	x, err := readBlockFile(name)
	if err != nil {
		return fmt.Errorf("reading the IP block file of %s: %w", q.from, err)
	}
	n := &c.Network
	var workers, masters []*yaml.Node
	var masterBlocks []audit.IPBlock
	for _, b := range x.Blocks {
		marked, rest := b.value.split()
		if len(marked.IPs) > 0 {
			masters, masterBlocks = append(masters, b.node), append(masterBlocks, marked.Block())
		}
		if !n.DHCP && (len(rest.IPs) > 0 || len(marked.IPs) == 0) {
			workers, n.WorkerBlocks = append(workers, b.node), append(n.WorkerBlocks, rest.Block())
		}
	}
	locateBlocks(all, c.Resource, workerBlocks, name, workers)
	if h := x.HostConfig; len(n.DNSServers)+len(n.NTPServers) == 0 {
		n.DNSServers, n.NTPServers = append(strings.Fields(h.DNS), h.OtherDNS...), append(strings.Fields(h.NTP), h.OtherNTP...)
	}
	if n.ControlPlaneBlock != nil || !q.domains && masters == nil {
		return nil
	}
	if masters != nil {
		n.ControlPlaneBlock, n.MoreControlPlaneBlocks = &masterBlocks[0], masterBlocks[1:]
	}
	all.Locate(c.Resource, controlPlaneBlock, placeOf(name, x.Blocks[0].node))
	locateBlocks(all, c.Resource, controlPlaneBlock, name, masters)
	all.Origins[c.Resource] = input.Origin{Dialect: advice.GkectlDomains}
	if len(n.DNSServers)+len(n.NTPServers) == 0 {
		c.Unknown |= audit.OnPremHostConfig
	}
	return nil
}

// locateBlocks records where the blocks of a field start, where their addresses are and, if there is only one, where its parts are.
func locateBlocks(all *input.Contents, cluster, field, file string, blocks []*yaml.Node) {
	if len(blocks) == 1 {
		locate(all, cluster, file, blocks[0], []spelling{{field + ".netmask", "netmask"}, {field + ".gateway", "gateway"}, {field + ".ips", "ips"}})
	}
	for _, block := range blocks {
		all.Locate(cluster, field, placeOf(file, blocks[0]))
		locateEntries(all, cluster, field, file, block)
	}
}

// search returns the file at the path or else the one input of that name, or says why there is none.
func (q blockRequest) search(all *input.Contents) (name, cause string) {
	if q.path == "" {
		return "", q.from + " names no IP block file"
	}
	written := strings.ReplaceAll(q.path, `\`, "/")
	if name = filepath.FromSlash(written); !filepath.IsAbs(name) {
		name = filepath.Join(filepath.Dir(q.from), name)
	}
	if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
		return name, ""
	}
	var namesakes, beside []string
	for spot := range all.Places {
		if file := spot.Resource; spot.Field == blockFileField && filepath.Base(file) == path.Base(written) {
			namesakes = append(namesakes, file)
			if filepath.Dir(file) == filepath.Dir(q.from) {
				beside = append(beside, file)
			}
		}
	}
	switch {
	case len(beside) > 0 || len(namesakes) == 1:
		return cmp.Or(append(beside, namesakes...)...), ""
	case len(namesakes) > 1:
		return "", fmt.Sprintf("the IP block file %s is not at that path, and %d inputs have its name", q.path, len(namesakes))
	}
	return "", fmt.Sprintf("the IP block file %s is neither at that path nor among the inputs", q.path)
}

// readBlockFile returns at least one block. The path comes from a file, so its errors quote nothing of what is there.
func readBlockFile(name string) (*blockFile, error) {
	if info, err := os.Stat(name); err == nil && info.Size() > maxBlockFile {
		return nil, fmt.Errorf("%s: larger than the limit of %d MiB", name, maxBlockFile>>20)
	}
	data, err := os.ReadFile(filepath.Clean(name))
	if err != nil {
		return nil, err
	}
	var doc yaml.Node
	if data, err = text.Decode(data); err == nil {
		err = yaml.Unmarshal(data, &doc)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if !isBlockFile(&doc) {
		return nil, fmt.Errorf("%s: expected a list of blocks, each with a netmask, a gateway and ips", name)
	}
	x := new(blockFile)
	return x, decode(name, &doc, "the IP block file", x)
}
