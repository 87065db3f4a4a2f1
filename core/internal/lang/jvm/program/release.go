package program

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/job"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/release"
	"tableplay/grammar/jvm"
)

// clues are what a program shows of the release that it was written for. Each holds the first piece of code that shows it.
type clues struct {
	// strings and removedEarly rule out 1.20. Early was the custom until 1.12, and still compiles on 1.20.
	strings, removedEarly, early string
	// ancient is what only 1.10 and earlier had.
	ancient string
	// later rules out 1.11, removedIn2 rules out 2.2, and only2 everything else.
	later, removedIn2, only2 string
	// eventTime is set by a rowtime attribute, and characteristic by the call that 1.11 needs for one.
	eventTime, characteristic bool
	// printsResult is execute().print(), and groups is a GROUP BY.
	printsResult, groups bool
	// aggregates is set by an aggregate function of the program's, which 1.11 takes only from registerFunction.
	aggregates bool
}

// telltale returns the clue that a method or a class of this name is, or nil.
func (c *clues) telltale(name string) *string {
	switch name {
	case "useBlinkPlanner", "useOldPlanner", "useAnyPlanner", "withFormat", "withSchema", "sqlUpdate", "registerTableSink",
		"registerTableSource":
		return &c.removedEarly
	case "setStreamTimeCharacteristic", "registerDataStream", "registerTable", "getResultType":
		return &c.early
	case "toDataStream", "toChangelogStream", "fromChangelogStream", "fromData", "fromSequence", "setIdleStateRetention",
		"setRuntimeMode", "columnByExpression", "columnByMetadata", "forConnector", "withNames", "setCheckpointStorage",
		"KafkaSource", "FileSource", "HashMapStateBackend", "ChangelogMode", "callSql", "getResolvedSchema", "getFieldAs":
		return &c.later
	case "readTextFile", "setStateBackend", "setRestartStrategy", "BoundedOutOfOrdernessTimestampExtractor",
		"AscendingTimestampExtractor", "AssignerWithPeriodicWatermarks", "AssignerWithPunctuatedWatermarks",
		"setIdleStateRetentionTime", "timeWindow", "TimeCharacteristic", "addSource", "addSink", "FlinkKafkaConsumer",
		"registerFunction", "writeAsText", "TableSchema":
		return &c.removedIn2
	}
	return nil
}

// keepFirst sets a clue, if there is one and it is not yet set.
func keepFirst(clue *string, code string) {
	if clue != nil && *clue == "" {
		*clue = code
	}
}

func gatherClues(file *jvm.File) *clues {
	c := &clues{}
	for _, imported := range file.Imports {
		switch path := imported.Path; {
		case strings.HasPrefix(path, "org.apache.flink.table.api.java") ||
			strings.HasPrefix(path, "org.apache.flink.table.api.scala"):
			keepFirst(&c.ancient, path)
		case isRemovedIn2(path):
			keepFirst(&c.removedIn2, path)
		case strings.HasSuffix(path, "flink.util.ParameterTool") || strings.Contains(path, ".source.legacy."):
			keepFirst(&c.only2, path)
		case path == "org.apache.flink.table.api.Schema":
			keepFirst(&c.later, "Schema")
		}
	}
	jvm.Walk(file, func(node jvm.Node) bool {
		name := ""
		switch x := node.(type) {
		case *jvm.Call:
			if name = x.Name.Name; takesStringExpression(x) {
				keepFirst(&c.strings, name+`("…")`)
			}
			if inner, ok := x.X.(*jvm.Call); ok && name == "print" {
				c.printsResult = c.printsResult || inner.Name.Name == "execute" || inner.Name.Name == "executeSql"
			}
			if name == "getTableEnvironment" && len(x.Args) > 0 {
				if owner, _ := jvm.Dotted(x.X); strings.HasSuffix(owner, "TableEnvironment") {
					keepFirst(&c.ancient, name)
				}
			}
			if (name == "getField" || name == "setField") && len(x.Args) > 0 && isString(x.Args[0]) {
				keepFirst(&c.later, name+`("…")`)
			}
			c.groups = c.groups || name == "groupBy"
			if owner, _ := jvm.Dotted(x.X); owner == "Schema" || owner == "EnvironmentSettings" && name != "newInstance" {
				keepFirst(&c.later, owner+"."+name)
			}
		case *jvm.Select:
			name = x.Name.Name
		case *jvm.Type:
			name = jvm.SimpleName(x.Name)
			c.aggregates = c.aggregates || strings.HasSuffix(name, "AggregateFunction")
			if name == "TableFunction" && len(x.Args) == 1 && file.Language == jvm.Scala && strings.Contains(x.Args[0].Name, "Tuple") {
				keepFirst(&c.early, "TableFunction[(…)]")
			}
		case *jvm.Method:
			name = x.Name.Name
		case *jvm.Name:
			name = x.Name
		case *jvm.String:
			c.eventTime = c.eventTime || strings.Contains(x.Value.Text, ".rowtime")
			upper := strings.ToUpper(x.Value.Text)
			if c.groups = c.groups || strings.Contains(upper, "GROUP BY"); strings.Contains(upper, "DESCRIPTOR(") ||
				strings.Contains(upper, "TIMESTAMP_LTZ") {
				keepFirst(&c.later, "TABLE(…) / TIMESTAMP_LTZ")
			}
		}
		keepFirst(c.telltale(name), name)
		c.eventTime, c.characteristic = c.eventTime || name == "rowtime", c.characteristic || name == "setStreamTimeCharacteristic"
		return true
	})
	return c
}

