package release

// WithScalaStreams returns r, or else the last release whose DataStream API has a Scala form.
func WithScalaStreams(r Release) Release { return min(r, V1_20) }
