package connector

import (
	"maps"
	"slices"
	"strings"

	"tableplay/core/internal/connector/format"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/release"
	"tableplay/core/types"
)

// otherConnectors and otherFormats exist, and are not declared here. They are listed so that none is taken for a misspelling.
var (
	otherConnectors = strings.Fields(`bigquery cassandra clickhouse db2-cdc delta doris dynamic-kafka dynamodb elasticsearch-6 elasticsearch-7
		elasticsearch-8 faker firehose fluss hbase-1.4 hbase-2.2 hive http hudi iceberg influxdb iotdb kinesis kinesis-legacy kudu legacy-csv mongodb
		mongodb-cdc mqtt oceanbase oceanbase-cdc opensearch opensearch-2 oracle-cdc paimon postgres-cdc pulsar rabbitmq redis rocketmq socket
		sqlserver-cdc sqs starrocks tidb-cdc upsert-pulsar values vitess-cdc`)
	otherFormats = strings.Fields("avro avro-confluent avro-glue changelog-json debezium-avro-confluent orc parquet protobuf sequence-file")
)

// mistakenNames are what people call a connector or a format that Apache Flink calls otherwise.
var (
	mistakenConnectors = map[string]string{
		"file": "filesystem", "files": "filesystem", "csv": "filesystem", "hdfs": "filesystem", "s3": "filesystem", "console": "print", "stdout": "print",
		"mysql": "jdbc", "postgres": "jdbc", "postgresql": "jdbc", "kafka-upsert": "upsert-kafka", "hbase": "hbase-2.2", "elasticsearch": "elasticsearch-7",
	}
	mistakenFormats = map[string]string{
		"text": "raw", "txt": "raw", "string": "raw", "debezium": "debezium-json", "canal": "canal-json", "maxwell": "maxwell-json", "ogg": "ogg-json",
	}
)

// meant returns the known name that an unknown one is near. It is a misspelling, unless it is a known name with further
// words, as kafka-x is: those are how other people's connectors are called.
func meant(name string, known []string, mistaken map[string]string) (near string, misspelt bool) {
	if slices.Contains(known, name) {
		return "", false
	}
	if near = mistaken[name]; near != "" {
		return near, true
	}
	near = diag.Nearest(name, known)
	if words := strings.Split(name, "-"); len(words) > strings.Count(near, "-")+1 {
		if at := slices.IndexFunc(known, func(k string) bool { return strings.Contains("-"+name+"-", "-"+k+"-") }); at >= 0 {
			return known[at], false
		}
	}
	return near, near != "" || strings.TrimSpace(name) == ""
}

// Names lists the connectors that are declared in full.
func Names() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(connectors)), func(name string) bool { return connectors[name].check == nil })
}

func noFactory(name, implements string, available []string) *diag.Failure {
	return diag.Validation("Could not find any factory for identifier '%s' that implements '%s' in the classpath.\n\nAvailable factory identifiers are:\n\n%s",
		name, factoryPackage+implements, strings.Join(slices.Sorted(slices.Values(available)), "\n"))
}

func (c *checker) noConnectorFactory() *diag.Failure {
	if c.Has(release.OneFactoryInterface) {
		return noFactory(c.text("connector"), "DynamicTableFactory", Names())
	}
	return noFactory(c.text("connector"), c.byRole("DynamicTableSourceFactory", "DynamicTableSinkFactory"), strings.Fields(c.byRole("datagen", "blackhole print")))
}

func (c *checker) noConnector() *diag.Failure {
	failure := diag.Validation("Table options do not contain an option key 'connector' for discovering a connector.").Explain("sql-connector", "table", c.Name)
	for _, key := range slices.Sorted(maps.Keys(c.Options)) {
		if diag.Nearest(key, []string{"connector"}) != "" {
			failure.At(c.Options[key].KeyRange).Propose(diag.Say("fix.write", "code", "'connector'"), c.rename(key, "connector"))
		}
	}
	return failure
}

// checkUndeclared refuses a misspelt connector, and takes any other on trust.
func (c *checker) checkUndeclared() *diag.Failure {
	name := c.text("connector")
	near, misspelt := meant(name, append(Names(), otherConnectors...), mistakenConnectors)
	switch {
	case misspelt:
		failure := c.noConnectorFactory().At(c.Options["connector"].Range).Explain("connector-unknown", "name", name, "known", Names())
		if near != "" {
			failure.Explain("connector-unknown.near", "name", name, "near", near).Propose(diag.Say("fix.write", "code", "'"+near+"'"), c.set("connector", near))
		}
		return failure
	case near != "":
		c.trust("connector.other-near", "table", c.Name, "connector", name, "near", near)
	default:
		c.trust("connector.other", "table", c.Name, "connector", name)
	}
	return nil
}

