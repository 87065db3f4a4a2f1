package option

import "strings"

// The options that tableplay follows, or that a stage names.
const (
	AggregatePhases   = "table.optimizer.agg-phase-strategy"
	SplitDistinct     = "table.optimizer.distinct-agg.split.enabled"
	ColumnExpansion   = "table.column-expansion-strategy"
	CompactChanges    = "table.exec.deduplicate.mini-batch.compact-changes-enabled"
	Determinism       = "table.optimizer.non-deterministic-update.strategy"
	Dialect           = "table.sql-dialect"
	DuplicateChanges  = "table.exec.source.cdc-events-duplicate"
	DynamicOptions    = "table.dynamic-table-options.enabled"
	EarlyFire         = "table.exec.emit.early-fire.enabled"
	IdleTimeout       = "table.exec.source.idle-timeout"
	LateFire          = "table.exec.emit.late-fire.enabled"
	LegacyCasts       = "table.exec.legacy-cast-behaviour"
	LengthEnforcer    = "table.exec.sink.type-length-enforcer"
	MiniBatch         = "table.exec.mini-batch.enabled"
	MiniBatchLatency  = "table.exec.mini-batch.allow-latency"
	MiniBatchSize     = "table.exec.mini-batch.size"
	NotNullEnforcer   = "table.exec.sink.not-null-enforcer"
	Parallelism       = "parallelism.default"
	RequireOnConflict = "table.exec.sink.require-on-conflict"
	DefaultLimit      = "table.exec.sort.default-limit"
	RuntimeMode       = "execution.runtime-mode"
	StateTTL          = "table.exec.state.ttl"
	TableParallelism  = "table.exec.resource.default-parallelism"
	TimeZone          = "table.local-time-zone"
	UpsertMaterialize = "table.exec.sink.upsert-materialize"
	WatermarkInterval = "pipeline.auto-watermark-interval"
)

// Scope is a set of the parts of a job.
type Scope uint32

// The parts. Most are operators of a plan.
const (
	// Statement is the reading of any SQL, and Plan the planning of any table.
	Statement Scope = 1 << iota
	Plan
	// Batch is the planning of a table in batch mode.
	Batch
	Watermarks
	Aggregate
	// UnbatchedDistinct is an aggregate of distinct values whose every change shows, there being no mini-batches.
	UnbatchedDistinct
	Join
	IntervalJoin
	TemporalJoin
	Rank
	Deduplicate
	// UpsertDeduplicate is a deduplication whose consumer takes no -U.
	UpsertDeduplicate
	Normalize
	Over
	GroupWindow
	WindowAggregate
	Sort
	// Rows is any column that holds a row, and Nested a column of the result that holds other values.
	Rows
	Nested
	// Stamping is a sink that gives its records the rowtime as their timestamp.
	Stamping

	// Expiring are the operators whose state has a time to live.
	Expiring = Aggregate | Join | TemporalJoin | Rank | Deduplicate | Normalize | Over
)

// Treatment is what tableplay makes of an option.
type Treatment uint8

// The treatments.
const (
	// Modelled options do what they do on Flink.
	Modelled Treatment = iota + 1
	// Inert options cannot change the rows of a streaming job with one task.
	Inert
	// Blocking options, once they are changed from their default, leave no verdict on the parts that they bear on.
	Blocking
)

// Effect is what an option does.
type Effect struct {
	Treatment Treatment
	// ReadBy is the parts for which Flink reads the option, and so refuses a bad value.
	ReadBy Scope
	// Blocks is the parts that a blocking option bears on.
	Blocks Scope
}

