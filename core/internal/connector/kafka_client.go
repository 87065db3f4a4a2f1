package connector

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/release"
	"tableplay/core/types"
)

// makeSource is the making of Kafka's source, which offers the metadata of its value's format too.
func (k *kafkaTable) makeSource() *diag.Failure {
	if failure := k.checkPattern(topicPattern); failure != nil {
		return failure
	}
	if failure := k.checkTopic(); failure != nil {
		failure.Exception = diag.Exception{Class: illegalArgument, Message: "Either Topic or Topic Pattern must be set for source."}
		return failure
	}
	if k.value != nil {
		var offered []types.Field
		for _, metadata := range k.value.Metadata {
			offered = append(offered, types.Field{Name: "value." + metadata.Key, Type: metadata.Type})
		}
		k.factory.source.metadata = append(offered, k.factory.source.metadata...)
	}
	k.later(func(Use) *diag.Failure { return k.checkConsumer() })
	return nil
}

// checkConsumer checks the properties of Kafka's client that the source's builder looks at.
func (k *kafkaTable) checkConsumer() *diag.Failure {
	const reset = "properties.auto.offset.reset"
	fromGroup := !k.ReadsUpserts && (!k.Options.has(startupMode) || k.is(startupMode, "group-offsets"))
	resets := []string{"latest", "earliest", "none"}
	if fromGroup && k.Options.has(reset) && !k.Options.isUnseen(reset) && !slices.Contains(resets, strings.ToLower(k.text(reset))) {
		return k.choose(diag.Reject(illegalArgument, "auto.offset.reset can not be set to %s. Valid values: [%s]", k.text(reset), strings.Join(resets, ",")), reset, resets...)
	}
	if !k.Options.has(groupID) {
		for _, commit := range []string{"properties.enable.auto.commit", "properties.commit.offsets.on.checkpoint"} {
			if k.Options.isTrue(commit) {
				return k.needs(diag.Reject(illegalState, "Property group.id is required when offset commit is enabled"), commit, groupID)
			}
		}
		failure := diag.Reject(illegalState, "Property group.id is required when using committed offset for offsets initializer")
		if fromGroup {
			return k.offerValue(k.missing(failure, groupID).Explain("connector-option-missing.group"), startupMode, "earliest-offset")
		}
		if k.is(boundedMode, "group-offsets") {
			return k.needs(failure, boundedMode, groupID)
		}
	}
	for _, key := range []string{"properties.key.deserializer", "properties.value.deserializer"} {
		class, isKafkas := strings.CutPrefix(k.text(key), "org.apache.kafka.common.serialization.")
		if isKafkas && class != "ByteArrayDeserializer" {
			failure := diag.Reject(illegalArgument, "Deserializer class %s does not deserialize byte[]", k.text(key))
			return k.offerRemoval(failure.Explain("connector-option-value.deserializer", "option", key), key)
		}
	}
	return nil
}

// semantic is the old name of the delivery guarantee.
const semantic = "sink.semantic"

func (k *kafkaTable) checkSemantic() *diag.Failure {
	constant := strings.ReplaceAll(strings.ToUpper(k.text(semantic)), "-", "_")
	if !k.Options.has(semantic) || slices.Contains([]string{"EXACTLY_ONCE", "AT_LEAST_ONCE", "NONE"}, constant) {
		return nil
	}
	return k.choose(diag.Reject(illegalArgument, "No enum constant org.apache.flink.connector.base.DeliveryGuarantee.%s", constant),
		semantic, "exactly-once", "at-least-once", "none")
}

func (k *kafkaTable) checkGuarantee() *diag.Failure {
	if !k.is(guarantee, "exactly-once") || k.Options.has(transactionID) {
		return nil
	}
	return k.needs(diag.Validation("%s must be specified when using DeliveryGuarantee.EXACTLY_ONCE.", transactionID), guarantee, transactionID)
}

var partitioners = []string{"default", "fixed", "round-robin"}

func (k *kafkaTable) checkPartitioner() *diag.Failure {
	switch name := k.text(partitioner); {
	case name == "round-robin" && k.Options.has(keyFields):
		return k.conflict(diag.Validation("Currently 'round-robin' partitioner only works when option 'key.fields' is not specified."), partitioner, keyFields)
	case name == "" && k.Options.has(partitioner):
		return k.choose(diag.Validation("Option '%s' should be a non-empty string.", partitioner), partitioner, partitioners...)
	}
	return nil
}

// findPartitioner takes a qualified name for a class of the user's.
func (k *kafkaTable) findPartitioner() *diag.Failure {
	name := k.text(partitioner)
	if name == "" || slices.Contains(partitioners, name) {
		return nil
	}
	if strings.Contains(name, ".") {
		k.trust("connector.class", "table", k.Name, "class", name)
		return nil
	}
	failure := diag.Validation("Could not find and instantiate partitioner class '%s'", name).CausedBy("java.lang.ClassNotFoundException", "%s", name)
	return k.choose(failure, partitioner, partitioners...)
}

func (k *kafkaTable) checkFlush() *diag.Failure {
	const rows, interval = "sink.buffer-flush.max-rows", "sink.buffer-flush.interval"
	byRows, byTime := k.integer(rows, 0) > 0, k.millis(interval, 0) > 0
	if byRows == byTime || k.Options.isUnseen(rows) || k.Options.isUnseen(interval) {
		return nil
	}
	failure := diag.Validation("'%s' and '%s' must be set to be greater than zero together to enable sink buffer flushing.", rows, interval)
	if byRows {
		return k.needs(failure, rows, interval)
	}
	return k.needs(failure, interval, rows)
}

// makeSink is the making of Kafka's sink. Where there are several topics, a column picks one for each row.
func (k *kafkaTable) makeSink() *diag.Failure {
	if len(k.list("topic")) != 1 || k.Options.isUnseen("topic") {
		k.factory.sink.metadata = slices.Insert(k.factory.sink.metadata, 0, types.Field{Name: "topic", Type: types.String()})
	}
	k.later(func(Use) *diag.Failure {
		switch {
		case k.Options.has("topic") && len(k.list("topic")) == 0:
			return k.offerValue(k.notEmpty(diag.Reject(illegalArgument, "Either Topic or Topic Pattern must be set."), "topic"), "topic", k.Name)
		case k.is(semantic, "exactly-once") && !k.Options.has(transactionID) && k.Has(release.KafkaSinkNeedsPrefix):
			return k.needs(diag.Reject(illegalState, "EXACTLY_ONCE delivery guarantee requires a transactionalIdPrefix to be set to provide unique "+
				"transaction names across multiple KafkaSinks writing to the same Kafka cluster."), semantic, transactionID)
		}
		return nil
	})
	return k.checkPattern(topicPattern)
}

func (c *checker) notEmpty(failure *diag.Failure, key string) *diag.Failure {
	return failure.At(c.Options[key].Range).Explain("connector-option-value.empty", "option", key)
}
