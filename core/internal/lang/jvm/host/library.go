package host

import (
	"maps"
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/release"
)

// Library is the native classes as one job sees them.
type Library struct {
	*Natives
	// overloads is the job's own, since a program may ask for any name.
	overloads map[member][]*Method
}

type member struct {
	class *nativeClass
	name  string
}

// ObjectClass is the root of all classes.
const ObjectClass = "java.lang.Object"

// NewLibrary returns a job's view of the natives.
func NewLibrary(natives *Natives) *Library {
	return &Library{Natives: natives, overloads: map[member][]*Method{}}
}

// Find returns the name of the class that a simple or qualified name means, or "". A qualified name may give
// another package of the same project; the class that shares most of it wins.
func (l *Library) Find(name string) string {
	if class := l.find(name); class != nil {
		return class.name
	}
	return ""
}

// Declares reports whether a class has exactly this name.
func (l *Library) Declares(class string) bool { return l.byName[class] != nil }

// Releases returns the releases that have a class.
func (l *Library) Releases(class string) release.Feature {
	if found := l.byName[class]; found != nil && !found.only.IsZero() {
		return found.only
	}
	return release.Always
}

// Names returns the simple names of all classes.
func (l *Library) Names() []string { return slices.Sorted(maps.Keys(l.bySimple)) }

// IsA reports whether a native class is, extends or implements the one with the given simple or qualified name.
func (l *Library) IsA(class, ancestor string) bool { return l.distance(class, ancestor) >= 0 }

func (l *Library) distance(class, ancestor string) int {
	if class == ancestor {
		return 0
	}
	found := l.byName[class]
	if found == nil {
		if typeinfo.SimpleName(class) == ancestor {
			return 0
		}
		return -1
	}
	l.trace(found)
	if distance, ok := found.distances[ancestor]; ok {
		return distance
	}
	return -1
}

// classOrRoot returns a class, or Object if nobody declares it.
func (l *Library) classOrRoot(name string) *nativeClass {
	if class := l.byName[name]; class != nil {
		return class
	}
	return l.byName[ObjectClass]
}

// Overloads returns a class's members of one name, inherited ones last.
func (l *Library) Overloads(class, name string) []*Method {
	found := l.classOrRoot(class)
	if found == nil {
		return nil
	}
	methods, known := l.overloads[member{found, name}]
	if known {
		return methods
	}
	l.trace(found)
	for i, ancestor := range found.lineage {
		if i == 0 || name != "new" {
			methods = l.membersOf(ancestor).appendNamed(methods, name)
		}
	}
	l.overloads[member{found, name}] = methods
	return methods
}

// Methods returns all the members of a class that compile, sorted by signature.
func (l *Library) Methods(class string) []*Method {
	found := l.byName[class]
	if found == nil {
		return nil
	}
	l.trace(found)
	var all []*Method
	for _, ancestor := range found.lineage {
		methods := l.membersOf(ancestor).methods
		for i := range methods {
			if method := &methods[i]; !method.rejected {
				all = append(all, method)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *Method) int { return strings.Compare(a.Signature, b.Signature) })
	return all
}

// HasStatic reports whether a class has a static member of this name.
func (l *Library) HasStatic(class, name string) bool {
	return slices.ContainsFunc(l.Overloads(class, name), func(m *Method) bool { return m.Static })
}

// Importing returns the Imported classes that have a static member of this name.
func (l *Library) Importing(name string) []string {
	var classes []string
	for _, class := range l.imported {
		if l.release.Has(l.Releases(class.name)) && l.HasStatic(class.name, name) {
			classes = append(classes, class.name)
		}
	}
	return classes
}

// ImportedNames returns the names of the static members that are in scope everywhere.
func (l *Library) ImportedNames() []string {
	var names []string
	for _, class := range l.imported {
		for _, method := range l.Methods(class.name) {
			if method.Static {
				names = append(names, method.Name())
			}
		}
	}
	return names
}

// Type reads a type as signatures write it.
func (l *Library) Type(written string) typeinfo.Ref {
	ref := typeinfo.Ref{Name: strings.TrimRight(written, "[]"), Dims: strings.Count(written, "[")}
	if written == "Object" || written == "Self" || written == "Element" || written == "Mapped" {
		return typeinfo.Ref{}
	}
	if class := l.find(ref.Name); class != nil {
		ref.Name = class.name
	}
	return ref
}

// Lacks reports whether a class is known whole and has no member of this name that compiles.
func (l *Library) Lacks(class, name string) bool {
	if found := l.byName[class]; found == nil || !found.complete {
		return false
	}
	for _, method := range l.Overloads(class, name) {
		if !method.rejected {
			return false
		}
	}
	return true
}
