package connector

import (
	"maps"
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/grammar/source"
)

// checkOptions is the check that all factories share: every required option is there, each value has its type, and no
// key is unknown. Keys with one of the prefixes are passed on to the outside system unseen.
func (c *checker) checkOptions(prefixes ...string) *diag.Failure {
	c.freePrefixes = append(c.freePrefixes, prefixes...)
	specs := slices.Concat(c.factory.options, commonOptions)
	known, missing := append(slices.Clone(c.formatOptions), "connector"), []string(nil)
	for _, spec := range specs {
		known = append(append(known, spec.key), spec.otherKeys...)
		if spec.required && !c.Options.has(spec.key) {
			missing = append(missing, spec.key)
		}
	}
	if len(missing) > 0 {
		failure := diag.Validation("One or more required options are missing.\n\nMissing required options are:\n\n%s", strings.Join(missing, "\n"))
		return c.missing(failure, missing...)
	}
	for _, spec := range specs {
		for _, key := range append([]string{spec.key}, spec.otherKeys...) {
			if failure := c.checkValue(key, spec.kind); failure != nil {
				return failure
			}
		}
	}
	if failure := c.checkKeys(known); failure != nil {
		return failure
	}
	for _, spec := range c.factory.options {
		if c.Options.has(spec.key) && !c.classifies(spec.key) {
			return diag.Unsupported("the option '%s'", spec.key).At(c.Options[spec.key].KeyRange)
		}
	}
	return c.checkAlignment()
}

func (c *checker) checkAlignment() *diag.Failure {
	absent := slices.DeleteFunc([]string{alignmentGroup, alignmentDrift}, c.Options.has)
	if len(absent) == 0 || len(absent) == 2 && !c.Options.has(alignmentInterval) {
		return nil
	}
	return c.missing(diag.Validation("Error configuring watermark for '%s', '%s' and '%s' must be set when configuring watermark alignment",
		c.text("connector"), alignmentGroup, alignmentDrift), absent...)
}

