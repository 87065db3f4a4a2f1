package secrets

import (
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/grammar/java"
	"tableplay/grammar/jvm"
	"tableplay/grammar/scala"
	"tableplay/grammar/source"
)

// code is the Java and Scala of a state. Names are matched by spelling, whatever their scope, which errs towards blanking.
type code struct {
	text  string
	trees []*jvm.File
	// values holds all that is assigned to each variable, or returned by each method.
	values map[string][]jvm.Expr
	// parameters holds, for each method or class and number of arguments, the places of those named as secrets.
	parameters map[signature]map[int]suspicion
	// keys holds the variables that are used as the name of a setting or a column.
	keys map[string]bool
	// pending holds the expressions that give a secret, and seen those that have been dealt with.
	pending  []suspectValue
	seen     map[suspectValue]bool
	followed map[string]suspicion
	// joined holds the expressions that were read as part of a longer string.
	joined map[jvm.Expr]bool
	edits  []source.Edit
}

type signature struct {
	name      string
	arguments int
}

func newCode(text string) *code {
	return &code{
		text: text, values: map[string][]jvm.Expr{}, parameters: map[signature]map[int]suspicion{}, keys: map[string]bool{},
		seen: map[suspectValue]bool{}, followed: map[string]suspicion{}, joined: map[jvm.Expr]bool{},
	}
}

func (c *code) blank(secrets []source.Range, offset int) {
	for _, secret := range shifted(secrets, offset) {
		c.edits = append(c.edits, source.Replace(secret, standIn(secret.In(c.text), c.text[:secret.Start])))
	}
}

// add reads a file in the language that fits it best, which need not be the one that the user has picked.
func (c *code) add(file source.Range) {
	text := file.In(c.text)
	tree := java.Parse(text, file.Start)
	if len(tree.Errors) > 0 {
		if isSQL(text) {
			// Broken Java can start as SQL does.
			c.blank(append(inSQL(text), inUnparsed(text)...), file.Start)
			return
		}
		if other := scala.Parse(text, file.Start); unparsedBytes(other) < unparsedBytes(tree) {
			tree = other
		}
	}
	// A syntax error can make the rest of a file parse as something that it is not.
	if len(tree.Errors) > 0 {
		c.blank(byForm(text), file.Start)
	}
	for _, comment := range tree.Comments {
		c.blank(append(inText(comment.In(c.text)), inUnparsed(comment.In(c.text))...), comment.Start)
	}
	c.trees = append(c.trees, tree)
	jvm.Walk(tree, c.declare)
}

func unparsedBytes(tree *jvm.File) (count int) {
	jvm.Walk(tree, func(node jvm.Node) bool {
		if bad, ok := node.(*jvm.Bad); ok {
			count += bad.Range.End - bad.Range.Start
		}
		return true
	})
	return count
}

// declare notes what a node says about a name.
func (c *code) declare(node jvm.Node) bool {
	define := func(name string, value jvm.Expr) {
		if value != nil && name != "" {
			c.values[name] = append(c.values[name], value)
		}
	}
	switch n := node.(type) {
	case *jvm.Var:
		define(n.Name.Name, n.Value)
	case *jvm.Param:
		define(n.Name.Name, n.Default)
	case *jvm.NamedArg:
		define(n.Name.Name, n.Value)
	case *jvm.Assign:
		define(nameOf(n.Target), n.Value)
	case *jvm.Method:
		c.declareParameters(n.Name.Name, parameterNames(n.Params))
		if n.Body != nil && len(n.Params) == 0 {
			define(n.Name.Name, n.Body)
		}
	case *jvm.Class:
		c.declareParameters(n.Name.Name, parameterNames(n.Params))
		if n.Annotation("AllArgsConstructor") != nil {
			c.declareParameters(n.Name.Name, fieldNames(n))
		}
	case *jvm.Call:
		if len(n.Args) > 0 && (n.Name.Name == "$" || takesKey(n) && !oneOf(n.Name.Name, "add of")) {
			c.keys[nameOf(n.Args[0])] = true
		}
	}
	return true
}

func parameterNames(parameters []*jvm.Param) (names []string) {
	for _, parameter := range parameters {
		names = append(names, parameter.Name.Name)
	}
	return names
}

func fieldNames(class *jvm.Class) (names []string) {
	for _, member := range class.Members {
		if field, ok := member.(*jvm.Var); ok && !field.Has("static") {
			names = append(names, field.Name.Name)
		}
	}
	return names
}

func (c *code) declareParameters(callee string, names []string) {
	key := signature{callee, len(names)}
	for i, name := range names {
		if level := suspect(name); level != harmless {
			if c.parameters[key] == nil {
				c.parameters[key] = map[int]suspicion{}
			}
			c.parameters[key][i] = level
		}
	}
}

// nameOf returns the last name of a variable or a field, or "".
func nameOf(x jvm.Expr) string {
	switch x := jvm.Unparen(x).(type) {
	case *jvm.Name:
		return x.Name
	case *jvm.Select:
		return x.Name.Name
	}
	return ""
}

// search returns the edits that blank the secrets of all the files.
func (c *code) search() []source.Edit {
	for name := range c.values {
		c.follow(name, suspect(name))
	}
	for _, tree := range c.trees {
		jvm.Walk(tree, c.visit)
	}
	for len(c.pending) > 0 {
		last := c.pending[len(c.pending)-1]
		c.pending = c.pending[:len(c.pending)-1]
		c.blankValue(last.x, last.level)
	}
	// Of two edits of one place, the first is made, and the order of a map must not decide which that is.
	slices.SortFunc(c.edits, func(a, b source.Edit) int { return strings.Compare(b.Text, a.Text) })
	return c.edits
}

