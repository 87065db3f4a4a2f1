package guess

import (
	"slices"
	"strconv"
	"strings"

	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// Role is what the uses of a variable show it to be.
type Role uint8

// The roles.
const (
	NoRole Role = iota
	Environment
	TableEnvironment
	Stream
	Connector
)

// RoleOfReceiver returns what a value is taken for if this method is called on it.
func RoleOfReceiver(method string) Role {
	switch method {
	case "fromDataStream", "fromChangelogStream", "createTemporaryView", "registerDataStream", "sqlQuery", "executeSql",
		"sqlUpdate", "fromValues":
		return TableEnvironment
	case "fromElements", "fromCollection", "fromData", "socketTextStream", "readTextFile", "addSource", "fromSource":
		return Environment
	case "toTable", "assignTimestampsAndWatermarks", "assignAscendingTimestamps", "keyBy":
		return Stream
	}
	return NoRole
}

// Read returns the clues in a program's syntax.
func Read(file *jvm.File, outline *source.Outline) *Clues {
	k := &Clues{
		Roles: map[string]Role{}, Called: map[string]bool{}, Labels: map[string][]string{}, FieldLists: map[string][][]string{},
		file: file, outline: outline, columns: map[string][]string{}, classes: map[string]*uses{},
	}
	// origins holds, for a variable, the one that its initializer's chain of calls starts from.
	origins := map[string]string{}
	var variables []string
	jvm.Walk(file, func(node jvm.Node) bool {
		switch x := node.(type) {
		case *jvm.Call:
			k.Called[x.Name.Name] = true
			k.scanCall(x)
			k.scanFieldList(x)
		case *jvm.Select:
			k.Called[x.Name.Name] = true
		case *jvm.Var:
			if origin := streamOrigin(x.Value); origin != "" && origin != x.Name.Name {
				origins[x.Name.Name], variables = origin, append(variables, x.Name.Name)
			}
		}
		return true
	})
	for _, name := range slices.Backward(variables) {
		if origin := origins[name]; k.Roles[name] == Stream && k.Roles[origin] == NoRole {
			k.Roles[origin] = Stream
		}
	}
	return k
}

// StreamSteps are the methods that make a stream of a stream.
var StreamSteps = []string{"map", "flatMap", "filter", "process", "returns", "keyBy", "name", "uid", "union", "setParallelism",
	"assignTimestampsAndWatermarks", "assignAscendingTimestamps"}

// streamOrigin returns the variable that an expression is, or that a chain of stream steps starts from.
func streamOrigin(x jvm.Expr) string {
	for {
		switch part := x.(type) {
		case *jvm.Name:
			return part.Name
		case *jvm.Call:
			if !slices.Contains(StreamSteps, part.Name.Name) {
				return ""
			}
			x = part.X
		default:
			return ""
		}
	}
}

func (k *Clues) scanCall(call *jvm.Call) {
	if name, ok := call.X.(*jvm.Name); ok && RoleOfReceiver(call.Name.Name) != NoRole {
		k.Roles[name.Name] = RoleOfReceiver(call.Name.Name)
	}
	if (call.Name.Name == "addSource" || call.Name.Name == "fromSource") && len(call.Args) > 0 {
		if name, ok := call.Args[0].(*jvm.Name); ok {
			k.Roles[name.Name] = Connector
		}
	}
	if owner, _ := jvm.Dotted(call.X); strings.HasSuffix(owner, "StreamTableEnvironment") && len(call.Args) > 0 {
		if name, ok := call.Args[0].(*jvm.Name); ok {
			k.Roles[name.Name] = Environment
		}
	}
	if inner, ok := call.X.(*jvm.Call); ok && call.Name.Name == "as" {
		if stream, _ := conversionOf(inner); stream != nil {
			k.Labels[streamOrigin(stream)] = labelsOf(call.Args)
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
		k.Roles[name] = Stream
	}
	if _, direct := stream.(*jvm.Name); direct && len(k.columns[name]) == 0 {
		k.columns[name] = fieldNames(fields)
	}
	if len(k.Labels[name]) == 0 {
		k.Labels[name] = labelsOf(fields)
	}
}

// wordsOf returns the names and words in each item of a field list or of as(..). A Schema has none.
func wordsOf(fields []jvm.Expr) [][]string {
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
	return items
}

// labelsOf returns the names that a field list or as(..) gives to the fields of a tuple or a row, by position.
func labelsOf(fields []jvm.Expr) []string {
	items := wordsOf(fields)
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
