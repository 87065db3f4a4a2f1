package connector

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/cast"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/release"
	"tableplay/core/types"
)

// checkAbilities is what the planner asks of a source or a sink once the factory has made it.
func (c *checker) checkAbilities() *diag.Failure {
	name := c.text("connector")
	switch {
	case !c.writing:
	case len(c.Table.Partitions) > 0 && !c.Connector.Partitions:
		return diag.Table("Table '%s' is a partitioned table, but the underlying DynamicTableSink doesn't implement the SupportsPartitioning interface.", c.ID).
			At(c.Clauses).Explain("sql-connector.partitions", "connector", name).Propose(diag.Say("sql-connector.remove-clause"), fix.Remove(c.Clauses))
	case c.Bucketed:
		return diag.Table("Table '%s' is distributed into buckets, but the underlying DynamicTableSink doesn't implement the SupportsBucketing interface.", c.ID).
			At(c.Clauses).Explain("sql-table-definition.no-buckets", "connector", name).Propose(diag.Say("sql-connector.remove-clause"), fix.Remove(c.Clauses))
	default:
		c.later(c.checkParallelism)
	}
	for _, column := range c.Columns {
		if column.MetadataKey == "" || c.writing && column.Virtual {
			continue
		}
		if failure := c.checkMetadata(column); failure != nil {
			return failure.At(column.Range)
		}
	}
	return nil
}

// CheckOverwrite returns Flink's refusal of INSERT OVERWRITE in any mode, or nil.
func (t *Table) CheckOverwrite(r release.Release) *diag.Failure {
	c, name := t.Options.Connector(), t.Options.ConnectorName()
	var failure *diag.Failure
	switch {
	case c.Overwrites:
		return nil
	case r.Has(release.InsertErrorsNameTheTable):
		failure = diag.Validation("INSERT OVERWRITE requires that the underlying DynamicTableSink of table '%s' implements the SupportsOverwrite interface.", t.ID)
	case c.SinkOnly:
		failure = diag.Validation("INSERT OVERWRITE requires %s DynamicTableSink to implement SupportsOverwrite interface.", c.Summary)
	default:
		return nil
	}
	return failure.Explain("sql-connector.overwrite", "connector", name)
}

const sinkParallelism = "sink.parallelism"

func (c *checker) checkParallelism(use Use) *diag.Failure {
	switch n := c.integer(sinkParallelism, 1); {
	case n <= 0:
		return c.offerRemoval(c.atLeast(diag.Table("Invalid configured parallelism %d for table '%s'.", n, c.ID), sinkParallelism, "1"), sinkParallelism)
	case c.Options.has(sinkParallelism) && use.Updates && len(c.Key) == 0:
		failure := diag.Table("The sink for table '%s' has a configured parallelism of %d, while the input parallelism is -1. Since the configured "+
			"parallelism is different from the input's parallelism and the changelog mode is not insert-only, a primary key is required but could "+
			"not be found.", c.ID, n).Explain("connector-key.parallelism", "table", c.Name)
		return c.offerRemoval(failure, sinkParallelism)
	}
	return nil
}

func (c *checker) atLeast(failure *diag.Failure, key, least string) *diag.Failure {
	return c.badValue(failure, key, diag.Say("connector-option-value.least", "least", least))
}

