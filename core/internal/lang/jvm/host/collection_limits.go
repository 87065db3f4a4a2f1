package host

import (
	"slices"
	"strings"

	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/diag"
)

// Limits says what cannot be done with a list or a map. The zero value allows everything.
type Limits struct {
	ReadOnly bool
	// View is set for a copy that stands for a view of another collection, such as a keySet.
	View *View
	// Unseen is the code that we cannot run, and that may have changed the collection.
	Unseen *diag.Failure
}

// View is how a copy relates to its original. It serves until either is changed.
type View struct {
	// Class is the JVM's name for it.
	Class   string
	Of      Value
	version int
}

// ViewOf returns the limits of a copy that stands for a view.
func ViewOf(original Value, class string) Limits {
	return Limits{View: &View{Class: class, Of: original, version: Version(original)}}
}

// Version returns a number that changes when a collection gains or loses an element.
func Version(collection Value) int {
	switch v := collection.(type) {
	case *Map:
		return v.changes
	case *List:
		if v.View != nil {
			return Version(v.View.Of)
		}
		return len(v.Items)
	}
	return 0
}

// LimitsOf returns those of a list or a map, or nil.
func LimitsOf(v Value) *Limits {
	switch v := v.(type) {
	case *List:
		return &v.Limits
	case *Map:
		return &v.Limits
	}
	return nil
}

// Unreadable returns why the contents of a collection are not known, or nil.
func Unreadable(v Value) *Unknown {
	switch limits := LimitsOf(v); {
	case limits == nil:
	case limits.Unseen != nil:
		return &Unknown{Type: RefOf(v), Failure: limits.Unseen, Foreign: true, Step: "changed"}
	case limits.View != nil && limits.View.version != Version(limits.View.Of):
		return Foreign(RefOf(v), typeinfo.SimpleName(limits.View.Class))
	}
	return nil
}

// checkChange refuses a call of a Java collection's that changes it, if it cannot be changed so.
func (c *Call) checkChange() error {
	limits := LimitsOf(c.Receiver)
	if limits == nil {
		return nil
	}
	class := ClassOf(c.Receiver)
	isFixed := class == "java.util.Arrays$ArrayList"
	isConstant := limits.ReadOnly || strings.HasPrefix(class, "java.util.ImmutableCollections$")
	switch c.Name {
	case "add", "put", "putIfAbsent", "merge":
		isConstant = isConstant || isFixed || strings.HasPrefix(class, "java.util.Collections$")
	case "set", "sort":
	case "addAll", "putAll", "computeIfAbsent", "remove", "removeIf", "clear":
		if isFixed || strings.HasPrefix(class, "java.util.Collections$") { // these throw only once there is something to change
			return c.unlessUnchanged()
		}
	default:
		return nil
	}
	switch {
	case isConstant:
		return unmodifiable()
	case len(c.Args) > 0 && c.Name != "sort" && (c.Arg(0) == nil && strings.HasPrefix(class, "java.util.Tree") ||
		(c.Arg(0) == nil || c.Args[len(c.Args)-1].Value == nil) && (strings.HasSuffix(class, "ConcurrentHashMap") || class == "java.util.ArrayDeque")):
		return NullPointer()
	case limits.View != nil:
		return diag.Unsupported("%s.%s", typeinfo.SimpleName(limits.View.Class), c.Name)
	}
	return nil
}

func (c *Call) unlessUnchanged() error {
	own, _ := Items(c.Receiver)
	added, _ := Items(c.Arg(0))
	if len(added) > 0 && strings.HasSuffix(c.Name, "All") || len(own) > 0 && c.Name == "clear" ||
		c.Name == "remove" && slices.ContainsFunc(own, func(item Value) bool { return Equal(item, c.Arg(0)) }) {
		return unmodifiable()
	}
	return diag.Unsupported("%s.%s", typeinfo.SimpleName(ClassOf(c.Receiver)), c.Name)
}

func unmodifiable() error {
	return diag.Reject("java.lang.UnsupportedOperationException", "").Explain("exception-in-code.unmodifiable")
}

// FailsFast reports whether a loop over a collection throws if the collection gains or loses an element meanwhile.
func FailsFast(collection Value) bool {
	if limits := LimitsOf(collection); limits != nil && limits.View != nil {
		return FailsFast(limits.View.Of)
	}
	class := ClassOf(collection)
	return strings.HasPrefix(class, "java.util.") && !strings.HasPrefix(class, "java.util.concurrent.")
}

// ChangedInLoop is the exception of that.
func ChangedInLoop() *diag.Failure {
	return diag.Reject("java.util.ConcurrentModificationException", "").Explain("exception-in-code.changed-in-loop")
}
