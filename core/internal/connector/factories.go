package connector

import (
	_ "embed"
	"slices"
	"strings"

	"tableplay/core/release"
	"tableplay/core/types"
)

//go:embed factories.txt
var factoryList string

// factory is what a connector's jar tells of itself, in one release.
type factory struct {
	options []optionSpec
	// source and sink are zero where the connector has none.
	source, sink endpoint
}

// optionSpec is an option that a factory knows.
type optionSpec struct {
	key string
	// kind is the simple name of a Java class, such as Duration, or else "CLASS=VALUE,VALUE" for an enum.
	kind     string
	required bool
	// otherKeys are read where key is not set.
	otherKeys []string
}

// endpoint is a source or a sink.
type endpoint struct {
	class string
	// abilities are the simple names of its interfaces.
	abilities []string
	metadata  []types.Field
}

// factoryOf returns the listing of a connector, or nil if its jar cannot be had for the release.
func factoryOf(name string, r release.Release) *factory {
	_, listed, found := strings.Cut(factoryList, "\n"+name+" "+r.String()+"\n")
	if !found {
		return nil
	}
	f := &factory{}
	last := &f.source
	for line := range strings.Lines(listed) {
		if line[0] != '\t' {
			break
		}
		switch words := strings.Fields(line); words[0] {
		case "required", "optional":
			f.options = append(f.options, optionSpec{key: words[1], kind: words[2], required: words[0] == "required", otherKeys: words[3:]})
		case "source":
			f.source = endpoint{class: words[1], abilities: words[2:]}
		case "sink":
			f.sink, last = endpoint{class: words[1], abilities: words[2:]}, &f.sink
		default:
			last.metadata = append(last.metadata, types.Field{Name: words[1], Type: metadataType(strings.Join(words[2:], " "))})
		}
	}
	return f
}

// metadataType reads the few types that the listing has. A test sees to it that there are no others.
func metadataType(text string) *types.Type {
	name, notNull := strings.CutSuffix(text, " NOT NULL")
	for _, t := range []*types.Type{
		types.String(), types.Of(types.Integer), types.Of(types.BigInt), types.Sized(types.TimestampLTZ, 3), types.MapOf(types.String(), types.Bytes()),
	} {
		if t.String() == name {
			return t.WithNotNull(notNull)
		}
	}
	return nil
}

// commonOptions are those that every factory but datagen's takes. Idleness is followed as the session's is. The others
// change only when watermarks are sent, which the answer leaves open anyway.
var commonOptions = []optionSpec{
	{key: "property-version", kind: "Integer"},
	{key: "scan.watermark.emit.strategy", kind: "org.apache.flink.table.watermark.WatermarkEmitStrategy=on-event,on-periodic"},
	{key: alignmentGroup, kind: "String"},
	{key: alignmentDrift, kind: "Duration"},
	{key: alignmentInterval, kind: "Duration"},
	{key: idleTimeout, kind: "Duration"},
}

const (
	alignmentGroup    = "scan.watermark.alignment.group"
	alignmentDrift    = "scan.watermark.alignment.max-drift"
	alignmentInterval = "scan.watermark.alignment.update-interval"
	idleTimeout       = "scan.watermark.idle-timeout"
)

// classifies reports whether the declaration says what an option means here.
func (c Connector) classifies(key string) bool {
	for name := range strings.FieldsSeq(c.modelled + " " + c.inert) {
		if name == key || strings.HasSuffix(name, ".") && strings.HasPrefix(key, name) {
			return true
		}
	}
	return false
}

// assignsWatermarks reports whether the source makes the table's watermarks itself, and so heeds the options for them.
func (f *factory) assignsWatermarks() bool {
	return slices.Contains(f.source.abilities, "SupportsWatermarkPushDown")
}
