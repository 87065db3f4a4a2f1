// Package connector declares what the engine knows of each connector and format. It opens no connection: sample data
// stands in for every source.
package connector

import (
	"slices"
	"strings"
)

// Connector is what one value of the option 'connector' can do. The zero value is a plain source and sink.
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
	// NoOverwrite says that it is known to refuse INSERT OVERWRITE. Summary is its sink's name in that refusal.
	NoOverwrite bool
	Summary     string
	// rows returns the source's rows as CSV if its options fix them, or else "".
	rows func(options Options, columns []string) string
}

var connectors = map[string]Connector{
	"blackhole":     {SinkOnly: true, WritesUpserts: true, NoOverwrite: true, Summary: "BlackHole"},
	"datagen":       {SourceOnly: true, rows: sequences},
	"elasticsearch": {Lookup: true, WritesUpserts: true},
	"filesystem":    {Appends: true},
	"hbase":         {Lookup: true, WritesUpserts: true},
	"jdbc":          {Lookup: true, WritesUpserts: true},
	"kafka":         {Appends: true},
	"kinesis":       {},
	"mongodb":       {Lookup: true, WritesUpserts: true},
	"print":         {SinkOnly: true, Prints: true, NoOverwrite: true, Summary: "Print to System.out"},
	"pulsar":        {},
	"socket":        {},
	"upsert-kafka":  {ReadsUpserts: true, WritesUpserts: true},
	"upsert-pulsar": {ReadsUpserts: true, WritesUpserts: true},
}

// changeFormats encode updates and deletes. Each is the first word of a format's name, as in debezium-json.
var changeFormats = []string{"debezium", "canal", "maxwell", "ogg", "changelog"}

// Connector returns the declaration of the table's connector. One that has none is judged by the conventions of its
// name: hbase-2.2 writes as hbase does, upsert-x upserts, and x-cdc captures changes.
func (o Options) Connector() Connector {
	name := o.ConnectorName()
	if declared, ok := connectors[name]; ok {
		return declared
	}
	family, _, _ := strings.Cut(name, "-")
	upserts, captures := strings.HasPrefix(name, "upsert-"), strings.HasSuffix(name, "-cdc")
	return Connector{
		Lookup: !captures, ReadsUpserts: upserts, ReadsChanges: captures,
		WritesUpserts: upserts || connectors[family].WritesUpserts, Appends: connectors[family].Appends,
	}
}

func (o Options) formatEncodesChanges() bool {
	family, _, _ := strings.Cut(o.first("format", "value.format"), "-")
	return slices.Contains(changeFormats, family)
}
