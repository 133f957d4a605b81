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
	"github.com/pooldrift/pooldrift/internal/input"
	"github.com/pooldrift/pooldrift/internal/resource"
	"github.com/pooldrift/pooldrift/internal/text"
)

const (
	// maxBlockFile is far above the addresses of the largest cluster, which has 500 nodes.
	maxBlockFile = 16 << 20
	// blockFileField marks, in Places and under the file's own name, an input that is an IP block file.
	blockFileField = "ipBlockFile"
	workerBlocks   = "networkConfig.staticIpConfig.ipBlocks"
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
	Netmask string          `yaml:"netmask"`
	Gateway string          `yaml:"gateway"`
	IPs     []resource.Host `yaml:"ips"`
}

// api leaves out the blank entries of a generated template.
func (x ipBlock) api() resource.IPBlock {
	return resource.IPBlock{Netmask: x.Netmask, Gateway: x.Gateway, IPs: slices.DeleteFunc(x.IPs, func(h resource.Host) bool { return h.IP == "" })}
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
}

func (q blockRequest) fulfil(all *input.Contents) error {
	c := q.cluster
	name, cause := q.search(all)
	if name == "" {
		c.Unknown |= audit.OnPremNodeIPs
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
	for _, b := range x.Blocks {
		c.Network.WorkerBlocks = append(c.Network.WorkerBlocks, b.value.api().Block())
	}
	if len(x.Blocks) == 1 {
		locate(all, c.Resource, name, x.Blocks[0].node, []spelling{{workerBlocks + ".netmask", "netmask"}, {workerBlocks + ".gateway", "gateway"}, {workerBlocks + ".ips", "ips"}})
	}
	all.Locate(c.Resource, workerBlocks, placeOf(name, x.Blocks[0].node))
	if h := x.HostConfig; len(c.Network.DNSServers)+len(c.Network.NTPServers) == 0 {
		c.Network.DNSServers, c.Network.NTPServers = append(strings.Fields(h.DNS), h.OtherDNS...), append(strings.Fields(h.NTP), h.OtherNTP...)
	}
	return nil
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
