package release

// What shows in printed plans.
var (
	// PhysicalPlanSection is EXPLAIN's section Optimized Physical Plan.
	PhysicalPlanSection = Since(1, 20)
	// RangeSpeltInPlans is an OVER window's RANGE, which was RANG.
	RangeSpeltInPlans = Since(2, 2)
	// PartialDeletes is a DataStream of upserts saying that its deletes may hold only the key.
	PartialDeletes = Since(2, 2)
)
