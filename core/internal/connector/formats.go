package connector

import (
	"tableplay/core/internal/connector/format"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

// Format returns the use of the format that an option names, such as "key.format", if it is a declared one.
func (o Options) Format(r release.Release, key string) (use format.Use, declared bool) {
	f := format.Named(o[key].Value)
	if f == nil || !r.Has(f.In) {
		return use, false
	}
	return f.Configure(r, key, o.ConnectorName() == "filesystem", func(key string) (string, source.Range, bool) {
		option, set := o[key]
		return option.Value, option.Range, set
	}), true
}

// ValueFormat is [Options.Format] for the format of a table's rows.
func (o Options) ValueFormat(r release.Release) (use format.Use, declared bool) {
	if _, set := o["format"]; set {
		return o.Format(r, "format")
	}
	return o.Format(r, "value.format")
}
