package release

// What differs in the way streams become tables, and tables streams.
var (
	// SchemaConversions is Schema, toDataStream and the changelog conversions, which came with 1.13.
	// Before them, fromDataStream(stream) follows the rules of a field list.
	SchemaConversions = Since(1, 13)
	// TimeCharacteristic must be EventTime for a rowtime attribute. 1.12 made that the default.
	TimeCharacteristic = Before(1, 12)
	// RowtimeNeedsWatermarkInterval refuses a rowtime attribute where periodic watermarks are off.
	RowtimeNeedsWatermarkInterval = Since(2, 2)
	// LocalZonedProctime makes a proctime attribute TIMESTAMP_LTZ, not TIMESTAMP.
	LocalZonedProctime = Since(1, 20)
	// MissingRowtimeIsExplained has a message for a record without a timestamp, in place of a NullPointerException.
	MissingRowtimeIsExplained = Since(1, 20)
	// StarFieldIsTableException is the exception's class where a stream's own field is named "*".
	StarFieldIsTableException = Since(1, 20)
	// SinkErrorsNameTheCause adds the mismatched column to a sink's refusal.
	SinkErrorsNameTheCause = Since(1, 20)
	// POJOsLoseRetractions makes toRetractStream flag every POJO as added, the withdrawn ones too.
	POJOsLoseRetractions = Before(1, 20)
	// PrintCastsToString has execute().print() cast each column to a string, which fails on a RAW value.
	PrintCastsToString = Since(1, 20)
	// PrintTakesUpdates lets execute().print() take a table that updates.
	PrintTakesUpdates = Since(1, 12)
	// PrintShowsRowKind gives execute().print() the column op.
	PrintShowsRowKind = Since(1, 20)
	// SchemaPrintsAsDDL is printSchema()'s form with brackets, not the tree under "root".
	SchemaPrintsAsDDL = Since(1, 20)

	// CollectionTypeInfo gives a class's List, Set and Map fields serializers of their own.
	CollectionTypeInfo = Since(2, 2)
	// SetterDropsIsPrefix lets setOpen be the setter of a POJO's field isOpen.
	SetterDropsIsPrefix = Since(2, 2)
	// TimestampsCutToPrecision drops the digits that a converted timestamp holds beyond its column's precision.
	TimestampsCutToPrecision = Since(1, 20)
	// PrintSaysEmptySet prints "Empty set" in place of a grid with no rows.
	PrintSaysEmptySet = Since(1, 20)
)
