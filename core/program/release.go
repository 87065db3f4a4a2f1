package program

import (
	"slices"
	"strings"

	"tableplay/core/diag"
	"tableplay/core/host"
	"tableplay/core/job"
	"tableplay/core/release"
	"tableplay/grammar/jvm"
)

// clues are what a program shows of the release that it was written for. Each holds the first piece of code that shows it.
type clues struct {
	// strings and removedEarly rule out 1.20. Early was the custom until 1.12, and still compiles on 1.20.
	strings, removedEarly, early string
	// later rules out 1.11, removedIn2 rules out 2.2, and only2 everything else.
	later, removedIn2, only2 string
	// eventTime is set by a rowtime attribute, and characteristic by the call that 1.11 needs for one.
	eventTime, characteristic bool
}

// telltale returns the clue that a method or a class of this name is, or nil.
func (c *clues) telltale(name string) *string {
	switch name {
	case "useBlinkPlanner", "useOldPlanner", "useAnyPlanner", "withFormat", "withSchema", "sqlUpdate", "getTableEnvironment",
		"registerTableSink", "registerTableSource":
		return &c.removedEarly
	case "setStreamTimeCharacteristic", "registerDataStream", "registerTable":
		return &c.early
	case "toDataStream", "toChangelogStream", "fromChangelogStream", "fromData", "fromSequence", "setIdleStateRetention", "setRuntimeMode",
		"columnByExpression", "columnByMetadata", "forConnector", "withNames", "setCheckpointStorage", "KafkaSource", "FileSource",
		"HashMapStateBackend", "ChangelogMode", "callSql", "getResolvedSchema", "getFieldAs":
		return &c.later
	case "readTextFile", "setStateBackend", "setRestartStrategy", "BoundedOutOfOrdernessTimestampExtractor", "AscendingTimestampExtractor",
		"AssignerWithPeriodicWatermarks", "AssignerWithPunctuatedWatermarks", "setIdleStateRetentionTime", "timeWindow", "TimeCharacteristic",
		"addSource", "addSink", "FlinkKafkaConsumer", "registerFunction", "writeAsText", "TableSchema":
		return &c.removedIn2
	}
	return nil
}

func (c *clues) note(clue *string, code string) {
	if clue != nil && *clue == "" {
		*clue = code
	}
}

func gatherClues(file *jvm.File) *clues {
	c := &clues{}
	for _, imported := range file.Imports {
		switch path := imported.Path; {
		case strings.HasPrefix(path, "org.apache.flink.table.api.java") || strings.HasPrefix(path, "org.apache.flink.table.api.scala"):
			c.note(&c.removedEarly, path)
		case strings.HasSuffix(path, ".time.Time") || strings.HasSuffix(path, "java.utils.ParameterTool"):
			c.note(&c.removedIn2, path)
		case strings.HasSuffix(path, "flink.util.ParameterTool") || strings.Contains(path, ".source.legacy."):
			c.note(&c.only2, path)
		case path == "org.apache.flink.table.api.Schema":
			c.note(&c.later, "Schema")
		}
	}
	jvm.Walk(file, func(node jvm.Node) bool {
		name := ""
		switch x := node.(type) {
		case *jvm.Call:
			if name = x.Name.Name; takesStringExpression(x) {
				c.note(&c.strings, name+`("…")`)
			}
			if owner, _ := jvm.Dotted(x.X); owner == "Schema" || owner == "EnvironmentSettings" && name != "newInstance" {
				c.note(&c.later, owner+"."+name)
			}
		case *jvm.Select:
			name = x.Name.Name
		case *jvm.Type:
			name = jvm.SimpleName(x.Name)
		case *jvm.Name:
			name = x.Name
		case *jvm.String:
			c.eventTime = c.eventTime || strings.Contains(x.Value.Text, ".rowtime")
			if upper := strings.ToUpper(x.Value.Text); strings.Contains(upper, "DESCRIPTOR(") || strings.Contains(upper, "TIMESTAMP_LTZ") {
				c.note(&c.later, "TABLE(…) / TIMESTAMP_LTZ")
			}
		}
		c.note(c.telltale(name), name)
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
	} else if !slices.Contains([]string{"select", "where", "filter", "groupBy", "orderBy", "addColumns", "renameColumns", "dropColumns",
		"addOrReplaceColumns", "withGap"}, call.Name.Name) {
		return false
	}
	if len(args) != 1 {
		return false
	}
	x := args[0]
	for joined, ok := x.(*jvm.Binary); ok && joined.Op.Name == "+"; joined, ok = x.(*jvm.Binary) {
		x = joined.Left
	}
	_, isString := x.(*jvm.String)
	return isString
}

// settleRelease picks the release that the code was written for, unless the request names one.
func (t *text) settleRelease(j *job.Job) {
	if j.Request.Release != "" {
		return
	}
	c := gatherClues(t.main)
	impliesEventTime := c.eventTime && !c.characteristic && t.snippet == nil
	settle := func(r release.Release, reason diag.Text) { j.Release, j.ReleaseReason = r, reason }
	switch {
	case c.strings != "":
		settle(release.V1_11, diag.Say("detect.strings", "code", c.strings))
		t.between = impliesEventTime
	case c.removedEarly != "" && (c.later != "" || impliesEventTime) && strings.HasSuffix(c.removedEarly, "Planner"):
		settle(release.V1_20, diag.Say("detect.between", "code", c.removedEarly))
		t.between = true
	case c.removedEarly != "":
		settle(release.V1_11, diag.Say("detect.removed", "code", c.removedEarly))
		t.between = impliesEventTime
	case c.early != "" && c.later == "" && !impliesEventTime:
		settle(release.V1_11, diag.Say("detect.early", "code", c.early))
	case t.scala:
		settle(release.V1_20, diag.Say("detect.scala"))
	case c.only2 == "" && c.removedIn2+c.early != "":
		if c.removedIn2 == "" {
			c.removedIn2 = c.early
		}
		settle(release.V1_20, diag.Say("detect.before2", "code", c.removedIn2))
	default:
		settle(release.Latest, diag.Say("detect.latest"))
	}
	if t.between && !j.Has(release.EventTimeByDefault) {
		j.ReleaseReason = diag.Say("detect.event-time", "reason", j.ReleaseReason)
	}
}

// allowances returns what lets code for 1.12 to 1.14 run on the release that we picked for it, and says so.
// They apply only when the user has not picked the release.
func (r *run) allowances() []host.Class {
	if !r.between {
		return nil
	}
	if !r.job.Has(release.EventTimeByDefault) {
		r.job.Config[job.TimeCharacteristicKey] = "EventTime"
		return nil
	}
	return []host.Class{{Name: "org.apache.flink.table.api.EnvironmentSettings$Builder", Declare: func(m *host.Members) {
		m.Methods("useBlinkPlanner(); useAnyPlanner(); useOldPlanner()", func(c *host.Call) (host.Value, error) {
			c.Job.Note(diag.Warn(c.NameRange, "not-in-release.passed", "what", c.Name+"()", "release", c.Job.Release))
			return c.Receiver, nil
		})
	}}}
}
