package streambind

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/internal/bind/tablebind"
	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr"
	"tableplay/core/types"
)

// rowOfText recognises row("f0"), which people take for $("f0").
func rowOfText(node *expr.Node) (string, bool) {
	if node.IsCall("row") && len(node.Args) == 1 {
		return node.Args[0].StringLiteral()
	}
	return "", false
}

func (l *fieldList) aliasByPosition(e *entry) *diag.Failure {
	failure := diag.Validation("Alias '%s' is not allowed if other fields are referenced by position.", e.alias)
	if e.attribute != types.Rowtime || !e.isRef() {
		return l.explainNonReference(failure, e, "alias-by-position")
	}
	failure.Explain("alias-by-position.rowtime", "alias", e.alias, "name", e.core.Name)
	return l.proposeEntry(failure, e.node, withAttribute(fix.Column(e.alias), e.attribute))
}

func (l *fieldList) notAReference(e *entry, message string) *diag.Failure {
	failure := diag.Validation("%s", message)
	switch {
	case len(l.info.Flaws) > 0:
		explainFlaws(&failure.Note, "not-a-pojo", l.info, l.info.Flaws)
		return failure
	case !l.info.IsComposite() && e.isRef():
		fixed := withAttribute(fix.Column(e.alias), e.attribute)
		return l.proposeEntry(failure.Explain("atomic-stream.alias", "type", l.trace.Type, "alias", e.alias), e.node, fixed)
	}
	return l.explainNonReference(failure, e, "not-a-field-reference")
}

// explainNonReference says what an entry is, if not a reference. The two codes have the same variants.
func (l *fieldList) explainNonReference(failure *diag.Failure, e *entry, code string) *diag.Failure {
	args := []any{"code", written(e.core), "alias", e.alias, "fields", l.names()}
	if text, ok := rowOfText(e.core); ok {
		failure.At(e.core.Range).Explain(code+".row-of-text", append(args, "text", text, "ref", l.styled(fix.Column(text)))...)
		return failure.Propose(diag.Say("fix.write", "code", l.styled(fix.Column(text))), l.referInstead(rowOfText))
	}
	if inner := readEntry(e.core); inner.aliased && inner.isPlain() {
		alias := inner.alias
		if e.aliased {
			alias = e.alias
		}
		fixed := fix.FieldAlias(withAttribute(fix.Column(inner.core.Name), e.attribute), alias)
		return l.proposeEntry(failure.Explain(code+".wrapped-alias", args...), e.node, fixed)
	}
	if text, ok := e.core.StringLiteral(); ok && !e.aliased && e.node.Syntax != expr.String {
		return failure.At(e.core.Range).Explain("not-a-field-reference.text", "text", text, "ref", l.styled(fix.Column(text))).
			Propose(diag.Say("fix.write", "code", l.styled(fix.Column(text))), l.referInstead((*expr.Node).StringLiteral))
	}
	computed := map[*entry]fix.Code{}
	for _, other := range l.entries {
		if !other.isRef() {
			computed[other] = written(other.node)
		}
	}
	title := diag.Say("not-a-field-reference.select")
	return failure.Explain(code, args...).At(e.core.Range).Propose(title, l.selectInstead()).
		Propose(title, l.computeAfterwards(computed, false)).Propose(title, l.computeAfterwards(computed, true))
}

func (l *fieldList) tooManyForAtom() *diag.Failure {
	failure := diag.Validation("Too many fields referenced from an atomic type.")
	if len(l.info.Flaws) == 0 {
		if l.info.Kind == typeinfo.Generic {
			return failure.Explain("atomic-stream.generic", "type", l.trace.Type)
		}
		return l.proposeSplit(failure.Explain("atomic-stream", "stream", l.streamName(), "type", l.trace.Type))
	}
	explainFlaws(&failure.Note, "not-a-pojo", l.info, l.info.Flaws)
	return failure
}

// proposeSplit offers to cut a line into the listed columns, if the first one has a part for each.
func (l *fieldList) proposeSplit(failure *diag.Failure) *diag.Failure {
	lines := firstElements(l.stream, 1)
	for _, delimiter := range []string{",", "\t", ";", "|", " "} {
		if len(lines) == 0 || l.entries[0].node.Syntax == expr.String || strings.Count(lines[0].Str(), delimiter) != len(l.entries)-1 {
			continue
		}
		parts := make([]fix.Code, len(l.entries))
		for i, e := range l.entries {
			parts[i] = fix.FieldAlias(fix.Method(fix.Column("f0"), "splitIndex", fix.Text(delimiter), fix.Plainf("%d", i)), e.name())
		}
		return failure.Propose(diag.Say("atomic-stream.split", "delimiter", strconv.Quote(delimiter)), l.replaceBySelect(parts))
	}
	return failure
}

