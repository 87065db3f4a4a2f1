package assist

import (
	"strings"

	"tableplay/core/internal/connector"
	"tableplay/core/internal/connector/format"
	"tableplay/core/internal/diag/messages"
	"tableplay/core/types"
)

// option is an option of a table or of the session, as its declaration describes it.
type option struct {
	key string
	// topic is the key without what varies: a format's prefix, or a column's name.
	topic     string
	byDefault string
	required  bool
	values    []string
}

var booleans = []string{"true", "false"}

// tableOptions returns the options that a table can have, given those that it has.
func (p *place) tableOptions(given connector.Options, columns []types.Field) []option {
	known := []option{{key: "connector", topic: "connector", required: true, values: connector.Names()}}
	for _, o := range connector.List(given.ConnectorName(), p.job.Release) {
		next := option{key: o.Key, topic: strings.Replace(o.Key, "#.", "", 1), required: o.Required, values: o.Values}
		if strings.HasSuffix(o.Key, "format") {
			next.values = format.Names(p.job.Release)
		}
		if !strings.Contains(o.Key, "#") {
			known = append(known, next)
			continue
		}
		for _, column := range columns {
			next.key = strings.Replace(o.Key, "#", column.Name, 1)
			known = append(known, next)
		}
	}
	for _, key := range []string{"format", "key.format", "value.format"} {
		if f := format.Named(given[key].Value); f != nil {
			for _, o := range f.Options(p.job.Release) {
				next := option{key: strings.TrimSuffix(key, "format") + f.Name + "." + o.Key, topic: o.Key, byDefault: o.Default}
				if o.Boolean {
					next.values = booleans
				}
				known = append(known, next)
			}
		}
	}
	return known
}

func (p *place) sessionOptions() []option { return nil }

func (p *place) hints(ofQuery bool) []string { return nil }

func (p *place) optionDetail(o option) string {
	switch {
	case o.required:
		return p.job.Say("sql-help.required")
	case o.byDefault != "":
		return p.job.Say("sql-help.default", "value", o.byDefault)
	}
	return ""
}

func (p *place) optionHelp(o option) string { return p.phraseIfAny("option-help." + o.topic) }

// valueHelp describes a connector or a format.
func (p *place) valueHelp(o option, value string) string {
	if o.key != "connector" && !strings.HasSuffix(o.key, "format") {
		return ""
	}
	return p.phraseIfAny("sql-help.named-" + value)
}

// phraseIfAny returns a phrase in the user's language, or "" if there is none of that key.
func (p *place) phraseIfAny(key string) string {
	if _, found := messages.Template(p.job.Locale, key); !found {
		return ""
	}
	return p.job.Say(key)
}
