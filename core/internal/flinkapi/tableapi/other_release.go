package tableapi

import (
	"cmp"
	"slices"
	"strings"

	"tableplay/core/internal/diag"
	"tableplay/core/internal/diag/fix"
	"tableplay/core/internal/expr/exprtext"
	"tableplay/core/internal/flinkapi/surface"
	"tableplay/core/internal/lang/jvm/host"
	"tableplay/core/release"
	"tableplay/grammar/source"
)

// otherRelease is the compiler's refusal of an overload that the job's release lacks.
func otherRelease(c *host.Call, class string, method surface.Method) *diag.Failure {
	failure := c.NoSuchMethod(class)
	failure.Fixes = nil
	having := method.Releases.Releases()
	nearest, key := having[len(having)-1], "method-of-other-release"
	if i := slices.IndexFunc(having, func(r release.Release) bool { return r > c.Job.Release }); i >= 0 {
		nearest, key = having[i], "method-of-other-release.later"
	}
	failure.Explain(key, "release", c.Job.Release, "method", method.String(), "other", nearest)
	if positions := stringExpressions(method); len(positions) > 0 {
		explainStrings(failure, c, positions)
	} else {
		mendRemoved(failure, c)
	}
	failure.Fixes = append(failure.Fixes,
		diag.Fix{Title: diag.Say("method-of-other-release.switch", "release", nearest), Release: nearest.String()})
	return failure
}

// stringExpressions returns the positions at which an overload takes a string in place of another one's expressions.
func stringExpressions(method surface.Method) []int {
	name := strings.Replace(method.Name, "registerDataStream", "createTemporaryView", 1)
	for _, twin := range surface.Overloads(method.Class, name) {
		var positions []int
		matches := len(twin.Params) == len(method.Params) && method.WentWithStrings()
		for i := 0; matches && i < len(twin.Params); i++ {
			if method.Params[i] == "String" && twin.Params[i] == "Expression" {
				positions = append(positions, i)
			} else {
				matches = method.Params[i] == twin.Params[i]
			}
		}
		if matches && len(positions) > 0 {
			return positions
		}
	}
	return nil
}

func explainStrings(failure *diag.Failure, c *host.Call, positions []int) {
	failure.Range = c.Args[positions[0]].Range
	failure.Explain("string-expression-removed.computed", "method", c.Name, "release", c.Job.Release)
	printer := exprtext.Printer{Syntax: syntaxOf(c), Release: c.Job.Release}
	var edits []diag.Intent
	var first string
	for _, i := range positions {
		text, known := host.Mapped(c.Arg(i))
		nodes, err := exprtext.ParseString(text)
		if !known || err != nil {
			return
		}
		codes := make([]string, len(nodes))
		for k, node := range nodes {
			codes[k] = printer.Print(node)
		}
		list := strings.Join(codes, ", ")
		first, edits = cmp.Or(first, list), append(edits, fix.Rename(c.Args[i].Range, list))
	}
	failure.Explain("string-expression-removed", "method", c.Name, "release", c.Job.Release, "code", first)
	if c.Name == "registerDataStream" {
		edits = append(edits, fix.Rename(c.NameRange, "createTemporaryView"))
	}
	failure.Propose(diag.Say("string-expression-removed.convert"), edits...)
}

// mendRemoved offers what took the place of a method.
func mendRemoved(failure *diag.Failure, c *host.Call) {
	successors := map[string]string{
		"registerDataStream": "createTemporaryView", "registerFunction": "createTemporarySystemFunction", "sqlUpdate": "executeSql",
		"toDataStream": "toAppendStream", "toChangelogStream": "toRetractStream", "limit": "fetch", "col": "$",
		"getResolvedSchema": "getSchema", "getTableSchema": "getResolvedSchema", "substr": "substring",
		"TIMESTAMP_LTZ": "TIMESTAMP_WITH_LOCAL_TIME_ZONE",
	}
	switch successor := successors[c.Name]; {
	case strings.HasSuffix(c.Name, "Planner") && !c.ReceiverRange.IsZero():
		failure.Propose(diag.Say("method-of-other-release.planner"),
			fix.Remove(source.Range{Start: c.ReceiverRange.End, End: c.Range.End}))
	case c.Name == "inStreamingMode":
		const built = "newInstance().inStreamingMode().build()"
		failure.Propose(diag.Say("method-of-other-release.use", "name", built), fix.Rename(c.FromName(), built))
	case successor != "":
		edits := []diag.Intent{fix.Rename(c.NameRange, successor)}
		if strings.HasPrefix(successor, "to") && len(c.Args) == 1 {
			edits = append(edits, fix.PassClass(c.NameRange, c.Args[0].Range, "Row"))
		}
		failure.Propose(diag.Say("method-of-other-release.use", "name", successor), edits...)
	}
}