// takesStringExpression reports whether a call passes a string where only 1.11 of our releases takes one.
func takesStringExpression(call *jvm.Call) bool {
	args := call.Args
	if stream, fields := conversionOf(call); stream != nil {
		args = fields
	} else if !slices.Contains([]string{"select", "where", "filter", "groupBy", "orderBy", "addColumns", "renameColumns",
		"dropColumns", "addOrReplaceColumns", "withGap", "every", "on", "aggregate", "flatAggregate", "joinLateral",
		"leftOuterJoinLateral"}, call.Name.Name) && !startsWindow(call) {
		return false
	}
	return len(args) == 1 && isString(args[0])
}

func startsWindow(call *jvm.Call) bool {
	owner, _ := jvm.Dotted(call.X)
	return call.Name.Name == "over" && (owner == "Tumble" || owner == "Slide")
}

func isString(x jvm.Expr) bool {
	for joined, ok := x.(*jvm.Binary); ok && joined.Op.Name == "+"; joined, ok = x.(*jvm.Binary) {
		x = joined.Left
	}
	_, written := x.(*jvm.String)
	return written
}

// settleRelease picks the release that the code was written for, unless the request names one.
func (t *text) settleRelease(j *job.Job) {
	if j.Request.Release != "" {
		return
	}
	c := gatherClues(t.main)
	t.impliesEventTime = c.eventTime && !c.characteristic && t.snippet == nil
	if called := t.usage.called; c.aggregates && !called["registerFunction"] &&
		(called["call"] || called["createTemporarySystemFunction"] || called["createTemporaryFunction"]) {
		keepFirst(&c.later, "AggregateFunction")
	}
	// Until 1.12 print() refused a table that updates.
	needsLater := c.ancient == "" && (c.later != "" || c.printsResult && c.groups)
	isLater := needsLater || t.impliesEventTime
	settle := func(r release.Release, reason diag.Text) { j.Release, j.ReleaseReason = r, reason }
	switch {
	case needsLater && t.snippet == nil && c.strings+c.removedEarly != "":
		settle(release.V1_20, diag.Say("detect.between", "code", cmp.Or(c.strings, c.removedEarly)))
		t.between = true
	case c.ancient != "":
		settle(release.V1_11, diag.Say("detect.ancient", "code", c.ancient))
	case c.strings != "":
		settle(release.V1_11, diag.Say("detect.strings", "code", c.strings))
	case c.removedEarly != "":
		settle(release.V1_11, diag.Say("detect.removed", "code", c.removedEarly))
	case c.early != "" && !isLater:
		settle(release.V1_11, diag.Say("detect.early", "code", c.early))
	case t.scala:
		settle(release.V1_20, diag.Say("detect.scala"))
	case c.only2 == "" && c.removedIn2+c.early != "":
		settle(release.V1_20, diag.Say("detect.before2", "code", cmp.Or(c.removedIn2, c.early)))
	default:
		settle(release.Latest, diag.Say("detect.latest"))
	}
	t.ancient = c.ancient != ""
	if t.lenient = true; t.impliesEventTime && !j.Has(release.EventTimeByDefault) {
		j.ReleaseReason = diag.Say("detect.event-time", "reason", j.ReleaseReason)
	}
}

