// Package format declares Flink's formats, and reads and writes their payloads as Flink does.
//
// [Named] gives a declaration, and [Format.Configure] the [Use] that a table makes of it. A Use checks its options and
// the table's types, and makes a [Decoder] or an [Encoder]. A decoder reports whatever Flink would pass over in silence
// as a [Finding], which explain.go puts into words.
package format

import (
	"slices"

	"tableplay/core/internal/data/lists"
	"tableplay/core/release"
	"tableplay/core/types"
)

// Format is what one value of the option 'format' can do.
type Format struct {
	Name string
	// In is the releases that have it.
	In release.Feature
	// Metadata can be read through the kafka connector, with the prefix "value.". The filesystem connector offers none of it.
	Metadata []Metadata

	options []Option
	syntax  syntax
	// envelope is set for a format of change data capture.
	envelope *envelope
}

type syntax uint8

const (
	jsonSyntax syntax = iota
	csvSyntax
	rawSyntax
)

// Option is one of a format's options. Each is modelled, in reading or in writing.
type Option struct {
	// Key lacks the prefix, such as "json.".
	Key, Default string
	Boolean      bool
	// In is the releases whose factory lists it.
	In release.Feature
}

// Choices lists the option's values, if they are few.
func (o Option) Choices() []string {
	if o.Boolean {
		return []string{"true", "false"}
	}
	return map[string][]string{
		timestampStandard: {"SQL", isoStandard}, nullKeyMode: {"LITERAL", "FAIL", "DROP"}, rawEndianness: {"big-endian", "little-endian"},
	}[o.Key]
}

// Metadata is a part of a message's envelope that a METADATA column can read.
type Metadata struct {
	Key  string
	Type *types.Type

	// field is the envelope's key, which is decoded as the type stored. Property is a key within it.
	field, property string
	stored          *types.Type
	// millis is the length of the unit in which a number counts time.
	millis int64
	// outside says that the field stands beside Debezium's payload, and not in it.
	outside bool
}

// The keys of the options.
const (
	failOnMissing     = "fail-on-missing-field"
	ignoreErrors      = "ignore-parse-errors"
	timestampStandard = "timestamp-format.standard"
	nullKeyMode       = "map-null-key.mode"
	nullKeyLiteral    = "map-null-key.literal"
	plainDecimals     = "encode.decimal-as-plain-number"
	omitNulls         = "encode.ignore-null-fields"
	streamingParser   = "decode.json-parser.enabled"
	schemaInclude     = "schema-include"
	databaseInclude   = "database.include"
	tableInclude      = "table.include"

	fieldDelimiter     = "field-delimiter"
	disableQuote       = "disable-quote-character"
	quoteCharacter     = "quote-character"
	allowComments      = "allow-comments"
	elementDelimiter   = "array-element-delimiter"
	escapeCharacter    = "escape-character"
	nullLiteral        = "null-literal"
	trimSpaces         = "trim-spaces"
	emptyAsNull        = "empty-string-as-null"
	failOnShortLines   = "fail-on-missing-columns"
	ignoreExtraCells   = "ignore-trailing-unmappable"
	trailingComma      = "allow-trailing-comma"
	scientificDecimals = "write-bigdecimal-in-scientific-notation"

	rawCharset    = "charset"
	rawEndianness = "endianness"
)

func flag(key string, in release.Feature) Option {
	return Option{Key: key, Default: "false", Boolean: true, In: in}
}

func setting(key, byDefault string, in release.Feature) Option {
	return Option{Key: key, Default: byDefault, In: in}
}

// jsonOptions returns the options that all JSON formats have, and some more.
func jsonOptions(more ...Option) []Option {
	return append(more,
		flag(ignoreErrors, release.Always), setting(timestampStandard, "SQL", release.Always),
		setting(nullKeyMode, "FAIL", release.Since(1, 12)), setting(nullKeyLiteral, "null", release.Since(1, 12)),
		flag(plainDecimals, release.Since(1, 13)), flag(omitNulls, release.Since1_20))
}

var (
	names       = types.ArrayOf(types.String())
	sourceBlock = types.MapOf(types.String(), types.String())
)

func copied(key, field string, t *types.Type) Metadata {
	return Metadata{Key: key, Type: t, field: field, stored: t}
}

func counted(key, field string, millis int64) Metadata {
	return Metadata{Key: key, Type: types.Sized(types.TimestampLTZ, 3), field: field, stored: types.Of(types.BigInt), millis: millis}
}

func written(key, field string) Metadata {
	return Metadata{Key: key, Type: types.Sized(types.TimestampLTZ, 6), field: field, stored: types.String()}
}

func ofSource(key, property string) Metadata {
	return Metadata{Key: key, Type: types.String(), field: "source", property: property, stored: sourceBlock}
}

