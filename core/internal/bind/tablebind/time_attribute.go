package tablebind

import (
	"fmt"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
	"tableplay/core/release"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// explainTimeAttribute explains why an expression is no time attribute: it never was one, or where it stopped being one.
func (s *scope) explainTimeAttribute(failure *diag.Failure, node *expr.Node) *diag.Failure {
	failure.At(node.Range).Explain("not-time-attribute.expression", "code", s.code(node))
	ref := find([]*expr.Node{node}, func(n *expr.Node) bool { return n.Kind == expr.Ref })
	if ref == nil || types.IndexOf(s.columns, ref.Name) < 0 {
		return failure
	}
	position := types.IndexOf(s.columns, ref.Name)
	column, from := s.columns[position], s.originOf(position)
	if column.Type.Attribute != types.Regular {
		return failure.WithFix(diag.Say("not-time-attribute.use", "name", ref.Name),
			replace(node.Range, s.refCode(ref, ref.Name))...)
	}
	if node == ref {
		failure.Explain("not-time-attribute", "name", ref.Name, "type", column.Type)
	} else if isWindowProperty(node) {
		failure.Explain("not-time-attribute.late", "name", ref.Name, "property", node.Name)
	}
	s.explainLoss(failure, ref, from)
	declared := false
	for _, other := range s.columns {
		if other.Type.Attribute != types.Regular {
			declared = true
			failure.WithFix(diag.Say("not-time-attribute.use", "name", other.Name),
				replace(node.Range, s.refCode(ref, other.Name))...)
		}
	}
	if !declared || node != ref || column.Type.Is(types.Timestamps) {
		s.declareAttribute(failure, node, ref, from)
	}
	return failure
}

func (s *scope) explainLoss(failure *diag.Failure, ref *expr.Node, from origin) {
	here := diag.Say("not-time-attribute.lost-here")
	switch node := from.node.(type) {
	case *logical.Scan:
		failure.See(node.Range, diag.Say("not-time-attribute.declare-here"))
	case *logical.WindowAggregate:
		if from.column < len(node.Keys)+len(node.Calls) {
			return
		}
		failure.Explain("not-time-attribute.window", "name", ref.Name).See(node.Range, here)
		if property := s.propertyCall(ref.Name, node.Range.End); !property.IsZero() {
			failure.WithFix(diag.Say("not-time-attribute.window-rowtime"), source.Replace(property, "rowtime"))
		}
	case *logical.Project:
		attribute := findPart(from.computed, func(e *typed.Expr) bool {
			return e.Kind == typed.Column && e.Type.Attribute != types.Regular
		})
		if attribute == nil {
			failure.Explain("not-time-attribute.computed", "name", ref.Name).
				See(from.computed.Range, diag.Say("not-time-attribute.computed-here"))
			s.computeInSchema(failure, ref, node, from.computed)
			return
		}
		failure.Explain("not-time-attribute.lost", "name", ref.Name, "attribute", attribute.Name, "code",
			s.Job.Code(from.computed.Range)).
			See(from.computed.Range, here)
		if from.computed.IsCall("cast") && !attribute.Range.IsZero() {
			failure.WithFix(diag.Say("not-time-attribute.uncast", "name", attribute.Name),
				replace(from.computed.Range, s.Job.Code(attribute.Range))...)
		}
	}
}

// computeInSchema offers to move a conversion of epoch time from a select to a Schema, where it can have a watermark.
func (s *scope) computeInSchema(failure *diag.Failure, ref *expr.Node, project *logical.Project, computed *typed.Expr) {
	if !computed.IsCall("toTimestampLtz") || len(computed.Args) != 2 || computed.Args[0].Kind != typed.Column {
		return
	}
	from := originOf(project.Inputs[0], computed.Args[0].Index)
	if scan, ok := from.node.(*logical.Scan); ok {
		field := scan.Columns[from.column].Name
		name, timestamp := field+"_time", fmt.Sprintf("TO_TIMESTAMP_LTZ(%s, %s)", types.Quote(field), s.summary(computed.Args[1]))
		failure.WithFix(diag.Say("not-time-attribute.watermark", "name", name, "field", field),
			append(s.addRowtimeSchema(scan, name, timestamp), replace(computed.Range, s.refCode(ref, name))...)...)
	}
}

// addRowtimeSchema gives a conversion a Schema that computes a rowtime attribute.
func (s *scope) addRowtimeSchema(scan *logical.Scan, name, timestamp string) []source.Edit {
	return s.addSchema(scan, fmt.Sprintf(`.columnByExpression("%[1]s", "%[2]s").watermark("%[1]s", "%[1]s")`, name, timestamp))
}

func (s *scope) addSchema(scan *logical.Scan, declarations string) []source.Edit {
	return s.appendArgument(scan.Range, func(*expr.Node) string { return "Schema.newBuilder()" + declarations + ".build()" },
		&expr.Node{})
}

// propertyCall finds the start or end that a select after an offset gives a name.
func (s *scope) propertyCall(name string, offset int) source.Range {
	text := s.Job.Text[offset:]
	for _, property := range []string{"end", "start"} {
		for _, alias := range []string{`().as("%s")`, ` as %s`, ` as '%s`, ` as "%s"`, `.as("%s")`} {
			if at := strings.Index(text, "."+property+fmt.Sprintf(alias, name)); at >= 0 {
				return source.Range{Start: at + 1, End: at + 1 + len(property)}.Shift(offset)
			}
		}
	}
	return source.Range{}
}

// conversion is the call that made a table of a stream, where time attributes are declared.
type conversion struct {
	*session.Mapping
	scan *logical.Scan
	// listed says that it has a field list, and bare that it has neither that nor a Schema.
	listed, bare bool
}

func (s *scope) conversionOf(from origin) (found conversion, ok bool) {
	scan, scanned := from.node.(*logical.Scan)
	i := slices.IndexFunc(s.Job.Mappings, func(m *session.Mapping) bool { return scanned && m.Range == scan.Range })
	if i < 0 || from.column >= len(s.Job.Mappings[i].Columns) {
		return found, false
	}
	found = conversion{Mapping: s.Job.Mappings[i], scan: scan}
	if found.Mode != api.BySchema {
		found.bare = found.Columns[from.column].Range.IsZero()
		found.listed = !found.bare
	}
	return found, true
}

// appendAttribute adds a rowtime or a proctime field to a conversion's field list, which it first writes out if need be.
func (s *scope) appendAttribute(c conversion, like *expr.Node, name, kind string) []source.Edit {
	return s.appendArgument(c.scan.Range, func(like *expr.Node) string {
		var codes []string
		for i := 0; i < len(c.scan.Columns) && c.bare; i++ {
			codes = append(codes, s.refCode(like, c.scan.Columns[i].Name))
		}
		return strings.Join(append(codes, s.refCode(like, name)+method(like, kind)), ", ")
	}, like)
}

// declareAttribute offers to declare a time attribute where the stream becomes a table: event time from the column
// if it can hold a time, and otherwise processing time.
func (s *scope) declareAttribute(failure *diag.Failure, node, ref *expr.Node, from origin) {
	c, ok := s.conversionOf(from)
	if !ok || c.Mode == api.BySchema {
		return
	}
	field, written := c.scan.Columns[from.column], c.Columns[from.column].Range
	use := func(name string) []source.Edit { return replace(node.Range, s.refCode(ref, name)) }
	free := func(name string) string {
		return freeName(name, func(name string) bool { return types.IndexOf(s.columns, name) >= 0 })
	}
	switch holdsTime := field.Type.Is(types.Timestamps) || field.Type.Root == types.BigInt; {
	case node.IsCall("proctime") || !holdsTime:
		name := free("proc_time")
		failure.WithFix(diag.Say("not-time-attribute.proctime", "name", name),
			append(s.appendAttribute(c, ref, name, "proctime"), use(name)...)...)
	case c.listed:
		like := &expr.Node{Syntax: ref.Syntax}
		if expr.IsIdentifier(s.Job.Code(written)) {
			like.Syntax = expr.String
		}
		failure.WithFix(diag.Say("not-time-attribute.rowtime", "name", field.Name),
			append(surround(written, "", method(like, "rowtime")), use(ref.Name)...)...)
	default:
		name, timestamp := free(ref.Name+"_time"), "CAST(%s AS TIMESTAMP(3))"
		if field.Type.Root == types.BigInt {
			timestamp = "TO_TIMESTAMP_LTZ(%s, 3)"
		}
		edits := s.appendAttribute(c, ref, name, "rowtime")
		if s.Job.Has(release.SchemaConversions) {
			edits = s.addRowtimeSchema(c.scan, name, fmt.Sprintf(timestamp, types.Quote(field.Name)))
		}
		failure.WithFix(diag.Say("not-time-attribute.watermark", "name", name, "field", field.Name), append(edits, use(name)...)...)
	}
}

// explainUndeclaredTime explains a time attribute that is used without having been declared.
func (s *scope) explainUndeclaredTime(failure *diag.Failure, ref *expr.Node) bool {
	folded := strings.ToLower(strings.ReplaceAll(ref.Name, "_", ""))
	kind := "rowtime"
	if strings.HasPrefix(folded, "proc") || folded == "pt" {
		kind = "proctime"
	}
	hasOne := slices.ContainsFunc(s.columns, func(column types.Field) bool { return column.Type.Attribute != types.Regular })
	if len(s.columns) == 0 || folded != kind && (s.Label != "window" || hasOne) {
		return false
	}
	c, ok := s.conversionOf(s.originOf(0))
	if !ok {
		return false
	}
	failure.Explain("unknown-field.time", "name", ref.Name, "columns", types.Names(s.columns)).
		See(c.scan.Range, diag.Say("not-time-attribute.declare-here"))
	title := diag.Say("not-time-attribute.rowtime", "name", ref.Name)
	declaration := `.columnByMetadata("%[1]s", DataTypes.TIMESTAMP_LTZ(3), "rowtime").watermark("%[1]s", "SOURCE_WATERMARK()")`
	if kind == "proctime" {
		title, declaration = diag.Say("not-time-attribute.proctime", "name", ref.Name), `.columnByExpression("%s", "PROCTIME()")`
	}
	if c.bare && s.Job.Has(release.SchemaConversions) {
		failure.WithFix(title, s.addSchema(c.scan, fmt.Sprintf(declaration, ref.Name))...)
	} else if c.Mode != api.BySchema {
		failure.WithFix(title, s.appendAttribute(c, ref, ref.Name, kind)...)
	}
	return true
}

// warnOfDayWindow warns of days that are cut from epoch milliseconds, and so begin at midnight in UTC whatever the zone.
func (s *scope) warnOfDayWindow(w *GroupWindow, window logical.Window) {
	const day = 24 * 60 * 60 * 1000
	if window.Counted || w.Kind == logical.Session || window.Size%day != 0 || window.Step%day != 0 ||
		s.columns[window.Time].Type.Root == types.TimestampLTZ {
		return
	}
	from := s.originOf(window.Time)
	scan, ok := from.node.(*logical.Scan)
	if !ok || from.column >= len(scan.Fields) || scan.Fields[from.column] >= logical.WholeElement {
		return
	}
	name := s.columns[window.Time].Name
	note := diag.Warn(w.Size.Range, "day-window-in-utc", "name", name, "zone", s.Job.TimeZone())
	if s.Job.TimeZone() == "UTC" {
		note = diag.Inform(w.Size.Range, "day-window-in-utc.elsewhere", "name", name)
	}
	s.Job.Note(note.See(scan.Range, diag.Say("day-window-in-utc.declared", "name", name)))
}
