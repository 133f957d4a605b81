package onprem

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

// imageTypes gives, for each type, the first minor release without it, or 0, and what to move to.
var imageTypes = map[string]struct {
	goneIn    int
	successor string
}{
	"ubuntu":            {13, "ubuntu_cgv2"},
	"ubuntu_containerd": {35, "ubuntu_cgv2"},
	"ubuntu_cgv2":       {},
	"cos":               {35, "cos_cgv2"},
	"cos_cgv2":          {},
	"windows":           {goneIn: 33},
}

var imageType = &audit.Rule{
	ID:       "onprem.image-type",
	Severity: audit.Error,
	Doc:      "A VMware node pool uses an image type that its version has.",
	Reason: "The types are ubuntu_cgv2 and cos_cgv2, ubuntu_containerd and cos up to 1.34, windows up to 1.32, and ubuntu up to 1.12. " +
		"With any other there is no image to build nodes from. A pool without a version of its own is judged by its cluster's.",
	Example: "A pool of type cos belongs to a cluster at version 1.35.",
	Fix:     "Update the pool to ubuntu_cgv2 or cos_cgv2. Windows workloads need another home.",
	Source:  vmwareDocs + "how-to/user-cluster-configuration-file-latest",
	Check: func(p *audit.Pass) {
		for np := range pools(p, audit.VMware) {
			image, exists := imageTypes[np.ImageType]
			r, known := np.release()
			switch {
			case np.ImageType == "" || np.Unknown.Has(audit.OnPremImage), image.goneIn != 0 && !known:
				p.Skip(np.Resource, "")
			case !exists:
				names := strings.Join(slices.Sorted(maps.Keys(imageTypes)), ", ")
				advice.Report(p, wrongImage(np, likelyImage(np.ImageType), "which is none of "+names))
			case image.goneIn != 0 && r.atLeast(image.goneIn):
				advice.Report(p, wrongImage(np, image.successor, fmt.Sprintf("which was removed in 1.%d, and runs %s", image.goneIn, r.series())))
			}
		}
	},
}

// likelyImage returns the current type of the operating system that a misspelt one seems to mean.
func likelyImage(misspelt string) string {
	if strings.HasPrefix(strings.ToLower(misspelt), "cos") {
		return "cos_cgv2"
	}
	return "ubuntu_cgv2"
}

const replacesNodes = "This replaces the nodes."

func wrongImage(np *pool, successor, fault string) audit.Finding {
	f := audit.Finding{
		Resource: np.Resource,
		Field:    "config.imageType",
		Expected: successor,
		Actual:   np.ImageType,
		Message:  fmt.Sprintf("Node pool %s has image type %q, %s. Its nodes cannot be created or replaced.", idOf(np.Resource, audit.Unnamed), np.ImageType, fault),
		Remedies: advice.Update(np.Resource, advice.Set("config.imageType", audit.Text(successor))),
	}
	f.Remedies[0].Cost = replacesNodes
	if successor == "" {
		f.Expected = "a Linux image type"
		f.Remedies = advice.Recreate(np.Resource, advice.Set("config.imageType", audit.Text("ubuntu_cgv2")))
		f.Remedies[0].Advice = "Move the Windows workloads elsewhere first."
	}
	if np.Version == "" {
		f.Involves = []string{np.Cluster}
	}
	return f
}

// imageFor returns the edit, if it needs one, that gives the pool an image type which a release has.
func (np *pool) imageFor(r release) []audit.Edit {
	if image := imageTypes[np.ImageType]; image.goneIn != 0 && r.atLeast(image.goneIn) && image.successor != "" {
		return []audit.Edit{advice.Set("config.imageType", audit.Text(image.successor))}
	}
	return nil
}
