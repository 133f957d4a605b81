package resource

import (
	"slices"

	"github.com/pooldrift/pooldrift/audit"
)

// A List is one of the inventory's lists, for the code that treats them all alike. Each is declared beside the mapping that fills it.
type List struct {
	// Judged is set if findings can be about its items.
	Judged bool
	Len    func(*audit.Inventory) int
	// Name returns what tells an item from the others: its full name, if it has one.
	Name func(inv *audit.Inventory, i int) string
	// Keep removes the other items, in place. keep may look at item i and those after it.
	Keep func(inv *audit.Inventory, keep func(i int) bool)
	// Respell puts ids for project numbers in the items' names. What users wrote, such as an affinity's values, stays: rules resolve that.
	Respell func(*audit.Inventory, ProjectIDs)
}

// listOf describes a list. respell is nil if its items hold no project number.
func listOf[T any](items func(*audit.Inventory) *[]T, name func(T) string, respell func(*T, ProjectIDs)) *List {
	return &List{
		Len:  func(inv *audit.Inventory) int { return len(*items(inv)) },
		Name: func(inv *audit.Inventory, i int) string { return name((*items(inv))[i]) },
		Keep: func(inv *audit.Inventory, keep func(int) bool) {
			kept := (*items(inv))[:0]
			for i, item := range *items(inv) {
				if keep(i) {
					kept = append(kept, item)
				}
			}
			*items(inv) = kept
		},
		Respell: func(inv *audit.Inventory, ids ProjectIDs) {
			for i := 0; respell != nil && i < len(*items(inv)); i++ {
				respell(&(*items(inv))[i], ids)
			}
		},
	}
}

// judgedList is [listOf] for the resources that findings can be about, which the inventory holds by pointer.
func judgedList[T any](items func(*audit.Inventory) *[]*T, name func(*T) string, respell func(*T, ProjectIDs)) *List {
	l := listOf(items, name, func(item **T, ids ProjectIDs) {
		if respell != nil {
			respell(*item, ids)
		}
	})
	l.Judged = true
	return l
}

// Lists returns the lists of all kinds, once each.
func Lists() (lists []*List) {
	for _, k := range Kinds {
		if k.List != nil && !slices.Contains(lists, k.List) {
			lists = append(lists, k.List)
		}
	}
	return lists
}

var trainingDeployments = judgedList(
	func(inv *audit.Inventory) *[]*audit.TrainingDeployment { return &inv.Training.Deployments },
	func(d *audit.TrainingDeployment) string { return d.Resource }, nil)