func (c *checker) checkMetadata(column Column) *diag.Failure {
	end, name := c.factory.source, c.text("connector")
	if c.writing {
		end = c.factory.sink
	}
	if at := types.IndexOf(end.metadata, column.MetadataKey); at >= 0 {
		return c.checkMetadataType(column, end.metadata[at].Type)
	}
	if !c.writing && strings.HasPrefix(column.MetadataKey, "value.") && len(c.Unchecked) > 0 && len(end.metadata) > 0 {
		return nil // it may be that of a format that is not declared
	}
	keys := types.Names(end.metadata)
	failure := diag.Validation("Invalid metadata key '%s' in column '%s' of table '%s'. The DynamicTable%s class '%s' supports the following metadata keys for %s:\n%s",
		column.MetadataKey, column.Name, c.ID, c.byRole("Source", "Sink"), end.class, c.byRole("reading", "writing"), strings.Join(keys, "\n")).
		Explain("connector-metadata", "connector", name, "key", column.MetadataKey, "keys", keys)
	switch {
	case len(keys) > 0:
	case c.writing:
		failure = diag.Validation("Table '%s' declares persistable metadata columns, but the underlying DynamicTableSink doesn't implement the "+
			"SupportsWritingMetadata interface. If the column should not be persisted, it can be declared with the VIRTUAL keyword.", c.ID)
	default:
		failure = diag.Validation("Table '%s' declares metadata columns, but the underlying DynamicTableSource doesn't implement the "+
			"SupportsReadingMetadata interface. Therefore, metadata cannot be read from the given source.", c.Summary).
			Explain("connector-metadata.none", "connector", name, "column", column.Name)
	}
	near := diag.Nearest(column.MetadataKey, keys)
	if at := slices.IndexFunc(keys, func(key string) bool { return strings.HasSuffix(key, "."+column.MetadataKey) }); at >= 0 {
		near = keys[at]
	} else if near == "" && column.Type.Is(types.Timestamps) && slices.Contains(keys, "timestamp") {
		near = "timestamp"
	}
	if near != "" {
		clause := "METADATA FROM '" + near + "'"
		if column.Virtual {
			clause += " VIRTUAL"
		}
		failure.Propose(diag.Say("fix.write", "code", clause), fix.Rename(column.MetadataRange, clause))
	}
	if c.writing && (near == "" || types.IndexOf(c.factory.source.metadata, column.MetadataKey) >= 0) {
		var edits fix.All
		for _, other := range c.Columns {
			if other.MetadataKey != "" && !other.Virtual && !slices.Contains(keys, other.MetadataKey) {
				edits = append(edits, fix.Replace(other.MetadataRange, fix.Format("%s VIRTUAL", fix.It)))
			}
		}
		failure.Fixes = nil
		failure.Explain("connector-metadata.virtual", "connector", name, "key", column.MetadataKey, "column", column.Name).
			Propose(diag.Say("connector-metadata.add-virtual"), edits)
	}
	return failure.Propose(diag.Say("connector-metadata.physical", "column", column.Name), fix.Remove(column.MetadataRange))
}

func (c *checker) checkMetadataType(column Column, actual *types.Type) *diag.Failure {
	explained := func(failure *diag.Failure) *diag.Failure {
		plain := actual.WithNotNull(false).String()
		return failure.At(column.TypeRange).At(column.Range).Explain("connector-metadata.type", "key", column.MetadataKey, "type", plain, "declared", column.Type).
			Propose(diag.Say("fix.write", "code", plain), fix.Rename(column.TypeRange, plain))
	}
	from, to := actual, column.Type
	if c.writing {
		from, to = to, from
	}
	if types.CastsExplicitly(from, to) {
		c.later(func(use Use) *diag.Failure {
			_, failure := cast.Rules{Release: c.Release}.New(from, to)
			if failure == nil || failure.Verdict != diag.Rejected || !c.writing && !use.Reads(column.Name) {
				return nil
			}
			return explained(failure)
		})
		return nil
	}
	withKey := ""
	if column.From {
		withKey = " with metadata key '" + column.MetadataKey + "'"
	}
	// For a source, Flink's message has the two types the wrong way round.
	return explained(diag.Validation("Invalid data type for metadata column '%s'%s of table '%s'. The column cannot be declared as '%s' because the type "+
		"must be castable %s metadata type '%s'.", column.Name, withKey, c.ID, from, c.byRole("from", "to"), to))
}

// offerKey proposes a primary key on some columns, or else on the one that looks most like a key.
func (c *checker) offerKey(failure *diag.Failure, key ...string) *diag.Failure {
	if names := types.Names(c.physical()); len(key) == 0 && len(names) > 0 {
		key = []string{names[max(0, slices.Index(names, "id"))]}
	}
	return failure.Propose(diag.Say("connector-key.add", "columns", key), c.addKey(key))
}

func (c *checker) addKey(key []string) diag.Intent {
	return fix.Replace(c.LastElement, fix.Format("%s, PRIMARY KEY (%s) NOT ENFORCED", fix.It, fix.List(lists.Map(key, fix.Column)...)))
}

// OfferChanges proposes ways for a sink that only appends to take a query's changes. It returns the planner's
// failure, unless the connector has a refusal of its own that comes first.
func (t *Table) OfferChanges(r release.Release, failure *diag.Failure, changes Use) *diag.Failure {
	c, name, key := &checker{Table: t, Release: r}, t.Options.ConnectorName(), changes.UpsertKey
	use, declared := t.Options.ValueFormat(r)
	if !declared || factoryOf(name, r) == nil {
		return failure
	}
	if name == "filesystem" && t.Options.has(sinkParallelism) {
		return c.checkFileSink(changes)
	}
	if name == "kafka" && len(key) > 0 {
		failure.Propose(diag.Say("connector-key.upserts", "columns", key), fix.Together(c.addKey(key), c.toUpserts(use.Name)))
	}
	return failure.Propose(diag.Say("connector-key.debezium"), c.set(use.Key, "debezium-json"))
}
