package connector

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/internal/java/javatime"
)

const appendOnlyKey = "scan.read-changelog-as-append-only.enabled"

func mysqlCDC() Connector {
	return Connector{
		SourceOnly: true, ReadsChanges: true, check: (*checker).checkMySQL,
		modelled: appendOnlyKey,
		inert: "hostname port username password database-name table-name server-id server-time-zone chunk-key. chunk-meta.group.size connect. " +
			"connection.pool.size heartbeat.interval scan.incremental. scan.newly-added-table.enabled scan.parse.online.schema.changes.enabled " +
			"scan.snapshot.fetch.size scan.startup. use.legacy.json.format",
	}
}

func (c *checker) checkMySQL() *diag.Failure {
	return firstFailure(
		func() *diag.Failure { return c.checkOptions("debezium.", "jdbc.properties.") },
		func() *diag.Failure { return c.checkPattern("database-name") },
		func() *diag.Failure { return c.checkPattern("table-name") },
		c.checkServer, c.checkBinlogStart, c.checkSnapshot)
}

func (c *checker) checkServer() *diag.Failure {
	const id, zone = "server-id", "server-time-zone"
	if ids := strings.Split(c.text(id), "-"); len(ids) > 2 {
		return c.badValue(diag.Reject(illegalArgument, "The server id range should be syntax like '5400-5500', but got: %s", c.text(id)), id, diag.Say("connector-option-value.ids"))
	} else if c.Options.has(id) {
		for _, text := range ids {
			if _, err := javanum.ParseInt(strings.TrimSpace(text), 64); err != nil {
				return c.badValue(diag.Reject(numberFormat, "%s", err.Error()), id, diag.Say("connector-option-value.ids"))
			}
		}
	}
	if _, known := javatime.ZoneID(c.text(zone)); !known && c.Options.has(zone) {
		return c.badValue(diag.Reject("java.time.zone.ZoneRulesException", "Unknown time-zone ID: %s", c.text(zone)), zone, diag.Say("connector-option-value.zone"))
	}
	return nil
}

func (c *checker) checkBinlogStart() *diag.Failure {
	const offset, millis = "scan.startup.specific-offset.", "scan.startup.timestamp-millis"
	modes := []string{"initial", "snapshot", "latest-offset", "earliest-offset", "specific-offset", "timestamp"}
	switch {
	case c.Options.has(startupMode) && !slices.Contains(modes, strings.ToLower(c.text(startupMode))):
		return c.choose(diag.Validation("Invalid value for option '%s'. Supported values are [%s], but was: %s",
			startupMode, strings.Join(modes, ", "), c.text(startupMode)), startupMode, modes...)
	case c.is(startupMode, "timestamp") && !c.Options.has(millis):
		return c.needs(diag.Reject("java.lang.NullPointerException", `Cannot invoke "java.lang.Long.longValue()" because the return value of `+
			`"org.apache.flink.configuration.ReadableConfig.get(org.apache.flink.configuration.ConfigOption)" is null`), startupMode, millis)
	case c.is(startupMode, "specific-offset") && !c.Options.has(offset+"gtid-set") && (!c.Options.has(offset+"file") || !c.Options.has(offset+"pos")):
		return c.needs(diag.Validation("Unable to find a valid binlog offset. Either %[1]sgtid-set, or %[1]sfile and %[1]spos are required.", offset),
			startupMode, slices.DeleteFunc([]string{offset + "file", offset + "pos"}, c.Options.has)...)
	}
	return nil
}

// checkSnapshot checks what only the incremental snapshot needs.
func (c *checker) checkSnapshot() *diag.Failure {
	const enabled, chunkKey = "scan.incremental.snapshot.enabled", "scan.incremental.snapshot.chunk.key-column"
	const timeout, upper, lower = "connect.timeout", "chunk-key.even-distribution.factor.upper-bound", "chunk-key.even-distribution.factor.lower-bound"
	if c.is(enabled, "false") || c.Options.isUnseen(enabled) {
		return nil
	}
	if len(c.Key) == 0 && !c.Options.has(chunkKey) {
		return c.offerKey(diag.Validation("'%s' is required for table without primary key when '%s' enabled.", chunkKey, enabled).
			Explain("connector-key.snapshot", "table", c.Name))
	}
	tooSmall := func(key, least, rule string, args ...any) *diag.Failure {
		return c.offerRemoval(c.atLeast(diag.Reject(illegalState, "The value of option '"+key+"' "+rule, args...), key, least), key)
	}
	for _, key := range []string{"scan.incremental.snapshot.chunk.size", "chunk-meta.group.size", "scan.snapshot.fetch.size", "connection.pool.size", "connect.max-retries"} {
		least := int64(2)
		if key == "connect.max-retries" {
			least = 1
		}
		if n := c.integer(key, least); n < least {
			return tooSmall(key, strconv.FormatInt(least, 10), "must larger than %d, but is %d", least-1, n)
		}
	}
	switch wait := c.millis(timeout, 1000); {
	case c.float(upper, 1) < 1:
		return tooSmall(upper, "1", "must larger than or equals 1.0, but is %s", javanum.FormatDouble(c.float(upper, 1)))
	case c.float(lower, 0) < 0 || c.float(lower, 0) > 1:
		failure := tooSmall(lower, "0", "must between 0.0 and 1.0 inclusively, but is %s", javanum.FormatDouble(c.float(lower, 0)))
		return c.badValue(failure, lower, diag.Say("connector-option-value.fraction"))
	case wait < 250:
		return tooSmall(timeout, "250ms", "cannot be less than PT0.25S, but actual is %s", javatime.DurationString(wait))
	}
	return nil
}
