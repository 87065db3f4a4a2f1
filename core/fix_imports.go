package core

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"tableplay/core/api"
	"tableplay/core/internal/job"
	"tableplay/grammar/source"
)

// importable lists the classes that fixes write, by package.
var importable = map[string]string{
	"org.apache.flink.table.api":            "DataTypes Schema Tumble Slide Session Over Expressions InsertConflictStrategy",
	"org.apache.flink.table.connector":      "ChangelogMode",
	"org.apache.flink.table.expressions":    "TimeIntervalUnit TimePointUnit",
	"org.apache.flink.types":                "Row RowKind",
	"org.apache.flink.api.common.typeinfo":  "Types",
	"org.apache.flink.api.common.eventtime": "WatermarkStrategy",
	"org.apache.flink.api.java.tuple":       "Tuple2",
	"java.time":                             "Duration ZoneId",
	"java.math":                             "BigDecimal",
}

const expressionsClass = "org.apache.flink.table.api.Expressions"

var (
	// freeName finds a class, or the call of a function, that nothing qualifies. It passes over string literals.
	freeName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|(?:^|[^\w.$])([A-Z]\w*|[a-z$]\w*\()`)
	})
	importLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^[ \t]*import\s[^\n]*\n`) })
)

// expressionFunctions are the static members of Expressions that fixes write.
var expressionFunctions = strings.Fields("$ lit call callSql row array concat and or not nullOf ifThenElse toTimestampLtz sourceWatermark")

// withImports adds the imports that a fix's code needs, in each file that it edits.
func withImports(j *job.Job, edits []source.Edit) []source.Edit {
	for _, file := range j.Files.List {
		within := slices.DeleteFunc(slices.Clone(edits), func(edit source.Edit) bool { return !file.Range.Contains(edit.Range.Start) })
		if len(within) > 0 {
			edits = append(edits, importsFor(j, file.Range, within)...)
		}
	}
	return edits
}

// importsFor returns the edit that imports what a file's edits need, if the file has imports and so implies none.
func importsFor(j *job.Job, file source.Range, edits []source.Edit) []source.Edit {
	lines := importLine().FindAllStringIndex(j.Code(file), -1)
	if len(lines) == 0 {
		return nil
	}
	present := source.Range{Start: lines[0][0], End: lines[len(lines)-1][1]}.Shift(file.Start)
	imports := j.Code(present)
	for _, edit := range edits {
		if edit.Range.Start <= present.End {
			// The fix sees to its imports itself.
			return nil
		}
	}
	language := j.Language
	if name, _, _ := j.Position(file.Start); strings.HasSuffix(name, ".java") {
		language = api.Java
	}
	var missing []string
	for _, edit := range edits {
		for _, match := range freeName().FindAllStringSubmatchIndex(edit.Text, -1) {
			isMember := match[2] == 0 && strings.HasSuffix(j.Text[:edit.Range.Start], ".")
			if match[2] < 0 || isMember {
				continue
			}
			if path := importFor(edit.Text[match[2]:match[3]], imports, language); path != "" && !slices.Contains(missing, path) {
				missing = append(missing, path)
			}
		}
	}
	if missing == nil {
		return nil
	}
	last := j.Text[file.Start+lines[len(lines)-1][0] : present.End]
	indent, ending := last[:strings.Index(last, "import")], last[len(strings.TrimRight(last, ";\r\n")):]
	if language == api.Java && !strings.HasPrefix(ending, ";") {
		ending = ";" + ending
	}
	return []source.Edit{source.Insert(present.End, indent+"import "+strings.Join(missing, ending+indent+"import ")+ending)}
}

// importFor returns what must be imported for a name, or "" if nothing or it is there.
func importFor(name, imports string, language api.Language) string {
	has := func(owner, member string) bool {
		return regexp.MustCompile(`\b` + regexp.QuoteMeta(owner) + `\.[*_]|[.{ ]` + regexp.QuoteMeta(member) + `\s*[;,}\n]`).MatchString(imports)
	}
	if function, isCall := strings.CutSuffix(name, "("); isCall {
		switch {
		case !slices.Contains(expressionFunctions, function) || has(expressionsClass, function):
		case language == api.Java:
			return "static " + expressionsClass + "." + function
		case !has("org.apache.flink.table.api", function):
			return expressionsClass + "." + function
		}
		return ""
	}
	for owner, classes := range importable {
		if slices.Contains(strings.Fields(classes), name) && !has(owner, name) {
			return owner + "." + name
		}
	}
	return ""
}
