package tableapi

import (
	"strings"

	"tableplay/core/host"
	"tableplay/core/job"
	"tableplay/core/limit"
	"tableplay/core/plan"
	"tableplay/core/types"
)

// explain answers explain() and printExplain() with tableplay's own plan, and says so: Flink's optimizer is not simulated.
func explain(c *host.Call, node plan.Node) (host.Value, error) {
	var text strings.Builder
	text.WriteString("== " + c.Job.Say("table-setup.plan") + " ==\n")
	if !writePlan(&text, c.Job, node, "", "") {
		return nil, limit.Exhausted()
	}
	if c.Name != "printExplain" {
		return text.String(), nil
	}
	c.Job.Prints = append(c.Job.Prints, job.Print{Text: text.String() + "\n"})
	return c.Receiver, nil
}

// writePlan reports whether the budget lasted: a table that is joined with itself again and again doubles its tree.
func writePlan(text *strings.Builder, j *job.Job, node plan.Node, lead, indent string) bool {
	info := node.Info()
	line := lead + info.Label + "(" + strings.Join(types.Names(info.Columns), ", ") + ")\n"
	text.WriteString(line)
	for i, input := range info.Inputs {
		branch, below := ":- ", ":  "
		if i == len(info.Inputs)-1 {
			branch, below = "+- ", "   "
		}
		if !writePlan(text, j, input, indent+branch, indent+below) {
			return false
		}
	}
	return j.Budget.Spend(len(line) * 10)
}
