package release

// What differs in batch mode.
var (
	// RecordedBatchMode is the releases whose batch planner is modelled.
	RecordedBatchMode = Since(1, 20)
	// BatchPatternsGoByTime is MATCH_RECOGNIZE following its ORDER BY, where before it took the rows as they came.
	BatchPatternsGoByTime = Since(2, 2)
	// OrderedViewsBreak is a view's last ORDER BY or limit being stored twice, in either mode, so that it cannot be read.
	OrderedViewsBreak = Since(2, 2).Before(2, 3)
	// MonthFramesRefused is the planner refusing a frame of months, which before failed as any frame on a timestamp does.
	MonthFramesRefused = Since(2, 2)
)
