package streambind

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/expr"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/core/internal/job"
	"tableplay/core/types"
	"tableplay/grammar/source"
)

// This file writes code and edits for a field list, in the syntax that the user wrote it in.

func (l *fieldList) syntax() expr.Syntax {
	switch {
	case len(l.entries) > 0 && l.entries[0].node.Syntax == expr.String:
		return expr.String
	case l.job.Language == api.Scala:
		return expr.Scala
	}
	return expr.Java
}

// code returns an expression as it is written.
func (l *fieldList) code(node *expr.Node) string {
	if code := l.job.Code(node.Range); code != "" {
		return code
	}
	return exprtext.Print(node, l.syntax())
}

func (l *fieldList) usesSymbols() bool {
	return l.syntax() == expr.Scala && len(l.entries) > 0 && strings.HasPrefix(l.code(l.entries[0].node), "'")
}

func (l *fieldList) ref(name string) string {
	switch {
	case l.syntax() == expr.String:
		return name
	case l.usesSymbols():
		return "'" + name
	case l.syntax() == expr.Scala:
		return "$" + strconv.Quote(name)
	}
	return "$(" + strconv.Quote(name) + ")"
}

func (l *fieldList) refs(names []string) string {
	codes := make([]string, len(names))
	for i, name := range names {
		codes[i] = l.ref(strings.TrimSpace(name))
	}
	return strings.Join(codes, ", ")
}

func (l *fieldList) as(code, name string) string {
	switch {
	case l.syntax() == expr.String:
		return code + " as " + name
	case l.usesSymbols():
		return code + " as '" + name
	case l.syntax() == expr.Scala:
		return code + " as " + strconv.Quote(name)
	}
	return code + ".as(" + strconv.Quote(name) + ")"
}

func (l *fieldList) get(code, part string) string {
	if l.syntax() == expr.String {
		return code + ".get('" + part + "')"
	}
	return code + ".get(" + strconv.Quote(part) + ")"
}

func (l *fieldList) attribute(code string, attribute types.Attribute) string {
	switch {
	case attribute == types.Regular:
		return code
	case l.syntax() == expr.Java:
		return code + "." + attributeName(attribute) + "()"
	}
	return code + "." + attributeName(attribute)
}

func (l *fieldList) replace(node *expr.Node, code string) []source.Edit {
	if node.Range.IsZero() {
		return nil
	}
	return []source.Edit{source.Replace(node.Range, code)}
}

// referInstead turns each entry in which textOf finds a text into a reference of that name.
func (l *fieldList) referInstead(textOf func(*expr.Node) (string, bool)) (edits []source.Edit) {
	for _, e := range l.entries {
		if text, ok := textOf(e.core); ok {
			edits = append(edits, l.replace(e.core, l.ref(text))...)
		}
	}
	return edits
}

// rename gives an entry's column another name.
func (l *fieldList) rename(e *entry, name string) []source.Edit {
	if e.aliased || e.isPlain() && !l.byPosition() && l.info.IsComposite() {
		return l.replace(e.node, l.as(l.attribute(l.code(e.core), e.attribute), name))
	}
	return l.replace(e.core, l.ref(name))
}

// freshName returns a name like the given one that is not taken.
func freshName(name string, attribute types.Attribute, taken []string) string {
	if attribute != types.Regular && slices.Contains(taken, name) {
		name += "_" + attributeName(attribute)
	}
	fresh := name
	for n := 2; slices.Contains(taken, fresh); n++ {
		fresh = name + strconv.Itoa(n)
	}
	return fresh
}

// isInline reports whether the entries stand in the call, in order, so that the list as a whole can be edited.
func (l *fieldList) isInline() bool {
	from := l.call.Range.Start
	for _, e := range l.entries {
		if e.node.Range.Start < from {
			return false
		}
		from = e.node.Range.End
	}
	return len(l.entries) > 0 && from <= l.call.Range.End
}