func (c *checker) isFree(key string) bool {
	return slices.ContainsFunc(c.freePrefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

// checkKeys refuses the keys that are not known, and offers to mend them all at once.
func (c *checker) checkKeys(known []string) *diag.Failure {
	var unknown []string
	supported := slices.Clone(known)
	for _, key := range slices.Sorted(maps.Keys(c.Options)) {
		if c.isFree(key) {
			supported = append(supported, key)
		} else if !slices.Contains(known, key) {
			unknown = append(unknown, key)
		}
	}
	if len(unknown) == 0 {
		return nil
	}
	slices.Sort(supported)
	name, first := c.text("connector"), unknown[0]
	failure := diag.Validation("Unsupported options found for '%s'.\n\nUnsupported options:\n\n%s\n\nSupported options:\n\n%s",
		name, strings.Join(unknown, "\n"), strings.Join(slices.Compact(supported), "\n")).At(c.Options[first].KeyRange)
	failure.Text = c.whyUnknown(first, known)
	var mend fix.All
	var renamed, removed []string
	unknown = unknown[:min(len(unknown), mostMended)]
	for _, key := range unknown {
		if near := c.meantKey(key, known); near != "" {
			mend, renamed = append(mend, c.rename(key, near)), append(renamed, near)
		} else {
			removed = append(removed, key)
		}
		if key != first {
			failure.See(c.Options[key].KeyRange, diag.Say("connector-option-unknown.also"))
		}
	}
	if len(renamed) > 0 {
		failure.Propose(diag.Say("connector-option-unknown.rename", "options", renamed), mend, c.remove(removed...))
	}
	if name == "datagen" {
		failure = c.offerSequence(failure, first)
	}
	return failure.Propose(diag.Say("connector-option-unknown.remove", "options", unknown), c.remove(unknown...))
}

// mostMended bounds the search for near names.
const mostMended = 20

func (c *checker) whyUnknown(key string, known []string) diag.Text {
	name := c.text("connector")
	if why, found := c.whyUnknownField(key); found {
		return why
	}
	if near := c.meantKey(key, known); strings.HasSuffix(near, "."+key) || strings.HasSuffix(key, "."+near) {
		return diag.Say("connector-option-unknown.prefix", "connector", name, "option", key, "near", near)
	} else if near != "" {
		return diag.Say("connector-option-unknown.near", "connector", name, "option", key, "near", near)
	}
	if name == "upsert-kafka" && strings.HasPrefix(key, "scan.startup.") {
		return diag.Say("connector-option-unknown.startup", "option", key)
	}
	for _, other := range Names() {
		f := factoryOf(other, c.Release)
		if f != nil && slices.ContainsFunc(f.options, func(spec optionSpec) bool { return spec.key == key }) {
			return diag.Say("connector-option-unknown.other", "connector", name, "option", key, "other", other)
		}
	}
	return diag.Say("connector-option-unknown", "connector", name, "option", key)
}

// mistakenKeys are what other systems call some options.
var mistakenKeys = map[string]string{
	"user": "username", "table": "table-name", "dbtable": "table-name", "database": "database-name", "host": "hostname",
	"topics": "topic", "format": "value.format", "rows": "number-of-rows", "kafka.bootstrap.servers": "properties.bootstrap.servers",
}

// meantKey returns the known key that an unknown one stands for, or "". A key that is set already is never meant.
func (c *checker) meantKey(key string, known []string) string {
	free := slices.DeleteFunc(slices.Clone(known), c.Options.has)
	for _, candidate := range []string{mistakenKeys[key], modernKey(key), "value." + key, strings.TrimPrefix(key, "value."), "properties." + key} {
		if slices.Contains(free, candidate) {
			return candidate
		}
	}
	// A long common start is no sign of a slip: scan.startup.mode is not scan.bounded.mode.
	const tolerance = 8
	free = slices.DeleteFunc(free, func(other string) bool {
		a, b := withoutCommonWords(key, other)
		return len(a) > 0 && len(b) > 0 && !strings.HasPrefix(b, a) && diag.Nearest(a, []string{b}) == "" || len(a) == 0 && len(b) > tolerance
	})
	if near := diag.Nearest(key, free); near != "" {
		return near
	}
	if c.isFree("properties.") && strings.Contains(key, ".") && !slices.Contains(flinkFamilies, key[:strings.Index(key, ".")]) {
		return "properties." + key
	}
	return ""
}

// flinkFamilies start the keys that are meant for Flink, and not for Kafka's client.
var flinkFamilies = strings.Fields("scan sink key value connector format json csv raw avro lookup debezium-json canal-json maxwell-json ogg-json")

// withoutCommonWords drops the dotted words with which two keys both start or both end.
func withoutCommonWords(key, other string) (string, string) {
	a, b := strings.Split(key, "."), strings.Split(other, ".")
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return strings.Join(a, "."), strings.Join(b, ".")
}

// missing explains that options are lacking. It offers to mend the keys that were meant for them, and to add the others.
func (c *checker) missing(failure *diag.Failure, keys ...string) *diag.Failure {
	failure.Explain("connector-option-missing", "connector", c.text("connector"), "options", keys)
	var edits fix.All
	var added [][2]string
	for _, key := range keys {
		written := c.keyMeantFor(key)
		if written == "" {
			added = append(added, [2]string{key, c.example(key)})
			continue
		}
		edits = append(edits, c.rename(written, key))
		failure.At(c.Options[written].KeyRange).Explain("connector-option-missing.misspelt", "connector", c.text("connector"), "option", key, "written", written)
	}
	title := diag.Say("connector-option-missing.add", "options", keys)
	if len(added) == 0 {
		title = diag.Say("connector-option-unknown.rename", "options", keys)
	}
	for _, option := range added {
		edits = append(edits, c.set(option[0], option[1]))
	}
	return failure.At(c.Options["connector"].Range).Propose(title, edits)
}

// keyMeantFor returns the unknown key that was written for a missing one, or "".
func (c *checker) keyMeantFor(missing string) string {
	for _, key := range slices.Sorted(maps.Keys(c.Options)) {
		isKnown := c.factory != nil && slices.ContainsFunc(c.factory.options, func(spec optionSpec) bool { return spec.key == key })
		if !isKnown && !c.classifies(key) && key != "connector" && c.meantKey(key, []string{missing}) == missing {
			return key
		}
	}
	return ""
}

// example returns a value with which a missing option lets the table be planned.
func (c *checker) example(key string) string {
	switch key[strings.LastIndex(key, ".")+1:] {
	case "servers":
		return "localhost:9092"
	case "format":
		return "json"
	case "url":
		return "jdbc:mysql://localhost:3306/db"
	case "hostname":
		return "localhost"
	case "username":
		return "flink"
	case "password":
		return "change-me"
	case "database-name":
		return "db"
	case "timestamp-millis", "lower-bound":
		return "0"
	case "specific-offsets":
		return "partition:0,offset:0"
	case "file":
		return "mysql-bin.000001"
	case "start", "num", "pos":
		return "1"
	case "end", "max-rows", "upper-bound":
		return "1000"
	case "max-drift", "interval", "ttl":
		return "10s"
	case "fields", "column", "key-column":
		return append(c.physical(), c.column("").Field)[0].Name
	}
	return c.Name
}

// set gives an option a value. A new one follows the connector.
func (c *checker) set(key, value string) diag.Intent {
	return fix.TableOption{Key: key, Value: value, Current: c.Options[key].Range, After: c.Options["connector"].Range}
}

// offerValue proposes to give an option a value.
func (c *checker) offerValue(failure *diag.Failure, key, value string) *diag.Failure {
	return failure.Propose(diag.Say("format-option.fix-set", "option", key, "value", value), c.set(key, value))
}

func (c *checker) rename(key, to string) diag.Intent {
	return fix.Replace(c.Options[key].KeyRange, fix.Text(to))
}

func (c *checker) remove(keys ...string) diag.Intent {
	var items []source.Range
	for _, key := range keys {
		if option := c.Options[key]; !option.KeyRange.IsZero() {
			items = append(items, option.KeyRange.To(option.Range))
		}
	}
	return fix.RemoveItems(items...)
}

// offerRemoval points at an option, and proposes to remove it.
func (c *checker) offerRemoval(failure *diag.Failure, key string) *diag.Failure {
	return failure.At(c.Options[key].KeyRange).Propose(diag.Say("connector-option-unknown.remove", "options", []string{key}), c.remove(key))
}

// offerConnector proposes another connector, without the options that only this one has.
func (c *checker) offerConnector(failure *diag.Failure, name string) *diag.Failure {
	others := slices.DeleteFunc(slices.Collect(maps.Keys(c.Options)), func(key string) bool { return key == "connector" })
	return failure.Propose(diag.Say("sql-connector.use", "connector", name), c.set("connector", name), c.remove(others...))
}

// conflict explains that two options cannot both be as they are.
func (c *checker) conflict(failure *diag.Failure, key, other string) *diag.Failure {
	return c.offerRemoval(failure.Explain("connector-option-value.conflict", "option", key, "other", other), key)
}

// needs explains that one option calls for others.
func (c *checker) needs(failure *diag.Failure, key string, others ...string) *diag.Failure {
	return c.missing(failure.At(c.Options[key].Range), others...).
		Explain("connector-option-missing.needed", "option", key, "value", c.shown(key), "options", others)
}

// shown returns an option's value, unless it is a secret.
func (c *checker) shown(key string) string {
	if key == "password" {
		return "******"
	}
	return c.text(key)
}
