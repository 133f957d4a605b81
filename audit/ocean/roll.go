package ocean

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pooldrift/pooldrift/audit"
	"github.com/pooldrift/pooldrift/internal/advice"
)

var roll = &audit.Rule{
	ID:       "ocean.roll",
	Severity: audit.Error,
	Doc:      "A virtual node group's roll settings make a request that Spot accepts.",
	Reason: "A roll names groups, node pools or nodes, but only one of these. Its batch size is 0 to 100 percent, its healthy share 1 to 100, " +
		"and its comment at most 256 characters. Spot sees these only when a change starts a roll, so the group is updated and its nodes are not. " +
		"They are judged in Terraform only.",
	Example: "A roll lists both node pools and nodes.",
	Fix:     "Keep one list, and bring the values within range.",
	Source:  providerDocs + "#update-policy",
	Check:   eachGroup(checkRoll, "roll"),
}

func checkRoll(g *audit.OceanGroup, report func(fault)) {
	r := g.Roll
	if r == nil {
		return
	}
	refuse := func(f fault) {
		f.then = "Spot will refuse the roll, and the nodes will keep their old settings."
		report(f)
	}
	within("roll.batchSizePercentage", r.BatchSizePercentage, 0, 100).check(refuse)
	within("roll.batchMinHealthyPercentage", r.BatchMinHealthyPercentage, 1, 100).check(refuse)
	if n := utf8.RuneCountInString(r.Comment); n > 256 {
		refuse(fault{
			field: "roll.comment", expected: "at most 256 characters", actual: fmt.Sprint(n, " characters"),
			says: fmt.Sprintf("has a roll comment of %d characters, but the most is 256", n), fix: "Shorten the comment",
		})
	}
	var given []string
	for name, list := range map[string][]string{"vngIds": r.GroupIDs, "nodePoolNames": r.NodePoolNames, "nodeNames": r.NodeNames} {
		if len(list) > 0 {
			given = append(given, name)
		}
	}
	if slices.Sort(given); len(given) > 1 {
		lists := strings.Join(given, " and ")
		var edits []audit.Edit
		for _, name := range given[1:] {
			edits = append(edits, advice.Unset("roll."+name))
		}
		refuse(fault{
			edits: edits, field: "roll." + given[0], expected: "one list", actual: lists,
			says: "picks what to roll by " + lists + ", but a roll takes only one list", fix: "Keep just one of the lists",
		})
	}
}
