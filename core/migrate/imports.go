package migrate

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/core/release"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

const (
	streamingAPI = "org.apache.flink.streaming.api"
	tableAPI     = "org.apache.flink.table.api"
	expressions  = tableAPI + ".Expressions"
)

// imports reports whether any import lies under a package.
func (r *rewriter) imports(prefix string) bool {
	return slices.ContainsFunc(r.file.Imports, func(i *jvm.Import) bool { return strings.HasPrefix(i.Path, prefix) })
}

// sees reports whether a class or a static member is imported.
func (r *rewriter) sees(name string) bool {
	owner := name[:strings.LastIndexByte(name, '.')]
	return slices.ContainsFunc(r.file.Imports, func(i *jvm.Import) bool {
		return i.Path == name && !i.Wildcard || i.Path == owner && i.Wildcard
	})
}

func (r *rewriter) migrateImports() {
	changed := len(r.edits) > 0
	body, _ := source.Apply(r.Text, withoutOverlaps(slices.Clone(r.edits)))
	for i, imported := range r.file.Imports {
		if r.printer.Release.Has(release.StringExpressions) || i > 0 && imported.Range == r.file.Imports[i-1].Range {
			continue
		}
		code := r.code(imported)
		for _, language := range []string{"java", "scala"} {
			// The bridges between streams and tables moved in 1.11.
			if at := strings.Index(code, tableAPI+"."+language+"."); at >= 0 {
				r.edits = append(r.edits, source.Insert(imported.Range.Start+at+len(tableAPI), ".bridge"))
				changed = true
			}
		}
		class := jvm.SimpleName(imported.Path)
		isDropped := class == "TimeCharacteristic" || slices.Contains(droppedClasses, class) && !r.printer.Release.Has(release.LegacyStreamAPI)
		if isDropped && isFlinkImport(imported, class) && !strings.ContainsAny(code, "{,") && !mentions(body, r.Language, class) {
			r.remove(imported.Range)
		}
	}
	if changed {
		r.addImports()
	}
}

// mentions reports whether a program names a class anywhere but in its imports and comments.
func mentions(text string, language api.Language, class string) (found bool) {
	file := parse(text, language)
	jvm.Walk(file, func(n jvm.Node) bool {
		switch n := n.(type) {
		case *jvm.Name:
			found = found || n.Name == class
		case *jvm.Type:
			found = found || strings.HasPrefix(n.Name+".", class+".")
		}
		return !found
	})
	return found || len(file.Errors) > 0 && strings.Count(text, class) > 1
}

// listsImports is false for a snippet, whose imports are implied.
func (r *rewriter) listsImports() bool {
	return r.imports("org.apache.flink.table") || r.file.Package != "" && len(r.file.Imports) > 0
}

// addImports adds what the printed code needs.
func (r *rewriter) addImports() {
	if !r.listsImports() {
		return
	}
	end, classes, statics := ";", r.printer.Classes, r.printer.Statics
	var plain, static []string
	if r.file.Language == jvm.Scala {
		end, statics = "", nil
		classes = slices.DeleteFunc(classes, func(class string) bool { return class == tableAPI+"."+jvm.SimpleName(class) })
		if (r.printedDSL || r.imports(tableAPI+".scala")) && !r.sees(tableAPI+"._") {
			plain = append(plain, "import "+tableAPI+"._")
		}
	}
	for _, class := range slices.Compact(slices.Sorted(slices.Values(classes))) {
		if !r.sees(class) {
			plain = append(plain, "import "+class+end)
		}
	}
	for _, member := range slices.Sorted(slices.Values(statics)) {
		if !r.sees(expressions + "." + member) {
			static = append(static, "import static "+expressions+"."+member+end)
		}
	}
	r.insertImports(plain, func(i *jvm.Import) bool { return !i.Static && strings.HasPrefix(i.Path, "org.apache.flink") })
	if len(static) > 0 && !slices.ContainsFunc(r.file.Imports, func(i *jvm.Import) bool { return i.Static }) {
		static = append([]string{""}, static...)
	}
	r.insertImports(static, func(i *jvm.Import) bool { return i.Static })
}

// insertImports adds lines after the last import at the head of the file that is like them, or else after all those.
func (r *rewriter) insertImports(lines []string, isLike func(*jvm.Import) bool) {
	after, like := r.file.Imports[0], (*jvm.Import)(nil)
	for _, imported := range r.file.Imports {
		if len(r.file.Body) > 0 && imported.Range.Start > r.file.Body[0].Span().Start {
			break
		}
		if after = imported; isLike(imported) {
			like = imported
		}
	}
	anchor := cmp.Or(like, after).Range
	at, prefix := r.lineAt(anchor.End).End, ""
	if !strings.HasSuffix(r.Text[:at], "\n") || len(r.file.Body) > 0 && anchor.End <= r.file.Body[0].Span().Start && r.file.Body[0].Span().Start < at {
		at, prefix = anchor.End, r.newline()
	}
	for _, line := range lines {
		if line != "" {
			line = r.indentAt(anchor.Start) + line
		}
		r.edits, prefix = append(r.edits, source.Insert(at, prefix+line+r.newline())), ""
	}
}
