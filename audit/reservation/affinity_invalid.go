package reservation

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

const (
	typeField   = "config.reservationAffinity.consumeReservationType"
	keyField    = "config.reservationAffinity.key"
	valuesField = "config.reservationAffinity.values"

	valueForms = "NAME or projects/PROJECT/reservations/NAME"
)

var affinityInvalid = &audit.Rule{
	ID:       "affinity.invalid",
	Severity: audit.Error,
	Doc:      "A pool's reservation affinity is complete and well formed.",
	Reason: "SPECIFIC_RESERVATION takes the key " + nameKey + " and exactly one value: " + valueForms + ", " +
		"either of which may go on with /reservationBlocks/BLOCK and then /reservationSubBlocks/SUB_BLOCK. No other type takes values. " +
		"A value that includes a zone is only a warning: GKE does not document that spelling, but it is still resolved and judged. " +
		"A ComputeClass may not set location.zones, also not through priorityDefaults, beside the affinity Specific. A type that GKE reports and has added since is not judged.",
	Example: "A pool sets values: [h100] and leaves out consumeReservationType.",
	Fix:     "Recreate the pool with a valid affinity.",
	Source:  consumingDocs,
	Check: func(p *audit.Pass) {
		for who := range consumers(p) {
			if who.Unknown.Has(audit.PropertyAffinity) {
				p.Skip(who.Resource, "")
			} else if f, found := affinityFault(who); found {
				f.Resource, f.Remedies = who.Resource, remediesFor(p, who)
				advice.Report(p, reword(who, f))
			}
		}
	},
}

func affinityFault(who *consumer) (f audit.Finding, found bool) {
	a := who.Affinity
	values, name := strings.Join(a.Values, ", "), "NAME"
	var ref reference
	var parses bool
	if len(a.Values) > 0 {
		if ref, parses = parseReference(a.Values[0]); parses {
			name = ref.String()
		}
	}
	fault := func(field, expected, actual, message string) (audit.Finding, bool) {
		return audit.Finding{Field: field, Expected: expected, Actual: cmp.Or(actual, "none"), Message: message}, true
	}
	const unusable = " GKE cannot place nodes in a reservation this way."
	switch {
	case a.Type == "" && (a.Key != "" || values != ""):
		return fault(typeField, specific, "", "The affinity has a key or values but no type, where it needs "+specific+"."+unusable)
	case a.Type != specific && values != "" && who.provisioning == queuedProvisioning && a.Type == noReservation:
		return fault(typeField, specific, a.Type, fmt.Sprintf("The affinity names %s, but its type is %s, as queued provisioning demands.%s", values, a.Type, unusable))
	case a.Type != specific && values != "":
		return fault(typeField, specific, a.Type, fmt.Sprintf("The affinity names %s, but its type is %s, not %s.%s", values, a.Type, specific, unusable))
	case a.Type != specific:
		return f, false
	case len(a.Values) != 1:
		return fault(valuesField, "one reservation", values, fmt.Sprintf("The affinity is %s, which takes one reservation, but it names %s.%s", specific, cmp.Or(values, "none"), unusable))
	case a.Key != nameKey:
		return fault(keyField, nameKey, a.Key, fmt.Sprintf("The affinity's key is %q, not %s.%s", a.Key, nameKey, unusable))
	case !parses:
		return fault(valuesField, valueForms, values, fmt.Sprintf("The affinity's value %q is not of the form %s.%s", values, valueForms, unusable))
	case who.class != nil && who.class.ZonesFrom != "":
		return fault("location.zones", "", strings.Join(who.Zones, ", "),
			fmt.Sprintf("The pool has %s beside the affinity %s. GKE refuses the class, since the reservation decides the zones.", who.class.ZonesFrom, specific))
	case ref.zoned:
		f, found = fault(valuesField, name, values, fmt.Sprintf("The affinity's value %s includes a zone. GKE documents only %s, and may refuse this.", values, name))
		f.Severity = audit.Warning
	}
	return f, found
}
