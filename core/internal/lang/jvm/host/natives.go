package host

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/release"
)

// Natives is the native classes as a release and a language see them. Jobs share it, even at the same time,
// since declaring the classes again would be a third of a small job's time.
type Natives struct {
	release  release.Release
	scala    bool
	byName   map[string]*nativeClass
	bySimple map[string][]*nativeClass
	imported []*nativeClass
}

// nativeClass is all the declarations of one name.
type nativeClass struct {
	name               string
	only               release.Feature
	complete, imported bool
	extends            []string
	declare            []func(*Members)

	declared, traced sync.Once
	members          *Members
	// lineage is the class and its declared ancestors, nearest first. Distances also holds undeclared ones, by simple name.
	lineage   []*nativeClass
	distances map[string]int
}

// NewNatives gathers classes. Of two with one simple name, the first is the default.
func NewNatives(r release.Release, scala bool, classes []Class) *Natives {
	n := &Natives{release: r, scala: scala}
	n.byName, n.bySimple = make(map[string]*nativeClass, len(classes)), make(map[string][]*nativeClass, len(classes))
	for _, declared := range classes {
		class := n.byName[declared.Name]
		if class == nil {
			class = &nativeClass{name: declared.Name}
			simple := typeinfo.SimpleName(declared.Name)
			n.byName[declared.Name], n.bySimple[simple] = class, append(n.bySimple[simple], class)
		}
		if declared.Imported && !class.imported {
			class.imported, n.imported = true, append(n.imported, class)
		}
		class.only = cmp.Or(class.only, declared.Only)
		class.complete = class.complete || declared.Complete
		class.extends = append(class.extends, declared.Extends...)
		if declared.Declare != nil {
			class.declare = append(class.declare, declared.Declare)
		}
	}
	return n
}

func (n *Natives) find(name string) *nativeClass {
	if class := n.byName[name]; class != nil {
		return class
	}
	simple := typeinfo.SimpleName(name)
	var best *nativeClass
	bestShared := 0
	for _, class := range n.bySimple[simple] {
		dotted := qualified(class.name)
		if simple == name && dotted == class.name || simple != name && strings.HasSuffix("."+dotted, "."+name) {
			return class
		}
		shared := sharedSegments(dotted, name)
		if outer, _, nested := strings.Cut(class.name, "$"); nested && !strings.Contains("."+name, "."+typeinfo.SimpleName(outer)+".") {
			shared = 0 // every connector has its Builder
		}
		if simple == name || shared > bestShared && shared >= projectSegments(dotted) {
			best, bestShared = class, shared
		}
	}
	return best
}

// projectSegments returns how much of a class's name says whose it is.
func projectSegments(name string) int {
	switch {
	case strings.HasPrefix(name, "scala."):
		return 1
	case strings.HasPrefix(name, "org.apache."):
		return 3
	}
	return 2
}

func sharedSegments(a, b string) int {
	shared := 0
	for i := 0; i < len(a) && i < len(b) && a[i] == b[i]; i++ {
		if a[i] == '.' {
			shared++
		}
	}
	return shared
}

// trace works out a class's ancestors.
func (n *Natives) trace(class *nativeClass) {
	class.traced.Do(func() {
		class.lineage = []*nativeClass{class}
		class.distances = map[string]int{class.name: 0, typeinfo.SimpleName(class.name): 0}
		for i := 0; i < len(class.lineage); i++ {
			child := class.lineage[i]
			for _, name := range child.extends {
				names := []string{name, typeinfo.SimpleName(name)}
				if parent := n.find(name); parent != nil && !slices.Contains(class.lineage, parent) {
					class.lineage, names = append(class.lineage, parent), append(names, parent.name)
				}
				for _, name := range names {
					if _, known := class.distances[name]; !known {
						class.distances[name] = class.distances[child.name] + 1
					}
				}
			}
		}
		if root := n.byName[ObjectClass]; root != nil && !slices.Contains(class.lineage, root) {
			class.lineage = append(class.lineage, root)
		}
	})
}

func (n *Natives) membersOf(class *nativeClass) *Members {
	class.declared.Do(func() {
		class.members = &Members{Release: n.release, Scala: n.scala, class: class.name}
		for _, declare := range class.declare {
			declare(class.members)
		}
	})
	return class.members
}

// JobState returns the job's one T, which starts as the zero value. It is where natives keep what they learn of a job.
func JobState[T any](m *Machine) *T {
	for _, state := range m.states {
		if found, ok := state.(*T); ok {
			return found
		}
	}
	state := new(T)
	m.states = append(m.states, state)
	return state
}
