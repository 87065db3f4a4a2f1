package streambind

import (
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/bind"
	"tableplay/core/internal/bind/tablebind"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
)

// FromFields is fromDataStream(stream, fields...), and createTemporaryView with a field list.
func FromFields(ctx *bind.Context, stream *logical.Stream, fields []*expr.Node, call Call) (logical.Node, error) {
	if err := ctx.Budget.Search(len(fields) * len(fields)); err != nil {
		return nil, err
	}
	list := &fieldList{conversion: begin(ctx, stream, call)}
	for _, node := range fields {
		list.entries = append(list.entries, readEntry(node))
	}
	list.chooseMode()
	failure := list.mapEntries()
	list.traceEntries(failure != nil)
	if failure != nil {
		return list.finish(nil, failure)
	}
	list.warn()
	return list.finish(list.scan(), nil)
}

// fieldList is a conversion by a list of expressions.
type fieldList struct {
	*conversion
	entries []*entry
	// decider is the entry that chose by-name mode, if one did.
	decider *entry
}

// entry is one expression of the list, taken apart: ref, then perhaps rowtime() or proctime(), then perhaps as(alias).
type entry struct {
	node      *expr.Node
	aliased   bool
	alias     string
	attribute types.Attribute
	// core is what is left under the alias and the attribute.
	core *expr.Node

	// field is the position of the stream's field that the column takes or replaces, or -1.
	field      int
	columnType *types.Type
	failed     bool
}

func readEntry(node *expr.Node) *entry {
	e := &entry{node: node, core: node, field: -1}
	if node.IsCall("as") && len(node.Args) > 1 {
		e.alias, _ = node.Args[1].StringLiteral()
		e.aliased, e.core = true, node.Args[0]
	}
	for _, attribute := range []types.Attribute{types.Rowtime, types.Proctime} {
		if e.core.IsCall(attributeName(attribute)) && len(e.core.Args) == 1 {
			e.attribute, e.core = attribute, e.core.Args[0]
			break
		}
	}
	return e
}

func (e *entry) isRef() bool { return e.core.Kind == expr.Ref }

// isPlain reports whether the entry is a reference, perhaps with an alias.
func (e *entry) isPlain() bool { return e.isRef() && e.attribute == types.Regular }

func (e *entry) name() string {
	if e.aliased || !e.isRef() {
		return e.alias
	}
	return e.core.Name
}

func (l *fieldList) byPosition() bool { return l.trace.Mode == api.ByPosition }

func (l *fieldList) chooseMode() {
	if !l.info.IsComposite() {
		l.setMode(api.AsAtom, l.whyAtomic())
		return
	}
	if l.info.Kind == typeinfo.POJO && !l.info.External {
		l.setMode(api.ByName, diag.Say("mode.pojo", "class", l.trace.Type))
		return
	}
	for _, e := range l.entries {
		if e.isPlain() && (e.aliased || l.info.IndexOf(e.core.Name) >= 0) {
			key := "mode.names-a-field"
			if e.aliased {
				key = "mode.has-an-alias"
			}
			l.decider, l.trace.Decider = e, e.node.Range
			l.setMode(api.ByName, diag.Say(key, "code", written(e.node)))
			return
		}
	}
	l.setMode(api.ByPosition, diag.Say("mode.names-no-field", "fields", l.names()))
	for _, e := range l.entries {
		if text, ok := rowOfText(e.core); ok {
			l.trace.Decider = e.core.Range
			l.setMode(api.ByPosition, diag.Say("mode.row-of-text", "code", written(e.core), "text", text))
			return
		}
	}
}

// mapEntries gives each entry its field and type, and makes Flink's checks in Flink's order.
func (l *fieldList) mapEntries() *diag.Failure {
	if failure := l.checkElementType(); failure != nil {
		return failure
	}
	mapOne := map[api.MappingMode]func(int, *entry) *diag.Failure{
		api.AsAtom: l.mapAtom, api.ByPosition: l.mapPosition, api.ByName: l.mapName,
	}[l.trace.Mode]
	for i, e := range l.entries {
		if failure := mapOne(i, e); failure != nil {
			e.failed = true
			return failure.At(e.node.Range)
		}
		e.columnType = l.entryType(e)
	}
	for _, check := range []func() (*entry, *diag.Failure){l.checkStar, l.checkAttributes, l.checkDuplicates, l.checkEventTime} {
		if e, failure := check(); failure != nil {
			e.failed = true
			return failure.At(e.node.Range)
		}
	}
	return nil
}

func (l *fieldList) entryType(e *entry) *types.Type {
	switch {
	case e.attribute == types.Proctime && l.ctx.Has(release.LocalZonedProctime):
		return types.Sized(types.TimestampLTZ, 3).WithAttribute(e.attribute)
	case e.attribute != types.Regular:
		return types.Sized(types.Timestamp, 3).WithAttribute(e.attribute).WithConversion(typeinfo.SQLTimestamp.Class)
	case l.info.External && l.info.IsComposite():
		return l.info.Table.Fields[e.field].Type
	}
	return l.fields[e.field].Type.LegacyType()
}

