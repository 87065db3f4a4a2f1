package host

import (
	"slices"
	"strings"
)

// libraryPackages hold classes that are nobody's to add, and that would be wrong to guess at.
var libraryPackages = []string{"java.", "javax.", "scala.", "org.apache.", "com.alibaba.fastjson", "com.fasterxml.", "com.google."}

// IsOfLibrary reports whether a qualified name is that of a class of the JDK, of Flink or of a well-known library.
func IsOfLibrary(class string) bool {
	return slices.ContainsFunc(libraryPackages, func(prefix string) bool { return strings.HasPrefix(class, prefix) }) &&
		!strings.Contains(class, ".example")
}

const flink = "org.apache.flink."

// wellKnown lists, by package, classes that have stayed there since Flink 1.11, and that a job's own package is unlikely
// to have namesakes of.
var wellKnown = [][2]string{
	{"java.util", "List ArrayList LinkedList Map HashMap LinkedHashMap TreeMap Set HashSet LinkedHashSet TreeSet Arrays Collections " +
		"Objects Optional Properties Random UUID Comparator Iterator Calendar TimeZone Locale"},
	{"java.util.concurrent", "TimeUnit ConcurrentHashMap ThreadLocalRandom CompletableFuture"},
	{"java.util.concurrent.atomic", "AtomicInteger AtomicLong AtomicBoolean"},
	{"java.util.stream", "Collectors IntStream"},
	{"java.time", "Duration Instant LocalDate LocalTime LocalDateTime ZoneId ZoneOffset ZonedDateTime OffsetDateTime"},
	{"java.time.format", "DateTimeFormatter"},
	{"java.text", "SimpleDateFormat DecimalFormat"},
	{"java.math", "BigDecimal BigInteger RoundingMode"},
	{"java.io", "Serializable IOException"},
	{"java.sql", "Timestamp"},
	{flink + "api.common", "RuntimeExecutionMode"},
	{flink + "api.common.eventtime", "WatermarkStrategy SerializableTimestampAssigner WatermarkGenerator WatermarkOutput"},
	{flink + "api.common.functions", "MapFunction FlatMapFunction FilterFunction ReduceFunction RichMapFunction RichFlatMapFunction " +
		"RichFilterFunction JoinFunction CoGroupFunction OpenContext"},
	{flink + "api.common.serialization", "SimpleStringSchema"},
	{flink + "api.common.state", "ValueState ValueStateDescriptor ListState ListStateDescriptor MapState MapStateDescriptor " +
		"ReducingState ReducingStateDescriptor AggregatingState AggregatingStateDescriptor StateTtlConfig"},
	{flink + "api.common.typeinfo", "TypeInformation TypeHint BasicTypeInfo"},
	{flink + "api.java.functions", "KeySelector"},
	{flink + "api.java.tuple", "Tuple1 Tuple2 Tuple3 Tuple4 Tuple5 Tuple6"},
	{flink + "api.java.typeutils", "RowTypeInfo"},
	{flink + "cep", "CEP"},
	{flink + "streaming.api.datastream", "DataStream DataStreamSource SingleOutputStreamOperator KeyedStream WindowedStream " +
		"ConnectedStreams AsyncDataStream DataStreamUtils"},
	{flink + "streaming.api.environment", "StreamExecutionEnvironment"},
	{flink + "streaming.api.functions", "ProcessFunction KeyedProcessFunction"},
	{flink + "streaming.api.functions.windowing", "ProcessWindowFunction WindowFunction"},
	{flink + "streaming.api.windowing.assigners", "TumblingEventTimeWindows TumblingProcessingTimeWindows SlidingEventTimeWindows " +
		"SlidingProcessingTimeWindows EventTimeSessionWindows ProcessingTimeSessionWindows GlobalWindows"},
	{flink + "streaming.api.windowing.evictors", "CountEvictor TimeEvictor DeltaEvictor"},
	{flink + "streaming.api.windowing.triggers", "CountTrigger EventTimeTrigger ProcessingTimeTrigger PurgingTrigger DeltaTrigger " +
		"ContinuousEventTimeTrigger ContinuousProcessingTimeTrigger"},
	{flink + "streaming.api.windowing.windows", "TimeWindow"},
	{flink + "table.annotation", "DataTypeHint FunctionHint"},
	{flink + "table.api", "Table TableEnvironment TableResult EnvironmentSettings DataTypes Tumble Slide StatementSet Expressions"},
	{flink + "table.api.bridge.java", "StreamTableEnvironment"},
	{flink + "table.functions", "ScalarFunction TableFunction TableAggregateFunction"},
	{flink + "types", "Row RowKind"},
	{flink + "util", "Collector OutputTag"},
}

// PackageOf returns the package of a well-known class, given its simple name, or "".
func PackageOf(class string) string {
	for _, entry := range wellKnown {
		if slices.Contains(strings.Fields(entry[1]), class) {
			return entry[0]
		}
	}
	return ""
}
