package format

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/data/jsonpath"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/types"
)

// document returns the current message, or the first record in it if it is an array.
func (r *Report) document() any {
	document, _ := jsonpath.Parse(r.message)
	return firstItem(document)
}

func firstItem(document any) any {
	if items, _ := document.([]any); len(items) > 0 {
		return items[0]
	}
	return document
}

// wrongEnvelope explains a message that is wrapped as another format's, or not wrapped though this one's should be.
func (r *Report) wrongEnvelope() (diag.Text, []diag.Fix) {
	u, document := r.use, r.document()
	payload, _ := member(document, "payload")
	fits, withSchema := formatOf(document), formatOf(payload)
	_, at, _ := u.lookup(u.Key)
	switchTo := func(f *Format, more ...diag.Intent) []diag.Fix {
		// The options of one format mean nothing to another, and would be left behind.
		if slices.ContainsFunc(u.options, func(o Option) bool { return u.isSet(o.Key) }) {
			return nil
		}
		return []diag.Fix{{Title: diag.Say("payload.fix-format", "format", f.Name), Intents: append(more, fix.Replace(at, fix.Text(f.Name)))}}
	}
	debezium := Named("debezium-json")
	switch {
	case fits == nil && withSchema == debezium && u.Format == debezium && !u.flag(schemaInclude):
		return diag.Say("payload.schema-included"), []diag.Fix{u.setOption(schemaInclude, "true")}
	case fits == debezium && u.flag(schemaInclude):
		return diag.Say("payload.schema-not-included"), []diag.Fix{u.setOption(schemaInclude, "false")}
	case u.envelope == nil && slices.ContainsFunc(r.table.Columns, func(c types.Field) bool { return isWrapper(c.Name) }):
	case fits == nil && withSchema == debezium && u.Format != debezium:
		including := debezium.Configure(u.Release, u.Key, u.InFiles, u.lookup).setOption(schemaInclude, "true")
		return diag.Say("payload.envelope", "other", debezium.Name, "format", u.Name), switchTo(debezium, including.Intents...)
	case fits != nil && fits != u.Format:
		return diag.Say("payload.envelope", "other", fits.Name, "format", u.Name), switchTo(fits)
	case fits == nil && u.envelope != nil && r.holdsColumn(document):
		return diag.Say("payload.no-envelope", "format", u.Name, "key", u.envelope.operation), switchTo(Named("json"))
	}
	return diag.Text{}, nil
}

// isWrapper reports whether a column's name shows that the table means to take an envelope apart itself.
func isWrapper(name string) bool {
	return slices.Contains([]string{"before", "after", "data", "old", "payload"}, name)
}

// formatOf returns the format of change data capture whose message a document is, if any.
func formatOf(document any) *Format {
	for _, f := range formats {
		if e := f.envelope; e != nil {
			operation, _ := member(document, e.operation)
			op, _ := operation.(string)
			_, hasAfter := member(document, e.after)
			_, hasBefore := member(document, e.before)
			if (hasAfter || hasBefore) && (op == e.update || op == e.remove || slices.Contains(e.inserts, op)) {
				return f
			}
		}
	}
	return nil
}

func (r *Report) holdsColumn(document any) bool {
	return slices.ContainsFunc(r.table.Columns, func(column types.Field) bool {
		_, found := member(document, column.Name)
		return found
	})
}

// rowDocument returns the object of the current message that holds the physical columns.
func (r *Report) rowDocument() any { return r.documentUnder(cmp.Or(r.use.envelope, &envelope{}).after) }

// documentUnder returns the row under a key of the current message's envelope, or the message if the format has none.
func (r *Report) documentUnder(key string) any {
	document := r.document()
	if r.use.flag(schemaInclude) {
		document, _ = member(document, "payload")
	}
	if r.use.envelope != nil {
		document, _ = member(document, key)
	}
	return firstItem(document)
}

// explainMissing looks for the key that was meant: one that is spelt a little otherwise, or that stands deeper.
func (r *Report) explainMissing(f Finding, say sayer) (fixes []diag.Fix, unexplained bool) {
	holder, fields, name := r.rowDocument(), r.table.Columns, f.Field
	for types.IndexOf(fields, name) < 0 && strings.Contains(name, ".") {
		var outer string
		outer, name, _ = strings.Cut(name, ".")
		at := types.IndexOf(fields, outer)
		if at < 0 {
			break
		}
		inner := fields[at].Type
		for inner.Elem != nil {
			inner = inner.Elem
		}
		holder, _ = member(holder, outer)
		holder, fields = firstItem(holder), inner.Fields
	}
	object, _ := holder.(jsonpath.Object)
	if _, present := member(object, name); present && f.Field == name && strings.HasPrefix(r.message, "{") && r.use.envelope == nil {
		say("payload.lost-place")
		return nil, false
	}
	var unused []string
	for _, m := range object {
		if types.IndexOf(fields, m.Key) < 0 {
			unused = append(unused, m.Key)
		}
	}
	if at := slices.IndexFunc(unused, func(key string) bool { return sameName(key, name) }); at >= 0 {
		say("payload.key-spelling", "key", unused[at])
		return r.compute(f, unused[at], fix.Type(f.Type), fix.Column(unused[at])), false
	}
	for _, outer := range object {
		inner, _ := outer.Value.(jsonpath.Object)
		for _, m := range inner {
			if slices.Contains(unused, outer.Key) && (sameName(m.Key, name) || sameName(outer.Key+m.Key, name)) {
				say("payload.key-nested", "key", outer.Key+"."+m.Key)
				row := fix.Format("ROW<%s %s>", fix.Column(m.Key), fix.Type(f.Type))
				return r.compute(f, outer.Key, row, fix.Format("%s.%s", fix.Column(outer.Key), fix.Column(m.Key))), false
			}
		}
	}
	if len(unused) == 0 {
		say("payload.no-such-key")
		return nil, true
	}
	say("payload.key-absent", "keys", unused[:min(len(unused), 12)])
	if near := diag.Nearest(name, unused); near != "" {
		fixes = r.compute(f, near, fix.Type(f.Type), fix.Column(near))
	}
	return fixes, true
}
