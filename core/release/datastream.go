package release

// What differs in the DataStream API.
var (
	// NamedRows is Row.withNames() and access by name. With them, in 1.13, a Row came to print as +I[a, 1].
	NamedRows = Since(1, 13)
	// FromData is env.fromData(..) and env.fromSequence(..), and a fromElements that is built on them.
	FromData = Since(1, 20)
	// LateSourceSerialization turns inline elements to bytes when the job is planned, not when the source is made.
	LateSourceSerialization = Since(1, 20)
	// LegacyStreamAPI is what 2.0 removed: time characteristics, the old timestamp assigners, the Time classes,
	// and the setters of state backends and restarts.
	LegacyStreamAPI = Before(2, 0)
	// AssignerAdapters turn the timestamp assigners from before WatermarkStrategy into one.
	AssignerAdapters = Before(2, 2)
	// EventTimeByDefault came with 1.12. Before it a job had to ask for the EventTime characteristic.
	EventTimeByDefault = Since(1, 12)
	// RowArityErrorIsPossessive has "serializer's" in the refusal of a Row with the wrong number of fields.
	RowArityErrorIsPossessive = Since(1, 20)
	// LeftLateralKeepsNotNull marks the releases that throw an AssertionError if a query selects a NOT NULL column of a table
	// function through a left join.
	LeftLateralKeepsNotNull = Before(2, 0)
	// NearestToAncientCode marks the release on which code for 1.10 and earlier is allowed to run.
	NearestToAncientCode = Before(1, 12)
	// KeyedStateErrorNamesState names the state that a function asks for on a stream with no key.
	KeyedStateErrorNamesState = Since(1, 20)
)
