package release

// WithScalaStreams returns r, or else the last release whose DataStream API has a Scala form.
func WithScalaStreams(r Release) Release { return min(r, V1_20) }

// ScalaVersion is the Flink version on which Scala programs were recorded.
const ScalaVersion = "1.20.3"

// AssignerAdapters turn the timestamp assigners from before WatermarkStrategy into one.
const AssignerAdapters = Until1_20

// WithDSLAlone returns r, or else the first release without string expressions.
func WithDSLAlone(r Release) Release { return max(r, V1_20) }
