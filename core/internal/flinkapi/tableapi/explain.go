package tableapi

import (
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	planexplain "tableplay/core/internal/plan/explain"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/rules"
)

// explain answers explain() and printExplain() with tableplay's own plan, and says that it is not Flink's.
func explain(c *host.Call, node logical.Node) (host.Value, error) {
	pipeline, err := rules.Plan(c.Job.Session, c.Job.Log, &logical.Sink{Kind: logical.ChangelogStream, Input: node, Range: c.FromName()})
	if err != nil {
		return nil, diag.AsFailure(err).During(diag.Build)
	}
	text := "== " + c.Job.Say("table-setup.plan") + " ==\n" + planexplain.Plan(pipeline)
	if c.Name != "printExplain" {
		return text, nil
	}
	c.Job.Prints = append(c.Job.Prints, catalog.Print{Text: text + "\n"})
	return c.Receiver, nil
}
