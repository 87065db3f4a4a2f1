package tablebind

import (
	"fmt"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/session"
	"tableplay/core/release"
	"tableplay/core/types"
)

// explainTimeAttribute explains why an expression is no time attribute: it never was one, or where it stopped being one.
func (s *scope) explainTimeAttribute(failure *diag.Failure, node *expr.Node) *diag.Failure {
	failure.At(node.Range).Explain("not-time-attribute.expression", "code", quote(node))
	ref := find([]*expr.Node{node}, func(n *expr.Node) bool { return n.Kind == expr.Ref })
	if ref == nil || types.IndexOf(s.columns, ref.Name) < 0 {
		return failure
	}
	position := types.IndexOf(s.columns, ref.Name)
	column, from := s.columns[position], s.originOf(position)
	if column.Type.Attribute != types.Regular {
		return failure.Propose(diag.Say("not-time-attribute.use", "name", ref.Name),
			fix.Replace(node.Range, reference(ref, ref.Name)))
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
			failure.Propose(diag.Say("not-time-attribute.use", "name", other.Name),
				fix.Replace(node.Range, reference(ref, other.Name)))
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
		failure.Explain("not-time-attribute.window", "name", ref.Name).See(node.Range, here).
			Propose(diag.Say("not-time-attribute.window-rowtime"), fix.SelectRowtime(node.Range.End, ref.Name))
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
			fix.Written(from.computed.Range)).
			See(from.computed.Range, here)
		if from.computed.IsCall("cast") && !attribute.Range.IsZero() {
			failure.Propose(diag.Say("not-time-attribute.uncast", "name", attribute.Name),
				fix.Replace(from.computed.Range, fix.Written(attribute.Range)))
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
		failure.Propose(diag.Say("not-time-attribute.watermark", "name", name, "field", field),
			addRowtimeSchema(scan, name, timestamp), fix.Replace(computed.Range, reference(ref, name)))
	}
}

// addRowtimeSchema gives a conversion a Schema that computes a rowtime attribute.
func addRowtimeSchema(scan *logical.Scan, name, timestamp string) diag.Intent {
	return addSchema(scan, fmt.Sprintf(`.columnByExpression("%[1]s", "%[2]s").watermark("%[1]s", "%[1]s")`, name, timestamp))
}

func addSchema(scan *logical.Scan, declarations string) diag.Intent {
	return fix.AddArgument{Call: scan.Range, Code: fix.Plain("Schema.newBuilder()" + declarations + ".build()")}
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
	i := slices.IndexFunc(s.Mappings, func(m *session.Mapping) bool { return scanned && m.Range == scan.Range })
	if i < 0 || from.column >= len(s.Mappings[i].Columns) {
		return found, false
	}
	found = conversion{Mapping: s.Mappings[i], scan: scan}
	if found.Mode != api.BySchema {
		found.bare = found.Columns[from.column].Range.IsZero()
		found.listed = !found.bare
	}
	return found, true
}

// appendAttribute adds a rowtime or a proctime field to a conversion's field list, which it first writes out if need be.
func (c conversion) appendAttribute(like *expr.Node, name, kind string) diag.Intent {
	var fields []fix.Code
	if c.bare {
		fields = lists.Map(types.Names(c.scan.Columns), fix.Column)
	}
	return fix.AddArgument{Call: c.scan.Range, Code: fix.List(append(fields, fix.Method(fix.Column(name), kind))...), Like: like.Range}
}

// declareAttribute offers to declare a time attribute where the stream becomes a table: event time from the column
// if it can hold a time, and otherwise processing time.
func (s *scope) declareAttribute(failure *diag.Failure, node, ref *expr.Node, from origin) {
	c, ok := s.conversionOf(from)
	if !ok || c.Mode == api.BySchema {
		return
	}
	field, written := c.scan.Columns[from.column], c.Columns[from.column].Range
	use := func(name string) diag.Intent { return fix.Replace(node.Range, reference(ref, name)) }
	free := func(name string) string {
		return diag.FreeName(name, func(name string) bool { return types.IndexOf(s.columns, name) >= 0 })
	}
	switch holdsTime := field.Type.Is(types.Timestamps) || field.Type.Root == types.BigInt; {
	case node.IsCall("proctime") || !holdsTime:
		name := free("proc_time")
		failure.Propose(diag.Say("not-time-attribute.proctime", "name", name),
			c.appendAttribute(ref, name, "proctime"), use(name))
	case c.listed:
		failure.Propose(diag.Say("not-time-attribute.rowtime", "name", field.Name),
			fix.Replace(written, fix.Method(fix.It, "rowtime")), use(ref.Name))
	default:
		name, timestamp := free(ref.Name+"_time"), "CAST(%s AS TIMESTAMP(3))"
		if field.Type.Root == types.BigInt {
			timestamp = "TO_TIMESTAMP_LTZ(%s, 3)"
		}
		declaration := c.appendAttribute(ref, name, "rowtime")
		if s.Has(release.SchemaConversions) {
			declaration = addRowtimeSchema(c.scan, name, fmt.Sprintf(timestamp, types.Quote(field.Name)))
		}
		failure.Propose(diag.Say("not-time-attribute.watermark", "name", name, "field", field.Name), declaration, use(name))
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
	if len(s.columns) == 0 || folded != kind && (s.Method != "window" || hasOne) {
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
	if c.bare && s.Has(release.SchemaConversions) {
		failure.Propose(title, addSchema(c.scan, fmt.Sprintf(declaration, ref.Name)))
	} else if c.Mode != api.BySchema {
		failure.Propose(title, c.appendAttribute(ref, ref.Name, kind))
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
	note := diag.Warn(w.Size.Range, "day-window-in-utc", "name", name, "zone", s.TimeZone())
	if s.TimeZone() == "UTC" {
		note = diag.Inform(w.Size.Range, "day-window-in-utc.elsewhere", "name", name)
	}
	s.Note(note.See(scan.Range, diag.Say("day-window-in-utc.declared", "name", name)))
}
