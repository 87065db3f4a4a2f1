// Package release names the Flink releases that the engine answers for, and holds all that differs between them.
// Other packages ask whether a release has a [Feature]; they never compare releases.
package release

import "strings"

// Release is a line of Flink releases.
type Release uint8

// The releases, oldest first.
const (
	V1_11 Release = iota
	V1_20
	V2_2

	Latest = V2_2
)

// All lists the releases, oldest first.
var All = []Release{V1_11, V1_20, V2_2}

var names = [...]struct{ line, recorded string }{{"1.11", "1.11.1"}, {"1.20", "1.20.1"}, {"2.2", "2.2.0"}}

func (r Release) String() string { return names[r].line }

// Recorded returns the exact version that the engine was checked against.
func (r Release) Recorded() string { return names[r].recorded }

// Parse reads "1.20", or a full version of that line such as "1.20.1".
func Parse(text string) (Release, bool) {
	for _, r := range All {
		if text == r.String() || strings.HasPrefix(text, r.String()+".") {
			return r, true
		}
	}
	return Latest, false
}

// Feature is an API or a behaviour, as the set of releases that have it.
type Feature uint8

// The spans that features have. Declare a named feature with one of them.
const (
	Only1_11  Feature = 1 << V1_11
	Only1_20  Feature = 1 << V1_20
	Since2_2  Feature = 1 << V2_2
	Until1_20         = Only1_11 | Only1_20
	Since1_20         = Only1_20 | Since2_2
	Always            = Only1_11 | Since1_20
)

// Has reports whether r has the feature.
func (r Release) Has(f Feature) bool { return f&(1<<r) != 0 }

// Releases lists the releases that have the feature, oldest first.
func (f Feature) Releases() []Release {
	var having []Release
	for _, r := range All {
		if r.Has(f) {
			having = append(having, r)
		}
	}
	return having
}