func (l *fieldList) tooManyNames(e *entry) *diag.Failure {
	failure := diag.Validation("Number of expressions does not match number of input fields.\nAvailable fields: [%s]\nCould not map: %s",
		strings.Join(l.names(), ", "), e.core.Name).Explain("too-many-fields", "name", e.core.Name, "type", l.trace.Type, "fields", len(l.fields))
	if leaves := l.leaves(); len(leaves) > len(l.fields) && len(leaves) == len(l.entries) {
		failure.Explain("too-many-fields.nested", "type", l.trace.Type, "fields", len(l.fields))
		for i := range leaves {
			leaves[i] = fix.FieldAlias(leaves[i], l.entries[i].name())
		}
		return failure.Propose(diag.Say("too-many-fields.unnest"), l.replaceBySelect(leaves))
	}
	if attribute := attributeByName(e.core.Name); attribute != types.Regular {
		l.proposeEntry(failure, e.node, withAttribute(written(e.node), attribute))
	}
	return failure
}

// leaves returns an expression for each field, and for each part of the fields that have parts.
func (l *fieldList) leaves() []fix.Code {
	var leaves []fix.Code
	for _, field := range l.fields {
		if !field.Type.IsComposite() {
			leaves = append(leaves, fix.Column(field.Name))
		}
		for _, i := range field.Type.WrittenOrder() {
			leaves = append(leaves, fix.Method(fix.Column(field.Name), "get", fix.Text(field.Type.Fields[i].Name)))
		}
	}
	return leaves
}

// attributeByName guesses that a name which matches no field was meant for a time attribute.
func attributeByName(name string) types.Attribute {
	name = strings.ReplaceAll(strings.ToLower(name), "_", "")
	switch {
	case strings.HasPrefix(name, "proc") || name == "pt":
		return types.Proctime
	case name == "rowtime" || name == "eventtime" || name == "rt":
		return types.Rowtime
	}
	return types.Regular
}

func (l *fieldList) unknownField(e *entry) *diag.Failure {
	name := e.core.Name
	failure := diag.Validation("%s is not a field of type %s. Expected: %s}", name, l.info, strings.Join(l.names(), ", ")).At(e.core.Range).Lacking(name)
	args := []any{"name", name, "type", l.trace.Type, "fields", l.names()}
	near := l.nearestField(name)
	head, _, dotted := strings.Cut(name, ".")
	switch {
	case name == "*":
		return failure.Explain("unknown-stream-field.star", args...).
			Propose(diag.Say("unknown-stream-field.list"), l.replace(e.node, fix.List(lists.Map(l.names(), fix.Column)...)))
	case strings.Contains(name, ",") && !e.aliased:
		var columns []fix.Code
		for part := range strings.SplitSeq(name, ",") {
			columns = append(columns, fix.Column(strings.TrimSpace(part)))
		}
		return l.proposeEntry(failure.Explain("unknown-field.expression", "name", name), e.node, fix.List(columns...))
	case near != "":
		failure.Explain("unknown-stream-field.near", append(args, "near", near)...)
	case dotted && l.info.IndexOf(head) >= 0:
		failure.Explain("unknown-stream-field.nested", args...)
		return failure.Propose(diag.Say("too-many-fields.unnest"), l.replaceBySelect(l.withPathsFollowed()))
	case l.getterCall(name) != "":
		return failure.Explain("unknown-stream-field.getter", append(args, "getter", l.getterCall(name))...)
	case l.decider != nil:
		failure.Explain("unknown-stream-field.decided", append(args, "decider", written(l.decider.node))...)
		failure.See(l.decider.node.Range, diag.Say("unknown-stream-field.decider"))
	default:
		failure.Explain("unknown-stream-field", args...)
	}
	l.proposeFields(failure, e, near)
	return failure
}

// nearestField leaves out f0 and its like, which are all near to each other and to any short name.
func (l *fieldList) nearestField(name string) string {
	near := diag.Nearest(name, l.names())
	if len(near) <= 2 && !strings.EqualFold(near, name) {
		return ""
	}
	return near
}

func (l *fieldList) getterCall(name string) string {
	if l.info.Declared != nil {
		for _, method := range l.info.Declared.Methods {
			if strings.EqualFold(method.Name, "get"+name) || strings.EqualFold(method.Name, "is"+name) {
				return method.Name + "()"
			}
		}
	}
	return ""
}

// proposeFields offers to point every unknown name at a field: the one spelt most like it, or else the one in its place.
func (l *fieldList) proposeFields(failure *diag.Failure, first *entry, near string) {
	if attribute := attributeByName(first.core.Name); attribute != types.Regular && near == "" && !first.aliased {
		l.proposeEntry(failure, first.node, withAttribute(written(first.node), attribute))
	}
	var respelt, aliased fix.All
	var aliasTitle diag.Text
	for i, e := range l.entries {
		if !e.isPlain() || l.info.IndexOf(e.core.Name) >= 0 {
			continue
		}
		field := l.nearestField(e.core.Name)
		if field != "" {
			respelt = append(respelt, l.replace(e.core, fix.Column(field)))
		} else if field = l.unclaimedField(i); field == "" {
			continue
		}
		code := fix.FieldAlias(fix.Column(field), e.name())
		aliased = append(aliased, l.replace(e.node, code))
		if e == first {
			aliasTitle = diag.Say("fix.write", "code", l.styled(code))
		}
	}
	if near != "" {
		failure.Propose(diag.Say("fix.write", "code", l.styled(fix.Column(near))), respelt)
	}
	if !aliasTitle.IsZero() {
		failure.Propose(aliasTitle, aliased)
	}
}

