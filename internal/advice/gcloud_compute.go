package advice

import (
	"fmt"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
)

const reserved = "specificReservation.instanceProperties."

// ReservationCommand returns the arguments that apply a verb, such as "blocks list", to a reservation.
func ReservationCommand(verb, resource string, flags ...string) []string {
	name := audit.ParseName(resource)
	command := append(strings.Fields("compute reservations "+verb), name.Last())
	return append(append(command, "--zone", OrPlaceholder(name.Location, "ZONE"), "--project", OrPlaceholder(name.Project, "PROJECT")), flags...)
}

var (
	computeUpdateFlags = &Dialect{names: map[string]string{
		"specificReservation.count": "--vm-count", "shareSettings.projectMap": "--add-share-with", "autoRenew": "--auto-renew",
	}}
	reservationFlags = map[string]string{
		"specificReservation.count":                     "--vm-count",
		reserved + "machineType":                        "--machine-type",
		reserved + "minCpuPlatform":                     "--min-cpu-platform",
		reserved + "guestAccelerators.acceleratorCount": "--accelerator",
		reserved + "localSsds.count":                    "--local-ssd",
		"resourcePolicies.policy":                       "--resource-policies",
		"specificReservationRequired":                   "--require-specific-reservation",
		"shareSettings.shareType":                       "--share-setting",
		"shareSettings.projectMap":                      "--share-with",
	}
)

// computeWay is the way to change a reservation or a commitment.
func computeWay(c audit.Change, subject string) way {
	switch c.Action {
	case audit.Create:
		return flagged(c, subject, ReservationCommand("create", c.Resource), creationFlags(c.Edits))
	case audit.Delete:
		return flagged(c, subject, ReservationCommand("delete", c.Resource), nil)
	case audit.Update, audit.Recreate:
	}
	flags, _ := computeUpdateFlags.Spell(c.Edits)
	switch name := audit.ParseName(c.Resource); {
	case len(flags) < len(c.Edits):
		settings, _ := api.Spell(c.Edits)
		return way{prose: fmt.Sprintf("In the console or the API, edit %s to %s.", subject, phrases(settings, false))}
	case nounOf(c.Resource) == "commitment":
		return flagged(c, subject, []string{"compute", "commitments", "update", name.Last(), "--region", name.Location, "--project", name.Project}, flags)
	}
	return flagged(c, subject, ReservationCommand("update", c.Resource), flags)
}

// creationFlags joins the two fields of a reservation's GPUs, and those of its disks, into one flag each.
func creationFlags(edits []audit.Edit) (flags []Setting) {
	for _, e := range edits {
		name := reservationFlags[e.Field]
		switch name {
		case "":
			continue
		case "--accelerator":
			e.Value = audit.Text(fmt.Sprintf("type=%s,count=%s", valueOf(edits, reserved+"guestAccelerators.acceleratorType"), word(e.Value)))
		case "--local-ssd":
			e.Value = audit.Text(fmt.Sprintf("interface=%s,size=375,count=%s", strings.ToLower(word(valueOf(edits, reserved+"localSsds.interface"))), word(e.Value)))
		case "--resource-policies":
			e.Value = audit.Text("policy=" + word(e.Value))
		case "--share-setting":
			e.Value = audit.Text("projects")
		}
		flags = append(flags, Setting{e, name})
	}
	return flags
}
