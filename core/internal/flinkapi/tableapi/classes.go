// Package tableapi is Flink's Table API as native classes, for Java and Scala programs to call.
//
// The methods that each class has in each release are those of package surface. This package gives them bodies, which
// gather their arguments and hand them to the binders. A method without a body is unsupported; one that
// only another release has is a compile error that says so. Start at listed, and then at tableMethods.
package tableapi

import (
	"slices"
	"strings"
	"sync"

	"tableplay/core/internal/flinkapi/surface"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/release"
)

const (
	apiPackage   = "org.apache.flink.table.api."
	tablePackage = "org.apache.flink.table."
)

// Classes returns the classes of the Table API.
func Classes() []host.Class { return classes() }

// classes is the same for every release and language, so it is made once.
var classes = sync.OnceValue(func() []host.Class {
	return slices.Concat(
		environmentClasses(), settingsClasses(), tableClasses(), windowClasses(), resultClasses(), expressionClasses(),
		dataTypeClasses(), schemaClasses(), descriptorClasses(), connectClasses(), functionClasses(), scalaClasses(),
		habitClasses(), conflictClasses(),
	)
})

// bodies gives the body of each overload of a class, or nil for those that tableplay lacks.
type bodies func(method surface.Method) host.Func

// byName returns bodies that are picked by the method's name. Several names may share a key, parted by spaces.
func byName(table func() map[string]host.Func) func() bodies {
	return func() bodies {
		split := map[string]host.Func{}
		for names, body := range table() {
			for name := range strings.FieldsSeq(names) {
				split[name] = body
			}
		}
		return func(method surface.Method) host.Func { return split[method.Name] }
	}
}

// listed returns a class whose methods are all those that package surface lists under its simple name.
func listed(name string, only release.Feature, makeBodies func() bodies, extends ...string) host.Class {
	overloads := sync.OnceValue(func() []overload { return overloadsOf(name, makeBodies()) })
	return host.Class{Name: name, Only: only, Extends: extends, Complete: true, Declare: func(m *host.Members) {
		m.Expect(len(overloads()))
		for _, o := range overloads() {
			switch {
			case !m.Has(o.releases):
				m.Rejected(o.signature, o.refusal)
			case o.tolerant:
				m.Tolerant(o.signature, o.body)
			default:
				m.Method(o.signature, o.body)
			}
		}
	}}
}

// overload is a method, ready to be declared for any release.
type overload struct {
	signature     string
	releases      release.Feature
	tolerant      bool
	body, refusal host.Func
}

func overloadsOf(class string, bodyOf bodies) []overload {
	methods := surface.Methods(class[strings.LastIndexByte(class, '.')+1:])
	overloads := make([]overload, 0, len(methods))
	for i, method := range methods {
		overloads = append(overloads, overload{
			signature: signature(method), releases: method.Releases, tolerant: registers(method), body: bodyOf(method),
			refusal: func(c *host.Call) (host.Value, error) { return nil, otherRelease(c, class, methods[i]) },
		})
	}
	return overloads
}

// registers reports whether a method enters a name in the catalog, or takes a connector's objects or any options.
// It must run even if its argument could not be made, so that a later use of the name fails for the right reason.
func registers(method surface.Method) bool {
	switch method.Name {
	case "createTemporaryView", "createView", "registerTable", "registerDataStream", "registerFunction", "createFunction",
		"createTemporaryFunction", "createTemporarySystemFunction", "createTemporaryTable", "createTable", "connect",
		"set", "setLocalTimeZone", "setIdleStateRetention", "setIdleStateRetentionTime", "addConfiguration",
		"option", "registerCatalog", "registerTableSource", "registerTableSink":
		return true
	case "executeInsert", "insertInto":
		return method.Class == "Table"
	}
	return false
}

// signature writes a method as package host reads it.
func signature(method surface.Method) string {
	var text strings.Builder
	if method.Static {
		text.WriteString("static ")
	}
	text.WriteString(method.Name + "(")
	for i, param := range method.Params {
		if i > 0 {
			text.WriteByte(',')
		}
		text.WriteString(hostType(param[strings.IndexByte(param, '$')+1:]))
	}
	if method.Variadic {
		text.WriteString("...")
	}
	return text.String() + ") " + hostType(strings.Replace(method.Result, "$", ".", 1))
}

func hostType(name string) string {
	switch name {
	case "InType", "T", "R", "SELF":
		return "Object"
	case "OutType":
		return "ApiExpression"
	}
	return name
}

// on returns a body that gets the receiver as the native that it is.
func on[T any](body func(T, *host.Call) (host.Value, error)) host.Func {
	return func(c *host.Call) (host.Value, error) {
		receiver, ok := c.Receiver.(T)
		if !ok {
			return nil, blockedOrNull(c.Receiver)
		}
		return body(receiver, c)
	}
}

// argument returns an argument as the native that it is. It fails for null, and for a value that could not be made.
func argument[T any](c *host.Call, i int) (T, error) {
	native, ok := c.Arg(i).(T)
	if !ok {
		return native, blockedOrNull(c.Arg(i))
	}
	return native, nil
}

// passOver is the body of set-up that changes no result. It returns the receiver, for builders.
func passOver(c *host.Call) (host.Value, error) {
	c.PassOverAt(c.FromName(), "setup.other")
	return c.Receiver, nil
}
