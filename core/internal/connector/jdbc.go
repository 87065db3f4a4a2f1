package connector

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/types"
)

const unsupportedOperation = "java.lang.UnsupportedOperationException"

func jdbc() Connector {
	return Connector{
		Lookup: true, WritesUpserts: true, check: (*checker).checkJDBC, ends: func(Options) bool { return true },
		modelled: "url sink.parallelism",
		inert: "table-name driver username password compatible-mode connection.max-retry-timeout filter.handling.policy lookup.cache lookup.cache. " +
			"lookup.partial-cache. lookup.max-retries scan.auto-commit scan.fetch-size scan.partition. sink.buffer-flush. sink.max-retries",
	}
}

// dialect is a database whose limits are recorded.
type dialect struct {
	name, prefix string
	// leastPrecision is that of a timestamp. The greatest is 6.
	leastPrecision int
	// more are the types that it has beyond the common ones.
	more []types.Root
}

var dialects = []dialect{
	{name: "MySQL", prefix: "jdbc:mysql:"},
	{name: "PostgreSQL", prefix: "jdbc:postgresql:", leastPrecision: 1, more: []types.Root{types.Array, types.TimestampLTZ}},
}

var otherDialects = map[string]string{"derby": "Derby", "oracle": "Oracle", "sqlserver": "SqlServer"}

func (c *checker) checkJDBC() *diag.Failure {
	return firstFailure(func() *diag.Failure { return c.checkOptions() }, c.checkURL, c.checkJDBCGroups, c.checkJDBCLimits, c.checkDialect, c.checkLookupCache)
}

func (c *checker) dialect() *dialect {
	for i, d := range dialects {
		if strings.HasPrefix(c.text("url"), d.prefix) {
			return &dialects[i]
		}
	}
	return nil
}

// checkURL refuses what no dialect could take. Dialects come in jars of their own, so one that is unknown here may exist.
func (c *checker) checkURL() *diag.Failure {
	const mode = "compatible-mode"
	if c.dialect() != nil && c.text(mode) != "" {
		return c.conflict(diag.Reject(unsupportedOperation, "Not supported option '%s' with value: %s", mode, c.text(mode)), mode, "url")
	} else if c.dialect() != nil || c.Options.isUnseen("url") {
		c.Summary = "JDBC"
		return nil
	}
	url := c.text("url")
	address, isJDBC := strings.CutPrefix(url, "jdbc:")
	database, rest, _ := strings.Cut(address, ":")
	near := diag.Nearest(database, []string{"mysql", "postgresql"})
	if isJDBC && near == "" {
		c.Summary = "JDBC:" + cmp.Or(otherDialects[database], database)
		c.trust("connector.dialect", "table", c.Name, "database", database)
		return nil
	}
	if near != "" {
		database = near
	}
	failure := diag.Reject(illegalState, "Could not find any jdbc factory that can handle url '%s' that implements "+
		"'org.apache.flink.connector.jdbc.core.database.JdbcFactory' in the classpath.", url)
	return c.offerValue(c.badValue(failure, "url", diag.Say("connector-option-value.url")), "url", "jdbc:"+database+":"+rest)
}

const lowerBound, upperBound = "scan.partition.lower-bound", "scan.partition.upper-bound"

func (c *checker) checkJDBCGroups() *diag.Failure {
	for _, group := range [][]string{
		{"username", "password"}, {"scan.partition.column", "scan.partition.num", lowerBound, upperBound}, {"lookup.cache.max-rows", "lookup.cache.ttl"},
	} {
		if absent := slices.DeleteFunc(slices.Clone(group), c.Options.has); len(absent) > 0 && len(absent) < len(group) {
			failure := diag.Reject(illegalArgument, "Either all or none of the following options should be provided:\n%s", strings.Join(group, "\n"))
			return c.needs(failure, group[slices.IndexFunc(group, c.Options.has)], absent...)
		}
	}
	return nil
}

