package audit

// A Remedy is one way to resolve a finding. [Finding.Fix] is a finding's remedies, written for the source of the resources that they change.
type Remedy struct {
	// Advice comes first, in whole sentences. It says when the remedy applies, or what to do where no edit can say it.
	Advice  string
	Changes []Change
	// Cost says, in whole sentences, what the changes spend or give up.
	Cost string
	// Command holds the arguments of a gcloud command that is no edit, such as one that lists blocks or adds a grant.
	Command []string
}

// A Change is what a remedy does to one resource. An update without edits only points to where the advice applies.
type Change struct {
	// Resource is a full resource name.
	Resource string
	Action   Action
	Edits    []Edit
}

// An Action says how a change is made.
type Action int

// The actions. Recreate is an update of something that cannot change in place.
const (
	Update Action = iota
	Recreate
	Create
	Delete
)

// An Edit gives a field a value or, if Value is nil, removes it.
type Edit struct {
	// Field is the API's JSON path, without list indexes.
	Field string
	// Entry, if it is set, is the one item of the list at Field that is replaced or removed.
	Entry string
	// Beside, if it is set, is an address in the one IP block, of several, whose Field is meant.
	Beside string
	// Append is set if the value joins the list at Field.
	Append bool
	Value  Value
}

// A Value is a [Text], a [Number], a [Switch], a [List] or a [Choice].
type Value interface{ value() }

type (
	// Text is a string.
	Text string
	// Number is a whole number.
	Number int64
	// Switch is true or false.
	Switch bool
	// List is a list of strings.
	List []string
	// A Choice is a value that only the user can pick. Meaning describes it, and Placeholder stands for it in a command.
	Choice struct{ Placeholder, Meaning string }
)

func (Text) value()   {}
func (Number) value() {}
func (Switch) value() {}
func (List) value()   {}
func (Choice) value() {}
