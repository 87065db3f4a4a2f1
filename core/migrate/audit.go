package migrate

import (
	_ "embed"
	"slices"
	"sort"
	"strconv"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/release"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// Only [NewAuditor] reads the list, which keeps it out of the browser's engine.
//
//go:embed classes.txt
var classList string

const flink = "org.apache.flink."

// Auditor holds a migrated program against the classes of the target's jars.
type Auditor struct {
	target release.Release
	// classes and packages say of each one that any release has whether the target does. Methods holds those that it lacks, as NAME/ARGUMENTS.
	classes, packages, methods map[string]bool
	// legacy holds the new name of each class that only moved to a package named legacy.
	legacy map[string]string
}

// NewAuditor returns the auditor for a release. It serves for many programs.
func NewAuditor(target release.Release) *Auditor {
	a := &Auditor{target: target, classes: map[string]bool{}, packages: map[string]bool{}, methods: map[string]bool{}, legacy: map[string]string{}}
	pkg := ""
	for line := range strings.Lines(classList) {
		words := strings.Fields(line)
		switch has := len(words) == 1 || slices.Contains(words, target.String()); {
		case line[0] != '\t':
			pkg = flink + words[0]
		case pkg == flink+"methods":
			// A method that came after the target is not one to migrate from.
			a.methods[words[0]] = !has && words[1] < target.String()
		default:
			class := pkg + "." + words[0]
			a.classes[class], a.packages[pkg] = has, has || a.packages[pkg]
			if has && strings.Contains(class, ".legacy.") {
				a.legacy[strings.Replace(class, ".legacy.", ".", 1)] = class
			}
		}
	}
	return a
}

// Audit completes the result of [Migrate]: it renames the classes that only moved, and lists the other classes and methods
// that the target lacks, and the imports from Flink's libraries of which it has no list.
func (a *Auditor) Audit(program Program, result Result) Result {
	r := &audit{Auditor: a, rewriter: newRewriter(program, a.target), done: result.Edits, named: map[string]bool{}}
	r.edits, r.remarks = slices.Clone(result.Edits), slices.Clone(result.Remarks)
	for i := range r.remarks {
		key := r.remarks[i].Text.Key
		r.remarks[i].Left = r.remarks[i].Left || key == "migrate.fails"
		r.remarks[i].Doubtful = key == "migrate.unchecked" || key == "migrate.other-rows"
	}
	r.listed = len(r.remarks)
	for _, imported := range r.file.Imports {
		r.auditImport(imported)
	}
	jvm.Walk(r.file, r.auditNode)
	return r.finish()
}

// audit is the work on one program.
type audit struct {
	*Auditor
	*rewriter
	// done are the migration's edits, in order, and listed is the number of its remarks.
	done   []source.Edit
	listed int
	// named holds the classes that have been dealt with.
	named map[string]bool
}

// isRewritten reports whether the migration has replaced the text at an offset.
func (r *audit) isRewritten(offset int) bool {
	i := sort.Search(len(r.done), func(i int) bool { return r.done[i].Range.End > offset })
	return i < len(r.done) && r.done[i].Range.Start <= offset
}

// classIn returns the longest start of a dotted name that is a class of some release, or "".
func (r *audit) classIn(name string) string {
	for ; strings.HasPrefix(name, flink); name = name[:strings.LastIndexByte(name, '.')] {
		if _, known := r.Auditor.classes[name]; known {
			return name
		}
	}
	return ""
}

func (r *audit) auditImport(imported *jvm.Import) {
	path := imported.Path
	if !strings.HasPrefix(path, flink) || r.isRewritten(imported.Range.Start+strings.Index(r.code(imported), flink)) {
		return
	}
	// The migration has moved the bridges.
	path = strings.Replace(path, tableAPI+".java.", tableAPI+".bridge.java.", 1)
	has, isPackage := r.packages[path]
	isScala := strings.Contains(path+".", ".scala.")
	switch class := r.classIn(path); {
	case isScala && !strings.HasPrefix(path, tableAPI) && !r.target.Has(release.LegacyStreamAPI):
		if !r.named["scala"] {
			r.leave(imported.Range, diag.Say("migrate.scala-streams", "release", r.target))
		}
		r.named["scala"] = true
	case isScala && (strings.HasPrefix(path, tableAPI) || strings.HasPrefix(path, flink+"api.") || strings.HasPrefix(path, streamingAPI)),
		path == tableAPI+".java", isPackage && has:
	case isPackage:
		r.leave(imported.Range, diag.Say("migrate.removed-class", "class", path+".*", "release", r.target))
	case class != "":
		r.auditClass(class, imported.Range)
	default:
		r.remarks = append(r.remarks, Remark{Range: imported.Range, Text: diag.Say("migrate.unlisted-class", "class", path, "release", r.target), Doubtful: true})
	}
}

// auditClass deals with a class that is named at a place, in full or not.
func (r *audit) auditClass(class string, at source.Range) {
	start := strings.Index(at.In(r.Text), class)
	switch moved := r.legacy[class]; {
	case r.Auditor.classes[class]:
	case moved != "" && start >= 0:
		r.replace(source.Range{Start: start, End: start + len(class)}.Shift(at.Start), moved)
	case r.named[class]:
	case moved != "" && r.file.Language == jvm.Java && r.sees(class): // through a wildcard, which an import by name overrides
		r.insertImports([]string{"import " + moved + ";"}, func(i *jvm.Import) bool { return !i.Static })
	case moved != "":
		r.leave(at, diag.Say("migrate.moved-class", "class", jvm.SimpleName(class), "name", moved))
	default:
		r.leave(at, diag.Say("migrate.removed-class", "class", class, "release", r.target))
	}
	r.named[class] = true
}

func (r *audit) auditNode(n jvm.Node) bool {
	r.declare(n)
	if c, isCall := r.asCall(n); isCall && c.receiver != nil {
		r.auditCall(c)
	}
	var name string
	switch n := n.(type) {
	case *jvm.Type:
		name = n.Name
	case *jvm.Name, *jvm.Select:
		name, _ = jvm.Dotted(n.(jvm.Expr))
	}
	if name == "" {
		return true
	}
	_, isType := n.(*jvm.Type)
	if class := r.classIn(r.qualified(name)); class != "" && !r.isRewritten(n.Span().Start) {
		r.auditClass(class, n.Span())
		return isType
	}
	return true
}

// qualified returns the full form of a name that starts with an imported class.
func (r *audit) qualified(name string) string {
	first, rest, isDotted := strings.Cut(name, ".")
	for _, imported := range r.file.Imports {
		if !imported.Wildcard && jvm.SimpleName(imported.Path) == first {
			// The import answers for the class itself, and for all that is in a class that is gone.
			if isDotted && r.Auditor.classes[imported.Path] {
				return imported.Path + "." + rest
			}
			return ""
		}
	}
	for _, imported := range r.file.Imports {
		if _, known := r.Auditor.classes[imported.Path+"."+first]; known && imported.Wildcard && r.packages[imported.Path] {
			if !r.Auditor.classes[imported.Path+"."+first] {
				name = first
			}
			return imported.Path + "." + name
		}
	}
	return name
}

// auditCall knows a method only by its name and the number of its arguments, so it passes over those that other classes often have.
func (r *audit) auditCall(c call) {
	name, at := c.name.Name, c.name.Range
	key := name + "/" + strconv.Itoa(len(c.args))
	if isRuntimeContext(c.receiver) {
		key = "getRuntimeContext()." + key
	}
	lacking := r.methods[key] && r.results[name] == ""
	switch {
	case name == "keyBy" && len(c.args) > 0 && !r.target.Has(release.LegacyStreamAPI):
		_, isPosition := c.args[0].(*jvm.Literal)
		// Connected streams still take two.
		lacking = (isPosition || r.classOf(c.args[0]) == text) && (len(c.args) != 2 || !strings.Contains(r.Text, ".connect("))
	case !lacking:
	case name == "split":
		_, isSelector := c.args[0].(*jvm.New)
		_, isLambda := c.args[0].(*jvm.Lambda)
		lacking = isSelector || isLambda
	case name == "apply" || name == "canEqual":
		lacking = strings.Contains(strings.ToLower(r.code(c.receiver)), "window")
	}
	isListed := func(remark Remark) bool { return remark.Left && remark.Range == at }
	if !lacking || !r.imports(flink) || r.isRewritten(at.Start) || slices.ContainsFunc(r.remarks[:r.listed], isListed) {
		return
	}
	switch name {
	case "keyBy":
		r.leave(at, diag.Say("migrate.key-by", "release", r.target))
	case "timeWindow", "timeWindowAll":
		r.leave(at, diag.Say("migrate.time-window", "method", name, "release", r.target))
	default:
		r.leave(at, diag.Say("migrate.removed-method", "method", name, "release", r.target))
	}
}
