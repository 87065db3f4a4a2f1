package logical

import (
	"tableplay/core/internal/data/value"
	"tableplay/grammar/source"
)

// SinkKind is the way a table leaves the Table API.
type SinkKind uint8

// The kinds of sink.
const (
	// Collect is execute().print() or collect().
	Collect SinkKind = iota
	AppendStream
	RetractStream
	DataStream
	ChangelogStream
	Insert
)

// Sink is a table with what its consumer accepts, which decides the changelog.
type Sink struct {
	Kind  SinkKind
	Input Node
	// Accepts is the row kinds that the consumer takes. Zero means whatever the query gives.
	Accepts    ChangelogMode
	PrimaryKey []int
	// Stated is the row kinds that the sink claims whatever the query gives, or zero if its claim follows the query.
	Stated     ChangelogMode
	OnConflict OnConflict
	// KeyRange is where the primary key is declared.
	KeyRange source.Range
	// TargetColumns are those that an insert lists.
	TargetColumns []int
	// Identifier is how Flink's messages name the sink, where it has a name.
	Identifier string
	// Range is the call from its name to its closing bracket, NameRange its name, and Args its arguments, for fixes.
	Range, NameRange source.Range
	Args             []source.Range
	// Statement is where an insert is written, which in Java may be far from its call.
	Statement source.Range
	// Stores says that the rows are kept, and not just shown. AppendsUpdates says that each update is kept as a further row.
	Stores, AppendsUpdates bool
	// Check, if set, sees each row that arrives, and may fail the job.
	Check func(value.Row) error
	// Moment is nil for a table that is run once the program has ended.
	Moment *Moment
}

// Moment is the point of a program at which it starts a job.
type Moment struct {
	// Submitted and Failed count the jobs and the failures before it.
	Submitted, Failed int
	// Settings are the session's options as they were then.
	Settings
}

// Settings are the options that a program has set.
type Settings struct {
	// Config holds their values by key, such as "table.local-time-zone".
	Config map[string]string
	// KeyPlaces and ConfigPlaces hold where each key and each value is written.
	KeyPlaces, ConfigPlaces map[string]source.Range
	// Mode is that of the table environment in use, and ModePlace the name of the call that chose it, if one did.
	Mode      EnvironmentMode
	ModePlace source.Range
}

// EnvironmentMode is the runtime mode that a table environment was made for, which cannot change.
type EnvironmentMode uint8

// The modes. A script has no environment of its own, and goes by its options.
const (
	NoEnvironment EnvironmentMode = iota
	StreamingEnvironment
	BatchEnvironment
	// InheritedBatchEnvironment takes batch mode from its streams. Its own settings say streaming, and so the Table API believes.
	InheritedBatchEnvironment
)
