package streambind

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// This file explains what follows from a stream's element type, whichever way it is mapped.

// explainFlaws gives a note the rules that a class breaks, each at its own line, and the fix for them all.
func explainFlaws(note *diag.Note, key string, info *typeinfo.Type, flaws []typeinfo.Flaw, args ...any) {
	class := typeinfo.SimpleName(info.Class)
	note.Text = diag.Say(key, append(args, "class", class, "flaw", flaws[0].Text)...)
	for _, flaw := range flaws {
		note.See(flaw.Range, flaw.Text)
	}
	note.Propose(diag.Say("not-a-pojo.mend", "class", class), fix.MakePOJO(flaws...))
}

func (c *conversion) whyAtomic() diag.Text {
	switch {
	case len(c.info.Flaws) > 0:
		return diag.Say("mode.not-a-pojo", "class", c.trace.Type, "flaw", c.info.Flaws[0].Text)
	case c.info.Kind == typeinfo.Generic:
		return diag.Say("mode.generic", "type", c.trace.Type)
	}
	return diag.Say("mode.atomic", "type", c.trace.Type)
}

// whyDerived explains the columns of a conversion without a list. Order is a POJO's constructor's, if that counts.
func (c *conversion) whyDerived(order []string) diag.Text {
	switch {
	case !c.info.IsComposite():
		return c.whyAtomic()
	case c.info.Kind != typeinfo.POJO || c.info.External:
		return diag.Say("mode.derived")
	case order != nil:
		return diag.Say("mode.constructor-order", "class", c.trace.Type)
	case c.ctx.Has(release.SchemaConversions):
		return diag.Say("mode.no-constructor-order", "class", c.trace.Type)
	}
	return diag.Say("mode.name-order")
}

// warnOfRaw points out the columns that Flink cannot look into.
func (c *conversion) warnOfRaw(columns []types.Field) {
	for _, column := range columns {
		if column.Type.Root != types.Raw {
			continue
		}
		i := slices.IndexFunc(c.fields, func(field typeinfo.Field) bool { return field.Type.Class == column.Type.Class })
		if named := c.info.IndexOf(column.Name); named >= 0 && c.fields[named].Type.Class == column.Type.Class {
			i = named
		}
		if i < 0 {
			continue
		}
		field := c.fields[i]
		note := &diag.Note{Severity: diag.Warning, Range: cmp.Or(field.Range, c.streamArgument())}
		switch {
		case len(field.Type.Flaws) > 0:
			explainFlaws(note, "raw-column", field.Type, field.Type.Flaws, "column", column.Name)
		case field.Type.Class == typeinfo.RowClass && !c.info.IsComposite():
			c.explainUntypedRow(note)
		default:
			note.Text = diag.Say("raw-column.field", "column", column.Name, "type", typeinfo.SimpleName(field.Type.Class))
			note.Propose(diag.Say("raw-column.declare"), c.declareRawFields())
		}
		c.ctx.Note(note)
	}
}

// declareRawFields gives fromDataStream(stream) a Schema that states the types which Flink did not derive.
func (c *conversion) declareRawFields() diag.Intent {
	if c.call.Name != "fromDataStream" || len(c.call.Args) != 1 || !c.ctx.Has(release.SchemaConversions) {
		return nil
	}
	code, gains := ", Schema.newBuilder()", false
	for _, column := range c.derivedColumns() {
		declared := declaration(column.Type)
		if atom := typeinfo.AtomicOf(column.Type.Class); column.Type.Root == types.Raw && atom != nil && atom.Root() != types.Raw {
			declared, gains = declaration(atom.LegacyType()), true
		}
		if declared == "" {
			return nil
		}
		code += fmt.Sprintf(".column(%q, %s)", column.Name, declared)
	}
	if !gains {
		return nil
	}
	return fix.Insert(c.call.Args[0].End, fix.Plain(code+".build()"))
}

// declaration returns the argument of Schema's column(..) for a type, or "" if a string cannot state it.
func declaration(t *types.Type) string {
	if !t.Is(types.Predefined) || t.Conversion != "" {
		return ""
	}
	return `"` + t.String() + `"`
}

