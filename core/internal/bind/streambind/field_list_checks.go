package streambind

import (
	"fmt"
	"slices"
	"strings"

	"tableplay/core/internal/bind/tablebind"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/session"
	"tableplay/core/internal/session/option"
	"tableplay/core/release"
	"tableplay/core/types"
)

// checkElementType refuses the types that no field list can map.
func (l *fieldList) checkElementType() *diag.Failure {
	class := l.info.Declared
	switch {
	case class != nil && (!class.Public || class.Inner):
		failure := diag.Validation("Class 'class %s' described in type information '%s' must be static and globally accessible.",
			class.Name, l.info).At(l.streamArgument())
		flaws := l.info.Flaws
		if len(flaws) == 0 {
			flaws = class.AccessFlaws()
		}
		explainFlaws(&failure.Note, "not-a-pojo.inaccessible", l.info, flaws)
		return failure
	case l.info.Kind == typeinfo.Generic && l.info.Class == typeinfo.RowClass:
		failure := diag.Validation("An input of GenericTypeInfo<Row> cannot be converted to Table. " +
			"Please specify the type of the input with a RowTypeInfo.").At(l.streamArgument())
		l.explainUntypedRow(&failure.Note)
		return failure
	case l.info.IndexOf("*") >= 0 && l.ctx.Has(release.StarFieldIsTableException):
		return diag.Table("Field name can not be '*'.").At(l.streamArgument()).Explain("star-in-field-list.own-field")
	}
	return nil
}

func (l *fieldList) checkStar() (*entry, *diag.Failure) {
	i := slices.IndexFunc(l.entries, func(e *entry) bool { return e.name() == "*" })
	if i < 0 {
		return nil, nil
	}
	star := l.entries[i]
	failure := diag.Validation("Field name can not be '*'.").Explain("star-in-field-list")
	if star.aliased {
		return star, failure.Explain("star-in-field-list.alias", "field", star.core.Name).
			Propose(diag.Say("star-in-field-list.keep", "field", star.core.Name), l.replace(star.node, fix.Column(star.core.Name)))
	}
	var all []fix.Code
	for _, field := range l.writtenOrder() {
		all = append(all, fix.Column(l.fields[field].Name))
	}
	return star, failure.Propose(diag.Say("star-in-field-list.list"), l.replace(star.node, fix.List(all...)))
}

func (l *fieldList) checkAttributes() (*entry, *diag.Failure) {
	for _, attribute := range []types.Attribute{types.Rowtime, types.Proctime} {
		found := slices.DeleteFunc(slices.Clone(l.entries), func(e *entry) bool { return e.attribute != attribute })
		if len(found) < 2 {
			continue
		}
		// Flink prints the objects' addresses here; any will do.
		objects := make([]string, len(found))
		for i := range found {
			objects[i] = fmt.Sprintf("org.apache.flink.table.typeutils.FieldInfoUtils$FieldInfo@%x", 0x1b6d3586+i)
		}
		word := attributeName(attribute)
		failure := diag.Validation("The %s attribute can only be defined once in a table schema. Duplicated %[1]s attributes: [%s]",
			word, strings.Join(objects, ", ")).Explain("time-attribute-twice", "kind", word, "first", found[0].name(), "second", found[1].name())
		failure.See(found[0].node.Range, diag.Say("time-attribute-twice.first"))
		failure.Propose(diag.Say("time-attribute-twice.copy", "first", found[0].name(), "second", found[1].name()),
			l.computeAfterwards(map[*entry]fix.Code{found[1]: fix.FieldAlias(fix.Column(found[0].name()), found[1].name())}, false))
		return found[1], failure
	}
	return nil, nil
}

func attributeName(attribute types.Attribute) string {
	if attribute == types.Rowtime {
		return "rowtime"
	}
	return "proctime"
}

