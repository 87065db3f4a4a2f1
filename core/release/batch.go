package release

// What differs in batch mode.
var (
	// RecordedBatchMode is the releases whose batch planner is modelled.
	RecordedBatchMode = Since(1, 20)
	// MonthFramesRefused is the planner refusing a frame of months, which before failed as any frame on a timestamp does.
	MonthFramesRefused = Since(2, 2)
)
