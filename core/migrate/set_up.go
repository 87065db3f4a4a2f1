package migrate

import (
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/flinkapi/surface"
	"tableplay/core/release"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// migrateSetUp drops the calls that chose what is now the only choice, and lists those that have no plain successor.
func (r *rewriter) migrateSetUp(c call) {
	if c.receiver == nil || r.printer.Release.Has(release.StringExpressions) {
		return
	}
	switch name := c.name.Name; name {
	case "useOldPlanner":
		r.remark(c.name.Range, diag.Say("migrate.old-planner"))
		r.removeLink(c)
	case "useBlinkPlanner", "useAnyPlanner":
		r.removeLink(c)
	case "setStreamTimeCharacteristic":
		if len(c.args) == 1 && lastName(c.args[0]) != "EventTime" {
			r.remark(c.name.Range, diag.Say("migrate.time-characteristic", "setting", r.code(c.args[0])))
		}
		r.removeStatement(c)
	case "registerDataStream":
		r.replace(c.name.Range, "createTemporaryView")
	default:
		r.listRemoved(c)
	}
}

func (r *rewriter) listRemoved(c call) {
	class, name := r.classOf(c.receiver), c.name.Name
	overloads := slices.DeleteFunc(surface.Overloads(class, name), func(m surface.Method) bool { return !m.Takes(len(c.args)) })
	switch {
	case class == table && name == "insertInto" && r.statements[c.node] != nil:
		r.leave(c.name.Range, diag.Say("migrate.insert-into"))
	case len(overloads) > 0 && len(surface.In(r.printer.Release, overloads)) == 0:
		r.leave(c.name.Range, diag.Say("migrate.removed", "method", name, "release", r.printer.Release))
	}
}

func (r *rewriter) removeStatement(c call) {
	if stmt := r.statements[c.node]; stmt != nil {
		r.remove(stmt.Range)
	} else {
		r.leave(c.name.Range, diag.Say("migrate.removed", "method", c.name.Name, "release", r.printer.Release))
	}
}

// removeLink takes a call out of its chain.
func (r *rewriter) removeLink(c call) {
	link := source.Range{Start: c.receiver.Span().End, End: c.node.Span().End}
	_, onVariable := jvm.Dotted(c.receiver)
	switch comments := r.commentsIn(link); {
	case onVariable && r.statements[c.node] != nil:
		r.removeStatement(c)
	case len(comments) > 0 || r.commentFollows(link.End) && strings.Contains(link.In(r.Text), "\n"):
		if len(comments) > 0 {
			link.Start = comments[len(comments)-1].End
		}
		link.Start += max(0, strings.IndexByte(link.In(r.Text), '.'))
		r.remove(link)
	default:
		r.replace(link, "")
	}
}

func (r *rewriter) commentFollows(offset int) bool {
	return strings.HasPrefix(strings.TrimLeft(r.Text[offset:], " \t"), "//")
}
