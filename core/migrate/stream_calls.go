package migrate

import (
	"slices"
	"strings"

	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// taskFacts are the methods that moved from RuntimeContext to TaskInfo.
const taskFacts = "getIndexOfThisSubtask getNumberOfParallelSubtasks getMaxNumberOfParallelSubtasks getTaskName getTaskNameWithSubtasks getAttemptNumber"

func isRuntimeContext(x jvm.Expr) bool {
	c, isCall := x.(*jvm.Call)
	return isCall && c.Name.Name == "getRuntimeContext"
}

// migrateStreamCall rewrites a call that Flink 2 has under another name.
func (r *rewriter) migrateStreamCall(c *jvm.Call) {
	switch name := c.Name.Name; {
	case isRuntimeContext(c.X) && slices.Contains(strings.Fields(taskFacts), name):
		r.replace(c.Name.Range, "getTaskInfo()."+name)
	case len(c.Args) == 0:
	case name == "timeWindow" || name == "timeWindowAll":
		r.migrateTimeWindow(c)
	case name == "enableExternalizedCheckpoints" || name == "setExternalizedCheckpointCleanup":
		if kept := lastName(c.Args[0]); strings.HasSuffix(kept, "_ON_CANCELLATION") {
			r.replace(source.Range{Start: c.Name.Range.Start, End: c.Args[0].Span().End},
				"setExternalizedCheckpointRetention("+r.use("org.apache.flink.configuration.ExternalizedCheckpointRetention")+"."+kept)
		}
	}
}

// migrateTimeWindow needs the file to choose its kind of time, since the default changed in 1.12.
func (r *rewriter) migrateTimeWindow(c *jvm.Call) {
	var kinds []string
	jvm.Walk(r.file, func(n jvm.Node) bool {
		if set, isCall := n.(*jvm.Call); isCall && set.Name.Name == "setStreamTimeCharacteristic" && len(set.Args) == 1 {
			kinds = append(kinds, lastName(set.Args[0]))
		}
		return true
	})
	if len(kinds) != 1 || kinds[0] != "EventTime" && kinds[0] != "ProcessingTime" {
		return
	}
	shape := "Tumbling"
	if len(c.Args) > 1 {
		shape = "Sliding"
	}
	r.replace(c.Name.Range, strings.Replace(c.Name.Name, "timeW", "w", 1)+"("+r.use(streamingAPI+".windowing.assigners."+shape+kinds[0]+"Windows")+".of")
	r.edits = append(r.edits, source.Insert(c.Parens.End, ")"))
}
