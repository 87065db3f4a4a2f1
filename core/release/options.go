package release

// What differs in hints, and in the way options are read. Package option lists the options that each release has.
var (
	// QueryHints is every hint but OPTIONS.
	QueryHints = Since(1, 20)
	// MiniBatchOnlyWhereNeeded is mini-batches, and their latency, being left out of a plan that only projects and filters.
	MiniBatchOnlyWhereNeeded = Since(1, 20)
	// OverNeedsMiniBatches is an OVER window, and so a Top-N, counting as more than that.
	OverNeedsMiniBatches = Since(2, 2)
	// MiniBatchJoins is a regular join buffering its input.
	MiniBatchJoins = Since(1, 20)
	// SinkOptionsAlwaysAllowed is an OPTIONS hint on a sink, even where dynamic table options are off.
	SinkOptionsAlwaysAllowed = Since(1, 20)
	// OptionReadersAreKnown is the planner whose reading of each option has been traced.
	OptionReadersAreKnown = Since(1, 20)
	// OptionsRefusedOnViews is an OPTIONS hint on a view failing. Before, it was ignored.
	OptionsRefusedOnViews = Since(1, 20)
	// QuotedHintRefusal is the wording with which OPTIONS is refused where dynamic table options are off.
	QuotedHintRefusal = Since(1, 20)
	// RetentionRefusalIsSpelt is the refusal of two close retention times without its slip, "shoud".
	RetentionRefusalIsSpelt = Since(1, 20)
	// ISODurationOptions is a duration written as PT1H.
	ISODurationOptions = Since(2, 2)
)
