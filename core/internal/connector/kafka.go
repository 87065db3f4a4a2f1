package connector

import (
	"maps"
	"slices"
	"strings"

	"tableplay/core/internal/connector/format"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/java/javanum"
	"tableplay/core/types"
)

const (
	keyFormat     = "key.format"
	valueFormat   = "value.format"
	keyFields     = "key.fields"
	keyPrefix     = "key.fields-prefix"
	valueFields   = "value.fields-include"
	topicPattern  = "topic-pattern"
	startupMode   = "scan.startup.mode"
	boundedMode   = "scan.bounded.mode"
	groupID       = "properties.group.id"
	guarantee     = "sink.delivery-guarantee"
	transactionID = "sink.transactional-id-prefix"
	partitioner   = "sink.partitioner"
)

func kafka() Connector {
	return Connector{
		Appends: true, check: (*checker).checkKafka,
		ends: func(o Options) bool {
			return o.has(boundedMode) && !strings.EqualFold(o[boundedMode].Value, "unbounded")
		},
		modelled: "format value.format key.format key.fields key.fields-prefix value.fields-include scan.bounded.mode sink.parallelism",
		inert: "topic topic-pattern properties.bootstrap.servers properties.group.id scan.startup.mode scan.startup.specific-offsets " +
			"scan.startup.timestamp-millis scan.bounded.specific-offsets scan.bounded.timestamp-millis scan.parallelism " +
			"scan.topic-partition-discovery.interval sink.delivery-guarantee sink.partitioner sink.semantic sink.transactional-id-prefix " +
			"sink.transaction-naming-strategy",
	}
}

func upsertKafka() Connector {
	plain := kafka()
	return Connector{
		ReadsUpserts: true, WritesUpserts: true, check: (*checker).checkUpsertKafka, ends: plain.ends,
		modelled: "value.format key.format key.fields-prefix value.fields-include scan.bounded.mode sink.parallelism",
		inert:    plain.inert + " sink.buffer-flush.interval sink.buffer-flush.max-rows",
	}
}

// kafkaTable is a table of either Kafka connector. A format is nil if it is absent or not declared.
type kafkaTable struct {
	*checker
	key, value *format.Use
}

func (c *checker) checkKafka() *diag.Failure {
	k := &kafkaTable{checker: c}
	options := func() *diag.Failure { return c.checkOptions("properties.") }
	fields := func() *diag.Failure { return k.checkFields(c.list(keyFields)) }
	if c.writing {
		return firstFailure(k.findFormats, options, k.checkSemantic, k.checkTopic, k.checkPartitioner, k.checkGuarantee, k.refuseKey,
			k.checkKeyFormat, fields, k.findPartitioner, k.makeSink)
	}
	return firstFailure(k.findFormats, options, k.checkTopic, k.checkStart, k.checkEnd, k.refuseKey, k.checkKeyFormat, fields, k.makeSource)
}

func (c *checker) checkUpsertKafka() *diag.Failure {
	k := &kafkaTable{checker: c}
	options := func() *diag.Failure { return c.checkOptions("properties.") }
	fields := func() *diag.Failure { return k.checkFields(c.Key) }
	if c.writing {
		return firstFailure(k.findUpsertFormats, options, k.checkTopic, k.checkUpserts, k.checkFlush, k.checkGuarantee, fields, k.makeSink)
	}
	return firstFailure(k.findUpsertFormats, options, k.checkEnd, k.checkUpserts, fields, k.makeSource)
}

func (k *kafkaTable) noFormat(key string) *diag.Failure {
	return diag.Validation("Could not find required %s format '%s'.", k.byRole("scan", "sink"), key)
}

func (k *kafkaTable) findFormats() (failure *diag.Failure) {
	if k.Options.has(keyFormat) {
		if k.key, failure = k.useFormat(keyFormat); failure != nil {
			return failure
		}
	}
	switch {
	case k.key != nil && k.key.EncodesChanges():
		failure = diag.Validation("A key format should only deal with INSERT-only records. But %s has a changelog mode of "+
			"[INSERT, UPDATE_BEFORE, UPDATE_AFTER, DELETE].", k.key.Name)
		return k.offerValue(k.badValue(failure, keyFormat, diag.Say("connector-option-value.plain-format")), keyFormat, "json")
	case k.Options.has("format"):
		k.value, failure = k.useFormat("format")
	case k.Options.has(valueFormat):
		k.value, failure = k.useFormat(valueFormat)
	case k.keyMeantFor(valueFormat) != "":
		return k.missing(k.noFormat(valueFormat), valueFormat)
	default:
		return k.missing(k.noFormat(valueFormat), "format")
	}
	return failure
}

