package tableapi

import (
	"tableplay/core/diag"
	"tableplay/core/host"
	"tableplay/core/job"
	"tableplay/core/physical"
	"tableplay/core/plan"
)

// explain answers explain() and printExplain() with tableplay's own plan, and says that it is not Flink's.
func explain(c *host.Call, node plan.Node) (host.Value, error) {
	pipeline, err := physical.Plan(c.Job, &plan.Sink{Kind: plan.ChangelogStream, Input: node, Range: c.FromName()})
	if err != nil {
		return nil, diag.AsFailure(err).During(diag.Build)
	}
	text := "== " + c.Job.Say("table-setup.plan") + " ==\n" + pipeline.String()
	if c.Name != "printExplain" {
		return text, nil
	}
	c.Job.Prints = append(c.Job.Prints, job.Print{Text: text + "\n"})
	return c.Receiver, nil
}
