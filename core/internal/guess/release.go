package guess

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/release"
	"tableplay/grammar/jvm"
)

// releaseSigns are what a program shows of the release that it was written for. Each holds the first piece of code that shows it.
type releaseSigns struct {
	// strings and removedEarly rule out 1.20. Early was the custom until 1.12, and still compiles on 1.20.
	strings, removedEarly, early string
	// ancient is what only 1.10 and earlier had.
	ancient string
	// later rules out 1.11, removedIn2 rules out 2.2, and only2 everything else.
	later, removedIn2, only2 string
	// latest is what only the latest release has, and texts are the strings that may hold SQL.
	latest string
	texts  []string
	// eventTime is set by a rowtime attribute, and characteristic by the call that 1.11 needs for one.
	eventTime, characteristic bool
	// printsResult is execute().print(), and groups is a GROUP BY.
	printsResult, groups bool
	// aggregates is set by an aggregate function of the program's, which 1.11 takes only from registerFunction.
	aggregates bool
}

// signOf returns the sign that a method or a class of this name counts as, or nil.
func (c *releaseSigns) signOf(name string) *string {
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
	case "InsertConflictStrategy", "toChangelog", "fromChangelog", "TABLE_EXEC_SINK_REQUIRE_ON_CONFLICT":
		return &c.latest
	}
	return nil
}

// keepFirst sets a sign, if there is one and it is not yet set.
func keepFirst(sign *string, code string) {
	if sign != nil && *sign == "" {
		*sign = code
	}
}

func findReleaseSigns(file *jvm.File) *releaseSigns {
	c := &releaseSigns{}
	for _, imported := range file.Imports {
		switch path := imported.Path; {
		case strings.HasPrefix(path, "org.apache.flink.table.api.java") ||
			strings.HasPrefix(path, "org.apache.flink.table.api.scala"):
			keepFirst(&c.ancient, path)
		case IsRemovedIn2(path):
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
			name = x.Name.Name
			if takesStringExpression(x) {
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
			c.texts = append(c.texts, upper)
			c.groups = c.groups || strings.Contains(upper, "GROUP BY")
			if strings.Contains(upper, "'CONNECTOR.TYPE'") {
				keepFirst(&c.early, "'connector.type'")
			}
			if strings.Contains(upper, "DESCRIPTOR(") ||
				strings.Contains(upper, "TIMESTAMP_LTZ") {
				keepFirst(&c.later, "TABLE(…) / TIMESTAMP_LTZ")
			}
		}
		keepFirst(c.signOf(name), name)
		c.eventTime, c.characteristic = c.eventTime || name == "rowtime", c.characteristic || name == "setStreamTimeCharacteristic"
		return true
	})
	isOwn := func(name string) bool {
		return slices.ContainsFunc(c.texts, func(text string) bool {
			return text == name || strings.Contains(text, "FUNCTION") && strings.Contains(text, name+" AS")
		})
	}
	for i := 0; i < len(c.texts) && c.latest == ""; i++ {
		c.latest = SignOfLatest(c.texts[i], isOwn)
	}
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

// Pick is the release that code is run on when the request names none.
type Pick struct {
	Release release.Release
	Reason  diag.Text
	// Between says that the code needs parts of both 1.11 and 1.20, Ancient that it is older than both,
	// and ImpliesEventTime that it counts on event time being the default.
	Between, Ancient, ImpliesEventTime bool
}

// Release picks the release that the code was written for.
func (k *Clues) Release(isSnippet bool) Pick {
	c := findReleaseSigns(k.file)
	pick := Pick{Ancient: c.ancient != "", ImpliesEventTime: c.eventTime && !c.characteristic && !isSnippet}
	if c.aggregates && !k.Called["registerFunction"] &&
		(k.Called["call"] || k.Called["createTemporarySystemFunction"] || k.Called["createTemporaryFunction"]) {
		keepFirst(&c.later, "AggregateFunction")
	}
	// Until 1.12 print() refused a table that updates.
	needsLater := !pick.Ancient && (c.later != "" || c.printsResult && c.groups)
	settle := func(r release.Release, reason diag.Text) { pick.Release, pick.Reason = r, reason }
	switch {
	case needsLater && !isSnippet && c.strings+c.removedEarly != "":
		settle(release.V1_20, diag.Say("detect.between", "code", cmp.Or(c.strings, c.removedEarly)))
		pick.Between = true
	case pick.Ancient:
		settle(release.V1_11, diag.Say("detect.ancient", "code", c.ancient))
	case c.strings != "":
		settle(release.V1_11, diag.Say("detect.strings", "code", c.strings))
	case c.removedEarly != "":
		settle(release.V1_11, diag.Say("detect.removed", "code", c.removedEarly))
	case c.latest != "":
		settle(release.Latest, diag.Say("detect.newest", "code", c.latest))
	case c.early != "" && !needsLater && !pick.ImpliesEventTime:
		settle(release.V1_11, diag.Say("detect.early", "code", c.early))
	case k.file.Language == jvm.Scala:
		settle(release.V1_20, diag.Say("detect.scala"))
	case c.only2 == "" && c.removedIn2+c.early != "":
		settle(release.V1_20, diag.Say("detect.before2", "code", cmp.Or(c.removedIn2, c.early)))
	default:
		settle(release.Default, diag.Say("detect.latest"))
	}
	if pick.ImpliesEventTime && !pick.Release.Has(release.EventTimeByDefault) {
		pick.Reason = diag.Say("detect.event-time", "reason", pick.Reason)
	}
	return pick
}

// removedIn2 are the classes that Flink 2 dropped or moved, by the end of the name that they had.
var removedIn2 = []string{
	".functions.AssignerWithPeriodicWatermarks", ".functions.AssignerWithPunctuatedWatermarks", ".functions.source.SourceFunction",
	".functions.source.RichSourceFunction", ".functions.source.RichParallelSourceFunction", ".functions.sink.SinkFunction",
	".functions.sink.RichSinkFunction", ".time.Time", ".java.utils.ParameterTool", ".api.TimeCharacteristic",
	".restartstrategy.RestartStrategies", ".filesystem.FsStateBackend",
}

// IsRemovedIn2 reports whether an import names a class that Flink 2 does not have there.
func IsRemovedIn2(path string) bool {
	return strings.HasPrefix(path, "org.apache.flink.") &&
		slices.ContainsFunc(removedIn2, func(end string) bool { return strings.HasSuffix(path, end) })
}
