package release

// What differs in the way streams become tables, and tables streams.
const (
	// StringExpressions is select("a, b + 1") and its kin, which 1.16 removed.
	StringExpressions = Only1_11
	// SchemaConversions is Schema, toDataStream and the changelog conversions, which came with 1.13.
	// Before them, fromDataStream(stream) follows the rules of a field list.
	SchemaConversions = Since1_20
	// TimeCharacteristic must be EventTime for a rowtime attribute. 1.12 made that the default.
	TimeCharacteristic = Only1_11
	// RowtimeNeedsWatermarkInterval refuses a rowtime attribute where periodic watermarks are off.
	RowtimeNeedsWatermarkInterval = Since2_2
	// LocalZonedProctime makes a proctime attribute TIMESTAMP_LTZ, not TIMESTAMP.
	LocalZonedProctime = Since1_20
	// MissingRowtimeIsExplained has a message for a record without a timestamp, in place of a NullPointerException.
	MissingRowtimeIsExplained = Since1_20
	// StarFieldIsTableException is the exception's class where a stream's own field is named "*".
	StarFieldIsTableException = Since1_20
	// SinkErrorsNameTheCause adds the mismatched column to a sink's refusal.
	SinkErrorsNameTheCause = Since1_20
	// POJOsLoseRetractions makes toRetractStream flag every POJO as added, the withdrawn ones too.
	POJOsLoseRetractions = Only1_11
	// PrintCastsToString has execute().print() cast each column to a string, which fails on a RAW value.
	PrintCastsToString = Since1_20
	// PrintShowsRowKind gives execute().print() the column op.
	PrintShowsRowKind = Since1_20
	// SchemaPrintsAsDDL is printSchema()'s form with brackets, not the tree under "root".
	SchemaPrintsAsDDL = Since1_20

	// CollectionTypeInfo gives a class's List, Set and Map fields serializers of their own.
	CollectionTypeInfo = Since2_2
	// SetterDropsIsPrefix lets setOpen be the setter of a POJO's field isOpen.
	SetterDropsIsPrefix = Since2_2
	// JVMNamesModules is the wording of a ClassCastException since Java 11. 1.11 is recorded on Java 8.
	JVMNamesModules = Since1_20
)
