package sqlbind

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/sql"
)

// shownEntry returns the table or view that a statement shows. Absent is Flink's refusal if there is none.
func (b *binder) shownEntry(path sql.Path, absent *diag.Failure) (*catalog.View, error) {
	id := b.identify(path)
	switch view := b.LookUp(id); {
	case view == nil && b.IsExternal(id):
		return nil, b.externalTable(path, id)
	case view == nil:
		return nil, b.explainUnknownTable(absent.At(b.locate(path.Range())), path)
	case view.Blocked != nil:
		return nil, view.Blocked
	case view.Definition == nil && view.Query == nil:
		return nil, b.unsupported(path.Range(), "the description of %s, which the Table API has registered", path)
	default:
		return view, nil
	}
}

// checkStored returns the refusal to show a definition one of whose expressions we cannot word as Flink does.
func (b *binder) checkStored(d *catalog.Definition, path sql.Path) error {
	expressions := slices.Concat(mapEach(d.Columns, func(c catalog.Column) *catalog.Expression { return c.Expr }),
		mapEach(d.Watermarks, func(w catalog.Watermark) *catalog.Expression { return w.Expr }))
	for _, e := range expressions {
		if e != nil && e.Stored == "" {
			return b.unsupported(path.Range(), "the text that Flink stores of %s", cmp.Or(e.Text.Text, "an expression"))
		}
	}
	return nil
}

// extras words what follows a column's type, or stands in its place.
func extras(c catalog.Column) string {
	switch {
	case c.Expr != nil:
		return "AS " + c.Expr.Stored
	case !c.Metadata:
		return ""
	}
	text := "METADATA"
	if c.MetadataKey != "" {
		text += " FROM " + quoteText(c.MetadataKey)
	}
	if c.Virtual {
		text += " VIRTUAL"
	}
	return text
}

func quoteText(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

func (b *binder) describe(path sql.Path) (*listing, error) {
	view, err := b.shownEntry(path, diag.Validation("Tables or views with the identifier '%s' doesn't exist.", b.identify(path)))
	if err != nil {
		return nil, err
	}
	d := view.Definition
	if d == nil {
		d = &catalog.Definition{}
		d.Fields, d.Columns, d.Rowtime = view.Query.Columns, make([]catalog.Column, len(view.Query.Columns)), -1
	}
	l := &listing{columns: textColumns("name", "type", "null", "key", "extras", "watermark")}
	l.columns[2].Type = types.Of(types.Boolean)
	if slices.ContainsFunc(d.Columns, func(c catalog.Column) bool { return c.Comment != "" }) {
		l.columns = append(l.columns, textColumns("comment")...)
	}
	fields := d.WithRowtime()
	if b.DeclaresBatch() {
		fields = d.Fields
	}
	for i, field := range fields {
		var key, watermark string
		if slices.Contains(d.KeyColumns(), field.Name) {
			key = "PRI(" + strings.Join(d.KeyColumns(), ", ") + ")"
		}
		if i == d.Rowtime {
			watermark = d.Watermarks[0].Expr.Stored
		}
		texts := []string{field.Name, field.Type.WithNotNull(false).Summary(b.Release), "", key, extras(d.Columns[i]), watermark, d.Columns[i].Comment}
		row := mapEach(texts[:len(l.columns)], func(text string) value.Value {
			if text == "" {
				return value.Null
			}
			return value.String(text)
		})
		row[2] = value.Bool(!field.Type.NotNull)
		l.rows = append(l.rows, row)
	}
	return l, b.checkStored(d, path)
}

func (b *binder) showCreate(path sql.Path, kind string) (string, error) {
	id, lower := b.identify(path).Quoted(), strings.ToLower(kind)
	view, err := b.shownEntry(path, diag.Validation("Could not execute SHOW CREATE %s. %s with identifier %s does not exist.", kind, kind[:1]+lower[1:], id))
	if err != nil {
		return "", err
	}
	if other := kindOf(view); other != kind {
		return "", b.otherKind(diag.Table("SHOW CREATE %s is only supported for %ss, but %s is a %s. Please use SHOW CREATE %s instead.",
			kind, lower, id, strings.ToLower(other), other), path, view)
	}
	head := "CREATE " + kind + " " + id
	if view.Temporary {
		head = "CREATE TEMPORARY " + kind + " " + id
	}
	if d := view.Definition; d != nil {
		return head + b.tableText(d), b.checkStored(d, path)
	}
	q := view.Query
	if q.Expanded == "" {
		return "", b.unsupported(path.Range(), "the text that Flink stores of the view %s", path)
	}
	names, comment := mapEach(types.Names(q.Columns), types.Quote), ""
	if q.Comment != "" {
		comment = "COMMENT " + quoteText(q.Comment) + "\n"
	}
	if b.Has(release.TidyShowCreate) {
		return head + " " + block(names) + "\n" + comment + "AS " + q.Expanded + "\n", nil
	}
	return strings.TrimSuffix(head+"("+strings.Join(names, ", ")+") as\n"+q.Expanded+" "+comment, " "), nil
}

func block(lines []string) string { return "(\n  " + strings.Join(lines, ",\n  ") + "\n)" }

// tableText words a definition as SHOW CREATE TABLE does after the name.
func (b *binder) tableText(d *catalog.Definition) string {
	var elements []string
	for i, column := range d.Columns {
		words := []string{types.Quote(column.Name), "", extras(column)}
		if column.Expr == nil {
			words[1] = d.Fields[i].Type.Serializable(b.Release)
		}
		if column.Comment != "" {
			words = append(words, "COMMENT "+quoteText(column.Comment))
		}
		elements = append(elements, strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " "))
	}
	for _, w := range d.Watermarks {
		elements = append(elements, "WATERMARK FOR "+types.Quote(w.Column)+" AS "+w.Expr.Stored)
	}
	if key := d.PrimaryKey; key != nil {
		elements = append(elements, "CONSTRAINT "+types.Quote(key.ConstraintName())+" PRIMARY KEY ("+catalog.QuoteAll(key.Columns)+") NOT ENFORCED")
	}
	text, keys := " "+block(elements)+" ", value.NameOrder(inHashOrder(d.Options), len(d.Options)*4/3+1) // as in a copy of a map
	if b.Has(release.TidyShowCreate) {
		text = " " + block(elements) + "\n"
		slices.Sort(keys)
	}
	if d.Comment != "" {
		text += "COMMENT " + quoteText(d.Comment) + "\n"
	}
	if d.Distribution != nil {
		text += d.Distribution.String() + "\n"
	}
	if len(d.PartitionKeys) > 0 {
		text += "PARTITIONED BY (" + catalog.QuoteAll(d.PartitionKeys) + ")\n"
	}
	if len(keys) > 0 {
		text += "WITH " + block(mapEach(keys, func(key string) string { return quoteText(key) + " = " + quoteText(d.Options[key].Value) })) + "\n"
	}
	return text
}