// unclaimedField returns the field written at a position, unless an entry names it.
func (l *fieldList) unclaimedField(position int) string {
	if position >= len(l.fields) {
		return ""
	}
	name := l.fields[l.writtenOrder()[position]].Name
	if slices.ContainsFunc(l.entries, func(e *entry) bool { return e.isRef() && e.core.Name == name }) {
		return ""
	}
	return name
}

// withPathsFollowed returns the entries' code, with "a.b" written as a.get("b").
func (l *fieldList) withPathsFollowed() []fix.Code {
	codes := make([]fix.Code, len(l.entries))
	for i, e := range l.entries {
		codes[i] = written(e.node)
		if path := strings.Split(e.core.Name, "."); e.isPlain() && len(path) > 1 {
			codes[i] = fix.Column(path[0])
			for _, part := range path[1:] {
				codes[i] = fix.Method(codes[i], "get", fix.Text(part))
			}
			codes[i] = fix.FieldAlias(codes[i], strings.TrimPrefix(e.name(), strings.Join(path[:len(path)-1], ".")+"."))
		}
	}
	return codes
}

func (l *fieldList) rowtimeOfWrongType(e *entry, field int) *diag.Failure {
	replaced := l.fields[field]
	failure := diag.Validation("The rowtime attribute can only replace a field with a valid time type, such as Timestamp or Long. But was: %s",
		replaced.Type)
	args := []any{"name", e.name(), "field", replaced.Name, "type", replaced.Code(l.call.ScalaTypes), "place", field + 1}
	if !l.byPosition() {
		fresh := freshName(e.name(), e.attribute, l.names())
		fixed := fix.List(fix.Column(replaced.Name), withAttribute(fix.Column(fresh), e.attribute))
		if e.aliased {
			fixed = withAttribute(fix.Column(e.alias), e.attribute)
		}
		return failure.Explain("rowtime-field-type.by-name", args...).
			Propose(diag.Say("rowtime-field-type.append"), l.replace(e.node, fixed))
	}
	failure.Explain("rowtime-field-type", args...)
	if named := l.info.IndexOf(e.core.Name); e.isRef() && named >= 0 && l.canBeRowtime(named) {
		failure.Explain("rowtime-field-type.stays-positional", args...)
	}
	return l.proposeLast(failure, e)
}

func (l *fieldList) proctimeNotLast(e *entry) *diag.Failure {
	failure := diag.Validation("The proctime attribute can only be appended to the table schema and not replace an existing field. "+
		"Please move '%s' to the end of the schema.", tablebind.Summarize(e.node))
	position := slices.Index(l.entries, e)
	return l.proposeLast(failure.Explain("proctime-position", "name", e.name(), "field", l.fields[position].Name, "place", position+1), e)
}

// proposeLast offers to put a time attribute after a name for each of the fields.
func (l *fieldList) proposeLast(failure *diag.Failure, e *entry) *diag.Failure {
	title := diag.Say("proctime-position.move", "name", e.name())
	named := len(slices.DeleteFunc(slices.Clone(l.entries), func(e *entry) bool { return !e.isPlain() }))
	if named >= len(l.fields) {
		return failure.Propose(title, l.move(e, len(l.entries)-1))
	}
	var codes []fix.Code
	for _, other := range l.entries {
		if other.isPlain() {
			codes = append(codes, written(other.node))
		}
	}
	for _, field := range l.fields[named:] {
		codes = append(codes, fix.Column(freshName(field.Name+"_value", types.Regular, l.names())))
	}
	for _, other := range l.entries {
		if !other.isPlain() {
			codes = append(codes, written(other.node))
		}
	}
	return failure.Propose(title, l.rewrite(codes))
}

func (l *fieldList) proctimeReplacesField(e *entry) *diag.Failure {
	fresh := freshName(e.core.Name, e.attribute, l.names())
	return diag.Validation("The proctime attribute '%s' must not replace an existing field.", e.core.Name).
		Explain("proctime-position.by-name", "name", e.core.Name, "type", l.trace.Type).
		Propose(diag.Say("duplicate-field.rename", "names", []string{fresh}), l.replace(e.core, fix.Column(fresh)))
}

func (l *fieldList) aliasOfNewRowtime(e *entry) *diag.Failure {
	fixed := withAttribute(fix.Column(e.alias), e.attribute)
	failure := diag.Validation("Alias '%s' must reference an existing field.", e.alias).
		Explain("unknown-stream-field.rowtime-alias", "name", e.core.Name, "type", l.trace.Type, "fields", l.names())
	if near := l.nearestField(e.core.Name); near != "" {
		l.proposeEntry(failure, e.core, fix.Column(near))
	}
	return l.proposeEntry(failure, e.node, fixed)
}