// rewrite puts other entries in the list's places, so that the layout between them stays.
func (l *fieldList) rewrite(codes []string) []source.Edit {
	if !l.isInline() || len(codes) == 0 {
		return nil
	}
	var edits []source.Edit
	last := min(len(codes), len(l.entries)) - 1
	for i, e := range l.entries[:last] {
		if codes[i] != l.code(e.node) {
			edits = append(edits, source.Replace(e.node.Range, codes[i]))
		}
	}
	rest := l.entries[last].node.Range.To(l.entries[len(l.entries)-1].node.Range)
	return append(edits, source.Replace(rest, strings.Join(codes[last:], ", ")))
}

func (l *fieldList) move(moved *entry, to int) []source.Edit {
	var codes []string
	for _, e := range l.entries {
		if e != moved {
			codes = append(codes, l.code(e.node))
		}
	}
	return l.rewrite(slices.Insert(codes, to, l.code(moved.node)))
}

func (l *fieldList) selectCall(codes []string) string {
	list := strings.Join(codes, ", ")
	if l.syntax() == expr.String {
		list = `"` + list + `"`
	}
	return ".select(" + list + ")"
}

// listArguments returns the place of the list among the call's arguments, with the comma before it.
// It is zero unless the call gives a table that a select could follow.
func (l *fieldList) listArguments() source.Range {
	if name := l.job.Code(l.call.NameRange); !l.isInline() || name != "fromDataStream" && name != "toTable" || len(l.call.Args) < 2 {
		return source.Range{}
	}
	return source.Range{Start: l.call.Args[0].End, End: l.call.Args[len(l.call.Args)-1].End}
}

// replaceBySelect drops the list, and selects from the table that Flink then derives.
func (l *fieldList) replaceBySelect(codes []string) []source.Edit {
	if l.listArguments().IsZero() {
		return nil
	}
	return []source.Edit{source.Replace(l.listArguments().To(l.call.closing()), ")"+l.selectCall(codes))}
}

// selectInstead moves the list, as it stands, into a select.
func (l *fieldList) selectInstead() []source.Edit {
	if l.listArguments().IsZero() || slices.ContainsFunc(l.entries, func(e *entry) bool { return e.attribute != types.Regular }) {
		return nil
	}
	return []source.Edit{source.Replace(source.Range{Start: l.call.Args[0].End, End: l.call.Args[1].Start}, ").select(")}
}

// computeAfterwards takes some entries out of the list, and computes them in a select that keeps the order of the columns.
// With allFields, the list gains the fields that it lacks, since the computations may read them.
func (l *fieldList) computeAfterwards(computed map[*entry]string, allFields bool) []source.Edit {
	var kept, selected []string
	unread := l.names()
	for _, e := range l.entries {
		code, moves := computed[e]
		if !moves {
			kept, code = append(kept, l.code(e.node)), l.ref(e.name())
			unread = slices.DeleteFunc(unread, func(name string) bool { return name == e.name() })
		}
		selected = append(selected, code)
	}
	for _, name := range unread {
		if allFields {
			kept = append(kept, l.ref(name))
		}
	}
	edits := l.rewrite(kept)
	if l.listArguments().IsZero() || edits == nil {
		return nil
	}
	return append(edits, source.Insert(l.call.Range.End, l.selectCall(selected)))
}

// switchToEventTime mends the program's call of setStreamTimeCharacteristic, or adds one after the environment is made.
func switchToEventTime(j *job.Job) []source.Edit {
	if at := regexp.MustCompile(`TimeCharacteristic\s*\.\s*(ProcessingTime|IngestionTime)`).FindStringSubmatchIndex(j.Text); at != nil {
		return []source.Edit{source.Replace(source.Range{Start: at[2], End: at[3]}, "EventTime")}
	}
	made := regexp.MustCompile(`(?m)^([ \t]*)[^\n=]*?(\w+)\s*(?::\s*\w+\s*)?=\s*StreamExecutionEnvironment\s*\.\s*\w+[^\n;]*(;?)`)
	at := made.FindStringSubmatchIndex(j.Text)
	if at == nil {
		return nil
	}
	call := j.Text[at[4]:at[5]] + ".setStreamTimeCharacteristic(org.apache.flink.streaming.api.TimeCharacteristic.EventTime)"
	return []source.Edit{source.Insert(at[1], "\n"+j.Text[at[2]:at[3]]+call+j.Text[at[6]:at[7]])}
}