func (l *fieldList) mapAtom(i int, e *entry) *diag.Failure {
	switch {
	case e.aliased || !e.isRef():
		return l.notAReference(e, "Field reference expression expected.")
	case e.attribute != types.Regular:
		return nil
	case slices.ContainsFunc(l.entries[:i], (*entry).isPlain):
		return l.tooManyForAtom()
	}
	e.field = 0
	return nil
}

func (l *fieldList) mapPosition(i int, e *entry) *diag.Failure {
	inside := i < len(l.fields)
	if inside && e.isRef() {
		e.field = i
	}
	switch {
	case e.aliased && e.attribute != types.Proctime:
		return l.aliasByPosition(e)
	case e.attribute == types.Proctime && inside:
		return l.proctimeNotLast(e)
	case e.attribute == types.Rowtime && inside && !l.canBeRowtime(i):
		return l.rowtimeOfWrongType(e, i)
	case e.attribute != types.Regular && !e.isRef():
		return l.notAReference(e, "Field reference expression expected.")
	case !e.isRef():
		return l.notAReference(e, "Field reference expression or alias on field expression expected.")
	case e.attribute == types.Regular && !inside:
		return l.tooManyNames(e)
	}
	return nil
}

func (l *fieldList) mapName(_ int, e *entry) *diag.Failure {
	if !e.isRef() && e.attribute != types.Regular {
		return l.notAReference(e, "Field reference expression expected.")
	}
	if !e.isRef() {
		return l.notAReference(e, "Field reference expression or alias on field expression expected.")
	}
	e.field = l.info.IndexOf(e.core.Name)
	switch found := e.field >= 0; {
	case e.attribute == types.Regular && !found:
		return l.unknownField(e)
	case e.attribute == types.Proctime && found:
		return l.proctimeReplacesField(e)
	case e.attribute == types.Rowtime && found && !l.canBeRowtime(e.field):
		return l.rowtimeOfWrongType(e, e.field)
	case e.attribute == types.Rowtime && !found && e.aliased:
		return l.aliasOfNewRowtime(e)
	}
	return nil
}

// canBeRowtime lets java.sql.Date and Time through as well, since Flink tests only for their common type information.
func (l *fieldList) canBeRowtime(field int) bool {
	info := l.fields[field].Type
	return info.Kind == typeinfo.Atomic && slices.Contains(
		[]string{typeinfo.Long.Class, typeinfo.SQLTimestamp.Class, typeinfo.SQLDate.Class, typeinfo.SQLTime.Class}, info.Class)
}

func (l *fieldList) traceEntries(failed bool) {
	for _, e := range l.entries {
		column := api.MappedColumn{Name: e.name(), Field: e.field, Range: e.node.Range, Fate: api.Kept}
		switch {
		case e.failed:
			column.Fate = api.Failed
			if text, ok := rowOfText(e.core); ok {
				column.Remark = l.ctx.Say("mode.remark-row-of-text", "text", text)
			}
		case failed && e.columnType == nil:
			column.Fate = api.Pending
		case e.attribute == types.Rowtime:
			column.Fate, column.Remark = api.Rowtime, l.ctx.Say("mode.remark-rowtime")
		case e.attribute == types.Proctime:
			column.Fate, column.Remark = api.Proctime, l.ctx.Say("mode.remark-proctime")
		case e.name() != l.fields[e.field].Name:
			column.Fate = api.Renamed
		}
		l.traceColumn(column, e.columnType)
	}
}

func (l *fieldList) scan() *logical.Scan {
	scan := &logical.Scan{OfDataStream: true, Base: l.base(nil), Stream: l.stream, Mode: logical.InsertOnly}
	infos := make([]*typeinfo.Type, len(l.entries))
	for i, e := range l.entries {
		field := logical.ProcessingTime
		switch e.attribute {
		case types.Regular:
			field, infos[i] = l.scanField(e.field), l.fields[e.field].Type
		case types.Rowtime:
			field, scan.Watermarked, scan.Check = logical.RecordTimestamp, true, l.checkTimestamps(e)
		}
		scan.Fields = append(scan.Fields, field)
		scan.Columns = append(scan.Columns, types.Field{Name: e.name(), Type: e.columnType})
	}
	scan.Convert = rowConverter(l.ctx, infos, scan.Columns)
	scan.Untranslatable = l.plannerRefusal()
	if blank := slices.IndexFunc(l.entries, func(e *entry) bool { return strings.TrimSpace(e.name()) == "" }); blank >= 0 {
		scan.Untranslatable = tablebind.BlankName().At(l.entries[blank].node.Range)
	}
	if failure := l.misplacedAtom(); failure != nil {
		scan.Check = func(logical.Element) error { return failure }
	}
	return scan
}

// deriveAsList is fromDataStream(stream) before 1.13: a list of all the fields, in the order of the type information.
func deriveAsList(c *conversion) (logical.Node, error) {
	list := &fieldList{conversion: c}
	c.setMode(api.Derived, c.whyDerived(nil))
	if failure := list.checkElementType(); failure != nil {
		return c.finish(nil, failure)
	}
	for i, field := range c.fields {
		e := readEntry(&expr.Node{Kind: expr.Ref, Name: field.Name})
		e.field = i
		e.columnType = list.entryType(e)
		list.entries = append(list.entries, e)
	}
	list.traceEntries(false)
	scan := list.scan()
	c.warnOfRaw(scan.Columns)
	return c.finish(scan, nil)
}