// effects classifies every option. The first line that has a key counts, and a key that ends in * stands for all that start so.
var effects = []struct {
	Effect
	keys string
}{
	{Effect{Modelled, Statement, 0}, ColumnExpansion + " " + Dialect},
	{Effect{Modelled, Plan, 0}, strings.Join([]string{Determinism, DuplicateChanges, LegacyCasts, LengthEnforcer, MiniBatch, NotNullEnforcer,
		Parallelism, RuntimeMode, TableParallelism, TimeZone, UpsertMaterialize, WatermarkInterval, "pipeline.global-job-parameters"}, " ")},
	{Effect{Modelled, 0, 0}, DynamicOptions + " " + MiniBatchLatency},
	{Effect{Modelled, 0, 0}, RequireOnConflict},
	{Effect{Modelled, Watermarks, 0}, IdleTimeout},
	{Effect{Modelled, Expiring, 0}, StateTTL},
	{Effect{Modelled, Aggregate | Deduplicate | Normalize | GroupWindow, 0}, MiniBatchSize},
	{Effect{Modelled, Aggregate | WindowAggregate, 0}, AggregatePhases},
	{Effect{Modelled, Deduplicate, 0}, CompactChanges},

	{Effect{Blocking, 0, Statement | Plan}, "table.builtin-catalog-name table.builtin-database-name"},
	{Effect{Blocking, Plan, Plan}, "pipeline.force-avro pipeline.force-kryo pipeline.generic-types"},
	{Effect{Blocking, Statement, Rows}, "table.legacy-nested-row-nullability"},
	{Effect{Blocking, Plan, Nested}, "table.exec.sink.nested-constraint-enforcer"},
	{Effect{Blocking, Plan, Stamping}, "table.exec.sink.rowtime-inserter"},
	{Effect{Blocking, Plan, Join}, "table.optimizer.multi-join.enabled table.optimizer.delta-join.strategy"},
	{Effect{Blocking, Aggregate | Join | Rank | Deduplicate, Expiring | WindowAggregate}, "table.exec.async-state.enabled"},
	{Effect{Blocking, Aggregate | WindowAggregate, UnbatchedDistinct}, SplitDistinct},
	{Effect{Blocking, Deduplicate, UpsertDeduplicate},
		"table.exec.deduplicate.insert-update-after-sensitive-enabled table.exec.insert-and-updateafter-sensitive"},
	{Effect{Blocking, GroupWindow | WindowAggregate, GroupWindow}, EarlyFire + " " + LateFire},
	{Effect{Blocking, IntervalJoin, IntervalJoin}, "table.exec.interval-join.min-cleanup-interval"},
	{Effect{Blocking, Over, Over}, "table.exec.unbounded-over.version"},
	{Effect{Modelled, Batch, 0}, DefaultLimit},
	{Effect{Blocking, Batch, Batch}, "table.exec.disabled-operators"},
	{Effect{Blocking, Sort, Sort}, "table.exec.non-temporal-sort.enabled"},

	// These count only once early or late firing is on.
	{Effect{Inert, GroupWindow, 0}, "table.exec.emit.*"},
	{Effect{Inert, Statement, 0}, "table.optimizer.sql2rel.project-merge.enabled"},
	{Effect{Inert, Rank, 0}, "table.exec.rank.topn-cache-size table.exec.topn.cache-size"},
	// Names, generated code, serializers, and ways to the same rows that only differ in speed.
	{Effect{Inert, Plan, 0}, `table.display.max-column-width table.exec.simplify-operator-name-enabled table.exec.sink.keyed-shuffle
		table.exec.sink.upsert-materialize-strategy.type table.exec.uid.generation table.generated-code.* table.optimizer.cnf-nodes-limit
		table.optimizer.join-reorder-enabled table.optimizer.reuse-sink-enabled table.optimizer.reuse-source-enabled
		table.optimizer.reuse-sub-plan-enabled table.optimizer.source.predicate-pushdown-enabled pipeline.auto-generate-uids
		pipeline.auto-type-registration pipeline.closure-cleaner-level pipeline.force-kryo-avro pipeline.max-parallelism pipeline.object-reuse`},
	{Effect{Inert, 0, 0}, `table.exec.uid.format table.exec.legacy-transformation-uids table.exec.sink.upsert-materialize-strategy.adaptive.*
		table.exec.delta-join.* table.optimizer.distinct-agg.split.bucket-num table.optimizer.incremental-agg-enabled
		table.optimizer.bushy-join-reorder-threshold table.optimizer.reuse-optimize-block-with-digest-enabled
		table.optimizer.union-all-as-breakpoint-* table.optimizer.source.*`},
	// Batch mode alone reads these.
	{Effect{Inert, 0, 0}, `table.exec.dynamic-filtering.* table.exec.local-hash-agg.* table.exec.range-sort.*
		table.exec.operator-fusion-codegen.* table.exec.resource.* table.exec.shuffle-mode table.exec.sort.* table.exec.spill-compression.*
		table.exec.window-agg.* table.optimizer.adaptive-broadcast-join.* table.optimizer.dynamic-filtering.* table.optimizer.join.*
		table.optimizer.multiple-input-enabled table.optimizer.rows-per-local-agg table.optimizer.runtime-filter.*
		table.optimizer.semi-anti-join.* table.optimizer.shuffle-by-partial-key-enabled table.optimizer.skewed-join-optimization.*
		table.optimizer.smj.*`},
	// These are for calls to other systems, for features that are themselves unsupported, and for deployment.
	{Effect{Inert, 0, 0}, `table.exec.async-lookup.* table.exec.async-ml-predict.* table.exec.async-scalar.* table.exec.async-table.*
		table.exec.async-vector-search.* table.optimizer.ptf.* table.plan.* table.catalog-modification.* table.catalog-store.*
		table.exec.hive.* table.exec.iceberg.* table.dml-sync table.resources.* table.rtas-ctas.* pipeline.cached-files pipeline.classpaths
		pipeline.default-kryo-serializers pipeline.jars pipeline.jobvertex-parallelism-overrides pipeline.name pipeline.operator-chaining*
		pipeline.registered-* pipeline.serialization-config pipeline.vertex-* pipeline.watermark-alignment.*
		pipeline.sources.* table.secret-store.*`},
}

// EffectOf returns what an option does. Its Treatment is zero for a key that is not classified.
func EffectOf(key string) Effect {
	for _, line := range effects {
		for pattern := range strings.FieldsSeq(line.keys) {
			if prefix, isPrefix := strings.CutSuffix(pattern, "*"); pattern == key || isPrefix && strings.HasPrefix(key, prefix) {
				return line.Effect
			}
		}
	}
	return Effect{}
}
