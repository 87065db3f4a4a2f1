package sqlbind

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/sql"
)

// change carries out ADD or MODIFY.
func (t *tableAlterer) change(c *sql.SchemaChange) error {
	placed, distribution := c.Several, c.Distribution
	if c.One != nil {
		placed = []*sql.PlacedElement{c.One}
	}
	var columns []*sql.PlacedElement
	for _, p := range placed {
		if p.Element == nil {
			distribution = p.Distribution
			continue
		}
		t.elements = append(t.elements, p.Element)
		if p.Element.Column != nil {
			columns = append(columns, p)
		}
	}
	key, err := t.writtenKey()
	if err != nil {
		return err
	}
	watermark, err := t.writtenWatermark()
	if err != nil {
		return err
	}
	if err := t.changeColumns(c, columns); err != nil {
		return err
	}
	d := t.definition
	if watermark != nil {
		err = cmp.Or(t.checkPart(c, "WATERMARK", len(d.Watermarks) > 0), t.checkFlat(*watermark.Watermark))
		d.Watermarks = []catalog.Watermark{t.watermark(watermark)}
	}
	if key != nil {
		err = cmp.Or(err, t.checkPart(c, "PRIMARY KEY", d.PrimaryKey != nil))
		d.PrimaryKey = t.primaryKey(key)
	}
	t.requireKeyColumns(d.Names())
	if distribution != nil {
		err = cmp.Or(err, t.checkPart(c, "DISTRIBUTION", d.Distribution != nil))
		d.Distribution = distributionOf(distribution)
	}
	return err
}

// otherVerb offers MODIFY for ADD, and ADD for MODIFY.
func (t *tableAlterer) otherVerb(f *diag.Failure, c *sql.SchemaChange) error {
	return t.replace(f, sql.Span{Tokens: c.Tokens[:1]}.Range(), map[sql.Words]string{"ADD": "MODIFY", "MODIFY": "ADD"}[c.Verb])
}

// checkPart refuses to add a part that the table has, and to modify one that it lacks.
func (t *tableAlterer) checkPart(c *sql.SchemaChange, part string, exists bool) error {
	if exists == (c.Verb == "MODIFY") {
		return nil
	}
	if !exists {
		name := map[string]string{"WATERMARK": "watermark", "PRIMARY KEY": "primary key constraint", "DISTRIBUTION": "distribution"}[part]
		f := t.refuse(c.Range(), "The base table does not define any %s. You might want to add a new one.", name)
		return t.otherVerb(f.Explain("sql-alter-table.absent", "part", part), c)
	}
	held, advice := "", "You might want to drop it"
	switch old := t.old; part {
	case "WATERMARK":
		held = "watermark strategy " + types.Quote(old.Watermarks[0].Column) + " AS " + storedText(old.Watermarks[0].Expr)
	case "PRIMARY KEY":
		held = "primary key constraint [" + catalog.QuoteAll(old.KeyColumns()) + "]"
	default:
		held, advice = "distribution `"+old.Distribution.String()+"`", "You can modify it or drop it"
		if !t.Has(release.TidyShowCreate) {
			held = strings.TrimSuffix(held, "`") + "\n`"
		}
	}
	f := t.refuse(c.Range(), "The base table has already defined the %s. %s before adding a new one.", held, advice)
	return t.otherVerb(f.Explain("sql-alter-table.present", "part", part), c)
}

func (t *tableAlterer) changeColumns(c *sql.SchemaChange, columns []*sql.PlacedElement) error {
	d := t.definition
	var seen []string
	for _, p := range columns {
		written := p.Element.Column
		name := written.Name
		if err := t.checkFlat(sql.Path{Names: append([]sql.Name{name}, written.Nested...)}); err != nil {
			return err
		}
		column, err := t.column(written)
		i := d.IndexOf(name.Text)
		switch {
		case err != nil:
			return err
		case slices.Contains(seen, name.Text):
			return t.refuse(name.Range, "Encounter duplicate column `%s`.", name.Text).Explain("sql-query-shape.repeated", "name", name.Text)
		case c.Verb == "ADD" && i >= 0:
			f := t.refuse(name.Range, "Try to add a column `%s` which already exists in the table.", name.Text)
			return t.otherVerb(f.Explain("sql-alter-table.present", "part", name.Text), c)
		case c.Verb == "MODIFY" && i < 0:
			f := t.refuse(name.Range, "Try to modify a column `%s` which does not exist in the table.", name.Text)
			return t.otherVerb(t.unknownColumn(f, name), c)
		case i < 0:
			i = len(d.Columns)
			d.Columns = append(d.Columns, column)
		case written.Comment == nil:
			column.Comment = d.Columns[i].Comment
		}
		d.Columns[i], seen = column, append(seen, name.Text)
		if err := t.move(i, p); err != nil {
			return err
		}
	}
	return nil
}

// move puts a column where FIRST or AFTER says.
func (t *tableAlterer) move(from int, p *sql.PlacedElement) error {
	d, to := t.definition, from
	if p.First {
		to = 0
	} else if p.After != nil {
		if err := t.checkFlat(*p.After); err != nil {
			return err
		}
		to = d.IndexOf(p.After.String())
		if to < 0 {
			return t.unknownColumn(t.refuse(p.After.Range(), "Referenced column `%s` by 'AFTER' does not exist in the table.", p.After), p.After.Last())
		} else if to < from {
			to++
		}
	}
	column := d.Columns[from]
	d.Columns = slices.Insert(slices.Delete(d.Columns, from, from+1), to, column)
	return nil
}
