package diag

import (
	"slices"

	"tableplay/core/internal/diag/messages"
)

// Reason is what a kind of failure depends on. The engine asks for it to tell whether something that it had to guess
// may have caused a failure. Each entry of the messages declares its own, so no logic lists codes or reads wording.
type Reason string

// The reasons.
const (
	// MissingObject is a table, a view or a function that is not in the catalog.
	MissingObject Reason = "missing-object"
	// WrongName is a name in SQL that stands for nothing, or for several things, whatever the types round it.
	WrongName Reason = "wrong-name"
	// MissingMethod is a call that no method of the release accepts.
	MissingMethod Reason = "missing-method"
	// BatchOnly is a refusal that streaming mode may not make.
	BatchOnly Reason = "batch-only"
	// StreamingOnly is a refusal that batch mode may not make.
	StreamingOnly Reason = "streaming-only"
	// FieldTypes is a refusal that a record class with other fields, or with other types for them, may not get.
	FieldTypes Reason = "field-types"
	// RecordValue is an exception that the value of a record causes.
	RecordValue Reason = "record-value"
	// Thrown is an exception in the program's own code, which the program can catch.
	Thrown Reason = "thrown"
	// Assertion is an assertion of a test that fails or cannot be checked, either of which decides the outcome.
	Assertion Reason = "assertion"
	// ListedElements is a refusal of the elements that the program lists as a source.
	ListedElements Reason = "listed-elements"
	// SharedNames is a join of tables that have a column name in common.
	SharedNames Reason = "shared-names"
	// Unfilled is a placeholder, without whose value Flink cannot run the program either.
	Unfilled Reason = "unfilled"
	// NoOperators is the refusal to execute a stream environment that has nothing to run.
	NoOperators Reason = "no-operators"
)

// Because reports whether the failure has the reason.
func (f *Failure) Because(reason Reason) bool {
	entry := messages.Find(f.Text.Code())
	return entry != nil && slices.Contains(entry.Reasons, string(reason))
}

// Lacking records the name of the field or column that Flink looked for in vain.
func (f *Failure) Lacking(field string) *Failure {
	f.MissingField = field
	return f
}

// Withdraw turns a refusal of Flink's that rests on a guess into a gap of ours. Lacking names what we would need.
func (f *Failure) Withdraw(lacking string) {
	f.Verdict, f.Severity, f.Cause, f.Fixes = NotSupported, Warning, nil, nil
	f.Exception = Exception{Message: lacking}
}
