// Package release names the Flink releases that the engine answers for, and holds all that differs between them.
// Other packages ask whether a release has a [Feature]. Only those that pick a release, to run on or to rewrite for, name one.
package release

import (
	"strings"
)

// Release is a line of Flink releases.
type Release uint8

// The releases, oldest first. Each is a position in lines.
const (
	V1_11 Release = iota
	V1_20
	V2_2
	V2_3

	// Default is the release of code that shows no other. It is not the latest, since 2.3 alone refuses an insert whose
	// upsert key is not the sink's key: Flink 2.4 takes that back (FLINK-41478).
	Default = V2_2
	Latest  = V2_3
)

// lines is the one list of releases. It gives the patch on which Java and Scala programs were recorded, if they were.
var lines = [...]struct {
	version         version
	name            string
	recorded, scala string
}{
	V1_11: {v(1, 11), "1.11", "1.11.1", "1.11.1"},
	V1_20: {v(1, 20), "1.20", "1.20.1", "1.20.3"},
	V2_2:  {v(2, 2), "2.2", "2.2.0", ""},
	V2_3:  {v(2, 3), "2.3", "2.3.0", ""},
}

// All lists the releases, oldest first.
var All = Always.Releases()

func (r Release) String() string { return lines[r].name }

// Recorded returns the exact version that the engine was checked against.
func (r Release) Recorded() string { return lines[r].recorded }

// RecordedInScala returns the exact version on which Scala programs were recorded, or "" if they were not.
func (r Release) RecordedInScala() string { return lines[r].scala }

// Parse reads "1.20", or a full version of that line such as "1.20.1".
func Parse(text string) (Release, bool) {
	for _, r := range All {
		if strings.HasPrefix(text+".", r.String()+".") {
			return r, true
		}
	}
	return Default, false
}

// Names returns the name of each release.
func Names(releases []Release) []string {
	names := make([]string, len(releases))
	for i, r := range releases {
		names[i] = r.String()
	}
	return names
}

// List words two or more releases in English, as "1.11, 1.20 or 2.2".
func List(releases []Release, conjunction string) string {
	names := Names(releases)
	return strings.Join(names[:len(names)-1], ", ") + " " + conjunction + " " + names[len(names)-1]
}