func (k *kafkaTable) findUpsertFormats() (failure *diag.Failure) {
	absent := slices.DeleteFunc([]string{keyFormat, valueFormat}, k.Options.has)
	if !k.Options.has(keyFormat) {
		return k.missing(k.noFormat(keyFormat), absent...)
	}
	if k.key, failure = k.useFormat(keyFormat); failure != nil {
		return failure
	}
	if len(absent) > 0 {
		return k.missing(k.noFormat(valueFormat), absent...)
	}
	k.value, failure = k.useFormat(valueFormat)
	return failure
}

func (k *kafkaTable) checkTopic() *diag.Failure {
	switch topic, pattern := k.Options.has("topic"), k.Options.has(topicPattern); {
	case topic && pattern:
		return k.conflict(diag.Validation("Option 'topic' and 'topic-pattern' shouldn't be set together."), topicPattern, "topic")
	case !topic && !pattern:
		return k.missing(diag.Validation("Either 'topic' or 'topic-pattern' must be set."), "topic")
	}
	return nil
}

func (k *kafkaTable) checkStart() *diag.Failure { return k.checkPosition("startup") }

func (k *kafkaTable) checkEnd() *diag.Failure { return k.checkPosition("bounded") }

// checkPosition checks the options that say where reading starts, or ends.
func (k *kafkaTable) checkPosition(which string) *diag.Failure {
	mode, detail := "scan."+which+".mode", "scan."+which+".specific-offsets"
	byTime := k.is(mode, "timestamp")
	if byTime {
		detail = "scan." + which + ".timestamp-millis"
	}
	switch {
	case !byTime && !k.is(mode, "specific-offsets"):
		return nil
	case !k.Options.has(detail):
		return k.needs(diag.Validation("'%s' is required in '%s' %s mode but missing.", detail, strings.ToLower(k.text(mode)), which), mode, detail)
	case byTime:
		return nil
	case len(k.list("topic")) != 1:
		return k.badValue(diag.Validation("Currently Kafka source only supports specific offset for single topic."), mode, diag.Say("connector-option-value.one-topic"))
	}
	for pair := range strings.SplitSeq(strings.TrimRight(k.text(detail), ";"), ";") {
		partition, offset, _ := strings.Cut(pair, ",")
		partition, hasPartition := strings.CutPrefix(partition, "partition:")
		offset, hasOffset := strings.CutPrefix(offset, "offset:")
		failure := diag.Validation("Invalid properties '%s' should follow the format 'partition:0,offset:42;partition:1,offset:300', but is '%s'.", detail, k.text(detail))
		if hasPartition && hasOffset && !strings.Contains(offset, ",") {
			_, err := javanum.ParseInt(partition, 32)
			if err == nil {
				_, err = javanum.ParseInt(offset, 64)
			}
			if err == nil {
				continue
			}
			failure.CausedBy(numberFormat, "%s", err.Error())
		}
		return k.badValue(failure, detail, diag.Say("connector-option-value.offsets"))
	}
	return nil
}

// refuseKey refuses a primary key on a topic of plain records.
func (k *kafkaTable) refuseKey() *diag.Failure {
	name := k.Options.first("format", valueFormat)
	if len(k.Key) == 0 || k.Options.formatEncodesChanges() || k.value == nil && !slices.Contains(otherFormats, name) {
		return nil
	}
	failure := diag.Validation("The Kafka table '%s' with '%s' format doesn't support defining PRIMARY KEY constraint on the table, because it "+
		"can't guarantee the semantic of primary key.", k.ID, name).At(k.KeyRange).Explain("connector-key.plain", "format", name)
	return failure.Propose(diag.Say("sql-connector.use", "connector", "upsert-kafka"), k.toUpserts(name)).
		Propose(diag.Say("connector-key.remove"), fix.RemoveItems(k.KeyRange))
}

