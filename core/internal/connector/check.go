package connector

import (
	"maps"
	"slices"
	"strings"

	"tableplay/core/internal/connector/generate"
	"tableplay/core/internal/diag"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

const (
	illegalArgument = "java.lang.IllegalArgumentException"
	illegalState    = "java.lang.IllegalStateException"
	factoryPackage  = "org.apache.flink.table.factories."
)

// Table is what a connector sees of a table.
type Table struct {
	// ID is the table's name in Flink's messages, and Name in ours.
	ID, Name string
	Options  Options
	// Columns are those that are stored: physical and metadata.
	Columns         []Column
	Key, Partitions []string
	Bucketed        bool
	// Clauses is where DISTRIBUTED and PARTITIONED BY stand, if they do.
	Clauses source.Range
	// Range is the table's name, KeyRange its primary key, and LastElement the end of its list of columns.
	Range, KeyRange, LastElement source.Range
}

// Column is a physical column, or with a MetadataKey a metadata column.
type Column struct {
	types.Field
	MetadataKey string
	// From says that the key is written out.
	From, Virtual bool
	// Range is the name, and MetadataRange the clause from METADATA on.
	Range, TypeRange, MetadataRange source.Range
}

// Verdict is what Flink makes of a table as a source or as a sink.
type Verdict struct {
	// Refusal is thrown when a statement that uses the table is converted to a plan.
	Refusal *diag.Failure
	// Unchecked says what tableplay took on trust.
	Unchecked []diag.Text
	Warnings  []*diag.Note
	// Rows is set for a source that makes its own.
	Rows *generate.Rows

	// late holds the checks that Flink makes only as it turns the plan into a job.
	late []func(Use) *diag.Failure
}

// Use is what a plan does with a table.
type Use struct {
	// Reads reports whether a source's column is needed. LookedUp says that it is asked by key, and not scanned.
	Reads    func(column string) bool
	LookedUp bool
	// Updates says that a sink gets more than inserts, Kinds lists what it gets as "+I,-U", and UpsertKey tells its rows apart.
	Updates   bool
	Kinds     string
	UpsertKey []string
}

// Build returns Flink's refusal to make the source's or the sink's operator, or nil.
func (v *Verdict) Build(use Use) *diag.Failure {
	for _, check := range v.late {
		if failure := check(use); failure != nil {
			return failure
		}
	}
	return nil
}

// checker is one factory's work on one table.
type checker struct {
	*Table
	Verdict
	release.Release
	Connector
	// factory is nil where the jar cannot be had.
	factory *factory
	writing bool
	// formatOptions are the keys that the table's formats take, and freePrefixes start those that are not looked at.
	formatOptions, freePrefixes []string
}

// Check does what the connector's factory does when a statement reads the table, or writes it.
func (t *Table) Check(r release.Release, writing bool) *Verdict {
	c := &checker{Table: t, Release: r, Connector: t.Options.Connector(), writing: writing, factory: factoryOf(t.Options.ConnectorName(), r)}
	if !t.Options.has("connector.type") {
		c.Refusal = c.unable(c.create())
	} else {
		c.Refusal, c.factory = c.checkLegacy(), nil
	}
	if c.Refusal == nil && c.factory != nil {
		c.Refusal = c.checkAbilities()
	}
	if c.Refusal != nil {
		c.Refusal.At(t.Range)
	}
	return &c.Verdict
}

// create finds the factory, and lets it check the table.
func (c *checker) create() *diag.Failure {
	name := c.Options.ConnectorName()
	unseen := slices.ContainsFunc(slices.Collect(maps.Keys(c.Options)), func(key string) bool { return strings.Contains(key, Unseen) })
	switch {
	case unseen || c.Options.isUnseen("connector"):
		c.factory = nil
		c.trust("connector.unseen", "table", c.Name)
		return nil
	case !c.Options.has("connector"):
		return c.noConnector()
	case c.writing && c.SourceOnly, !c.writing && c.SinkOnly:
		return c.wrongDirection()
	case c.check == nil:
		if name == "faker" {
			c.Rows = c.fakeRows()
		}
		return c.checkUndeclared()
	case c.factory == nil && name != "datagen":
		c.trust("connector.release", "table", c.Name, "connector", name, "release", c.Release)
		return nil
	}
	for key := range c.Options {
		if c.Options.isUnseen(key) {
			c.trust("connector.unseen-values", "table", c.Name)
			break
		}
	}
	failure := c.check(c)
	if failure != nil && strings.Contains(failure.Message, Unseen) { // it is about a value that we do not have
		c.factory = nil
		return nil
	}
	return failure
}

func (c *checker) trust(key string, args ...any) {
	c.Unchecked = append(c.Unchecked, diag.Say(key, args...))
}

// later adds a check that is made as the plan becomes a job.
func (c *checker) later(check func(Use) *diag.Failure) { c.late = append(c.late, check) }

// byRole picks the text for a source or for a sink.
func (c *checker) byRole(source, sink string) string {
	if c.writing {
		return sink
	}
	return source
}

// unable puts round a factory's exception the one that users see first.
func (c *checker) unable(failure *diag.Failure) *diag.Failure {
	if failure == nil {
		return nil
	}
	return failure.Wrap(diag.ValidationException, "Unable to create a %s table '%s'.\n\nTable options are:\n\n%s",
		c.byRole("source for reading", "sink for writing"), c.ID, c.Options)
}

func (c *checker) wrongDirection() *diag.Failure {
	name := c.Options.ConnectorName()
	failure := diag.Validation("Connector '%s' can only be used as a %s. It cannot be used as a %s.", name, c.byRole("sink", "source"), c.byRole("source", "sink"))
	if !c.Has(release.OneFactoryInterface) {
		failure = c.noConnectorFactory()
	}
	failure.At(c.Options["connector"].Range).Explain("sql-connector.sink-only", "table", c.Name, "connector", name)
	if c.writing {
		failure.Explain("sql-connector.source-only", "table", c.Name, "connector", name)
	}
	return c.offerConnector(failure, c.byRole("datagen", "print"))
}

// physical returns the columns that the payload holds.
func (t *Table) physical() (fields []types.Field) {
	for _, column := range t.Columns {
		if column.MetadataKey == "" {
			fields = append(fields, column.Field)
		}
	}
	return fields
}

// column returns the stored column of a name, or a zero one.
func (t *Table) column(name string) Column {
	for _, column := range t.Columns {
		if column.Name == name {
			return column
		}
	}
	return Column{}
}

// firstFailure runs checks until one fails.
func firstFailure(checks ...func() *diag.Failure) *diag.Failure {
	for _, check := range checks {
		if failure := check(); failure != nil {
			return failure
		}
	}
	return nil
}