func (c *code) visit(node jvm.Node) bool {
	switch n := node.(type) {
	case *jvm.Bad:
		c.blank(inUnparsed(n.Range.In(c.text)), n.Range.Start)
	case *jvm.Call:
		c.visitCall(n)
	case *jvm.New:
		if n.Type != nil {
			c.visitArguments("", jvm.SimpleName(n.Type.Name), n.Args)
		}
	case *jvm.NewArray:
		c.visitFlags(n.Elements)
	case *jvm.Assign:
		if entry, ok := n.Target.(*jvm.Call); ok && len(entry.Args) == 1 {
			c.mark(n.Value, c.suspectKeyExpr(entry.Args[0]))
		}
	case *jvm.Binary:
		switch n.Op.Name {
		case "->":
			c.mark(n.Right, c.suspectKeyExpr(n.Left))
		case "==", "!=", "===", "!==":
			c.visitComparison(n.Left, n.Right)
		}
	}
	if x, ok := node.(jvm.Expr); ok && !c.joined[x] {
		c.visitString(x)
	}
	return true
}

func (c *code) visitCall(call *jvm.Call) {
	name, args := call.Name.Name, call.Args
	c.visitArguments(nameOf(call.X), name, args)
	switch {
	case len(args) == 1 && call.X != nil && oneOf(name, "equals equalsIgnoreCase isEqual isNotEqual"):
		c.visitComparison(call.X, args[0])
	case takesKey(call):
		for i := 1; i < len(args); i += 2 {
			c.mark(args[i], c.suspectKeyExpr(args[i-1]))
		}
	case len(args) == 2 && !oneOf(name, "as select column field fromElements fromData fromValues of asList row List Seq Array"):
		// Nothing is known of this method, so the value must look the part too.
		if key, ok := args[0].(*jvm.String); ok {
			c.mark(args[1], min(possible, suspectKey(key.Value.Text)))
		}
	}
}

// takesKey reports whether a call's arguments are the name of a setting and its value or default.
func takesKey(call *jvm.Call) bool {
	name := call.Name.Name
	words := wordsOf(name)
	if len(words) == 0 || strings.Contains(name, "Column") {
		return false
	}
	return reads(name) || oneOf(words[0], "put set option property config conf header param entry with add updated") ||
		name == "of" && endsInOneOf(nameOf(call.X), "Map Pair")
}

func (c *code) visitArguments(owner, name string, args []jvm.Expr) {
	for _, place := range secretArguments(owner, name, len(args)) {
		c.mark(args[place], certain)
	}
	for place, level := range c.parameters[signature{name, len(args)}] {
		c.mark(args[place], level)
	}
	c.visitFlags(args)
}

// visitFlags finds "--password", "value" among a program's arguments.
func (c *code) visitFlags(items []jvm.Expr) {
	for i := 1; i < len(items); i++ {
		if flag, ok := items[i-1].(*jvm.String); ok && strings.HasPrefix(flag.Value.Text, "-") {
			c.mark(items[i], suspectKey(flag.Value.Text))
		}
	}
}

// visitComparison blanks a string with which a secret's variable or column is compared.
func (c *code) visitComparison(a, b jvm.Expr) {
	for _, pair := range [][2]jvm.Expr{{a, b}, {b, a}} {
		name := nameOf(pair[0])
		switch subject := pair[0].(type) {
		case *jvm.Symbol:
			name = subject.Name
		case *jvm.Interpolated:
			name = subject.Parts[0].Text
		case *jvm.Call:
			name = subject.Name.Name
			if name == "$" && len(subject.Args) == 1 {
				name = subject.Args[0].Span().In(c.text)
			}
		}
		if value, ok := pair[1].(*jvm.String); ok && !c.keys[name] {
			c.mark(value, suspectColumn(name))
		}
	}
}

// constant returns the string that a variable is given, if it is given only one.
func (c *code) constant(x jvm.Expr) (text string, ok bool) {
	values := c.values[nameOf(x)]
	if len(values) != 1 {
		return "", false
	}
	literal, ok := values[0].(*jvm.String)
	if !ok {
		return "", false
	}
	return literal.Value.Text, true
}

// suspectKeyExpr judges an expression that gives the name of a setting.
func (c *code) suspectKeyExpr(x jvm.Expr) suspicion {
	if text, ok := c.constant(x); ok {
		return suspectKey(text)
	}
	switch key := jvm.Unparen(x).(type) {
	case *jvm.String:
		return suspectKey(key.Value.Text)
	case *jvm.Interpolated:
		return suspectKey(key.Parts[len(key.Parts)-1].Text)
	case *jvm.Binary:
		return c.suspectKeyExpr(key.Right)
	case *jvm.Call:
		if key.Name.Name == "key" && key.X != nil {
			return suspectKeyConstant(nameOf(key.X))
		}
	}
	return suspectKeyConstant(nameOf(x))
}

func (c *code) blankPart(text source.Mapped, within source.Range, first bool) {
	standIn := ""
	if first {
		standIn = api.BlankedSecret
	}
	c.edits = append(c.edits, source.Replace(text.Locate(within), standIn))
}
