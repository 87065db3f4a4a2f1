package explain

import (
	"fmt"
	"strings"

	"tableplay/core/internal/data/lists"
	"tableplay/core/internal/plan/logical"
	"tableplay/core/internal/plan/physical"
	"tableplay/core/types"
)

// Pattern prints a pattern as Flink's planner does, with sequences and choices as nested pairs.
func Pattern(p *logical.Pattern) string {
	parts := lists.Map(p.Parts, Pattern)
	switch p.Kind {
	case logical.PatternVariable:
		return "_UTF-16LE'" + p.Variable + "'"
	case logical.PatternRepetition:
		return fmt.Sprintf("PATTERN_QUANTIFIER(%s, %d, %d, %t)", parts[0], p.Least, p.Most, p.Reluctant)
	case logical.PatternExclusion:
		return "PATTERN_EXCLUDE(" + parts[0] + ")"
	case logical.PatternPermutation:
		return "PATTERN_PERMUTE(" + joined(parts) + ")"
	case logical.PatternSequence, logical.PatternChoice:
	}
	opening := "("
	if p.Kind == logical.PatternChoice {
		opening = "|("
	}
	return strings.Repeat(opening, len(parts)-1) + parts[0] + ", " + strings.Join(parts[1:], "), ") + ")"
}

// formula prints a measure or, if it defines a variable, a condition.
func (p *printer) formula(f *physical.Formula, names []string, defined string) string {
	defines := defined != ""
	var readings []string
	qualified := func(variable string) []string {
		return lists.Map(names, func(name string) string { return variable + "." + name })
	}
	for _, reading := range f.Readings {
		text := "MATCH_" + clockName(reading.Type.Attribute) + "()"
		if reading.Value != nil {
			text = p.text(reading.Value, qualified(reading.Variable))
			if reading.Value.Type.Attribute != types.Regular && !defines {
				text = p.text(materialized(reading.Value), qualified(reading.Variable))
			}
		}
		switch {
		case reading.Kind == logical.ReadFirst:
			text = fmt.Sprintf("FIRST(%s, %d)", text, reading.Offset)
		case reading.Kind != logical.ReadLast:
		case reading.Offset > 0 || defines && reading.Variable == logical.AnyVariable || reading.Navigates || defines && reading.Variable != defined:
			text = fmt.Sprintf("LAST(%s, %d)", text, reading.Offset)
		case defines:
			text = "PREV(" + text + ", 0)"
		}
		readings = append(readings, text)
	}
	for i, call := range f.Aggregates.Calls {
		readings = append(readings, call.Func.SQL[0]+"("+joined(p.texts(call.Args, qualified(f.Over[i])))+")")
	}
	return p.text(f.Value, readings)
}
