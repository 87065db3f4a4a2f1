package release

// What differs in the languages that a program can use.
var (
	// ScalaStreams is the Scala form of the DataStream API.
	ScalaStreams = Before(2, 0)
	// StringExpressions is select("a, b + 1") and its kin.
	StringExpressions = Before(1, 16)
	// DSLAlone is the expression DSL being the only syntax of the Table API.
	DSLAlone = Since(1, 16)
)

// WithScalaStreams returns r, or else the last release whose DataStream API has a Scala form.
func WithScalaStreams(r Release) Release { return min(r, V1_20) }

// WithDSLAlone returns r, or else the first release without string expressions.
func WithDSLAlone(r Release) Release { return max(r, V1_20) }
