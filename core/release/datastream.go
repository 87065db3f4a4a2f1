package release

// What differs in the DataStream API.
const (
	// NamedRows is Row.withNames() and access by name. With them, in 1.13, a Row came to print as +I[a, 1].
	NamedRows = Since1_20
	// FromData is env.fromData(..) and env.fromSequence(..), and a fromElements that is built on them.
	FromData = Since1_20
	// LateSourceSerialization turns inline elements to bytes when the job is planned, not when the source is made.
	LateSourceSerialization = Since1_20
	// LegacyStreamAPI is what 2.0 removed: time characteristics, the old timestamp assigners, the Time classes,
	// state backend and restart setters, and the Scala DataStream API.
	LegacyStreamAPI = Until1_20
	// EventTimeByDefault came with 1.12. Before it a job had to ask for the EventTime characteristic.
	EventTimeByDefault = Since1_20
)