// useFormat checks the format that an option names, and takes over its options. The format is nil if it is not declared.
func (c *checker) useFormat(key string) (*format.Use, *diag.Failure) {
	name, prefix := c.text(key), strings.TrimSuffix(key, "format")
	if use, declared := c.Options.Format(c.Release, key); declared {
		for _, option := range use.Options(c.Release) {
			c.formatOptions = append(c.formatOptions, use.Prefix()+option.Key)
		}
		return &use, use.CheckOptions(c.writing)
	}
	if c.Options.isUnseen(key) {
		c.freePrefixes = append(c.freePrefixes, prefix)
		return nil, nil
	}
	known := format.Names(c.Release)
	near, misspelt := meant(name, slices.Concat(known, otherFormats), mistakenFormats)
	if !misspelt {
		c.freePrefixes = append(c.freePrefixes, prefix+name+".")
		if near != "" {
			c.trust("connector.format-near", "table", c.Name, "format", name, "near", near)
		} else {
			c.trust("connector.format", "table", c.Name, "format", name)
		}
		return nil, nil
	}
	failure := noFactory(name, c.byRole("DeserializationFormatFactory", "SerializationFormatFactory"), known).
		At(c.Options[key].Range).Explain("connector-unknown.format", "name", name, "known", known)
	if near != "" {
		failure.Propose(diag.Say("fix.write", "code", "'"+near+"'"), c.set(key, near))
	}
	return nil, failure
}

// checkFormatTypes has a format look at its columns once the job is made. With pruned, it gets only those that are read.
func (c *checker) checkFormatTypes(use *format.Use, columns []types.Field, pruned bool) {
	if use == nil {
		return
	}
	c.later(func(u Use) *diag.Failure {
		given := columns
		if pruned && !c.writing {
			given = slices.DeleteFunc(slices.Clone(columns), func(column types.Field) bool { return !u.Reads(column.Name) })
		}
		if failure := use.CheckTypes(given, c.writing); failure != nil {
			return failure.At(c.Options[use.Key].Range)
		}
		return nil
	})
}

// checkLegacy looks at a table whose connector is named by 'connector.type', as up to Flink 1.10.
func (c *checker) checkLegacy() *diag.Failure {
	name := c.text("connector.type")
	if c.Has(release.LegacyConnectorProperties) || name != "kafka" && name != "jdbc" {
		c.trust("connector.legacy", "table", c.Name)
		return nil
	}
	role := c.byRole("Source", "Sink")
	failure := diag.Table("findAndCreateTable%s failed.", role).CausedBy(factoryPackage+"NoMatchingTableFactoryException",
		"Could not find a suitable table factory for '%sTable%sFactory' in\nthe classpath.", factoryPackage, role)
	var edits fix.All
	var removed []string
	for _, key := range slices.Sorted(maps.Keys(c.Options)) {
		if modern := modernKey(key); modern == "" {
			removed = append(removed, key)
		} else if modern != key {
			edits = append(edits, c.rename(key, modern))
		}
	}
	return failure.At(c.Options["connector.type"].KeyRange).Explain("connector-unknown.legacy", "name", name).
		Propose(diag.Say("connector-unknown.modernise"), edits, c.remove(removed...)).
		ProposeRelease("connector-unknown.switch", release.LegacyConnectorProperties.Releases()[0])
}

// modernKey returns today's name for one of the old properties, or "" if it has none.
func modernKey(key string) string {
	switch name := strings.TrimPrefix(key, "connector."); {
	case key == "connector.type", key == "format.type":
		return strings.TrimSuffix(key, ".type")
	case name == "version", name == "update-mode", name == "properties.zookeeper.connect", key == "format.derive-schema":
		return ""
	case name == "startup-mode":
		return "scan.startup.mode"
	case name == "table":
		return "table-name"
	default:
		return strings.NewReplacer("write.flush.", "sink.buffer-flush.", "write.", "sink.", "read.", "scan.").Replace(name)
	}
}
