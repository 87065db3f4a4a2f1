package tablebind

import (
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/data/typeinfo"
	"tableplay/core/internal/expr/typed"
	"tableplay/core/types"
)

// plannerSummary returns an expression as 1.11's planner prints it.
func (s *scope) plannerSummary(e *typed.Expr) string {
	if e.Kind == typed.Column {
		return "'" + e.Name
	}
	if e.Kind != typed.Call || len(e.Args) == 0 {
		return strings.Trim(s.summary(e), "'")
	}
	args := lists.Map(e.Args, s.plannerSummary)
	if operator, ok := map[string]string{"plus": "+", "minus": "-", "times": "*", "divide": "/", "mod": "%"}[e.Name]; ok {
		return "(" + strings.Join(args, " "+operator+" ") + ")"
	}
	if e.Name == "upper" || e.Name == "lowerCase" {
		return "(" + args[0] + ")." + strings.Replace(e.Name, "upper", "upperCase", 1) + "()"
	}
	return e.Name + "(" + strings.Join(args, ", ") + ")"
}

// infoName is how the type information of a type prints, by which 1.11 compares types.
func infoName(t *types.Type) string {
	if t.Attribute != types.Regular {
		return "TimeIndicatorTypeInfo(" + [...]string{types.Rowtime: "rowtime", types.Proctime: "proctime"}[t.Attribute] + ")"
	}
	if info := typeinfo.OfColumn(t, nil); info != nil {
		return info.String()
	}
	return t.String()
}
