package release

// What differs in the way aggregates are typed, plans are made and operators emit.
const (
	// AggregateTypeStrategies is aggregates typed like any other call. Before, their results were always nullable.
	AggregateTypeStrategies = Since1_20
	// NullableSampleVariance is SQL typing the variance of a sample as nullable, since one row has none.
	NullableSampleVariance = Since2_2
)
