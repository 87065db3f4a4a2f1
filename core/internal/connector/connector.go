// Package connector declares each connector, and refuses a table as the connector's factory would. It opens no
// connection: sample data stands in for every source.
//
// A declaration has two halves. factories.txt lists what the jars tell of themselves: options, abilities and metadata.
// The connector's own file adds its changelog modes, its rules, and what each option means here.
// Start reading at [Table.Check].
package connector

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
)

// Connector is what one value of the option 'connector' can do. The zero value is a plain source and sink.
// None of those declared takes UPDATE or DELETE statements.
type Connector struct {
	SourceOnly, SinkOnly bool
	// Lookup says that rows can be looked up by key, as they cannot in a log, a file or a generator.
	Lookup bool
	// ReadsUpserts holds if the table has a key. ReadsChanges is change data capture.
	ReadsUpserts, ReadsChanges bool
	// WritesUpserts holds if the table has a key. Appends says that it takes only inserts, unless its format encodes changes.
	WritesUpserts, Appends bool
	// Prints says that the rows go to standard output.
	Prints bool
	// Overwrites says that it takes INSERT OVERWRITE in batch mode, and Partitions that it writes PARTITIONED BY tables.
	Overwrites, Partitions bool
	// Summary is the name by which Flink's messages call its source or its sink.
	Summary string

	// ends reports whether the source is bounded. Without it, the source is not.
	ends func(Options) bool
	// check is the factory's work. It is nil for a connector that is not declared in full.
	check func(*checker) *diag.Failure
	// modelled lists the options that bear on the answer. The inert ones are checked, and then change nothing: they tune a
	// connection, or pick the data that the sample stands for. Any other option of the factory blocks the verdict.
	// A name that ends in a dot stands for all that start with it.
	modelled, inert string
}

// connectors is filled in by init, since the rules of each refer back to it.
var connectors map[string]Connector

func init() {
	optionsAlone := func(c *checker) *diag.Failure { return c.checkOptions() }
	connectors = map[string]Connector{
		"blackhole": {SinkOnly: true, WritesUpserts: true, Partitions: true, Summary: "BlackHole", check: optionsAlone},
		"print": {
			SinkOnly: true, Prints: true, Partitions: true, Summary: "Print to System.out", check: optionsAlone,
			modelled: "print-identifier sink.parallelism", inert: "standard-error",
		},
		"datagen": datagen(), "filesystem": filesystem(), "jdbc": jdbc(), "kafka": kafka(), "mysql-cdc": mysqlCDC(),
		"upsert-kafka": upsertKafka(),
		"faker":        {SourceOnly: true, Lookup: true},
	}
}

// changeFormats encode updates and deletes. Each is the first word of a format's name, as in debezium-json.
var changeFormats = []string{"debezium", "canal", "maxwell", "ogg", "changelog"}

// Connector returns the declaration of the table's connector. One that has none is judged by the conventions of its
// name: hbase-2.2 writes as hbase does, upsert-x upserts, and x-cdc captures changes.
func (o Options) Connector() Connector {
	name := o.ConnectorName()
	if declared, ok := connectors[name]; ok {
		// The older source of CSV files can be looked up.
		declared.Lookup = declared.Lookup || name == "filesystem" && !o.has("connector")
		return declared
	}
	family, _, _ := strings.Cut(name, "-")
	upserts, captures := strings.HasPrefix(name, "upsert-"), strings.HasSuffix(name, "-cdc")
	return Connector{
		Lookup: !captures && !slices.Contains(logs, name) && !upserts, ReadsUpserts: upserts, ReadsChanges: captures,
		WritesUpserts: upserts || slices.Contains(keyedStores, family), Appends: connectors[family].Appends,
		Overwrites: true, Partitions: true,
	}
}

// Of the connectors that are not declared, logs cannot be looked up, and keyedStores take upserts.
var (
	logs        = []string{"kinesis", "pulsar", "socket", "dynamic-kafka"}
	keyedStores = []string{"elasticsearch", "opensearch", "hbase", "mongodb", "jdbc"}
)

// Bounded reports whether the source ends, as batch mode demands. Known is false where the connector is not declared.
func (o Options) Bounded() (bounded, known bool) {
	c := o.Connector()
	return c.ends != nil && c.ends(o), c.check != nil
}

// IsEndless reports whether the source is known never to end.
func (o Options) IsEndless() bool {
	bounded, known := o.Bounded()
	for key, option := range o {
		bounded = bounded || strings.HasSuffix(key, ".kind") && option.Value == "sequence" // datagen stops where a sequence does
	}
	return !bounded && (known || slices.Contains(logs, o.ConnectorName()) || o.ConnectorName() == "faker" && !o.has(rowCount))
}

// Stores reports whether the sink keeps its rows.
func (o Options) Stores() bool { return !o.Connector().Prints && o.ConnectorName() != "blackhole" }

// AppendsUpdates reports whether the sink, if it has no key, takes updates and stores each as a further row.
func (o Options) AppendsUpdates() bool {
	family, _, _ := strings.Cut(o.ConnectorName(), "-")
	return o.has("connector") && (family == "elasticsearch" || family == "opensearch")
}

// OverwritesInBatchAlone reports whether the sink is known to take INSERT OVERWRITE, but not from a streaming job.
func (o Options) OverwritesInBatchAlone() bool {
	c := o.Connector()
	return c.Overwrites && c.check != nil
}

func (o Options) formatEncodesChanges() bool {
	family, _, _ := strings.Cut(o.first("format", "value.format"), "-")
	return slices.Contains(changeFormats, family)
}
