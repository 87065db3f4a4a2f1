package assist

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/connector"
	"tableplay/core/internal/connector/format"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag/messages"
	"tableplay/core/internal/session/option"
	"tableplay/core/types"
)

// knownOption is an option of a table or of the session, as its declaration describes it.
type knownOption struct {
	key string
	// topic is the key without what varies: a format's prefix, or a column's name. Empty stands for the key.
	topic     string
	byDefault string
	required  bool
	values    []string
}

// tableOptions returns the options that a table can have, given those that it has.
func (p *place) tableOptions(given connector.Options, columns []types.Field) []knownOption {
	known := []knownOption{{key: "connector", topic: "connector", required: true, values: connector.Names()}}
	for _, o := range connector.List(given.ConnectorName(), p.job.Release) {
		next := knownOption{key: o.Key, topic: strings.Replace(o.Key, "#.", "", 1), required: o.Required, values: o.Values}
		switch {
		case strings.Contains(o.Key, "#"):
			for _, column := range columns {
				next.key = strings.Replace(o.Key, "#", column.Name, 1)
				known = append(known, next)
			}
			continue
		case slices.Contains(formatKeys, o.Key):
			next.values = format.Names(p.job.Release)
		}
		known = append(known, next)
	}
	return append(known, p.formatOptions(given)...)
}

var formatKeys = []string{"format", "key.format", "value.format"}

func (p *place) formatOptions(given connector.Options) (known []knownOption) {
	for _, key := range formatKeys {
		use, declared := given.Format(p.job.Release, key)
		if !declared {
			continue
		}
		for _, o := range use.Options(p.job.Release) {
			next := knownOption{key: use.Prefix() + o.Key, topic: o.Key, byDefault: o.Default, values: o.Choices()}
			known = append(known, next)
		}
	}
	return known
}

// metadataKeys offers what METADATA FROM can name, of a connector and of its format.
func (p *place) metadataKeys(given connector.Options) []api.Completion {
	fields := connector.ListMetadata(given.ConnectorName(), p.job.Release)
	if use, declared := given.ValueFormat(p.job.Release); declared && !use.InFiles {
		for _, m := range use.Metadata {
			fields = append(fields, types.Field{Name: "value." + m.Key, Type: m.Type})
		}
	}
	return lists.Map(fields, func(field types.Field) api.Completion {
		return api.Completion{Label: field.Name, Kind: "value", Insert: field.Name, Detail: p.summary(field.Type)}
	})
}

func (p *place) sessionOptions() []knownOption {
	// The SQL client's own option and the interval of checkpoints are in none of the table's jars, and in most scripts.
	known := []knownOption{
		{key: "sql-client.execution.result-mode", values: []string{"table", "changelog", "tableau"}}, {key: "execution.checkpointing.interval"},
	}
	for _, o := range option.All(p.job.Release) {
		next := knownOption{key: o.Key, byDefault: o.Default, values: o.Values}
		if o.Type == "Boolean" {
			next.values = []string{"true", "false"}
		}
		known = append(slices.DeleteFunc(known, func(k knownOption) bool { return k.key == o.Key }), next)
	}
	return known
}

// hints returns those that follow SELECT, or else the one that follows a table.
func hints(ofQuery bool) []string {
	if ofQuery {
		return []string{"STATE_TTL", "LOOKUP", "BROADCAST", "SHUFFLE_HASH", "SHUFFLE_MERGE", "NEST_LOOP"}
	}
	return []string{"OPTIONS"}
}

func (p *place) optionDetail(o knownOption) string {
	switch {
	case o.required:
		return p.job.Say("sql-help.required")
	case o.byDefault != "":
		return p.job.Say("sql-help.default", "value", o.byDefault)
	}
	return ""
}

func (p *place) optionHelp(o knownOption) string {
	return p.phraseIfAny("option-help." + cmp.Or(o.topic, o.key))
}

// valueHelp describes a connector or a format.
func (p *place) valueHelp(o knownOption, value string) string {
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
