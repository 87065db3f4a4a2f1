package tableapi

import (
	"tableplay/core/internal/bind/sqlbind"
	"tableplay/core/internal/bind/tablebind"
	"tableplay/core/internal/catalog"
	"tableplay/core/internal/diag"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/internal/plan/logical"
)

// explainDetails returns the names of the ExplainDetails among a call's arguments.
func explainDetails(c *host.Call) (details []string) {
	for _, arg := range c.Args {
		values := []host.Value{arg.Value}
		if array, ok := arg.Value.(*host.Array); ok {
			values = array.Items
		}
		for _, v := range values {
			if detail, ok := v.(host.Enum); ok && detail.Class == apiPackage+"ExplainDetail" {
				details = append(details, detail.Name)
			}
		}
	}
	return details
}

// nameSource makes plans call a DataStream after its view.
func nameSource(c *host.Call, node logical.Node, path tablebind.Path) {
	if scan, ok := node.(*logical.Scan); ok && scan.Registered == "" {
		scan.Registered = c.Job.Namespace.Qualify(path...).String()
	}
}

// explainSinks answers explain() and printExplain().
func explainSinks(c *host.Call, sinks ...*logical.Sink) (host.Value, error) {
	text, err := sqlbind.Explanation(c.Job.Context(), explainDetails(c), sinks...)
	if err != nil || c.Name != "printExplain" {
		return text, err
	}
	c.Job.Prints = append(c.Job.Prints, catalog.Print{Text: text + "\n"})
	return c.Receiver, nil
}

func (t *table) explain(c *host.Call) (host.Value, error) {
	t.env.enter()
	return explainSinks(c, sqlbind.QuerySink(t.node, c.FromName()))
}

func (e *environment) explain(c *host.Call) (host.Value, error) {
	if t, ok := c.Arg(0).(*table); ok {
		return t.explain(c)
	}
	if c.Name != "explainSql" {
		return nil, diag.Unsupported("%s of the whole environment", c.Name)
	}
	return sqlbind.Explain(sqlCall(c), c.Mapped(0), explainDetails(c))
}

func explainInserts(c *host.Call, inserts []*catalog.Submission) (host.Value, error) {
	sinks, err := sqlbind.SinksOf(inserts)
	if err != nil {
		return nil, err
	}
	return explainSinks(c, sinks...)
}

func (p pipeline) explain(c *host.Call) (host.Value, error) {
	ctx := sqlbind.Rehearsal(c.Job.Context())
	if err := sqlbind.Insert(ctx, c.Name, false, p.table.node, p.target, p.conflict, c.FromName()); err != nil {
		return nil, err
	}
	return explainInserts(c, ctx.Submissions)
}

func (s *statementSet) explain(c *host.Call) (host.Value, error) { return explainInserts(c, s.inserts) }
