package streambind

import (
	"slices"
	"strings"
	"sync"
	"time"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/data/value"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/core/types"
)

// warn points out where an accepted list does something else than it seems to.
func (l *fieldList) warn() {
	if l.byPosition() && !l.warnOfLookalikes() {
		l.warnOfDroppedFields()
	}
	var columns []types.Field
	for _, e := range l.entries {
		columns = append(columns, types.Field{Name: e.name(), Type: e.columnType})
		if e.aliased && len(e.node.Args) > 2 {
			l.ctx.Note(diag.Warn(e.node.Args[2].Range, "ignored-alias", "alias", e.alias))
		}
	}
	l.warnOfRaw(columns)
}

// lookalike returns the field that a new name seems to refer to, or -1.
func (l *fieldList) lookalike(name string) int {
	fold := func(s string) string { return strings.ToLower(strings.ReplaceAll(s, "_", "")) }
	if i := slices.IndexFunc(l.fields, func(field typeinfo.Field) bool { return fold(field.Name) == fold(name) }); i >= 0 {
		return i
	}
	// Java's tuples count their fields from f0, Scala's from _1.
	elems := make([]*typeinfo.Type, len(l.fields))
	switch {
	case l.info.Kind == typeinfo.Tuple:
		return typeinfo.ScalaTupleOf(elems...).IndexOf(name)
	case strings.HasPrefix(l.info.Class, "scala.Tuple"):
		return typeinfo.TupleOf(elems...).IndexOf(name)
	}
	if near := diag.Nearest(name, l.names()); len(near) > 3 {
		return l.info.IndexOf(near)
	}
	return -1
}

// warnOfLookalikes finds a name that seems to pick one field while, by position, it renames another.
func (l *fieldList) warnOfLookalikes() (warned bool) {
	var misplaced *entry
	var byName fix.All
	for i, e := range l.entries {
		if !e.isPlain() {
			continue
		}
		meant := l.lookalike(e.core.Name)
		if meant >= 0 && meant != i && misplaced == nil {
			misplaced = e
		}
		if meant < 0 {
			meant = i
		}
		byName = append(byName, l.replace(e.node, fix.FieldAlias(fix.Column(l.fields[meant].Name), e.core.Name)))
	}
	if misplaced == nil {
		return l.warnOfMissingIndex()
	}
	name := misplaced.core.Name
	l.ctx.Note(diag.Warn(misplaced.node.Range, "renamed-by-position", "name", name, "meant", l.fields[l.lookalike(name)].Name,
		"field", l.fields[misplaced.field].Name)).Propose(diag.Say("renamed-by-position.by-name"), byName)
	return true
}

// warnOfMissingIndex finds f2 on a pair, which names the first field instead of failing.
func (l *fieldList) warnOfMissingIndex() (warned bool) {
	for _, e := range l.entries {
		if digits, ok := strings.CutPrefix(e.name(), "f"); ok && e.isPlain() && digits != "" && strings.Trim(digits, "0123456789") == "" {
			l.ctx.Note(diag.Warn(e.node.Range, "renamed-by-position.no-such-index", "name", e.name(), "type", l.trace.Type,
				"field", l.fields[e.field].Name, "fields", l.names()))
			return true
		}
	}
	return false
}

func (l *fieldList) warnOfDroppedFields() {
	if len(l.entries) == 0 || len(l.entries) >= len(l.fields) {
		return
	}
	last := l.entries[len(l.entries)-1]
	l.ctx.Note(diag.Warn(l.entries[0].node.Range.To(last.node.Range), "dropped-fields",
		"count", len(l.entries), "total", len(l.fields), "dropped", l.names()[len(l.entries):]))
}

// checkTimestamps returns the check of each record for a rowtime attribute. It also compares the record's timestamp
// with the field that the attribute replaces, whose value Flink never reads.
func (l *fieldList) checkTimestamps(e *entry) func(logical.Element) error {
	watching := e.field >= 0
	warnOfLeast := sync.OnceFunc(func() { l.warnOfLeastTimestamps(e.node.Range, e.name(), e.field) })
	return func(element logical.Element) error {
		if !element.HasTimestamp {
			failure := diag.Reject("java.lang.NullPointerException", "")
			if l.ctx.Has(release.MissingRowtimeIsExplained) {
				failure = diag.Reject("java.lang.RuntimeException", "Rowtime timestamp is not defined. Please make sure that a proper "+
					"TimestampAssigner is defined and the stream environment uses the EventTime time characteristic.")
			}
			return l.explainMissingTimestamps(failure.At(e.node.Range), e.name(), e.field)
		}
		if element.Timestamp == logical.NoTime {
			warnOfLeast()
		} else if watching {
			if field := element.Value.List()[e.field]; !field.IsNull() && !sameTime(field, l.fields[e.field].Type, element.Timestamp) {
				watching = false
				l.warnOfReplacedField(e, field, element.Timestamp)
			}
		}
		return nil
	}
}

// sameTime allows for a field in seconds or days, for finer units, and for a time zone's offset.
func sameTime(field value.Value, info *typeinfo.Type, timestamp int64) bool {
	const quarterHour, day = 15 * 60_000, 86_400_000
	for _, millis := range []int64{field.Int(), field.Int() * 1000, field.Int() / 1000, field.Int() / 1_000_000} {
		if info.Root() == types.Date {
			millis *= day
		}
		if offset := millis - timestamp; offset%quarterHour == 0 && max(offset, -offset) < day && (timestamp != 0 || field.Int() == 0) {
			return true
		}
	}
	return false
}

func (l *fieldList) warnOfReplacedField(e *entry, field value.Value, timestamp int64) {
	replaced := l.fields[e.field]
	key := "rowtime-ignores-field"
	if l.byPosition() {
		key = "rowtime-ignores-field.by-position"
	}
	printer := value.Printer{Release: l.ctx.Release, Zone: time.UTC}
	note := l.ctx.Note(diag.Warn(e.node.Range, key, "name", e.name(), "field", replaced.Name,
		"value", printer.Print(field, replaced.Type.LegacyType()), "timestamp", timestamp))
	if l.byPosition() && e.field == len(l.fields)-1 {
		kept := fix.Column(freshName(replaced.Name+"_value", types.Regular, l.names()))
		note.Propose(diag.Say("rowtime-ignores-field.keep", "field", replaced.Name), l.replace(e.node, fix.List(kept, written(e.node))))
	}
}
