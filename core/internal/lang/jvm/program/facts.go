package program

import (
	"iter"
	"strings"

	"tableplay/core/internal/job"
	"tableplay/grammar/jvm"
	"tableplay/grammar/source"
)

// recordFacts reads the facts of a job off the syntax trees.
func (p *parsed) recordFacts(facts *job.Facts) {
	visit := func(node jvm.Node) bool {
		switch x := node.(type) {
		case *jvm.Name:
			recordName(facts, x.Name)
		case *jvm.Var:
			recordName(facts, x.Name.Name)
			recordEnvironment(facts, x.Name.Name, x.Value)
		case *jvm.Assign:
			name, _ := jvm.Dotted(x.Target)
			recordEnvironment(facts, name, x.Value)
		case *jvm.Method:
			recordName(facts, x.Name.Name)
		case *jvm.Select:
			recordName(facts, x.Name.Name)
		case *jvm.Call:
			recordName(facts, x.Name.Name)
			facts.DeclaresWatermark = facts.DeclaresWatermark || x.Name.Name == "watermark"
			facts.ReadsRecordTime = facts.ReadsRecordTime || x.Name.Name == "timestamp" && x.X != nil && len(x.Args) == 0
		case *jvm.Type:
			recordName(facts, x.Name)
		case *jvm.Symbol:
			recordName(facts, x.Name)
			facts.NamesTupleField = facts.NamesTupleField || x.Name == "_1"
		case *jvm.String:
			recordString(facts, x.Value)
		case *jvm.Interpolated:
			for _, part := range x.Parts {
				recordString(facts, part)
			}
		}
		return true
	}
	for _, file := range p.files() {
		jvm.Walk(file, visit)
	}
}

func recordName(facts *job.Facts, name string) {
	facts.ReadsRecordTime = facts.ReadsRecordTime || strings.Contains(name, "rowtime") || name == "sourceWatermark"
	facts.DeclaresTimeAttribute = facts.DeclaresTimeAttribute || strings.Contains(name, "timeAttribute")
	facts.AttachesStatements = facts.AttachesStatements || name == "attachAsDataStream"
}

// recordString looks into a string, which may be SQL or a list of expressions.
func recordString(facts *job.Facts, literal source.Mapped) {
	text := literal.Text
	facts.ReadsRecordTime = facts.ReadsRecordTime || strings.Contains(text, "rowtime") || strings.Contains(text, "SOURCE_WATERMARK")
	facts.DeclaresWatermark = facts.DeclaresWatermark || strings.Contains(strings.ToUpper(text), "WATERMARK FOR")
	facts.NamesTupleField = facts.NamesTupleField || text == "f0"
}

func recordEnvironment(facts *job.Facts, variable string, value jvm.Expr) {
	if facts.StreamEnvironment == "" && jvm.RootName(value) == "StreamExecutionEnvironment" {
		facts.StreamEnvironment = variable
	}
}

// withoutImports drops the tokens of import and package clauses, whose words say nothing of a program's data.
func withoutImports(text string, tokens iter.Seq[source.Range]) iter.Seq[source.Range] {
	return func(yield func(source.Range) bool) {
		var inClause, wantsName, inBraces bool
		for token := range tokens {
			switch word := token.In(text); {
			case word == "import" || word == "package" || inClause && word == ".":
				inClause, wantsName = true, true
			case inBraces:
				inBraces = word != "}"
			case wantsName:
				wantsName, inBraces = word == "static", word == "{"
			default:
				inClause = false
				if !yield(token) {
					return
				}
			}
		}
	}
}
