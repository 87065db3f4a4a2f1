package program

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/grammar/jvm"
)

// role is what the uses of a variable show it to be.
type role uint8

const (
	noRole role = iota
	environmentRole
	tableEnvironmentRole
	streamRole
	connectorRole
)

// usage is what can be read off a program without running it.
type usage struct {
	roles map[string]role
	// called holds the names of the methods that are called.
	called map[string]bool
	// columns holds, by stream variable, the names in the field list with which it becomes a table.
	columns map[string][]string
	// labels holds, by stream variable, the names of its table's columns in the order of its fields.
	labels map[string][]string
}

func roleOfReceiver(method string) role {
	switch method {
	case "fromDataStream", "fromChangelogStream", "createTemporaryView", "registerDataStream", "sqlQuery", "executeSql",
		"sqlUpdate", "fromValues":
		return tableEnvironmentRole
	case "fromElements", "fromCollection", "fromData", "socketTextStream", "readTextFile", "addSource", "fromSource":
		return environmentRole
	case "toTable", "assignTimestampsAndWatermarks", "assignAscendingTimestamps", "keyBy":
		return streamRole
	}
	return noRole
}

func scanUsage(file *jvm.File) *usage {
	u := &usage{roles: map[string]role{}, called: map[string]bool{}, columns: map[string][]string{}, labels: map[string][]string{}}
	// origins holds, for a variable, the one that its initializer's chain of calls starts from.
	origins := map[string]string{}
	var variables []string
	jvm.Walk(file, func(node jvm.Node) bool {
		switch x := node.(type) {
		case *jvm.Call:
			u.called[x.Name.Name] = true
			u.scanCall(x)
		case *jvm.Select:
			u.called[x.Name.Name] = true
		case *jvm.Var:
			if origin := streamOrigin(x.Value); origin != "" && origin != x.Name.Name {
				origins[x.Name.Name], variables = origin, append(variables, x.Name.Name)
			}
		}
		return true
	})
	for _, name := range slices.Backward(variables) {
		if origin := origins[name]; u.roles[name] == streamRole && u.roles[origin] == noRole {
			u.roles[origin] = streamRole
		}
	}
	return u
}

// streamSteps are the methods that make a stream of a stream.
var streamSteps = []string{"map", "flatMap", "filter", "process", "returns", "keyBy", "name", "uid", "union", "setParallelism",
	"assignTimestampsAndWatermarks", "assignAscendingTimestamps"}

// streamOrigin returns the variable that an expression is, or that a chain of stream steps starts from.
func streamOrigin(x jvm.Expr) string {
	for {
		switch part := x.(type) {
		case *jvm.Name:
			return part.Name
		case *jvm.Call:
			if !slices.Contains(streamSteps, part.Name.Name) {
				return ""
			}
			x = part.X
		default:
			return ""
		}
	}
}

func (u *usage) scanCall(call *jvm.Call) {
	if name, ok := call.X.(*jvm.Name); ok && roleOfReceiver(call.Name.Name) != noRole {
		u.roles[name.Name] = roleOfReceiver(call.Name.Name)
	}
	if (call.Name.Name == "addSource" || call.Name.Name == "fromSource") && len(call.Args) > 0 {
		if name, ok := call.Args[0].(*jvm.Name); ok {
			u.roles[name.Name] = connectorRole
		}
	}
	if owner, _ := jvm.Dotted(call.X); strings.HasSuffix(owner, "StreamTableEnvironment") && len(call.Args) > 0 {
		if name, ok := call.Args[0].(*jvm.Name); ok {
			u.roles[name.Name] = environmentRole
		}
	}
	if inner, ok := call.X.(*jvm.Call); ok && call.Name.Name == "as" {
		if stream, _ := conversionOf(inner); stream != nil {
			u.labels[streamOrigin(stream)] = labelsOf(call.Args)
		}
	}
	stream, fields := conversionOf(call)
	name := streamOrigin(stream)
	if name == "" {
		return
	}
	lower := strings.ToLower(name)
	if call.Name.Name != "createTemporaryView" || len(fields) > 0 || strings.Contains(lower, "stream") ||
		strings.HasSuffix(lower, "ds") {
		u.roles[name] = streamRole
	}
	if _, direct := stream.(*jvm.Name); direct && len(u.columns[name]) == 0 {
		u.columns[name] = fieldNames(fields)
	}
	if len(u.labels[name]) == 0 {
		u.labels[name] = labelsOf(fields)
	}
}

