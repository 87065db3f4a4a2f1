package conformance_test

import (
	"testing"

	"tableplay/conformance"
)

func TestRecordedPlans(t *testing.T) {
	const leastShapes, leastTexts = 95, 69
	cases, err := conformance.LoadAll("cases")
	if err != nil {
		t.Fatal(err)
	}
	plans, err := conformance.LoadPlans("plans", cases)
	if err != nil || len(plans) == 0 {
		t.Fatalf("%d plans: %v", len(plans), err)
	}
	known, shapes, texts := conformance.KnownPlanDifferences(), 0, 0
	for _, c := range plans {
		ours := c.Ours()
		if conformance.PlanLines(ours) == conformance.PlanLines(c.Plan) {
			texts++
		}
		agrees := conformance.PlanShape(ours) == conformance.PlanShape(c.Plan)
		if agrees {
			shapes++
		}
		switch listed := known[c.ID()] != ""; {
		case !agrees && !listed:
			t.Errorf("%s:\nFlink:\n%sours:\n%s", c.ID(), c.Plan, ours)
		case agrees && listed:
			t.Errorf("%s agrees with Flink: take it out of plans/known-differences.txt", c.ID())
		}
	}
	if 100*shapes < leastShapes*len(plans) || 100*texts < leastTexts*len(plans) {
		t.Errorf("of %d plans, only %d agree in their operators and %d line for line", len(plans), shapes, texts)
	}
}

func TestPlanShapeKeepsKeysAndDropsCalcs(t *testing.T) {
	const plan = `Calc(select=[n], changelogMode=[I,UA])
+- GroupAggregate(groupBy=[k], select=[k, COUNT(*) AS n], changelogMode=[I,UA])
   +- Calc(select=[k], changelogMode=[I])
      +- TableSourceScan(table=[[t]], fields=[k, v], changelogMode=[I])
`
	const want = "GroupAggregate groupBy=[k] changelogMode=[I,UA]\n  TableSourceScan changelogMode=[I]\n"
	if got := conformance.PlanShape(plan); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