// toUpserts rewrites the options of a kafka table for upsert-kafka.
func (c *checker) toUpserts(formatName string) diag.Intent {
	edits := fix.All{fix.Replace(c.Options["connector"].Range, fix.Text("upsert-kafka"))}
	var removed []string
	for _, key := range slices.Sorted(maps.Keys(c.Options)) {
		switch {
		case key == "format", strings.HasPrefix(key, formatName+"."):
			edits = append(edits, c.rename(key, "value."+key))
		case strings.HasPrefix(key, "scan.startup."), key == keyFields, key == partitioner:
			removed = append(removed, key)
		}
	}
	if !c.Options.has(keyFormat) {
		edits = append(edits, c.set(keyFormat, formatName))
	}
	return append(edits, c.remove(removed...))
}

func (k *kafkaTable) checkUpserts() *diag.Failure {
	for _, use := range []*format.Use{k.key, k.value} {
		if use != nil && use.EncodesChanges() {
			failure := diag.Validation("'upsert-kafka' connector doesn't support '%[1]s' as %[2]s format, because '%[1]s' is not in insert-only mode.",
				use.Name, strings.TrimSuffix(use.Key, ".format"))
			return k.offerValue(k.badValue(failure, use.Key, diag.Say("connector-option-value.plain-format")), use.Key, "json")
		}
	}
	if len(k.Key) > 0 {
		return nil
	}
	return k.offerKey(diag.Validation("'upsert-kafka' tables require to define a PRIMARY KEY constraint. The PRIMARY KEY specifies which columns should be "+
		"read from or write to the Kafka message key. The PRIMARY KEY also defines records in the 'upsert-kafka' table should update or delete on which keys.").
		Explain("connector-key", "table", k.Name))
}

func (k *kafkaTable) checkKeyFormat() *diag.Failure {
	switch hasFormat := k.Options.has(keyFormat); {
	case !hasFormat && k.Options.has(keyFields):
		return k.needs(diag.Validation("The option '%s' can only be declared if a key format is defined using '%s'.", keyFields, keyFormat), keyFields, keyFormat)
	case hasFormat && len(k.list(keyFields)) == 0:
		return k.needs(diag.Validation("A key format '%s' requires the declaration of one or more of key fields using '%s'.", keyFormat, keyFields), keyFormat, keyFields)
	}
	return nil
}

// checkFields shares the columns out between a message's key and its value.
func (k *kafkaTable) checkFields(keyNames []string) *diag.Failure {
	columns, prefix := k.physical(), k.text(keyPrefix)
	names := types.Names(columns)
	var keyColumns []types.Field
	for _, name := range keyNames {
		at := slices.Index(names, name)
		if at < 0 {
			failure := k.badValue(diag.Validation("Could not find the field '%s' in the table schema for usage in the key format. A key field must be a regular, "+
				"physical column. The following columns can be selected in the '%s' option:\n[%s]", name, keyFields, strings.Join(names, ", ")),
				keyFields, diag.Say("connector-option-value.columns", "columns", names))
			mended := lists.Map(strings.FieldsFunc(k.text(keyFields), func(r rune) bool { return r == ',' || r == ';' || r == ' ' }), func(name string) string {
				if near := diag.Nearest(name, names); near != "" && !slices.Contains(names, name) {
					return near
				}
				return name
			})
			return k.offerValue(failure, keyFields, strings.Join(mended, ";"))
		}
		if !strings.HasPrefix(name, prefix) {
			failure := diag.Validation("All fields in '%s' must be prefixed with '%s' when option '%s' is set but field '%s' is not prefixed.", keyFields, prefix, keyPrefix, name)
			return k.offerRemoval(k.badValue(failure, keyPrefix, diag.Say("connector-option-value.prefix", "column", name)), keyPrefix)
		}
		keyColumns = append(keyColumns, types.Field{Name: name[len(prefix):], Type: columns[at].Type})
	}
	if k.is(valueFields, "EXCEPT_KEY") {
		columns = slices.DeleteFunc(columns, func(column types.Field) bool { return slices.Contains(keyNames, column.Name) })
	} else if prefix != "" && !k.Options.isUnseen(valueFields) {
		failure := diag.Validation("A key prefix is not allowed when option '%s' is set to 'ALL'. Set it to 'EXCEPT_KEY' instead to avoid field overlaps.", valueFields)
		return k.offerValue(failure.At(k.Options[keyPrefix].Range).Explain("connector-option-value.overlap"), valueFields, "EXCEPT_KEY")
	}
	k.checkFormatTypes(k.key, keyColumns, false)
	k.checkFormatTypes(k.value, columns, false)
	return nil
}
