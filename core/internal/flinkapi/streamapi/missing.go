package streamapi

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/guess"
	"tableplay/core/internal/lang/jvm/host"
)

// MissingClasses returns the classes that the tables of the run lacked.
func (a *API) MissingClasses() []guess.MissingClass {
	var missing []guess.MissingClass
	for _, s := range a.streams {
		if len(a.undeclaredIn(s.expected)) == 0 && !s.hasUnseenRows() ||
			!s.reaches(downward, func(below *stream) bool { return below.feedsTable }) {
			continue
		}
		if s.hasUnseenRows() && s.feedsTable && s.name != "" && s.isMadeUp() {
			missing = append(missing, guess.MissingClass{Name: typeinfo.RowClass, Streams: []string{s.name}, Listed: s.listed, Range: s.at})
		}
		for _, name := range a.undeclaredIn(s.expected) {
			at := slices.IndexFunc(missing, func(m guess.MissingClass) bool { return m.Name == name })
			if at < 0 {
				at, missing = len(missing), append(missing, guess.MissingClass{Name: name, Invented: s.invented, Range: s.at})
			}
			if name == s.expected.Name {
				missing[at].Listed = append(missing[at].Listed, s.listed...)
			}
			if s.name != "" && name == s.expected.Name {
				missing[at].Streams = slices.Concat(missing[at].Streams, []string{s.name}, s.aliases)
			}
		}
	}
	return missing
}

func (a *API) undeclaredIn(ref typeinfo.Ref) []string {
	var names []string
	if isTuple(ref) {
		for _, arg := range ref.Args {
			names = append(names, a.undeclaredIn(arg)...)
		}
	}
	if len(ref.Name) > 1 && ref.Class == nil && !host.IsOfLibrary(ref.Name) && !a.Library.Declares(host.Box(ref.Name)) {
		names = append(names, ref.Name)
	}
	return names
}

// inventClass names the class of a source's records, when nothing in the program does, so that it can be drafted.
func (s *stream) inventClass() {
	root := s
	for root.keepsType {
		root = root.inputs[0]
	}
	if root.external == nil || root.typ != nil || root.expected.Name != "" {
		return
	}
	name := root.external.class
	for _, suffix := range []string{"Function", "Source", "Generator", "Stream", "DS", "Data"} {
		name = strings.TrimSuffix(name, suffix)
	}
	if name == "" || s.api.Library.Find(name) != "" || name == root.external.class {
		name += "Record"
	}
	name = strings.ToUpper(name[:1]) + name[1:]
	ref := s.api.program.Class(name)
	root.reaches(sameRecords, func(same *stream) bool {
		same.expect(ref)
		same.invented = true
		return false
	})
}
