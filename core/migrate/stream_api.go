package migrate

import (
	"fmt"
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/core/release"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// movedClasses holds the new package of each class that Flink 2 moved, by its old name.
var movedClasses = map[string]string{
	streamingAPI + ".functions.source.SourceFunction":             streamingAPI + ".functions.source.legacy",
	streamingAPI + ".functions.source.RichSourceFunction":         streamingAPI + ".functions.source.legacy",
	streamingAPI + ".functions.source.ParallelSourceFunction":     streamingAPI + ".functions.source.legacy",
	streamingAPI + ".functions.source.RichParallelSourceFunction": streamingAPI + ".functions.source.legacy",
	streamingAPI + ".functions.sink.SinkFunction":                 streamingAPI + ".functions.sink.legacy",
	streamingAPI + ".functions.sink.RichSinkFunction":             streamingAPI + ".functions.sink.legacy",
	"org.apache.flink.api.java.utils.ParameterTool":               "org.apache.flink.util",
}

// droppedClasses are those that Flink 2 lacks, and whose import goes with their last use.
var droppedClasses = []string{
	"Time", "RestartStrategies", "FsStateBackend", "RocksDBStateBackend", "EmbeddedRocksDBStateBackend", "MemoryStateBackend", "ExternalizedCheckpointCleanup",
}

// durationMakers holds Duration's method for each of Time's.
var durationMakers = map[string]string{
	"milliseconds": "ofMillis", "seconds": "ofSeconds", "minutes": "ofMinutes", "hours": "ofHours", "days": "ofDays",
}

// migrateStreamAPI replaces what Flink 2 removed from the DataStream API, where it has a plain successor.
// Flink 2 has no streams in Scala, so this is for Java alone.
func (r *rewriter) migrateStreamAPI() {
	if r.file.Language != jvm.Java || r.printer.Release.Has(release.LegacyStreamAPI) || len(r.file.Imports) > 0 && !r.imports("org.apache.flink") {
		return
	}
	for _, imported := range r.file.Imports {
		for old, moved := range movedClasses {
			if at := strings.Index(r.code(imported), old); at >= 0 && strings.HasPrefix(imported.Path+".", old+".") {
				r.replace(source.Range{Start: at, End: at + strings.LastIndexByte(old, '.')}.Shift(imported.Range.Start), moved)
			}
		}
	}
	var times []*jvm.Call
	timeIsStored := false
	jvm.Walk(r.file, func(n jvm.Node) bool {
		switch n := n.(type) {
		case *jvm.Type:
			timeIsStored = timeIsStored || n.Name == "Time"
		case *jvm.Method:
			r.migrateOpen(n)
		case *jvm.Call:
			r.migrateStreamCall(n)
			if isTimeCall(n) {
				times = append(times, n)
			} else if n.X != nil && len(n.Args) == 1 {
				r.migrateEnvironmentCall(n)
			}
		}
		return true
	})
	importsTime := slices.ContainsFunc(r.file.Imports, func(i *jvm.Import) bool { return isFlinkImport(i, "Time") })
	if timeIsStored || !importsTime && len(r.file.Imports) > 0 {
		return
	}
	for _, c := range times {
		// A restart strategy has been written anew, with its times.
		if !slices.ContainsFunc(r.edits, func(e source.Edit) bool { return e.Range.Contains(c.Name.Range.Start) }) {
			r.replace(source.Range{Start: c.X.Span().Start, End: c.Name.Range.End}, r.use("java.time.Duration")+"."+durationMakers[c.Name.Name])
		}
	}
}

func isFlinkImport(imported *jvm.Import, class string) bool {
	return strings.HasPrefix(imported.Path, "org.apache.flink.") && jvm.SimpleName(imported.Path) == class
}

func isTimeCall(c *jvm.Call) bool {
	return c.X != nil && lastName(c.X) == "Time" && durationMakers[c.Name.Name] != "" && len(c.Args) == 1
}

// use returns the name by which new code can refer to a class, and has it imported if need be.
func (r *rewriter) use(class string) string {
	name := jvm.SimpleName(class)
	taken := slices.ContainsFunc(r.file.Imports, func(i *jvm.Import) bool { return jvm.SimpleName(i.Path) == name && i.Path != class })
	if taken || !r.listsImports() {
		return class
	}
	r.printer.Classes = append(r.printer.Classes, class)
	return name
}

// migrateOpen gives a rich function's open its new parameter, unless it reads the old one.
func (r *rewriter) migrateOpen(m *jvm.Method) {
	if m.Name.Name != "open" || m.Body == nil || len(m.Params) != 1 || m.Params[0].Type == nil || m.Params[0].Type.Name != "Configuration" ||
		!r.sees("org.apache.flink.configuration.Configuration") {
		return
	}
	read := false
	jvm.Walk(m.Body, func(n jvm.Node) bool {
		name, isName := n.(*jvm.Name)
		read = read || isName && name.Name == m.Params[0].Name.Name
		c, isCall := n.(*jvm.Call)
		return !isCall || c.Name.Name != "open" || c.X == nil || r.code(c.X) != "super"
	})
	if read {
		r.leave(m.Name.Range, diag.Say("migrate.removed", "method", "open", "release", r.printer.Release))
	} else {
		r.replace(m.Params[0].Type.Span(), r.use("org.apache.flink.api.common.functions.OpenContext"))
	}
}

func (r *rewriter) migrateEnvironmentCall(c *jvm.Call) {
	var options []string
	argument := c.Args[0]
	switch c.Name.Name {
	case "readTextFile":
		const files = "org.apache.flink.connector.file.src"
		r.remark(c.Name.Range, diag.Say("migrate.file-source"))
		r.replace(source.Range{Start: c.Name.Range.Start, End: argument.Span().Start}, "fromSource("+r.use(files+".FileSource")+
			".forRecordStreamFormat(new "+r.use(files+".reader.TextLineInputFormat")+"(), new org.apache.flink.core.fs.Path(")
		r.edits = append(r.edits, source.Insert(argument.Span().End, ")).build(),"+r.newline()+r.indentAt(c.Name.Range.Start)+"    "+
			r.use("org.apache.flink.api.common.eventtime.WatermarkStrategy")+`.noWatermarks(), "text file"`))
		return
	case "setRestartStrategy":
		options = r.restartOptions(argument)
	case "setStateBackend":
		options = r.backendOptions(argument)
	default:
		return
	}
	if options == nil || r.statements[c] == nil || strings.HasSuffix(r.code(c.X), "getConfig()") {
		r.leave(c.Name.Range, diag.Say("migrate.removed", "method", c.Name.Name, "release", r.printer.Release))
		return
	}
	separator := r.newline() + r.indentAt(c.Name.Range.Start) + "    "
	r.replace(source.Range{Start: c.Name.Range.Start, End: argument.Span().End}, "configure("+r.use("org.apache.flink.configuration.Configuration")+
		".fromMap("+r.use("java.util.Map")+".of("+separator+strings.Join(options, ","+separator)+"))")
}

// option writes a key and the code of its value as arguments of Map.of.
func option(key, code string) string { return exprtext.Quote(key) + ", " + code }

// withUnit writes a number and a unit as the text of an option.
func (r *rewriter) withUnit(number jvm.Expr, unit string) string {
	if literal, ok := number.(*jvm.Literal); ok {
		switch literal.Value.(type) {
		case int32, int64:
			return exprtext.Quote(fmt.Sprint(literal.Value) + unit)
		}
	}
	return "(" + r.code(number) + ") + " + exprtext.Quote(unit)
}

// restartOptions returns the options that mean what a call of RestartStrategies does, or nil.
func (r *rewriter) restartOptions(strategy jvm.Expr) []string {
	const kind = "restart-strategy.type"
	switch c, ok := strategy.(*jvm.Call); {
	case !ok:
	case c.Name.Name == "noRestart":
		return []string{option(kind, `"none"`)}
	case c.Name.Name == "fixedDelayRestart" && len(c.Args) == 2 && r.durationText(c.Args[1]) != "":
		return []string{
			option(kind, `"fixed-delay"`), option("restart-strategy.fixed-delay.attempts", r.withUnit(c.Args[0], "")),
			option("restart-strategy.fixed-delay.delay", r.durationText(c.Args[1])),
		}
	case c.Name.Name == "failureRateRestart" && len(c.Args) == 3 && r.durationText(c.Args[1]) != "" && r.durationText(c.Args[2]) != "":
		const rate = "restart-strategy.failure-rate."
		return []string{
			option(kind, `"failure-rate"`), option(rate+"max-failures-per-interval", r.withUnit(c.Args[0], "")),
			option(rate+"failure-rate-interval", r.durationText(c.Args[1])), option(rate+"delay", r.durationText(c.Args[2])),
		}
	}
	return nil
}

// durationText writes a Time or a number of milliseconds as the text of an option. It returns "" for anything else.
func (r *rewriter) durationText(x jvm.Expr) string {
	if time, ok := x.(*jvm.Call); ok && isTimeCall(time) {
		return r.withUnit(time.Args[0], " "+time.Name.Name)
	}
	if _, ok := x.(*jvm.Literal); ok {
		return r.withUnit(x, " ms")
	}
	return ""
}

// backendOptions returns the options that choose the same state backend and folder of checkpoints, or nil.
func (r *rewriter) backendOptions(backend jvm.Expr) []string {
	const kind = "state.backend.type"
	made, ok := backend.(*jvm.New)
	if !ok {
		return nil
	}
	switch class := jvm.SimpleName(made.Type.Name); {
	case class == "HashMapStateBackend":
		return []string{option(kind, `"hashmap"`)}
	case class == "EmbeddedRocksDBStateBackend" && len(made.Args) == 0:
		return []string{option(kind, `"rocksdb"`)}
	case class == "MemoryStateBackend" && len(made.Args) == 0:
		return []string{option(kind, `"hashmap"`), option("execution.checkpointing.storage", `"jobmanager"`)}
	case (class == "FsStateBackend" || class == "RocksDBStateBackend") && len(made.Args) == 1 && r.classOf(made.Args[0]) == text:
		name := map[string]string{"FsStateBackend": `"hashmap"`, "RocksDBStateBackend": `"rocksdb"`}[class]
		return []string{option(kind, name), option("execution.checkpointing.dir", r.code(made.Args[0]))}
	}
	return nil
}