// reconsiderRelease tries the release that a compile error points to, if we picked the present one.
// It returns the run that stands.
func reconsiderRelease(j *job.Job, t *text, first *run) *run {
	refusal := compileError(j)
	if refusal == nil || !t.lenient {
		return first
	}
	at := slices.IndexFunc(refusal.Fixes, func(fix diag.Fix) bool { return fix.Release != "" })
	if at < 0 {
		return first
	}
	attempt := func(r release.Release, reason diag.Text) *run {
		j.Release, j.ReleaseReason = r, reason
		restart(j)
		again := newRun(j, t)
		again.start()
		return again
	}
	picked, reason := j.Release, j.ReleaseReason
	other, _ := release.Parse(refusal.Fixes[at].Release)
	code, _, _ := strings.Cut(j.Code(refusal.Range), "(")
	code = strings.TrimSpace(code)
	if second := attempt(other, diag.Say("detect.compiles", "code", code, "release", picked)); compileError(j) == nil {
		return second
	}
	if t.snippet == nil && !t.between && min(picked, other) == release.V1_11 {
		t.between = true
		if third := attempt(release.V1_20, diag.Say("detect.between", "code", code)); compileError(j) == nil {
			return third
		}
		t.between = false
	}
	return attempt(picked, reason)
}

func compileError(j *job.Job) *diag.Failure {
	for _, failure := range j.Failures {
		if failure.Verdict == diag.Rejected && failure.Stage == diag.Compile {
			return failure
		}
	}
	return nil
}

// excuseAncientExecute lets env.execute() run the inserts of code for 1.10 or earlier, as it did then.
func (r *run) excuseAncientExecute() {
	inserts := slices.ContainsFunc(r.job.Tables, func(t *catalog.Table) bool { return t.Sink != nil && t.Sink.Kind == logical.Insert })
	r.job.Failures = slices.DeleteFunc(r.job.Failures, func(failure *diag.Failure) bool {
		excused := r.ancient && inserts && failure.Because(diag.NoOperators)
		if excused {
			r.job.Note(diag.Warn(failure.Range, "no-operators.ancient"))
		}
		return excused
	})
}

// removedIn2 are the classes that Flink 2 dropped or moved, by the end of the name that they had.
var removedIn2 = []string{
	".functions.AssignerWithPeriodicWatermarks", ".functions.AssignerWithPunctuatedWatermarks", ".functions.source.SourceFunction",
	".functions.source.RichSourceFunction", ".functions.source.RichParallelSourceFunction", ".functions.sink.SinkFunction",
	".functions.sink.RichSinkFunction", ".time.Time", ".java.utils.ParameterTool", ".api.TimeCharacteristic",
	".restartstrategy.RestartStrategies", ".filesystem.FsStateBackend",
}

func isRemovedIn2(path string) bool {
	return strings.HasPrefix(path, "org.apache.flink.") &&
		slices.ContainsFunc(removedIn2, func(end string) bool { return strings.HasSuffix(path, end) })
}

// checkImports refuses the import of a class that the release does not have, and warns that Flink 2 has no Scala streams.
func (r *run) checkImports() {
	if r.job.Has(release.LegacyStreamAPI) {
		return
	}
	for _, imported := range r.main.Imports {
		c := &host.Call{Machine: r.machine, NameRange: imported.Range}
		if isRemovedIn2(imported.Path) {
			r.job.Fail(c.NotInRelease("class "+jvm.SimpleName(imported.Path), release.LegacyStreamAPI))
			return
		}
		if imported.Path == "org.apache.flink.streaming.api.scala" {
			r.job.Note(diag.Warn(imported.Range, "not-in-release.passed", "what", imported.Path, "release", r.job.Release))
		}
	}
}
