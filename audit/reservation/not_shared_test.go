package reservation

import (
	"testing"

	"github.com/pooldrift/pooldrift/audit"
)

func TestNotShared(t *testing.T) {
	runCases(t, notShared, []ruleCase{
		{name: "shared with another", edit: func(w *world) { w.moveToHub("710000000099") }, want: "error", says: "--add-share-with vision"},
		{name: "local", edit: func(w *world) { w.moveToHub(); w.r.Sharing.Type = "LOCAL" }, want: "error", says: "cannot be changed", never: "gcloud"},
		{name: "shared by id and read back as a number", edit: func(w *world) { w.moveToHub(homeNumber) }, want: "quiet"},
		{name: "organisation", edit: func(w *world) { w.moveToHub(); w.r.Sharing.Type = "ORGANIZATION" }, want: "quiet"},
		{name: "no project map", edit: func(w *world) { w.moveToHub() }, want: "unknown"},
		{name: "own number unreadable", edit: func(w *world) { w.moveToHub(homeNumber); w.Projects = nil; w.deny(audit.Projects, home, "") }, want: "unknown"},
		{name: "says with whom", edit: func(w *world) { w.moveToHub("speech") }, want: "error", says: "shared only with speech"},
	})
}
