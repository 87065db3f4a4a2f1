// Package job is the context of one request, and the record of all that its program builds.
// The interpreter and the Table API write to it; the facade reads it to make the answer.
package job

import (
	"cmp"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/limit"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// Job is one program being built.
type Job struct {
	Request *api.Request
	// Release and Language are the request's, or else set by whoever reads the program, before it is run.
	Release       release.Release
	ReleaseReason diag.Text
	Language      api.Language
	Locale        api.Locale
	*source.Files
	Budget *limit.Budget
	// RetentionSet says that the program gave idle state a retention time.
	RetentionSet bool
	// Config holds the options that the program sets, such as "table.local-time-zone".
	Config map[string]string
	// Objects is set by the interpreter.
	Objects Objects
	// Console, if set, hears what the call at a place prints for a record.
	Console func(at source.Range, text string)
	// Views are the tables that SQL and from(..) can name.
	Views []*View
	// Namespace says where a name without a catalog or database is looked for.
	Namespace Namespace
	// Environment is the table environment whose Views those are now. Its maker understands it.
	Environment any
	// Functions are those that the program registers.
	Functions []*Function

	// Environments are the variables that the program uses as environments and never makes, with true for a table's.
	Environments map[string]bool

	// HasTests says that the tables are those of several test methods, which do not depend on each other.
	HasTests bool

	Tables     []*Table
	Streams    []*api.StreamInfo
	Mappings   []*Mapping
	Prints     []Print
	PassedOver []api.PassedOver
	Drafts     []api.Draft
	Scopes     []Scope
	Embedded   []Embedded
	// Failures are in the order raised. Each is listed once, however many tables it blocks.
	Failures []*diag.Failure
	Notes    []*diag.Note

	noted    map[noteKey]bool
	tablesOf map[logical.Node][]*Table
	// uses counts the uses of tables.
	uses int
}

// Mapping is the trace of a conversion, with the table that it gave, if any.
type Mapping struct {
	api.Mapping
	Node logical.Node
	// PrintSchema is what printSchema() prints for the table, where that is more than its columns.
	PrintSchema string
}

// Print is something that the job prints. One of its parts is set.
type Print struct {
	Text string
	// Sink is a table's execute().print(), or an insert into the print connector, whose lines start with Label.
	Sink  *logical.Sink
	Label string
	// Stream is a stream's print(). Format gives an element's whole line, without the newline.
	Stream *logical.Stream
	Format func(logical.Element) (string, error)
}

// Scope is a part of the program in which columns can be named. It is recorded even if what stands there fails.
type Scope struct {
	Range   source.Range
	Columns []types.Field
	// Exprs are the expressions that were resolved there.
	Exprs []*typed.Expr
}

// Embedded is a string that holds expressions or SQL.
type Embedded struct {
	Text source.Mapped
	SQL  bool
}

type noteKey struct {
	key string
	at  source.Range
}

// New returns the empty job of a request.
func New(request *api.Request) *Job {
	j := &Job{
		Request: request, Language: request.Language, Locale: api.ParseLocale(request.Locale),
		Budget: limit.NewBudget(cmp.Or(request.Work, api.DefaultWork)), Config: map[string]string{}, noted: map[noteKey]bool{},
		Environments: map[string]bool{}, tablesOf: map[logical.Node][]*Table{},
	}
	j.Release, _ = release.Parse(request.Release)
	j.Files = request.SourceFiles()
	return j
}

// Has reports whether the job's release has a feature.
func (j *Job) Has(feature release.Feature) bool { return j.Release.Has(feature) }

// Say returns a sentence in the user's language. The arguments are those of [diag.Say].
func (j *Job) Say(key string, args ...any) string { return diag.Say(key, args...).In(j.Locale) }

// Input returns the data that the request binds to a stream, or nil.
func (j *Job) Input(name string) *api.StreamInput {
	for i := range j.Request.Streams {
		if j.Request.Streams[i].Name == name {
			return &j.Request.Streams[i]
		}
	}
	return nil
}

// Note records a warning or a note, unless the same was said of the same place. It returns the note.
func (j *Job) Note(note *diag.Note) *diag.Note {
	if key := (noteKey{note.Text.Key, note.Range}); !j.noted[key] {
		j.noted[key] = true
		j.Notes = append(j.Notes, note)
	}
	return note
}

// Fail records a failure, once. One of Flink's decides the answer; one of ours only that of the tables that it blocks.
func (j *Job) Fail(failure *diag.Failure) {
	for _, known := range j.Failures {
		if known == failure {
			return
		}
	}
	j.Failures = append(j.Failures, failure)
}
