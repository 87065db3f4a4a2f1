package export

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"tableplay/core/api"
	"tableplay/grammar/jvm"
)

// The imports that a snippet takes for granted.
const (
	javaImports = `import java.math.*;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.*;
import java.util.*;
import org.apache.flink.api.common.eventtime.*;
import org.apache.flink.api.common.functions.*;
import org.apache.flink.api.common.typeinfo.*;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.*;
import org.apache.flink.api.java.typeutils.*;
import org.apache.flink.streaming.api.datastream.*;
import org.apache.flink.streaming.api.environment.*;
import org.apache.flink.table.api.*;
import org.apache.flink.table.api.bridge.java.*;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.expressions.*;
import org.apache.flink.types.*;
import org.apache.flink.util.Collector;
import sample.SampleData;
import static org.apache.flink.table.api.Expressions.*;
`
	scalaImports = `import java.sql.{Date, Time, Timestamp}
import java.time._
import org.apache.flink.api.common.eventtime._
import org.apache.flink.streaming.api.scala._
import org.apache.flink.table.api._
import org.apache.flink.table.api.bridge.scala._
import org.apache.flink.table.expressions.{TimeIntervalUnit, TimePointUnit}
import org.apache.flink.types.{Row, RowKind}
import sample.SampleData
`
)

func isMember(s jvm.Stmt) bool {
	switch s := s.(type) {
	case *jvm.Class, *jvm.Method:
		return true
	case *jvm.Var:
		return s.Has("static")
	}
	return false
}

// declares reports whether one of a snippet's own statements declares a variable.
func declares(snippet *jvm.File, variable string) bool {
	return slices.ContainsFunc(snippet.Body, func(s jvm.Stmt) bool {
		v, ok := s.(*jvm.Var)
		return ok && v.Name.Name == variable
	})
}

// wrapSnippet makes loose statements the main method of a class Main, and the classes beside them its members.
func wrapSnippet(text string, language api.Language, environments map[string]bool) string {
	imports, unit, head, start := javaImports, "    ", "public class Main {", "public static void main(String[] args) throws Exception {"
	if language == api.Scala {
		imports, unit, head, start = scalaImports, "  ", "object Main {", "def main(args: Array[String]): Unit = {"
	}
	file := parse(text, language)
	var members, body strings.Builder
	given := map[string]bool{"env": false, "tEnv": true}
	maps.Copy(given, environments)
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !declares(file, name) {
			fmt.Fprintln(&body, declareEnvironment(language, name, given[name]))
		}
	}
	done := 0
	for _, n := range inTextOrder(file) {
		if stmt, isStmt := n.(jvm.Stmt); n.Span().Start < done || isStmt && !isMember(stmt) {
			continue
		}
		body.WriteString(text[done:n.Span().Start])
		code := n.Span().In(text)
		if _, isImport := n.(*jvm.Import); !isImport {
			members.WriteString(code + "\n\n")
		} else if !strings.Contains(imports, code+"\n") {
			imports += code + "\n"
		}
		done = len(text) - len(strings.TrimLeft(text[n.Span().End:], "\r\n"))
	}
	body.WriteString(text[done:])
	main := start + "\n" + indented(body.String(), unit) + "}"
	return imports + "\n" + head + "\n" + indented(members.String()+main, unit) + "}\n"
}

func declareEnvironment(language api.Language, name string, ofTables bool) string {
	kind := "StreamExecutionEnvironment"
	switch {
	case language == api.Scala:
		kind = "val"
	case ofTables:
		kind = "StreamTableEnvironment"
	}
	return kind + " " + name + " = " + newEnvironment(language, ofTables) + terminator(language)
}

func newEnvironment(language api.Language, ofTables bool) string {
	code := "SampleData.environment()"
	if language == api.Scala {
		code = "new StreamExecutionEnvironment(" + code + ")"
	}
	if ofTables {
		return "StreamTableEnvironment.create(" + code + ")"
	}
	return code
}

func inTextOrder(file *jvm.File) []jvm.Node {
	nodes := jvm.Children(file)
	for _, imported := range file.Imports {
		nodes = append(nodes, imported)
	}
	slices.SortStableFunc(nodes, func(a, b jvm.Node) int { return a.Span().Start - b.Span().Start })
	return nodes
}

// indented moves lines right, except those inside triple quotes, whose spaces may count.
func indented(text, unit string) string {
	var out strings.Builder
	quoted := false
	for line := range strings.Lines(strings.TrimRight(text, " \r\n") + "\n") {
		if !quoted && strings.TrimSpace(line) != "" {
			out.WriteString(unit)
		}
		out.WriteString(line)
		quoted = quoted != (strings.Count(line, `"""`)%2 == 1)
	}
	return out.String()
}
