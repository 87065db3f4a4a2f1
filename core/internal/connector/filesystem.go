package connector

import (
	"maps"
	"slices"
	"strings"

	"tableplay/core/internal/connector/format"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/java/javatime"
	"tableplay/core/types"
)

func filesystem() Connector {
	return Connector{
		Appends: true, Overwrites: true, Partitions: true, check: (*checker).checkFilesystem,
		ends:     func(o Options) bool { return !o.has("source.monitor-interval") },
		modelled: "format source.monitor-interval sink.parallelism",
		inert: "path source.path.regex-pattern source.report-statistics auto-compaction compaction.file-size partition.default-name " +
			"partition.time-extractor. sink.partition-commit. sink.rolling-policy. sink.shuffle-by-partition.enable",
	}
}

func (c *checker) checkFilesystem() *diag.Failure {
	const zoneKey = "sink.partition-commit.watermark-time-zone"
	name, zone := c.text("format"), c.text(zoneKey)
	if c.Options.isUnseen("format") {
		c.freePrefixes = []string{""}
	}
	use, formatFailure := c.useFormat("format")
	ofFormat := c.formatOptions
	c.formatOptions = nil
	if failure := c.checkOptions(name + "."); failure != nil {
		return failure
	}
	if c.Options.has(zoneKey) && !c.Options.isUnseen(zoneKey) && !javatime.IsPortableZone(zone) {
		failure := c.badValue(diag.Validation("Invalid time zone for '%s'. The value should be a Time Zone Database (TZDB) ID such as 'America/Los_Angeles' to "+
			"include daylight saving time. Fixed offsets are supported using 'GMT-03:00' or 'GMT+03:00'. Or use 'UTC' without time zone and daylight "+
			"saving time.", zoneKey), zoneKey, diag.Say("connector-option-value.zone"))
		return c.offerValue(failure, zoneKey, "GMT"+strings.TrimPrefix(zone, "UTC"))
	}
	switch {
	case formatFailure != nil && use == nil:
		formatFailure.Message = "Could not find any format factory for identifier '" + name + "' in the classpath."
		return formatFailure
	case formatFailure != nil:
		return formatFailure
	case c.text("path") == "":
		return c.offerValue(c.notEmpty(diag.Reject(illegalArgument, "Can not create a Path from an empty string"), "path"), "path", c.Name)
	}
	if use != nil {
		// A partition's values are in the names of its folders.
		inFiles := slices.DeleteFunc(c.physical(), func(column types.Field) bool { return slices.Contains(c.Table.Partitions, column.Name) })
		c.checkFormatTypes(use, inFiles, use.IsJSON())
		c.warnOfIgnored(use, ofFormat)
	}
	if c.writing {
		c.later(c.checkFileSink)
	}
	return nil
}

// warnOfIgnored points out the options that the format lacks, since this connector alone lets them pass.
func (c *checker) warnOfIgnored(use *format.Use, known []string) {
	for _, key := range slices.Sorted(maps.Keys(c.Options)) {
		if !strings.HasPrefix(key, use.Prefix()) || slices.Contains(known, key) || key == "json.decode.json-parser.enabled" || len(c.Warnings) == mostMended {
			continue
		}
		warning := diag.Warn(c.Options[key].KeyRange, "connector-option-ignored", "option", key, "format", use.Name)
		if near := c.meantKey(key, known); near != "" {
			warning.Propose(diag.Say("connector-option-unknown.rename", "options", []string{near}), c.rename(key, near))
		}
		c.Warnings = append(c.Warnings, warning.Propose(diag.Say("connector-option-unknown.remove", "options", []string{key}), c.remove(key)))
	}
}

func (c *checker) checkFileSink(use Use) *diag.Failure {
	const policy = "sink.partition-commit.policy.kind"
	var zeroed string
	for _, limit := range []string{"file-size", "rollover-interval", "inactivity-interval"} {
		if key := "sink.rolling-policy." + limit; strings.HasPrefix(c.text(key), "0") && !strings.ContainsAny(c.text(key), "123456789") {
			zeroed = key
		}
	}
	switch n := c.integer(sinkParallelism, 1); {
	case c.Options.has(sinkParallelism) && use.Updates:
		failure := diag.Validation("Currently, filesystem sink doesn't support setting parallelism (%d) by '%s' when the input stream is not INSERT only. "+
			"The row kinds of input stream are [%s]", n, sinkParallelism, use.Kinds)
		return c.offerRemoval(failure.Explain("connector-option-value.parallel-changes"), sinkParallelism)
	case n <= 0:
		failure := diag.Reject(illegalArgument, "The parallelism of an operator must be at least 1, or ExecutionConfig.PARALLELISM_DEFAULT (use system default).")
		return c.offerRemoval(c.atLeast(failure, sinkParallelism, "1"), sinkParallelism)
	case zeroed != "":
		return c.offerRemoval(c.atLeast(diag.Reject(illegalArgument, ""), zeroed, "1"), zeroed)
	case len(c.Table.Partitions) > 0 && slices.Contains(strings.Split(strings.ToLower(c.text(policy)), ","), "metastore"):
		failure := diag.Validation("Can not configure a 'metastore' partition commit policy for a file system table. You can only configure 'metastore' " +
			"partition commit policy for a hive table.")
		return c.offerValue(c.choose(failure, policy, "success-file", "custom"), policy, "success-file")
	}
	return nil
}
