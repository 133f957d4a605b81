package audit

import "strings"

// A ComputeClass is a GKE custom compute class: a list of priorities, from which GKE makes node pools as pods need them.
type ComputeClass struct {
	Name string
	// Priorities has an entry for each reservation that a priority names, and for each priority that takes any.
	Priorities []Priority
}

// A Priority is what one priority of a [ComputeClass] asks of one reservation.
type Priority struct {
	// Resource is the name that findings are reported under, as [PriorityName] spells it.
	Resource string
	// Project is that of the cluster. A class does not say, so it is what the other inputs show, or [Unnamed].
	Project string
	Zones   []string
	// Machine is what the priority states. GKE chooses what is empty or 0 in it, by the reservation and the pods.
	Machine
	ClassPriority
	Affinity Affinity
	// TPUTopology is the shape of a TPU slice, such as "4x4".
	TPUTopology     string
	Spot, FlexStart bool
}

// A ClassPriority is what a priority of a ComputeClass leaves for GKE to choose, where a pool would state it.
type ClassPriority struct {
	// Family and MinCores narrow down a machine type that is unknown.
	Family   string
	MinCores int64
	// AnyZone is set if the reservation need only be in one of the priority's zones or, if it has none, anywhere.
	AnyZone bool
	// ZonesFrom is the path in the class of the location.zones that apply to the priority, or empty.
	ZonesFrom string
	// Position counts the class's priorities from 1, and is the same for each reservation that one of them names. It is 0 if it is not known.
	Position int
}

const classes = "/clusters/" + Unnamed + "/computeClasses/"

// PriorityName returns the full name of a class's priority, which is no resource of Google's. The key tells it from the class's others.
// Finding ids are made from the name, so its form must never change.
func PriorityName(project, class, key string) string {
	return "//container.googleapis.com/projects/" + project + "/locations/" + Unnamed + classes + class + "/priorities/" + key
}

// ClassOf returns the name of the ComputeClass that a priority's full name is in. It is empty for any other name.
func ClassOf(resource string) string {
	_, rest, _ := strings.Cut(resource, classes)
	class, _, _ := strings.Cut(rest, "/")
	return class
}