func (c *checker) checkJDBCLimits() *diag.Failure {
	const timeout = "connection.max-retry-timeout"
	if lower, upper := c.integer(lowerBound, 0), c.integer(upperBound, 0); lower > upper && !c.Options.isUnseen(lowerBound) && !c.Options.isUnseen(upperBound) {
		failure := diag.Reject(illegalArgument, "'%s'='%d' must not be larger than '%s'='%d'.", lowerBound, lower, upperBound, upper)
		return c.atLeast(failure, upperBound, c.text(lowerBound)).Propose(diag.Say("connector-option-value.swap"), fix.Swap(c.Options[lowerBound].Range, c.Options[upperBound].Range))
	}
	for _, key := range []string{"lookup.max-retries", "sink.max-retries"} {
		if n := c.integer(key, 0); n < 0 {
			return c.offerRemoval(c.atLeast(diag.Reject(illegalArgument, "The value of '%s' option shouldn't be negative, but is %d.", key, n), key, "0"), key)
		}
	}
	if c.millis(timeout, 1000) < 1000 {
		failure := diag.Reject(illegalArgument, "The value of '%s' option must be in second granularity and shouldn't be smaller than 1 second, but is %s.", timeout, c.text(timeout))
		return c.offerValue(c.atLeast(failure, timeout, "1s"), timeout, "1s")
	}
	return nil
}

func (c *checker) checkDialect() *diag.Failure {
	if c.writing {
		c.later(c.checkJDBCChanges)
	} else {
		c.later(c.checkJDBCScan)
	}
	d := c.dialect()
	if d == nil {
		return nil
	}
	c.Summary = "JDBC:" + d.name
	for _, column := range c.physical() {
		t := column.Type
		common := t.Root <= types.Timestamp && t.Root != types.Binary && (t.Root != types.Varbinary || t.Precision == types.Bytes().Precision)
		switch {
		case !common && !slices.Contains(d.more, t.Root):
			return c.badColumn(diag.Validation("The %s dialect doesn't support type: %s.", d.name, t), d.name, column)
		case t.Root == types.Timestamp && (t.Precision < d.leastPrecision || t.Precision > 6):
			return c.badColumn(diag.Validation("The precision of field '%s' is out of the TIMESTAMP precision range [%d, 6] supported by %s dialect.",
				column.Name, d.leastPrecision, d.name), d.name, column)
		case t.Root == types.TimestampLTZ && !c.writing:
			c.later(func(use Use) *diag.Failure {
				if !use.Reads(column.Name) {
					return nil
				}
				return c.badColumn(diag.Reject(unsupportedOperation, "Unsupported type:%s", t), d.name, column)
			})
		}
	}
	return nil
}

// badColumn explains that a connector has no place for a column's type, and proposes the nearest that it has.
func (c *checker) badColumn(failure *diag.Failure, owner string, field types.Field) *diag.Failure {
	column, instead := c.column(field.Name), "STRING"
	switch {
	case field.Type.Is(types.Timestamps):
		instead = "TIMESTAMP(3)"
	case field.Type.Root == types.Binary, field.Type.Root == types.Varbinary:
		instead = "BYTES"
	}
	return failure.At(column.TypeRange).At(column.Range).Explain("connector-column-type", "owner", owner, "column", field.Name, "type", field.Type).
		Propose(diag.Say("fix.write", "code", instead), fix.Rename(column.TypeRange, instead))
}

func (c *checker) checkJDBCChanges(use Use) *diag.Failure {
	if !use.Updates || len(c.Key) > 0 {
		return nil
	}
	failure := diag.Reject(illegalState, "please declare primary key for sink table when query contains update/delete record.")
	return c.offerKey(failure.At(c.Range).Explain("connector-key.updates", "table", c.Name), use.UpsertKey...)
}

func (c *checker) checkJDBCScan(use Use) *diag.Failure {
	const fetchSize, batches = "scan.fetch-size", "scan.partition.num"
	switch n := c.integer(fetchSize, 0); {
	case use.LookedUp:
	case n < 0 && n != math.MinInt32:
		failure := diag.Reject(illegalArgument, "Illegal value %d for fetchSize, has to be positive or Integer.MIN_VALUE.", n)
		return c.offerRemoval(c.atLeast(failure, fetchSize, "0"), fetchSize)
	case c.integer(batches, 1) <= 0:
		return c.offerValue(c.atLeast(diag.Reject(illegalArgument, "Batch number must be positive"), batches, "1"), batches, "1")
	}
	return nil
}

func (c *checker) checkLookupCache() *diag.Failure {
	const access, write, rows = "lookup.partial-cache.expire-after-access", "lookup.partial-cache.expire-after-write", "lookup.partial-cache.max-rows"
	if c.writing || !c.is("lookup.cache", "PARTIAL") || slices.ContainsFunc([]string{access, write, rows}, c.Options.has) {
		return nil
	}
	return c.needs(diag.Reject(illegalArgument, "Missing '%s', '%s' or '%s' in the configuration. The cache will not have evictions under this configuration "+
		"and could lead to potential memory issues as the cache size may grow indefinitely.", access, write, rows), "lookup.cache", rows)
}
