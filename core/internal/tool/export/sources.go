package export

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/core/api"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/core/internal/plan/logical"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// replaceSources writes each stream's sample data to a file, and makes the program read that.
func (e *editor) replaceSources() error {
	for _, stream := range e.Job.Sources {
		origin, _ := stream.Op.(*logical.Source)
		i := slices.IndexFunc(e.Streams, func(info *api.StreamInfo) bool { return origin != nil && info.Name == origin.Name })
		if i < 0 || e.Streams[i].Origin == api.InlineData || e.Streams[i].Origin == api.DerivedData || origin.Writers != nil {
			continue
		}
		name := safeName(origin.Name, "-")
		lines, updates, err := jsonLines(origin, stream.Type)
		if err != nil {
			return diag.AsFailure(err).At(stream.Range)
		}
		e.add("src/main/resources/data/"+name+".jsonl", lines)
		if call := e.declarationAt(stream.Range); call != nil {
			e.shadow(call, "read", origin.Name, exprtext.Quote(name), strconv.FormatBool(updates))
		} else if !e.replaceStream(stream, name) {
			return cannot(diag.Say("export.source", "stream", origin.Name)).At(stream.Range)
		}
	}
	return nil
}

// replaceStream replaces the chain that ends at the stream's call, or the value of its variable.
func (e *editor) replaceStream(stream *logical.Stream, name string) bool {
	var replaced jvm.Expr
	var declared *jvm.Var
	for _, n := range e.nodes {
		switch n := n.(type) {
		case *jvm.Var:
			if n.Name.Range == stream.Range || n.Range == stream.Range {
				replaced, declared = n.Value, n
			}
		case *jvm.Call, *jvm.Name, *jvm.Select:
			if n.Span().End == stream.Range.End && covers(n.Span(), stream.Range) {
				replaced, _ = n.(jvm.Expr)
			}
		}
	}
	if replaced == nil && declared == nil {
		return false
	}
	args := []string{exprtext.Quote(name), e.typeInformation(stream.Type)}
	if call, ok := replaced.(*jvm.Call); e.Timed[stream.Name] {
		args = append(args, e.sampleData()+".queueTimestamps"+e.typeArgument(stream.Type)+"()")
	} else if ok && call.Name.Name == "fromSource" && len(call.Args) > 1 && !strings.Contains(call.Args[1].Span().In(e.text), "noWatermarks") {
		e.replace(source.Range{Start: call.Range.Start, End: call.Args[1].Span().Start}, e.reading(args)+", ")
		e.replace(source.Range{Start: call.Args[1].Span().End, End: call.Range.End}, e.readingEnd())
		return true
	}
	if code := e.reading(args) + e.readingEnd(); replaced == nil {
		e.wrap(declared.Name.Range, "", " = "+code)
	} else if !e.declareStream(replaced, stream, code) {
		e.replace(replaced.Span(), code)
	}
	return true
}

// declareStream gives a snippet the stream variable that it never declares, ahead of the statement that first uses it.
func (e *editor) declareStream(use jvm.Expr, stream *logical.Stream, code string) bool {
	name, isName := use.(*jvm.Name)
	i := slices.IndexFunc(e.file.Body, func(s jvm.Stmt) bool { return !isMember(s) && covers(s.Span(), use.Span()) })
	if !isName || name.Name != stream.Name || i < 0 {
		return false
	}
	kind := "val"
	if e.Language == api.Java {
		kind = "DataStream<" + stream.Type.Code(false) + ">"
	}
	e.edits = append(e.edits, source.Insert(e.file.Body[i].Span().Start, kind+" "+name.Name+" = "+code+terminator(e.Language)+"\n"))
	return true
}

func (e *editor) usesScalaStreams() bool {
	return e.Language == api.Scala && !slices.ContainsFunc(e.file.Imports, func(i *jvm.Import) bool {
		return strings.HasPrefix(i.Path, "org.apache.flink.streaming.api.environment") && !strings.HasSuffix(i.Path, "Config")
	})
}

func (e *editor) reading(args []string) string {
	code := e.sampleData() + ".read(" + strings.Join(args, ", ")
	if e.usesScalaStreams() {
		return "new " + e.class("org.apache.flink.streaming.api.scala.DataStream") + "(" + code
	}
	return code
}

func (e *editor) readingEnd() string {
	if e.usesScalaStreams() {
		return "))"
	}
	return ")"
}