func (l *fieldList) checkDuplicates() (*entry, *diag.Failure) {
	var names, repeated []string
	var repeats []*entry
	for _, e := range l.entries {
		if slices.Contains(names, e.name()) {
			repeats = append(repeats, e)
			if !slices.Contains(repeated, e.name()) {
				repeated = append(repeated, e.name())
			}
		}
		names = append(names, e.name())
	}
	if len(repeats) == 0 {
		return nil, nil
	}
	failure := diag.Validation("Field names must be unique.\nList of duplicate fields: [%s].\nList of all fields: [%s].",
		strings.Join(tablebind.HashOrder(repeated, 0), ", "), strings.Join(names, ", ")).Explain("duplicate-field", "name", repeats[0].name())
	failure.See(l.entries[slices.Index(names, repeats[0].name())].node.Range, diag.Say("duplicate-field.first"))
	const mostRenamed = 100 // each fresh name is sought among all the earlier ones
	if len(repeats) > mostRenamed {
		return repeats[0], failure
	}
	var renamings fix.All
	firstFresh := len(names)
	for _, e := range repeats {
		names = append(names, freshName(e.name(), e.attribute, append(l.names(), names...)))
		renamings = append(renamings, l.rename(e, names[len(names)-1]))
	}
	return repeats[0], failure.Propose(diag.Say("duplicate-field.rename", "names", names[firstFresh:]), renamings)
}

func (l *fieldList) checkEventTime() (*entry, *diag.Failure) {
	i := slices.IndexFunc(l.entries, func(e *entry) bool { return e.attribute == types.Rowtime })
	characteristic, interval := l.ctx.Config[session.TimeCharacteristicKey], l.ctx.Config[option.WatermarkInterval]
	switch {
	case i < 0:
	case l.ctx.Has(release.TimeCharacteristic) && characteristic != "" && characteristic != "EventTime":
		failure := diag.Validation("A rowtime attribute requires an EventTime time characteristic in stream environment. But is: %s",
			characteristic).Explain("event-time-off", "mode", characteristic)
		return l.entries[i], failure.Propose(diag.Say("event-time-off.switch"), fix.UseEventTime())
	case l.ctx.Has(release.RowtimeNeedsWatermarkInterval) && strings.HasPrefix(interval+" ", "0 "):
		return l.entries[i], diag.Validation("A rowtime attribute requires a positive watermark interval in stream environment. But is: 0").
			Explain("event-time-off.interval")
	}
	return nil, nil
}

// plannerRefusal returns what Flink finds wrong with an accepted list once it plans the table.
func (l *fieldList) plannerRefusal() *diag.Failure {
	plain := slices.DeleteFunc(slices.Clone(l.entries), func(e *entry) bool { return !e.isPlain() })
	var failure *diag.Failure
	switch {
	case l.info.External && len(plain) > 1:
		failure = diag.Table("Non-composite input type may have only a single field and its index must be 0.").
			Explain("field-list-too-old").At(plain[1].node.Range)
		failure.Propose(diag.Say("field-list-too-old.select"), l.selectInstead())
	case len(plain) > len(l.fields):
		names := lists.Map(l.entries, (*entry).name)
		again := map[*entry]fix.Code{}
		for i, e := range plain {
			if first := slices.IndexFunc(plain[:i], func(other *entry) bool { return other.field == e.field }); first >= 0 {
				again[e] = fix.FieldAlias(fix.Column(plain[first].name()), e.name())
			}
		}
		failure = diag.Table("Arity of type (Array(%s)) must not be greater than number of field names Array(%s).",
			strings.Join(l.names(), ", "), strings.Join(names, ", ")).At(plain[len(l.fields)].node.Range).
			Explain("too-many-fields.repeated", "count", len(plain), "fields", len(l.fields))
		failure.Propose(diag.Say("too-many-fields.copy"), l.computeAfterwards(again, false))
	default:
		return nil
	}
	return failure.During(diag.Plan)
}

// misplacedAtom returns the failure of generating a scan whose one value follows a time attribute: Flink takes the name's
// place in the list for the position of a field. A scan that the optimiser drops is never generated.
func (l *fieldList) misplacedAtom() *diag.Failure {
	place := slices.IndexFunc(l.entries, (*entry).isPlain)
	if l.info.IsComposite() || place < 1 {
		return nil
	}
	atom := l.entries[place]
	failure := diag.Reject("java.lang.IndexOutOfBoundsException", "Index %d out of bounds for length 1", place)
	if !l.ctx.Has(release.IndexErrorsGiveLength) {
		failure.Message = fmt.Sprintf("Index: %d, Size: 1", place)
	}
	return failure.During(diag.Plan).At(atom.node.Range).Explain("atomic-stream.not-first", "name", atom.name()).
		Propose(diag.Say("atomic-stream.move-first", "name", atom.name()), l.move(atom, 0))
}
