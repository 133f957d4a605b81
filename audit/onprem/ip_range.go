package onprem

import (
	"errors"
	"fmt"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var ipRange = &audit.Rule{
	ID:       "onprem.ip-range",
	Severity: audit.Error,
	Doc:      "Every address, CIDR and range is well formed, and every range runs upwards.",
	Reason: "Pod and service ranges are CIDRs. An address pool takes CIDRs and FIRST-LAST ranges, so a lone address needs /32. " +
		"A static node entry on VMware is an address or a CIDR, and the other fields take one address. " +
		"An entry in any other form gives the cluster no addresses, and creating or updating it fails. " +
		"NTP servers, vCenter and F5 may be host names, and are not judged.",
	Example: "An address pool holds 10.20.1.5-10.20.0.250, whose end lies before its start.",
	Fix:     "Correct the entry. Address pools and bare metal machines can be updated in place; most others need the cluster to be recreated.",
	Source:  vmwareDocs + "how-to/plan-ip-addresses",
	Check: func(p *audit.Pass) {
		for _, c := range clusters(p) {
			if c.Unknown.Has(addressProperties) {
				p.Skip(c.Resource, "")
			}
			reportMalformed(p, "cluster", c, c.addresses)
		}
		for np := range pools(p, audit.BareMetal) {
			if np.Unknown.Has(audit.OnPremNodeIPs) {
				p.Skip(np.Resource, "")
			}
			reportMalformed(p, "node pool", np.cluster, np.addresses)
		}
	},
}

// reportMalformed gives the entries of one field one fix, since a command may spell out the whole list.
func reportMalformed(p *audit.Pass, noun string, c *cluster, addresses []address) {
	byField := map[string][]address{}
	for _, a := range addresses {
		if a.err != nil {
			byField[a.field] = append(byField[a.field], a)
		}
	}
	for _, all := range byField {
		remedies := changeAddresses(c, all...)
		for _, a := range all {
			advice.Report(p, malformedAddress(noun, a, remedies))
		}
	}
}

func malformedAddress(noun string, a address, remedies []audit.Remedy) audit.Finding {
	expected, fault := a.allowed.String(), "is not "+a.allowed.String()
	if errors.Is(a.err, errBackwards) {
		expected, _ = a.mended()
		fault = "runs backwards: its last address is lower than its first"
	}
	return audit.Finding{
		Resource: a.resource,
		Field:    a.field,
		Key:      a.text,
		Expected: expected,
		Actual:   a.text,
		Message: fmt.Sprintf("The %s %q of %s %s %s. Creating or updating the %[3]s will fail.",
			a.role, a.text, noun, idOf(a.resource, audit.Unnamed), fault),
		Remedies: remedies,
	}
}