// typeArgument returns what Scala cannot infer for an overloaded method's argument.
func (e *editor) typeArgument(t *typeinfo.Type) string {
	if e.Language == api.Scala {
		return "[" + t.Code(true) + "]"
	}
	return ""
}

// typeInformation writes the expression that gives a type's TypeInformation.
func (e *editor) typeInformation(t *typeinfo.Type) string {
	const typeInfo = "org.apache.flink.api.common.typeinfo."
	switch isScala := e.Language == api.Scala; {
	case t.Kind == typeinfo.Row:
		var names, fields []string
		for _, field := range t.Fields {
			names, fields = append(names, exprtext.Quote(field.Name)), append(fields, e.typeInformation(field.Type))
		}
		list := "new String[] {" + strings.Join(names, ", ") + "}"
		if isScala {
			list = "Array(" + strings.Join(names, ", ") + ")"
		}
		return "new " + e.class("org.apache.flink.api.java.typeutils.RowTypeInfo") + "(" + e.array(fields) + ", " + list + ")"
	case isScala:
		e.importClasses(t)
		return "org.apache.flink.api.scala.createTypeInformation[" + t.Code(true) + "]"
	case strings.Contains(t.Code(false), "<"):
		e.importClasses(t)
		return "new " + e.class(typeInfo+"TypeHint") + "<" + t.Code(false) + ">() {}.getTypeInfo()"
	default:
		e.importClasses(t)
		return e.class(typeInfo+"TypeInformation") + ".of(" + t.Code(false) + ".class)"
	}
}

func (e *editor) array(types []string) string {
	class := e.class("org.apache.flink.api.common.typeinfo.TypeInformation")
	if e.Language == api.Scala {
		return "Array[" + class + "[_]](" + strings.Join(types, ", ") + ")"
	}
	return "new " + class + "<?>[] {" + strings.Join(types, ", ") + "}"
}

// importClasses imports the library classes in a type, which the program may never have named.
func (e *editor) importClasses(t *typeinfo.Type) {
	if t == nil || t.Declared != nil {
		return
	}
	if !strings.HasPrefix(t.Class, "java.lang.") && !strings.HasPrefix(t.Class, "scala.") && isPlatform(t.Class) {
		e.class(t.Class)
	}
	for _, field := range t.Fields {
		e.importClasses(field.Type)
	}
	e.importClasses(t.Key)
	e.importClasses(t.Elem)
}

// declarationAt returns the call that declares a table at a place, or nil. The DDL may stand in a variable.
func (e *editor) declarationAt(place source.Range) *jvm.Call {
	for _, call := range e.calls("executeSql", "sqlUpdate", "createTemporaryTable", "createTable") {
		if covers(call.Range, place) {
			return call
		}
		if v, ok := e.statementAt(place).(*jvm.Var); ok && len(call.Args) > 0 {
			if name, _ := jvm.Dotted(call.Args[len(call.Args)-1]); jvm.SimpleName(name) == v.Name.Name {
				return call
			}
		}
	}
	return nil
}

// shadow gives a table another connector, after the call that declares it.
func (e *editor) shadow(declaration *jvm.Call, how, table string, more ...string) {
	args := append([]string{declaration.X.Span().In(e.text), exprtext.Quote("`" + table + "`")}, more...)
	e.usesTables = true
	e.addAfter(e.statementAt(declaration.Range), e.class("sample.SampleTables")+"."+how+"("+strings.Join(args, ", ")+")")
}

// replaceConnectors makes the sinks print.
func (e *editor) replaceConnectors() {
	for _, call := range e.calls("addSink", "sinkTo", "writeAsText", "writeAsCsv", "writeToSocket") {
		e.replace(call.Name.Range.To(call.Parens), "print()")
	}
	for _, view := range e.Views {
		isSink := slices.ContainsFunc(e.Tables, func(t *catalog.Table) bool {
			return t.Sink != nil && t.Sink.Kind == logical.Insert && strings.HasSuffix("."+strings.ReplaceAll(t.Sink.Identifier, "`", ""), "."+view.Name)
		})
		if call := e.declarationAt(view.Range); isSink && call != nil && (view.Definition == nil || !e.isReadBack(view.Definition)) {
			how := "print"
			if view.Definition != nil && e.isObserved(view.Definition) {
				how = "standIn"
			}
			e.shadow(call, how, view.Name)
		}
	}
}