func (c *conversion) explainUntypedRow(note *diag.Note) {
	note.Text = diag.Say("untyped-row", "stream", c.streamName())
	maker := c.stream
	for len(maker.Inputs) == 1 && maker.Inputs[0].Type.Class == typeinfo.RowClass && maker.Label != "map" && maker.Label != "flatMap" {
		maker = maker.Inputs[0]
	}
	note.See(maker.Range, diag.Say("untyped-row.made"))
	if names := c.sampleRowTypes(maker); names != nil {
		code := fix.Plainf("returns(Types.ROW(%s))", strings.Join(names, ", "))
		note.Propose(diag.Say("untyped-row.returns"), fix.InJava(fix.AddStep(maker.Range, code)))
	}
}

// explainMissingTimestamps says that nothing assigned timestamps, and offers to take them from a field.
func (c *conversion) explainMissingTimestamps(failure *diag.Failure, column string, field int) *diag.Failure {
	failure.During(diag.Run).Explain("no-record-timestamps", "name", column, "stream", c.streamName())
	if field < 0 {
		field = slices.IndexFunc(c.fields, func(f typeinfo.Field) bool { return c.millisOf(f) != "" })
	}
	if field < 0 || c.millisOf(c.fields[field]) == "" {
		return failure
	}
	return failure.Propose(diag.Say("no-record-timestamps.assign", "field", c.fields[field].Name),
		fix.AssignTimestamps(c.stream.Range, c.trace.Type, c.millisOf(c.fields[field])))
}

// warnOfLeastTimestamps is for records that have only the timestamp that stands for none. Where a watermark strategy
// lacks its assigner, that is warned of instead.
func (c *conversion) warnOfLeastTimestamps(at source.Range, column string, field int) {
	for stream := c.stream; len(stream.Inputs) > 0; stream = stream.Inputs[0] {
		if _, assigns := stream.Op.(*logical.Watermarks); assigns {
			return
		}
	}
	note := diag.Warn(at, "no-timestamp-assigner.source", "name", column, "stream", c.streamName())
	note.Fixes = c.explainMissingTimestamps(&diag.Failure{}, column, field).Fixes
	c.ctx.Note(note)
}

// millisOf returns the code that reads a field of the element e as milliseconds, or "" if it holds no time.
func (c *conversion) millisOf(field typeinfo.Field) string {
	suffix, isTime := map[string]string{
		typeinfo.Long.Class: "", typeinfo.SQLTimestamp.Class: ".getTime()", typeinfo.Instant.Class: ".toEpochMilli()",
	}[field.Type.Class]
	switch {
	case !isTime:
		return ""
	case !c.info.IsComposite():
		return "e" + suffix
	case c.info.Kind == typeinfo.Row && !c.call.ScalaTypes:
		return fmt.Sprintf("((%s) e.getField(%d))%s", field.Type.Code(false), c.info.IndexOf(field.Name), suffix)
	}
	return "e." + c.info.Reader(field.Name) + suffix
}

// firstElements returns the first values of a stream, if it is a source. They must not be composites, which a reader may reuse.
func firstElements(stream *logical.Stream, count int) (values []value.Value) {
	origin, isSource := stream.Op.(*logical.Source)
	if !isSource {
		return nil
	}
	reader, err := origin.Open()
	for more := err == nil; more && len(values) < count; {
		var element logical.Element
		if more, _ = reader.Next(&element); more {
			values = append(values, element.Value)
		}
	}
	return values
}

// sampleRowTypes returns the Types constants that fit the fields of a source's rows, or nil.
func (c *conversion) sampleRowTypes(stream *logical.Stream) []string {
	const enoughRows = 20
	var names []string
	for _, row := range firstElements(stream, enoughRows) {
		for i, class := range c.ctx.Objects.FieldClasses(row.Object()) {
			if i == len(names) {
				names = append(names, "")
			}
			if names[i] == "" && typesConstants[class] != "" {
				names[i] = "Types." + typesConstants[class]
			}
		}
	}
	if slices.Contains(names, "") {
		return nil
	}
	return names
}

var typesConstants = map[string]string{
	"java.lang.String": "STRING", "java.lang.Integer": "INT", "java.lang.Long": "LONG", "java.lang.Double": "DOUBLE",
	"java.lang.Float": "FLOAT", "java.lang.Boolean": "BOOLEAN", "java.math.BigDecimal": "BIG_DEC", "java.time.Instant": "INSTANT",
	"java.sql.Timestamp": "SQL_TIMESTAMP", "java.time.LocalDate": "LOCAL_DATE", "java.time.LocalDateTime": "LOCAL_DATE_TIME",
}
