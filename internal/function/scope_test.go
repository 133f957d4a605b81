package function_test

import (
	"testing"

	"github.com/pooldrift/pooldrift/internal/testing/fakecloud"
)

// nest puts the project two folders below folders/10.
func (r *rig) nest() {
	r.Put(fakecloud.Folder("10", "organizations/1"), fakecloud.Folder("11", "folders/10"), fakecloud.Folder("12", "folders/11"),
		fakecloud.Folder("20", "organizations/1"), fakecloud.Project(project, projectNumber, "folders/12"))
}

func TestASweepFindsEveryProjectBelowTheScope(t *testing.T) {
	for scope, projects := range map[string]int{"folders/10": 3, "organizations/1": 4, "organizations/1,folders/11," + project: 4} {
		t.Run(scope, func(t *testing.T) {
			r := parallelRig(t, scoped(scope))
			r.nest()
			r.SetPageSize(1)
			r.Put(held(), fleet("n2-standard-8"), fakecloud.Folder("100", "folders/10"), fakecloud.Project("a-sibling", "2", "folders/12"),
				fakecloud.Project("an-aunt", "3", "folders/100"), fakecloud.Project("a-cousin", "4", "folders/20"), fakecloud.Project("a-stranger", "5", "organizations/2"))
			r.sweep()
			r.wantHistory(drifted)
			r.wantCalls("/clusters", projects)
			r.wantCalls("v3/projects/", 0)
			r.wantCalls("parent=folders%2F12", 3)
		})
	}
}

func TestANewProjectIsFoundByItsFirstEventAndRemembered(t *testing.T) {
	r := parallelRig(t, scoped("folders/10"))
	r.sweep()
	r.nest()
	r.ResetCalls()
	r.drift()
	r.drift()
	r.wantHistory(drifted)
	r.wantCalls("cloudresourcemanager", 3)
}

func TestAProjectOutsideTheScopeIsLookedUpOnceAndNeverRead(t *testing.T) {
	for name, hidden := range map[string]bool{"visible": false, "hidden": true} {
		t.Run(name, func(t *testing.T) {
			r := parallelRig(t, scoped("folders/10"))
			if hidden {
				r.Fail("v3/projects/", fakecloud.Denied())
			}
			r.drift()
			r.drift()
			r.wantCalls("", 1)
		})
	}
}

func TestAProjectThatLeavesHasItsFindingsClosed(t *testing.T) {
	deleted := fakecloud.Project(project, projectNumber, "folders/12")
	deleted.State = "DELETE_REQUESTED"
	remove := func(r *rig) {
		r.Put(deleted)
		r.Fail("/projects/"+project+"/", fakecloud.Denied())
	}
	for name, c := range map[string]struct {
		scope string
		leave func(*rig)
	}{
		"deleted from a folder":   {"folders/10", remove},
		"deleted and still named": {project, remove},
		"moved":                   {"folders/10", func(r *rig) { r.Put(fakecloud.Project(project, projectNumber, "folders/20")) }},
		"moved with its folder":   {"folders/10", func(r *rig) { r.Put(fakecloud.Folder("12", "folders/20")) }},
		"moved out of sight":      {"folders/10", func(r *rig) { r.Remove(deleted) }},
		"no longer named":         {project, func(r *rig) { r.settings.Scope = "another"; r.restart() }},
	} {
		t.Run(name, func(t *testing.T) {
			r := parallelRig(t, scoped(c.scope))
			r.nest()
			r.drift()
			c.leave(r)
			for range 2 {
				r.sweep()
				r.wantHistory(drifted, mended)
			}
		})
	}
}

func TestAFailedListingClosesNothing(t *testing.T) {
	for name, call := range map[string]string{"projects": "v3/projects?", "folders": "v3/folders?", "one folder": "parent=folders%2F11", "everything": "cloudresourcemanager"} {
		t.Run(name, func(t *testing.T) {
			r := parallelRig(t, scoped("folders/10"))
			r.nest()
			r.drift()
			r.restart()
			r.Fail(call, fakecloud.Denied())
			r.sweep()
			r.wantHistory(drifted)
			r.wantIn("the log", r.log.String(), "sweep incomplete", "resourcemanager.folders.list")
		})
	}
}

func TestADeniedFolderDoesNotHideThatAnotherIsWorthARetry(t *testing.T) {
	r := parallelRig(t, scoped("folders/10,folders/20"))
	r.nest()
	r.drift()
	r.Fail("parent=folders%2F20", fakecloud.Denied())
	r.Fail("parent=folders%2F12", fakecloud.Unavailable())
	r.bounce(sweepEvent())
	r.wantHistory(drifted)
}

func TestASweepFansOutThroughTheWorkTopic(t *testing.T) {
	r := parallelRig(t, scoped("folders/10"), fanningOut)
	r.nest()
	r.Put(held(), fleet("n2-standard-8"), fakecloud.Project("another", "2", "folders/10"))
	r.Fail("topics/work", fakecloud.Denied())
	r.bounce(sweepEvent())
	r.Heal()
	r.deliver(sweepEvent())
	r.wantCalls("/clusters", 0)

	r.restart()
	for _, m := range r.Messages(workTopic) {
		r.deliver(m.Push())
	}
	r.wantCalls("/clusters", 2)
	r.wantCalls("v3/projects/", 0)
	r.wantHistory(drifted)
}

func TestLateWorkDoesNotBringBackAProjectThatLeft(t *testing.T) {
	r := parallelRig(t, scoped("folders/10"), fanningOut)
	r.nest()
	r.Put(held(), fleet("n2-standard-8"))
	r.sweep()
	r.Put(fakecloud.Project(project, projectNumber, "folders/20"))
	r.sweep()
	r.deliver(r.Messages(workTopic)[0].Push())
	r.wantHistory(drifted, mended)
}