// labelsOf returns the names that a field list or as(..) gives to the fields of a tuple or a row, by position.
func labelsOf(fields []jvm.Expr) []string {
	var items [][]string
	for _, field := range fields {
		if list, ok := field.(*jvm.String); ok {
			for item := range strings.SplitSeq(list.Value.Text, ",") {
				items = append(items, strings.FieldsFunc(item, func(r rune) bool { return r == '.' || r <= ' ' }))
			}
			continue
		}
		if call, ok := field.(*jvm.Call); ok && call.Name.Name == "build" { // a Schema
			return nil
		}
		var words []string
		jvm.Walk(field, func(node jvm.Node) bool {
			name := referenceName(node)
			if text, ok := node.(*jvm.String); ok {
				name = text.Value.Text
			}
			if name != "" {
				words = append(words, name)
			}
			return name == ""
		})
		items = append(items, words)
	}
	const widestTuple = 25
	labels := make([]string, max(len(items), widestTuple))
	for i, words := range items {
		if len(words) == 0 {
			return nil
		}
		label := words[0]
		if n, err := strconv.Atoi(label[1:]); err == nil && n > 0 && n < widestTuple && label[0] == '_' {
			i, label = n-1, words[len(words)-1]
		} else if err == nil && n >= 0 && n < widestTuple && label[0] == 'f' {
			i, label = n, words[len(words)-1]
		}
		labels[i] = label
	}
	if len(items) == 0 {
		return nil
	}
	return labels
}

// conversionOf returns the stream and the field list of a call that turns a stream into a table.
func conversionOf(call *jvm.Call) (stream jvm.Expr, fields []jvm.Expr) {
	switch name, args := call.Name.Name, call.Args; {
	case (name == "fromDataStream" || name == "fromChangelogStream") && len(args) > 0:
		return args[0], args[1:]
	case (name == "createTemporaryView" || name == "registerDataStream") && len(args) > 1:
		return args[1], args[2:]
	case name == "toTable" && len(args) > 0:
		return call.X, args[1:]
	}
	return nil, nil
}

// fieldNames returns the stream fields that a field list names. Time attributes that may be new columns are left out.
func fieldNames(fields []jvm.Expr) []string {
	var names []string
	for _, field := range fields {
		if list, ok := field.(*jvm.String); ok {
			for item := range strings.SplitSeq(list.Value.Text, ",") {
				if words := strings.Fields(item); len(words) > 0 && !strings.Contains(words[0], ".") {
					names = append(names, words[0])
				}
			}
			continue
		}
		if name, timed := referenceIn(field); name != "" && !timed {
			names = append(names, name)
		}
	}
	return names
}

// referenceIn returns the first field that an expression refers to, and whether it makes a time attribute
// that may be a new column. With an alias it must be a field.
func referenceIn(x jvm.Expr) (name string, timed bool) {
	aliased := false
	jvm.Walk(x, func(node jvm.Node) bool {
		method := ""
		switch node := node.(type) {
		case *jvm.Call:
			method = node.Name.Name
		case *jvm.Select:
			method = node.Name.Name
		}
		timed = timed || method == "rowtime" || method == "proctime" || method == "newBuilder"
		aliased = aliased || method == "as"
		if name == "" {
			name = referenceName(node)
		}
		return true
	})
	return name, timed && (!aliased || strings.Contains(strings.ToLower(name), "proc") || name == "pt")
}

// referenceName returns the name in $("a"), $"a" or 'a, or "".
func referenceName(node jvm.Node) string {
	switch x := node.(type) {
	case *jvm.Symbol:
		return x.Name
	case *jvm.Interpolated:
		if x.Prefix == "$" {
			return x.Parts[0].Text
		}
	case *jvm.Call:
		if (x.Name.Name == "$" || x.Name.Name == "row") && len(x.Args) == 1 {
			if name, ok := x.Args[0].(*jvm.String); ok {
				return name.Value.Text
			}
		}
	}
	return ""
}
