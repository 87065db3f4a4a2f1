package diag

// Check is the test that a failure did not pass, where another stage has to know. Most failures have none.
type Check uint8

// The checks of SQL's validator and of an insert.
const (
	// OperandTypes are arguments that fit none of an operator's forms.
	OperandTypes Check = iota + 1
	// UntypedNull is a NULL whose type cannot be inferred.
	UntypedNull
	// RowField is a field that a row does not have.
	RowField
	// ListTypes are the values of an IN list that have no common type.
	ListTypes
	// SinkTypes are as many columns as the sink has, of which one does not fit.
	SinkTypes
	// SinkKey is a query whose upsert key is not its sink's primary key.
	SinkKey
	// Escape is the escape character of LIKE or SIMILAR, or its use in a pattern.
	Escape
	// NameTaken is a new table or view under a name that the catalog has.
	NameTaken
)

// Failing records the check that failed.
func (f *Failure) Failing(check Check) *Failure {
	f.Check = check
	return f
}
