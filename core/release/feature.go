package release

import "math"

// version orders Flink's releases, including those that the engine does not answer for.
type version uint16

func v(major, minor int) version { return version(major<<8 | minor) }

// Feature is one API or behaviour, as the range of versions that have it. The zero value is in no release.
//
// Where the version that made a change is not known, the bound is the first recorded release that shows it.
type Feature struct{ from, before version }

// Since is a feature that came with a version, and stayed.
func Since(major, minor int) Feature { return Feature{v(major, minor), math.MaxUint16} }

// Before is a feature that a version removed.
func Before(major, minor int) Feature { return Always.Before(major, minor) }

// Before ends a feature at the version that removed it.
func (f Feature) Before(major, minor int) Feature { return Feature{f.from, v(major, minor)} }

// Between is the feature of the releases from first to last. One that the newest release has is taken to stay.
func Between(first, last Release) Feature {
	f := Always
	if first > 0 {
		f.from = lines[first].version
	}
	if int(last) < len(lines)-1 {
		f.before = lines[last].version + 1
	}
	return f
}

// The ranges that the declarations of functions use most.
var (
	Always    = Since(0, 0)
	Since1_20 = Since(1, 20)
	Since2_2  = Since(2, 2)
	Since2_3  = Since(2, 3)
)

// Has reports whether r has the feature.
func (r Release) Has(f Feature) bool {
	return f.from <= lines[r].version && lines[r].version < f.before
}

// IsZero reports whether no range was given.
func (f Feature) IsZero() bool { return f == Feature{} }

// Releases lists the releases that have the feature, oldest first.
func (f Feature) Releases() []Release {
	var having []Release
	for r := range Release(len(lines)) {
		if r.Has(f) {
			having = append(having, r)
		}
	}
	return having
}