var formats = []*Format{
	{
		Name: "json", In: release.Always,
		options: jsonOptions(flag(failOnMissing, release.Always),
			Option{Key: streamingParser, Default: "true", Boolean: true, In: release.ListedJSONParserOption}),
	},
	{
		Name: "csv", In: release.Always, syntax: csvSyntax,
		options: []Option{
			setting(fieldDelimiter, ",", release.Always), flag(disableQuote, release.Always), setting(quoteCharacter, `"`, release.Always),
			flag(allowComments, release.Always), flag(ignoreErrors, release.Always), setting(elementDelimiter, ";", release.Always),
			setting(escapeCharacter, "", release.Always), setting(nullLiteral, "", release.Always),
			{Key: scientificDecimals, Default: "true", Boolean: true, In: release.Since(1, 16)},
			flag(trimSpaces, release.CSVReaderOptions), flag(emptyAsNull, release.CSVReaderOptions),
			flag(failOnShortLines, release.CSVReaderOptions), flag(ignoreExtraCells, release.CSVReaderOptions),
			{Key: trailingComma, Default: "true", Boolean: true, In: release.CSVReaderOptions},
			// It ends a written message, and so changes nothing that is read back.
			setting("line-delimiter", "\n", release.Before(1, 12)),
		},
	},
	{
		Name: "raw", In: release.Since(1, 12), syntax: rawSyntax,
		options: []Option{setting(rawCharset, "UTF-8", release.Always), setting(rawEndianness, "big-endian", release.Always)},
	},
	{
		Name: "debezium-json", In: release.Always, options: jsonOptions(flag(schemaInclude, release.Always)),
		envelope: &envelope{
			product: "Debezium", before: "before", after: "after", operation: "op",
			inserts: []string{"c", "r"}, update: "u", remove: "d",
		},
		Metadata: []Metadata{
			{Key: "schema", Type: types.String(), field: "schema", stored: types.String(), outside: true},
			counted("ingestion-timestamp", "ts_ms", 1),
			{Key: "source.timestamp", Type: types.Sized(types.TimestampLTZ, 3), field: "source", property: "ts_ms", stored: sourceBlock, millis: 1},
			ofSource("source.database", "db"), ofSource("source.schema", "schema"), ofSource("source.table", "table"),
			copied("source.properties", "source", sourceBlock),
		},
	},
	{
		Name: "canal-json", In: release.Always,
		options: jsonOptions(setting(databaseInclude, "", release.Since(1, 12)), setting(tableInclude, "", release.Since(1, 12))),
		envelope: &envelope{
			product: "Canal", before: "old", after: "data", operation: "type",
			inserts: []string{"INSERT"}, update: "UPDATE", remove: "DELETE", skip: "CREATE", differences: true, batches: true,
		},
		Metadata: []Metadata{
			copied("database", "database", types.String()), copied("table", "table", types.String()),
			copied("sql-type", "sqlType", types.MapOf(types.String(), types.Of(types.Integer))), copied("pk-names", "pkNames", names),
			counted("ingestion-timestamp", "ts", 1), counted("event-timestamp", "es", 1),
		},
	},
	{
		Name: "maxwell-json", In: release.Since(1, 12), options: jsonOptions(),
		envelope: &envelope{
			product: "Maxwell", before: "old", after: "data", operation: "type",
			inserts: []string{"insert"}, update: "update", remove: "delete", differences: true,
		},
		Metadata: []Metadata{
			copied("database", "database", types.String()), copied("table", "table", types.String()),
			copied("primary-key-columns", "primary_key_columns", names), counted("ingestion-timestamp", "ts", 1000),
		},
	},
	{
		Name: "ogg-json", In: release.Since(1, 15), options: jsonOptions(),
		envelope: &envelope{
			product: "Ogg", before: "before", after: "after", operation: "op_type",
			inserts: []string{"I"}, update: "U", remove: "D", readsAll: true,
		},
		Metadata: []Metadata{
			copied("table", "table", types.String()), copied("primary-keys", "primary_keys", names),
			written("ingestion-timestamp", "current_ts"), written("event-timestamp", "op_ts"),
		},
	},
}

// envelope is how a tool for change data capture wraps the rows of a change.
type envelope struct {
	product string
	// before, after and operation are keys.
	before, after, operation string
	// inserts, update, remove and skip are values of the operation.
	inserts              []string
	update, remove, skip string
	// differences says that before holds only the columns that changed, and that a deleted row stands under after.
	differences bool
	// batches says that before and after are arrays of rows.
	batches bool
	// readsAll says that columns are decoded even if no query reads them.
	readsAll bool
}

// Named returns the declaration of a format, or nil if there is none.
func Named(name string) *Format {
	at := slices.IndexFunc(formats, func(f *Format) bool { return f.Name == name })
	if at < 0 {
		return nil
	}
	return formats[at]
}

// Names lists the declared formats that a release has.
func Names(r release.Release) []string {
	had := slices.DeleteFunc(slices.Clone(formats), func(f *Format) bool { return !r.Has(f.In) })
	return lists.Map(had, func(f *Format) string { return f.Name })
}

// Options lists the options that the format's factory has in a release.
func (f *Format) Options(r release.Release) []Option {
	return slices.DeleteFunc(slices.Clone(f.options), func(o Option) bool { return !r.Has(o.In) })
}

// EncodesChanges reports whether the format reads and writes all four row kinds. Any other has only inserts.
func (f *Format) EncodesChanges() bool { return f.envelope != nil }

// IsJSON reports whether a message is JSON.
func (f *Format) IsJSON() bool { return f.syntax == jsonSyntax }

// IsCSV reports whether a message is a line of CSV.
func (f *Format) IsCSV() bool { return f.syntax == csvSyntax }
