package connector

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session/option"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

// Options are the WITH clause of a table, by key.
type Options map[string]Option

// Option is a value, with the places in the program where it and its key are written, if they are.
type Option struct {
	Value           string
	KeyRange, Range source.Range
}

// Unseen stands in a key or a value for text that comes from outside the program.
const Unseen = "\uFFFD"

func (o Options) has(key string) bool {
	_, set := o[key]
	return set
}

func (o Options) isTrue(key string) bool { return strings.EqualFold(o[key].Value, "true") }

func (o Options) isUnseen(key string) bool { return strings.Contains(o[key].Value, Unseen) }

func (o Options) first(key, otherKey string) string { return cmp.Or(o[key].Value, o[otherKey].Value) }

// ConnectorName returns the connector as the options name it, or "".
func (o Options) ConnectorName() string { return o.first("connector", "connector.type") }

// SourceMode returns the changes that reading the table gives.
func (o Options) SourceMode(hasKey bool) logical.ChangelogMode {
	switch c := o.Connector(); {
	case c.ReadsUpserts && hasKey:
		return logical.Upsert
	case c.ReadsChanges && o.isTrue(appendOnlyKey):
		return logical.InsertOnly
	case c.ReadsChanges || o.formatEncodesChanges():
		return logical.AllChanges
	}
	return logical.InsertOnly
}

// SinkMode returns the changes that writing the table takes; 0 if it takes all, or that is not known.
func (o Options) SinkMode(hasKey bool) logical.ChangelogMode {
	switch c := o.Connector(); {
	case o["update-mode"].Value == "append", c.Appends && !o.formatEncodesChanges():
		return logical.InsertOnly
	case c.WritesUpserts && (hasKey || o.ConnectorName() == "blackhole"):
		return logical.Upsert
	}
	return 0
}

// StatedSinkMode returns the row kinds that a sink claims whatever it is asked to take, or zero if it echoes the request.
func (o Options) StatedSinkMode() logical.ChangelogMode {
	switch name := o.ConnectorName(); {
	case name == "blackhole":
		return 0
	case name == "jdbc", name == "upsert-kafka":
		return logical.Upsert
	case o.formatEncodesChanges():
		return logical.AllChanges
	}
	return o.SinkMode(false)
}

// String lists the options as Flink's messages do, with secrets hidden.
func (o Options) String() string {
	var lines []string
	for key, option := range o {
		isSecret := func(word string) bool { return strings.Contains(strings.ToLower(key), word) }
		if slices.ContainsFunc(secretWords, isSecret) {
			option.Value = "******"
		}
		lines = append(lines, "'"+key+"'='"+option.Value+"'")
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

var secretWords = strings.Fields("password secret fs.azure.account.key apikey auth-params service-key token basic-auth jaas.config http-headers")

// IdleAfter returns the milliseconds of silence after which the source's watermark holds no other back, or 0.
func (o Options) IdleAfter(r release.Release) int64 {
	f := factoryOf(o.ConnectorName(), r)
	if f == nil || !f.assignsWatermarks() {
		return 0
	}
	millis, _ := option.Millis(r, o[idleTimeout].Value)
	return millis
}
