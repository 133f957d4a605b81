package onprem

import (
	"fmt"
	"net/netip"
	"strings"
	"time"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var moduleInput = &audit.Rule{
	ID:       "onprem.module-input",
	Severity: audit.Error,
	Doc:      "The GKE on-prem Terraform module accepts its inputs, and reads them as they are meant.",
	Reason: "The module needs its required variables, linux or darwin as platform, and timeouts that are durations. " +
		"It takes a worker range only as two IPv4 addresses of one /24, the second higher, without spaces. " +
		"A range that ends in another /24 is refused or, worse, cut short without a word. A value that another rule reports is left to that rule.",
	Example: "worker_node_ip_ranges holds 10.20.0.10-10.20.1.20, of which the module makes 11 addresses and not 267.",
	Fix:     "Correct the variable. Write one worker range for each /24.",
	Source:  "https://github.com/telia-oss/terraform-google-gkeonprem-module/blob/8690c15/variables.tf",
	Check: func(p *audit.Pass) {
		for _, call := range p.Inventory.ModuleCalls {
			if call.OnPrem != nil {
				checkModuleInputs(p, call)
			}
		}
	},
}

func checkModuleInputs(p *audit.Pass, call *audit.ModuleCall) {
	report := func(path, key, expected, actual, fault, fix string) {
		advice.Report(p, audit.Finding{
			Resource: call.Resource, Field: audit.InputField(path), Key: key, Expected: expected, Actual: actual,
			Message:  fmt.Sprintf("In the inputs of cluster %s, %s %s.", idOf(call.Resource, audit.Unnamed), path, fault),
			Remedies: advice.SayAt(call.Resource, fix),
		})
	}
	const refused = ". Terraform will refuse to plan"
	for _, name := range call.Missing {
		report(name, "", "present", "absent", "is missing, but the module requires it"+refused, "Set "+name+", or check the file that sets it together with this one.")
	}
	in := call.OnPrem
	for path, state := range in.Void {
		report(path, path, "a value", state, "is "+state+", but the module needs a value there", "Give "+path+" a value or, if it has a default, leave it out.")
	}
	if in.Platform != "" && in.Platform != "linux" && in.Platform != "darwin" {
		report("platform", "", "linux or darwin", in.Platform, fmt.Sprintf("is %q, but the module runs gcloud on linux or darwin only%s", in.Platform, refused),
			`Set platform to "linux", or to "darwin" if Terraform runs on macOS.`)
	}
	for name, timeout := range in.Timeouts {
		if d, err := time.ParseDuration(timeout); err != nil || d < 0 {
			report(name, "", "a duration", timeout, fmt.Sprintf("is %q, which is not a duration%s", timeout, refused),
				fmt.Sprintf(`Write %s in hours, minutes and seconds, such as "2h" or "90m".`, name))
		}
	}
	for _, text := range in.WorkerRanges {
		if fault, fix := workerRangeFault(text); fault != "" {
			report("network_config.worker_node_ip_ranges", text, "FIRST-LAST within one /24", text, fmt.Sprintf("holds %q, %s", text, fault), fix)
		}
	}
}

// workerRangeFault says what the module makes of a range that is sound in itself, unless that is what it means.
func workerRangeFault(text string) (fault, fix string) {
	s, err := parseSpan(text, asRange)
	switch {
	case err != nil:
		return "", ""
	case !s.first.Is4():
		return "but the module takes IPv4 only. Terraform will refuse to plan", "Replace it with a range of IPv4 addresses."
	case s.first == s.last:
		return "a single address, but the module wants two or more. Terraform will refuse to plan", "Widen the range, or take it out."
	}
	block := spanOf(netip.PrefixFrom(s.first, 24))
	if block.contains(s) {
		if bare := fmt.Sprintf("%s-%s", s.first, s.last); bare != text {
			return "but the module allows no spaces. Terraform will refuse to plan", fmt.Sprintf("Write it as %q.", bare)
		}
		return "", ""
	}
	fault = "which ends in another /24. Terraform will refuse to plan"
	if made := int(s.last.As4()[3]) - int(s.first.As4()[3]) + 1; made > 1 && !strings.Contains(text, " ") {
		fault = fmt.Sprintf("which ends in another /24. The module keeps the first three octets, and makes at most %d addresses of the %d", made, s.size())
	}
	return fault, fmt.Sprintf("Write one range for each /24, the first from %s and the last up to %s.", s.first, s.last)
}
